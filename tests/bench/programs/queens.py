QUEENS = 10


def is_safe(placed, col):
    row = len(placed)
    for above, other in enumerate(placed):
        if other == col or abs(other - col) == row - above:
            return False
    return True


def solutions(placed, n):
    if len(placed) == n:
        return 1
    return sum(solutions([*placed, col], n) for col in range(n) if is_safe(placed, col))


for n in range(1, QUEENS + 1):
    print(solutions([], n))

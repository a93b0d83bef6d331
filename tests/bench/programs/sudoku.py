PUZZLES = 8


def fits(grid, row, col, digit):
    for i in range(9):
        if grid[row][i] == digit or grid[i][col] == digit:
            return False
        if grid[row // 3 * 3 + i // 3][col // 3 * 3 + i % 3] == digit:
            return False
    return True


def fill(grid, cell):
    if cell == 81:
        return True
    row, col = divmod(cell, 9)
    if grid[row][col]:
        return fill(grid, cell + 1)
    for digit in range(1, 10):
        if fits(grid, row, col, digit):
            grid[row][col] = digit
            if fill(grid, cell + 1):
                return True
    grid[row][col] = 0
    return False


def puzzle(x):
    grid = [[0] * 9 for _ in range(9)]
    for row in range(9):
        for col in range(9):
            x = x * 48271 % 2147483647
            if x % 3 == 0:
                grid[row][col] = (row * 3 + row // 3 + col) * 4 % 9 + 1
    return grid


for number in range(PUZZLES):
    grid = puzzle(number + 3)
    fill(grid, 0)
    print(" ".join("".join(map(str, row)) for row in grid))

SIDE = 170


def product(a, b):
    columns = list(zip(*b, strict=True))
    return [
        [sum(x * y for x, y in zip(row, column, strict=True)) for column in columns] for row in a
    ]


a = [[(i * j % 7) / 4 for j in range(SIDE)] for i in range(SIDE)]
b = [[(i + 2 * j) % 5 - 1.5 for j in range(SIDE)] for i in range(SIDE)]
print(f"{sum(map(sum, product(a, b))):.3f}")

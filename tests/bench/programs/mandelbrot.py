SIDE = 260


def escape_time(cx, cy):
    x = y = 0.0
    for step in range(100):
        if x * x + y * y > 4:
            return step
        x, y = x * x - y * y + cx, 2 * x * y + cy
    return 100


total = 0
for row in range(SIDE):
    for col in range(SIDE):
        total += escape_time(3.0 * col / SIDE - 2.1, 2.4 * row / SIDE - 1.2)
print(total)

def around(grid, r, c):
    n = 0
    for dr in range(-1, 2):
        for dc in range(-1, 2):
            if dr != 0 or dc != 0:
                n += grid[(r + dr + 40) % 40][(c + dc + 40) % 40]
    return n


def main():
    grid = [[1 if (r * r + c * 3 + r * c) % 5 < 2 else 0 for c in range(40)] for r in range(40)]
    for _ in range(60):
        nxt = [row[:] for row in grid]
        for r in range(40):
            for c in range(40):
                n = around(grid, r, c)
                nxt[r][c] = 1 if n == 3 or n == 2 and grid[r][c] == 1 else 0
        grid = nxt
    print(sum(map(sum, grid)))


main()

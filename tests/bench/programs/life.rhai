// The game of life, on nested arrays.

fn around(grid, r, c) {
    let n = 0;
    for dr in -1..=1 {
        for dc in -1..=1 {
            if dr != 0 || dc != 0 { n += grid[(r + dr + 40) % 40][(c + dc + 40) % 40]; }
        }
    }
    n
}

let grid = (0..40).map(|r| (0..40).map(|c| if (r * r + c * 3 + r * c) % 5 < 2 { 1 } else { 0 }));
for turn in 0..60 {
    let next = grid;
    for r in 0..40 {
        for c in 0..40 {
            let n = around(grid, r, c);
            next[r][c] = if n == 3 || n == 2 && grid[r][c] == 1 { 1 } else { 0 };
        }
    }
    grid = next;
}
print(grid.map(|row| row.sum()).sum());

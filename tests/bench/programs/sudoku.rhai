// Backtracking that changes one grid in place, through `this`.

const PUZZLES = 8;

fn fits(grid, row, col, digit) {
    for i in 0..9 {
        if grid[row][i] == digit || grid[i][col] == digit { return false; }
        if grid[row / 3 * 3 + i / 3][col / 3 * 3 + i % 3] == digit { return false; }
    }
    true
}

fn fill(cell) {
    if cell == 81 { return true; }
    let row = cell / 9;
    let col = cell % 9;
    if this[row][col] != 0 { return this.fill(cell + 1); }
    for digit in 1..=9 {
        if !fits(this, row, col, digit) { continue; }
        this[row][col] = digit;
        if this.fill(cell + 1) { return true; }
    }
    this[row][col] = 0;
    false
}

// About a third of the cells of a finished grid.
fn puzzle(x) {
    let grid = [];
    for row in 0..9 {
        let cells = [];
        for col in 0..9 {
            x = x * 48271 % 2147483647;
            cells.push(if x % 3 == 0 { (row * 3 + row / 3 + col) * 4 % 9 + 1 } else { 0 });
        }
        grid.push(cells);
    }
    grid
}

for number in 0..PUZZLES {
    let grid = puzzle(number + 3);
    grid.fill(0);
    print(grid.map(|row| row.join("")).join(" "));
}

// Backtracking that passes a growing array down.

const QUEENS = 10;

fn is_safe(placed, col) {
    let row = placed.len();
    for (other, above) in placed {
        if other == col || abs(other - col) == row - above { return false; }
    }
    true
}

fn solutions(placed, n) {
    if placed.len() == n { return 1; }
    let found = 0;
    for col in 0..n {
        if is_safe(placed, col) { found += solutions(placed + [col], n); }
    }
    found
}

for n in 1..=QUEENS { print(solutions([], n)); }

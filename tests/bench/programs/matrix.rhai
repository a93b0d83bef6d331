// Nested arrays of floats: the product of two matrices.

const SIDE = 170;

fn product(a, b) {
    let result = [];
    for i in 0..a.len() {
        let row = [];
        for j in 0..b[0].len() {
            let total = 0.0;
            for k in 0..b.len() {
                total += a[i][k] * b[k][j];
            }
            row.push(total);
        }
        result.push(row);
    }
    result
}

let a = (0..SIDE).map(|i| (0..SIDE).map(|j| (i * j % 7) / 4.0));
let b = (0..SIDE).map(|i| (0..SIDE).map(|j| (i + 2 * j) % 5 - 1.5));
print(product(a, b).map(|row| row.sum()).sum().fixed(3));

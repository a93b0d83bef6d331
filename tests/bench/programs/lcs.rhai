// The table for a longest common subsequence.

fn noise(n, x) {
    let a = [];
    for i in 0..n {
        x = x * 48271 % 2147483647;
        a.push(x % 4);
    }
    a
}

fn lcs(a, b) {
    let row = [];
    row.pad(b.len() + 1, 0);
    let t = [];
    t.pad(a.len() + 1, row);
    for i in 0..a.len() {
        for j in 0..b.len() {
            if a[i] == b[j] {
                t[i + 1][j + 1] = t[i][j] + 1;
            } else {
                t[i + 1][j + 1] = max(t[i][j + 1], t[i + 1][j]);
            }
        }
    }
    t[a.len()][b.len()]
}

print(lcs(noise(1000, 1), noise(1000, 2)));

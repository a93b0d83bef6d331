// Floats in variables, with integers mixed in.

const SIDE = 260;

fn escape_time(cx, cy) {
    let x = 0.0;
    let y = 0.0;
    for step in 0..100 {
        if x * x + y * y > 4 { return step; }
        let next = x * x - y * y + cx;
        y = 2 * x * y + cy;
        x = next;
    }
    100
}

let total = 0;
for row in 0..SIDE {
    for col in 0..SIDE {
        total += escape_time(3.0 * col / SIDE - 2.1, 2.4 * row / SIDE - 1.2);
    }
}
print(total);

// abs, min, max and sqrt on every pair of points, at the top level.

const POINTS = 800;

let xs = (0..POINTS).map(|i| (i * 7919 % 1009).to_float());
let ys = (0..POINTS).map(|i| (i * i % 1013).to_float());
let closest = 1e9;
let widest = 0.0;
let total = 0.0;
for i in 0..POINTS {
    for j in 0..i {
        let dx = abs(xs[i] - xs[j]);
        let dy = abs(ys[i] - ys[j]);
        let gap = sqrt(dx * dx + dy * dy);
        closest = min(closest, gap);
        widest = max(widest, dx + dy);
        total += gap;
    }
}
print(`${closest.fixed(3)} ${widest.fixed(3)} ${total.fixed(3)}`);

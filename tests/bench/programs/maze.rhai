// Breadth-first search of a grid, with a map of distances.

const N = 300;

fn open(r, c) {
    r >= 0 && c >= 0 && r < global::N && c < global::N && (r * 7 + c * 13 + r * c) % 11 != 3
}

let far = #{"0,0": 0};
let queue = [[0, 0]];
let most = 0;
while !queue.is_empty() {
    let at = queue.shift();
    let d = far[`${at[0]},${at[1]}`];
    most = max(most, d);
    for way in [[0, 1], [1, 0], [0, -1], [-1, 0]] {
        let r = at[0] + way[0];
        let c = at[1] + way[1];
        let key = `${r},${c}`;
        if open(r, c) && key !in far { far[key] = d + 1; queue.push([r, c]); }
    }
}
print(`${most} ${far.len()}`);

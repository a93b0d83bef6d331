// `memoize` of a closure that reads captured arrays.

const ITEMS = 150;

let weights = (0..ITEMS).map(|i| i * 37 % 61 + 5);
let values = (0..ITEMS).map(|i| i * 53 % 89 + 1);

let best = memoize(|me, i, room| {
    if i == weights.len() { return 0; }
    let without = me.call(i + 1, room);
    if weights[i] > room { return without; }
    max(without, values[i] + me.call(i + 1, room - weights[i]))
});
print(best.call(0, 15 * ITEMS));

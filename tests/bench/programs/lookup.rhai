// A binary search in a loop, called with a large array many times over.

const ITEMS = 100000;

fn position_of(items, wanted) {
    let low = 0;
    let high = items.len() - 1;
    while low <= high {
        let middle = (low + high) / 2;
        if items[middle] == wanted { return middle; }
        if items[middle] < wanted { low = middle + 1; } else { high = middle - 1; }
    }
    -1
}

fn main(count) {
    let items = (0..count).map(|i| 3 * i + i % 2);
    let found = 0;
    for query in 0..count {
        if position_of(items, query * 7919 % (3 * count)) >= 0 { found += 1; }
    }
    found
}

print(main(ITEMS));

// Recursion that slices arrays and returns new ones.

const ITEMS = 100000;

fn merged(left, right) {
    let out = [];
    let i = 0;
    let j = 0;
    while i < left.len() && j < right.len() {
        if left[i] <= right[j] {
            out.push(left[i]);
            i += 1;
        } else {
            out.push(right[j]);
            j += 1;
        }
    }
    out + left.extract(i) + right.extract(j)
}

fn merge_sort(items) {
    if items.len() < 2 { return items; }
    let middle = items.len() / 2;
    merged(merge_sort(items.extract(0, middle)), merge_sort(items.extract(middle)))
}

let items = merge_sort((0..ITEMS).map(|i| i * i * 7919 % 1000003));
let checksum = 0;
for item in items { checksum = (checksum * 31 + item) % 1000000007; }
print(checksum);

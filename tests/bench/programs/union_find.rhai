// Methods that change `this`: disjoint sets, with path halving.

const ITEMS = 200000;

fn new_sets(count) {
    #{parent: to_array(0..count), size: repeat([1], count), groups: count}
}

fn root(item) {
    while this.parent[item] != item {
        this.parent[item] = this.parent[this.parent[item]];
        item = this.parent[item];
    }
    item
}

fn unite(a, b) {
    let large = this.root(a);
    let small = this.root(b);
    if large == small { return; }
    if this.size[large] < this.size[small] {
        let other = large;
        large = small;
        small = other;
    }
    this.parent[small] = large;
    this.size[large] += this.size[small];
    this.groups -= 1;
}

let sets = new_sets(ITEMS);
let x = 1;
for i in 0..ITEMS {
    x = x * 48271 % 2147483647;
    sets.unite(x % ITEMS, x / 1024 % ITEMS);
}
print(`${sets.groups} ${max(sets.size)}`);

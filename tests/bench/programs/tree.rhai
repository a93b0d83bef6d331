// A search tree of maps, in which each insertion gives the new tree back.

const KEYS = 60000;

fn inserted(node, key) {
    if node == () { return #{key: key, left: (), right: ()}; }
    if key < node.key {
        node.left = inserted(node.left, key);
    } else {
        node.right = inserted(node.right, key);
    }
    node
}

fn height(node) {
    if node == () { 0 } else { 1 + max(height(node.left), height(node.right)) }
}

fn total(node) {
    if node == () { 0 } else { node.key + total(node.left) + total(node.right) }
}

let root = ();
let x = 1;
for i in 0..KEYS {
    x = x * 48271 % 2147483647;
    root = inserted(root, x);
}
print(`${height(root)} ${total(root)}`);

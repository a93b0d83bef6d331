KEYS = 60000


class Node:
    def __init__(self, key):
        self.key = key
        self.left = self.right = None


def inserted(node, key):
    if node is None:
        return Node(key)
    if key < node.key:
        node.left = inserted(node.left, key)
    else:
        node.right = inserted(node.right, key)
    return node


def height(node):
    return 0 if node is None else 1 + max(height(node.left), height(node.right))


def total(node):
    return 0 if node is None else node.key + total(node.left) + total(node.right)


root = None
x = 1
for _ in range(KEYS):
    x = x * 48271 % 2147483647
    root = inserted(root, x)
print(height(root), total(root))

LENGTH = 2000


class Node:
    def __init__(self, value, following):
        self.value = value
        self.next = following


def backwards(node):
    result = None
    while node is not None:
        result = Node(node.value, result)
        node = node.next
    return result


def digest(node):
    total = 0
    while node is not None:
        total = (total * 31 + node.value) % 1000000007
        node = node.next
    return total


total = 0
for turn in range(250):
    head = None
    for i in range(LENGTH):
        head = Node(i * turn, head)
    total += digest(backwards(head))
print(total)

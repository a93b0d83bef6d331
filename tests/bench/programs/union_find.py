ITEMS = 200000


class Sets:
    def __init__(self, count):
        self.parent = list(range(count))
        self.size = [1] * count
        self.groups = count

    def root(self, item):
        while self.parent[item] != item:
            self.parent[item] = self.parent[self.parent[item]]
            item = self.parent[item]
        return item

    def unite(self, a, b):
        large, small = self.root(a), self.root(b)
        if large == small:
            return
        if self.size[large] < self.size[small]:
            large, small = small, large
        self.parent[small] = large
        self.size[large] += self.size[small]
        self.groups -= 1


sets = Sets(ITEMS)
x = 1
for _ in range(ITEMS):
    x = x * 48271 % 2147483647
    sets.unite(x % ITEMS, x // 1024 % ITEMS)
print(sets.groups, max(sets.size))

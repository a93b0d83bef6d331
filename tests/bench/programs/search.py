def find_in(a, x, lo, hi):
    if lo >= hi:
        return lo
    mid = (lo + hi) // 2
    return find_in(a, x, mid + 1, hi) if a[mid] < x else find_in(a, x, lo, mid)


a = [3 * i for i in range(20000)]
print(sum(find_in(a, 29 * q, 0, 20000) for q in range(2000)))

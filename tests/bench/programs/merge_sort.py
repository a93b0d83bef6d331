ITEMS = 100000


def merged(left, right):
    out = []
    i = j = 0
    while i < len(left) and j < len(right):
        if left[i] <= right[j]:
            out.append(left[i])
            i += 1
        else:
            out.append(right[j])
            j += 1
    return out + left[i:] + right[j:]


def merge_sort(items):
    if len(items) < 2:
        return items
    middle = len(items) // 2
    return merged(merge_sort(items[:middle]), merge_sort(items[middle:]))


checksum = 0
for item in merge_sort([i * i * 7919 % 1000003 for i in range(ITEMS)]):
    checksum = (checksum * 31 + item) % 1000000007
print(checksum)

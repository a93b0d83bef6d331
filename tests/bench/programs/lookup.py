ITEMS = 100000


def position_of(items, wanted):
    low, high = 0, len(items) - 1
    while low <= high:
        middle = (low + high) // 2
        if items[middle] == wanted:
            return middle
        if items[middle] < wanted:
            low = middle + 1
        else:
            high = middle - 1
    return -1


def main(count):
    items = [3 * i + i % 2 for i in range(count)]
    return sum(position_of(items, query * 7919 % (3 * count)) >= 0 for query in range(count))


print(main(ITEMS))

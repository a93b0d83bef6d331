from functools import cache

ITEMS = 150

weights = [i * 37 % 61 + 5 for i in range(ITEMS)]
values = [i * 53 % 89 + 1 for i in range(ITEMS)]


@cache
def best(i, room):
    if i == len(weights):
        return 0
    without = best(i + 1, room)
    if weights[i] > room:
        return without
    return max(without, values[i] + best(i + 1, room - weights[i]))


print(best(0, 15 * ITEMS))

from functools import reduce

COUNT = 40000


def scaler(factor, modulus):
    return lambda x: x * factor % modulus


def main():
    numbers = list(range(COUNT))
    checksum = rejected = 0

    def reject(count):
        nonlocal rejected
        rejected += count

    for turn in range(1, 31):
        divisor = turn % 3 + 2
        kept = [x for x in map(scaler(7919 * turn, 100003), numbers) if x % divisor == 0]
        kept.sort(reverse=True)
        checksum = reduce(lambda total, x: (total * 31 + x) % 1000000007, kept, checksum)
        reject(len(numbers) - len(kept))
    print(checksum, rejected)


main()

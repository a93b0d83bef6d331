def noise(n, x):
    a = []
    for _ in range(n):
        x = x * 48271 % 2147483647
        a.append(x % 10000)
    return a


def insertion(a):
    for i in range(1, len(a)):
        x = a[i]
        j = i
        while j > 0 and a[j - 1] > x:
            a[j] = a[j - 1]
            j -= 1
        a[j] = x
    return a


print(insertion(noise(2500, 1))[1250])

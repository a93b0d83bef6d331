def noise(n, x):
    a = []
    for _ in range(n):
        x = x * 48271 % 2147483647
        a.append(x % 4)
    return a


def lcs(a, b):
    t = [[0] * (len(b) + 1) for _ in range(len(a) + 1)]
    for i in range(len(a)):
        for j in range(len(b)):
            if a[i] == b[j]:
                t[i + 1][j + 1] = t[i][j] + 1
            else:
                t[i + 1][j + 1] = max(t[i][j + 1], t[i + 1][j])
    return t[len(a)][len(b)]


print(lcs(noise(1000, 1), noise(1000, 2)))

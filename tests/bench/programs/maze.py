from collections import deque

N = 300


def open_(r, c):
    return r >= 0 and c >= 0 and r < N and c < N and (r * 7 + c * 13 + r * c) % 11 != 3


def main():
    far = {"0,0": 0}
    queue = deque([[0, 0]])
    most = 0
    while queue:
        at = queue.popleft()
        d = far[f"{at[0]},{at[1]}"]
        most = max(most, d)
        for way in [[0, 1], [1, 0], [0, -1], [-1, 0]]:
            r = at[0] + way[0]
            c = at[1] + way[1]
            key = f"{r},{c}"
            if open_(r, c) and key not in far:
                far[key] = d + 1
                queue.append([r, c])
    print(most, len(far))


main()

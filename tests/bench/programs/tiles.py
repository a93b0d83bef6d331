DEPTH = 25
BESIDE = [[1, 3], [0, 2, 4], [1, 5], [0, 4, 6], [1, 3, 5, 7], [2, 4, 8], [3, 7], [4, 6, 8], [5, 7]]


def search(start, depth):
    seen = {start}
    frontier = [start]
    for _ in range(depth):
        following = []
        for board in frontier:
            gap = board.index("_")
            for place in BESIDE[gap]:
                tiles = list(board)
                tiles[gap], tiles[place] = tiles[place], "_"
                key = "".join(tiles)
                if key not in seen:
                    seen.add(key)
                    following.append(key)
        frontier = following
    return len(seen), len(frontier)


print(*search("12345678_", DEPTH))

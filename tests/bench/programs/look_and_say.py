TERMS = 47


def described(s):
    pieces = []
    i = 0
    while i < len(s):
        start = i
        while i < len(s) and s[i] == s[start]:
            i += 1
        pieces.append(f"{i - start}{s[start]}")
    return "".join(pieces)


term = "1"
for _ in range(1, TERMS):
    term = described(term)
print(len(term), term[:20])

import sys
from pathlib import Path


def main():
    groups = {}
    for word in Path(sys.argv[1]).read_text(encoding="utf-8").split():
        key = ""
        for letter in sorted(word.lower()):
            if letter != "'":
                key += letter
        if key in groups:
            groups[key].append(word)
        else:
            groups[key] = [word]
    sizes = [n for n in map(len, groups.values()) if n > 2]
    print(len(sizes), sum(sizes))


main()

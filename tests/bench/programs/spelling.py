import sys
from pathlib import Path

from rapidfuzz.distance.Levenshtein import distance

TYPOS = 12


def correction(typo, words):
    return min(words, key=lambda word: distance(typo, word))


words = Path(sys.argv[1]).read_text(encoding="utf-8").split()
for i in range(1, TYPOS + 1):
    typo = "e" + words[i * 7919] + "h"
    print(typo, correction(typo, words))

from collections import Counter

LENGTH = 500000

letters = []
x = 1
for _ in range(LENGTH):
    x = x * 48271 % 2147483647
    letters.append("ACGT"[x % 4])
dna = "".join(letters)

seen = Counter(dna[i : i + 6] for i in range(len(dna) - 5))
best = max(sorted(seen), key=seen.get)
print(len(seen), best, seen[best])

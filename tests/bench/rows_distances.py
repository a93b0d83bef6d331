"""Edit distances against RapidFuzz."""

import math
import random
from collections.abc import Callable, Iterator
from functools import cache, partial
from string import ascii_lowercase
from typing import Any

import numpy as np
from harness import Bench, Row, Timing, timed
from rapidfuzz import distance, process

SCORERS: dict[str, Any] = {
    "levenshtein": distance.Levenshtein.distance,
    "indel": distance.Indel.distance,
    "osa": distance.OSA.distance,
    "damerau": distance.DamerauLevenshtein.distance,
    "jaro_winkler": distance.JaroWinkler.similarity,
    # RapidFuzz has no such score. Its nearest is timed, and the answer converted off the clock.
    "similarity": distance.Indel.normalized_similarity,
}
CYRILLIC = str.maketrans(ascii_lowercase, "абцдефгхийклмнопярстувшжыз")
Lists = Callable[[], list[list[str]]]


def matrix_row(bench: Bench, label: str, lists: Lists, metric: str, target: float) -> Row:
    repeats = 1 if metric == "damerau" else 5

    def ours() -> Timing:
        names = [f"list{i}" for i in range(len(lists()))]
        setup = ";".join(
            f"let {name} = {bench.word_file(name, words)}"
            for name, words in zip(names, lists(), strict=True)
        )
        return bench.script(
            setup,
            f'distance_matrix({", ".join(names)}, #{{metric: "{metric}"}})',
            "result.sum()",
            repeats,
        )

    def peer() -> Timing:
        first, second = lists()[0], lists()[-1]
        longest = max(map(len, first + second)) * (2 if metric == "indel" else 1)
        cell = (
            np.float32
            if metric in ("jaro_winkler", "similarity")
            else np.uint8
            if longest < 256
            else np.uint16
        )

        def total(cells: Any) -> float:
            if metric == "similarity":
                letters = np.add.outer(
                    [len(word) for word in first], [len(word) for word in second]
                )
                cells = cells * letters / (letters + 1)
            return float(cells.sum(dtype=np.float64))

        return timed(
            lambda: process.cdist(
                first, second, scorer=SCORERS[metric], dtype=cell, workers=bench.threads
            ),
            total,
            repeats,
        )

    tolerance = 1e-6 if metric in ("jaro_winkler", "similarity") else 0
    return Row(
        f"{label}, {metric}",
        "RapidFuzz `cdist`",
        target,
        ours,
        peer,
        lambda a, b: math.isclose(a, b, rel_tol=tolerance),
    )


def with_typo(word: str, rng: random.Random) -> str:
    at = rng.randrange(len(word))
    return word[:at] + rng.choice(ascii_lowercase) + word[at + rng.randrange(2) :]


def rows(bench: Bench) -> Iterator[Row]:
    names = (bench.data / "names/surnames.txt").read_text().split()
    english = (bench.data / "english.txt").read_text(encoding="utf-8").split()
    rng = random.Random(1)
    typos = [with_typo(word, rng) for word in rng.sample(english, 200)]
    prose = " ".join(rng.choices(english, k=60_000))

    @cache
    def cyrillic() -> list[list[str]]:
        return [
            [name.lower().translate(CYRILLIC) for name in names[start : start + 5000]]
            for start in (0, 5000)
        ]

    @cache
    def lines() -> list[list[str]]:
        starts = iter(range(0, len(prose), 300))
        return [
            [prose[next(starts) :][: rng.randint(30, 300)].strip() for _ in range(600)]
            for _ in range(2)
        ]

    targets = {
        "levenshtein": 4,
        "indel": 4,
        "osa": 4,
        "damerau": 10,
        "jaro_winkler": 2,
        "similarity": 2,
    }
    for metric, target in targets.items():
        yield matrix_row(
            bench, "5,000 × 5,000 names", lambda: [names[:5000], names[5000:10000]], metric, target
        )
        yield matrix_row(bench, "5,000 names as one list", lambda: [names[:5000]], metric, target)
    yield matrix_row(bench, "5,000 × 5,000 Cyrillic words", cyrillic, "levenshtein", 2)
    for metric in targets:
        yield matrix_row(bench, "600 × 600 strings of 30 to 300 letters", lines, metric, 2)

    def setup() -> str:
        words, misspelt = bench.word_file("english", english), bench.word_file("typos", typos)
        return f"let words = {words}; let typos = {misspelt}"

    levenshtein = SCORERS["levenshtein"]
    yield Row(
        "200 typos in 104,334 words, best 5",
        "RapidFuzz `cdist`",
        2,
        lambda: bench.script(
            setup(),
            "nearest(typos, words, #{k: 5})",
            "result.map(|best| best.map(|near| near.index))",
        ),
        lambda: timed(
            lambda: process.cdist(
                typos, english, scorer=levenshtein, dtype=np.uint8, workers=bench.threads
            ),
            lambda cells: np.argsort(cells, kind="stable")[:, :5].tolist(),
        ),
    )
    for label, prepare, target in [
        ("a lexicon", "lexicon(words)", 10),
        ("a plain list", "words", 2),
    ]:

        def look_up(prepare: str = prepare) -> Timing:
            return bench.script(
                f"{setup()}; let list = {prepare}",
                'nearest("recieve", list, #{k: 5})',
                "result.map(|near| near.index)",
                20,
            )

        yield Row(
            f"one typo in {label}, best 5",
            "RapidFuzz `extract`",
            target,
            look_up,
            lambda: timed(
                lambda: process.extract("recieve", english, scorer=levenshtein, limit=5),
                lambda best: [near[2] for near in best],
                20,
            ),
        )

    def pair(work: str, texts: list[str], call: str, peer: Callable[..., float]) -> Row:
        def ours() -> Timing:
            return bench.script(f"let texts = {bench.word_file('texts', texts)}", call, repeats=2)

        return Row(
            work, "RapidFuzz", 2, ours, lambda: timed(lambda: peer(*texts), repeats=2), math.isclose
        )

    def unrelated(letters: int) -> list[str]:
        return [prose[:letters].strip(), prose[letters : 2 * letters].strip()]

    text = prose[:100_000].strip()
    revised = "".join(
        "#" if i % 97 == 0 else letter for i, letter in enumerate(text[:40_000] + text[41_000:])
    )
    for metric in ("levenshtein", "indel", "osa", "jaro_winkler"):
        call = f"{metric}(texts[0], texts[1])"
        yield pair(
            f"two strings of 100,000 letters, {metric}", unrelated(100_000), call, SCORERS[metric]
        )
    call = "levenshtein(texts[0], texts[1])"
    yield pair(
        "two versions of 100,000 letters, levenshtein",
        [text, revised],
        call,
        SCORERS["levenshtein"],
    )
    call = "damerau(texts[0], texts[1])"
    yield pair(
        "two strings of 20,000 letters, damerau", unrelated(20_000), call, SCORERS["damerau"]
    )
    call = "edit_distance(texts[0], texts[1], #{insert: 2, delete: 3, substitute: 4})"
    weighted = partial(SCORERS["levenshtein"], weights=(2, 3, 4))
    yield pair("two strings of 20,000 letters, with costs", unrelated(20_000), call, weighted)

"""Edit distances against RapidFuzz."""

import math
import random
from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import Any

import numpy as np
from harness import Bench, Row, Timing, timed
from rapidfuzz import distance, fuzz, process
from words import first_names, full_names, misspellings, some, ukrainian

SCORERS: dict[str, Any] = {
    "levenshtein": distance.Levenshtein.distance,
    "indel": distance.Indel.distance,
    "osa": distance.OSA.distance,
    "damerau": distance.DamerauLevenshtein.distance,
    "jaro_winkler": distance.JaroWinkler.similarity,
    # RapidFuzz has no such score. Its nearest is timed, and the answer converted off the clock.
    "similarity": distance.Indel.normalized_similarity,
    "token_sort": fuzz.token_sort_ratio,
    "token_set": fuzz.token_set_ratio,
    "partial": fuzz.partial_ratio,
}
PERCENTAGES = ["token_sort", "token_set", "partial"]
SCORES = ["jaro_winkler", "similarity", *PERCENTAGES]
Lists = Callable[[], list[list[str]]]


def matrix_row(bench: Bench, label: str, lists: Lists, metric: str, target: float) -> Row:
    """A matrix of scores divides when it is read, so both sides also add theirs up on the clock."""
    is_score = metric in SCORES

    def ours() -> Timing:
        rows, cols = (bench.word_file(f"list{i}", words) for i, words in enumerate(lists()))
        work = f'distance_matrix(rows, cols, #{{metric: "{metric}"}})'
        work, answer = (f"{work}.sum()", "result") if is_score else (work, "result.sum()")
        return bench.script(f"let rows = {rows}; let cols = {cols}", work, answer)

    def peer() -> Timing:
        rows, cols = lists()
        longest = max(map(len, rows + cols)) * (2 if metric == "indel" else 1)
        cell = np.float32 if is_score else np.uint8 if longest < 256 else np.uint16

        def work() -> Any:
            scorer = SCORERS[metric]
            cells = process.cdist(rows, cols, scorer=scorer, dtype=cell, workers=bench.threads)
            if is_score:
                cells.sum()
            return cells

        def total(cells: Any) -> float:
            if metric == "similarity":
                letters = np.add.outer([len(word) for word in rows], [len(word) for word in cols])
                cells = cells * letters / (letters + 1)
            return float(cells.sum(dtype=np.float64)) / (100 if metric in PERCENTAGES else 1)

        return timed(work, total)

    return Row(
        f"{label}, {metric}{', summed' if is_score else ''}",
        "RapidFuzz `cdist`",
        target,
        ours,
        peer,
        lambda a, b: math.isclose(a, b, rel_tol=1e-6 if is_score else 0),
    )


def matrix_rows(bench: Bench) -> Iterator[Row]:
    def samples(words: Callable[[], list[str]], count: int) -> Lists:
        return cache(lambda: [some(words(), count, seed) for seed in (1, 2)])

    @cache
    def guest_lists() -> list[list[str]]:
        rng = random.Random(3)
        return [
            [" ".join(rng.sample(first_names(), rng.randint(5, 35))) for _ in range(400)]
            for _ in range(2)
        ]

    @cache
    def people() -> list[list[str]]:
        surnames = (bench.data / "names/surnames.txt").read_text().split()
        return [full_names(surnames, 2000, seed) for seed in (1, 2)]

    jobs: list[tuple[str, Lists, dict[str, float]]] = [
        ("100 × 100 first names", samples(first_names, 100), {"levenshtein": 2}),
        (
            "5,000 × 5,000 first names",
            samples(first_names, 5000),
            {"levenshtein": 6, "osa": 6, "indel": 6, "damerau": 2},
        ),
        (
            "3,000 × 3,000 first names",
            samples(first_names, 3000),
            {"jaro_winkler": 5, "similarity": 2},
        ),
        ("2,000 × 2,000 Ukrainian words", samples(ukrainian, 2000), {"levenshtein": 5}),
        ("400 × 400 strings of 5 to 35 names", guest_lists, {"levenshtein": 3}),
        ("2,000 × 2,000 full names", people, dict.fromkeys(PERCENTAGES, 3)),
    ]
    for label, lists, targets in jobs:
        for metric, target in targets.items():
            yield matrix_row(bench, label, lists, metric, target)


def rows(bench: Bench) -> Iterator[Row]:
    yield from matrix_rows(bench)
    english = (bench.data / "english.txt").read_text(encoding="utf-8").split()
    typos = some(misspellings(), 500, 1)
    prose = " ".join(random.Random(1).choices(english, k=60_000))

    def setup() -> str:
        words, misspelt = bench.word_file("english", english), bench.word_file("typos", typos)
        return f"let words = {words}; let typos = {misspelt}"

    levenshtein = SCORERS["levenshtein"]
    yield Row(
        "500 real misspellings in 104,334 words, best 5",
        "RapidFuzz `cdist`",
        4,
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
    for metric in ("levenshtein", "jaro_winkler"):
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

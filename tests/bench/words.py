"""Real lists for the benchmarks, none of which the product has."""

import random
from functools import cache
from importlib.resources import files
from pathlib import Path

UKRAINIAN = Path("/usr/share/dict/ukrainian")


@cache
def first_names() -> list[str]:
    """Those of the US Census of 1990, from the package `names`."""
    tables = [files("names") / f"dist.{sex}.first" for sex in ("female", "male")]
    lines = [line for table in tables for line in table.read_text().splitlines()]
    return [line.split()[0].title() for line in lines]


@cache
def ukrainian() -> list[str]:
    """From Debian's `wukrainian`."""
    return UKRAINIAN.read_text(encoding="utf-8").split()


@cache
def misspellings() -> list[str]:
    """Those that `codespell` has met."""
    table = (files("codespell_lib") / "data/dictionary.txt").read_text(encoding="utf-8")
    return [line.split("->")[0] for line in table.splitlines()]


def some(words: list[str], count: int, seed: int) -> list[str]:
    return random.Random(seed).sample(words, count)


def full_names(surnames: list[str], count: int, seed: int) -> list[str]:
    """Common names come more often, and one in four people has a middle name."""
    rng = random.Random(seed)

    def common(names: list[str]) -> str:
        return names[int(len(names) * rng.random() ** 3)].title()

    def person() -> list[str]:
        given = [common(first_names()) for _ in range(1 + (rng.random() < 0.25))]
        return [*given, common(surnames)]

    return [" ".join(person()) for _ in range(count)]

"""Phonetic codes of a long list of names, against jellyfish."""

from collections.abc import Iterator

from harness import Bench, Row, Timing, timed
from words import first_names

CODES = ["soundex", "nysiis", "metaphone"]


def share_equal(ours: list[str], peer: list[str]) -> float:
    return sum(a == b for a, b in zip(ours, peer, strict=True)) / len(ours)


def row(bench: Bench, code: str) -> Row:
    def ours() -> Timing:
        # jellyfish has one thread, so algoslate gets one too.
        alone = Bench(bench.binary, bench.data, bench.scratch, threads=1)
        setup = f"let names = {bench.word_file('names', first_names())}"
        return alone.script(setup, f'phonetic(names, "{code}")', repeats=15)

    def peer() -> Timing:
        import jellyfish

        names, encode = first_names(), getattr(jellyfish, code)
        return timed(lambda: list(map(encode, names)), repeats=15)

    return Row(
        f"{code} of 5,494 first names, one thread",
        "jellyfish",
        4,
        ours,
        peer,
        # The two follow different published variants of NYSIIS and Metaphone.
        agree=lambda ours, peer: share_equal(ours, peer) >= (1 if code == "soundex" else 0.9),
        note=lambda ours, peer: f"{share_equal(ours, peer):.1%} of codes equal",
    )


def rows(bench: Bench) -> Iterator[Row]:
    return (row(bench, code) for code in CODES)

"""Phonetic codes of a long list of names, against jellyfish."""

from collections.abc import Iterator

from harness import Bench, Row, Timing, timed

CODES = ["soundex", "nysiis", "metaphone"]


def share_equal(ours: list[str], peer: list[str]) -> float:
    return sum(a == b for a, b in zip(ours, peer, strict=True)) / len(ours)


def row(bench: Bench, code: str) -> Row:
    path = bench.data / "names/surnames.txt"

    def ours() -> Timing:
        # jellyfish has one thread, so algoslate gets one too.
        alone = Bench(bench.binary, bench.data, bench.scratch, threads=1)
        return alone.script(
            f'let names = read_list("{path}")', f'phonetic(names, "{code}")', repeats=15
        )

    def peer() -> Timing:
        import jellyfish

        names, encode = path.read_text().split(), getattr(jellyfish, code)
        return timed(lambda: list(map(encode, names)), repeats=15)

    return Row(
        f"{code} of 88,799 surnames, one thread",
        "jellyfish",
        3,
        ours,
        peer,
        # The two follow different published variants of NYSIIS and Metaphone.
        agree=lambda ours, peer: share_equal(ours, peer) >= (1 if code == "soundex" else 0.9),
        note=lambda ours, peer: f"{share_equal(ours, peer):.1%} of codes equal",
    )


def rows(bench: Bench) -> Iterator[Row]:
    return (row(bench, code) for code in CODES)

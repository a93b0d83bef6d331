"""Readers, writers and list helpers, against Python's standard library."""

import csv
import json
import random
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

from harness import Bench, Row, Timing, timed

ROWS = 100_000


def rows(bench: Bench) -> Iterator[Row]:
    folder = bench.scratch

    @cache
    def words() -> list[str]:
        return random.Random(1).choices(
            (bench.data / "english.txt").read_text(encoding="utf-8").split(), k=ROWS
        )

    @cache
    def records() -> list[dict[str, Any]]:
        return [
            {"length": len(word), "score": i / 8, "word": word} for i, word in enumerate(words())
        ]

    def write_csv() -> None:
        with (folder / "peer.csv").open("w", newline="", encoding="utf-8") as out:
            writer = csv.DictWriter(out, list(records()[0]), lineterminator="\n")
            writer.writeheader()
            writer.writerows(records())

    def read_csv() -> list[dict[str, Any]]:
        with (folder / "peer.csv").open(newline="", encoding="utf-8") as source:
            lines = csv.reader(source)
            next(lines)
            return [
                {"length": int(length), "score": float(score), "word": word}
                for length, score, word in lines
            ]

    def read_list() -> list[str]:
        lines = (folder / "words.txt").read_text(encoding="utf-8").splitlines()
        return list(filter(None, map(str.strip, lines)))

    @cache
    def prepare() -> str:
        write_csv()
        (folder / "records.json").write_text(json.dumps(records()))
        word_list = bench.word_file("words.txt", words())
        return f'let words = {word_list}; let records = read_csv("peer.csv")'

    def row(
        work: str,
        ours: str,
        answer: str,
        peer: Callable[[], Any],
        peer_answer: Callable[[Any], Any],
    ) -> Row:
        def run_ours() -> Timing:
            return bench.script(prepare(), ours, answer)

        def run_peer() -> Timing:
            prepare()
            return timed(peer, peer_answer)

        return Row(work, "Python", 2, run_ours, run_peer)

    def spread(items: list[Any]) -> list[Any]:
        return items[::1000]

    def saved(_: None) -> list[str]:
        return spread((folder / "peer.csv").read_text(encoding="utf-8").splitlines())

    def read_json() -> Any:
        return json.loads((folder / "records.json").read_bytes())

    some = "filter(|_item, i| i % 1000 == 0)"
    yield row(
        f"Read a list of {ROWS:,} words",
        'read_list("words.txt")',
        f"result.{some}",
        read_list,
        spread,
    )
    yield row(
        f"Read {ROWS:,} rows of CSV", 'read_csv("peer.csv")', f"result.{some}", read_csv, spread
    )
    yield row(
        f"Write {ROWS:,} rows of CSV",
        'write_csv("ours.csv", records)',
        f'read_lines("ours.csv").{some}',
        write_csv,
        saved,
    )
    yield row(
        f"Read {ROWS:,} JSON records",
        'read_yaml("records.json")',
        f"result.{some}",
        read_json,
        spread,
    )
    yield row(
        f"Sort {ROWS:,} words", "words.sorted()", f"result.{some}", lambda: sorted(words()), spread
    )
    yield row(
        f"Count {ROWS:,} words", "words.counts()", "result.len()", lambda: Counter(words()), len
    )

"""Reachability and railways, against igraph."""

import random
import string
from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import Any

from harness import Bench, Row, Timing, timed

Edges = list[tuple[int, int]]


def packages(count: int) -> Edges:
    """Like a package archive: a small core that most need, and families built on each other."""
    rng = random.Random(1)
    edges = set()
    for package in range(1, count):
        for _ in range(min(package, 1 + int(rng.expovariate(1 / 4.1)))):
            if rng.random() < 0.06:
                edges.add((package, max(0, package - 1 - int(rng.expovariate(1 / 20)))))
            else:
                edges.add((package, int(min(package, count // 12) * rng.random() ** 6.5)))
    label = rng.sample(range(count), count)
    return sorted((label[a], label[b]) for a, b in edges)


def cyclic(count: int) -> Edges:
    rng = random.Random(2)
    return [(rng.randrange(count), rng.randrange(count)) for _ in range(3 * count)]


def acyclic(count: int) -> Edges:
    """Each node leads to five of the next 400, so that it reaches most of those after it."""
    rng = random.Random(3)
    label = rng.sample(range(count), count)
    edges = ((a, a + rng.randint(1, 400)) for a in range(count) for _ in range(5))
    return sorted({(label[a], label[b]) for a, b in edges if b < count})


def on_cycles(graph: Any) -> int:
    """igraph leaves a node out of its own neighbourhood, even when a cycle leads back to it."""
    loops = {a for a, b in graph.get_edgelist() if a == b}
    groups = graph.connected_components("strong")
    return sum(len(group) for group in groups if len(group) > 1 or group[0] in loops)


def closure_row(
    bench: Bench, work: str, target: float, make: Callable[[], Edges], repeats: int
) -> Row:
    edges = cache(make)

    def ours() -> Timing:
        (bench.scratch / "edges.txt").write_text("".join(f"{a} {b}\n" for a, b in edges()))
        return bench.script(
            'let g = read_graph("edges.txt", #{directed: true})', "reachability(g).count()"
        )

    def peer() -> Timing:
        import igraph

        graph = igraph.Graph(edges=edges(), directed=True)
        sizes = partial(graph.neighborhood_size, order=graph.vcount(), mode="out", mindist=1)
        return timed(lambda: sum(sizes()), lambda pairs: pairs + on_cycles(graph), repeats)

    return Row(
        work,
        "igraph",
        target,
        ours,
        peer,
        note=lambda pairs, _: f"{len(edges()):,} edges, {pairs:,} pairs",
    )


def segment_name(number: int) -> str:
    return (segment_name(number // 26 - 1) if number >= 26 else "") + string.ascii_uppercase[
        number % 26
    ]


def apr_row(bench: Bench, switches: int) -> Row:
    path = bench.scratch / "layout.txt"

    def ours() -> Timing:
        ends = [segment_name(end // 2) + "12"[end % 2] for end in range(3 * switches)]
        random.Random(4).shuffle(ends)
        path.write_text("".join(" ".join(ends[i : i + 3]) + "\n" for i in range(0, len(ends), 3)))
        return bench.script("", 'read_railway("layout.txt").is_apr()', repeats=2)

    def is_apr() -> bool:
        import igraph

        numbers: dict[str, int] = {}
        ends = [
            2 * numbers.setdefault(end[:-1], len(numbers)) + (end[-1] == "2")
            for end in path.read_text().split()
        ]
        moves: Edges = []
        for stem, a, b in zip(ends[::3], ends[1::3], ends[2::3], strict=True):
            moves += (stem ^ 1, a), (stem ^ 1, b), (a ^ 1, stem), (b ^ 1, stem)
        return bool(igraph.Graph(edges=moves, directed=True).is_connected("strong"))

    return Row(
        f"Read {switches:,} switches and decide APR",
        "igraph",
        2,
        ours,
        lambda: timed(is_apr, repeats=2),
    )


def rows(bench: Bench) -> Iterator[Row]:
    yield closure_row(bench, "Closure of 500 packages", 2, partial(packages, 500), 20)
    yield closure_row(bench, "Closure of 58,000 packages", 2, partial(packages, 58_000), 5)
    yield closure_row(bench, "Closure of 20,000 nodes, cyclic", 50, partial(cyclic, 20_000), 1)
    yield closure_row(bench, "Closure of 20,000 nodes, acyclic", 50, partial(acyclic, 20_000), 1)
    yield apr_row(bench, 1_000_000)

"""Layers against Graphviz's dot, and paths and reductions against igraph and networkx."""

import random
import re
import subprocess
from collections.abc import Callable, Iterator
from functools import cache, partial
from pathlib import Path

from harness import Bench, Row, Timing, timed
from rows_reach import Edges, acyclic, packages

Roads = list[tuple[int, int, int]]

MOST_CROSSINGS = 1.1
QUESTIONS = 100


def stages(count: int, seed: int = 5) -> Edges:
    """Like a plan of work: each task needs one or two of those shortly before it."""
    rng = random.Random(seed)
    label = rng.sample(range(count), count)
    reach = max(4, round(2 * count**0.5))
    edges = {
        (label[rng.randrange(max(0, task - reach), task)], label[task])
        for task in range(1, count)
        for _ in range(rng.choice((1, 2)))
    }
    return sorted(edges)


def scattered(count: int, seed: int = 6) -> Edges:
    """Arrows between any two nodes, all in one order."""
    rng = random.Random(seed)
    label = rng.sample(range(count), count)
    pairs = (sorted(rng.sample(range(count), 2)) for _ in range(3 * count // 2))
    return sorted({(label[a], label[b]) for a, b in pairs})


def write_dot(path: Path, edges: Edges) -> None:
    path.write_text("digraph {\n" + "".join(f"{a} -> {b};\n" for a, b in edges) + "}\n")


def dot_crossings(path: Path, *options: str) -> int:
    done = subprocess.run(
        ["dot", "-v", "-Tplain", *options, path], capture_output=True, text=True, check=True
    )
    return int(re.findall(r"mincross \S+ (\d+) crossings", done.stderr)[-1])


def layers_row(bench: Bench, kind: str, make: Callable[[int], Edges], count: int) -> Row:
    """Both place the nodes and route the edges. The time that dot takes to start is taken off."""
    path, empty = bench.scratch / "dag.dot", bench.scratch / "empty.dot"
    repeats = 10 if count <= 200 else 1

    def ours() -> Timing:
        write_dot(path, make(count))
        return bench.script(
            'let g = read_graph("dag.dot"); let layers = #{method: "layers"}',
            "draw(g, layers)",
            "layout(g, layers).crossings",
        )

    def peer() -> Timing:
        write_dot(empty, [(0, 1)])
        start = timed(lambda: dot_crossings(empty), repeats=10)
        whole = timed(lambda: dot_crossings(path), repeats=repeats)
        return Timing(whole.seconds - start.seconds, whole.answer)

    return Row(
        f"Layers of {count:,} nodes, {kind}",
        "dot",
        5,
        ours,
        peer,
        agree=lambda ours, peer: ours <= MOST_CROSSINGS * peer,
        note=lambda ours, peer: f"{ours:,} crossings against {peer:,}",
    )


def streets(side: int) -> Roads:
    rng = random.Random(7)
    across = [(n, n + 1) for n in range(side * side) if (n + 1) % side]
    down = [(n, n + side) for n in range(side * (side - 1))]
    return [(a, b, rng.randint(1, 99)) for a, b in across + down]


def flights(count: int) -> Roads:
    rng = random.Random(8)
    pairs = {(rng.randrange(n), n) for n in range(1, count) for _ in range(4)}
    return [(a, b, rng.randint(1, 99)) for a, b in sorted(pairs)]


def path_row(bench: Bench, work: str, make: Callable[[], Roads], weighted: bool) -> Row:
    roads = cache(make)

    def questions() -> list[list[int]]:
        rng, count = random.Random(9), max(b for _, b, _ in roads()) + 1
        return [rng.sample(range(count), 2) for _ in range(QUESTIONS)]

    def ours() -> Timing:
        lines = (f"{a} {b} {weight if weighted else ''}\n" for a, b, weight in roads())
        (bench.scratch / "roads.txt").write_text("".join(lines))
        return bench.script(
            'let g = read_graph("roads.txt", #{directed: false, weights: true});'
            f"let questions = {questions()}",
            "questions.map(|q| shortest_path(g, q[0], q[1]).length)",
            repeats=2,
        )

    def peer() -> Timing:
        import igraph

        graph = igraph.Graph(edges=[road[:2] for road in roads()])
        weights = [road[2] if weighted else 1 for road in roads()]
        graph.es["weight"] = weights
        find = partial(
            graph.get_shortest_path, weights="weight" if weighted else None, output="epath"
        )
        asked = questions()
        return timed(
            lambda: [find(a, b) for a, b in asked],
            lambda paths: [sum(weights[edge] for edge in path) for path in paths],
            repeats=2,
        )

    return Row(f"{QUESTIONS} shortest paths, {work}", "igraph", 2, ours, peer)


def reduction_row(bench: Bench, work: str, make: Callable[[], Edges]) -> Row:
    edges = cache(make)

    def ours() -> Timing:
        write_dot(bench.scratch / "dag.dot", edges())
        found = bench.script(
            'let g = read_graph("dag.dot")', "transitive_reduction(g)", "result.edges"
        )
        return Timing(found.seconds, sorted((int(a), int(b)) for a, b in found.answer))

    def peer() -> Timing:
        import networkx

        reduce = partial(networkx.transitive_reduction, networkx.DiGraph(edges()))
        return timed(reduce, lambda reduced: sorted(reduced.edges), repeats=1)

    return Row(
        f"Transitive reduction of {work}",
        "networkx",
        20,
        ours,
        peer,
        note=lambda kept, _: f"{len(kept):,} of {len(edges()):,} edges stay",
    )


def rows(bench: Bench) -> Iterator[Row]:
    for count in (20, 200, 2000):
        yield layers_row(bench, "in stages", stages, count)
    for count in (20, 200, 1000):
        yield layers_row(bench, "scattered", scattered, count)
    for weighted, kind in ((True, "weighted"), (False, "unweighted")):
        yield path_row(bench, f"{kind} grid of 90,000", partial(streets, 300), weighted)
        yield path_row(bench, f"{kind} network of 50,000", partial(flights, 50_000), weighted)
    yield reduction_row(bench, "5,000 packages", partial(packages, 5000))
    yield reduction_row(bench, "3,000 nodes, acyclic", partial(acyclic, 3000))

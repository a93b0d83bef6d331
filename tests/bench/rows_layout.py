"""Graph layout against s_gd2 and Graphviz. The same code here measures both sides' stress."""

import random
import subprocess
from collections.abc import Callable, Iterator
from functools import cache, partial

from harness import Bench, Row, Timing, timed

Edges = list[tuple[int, int]]
Positions = list[list[float]]

FILES = ["karate", "lesmis", "dwt_1005", "1138_bus", "dwt_2680", "3elt", "USPowerGrid"]
PIVOTS = 200
MOST_SOURCES = 1000


def renumbered(edges: Edges) -> Edges:
    """Numbers nodes in order of first appearance, so that every side lists positions alike."""
    order: dict[int, int] = {}
    return [(order.setdefault(a, len(order)), order.setdefault(b, len(order))) for a, b in edges]


def from_file(bench: Bench, name: str) -> Edges:
    order: dict[str, int] = {}
    numbers = [
        order.setdefault(word, len(order))
        for word in (bench.data / f"graphs/{name}.txt").read_text().split()
    ]
    return list(zip(numbers[::2], numbers[1::2], strict=True))


def grid(side: int) -> Edges:
    across = [(i, i + 1) for i in range(side * side) if (i + 1) % side]
    return across + [(i, i + side) for i in range(side * (side - 1))]


def random_tree(nodes: int) -> Edges:
    draw = random.Random(1)
    return [(draw.randrange(node), node) for node in range(1, nodes)]


def scale_free(nodes: int) -> Edges:
    """Each new node joins two old ones, chosen by their degree."""
    draw, edges = random.Random(1), [(0, 1)]
    for node in range(2, nodes):
        edges += [
            (old, node) for old in sorted({draw.choice(draw.choice(edges)) for _ in range(2)})
        ]
    return edges


def stress(edges: Edges, positions: Positions) -> float:
    import igraph
    import numpy as np

    points = np.array(positions)
    sources = list(range(0, len(points), -(-len(points) // MOST_SOURCES)))
    graph = igraph.Graph(edges=edges)
    pairs, ratios, squares = 0, 0.0, 0.0
    for source in sources:
        hops = np.array(graph.distances(source)[0])
        ratio = np.linalg.norm(points - points[source], axis=1)[hops > 0] / hops[hops > 0]
        pairs, ratios, squares = (
            pairs + len(ratio),
            ratios + ratio.sum(),
            squares + (ratio**2).sum(),
        )
    return float(1 - ratios**2 / (pairs * squares))


def repeats(edges: Edges) -> int:
    return 10 if len(edges) < 1000 else 1


def ours(bench: Bench, edges: Edges) -> Timing:
    (bench.scratch / "edges.txt").write_text("".join(f"{a} {b}\n" for a, b in edges))
    # Both peers have one thread, so algoslate gets one too.
    alone = Bench(bench.binary, bench.data, bench.scratch, threads=1)
    answer = "result.positions.map(|p| [p.x, p.y])"
    timing = alone.script('let g = read_graph("edges.txt")', "layout(g)", answer, repeats(edges))
    return Timing(timing.seconds, stress(edges, timing.answer))


def s_gd2_layout(edges: Edges) -> Timing:
    import s_gd2

    starts, ends = zip(*edges, strict=True)
    pivots = min(PIVOTS, max(starts + ends) + 1)
    work = partial(s_gd2.layout_sparse, starts, ends, pivots, random_seed=1)
    return timed(work, partial(stress, edges), repeats(edges))


def sfdp_layout(edges: Edges) -> Timing:
    dot = "graph { node [shape=point]\n" + "".join(f"{a} -- {b}\n" for a, b in edges) + "}"

    def measure(plain: str) -> float:
        nodes = (line.split() for line in plain.splitlines() if line.startswith("node "))
        return stress(edges, [[float(node[2]), float(node[3])] for node in nodes])

    return timed(
        lambda: subprocess.check_output(["sfdp", "-Tplain"], input=dot, text=True),
        measure,
        repeats(edges),
    )


def graph_rows(bench: Bench, name: str, make: Callable[[], Edges]) -> Iterator[Row]:
    edges = cache(lambda: renumbered(make()))
    our_timing = cache(lambda: ours(bench, edges()))

    def row(peer_name: str, target: float, peer: Callable[[Edges], Timing]) -> Row:
        return Row(
            f"layout of {name}, one thread",
            peer_name,
            target,
            our_timing,
            lambda: peer(edges()),
            agree=lambda ours, peer: ours <= 1.05 * peer,
            note=lambda ours, peer: f"stress {ours:.4f} against {peer:.4f}",
        )

    yield row("s_gd2", 5, s_gd2_layout)
    yield row("sfdp", 2, sfdp_layout)


def rows(bench: Bench) -> Iterator[Row]:
    for name in FILES:
        yield from graph_rows(bench, name, partial(from_file, bench, name))
    yield from graph_rows(bench, "a random tree of 3,000 nodes", partial(random_tree, 3000))
    yield from graph_rows(bench, "a scale-free graph of 3,000 nodes", partial(scale_free, 3000))
    yield from graph_rows(bench, "a grid of 10,000 nodes", partial(grid, 100))

"""Building and saving figures, beside matplotlib at the same number of pixels."""

import json
import math
import random
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from harness import Bench, Row, Timing, timed

WIDTH, HEIGHT = 1200, 900
FRAMES = 30


@dataclass
class Job:
    work: str
    target: float
    data: Callable[[random.Random], Any]
    script: str
    plot: Callable[[Any, Any], Any]
    extension: str = "png"
    scale: int = 1


def network(rng: random.Random) -> dict[str, Any]:
    """Edges between random places are far longer than a real layout's, and so the harder case."""
    points = [[i % 20 + 0.7 * rng.random(), i // 20 + 0.7 * rng.random()] for i in range(300)]
    return {"points": points, "edges": [rng.sample(points, 2) for _ in range(2000)]}


NETWORK = """{
    let fig = figure();
    for edge in data.edges { fig.line(edge[0], edge[1], #{colour: "grey", width: 1}); }
    for (p, i) in data.points { fig.dot(p); fig.label(p, `n${i}`); }
    fig
}"""


def plot_network(axes: Any, data: dict[str, Any]) -> None:
    from matplotlib.collections import LineCollection

    axes.add_collection(LineCollection(data["edges"], colors="grey", linewidths=0.72))
    axes.scatter(*zip(*data["points"], strict=True), s=33, zorder=3)
    for i, (x, y) in enumerate(data["points"]):
        axes.text(x, y, f"n{i}")
    axes.set_axis_off()


def walk(count: int, rng: random.Random) -> list[float]:
    values = [0.0]
    for _ in range(count - 1):
        values.append(values[-1] + rng.gauss())
    return values


def cloud(rng: random.Random) -> list[list[float]]:
    return [[rng.gauss() for _ in range(50_000)] for _ in "xy"]


def ripples(_: random.Random) -> list[list[float]]:
    return [[math.sin(row * col / 5000) for col in range(500)] for row in range(500)]


JOBS = [
    Job("2,000 edges and 300 labels to PNG", 5, network, NETWORK, plot_network),
    Job("the same at twice the scale", 5, network, NETWORK, plot_network, scale=2),
    Job("the same to SVG", 5, network, NETWORK, plot_network, "svg"),
    Job("the same to PDF", 5, network, NETWORK, plot_network, "pdf"),
    Job(
        "line chart of 20 points",
        2,
        partial(walk, 20),
        "line_chart(data)",
        lambda axes, ys: axes.plot(ys),
    ),
    Job(
        "line chart of 200,000 points",
        2,
        partial(walk, 200_000),
        "line_chart(data)",
        lambda axes, ys: axes.plot(ys),
    ),
    Job(
        "scatter of 50,000 points",
        2,
        cloud,
        "scatter(data[0], data[1])",
        lambda axes, data: axes.plot(*data, ".", markersize=4, alpha=0.5),
    ),
    Job(
        "heatmap of 500 x 500",
        2,
        ripples,
        "heatmap(data)",
        lambda axes, rows: axes.figure.colorbar(axes.imshow(rows, interpolation="nearest")),
    ),
]
JOBS += [replace(job, work=f"{job.work} to PDF", target=5, extension="pdf") for job in JOBS[4:]]

PUPILS = 30
WORKSHEET_SECONDS = 2.0
WORKSHEETS = f"""{{
    let table = draw(edit_table("kitten", "sitting"), #{{blank: 0.5}});
    let items = [solution("midpoint"), solution("incircle"), table, tex("x^2 = 2")];
    let names = (0..{PUPILS}).map(|i| `Pupil ${{i}}`);
    let sheets = worksheet(items, #{{title: "Week 3", names: names, key: true}});
    sheets.save("sheets.pdf");
    sheets
}}"""


def contents(path: Path) -> Any:
    """What both sides must agree on: the size and the frames or pages, or the labels in an SVG."""
    from PIL import Image

    if path.suffix == ".pdf":
        boxes = re.findall(rb"/MediaBox \[ ?0 0 ([\d.]+) ([\d.]+)", path.read_bytes())
        return [round(float(width) / float(height), 3) for width, height in boxes]
    if path.suffix == ".svg":
        return sorted(text.text or "" for text in ElementTree.parse(path).findall(".//{*}text"))
    with Image.open(path) as image:
        return image.size, getattr(image, "n_frames", 1)


def blank_axes() -> Any:
    import matplotlib
    from matplotlib.figure import Figure

    matplotlib.rcParams["svg.fonttype"] = "none"
    return Figure(figsize=(WIDTH / 100, HEIGHT / 100)).add_axes((0.05, 0.05, 0.92, 0.92))


def ours(
    bench: Bench, data: Callable[[random.Random], Any], picture: str, name: str, options: str
) -> Timing:
    (bench.scratch / "figure.json").write_text(json.dumps(data(random.Random(1))))
    work = f'save({picture}, "{name}", #{{size: [{WIDTH}, {HEIGHT}], {options}}})'
    timing = bench.script('let data = read_yaml("figure.json")', work, "0")
    return Timing(timing.seconds, contents(bench.scratch / name))


def peer(bench: Bench, job: Job) -> Timing:
    import numpy

    data, path = job.data(random.Random(1)), bench.scratch / f"peer.{job.extension}"
    data = numpy.array(data) if isinstance(data, list) else data

    def work() -> None:
        axes = blank_axes()
        job.plot(axes, data)
        axes.figure.savefig(path, dpi=100 * job.scale)

    return timed(work, lambda _: contents(path))


def peer_gif(bench: Bench) -> Timing:
    from matplotlib.animation import PillowWriter

    ys, path = walk(10 * FRAMES, random.Random(1)), bench.scratch / "peer.gif"

    def work() -> None:
        axes, writer = blank_axes(), PillowWriter()
        (line,) = axes.plot(ys)
        with writer.saving(axes.figure, path, dpi=100):
            for shown in range(10, len(ys) + 1, 10):
                line.set_data(range(shown), ys[:shown])
                writer.grab_frame()

    return timed(work, lambda _: contents(path), repeats=2)


def rows(bench: Bench) -> Iterator[Row]:
    for job in JOBS:
        mine = partial(
            ours, bench, job.data, job.script, f"ours.{job.extension}", f"scale: {job.scale}"
        )
        yield Row(job.work, "matplotlib", job.target, mine, partial(peer, bench, job))
    growing = "|i| line_chart(data.extract(0, 10 * i + 10))"
    mine = partial(
        ours, bench, partial(walk, 10 * FRAMES), growing, "ours.gif", f"frames: {FRAMES}"
    )
    yield Row(f"GIF of {FRAMES} frames", "matplotlib", 2, mine, partial(peer_gif, bench))
    named = 'result.pages.filter(|page| page.texts.some(|t| t.text.starts_with("Name"))).len()'
    yield Row(
        f"{PUPILS} worksheets with keys to PDF",
        "the time allowed",
        1,
        partial(bench.script, "", WORKSHEETS, named),
        lambda: Timing(WORKSHEET_SECONDS, PUPILS),
    )

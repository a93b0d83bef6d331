"""How games feel: the time from a pointer event to its frame in Chromium, and a frame's cost."""

import argparse
import random
import shutil
import statistics
import subprocess
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

# From the pointer event until the new frame is in the page and laid out.
DRAG = """async () => {
    const stage = document.querySelector("main");
    const times = [];
    for (let i = 0; i < 200; i++) {
        const shown = new Promise(done => new MutationObserver((_, watcher) => {
            watcher.disconnect();
            stage.querySelector("svg").getBBox();
            done();
        }).observe(stage, {childList: true}));
        const start = performance.now();
        const pointer = {pointerId: 1, clientX: 520 + i, clientY: 420 + i % 7};
        stage.dispatchEvent(new PointerEvent("pointermove", pointer));
        // A move that snaps to the same place changes nothing, so no frame comes.
        const givenUp = new Promise(done => setTimeout(done, 500));
        const isShown = await Promise.race([shown.then(() => true), givenUp]);
        if (isShown) times.push(performance.now() - start);
        await new Promise(requestAnimationFrame);
    }
    return times;
}"""

GUESSER = """
    import "algoslate/guesser" as guesser;
    let game = guesser::game(#{players: 0, computers: 4, neutral: 200});
    let state = simulate(game, ["<enter><enter>"]);
    let start = timestamp();
    for frame in 0..100 {
        state = game.update.call(state, #{type: "tick", dt: 0.033});
        game.view.call(state).size;
    }
    let milliseconds = fixed(start.elapsed * 10, 1);
    print(`Guesser with ${state.words.len()} words, update and view: ${milliseconds} ms a frame`);
"""


def problem(shapes: int) -> str:
    rng = random.Random(1)
    kinds = [
        "Triangle {{ pos = {}, b = 3, s = 2, theta = 50 }}",
        "Circle {{ pos = {}, r = 2 }}",
        "Line {{ pos = {}, length = 4 }}",
    ]
    return "\n".join(
        rng.choice(kinds).format((rng.randint(-18, 15), rng.randint(-13, 12)))
        for _ in range(shapes)
    )


def drag_times(binary: Path, folder: Path) -> list[float]:
    (folder / "problem.txt").write_text(problem(200))
    game = subprocess.Popen(
        [binary, "run", "geom", "problem.txt", "--web"],
        cwd=folder,
        stderr=subprocess.PIPE,
        text=True,
    )
    try:
        assert game.stderr
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            page = browser.new_page(viewport={"width": 1000, "height": 800})
            page.goto(game.stderr.readline().split()[-1])
            page.wait_for_selector("svg[width^='100']")
            page.mouse.move(500, 400)
            page.mouse.down()
            page.mouse.move(510, 440)
            page.wait_for_timeout(300)
            return sorted(page.evaluate(DRAG))
    finally:
        game.kill()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--binary",
        type=Path,
        default=Path(__file__).resolve().parents[2] / "target/release/algoslate",
    )
    binary = parser.parse_args().binary.resolve()
    subprocess.run([binary, "-e", GUESSER], check=True)
    with tempfile.TemporaryDirectory() as folder:
        times = drag_times(binary, Path(folder))
    median, slow = statistics.median(times), times[len(times) * 95 // 100]
    print(f"A drag among 200 shapes: median {median:.1f} ms, 95th percentile {slow:.1f} ms")


if __name__ == "__main__":
    main()

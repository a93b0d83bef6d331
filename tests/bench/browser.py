"""Times exported pages in Chromium: their size and start beside Pyodide's, and the programs."""

import argparse
import functools
import shutil
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from harness import RELEASE_BINARY, timed_process
from playwright.sync_api import Browser, Page, sync_playwright
from programs import PROGRAMS, WORDS

REPEATS = 3
PYODIDE_FILES = ["pyodide.js", "pyodide.asm.*js", "pyodide.asm.wasm", "python_stdlib.zip"]
PYODIDE_PAGE = """<script src="pyodide.js"></script><script>
loadPyodide().then((python) => { document.body.textContent = python.runPython("6 * 7"); });
</script><body></body>"""
# A run starts the interpreter, as a process starts Python.
TIME_EACH_RUN = """
    window.runTimes = [];
    let start;
    addEventListener("scriptstart", () => (start = performance.now()));
    addEventListener("scriptend", () => {
        if (start) runTimes.push((performance.now() - start) / 1000);
        start = undefined;
    });"""
RUN_AGAIN = """() => new Promise((resolve) => {
    addEventListener("scriptstart", () => addEventListener("scriptend", resolve), {once: true});
    document.querySelector("#again button").click();
})"""


def seconds_until(browser: Browser, url: str, is_ready: Callable[[Page], object]) -> float:
    """The best of some visits, each in a fresh profile."""
    times = []
    for _ in range(REPEATS):
        page = browser.new_page()
        start = time.perf_counter()
        page.goto(url, wait_until="commit")
        is_ready(page)
        times.append(time.perf_counter() - start)
        page.close()
    return min(times)


def shows(selector: str) -> Callable[[Page], object]:
    """Looks on every frame, where Playwright's own waits would back off."""
    frame = 'document.querySelector("#screen")?.contentDocument'
    test = f"[document, {frame}].some((page) => page?.querySelector('{selector}'))"
    return lambda page: page.wait_for_function(f"() => {test}")


def time_pyodide(browser: Browser, folder: Path) -> None:
    subprocess.run(["npm", "install", "--silent", "--prefix", folder, "pyodide"], check=True)
    root = folder / "node_modules/pyodide"
    (root / "index.html").write_text(PYODIDE_PAGE)
    size = sum(path.stat().st_size for name in PYODIDE_FILES for path in root.glob(name))
    handler = functools.partial(SimpleHTTPRequestHandler, directory=root)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        seconds = seconds_until(
            browser,
            f"http://127.0.0.1:{server.server_port}/",
            lambda page: page.wait_for_function('() => document.body?.textContent === "42"'),
        )
        server.shutdown()
    print(f"| Pyodide, `6 * 7` | {size / 1e6:.2f} | {seconds:.2f} |")


def time_programs(browser: Browser, export: Callable[..., Path]) -> None:
    print("\n| Program | First run, ms | Later runs, ms | CPython, ms | Times faster |")
    print("|---|--:|--:|--:|--:|")
    first_ratios, ratios = [], []
    for program in sorted(PROGRAMS.glob("*.rhai")):
        python = timed_process([Path(sys.executable), program.with_suffix(".py"), WORDS], REPEATS)
        page = browser.new_page()
        page.add_init_script(TIME_EACH_RUN)
        page.goto(export(program, WORDS).as_uri())
        page.get_by_role("button", name="Run again").wait_for(timeout=60_000)
        for _ in range(REPEATS):
            page.evaluate(RUN_AGAIN)
        first, *later = page.evaluate("runTimes")
        seconds = min(later)
        output = "\n".join(page.locator("#log > pre").all_text_contents())
        page.close()
        if output.strip() != python.answer.strip():
            raise SystemExit(f"the outputs of {program.stem} differ:\n{output}")
        ratios.append(python.seconds / seconds)
        first_ratios.append(python.seconds / first)
        times = f"{first * 1e3:,.0f} | {seconds * 1e3:,.0f} | {python.seconds * 1e3:,.0f}"
        print(f"| {program.stem} | {times} | {ratios[-1]:.2f} |", flush=True)
    first_mean, mean = (statistics.geometric_mean(each) for each in (first_ratios, ratios))
    print(f"| Geometric mean | | | | {mean:.2f}, or {first_mean:.2f} on the first run |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", type=Path, default=RELEASE_BINARY)
    binary = parser.parse_args().binary.resolve()
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        folder = Path(name)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))

        def export(script: str | Path, *args: Path) -> Path:
            command = [binary, "export", script, "page.html", *args]
            subprocess.run(command, cwd=folder, check=True, capture_output=True)
            return folder / "page.html"

        (folder / "sum.rhai").write_text("print(6 * 7);")
        print("| Page | MB | Seconds to the first result |\n|---|--:|--:|")
        for script, result in [
            ("barista", "#picture svg"),
            ("sum.rhai", "#log > pre:not(.notice)"),
        ]:
            path = export(script)
            seconds = seconds_until(browser, path.as_uri(), shows(result))
            print(f"| {script} | {path.stat().st_size / 1e6:.2f} | {seconds:.2f} |", flush=True)
        time_pyodide(browser, folder)
        time_programs(browser, export)


if __name__ == "__main__":
    main()

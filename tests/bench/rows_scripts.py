"""Script loops, with every guard on, against stock Rhai and against CPython."""

import os
import subprocess
from collections.abc import Callable, Iterator
from pathlib import Path

from harness import Bench, Row, Timing, timed

STOCK = Path(__file__).resolve().parents[2] / "target/stock-rhai"


def arithmetic() -> int:
    total = 0
    for i in range(3_000_000):
        total += i * i % 7
    return total


def fib(n: int) -> int:
    return n if n < 2 else fib(n - 1) + fib(n - 2)


def closures() -> int:
    return len([x for x in [x * 3 for x in range(500_000)] if x % 2 == 0])


def tally() -> int:
    seen: dict[str, int] = {}
    for i in range(500_000):
        key = f"k{i % 1000}"
        seen[key] = seen.get(key, 0) + 1
    return len(seen)


LOOPS: dict[str, tuple[str, Callable[[], int]]] = {
    "arithmetic": ("let total = 0; for i in 0..3000000 { total += i * i % 7; } print(total);", arithmetic),
    "calls": ("fn fib(n) { if n < 2 { n } else { fib(n - 1) + fib(n - 2) } } print(fib(28));", lambda: fib(28)),
    "closures": (
        "let a = []; for i in 0..500000 { a.push(i); } print(a.map(|x| x * 3).filter(|x| x % 2 == 0).len());",
        closures,
    ),
    "strings and maps": (
        "let seen = #{}; for i in 0..500000 { let key = `k${i % 1000}`; seen[key] = (seen[key] ?? 0) + 1; }"
        "print(seen.len());",
        tally,
    ),
}


def stock_rhai() -> Path:
    """Rhai's own runner, with cargo's default release profile in place of the crate's."""
    if not (STOCK / "bin").exists():
        install = ["cargo", "install", "--quiet", "rhai", "--version", "1.28.0", "--bin", "rhai-run"]
        profile = {"CARGO_PROFILE_RELEASE_LTO": "false", "CARGO_PROFILE_RELEASE_CODEGEN_UNITS": "16"}
        subprocess.run([*install, "--root", str(STOCK)], env={**os.environ, **profile}, check=True)
    return STOCK / "bin/rhai-run"


def rows(bench: Bench) -> Iterator[Row]:
    def run(program: Path, code: str) -> Timing:
        script = bench.scratch / "loop.rhai"
        script.write_text(code)
        return timed(lambda: subprocess.run([program, script], stdout=subprocess.PIPE, check=True).stdout, int)

    def both(name: str, code: str, python: Callable[[], int]) -> Iterator[Row]:
        work = f"script loop: {name}"
        yield Row(work, "stock Rhai", 1, lambda: run(bench.binary, code), lambda: run(stock_rhai(), code))
        yield Row(work, "CPython", 0, lambda: run(bench.binary, code), lambda: timed(python))

    for name, (code, python) in LOOPS.items():
        yield from both(name, code, python)

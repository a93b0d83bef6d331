"""Script loops, with every guard on, against stock Rhai. programs.py compares with CPython."""

import os
import subprocess
from collections.abc import Iterator
from pathlib import Path

from harness import ROOT, Bench, Row, Timing, timed_process

STOCK = ROOT / "target/stock-rhai"

LOOPS = {
    "arithmetic": "let total = 0; for i in 0..3000000 { total += i * i % 7; } print(total);",
    "calls": "fn fib(n) { if n < 2 { n } else { fib(n - 1) + fib(n - 2) } } print(fib(28));",
    "closures": """
        let a = [];
        for i in 0..500000 { a.push(i); }
        print(a.map(|x| x * 3).filter(|x| x % 2 == 0).len());
    """,
    "strings and maps": """
        let seen = #{};
        for i in 0..500000 { let key = `k${i % 1000}`; seen[key] = (seen[key] ?? 0) + 1; }
        print(seen.len());
    """,
}


def stock_rhai() -> Path:
    """Rhai's own runner, with cargo's default release profile in place of the crate's."""
    if not (STOCK / "bin").exists():
        install = [
            "cargo",
            "install",
            "--quiet",
            "rhai",
            "--version",
            "1.28.0",
            "--bin",
            "rhai-run",
        ]
        profile = {
            "CARGO_PROFILE_RELEASE_LTO": "false",
            "CARGO_PROFILE_RELEASE_CODEGEN_UNITS": "16",
        }
        subprocess.run([*install, "--root", str(STOCK)], env={**os.environ, **profile}, check=True)
    return STOCK / "bin/rhai-run"


def rows(bench: Bench) -> Iterator[Row]:
    def run(program: Path, code: str) -> Timing:
        script = bench.scratch / "loop.rhai"
        script.write_text(code)
        return timed_process([program, script])

    def row(name: str, code: str) -> Row:
        work = f"script loop: {name}"
        return Row(
            work, "stock Rhai", 1, lambda: run(bench.binary, code), lambda: run(stock_rhai(), code)
        )

    for name, code in LOOPS.items():
        yield row(name, code)

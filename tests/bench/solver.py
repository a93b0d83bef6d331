"""Solves the bundled tasks, and lists the moves and the time of each.

Usage: python tests/bench/solver.py [TASK...] [--seconds N] [--threads N] [--binary PATH]
Exits with 1 if a task is not solved, or takes more moves than its par.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from harness import Bench

ANSWER = """#{
    moves: result.moves, least: result.lower_bound, par: problem.par, ok: check(problem, result).ok
}"""


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tasks", nargs="*")
    parser.add_argument("--seconds", type=float, default=60, help="the limit for each task")
    parser.add_argument("--threads", type=int, default=os.cpu_count())
    parser.add_argument(
        "--binary", type=Path, default=Path(__file__).parents[2] / "target/release/algoslate"
    )
    args = parser.parse_args()

    misses = 0
    print("| Task | Par | Moves | Fewest within the rules | Seconds |\n|---|---:|---:|---|---:|")
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(args.binary.resolve(), Path(scratch), Path(scratch), args.threads)
        for name in args.tasks or bench.script("let result = ()", "tasks()", repeats=1).answer:
            work = f"solve(problem, #{{seconds: {args.seconds}}})"
            try:
                timing = bench.script(
                    f"let problem = task({json.dumps(name)})", work, ANSWER, repeats=1
                )
            except subprocess.CalledProcessError:
                print(f"| {name} | | not solved | | |", flush=True)
                misses += 1
                continue
            found = timing.answer
            misses += not found["ok"] or found["moves"] > found["par"]
            fewest = "yes" if found["least"] == found["moves"] else f"at least {found['least']}"
            print(
                f"| {name} | {found['par']} | {found['moves']} | {fewest} | {timing.seconds:.3f} |",
                flush=True,
            )
    return 1 if misses else 0


if __name__ == "__main__":
    sys.exit(main())

"""Times each program in programs/ beside its twins in Python and Lua, as whole processes."""

import argparse
import shutil
import statistics
import subprocess
import sys
from pathlib import Path

from harness import RELEASE_BINARY, ROOT, Timing, timed_process

PROGRAMS = Path(__file__).resolve().with_suffix("")
# Every program gets this as its argument, and those that need words read it.
WORDS = ROOT / "stdlib/data/english.txt"


def arguments() -> argparse.Namespace:
    names = sorted(path.stem for path in PROGRAMS.glob("*.rhai"))
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=names, help=f"some of: {', '.join(names)}")
    parser.add_argument("--binary", type=Path, default=RELEASE_BINARY)
    parser.add_argument("--repeats", type=int, default=5, help="take the best of this many runs")
    parser.add_argument("--limit", type=float, default=30, help="give up after this many seconds")
    args = parser.parse_intermixed_args()
    if unknown := set(args.names) - set(names):
        parser.error(f"there is no program called {', '.join(sorted(unknown))}")
    if args.repeats < 1:
        parser.error("--repeats must be at least 1")
    if not args.binary.is_file():
        parser.error(f"there is no {args.binary}; build it with cargo build --release")
    return args


def time_sides(name: str, args: argparse.Namespace) -> dict[str, Timing]:
    """Each side's best time, by file ending. They take turns, so that a busy spell slows all."""
    runners = {"rhai": args.binary.resolve(), "py": Path(sys.executable)}
    lua = shutil.which("lua5.4")
    if lua and (PROGRAMS / f"{name}.lua").exists():
        runners["lua"] = Path(lua)
    runs: dict[str, list[Timing]] = {ending: [] for ending in runners}
    for _ in range(args.repeats):
        for ending, runner in runners.items():
            command = [runner, PROGRAMS / f"{name}.{ending}", WORDS]
            runs[ending].append(timed_process(command, repeats=1, limit=args.limit))
    return {ending: min(runs[ending], key=lambda run: run.seconds) for ending in runs}


def main() -> int:
    args = arguments()
    print("| Program | Ours, ms | CPython, ms | Times faster | Lua 5.4, ms |")
    print("|---|--:|--:|--:|--:|")
    ratios = []
    for name in args.names:
        try:
            sides = time_sides(name, args)
        except (subprocess.TimeoutExpired, subprocess.CalledProcessError) as error:
            late = isinstance(error, subprocess.TimeoutExpired)
            reason = f"took over {args.limit:g} s" if late else "failed"
            print(f"| {name} | {error.cmd[1].name} {reason} | | | |", flush=True)
            continue
        if len({side.answer for side in sides.values()}) > 1:
            print(f"| {name} | THE OUTPUTS DIFFER | | | |", flush=True)
            continue
        ratios.append(sides["py"].seconds / sides["rhai"].seconds)
        ms = {ending: f"{side.seconds * 1e3:,.1f}" for ending, side in sides.items()}
        cells = [name, ms["rhai"], ms["py"], f"{ratios[-1]:.2f}", ms.get("lua", "")]
        print(f"| {' | '.join(cells)} |", flush=True)
    if ratios:
        mean = statistics.geometric_mean(ratios)
        print(f"| Geometric mean, of {len(ratios)} in {len(args.names)} | | | {mean:.2f} | |")
    return 0 if len(ratios) == len(args.names) else 1


if __name__ == "__main__":
    sys.exit(main())

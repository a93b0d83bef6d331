"""Times algoslate beside its Python peers, checks that the answers agree, and prints the ratios."""

import argparse
import importlib
import multiprocessing
import os
import sys
import tempfile
from pathlib import Path

import harness
from harness import RELEASE_BINARY, Bench, Timing

HERE = Path(__file__).resolve().parent

# The peers of these topics are timed on their first call too. The others are warm.
FIRST_CALL_TOPICS = ["rows_distances", "rows_files", "rows_phonetics"]
FRESH_PROCESSES = 5


def first_call(topic: str, work: str, bench: Bench) -> Timing:
    harness.MOST_REPEATS = 1
    rows = importlib.import_module(topic).rows(bench)
    timing: Timing = next(row for row in rows if row.work == work).peer()
    return timing


def in_fresh_processes(topic: str, work: str, bench: Bench) -> Timing:
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        jobs = [(topic, work, bench)] * FRESH_PROCESSES
        return min(pool.starmap(first_call, jobs, chunksize=1), key=lambda timing: timing.seconds)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the data folder (see docs/performance.md)")
    parser.add_argument(
        "only", nargs="*", help="run just the rows whose topic or work contains one of these"
    )
    parser.add_argument("--threads", type=int, default=os.cpu_count())
    parser.add_argument("--binary", type=Path, default=RELEASE_BINARY)
    args = parser.parse_intermixed_args()

    print("| Work | Peer | Ours, ms | Peer, ms | Times faster | Target | Notes |")
    print("|---|---|--:|--:|--:|--:|---|")
    all_agree = True
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(args.binary.resolve(), args.data.resolve(), Path(scratch), args.threads)
        for topic in sorted(path.stem for path in HERE.glob("rows_*.py")):
            for row in importlib.import_module(topic).rows(bench):
                if args.only and not any(word in f"{topic} {row.work}" for word in args.only):
                    continue
                ours = row.ours()
                is_first = topic in FIRST_CALL_TOPICS
                peer = in_fresh_processes(topic, row.work, bench) if is_first else row.peer()
                ratio = peer.seconds / ours.seconds
                notes = [
                    row.note(ours.answer, peer.answer),
                    "" if ratio >= row.target else "below target",
                ]
                if not row.agree(ours.answer, peer.answer):
                    all_agree = False
                    notes.append(f"ANSWERS DIFFER: {ours.answer!r:.60} against {peer.answer!r:.60}")
                cells = [
                    row.work,
                    row.peer_name,
                    f"{ours.seconds * 1e3:,.2f}",
                    f"{peer.seconds * 1e3:,.2f}",
                    f"{ratio:.{1 if ratio >= 2 else 2}f}",
                    f"{row.target:g}",
                    "; ".join(filter(None, notes)),
                ]
                print(f"| {' | '.join(cells)} |", flush=True)
    return 0 if all_agree else 1


if __name__ == "__main__":
    sys.exit(main())

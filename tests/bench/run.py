"""Times algoslate beside its Python peers, checks that the answers agree, and prints the ratios."""

import argparse
import importlib
import os
import sys
import tempfile
from pathlib import Path

from harness import RELEASE_BINARY, Bench

HERE = Path(__file__).resolve().parent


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
                ours, peer = row.ours(), row.peer()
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

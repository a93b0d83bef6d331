"""Starting up."""

import subprocess
import sys
from collections.abc import Iterator

from harness import Bench, Row, timed


def rows(bench: Bench) -> Iterator[Row]:
    def status(*command: str) -> int:
        return subprocess.run(command, stdout=subprocess.DEVNULL, check=False).returncode

    yield Row(
        "start, `algoslate -e 1`",
        "`python3 -c pass`",
        2,
        lambda: timed(lambda: status(str(bench.binary), "-e", "1"), repeats=40),
        lambda: timed(lambda: status(sys.executable, "-c", "pass"), repeats=40),
    )

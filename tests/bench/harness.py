"""What a benchmark row is, and how each side of it is timed."""

import json
import os
import re
import subprocess
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
RELEASE_BINARY = ROOT / "target/release/algoslate"
# A process that is to time a first call lowers this.
MOST_REPEATS = 100


@dataclass
class Timing:
    seconds: float
    answer: Any


@dataclass
class Row:
    """One job, done both ways. Nothing runs until the row is chosen."""

    work: str
    peer_name: str
    target: float
    ours: Callable[[], Timing]
    peer: Callable[[], Timing]
    agree: Callable[[Any, Any], bool] = lambda ours, peer: bool(ours == peer)
    note: Callable[[Any, Any], str] = lambda ours, peer: ""


@dataclass
class Bench:
    binary: Path
    data: Path
    scratch: Path
    threads: int

    def script(self, setup: str, work: str, answer: str = "result", repeats: int = 5) -> Timing:
        """Times the Rhai expression `work` as its first call, in the best of some fresh processes.

        `answer` sees its value as `result`, off the clock.
        """
        # An input that is not used again would be freed on the clock, as a peer's is not.
        kept = ", ".join(re.findall(r"(?:^|;)\s*let (\w+)", outside_braces(setup)))
        code = f"""
            {setup};
            let start = timestamp();
            let result = {work};
            let seconds = start.elapsed;
            print(#{{seconds: seconds, answer: {answer}}}.to_json());
            let kept = [{kept}];
        """
        environment = {**os.environ, "RAYON_NUM_THREADS": str(self.threads)}

        def run() -> Timing:
            command = [str(self.binary), "-e", code]
            output = subprocess.check_output(command, cwd=self.scratch, env=environment)
            return Timing(**json.loads(output))

        return min((run() for _ in range(repeats)), key=lambda timing: timing.seconds)

    def word_file(self, name: str, words: list[str]) -> str:
        """Saves a list, and gives the Rhai expression that reads it."""
        (self.scratch / name).write_text("\n".join(words), encoding="utf-8")
        return f'read_list("{name}")'


def outside_braces(code: str) -> str:
    shorter = re.sub(r"\{[^{}]*\}", ";", code)
    return code if shorter == code else outside_braces(shorter)


def timed(
    work: Callable[[], Any], answer: Callable[[Any], Any] = lambda result: result, repeats: int = 5
) -> Timing:
    """The best of several runs in this process."""
    best, result = float("inf"), None
    for _ in range(min(repeats, MOST_REPEATS)):
        result = None
        start = time.perf_counter()
        result = work()
        best = min(best, time.perf_counter() - start)
    return Timing(best, answer(result))


def timed_process(command: list[Path], repeats: int = 5, limit: float | None = None) -> Timing:
    """A whole process, whose answer is what it prints. `limit` is in seconds."""

    def output() -> str:
        return subprocess.check_output(command, encoding="utf-8", timeout=limit)

    return timed(output, repeats=repeats)

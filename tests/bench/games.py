"""How games feel: the time from an event to its frame, alone, among 40 seats and in a class."""

import argparse
import json
import os
import random
import re
import selectors
import shutil
import socket
import statistics
import subprocess
import tempfile
import threading
import time
from collections import deque
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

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
        }).observe(document.querySelector("#picture"), {childList: true}));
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
        draw(game.view.call(state)).size;
    }
    let milliseconds = fixed(start.elapsed * 10, 1);
    print(`Guesser with ${state.ranked.len()} words, update and view: ${milliseconds} ms a frame`);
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


def with_own_data(folder: Path) -> dict[str, str]:
    """geom keeps each drawing for its next start, and these are not the user's."""
    return {**os.environ, "ALGOSLATE_DATA": str(folder / "data")}


def drag_times(binary: Path, folder: Path) -> list[float]:
    (folder / "problem.txt").write_text(problem(200))
    game = subprocess.Popen(
        [binary, "run", "geom", "problem.txt", "--web"],
        cwd=folder,
        env=with_own_data(folder),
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


SEATS = 40
SECONDS = 10
# A quick typist on a phone.
LETTERS_A_SECOND = 5


class Device:
    """As much of a WebSocket client as the page needs."""

    def __init__(self, url: str, number: int) -> None:
        parts = urlsplit(url)
        self.stream = socket.create_connection((parts.hostname, parts.port or 80), timeout=30)
        self.stream.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.stream.sendall(
            f"GET /socket?{parts.query}&tab={number:016}&device={number:016} HTTP/1.1\r\n"
            f"Host: {parts.netloc}\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
            "Sec-WebSocket-Version: 13\r\n"
            "Sec-WebSocket-Key: YSBrZXkgb2Ygc2l4dGVlbg==\r\n\r\n".encode()
        )
        self.received = b""
        self.typed = ""
        self.sent_at: float | None = None
        self.next_letter = 0.0
        self.wait_for("101")
        self.send(type="resize", cols=34, rows=30, browser={"width": 375, "height": 667})

    def send(self, **event: object) -> None:
        body = json.dumps(event).encode()
        # A whole text message of under 126 bytes, masked with zeros.
        self.stream.sendall(bytes([0x81, 0x80 | len(body), 0, 0, 0, 0]) + body)

    def has_received(self, text: str) -> bool:
        self.received = self.received[-100:] + self.stream.recv(1 << 20)
        return text.encode() in self.received

    def wait_for(self, text: str) -> None:
        while not self.has_received(text):
            pass

    def type_letter(self, letter: str) -> None:
        """Fills the line to a word's length, and then empties it again."""
        self.received = b""
        self.sent_at = time.perf_counter()
        if len(self.typed) < 8:
            self.typed += letter
            self.send(type="text", text=letter)
        else:
            self.typed = ""
            self.send(type="key", key="backspace", ctrl=True)


def flood(device: Device) -> None:
    with suppress(OSError):
        while True:
            device.send(type="text", text="x")
            device.send(type="key", key="backspace")


def typing_times(host: Device, typists: list[Device]) -> list[float]:
    rng = random.Random(1)
    times = []
    selector = selectors.DefaultSelector()
    for device in [host, *typists]:
        selector.register(device.stream, selectors.EVENT_READ, device)
    end = time.perf_counter() + SECONDS
    while time.perf_counter() < end or any(device.sent_at for device in typists):
        now = time.perf_counter()
        if now > end + SECONDS:
            raise TimeoutError("a letter never reached its frame")
        for device in typists:
            if device.sent_at is None and device.next_letter <= now < end:
                device.next_letter = now + rng.expovariate(LETTERS_A_SECOND)
                device.type_letter(rng.choice("abcdefgh"))
        for key, _ in selector.select(0.001):
            device = key.data
            if device.has_received(f">{device.typed}|<") and device.sent_at:
                times.append(1000 * (time.perf_counter() - device.sent_at))
                device.sent_at = None
    return sorted(times)


def seat_times(binary: Path, has_pest: bool) -> list[float]:
    """Guesser's seats all type. The pest is one more seat, which floods and reads nothing."""
    game = subprocess.Popen([binary, "run", "guesser", "--web"], stderr=subprocess.PIPE, text=True)
    try:
        assert game.stderr
        host = Device(game.stderr.readline().split()[-1], 0)
        link = game.stderr.readline().split()[-1]
        guests = [Device(link, number) for number in range(SEATS + has_pest)]
        for guest in guests:
            guest.send(type="key", key="enter")
            guest.wait_for("You are in")
        host.send(type="key", key="enter")
        for guest in guests:
            guest.wait_for("more to write")
        if has_pest:
            threading.Thread(target=flood, args=[guests.pop()], daemon=True).start()
        return typing_times(host, guests)
    finally:
        game.kill()


PUPILS = 30
MOVES_A_SECOND = 60
# In a tablet's pixels: a compass is opened above the givens, where nothing makes it snap.
CENTRE_X, CENTRE_Y = 300, 200
RADII = range(30, 150)
CIRCLE = re.compile(rb'<circle [^>]* r="([0-9.]+)"')


class Pupil(Device):
    """Drags as a page does, without waiting. A frame's radius tells which move it shows."""

    def __init__(self, url: str, number: int) -> None:
        super().__init__(url, number)
        tablet = {"width": 820, "height": 1180, "touch": True}
        self.send(type="resize", cols=74, rows=53, browser=tablet)
        self.send(type="key", key="enter")
        self.wait_for("Straightedge")
        # The pupils' strokes end at different times.
        self.radii = deque(RADII[number * len(RADII) // PUPILS :])
        self.unanswered: deque[tuple[int, float]] = deque()
        self.next_move = 0.0
        self.put_finger(0)

    def put_finger(self, radius: int) -> None:
        self.send(type="touch", touches=[{"id": 1, "x": CENTRE_X + radius, "y": CENTRE_Y}])

    def move(self) -> None:
        if self.radii:
            self.unanswered.append((self.radii[0], time.perf_counter()))
            self.put_finger(self.radii.popleft())
        elif not self.unanswered:
            # Lifting has the drawing checked. Undo then leaves the sheet free for the next circle.
            self.send(type="touch", touches=[])
            self.send(type="text", text="u")
            self.put_finger(0)
            self.radii.extend(RADII)

    def answered(self) -> list[float]:
        """How long each move waited that the frames now received show, or have gone past."""
        frames, _, self.received = (self.received + self.stream.recv(1 << 20)).rpartition(b"</svg>")
        times = []
        for radius in (round(float(found)) for found in CIRCLE.findall(frames)):
            while any(radius == sent for sent, _ in self.unanswered):
                times.append(1000 * (time.perf_counter() - self.unanswered.popleft()[1]))
        return times


def dragging_times(teacher: Device, pupils: list[Pupil]) -> list[float]:
    times = []
    selector = selectors.DefaultSelector()
    for device in [teacher, *pupils]:
        selector.register(device.stream, selectors.EVENT_READ, device)
    start = time.perf_counter()
    end = start + SECONDS
    for number, pupil in enumerate(pupils):
        pupil.next_move = start + number / len(pupils) / MOVES_A_SECOND
    while (now := time.perf_counter()) < end or any(pupil.unanswered for pupil in pupils):
        if now > end + SECONDS:
            raise TimeoutError("a move never reached its frame")
        for pupil in pupils:
            if pupil.next_move <= now < end:
                pupil.next_move += 1 / MOVES_A_SECOND
                pupil.move()
        for key, _ in selector.select(0.001):
            if key.data is teacher:
                teacher.stream.recv(1 << 20)
            else:
                times += key.data.answered()
    return sorted(times)


def class_times(binary: Path, folder: Path) -> list[float]:
    command = [str(binary), "run", "class", "perpendicular-bisector", "--web"]
    game = subprocess.Popen(command, cwd=folder, stderr=subprocess.PIPE, text=True)
    try:
        assert game.stderr
        teacher = Device(game.stderr.readline().split()[-1], 0)
        link = game.stderr.readline().split()[-1]
        return dragging_times(teacher, [Pupil(link, number) for number in range(PUPILS)])
    finally:
        game.kill()


def summary(times: list[float]) -> str:
    median, slow = statistics.median(times), times[len(times) * 95 // 100]
    return f"median {median:.1f} ms, 95th percentile {slow:.1f} ms, slowest {times[-1]:.1f} ms"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--binary",
        type=Path,
        default=Path(__file__).resolve().parents[2] / "target/release/algoslate",
    )
    binary = parser.parse_args().binary.resolve()
    subprocess.run([binary, "-e", GUESSER], check=True)
    print(f"{SEATS} seats typing: {summary(seat_times(binary, False))}")
    print(f"The same, while a seat floods and stalls: {summary(seat_times(binary, True))}")
    with tempfile.TemporaryDirectory() as folder:
        print(f"{PUPILS} pupils dragging at once: {summary(class_times(binary, Path(folder)))}")
        print(f"A drag among 200 shapes: {summary(drag_times(binary, Path(folder)))}")


if __name__ == "__main__":
    main()

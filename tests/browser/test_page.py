"""The --web page in real Chromium. It needs a debug build, and `chromium` on the PATH."""

import http.client
import os
import re
import shutil
import subprocess
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

BINARY = Path(__file__).resolve().parents[2] / "target/debug/algoslate"
expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def start(tmp_path):
    """Starts algoslate with --web, and gives the process and its URL."""
    processes = []

    def start(*args):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        environment = {**os.environ, "ALGOSLATE_DATA": str(tmp_path / "data")}
        processes.append(
            subprocess.Popen(
                [BINARY, *args, "--web"], cwd=tmp_path, env=environment, text=True, **pipes
            )
        )
        return processes[-1], processes[-1].stderr.readline().split()[-1]

    yield start
    for process in processes:
        process.kill()
        process.communicate()


@pytest.fixture
def page(browser):
    page = browser.new_page(viewport={"width": 1000, "height": 800}, has_touch=True)
    problems = []
    page.on("pageerror", problems.append)
    page.on(
        "request",
        lambda request: (
            urlsplit(request.url).hostname == "127.0.0.1" or problems.append(request.url)
        ),
    )
    yield page
    page.close()
    assert not problems


def see(page, text):
    expect(page.locator("svg")).to_contain_text(text)


def centre(page, text):
    """Where a text is, read in one step because each frame replaces the elements."""
    see(page, text)
    return page.evaluate(
        """text => {
            const found = [...document.querySelectorAll("text")].find(t => t.textContent === text);
            const box = found.getBoundingClientRect();
            return [box.x + box.width / 2, box.y + box.height / 2];
        }""",
        text,
    )


def test_the_workspace_follows_a_mouse_and_two_fingers(start, page, tmp_path):
    (tmp_path / "problem.txt").write_text(
        'Text { pos = (-10, -10), text = "low" } Text { pos = (10, 10), text = "high" }'
        "Triangle { pos = (-12, 4), b = 6, s = 4, theta = 90, manipulable = true }"
    )
    process, url = start("run", "geom", "problem.txt")
    page.goto(url)
    page.wait_for_selector("svg[width^='100']")
    (left, bottom), (right, top) = centre(page, "low"), centre(page, "high")

    def pixel(x, y):
        return left + (x + 10) * (right - left) / 20, bottom + (y + 10) * (top - bottom) / 20

    def drag(*places):
        page.mouse.move(*pixel(*places[0]))
        page.mouse.down()
        for place in places[1:]:
            page.mouse.move(*pixel(*place), steps=4)
        page.mouse.up()

    drag((0, 0), (-5, -3))
    page.mouse.click(*centre(page, "3 Draw"))
    see(page, "green across for an arc")
    drag((10, -3), (10, 0), (5.6, 7.6), (-5, 12))
    page.keyboard.type("2")
    see(page, "Two fingers flip")
    fingers = [
        dict(zip("xy", pixel(*place), strict=True), id=i)
        for i, place in enumerate([(-8, 5), (-7, 6)])
    ]
    devtools = page.context.new_cdp_session(page)
    devtools.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": fingers})
    devtools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    page.keyboard.type("3")
    see(page, "green across for an arc")

    page.reload()
    see(page, "green across for an arc")
    page.keyboard.type("s")
    see(page, "Saved drawing.yaml")
    page.keyboard.press("Escape")
    assert process.wait(30) == 0
    check = """
        let w = read_workspace("drawing.yaml");
        assert_near([w.ruler.pos.x, w.ruler.pos.y], [-5, -3], 0.2);
        assert_eq(w.arcs.len(), 1);
        assert_near(w.arcs[0].radius, 15, 0.2);
        assert_near(w.shapes[0].vertices[2].y, 0, 0.01);
    """
    subprocess.run([BINARY, "-e", check], cwd=tmp_path, check=True)


def test_a_round_of_barista(start, page, tmp_path):
    (tmp_path / "quick.yaml").write_text("names: [Ariana]\nseconds: 5")
    process, url = start("run", "barista", "quick.yaml")
    page.goto(url)
    see(page, "Enter starts")
    for _ in range(3):
        page.keyboard.press("Enter")
    see(page, "The name is Ariana")
    page.keyboard.type("Aireanx")
    page.keyboard.press("Backspace")
    page.keyboard.type("na\n")
    see(page, "Enter goes on")
    page.keyboard.press("Escape")
    assert process.communicate(timeout=30)[0] == "Ariana: Aireanna, 3\nTotal: 3\n"


def test_figures_from_the_prompt_keep_their_text_as_text(start, page):
    label = "<script>window.ran = true</script><img src=x onerror='window.ran = true'>"
    process, url = start()
    page.goto(url)
    process.stdin.write(f'let fig = figure(); fig.label([0, 0], "{label}"); fig\n')
    process.stdin.flush()
    see(page, label)
    assert page.evaluate(
        "[window.ran, document.querySelectorAll('main script, main img').length]"
    ) == [None, 0]


def test_only_the_printed_address_is_served(start):
    url = urlsplit(start()[1])
    assert url.hostname == "127.0.0.1" and re.fullmatch("token=[0-9a-f]{32}", url.query)

    def status(path, **headers):
        connection = http.client.HTTPConnection(url.netloc)
        connection.request("GET", path, headers=headers)
        return connection.getresponse().status

    assert (
        status(f"/?{url.query}") == status(f"/?{url.query}", Origin=f"http://{url.netloc}") == 200
    )
    for path in ["/", "/socket", "/other", f"/?{url.query[:-1]}", f"/socket?token={'0' * 32}"]:
        assert status(path) == 403
    for headers in [
        {"Origin": "http://example.test"},
        {"Origin": "null"},
        {"Host": "example.test"},
    ]:
        assert status(f"/socket?{url.query}", **headers) == 403


def test_the_page_can_send_only_small_events(start, page):
    update = "|seen, e| if e.text == `q` { quit(seen) } else { seen + [e.type] }"
    game = "play(#{init: || [], update: " + update + ", view: |s| [[1]]})"
    process, url = start("-e", f"{game}.filter(|kind| kind != `resize`)")
    page.goto(url)
    see(page, "1")
    page.evaluate(
        """() => new Promise(closed => {
            const socket = new WebSocket(`ws://${location.host}/socket${location.search}`);
            socket.onclose = closed;
            socket.onopen = () => [
                {type: "tick", dt: 99}, {type: "reload"}, {type: "eval", code: "1"},
                {type: "key", key: "../x"}, {type: "key", key: "enter"},
                {type: "text", text: "x".repeat(5000)},
            ].forEach(event => socket.send(JSON.stringify(event)));
        })"""
    )
    page.keyboard.type("q")
    assert process.communicate(timeout=30)[0] == '["key"]\n'


def test_a_game_that_starts_later_still_learns_the_size(start, page):
    process, url = start()
    page.goto(url)
    expect(page.locator("p")).to_contain_text("Figures will appear here")
    for number in range(2):
        game = (
            "#{init: || 0, update: |cols, e| if e.text == `q` { quit(0) } else { e.cols }, "
            "view: |cols| [[cols, N]]}"
        )
        process.stdin.write(f"play({game.replace('N', f'`game {number}`')})\n")
        process.stdin.flush()
        see(page, f"game {number}")
        see(page, "125")
        page.keyboard.type("q")


def test_a_watched_script_shows_its_error_on_the_page(start, page, tmp_path):
    script = tmp_path / "slide.rhai"
    script.write_text('show([["first"]])')
    page.goto(start("--watch", "slide.rhai")[1])
    see(page, "first")
    script.write_text('shw([["second"]])')
    see(page, "unknown function `shw`")
    see(page, "slide.rhai:1:1")
    script.write_text('show([["and third"]])')
    see(page, "and third")

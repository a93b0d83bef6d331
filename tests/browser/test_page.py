"""The --web page in real Chromium, with a mouse and a keyboard."""

import http.client
import re
import subprocess
from urllib.parse import urlsplit

from conftest import BINARY, centre, see
from playwright.sync_api import expect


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
    see(page, "two-finger tap flips")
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
    see(page, "Enter: Start")
    for _ in range(3):
        page.keyboard.press("Enter")
    see(page, "The name is Ariana")
    page.keyboard.type("Aireanx")
    page.keyboard.press("Backspace")
    page.keyboard.type("na\n")
    see(page, "Enter: Go on")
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
    expect(page.locator("#notice")).to_contain_text("Figures will appear here")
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
        expect(page.locator("#notice")).to_have_text("The game has ended.")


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
    script.write_text("oops")
    see(page, "oops")
    script.write_text("let mended = 1;")
    expect(page.locator("#picture")).to_be_empty()


def test_a_long_table_is_shown_unasked_and_scrolls_and_zooms(start, page):
    process, url = start()
    page.goto(url)
    process.stdin.write("(1..=60).map(|n| [n, `row ${n}`])\n")
    process.stdin.flush()
    see(page, "row 60")
    last = page.get_by_text("row 60")
    usual = last.bounding_box()["height"]
    assert usual > 12
    expect(last).not_to_be_in_viewport()
    page.mouse.move(500, 400)
    page.mouse.wheel(0, 5000)
    expect(last).to_be_in_viewport()
    page.get_by_role("button", name="Zoom in").click()
    assert last.bounding_box()["height"] > usual
    page.get_by_role("button", name="Fit").click()
    expect(last).to_be_in_viewport()
    expect(page.get_by_text("row 1", exact=True)).to_be_in_viewport()


def test_a_game_that_asks_hears_of_keys_let_go(start, page):
    update = "|seen, e| if e.released == `q` { quit(seen) } else { seen + [e.released] }"
    game = "#{init: || [], update: " + update + ", view: |s| [[1]], releases: true}"
    process, url = start("-e", f"play({game}).filter(|key| key != ())")
    page.goto(url)
    see(page, "1")
    for key in ["ArrowLeft", "a", "q"]:
        page.keyboard.press(key)
    assert process.communicate(timeout=30)[0] == '["left", "a"]\n'

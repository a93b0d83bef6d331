"""A saved page of steps in real Chromium, with the network off."""

import subprocess

import pytest
from conftest import BINARY, ROOT
from playwright.sync_api import expect

SCRIPT = """
trace(selection_sort, [["<b>x</b>", "</script>", "a & b"]]).save("steps.html", #{fps: 20});
print(trace(selection_sort, [["<b>x</b>", "</script>", "a & b"]]).steps.len());
"""
PHONE = {"width": 390, "height": 750}
PROJECTOR = {"width": 1280, "height": 720}


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    """The page's address, and its number of steps."""
    folder = tmp_path_factory.mktemp("steps")
    code = (ROOT / "tests/data/algorithms.rhai").read_text() + SCRIPT
    command = [BINARY, "-e", code]
    count = subprocess.run(command, cwd=folder, check=True, capture_output=True, text=True).stdout
    return (folder / "steps.html").as_uri(), int(count)


@pytest.fixture
def open_page(browser, saved):
    problems = []
    pages = []

    def open_page(viewport):
        page = browser.new_page(viewport=viewport, has_touch=True, offline=True)
        pages.append(page)
        page.on("pageerror", problems.append)
        page.on("request", lambda r: r.url == saved[0] or problems.append(r.url))
        page.goto(saved[0])
        expect(page.locator("output")).to_have_text(f"1 of {saved[1]}")
        return page

    yield open_page
    for page in pages:
        page.close()
    assert not problems


def test_keys_the_slider_and_play_move_through_the_steps(open_page, saved):
    page, count = open_page(PROJECTOR), saved[1]
    for key, step in [("ArrowRight", 2), ("PageDown", 3), ("ArrowLeft", 2), ("End", count)]:
        page.keyboard.press(key)
        expect(page.locator("output")).to_have_text(f"{step} of {count}")
    page.locator("input").fill("1")
    expect(page.locator("p")).to_have_text("words[1] < words[0]? Yes.")
    page.get_by_text("Play").click()
    expect(page.locator("p")).to_contain_text("selection_sort returns")
    expect(page.locator("#play")).to_have_text("Play")


def test_text_stays_text(open_page):
    page = open_page(PROJECTOR)
    expect(page.locator("h1")).to_contain_text('"<b>x</b>", "</script>"')
    expect(page.locator("svg text", has_text="<b>x</b>")).to_have_count(1)
    expect(page.locator("b")).to_have_count(0)


def test_a_phone_stacks_the_panes_and_steps_by_touch(open_page, saved):
    page = open_page(PHONE)
    picture, source = (pane.bounding_box() for pane in page.locator("main > div:visible").all())
    assert picture["y"] + picture["height"] <= source["y"] + 1
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    assert all(button.bounding_box()["height"] >= 44 for button in page.locator("button").all())
    for x, step in [(300, 2), (300, 3), (40, 2)]:
        page.touchscreen.tap(x, 300)
        expect(page.locator("output")).to_have_text(f"{step} of {saved[1]}")

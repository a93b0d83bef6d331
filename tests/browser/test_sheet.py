"""Construction tasks by touch alone, read off the screen as a pupil would."""

import math
import re

import pytest
from conftest import centre, see
from playwright.sync_api import expect

# Each circle of the picture in the window's pixels. A point is a small one.
CIRCLES = """() => [...document.querySelectorAll("#picture circle")].map(circle => {
    const box = circle.getBoundingClientRect();
    const scale = circle.getScreenCTM().a;
    return [box.x + box.width / 2, box.y + box.height / 2, circle.r.baseVal.value * scale];
})"""
LARGEST_DOT = 6
# A finger is never exact.
SLIP = complex(5, -4)


class Pupil:
    """Places on the screen are complex numbers."""

    def __init__(self, page, url):
        self.page = page
        self.devtools = page.context.new_cdp_session(page)
        self.gestures = 0
        page.goto(url)

    def begin(self, text):
        see(self.page, text)
        width = str(self.page.viewport_size["width"])
        expect(self.page.locator("#picture svg")).to_have_attribute("width", re.compile(width))
        self.gestures = 0

    def press(self, label):
        self.gestures += 1
        self.page.get_by_role("button", name=label, exact=True).first.tap()

    def touch(self, *stages):
        """Each stage is the places of all fingers."""
        self.gestures += 1
        for i, places in enumerate([*stages, []]):
            kind = "touchStart" if i == 0 else "touchMove" if places else "touchEnd"
            fingers = [{"id": n, "x": p.real, "y": p.imag} for n, p in enumerate(places)]
            self.devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})

    def drag(self, start, end):
        self.touch([start + SLIP], [(start + end) / 2], [end - SLIP])

    def tap(self, place):
        self.touch([place + SLIP])

    def point(self, name):
        label = complex(*centre(self.page, name))
        dots = [complex(x, y) for x, y, size in self.page.evaluate(CIRCLES) if size < LARGEST_DOT]
        return min(dots, key=lambda dot: abs(dot - label))

    def bisect(self, a, b):
        self.drag(a, b)
        self.tap(b)
        see(self.page, "2 moves so far")
        self.press("Straightedge")
        see(self.page, "one point to another")
        height = (b - a) * 1j * math.sqrt(3) / 2
        self.drag((a + b) / 2 + height, (a + b) / 2 - height)


@pytest.fixture
def tablet(device):
    return lambda url: Pupil(device(820, 1180, has_touch=True, is_mobile=True), url)


def test_three_tasks_of_the_course(start, tablet):
    _, url = start("run", "geom")
    pupil = tablet(url)
    pupil.press("Copy segment")
    pupil.begin("Mark the point")
    a, b, c = (pupil.point(name) for name in "ABC")
    pupil.drag(a, b)
    pupil.tap(c)
    see(pupil.page, "Solved in 1 move: par!")

    pupil.press("Next")
    pupil.begin("perpendicular bisector")
    pupil.bisect(pupil.point("A"), pupil.point("B"))
    see(pupil.page, "Solved in 3 moves: par!")
    assert pupil.gestures <= 6
    expect(pupil.page.locator("#keys")).to_be_hidden()

    pupil.press("Next")
    pupil.begin("midpoint")
    a, b = pupil.point("A"), pupil.point("B")
    pupil.bisect(a, b)
    pupil.drag(a, b)
    see(pupil.page, "Solved in 4 moves: par!")
    pupil.press("Tasks")
    see(pupil.page, "3 of 25 solved")


def test_a_pinch_and_the_wheel_keep_the_place_under_them(start, tablet):
    _, url = start("run", "geom", "midpoint")
    pupil = tablet(url)
    pupil.begin("midpoint")
    a, b = pupil.point("A"), pupil.point("B")
    pupil.touch(*([a - gap, a + gap] for gap in range(40, 61, 2)))
    pupil.press("Hint")
    see(pupil.page, "Hint:")
    assert abs(pupil.point("A") - a) < 2
    assert abs(pupil.point("B") - (a + 1.5 * (b - a))) < 3
    see(pupil.page, "0 moves")

    pupil.page.mouse.move(a.real, a.imag)
    pupil.page.mouse.wheel(0, 200)
    pupil.press("Hint")
    see(pupil.page, "Drag from the centre")
    assert abs(pupil.point("A") - a) < 2
    assert abs(pupil.point("B") - a) < 1.4 * abs(b - a)


def test_a_class(start, tablet, page, tmp_path):
    process, url = start("run", "class", "perpendicular-bisector", "midpoint", "marks.csv")
    page.goto(url)
    link = page.locator("details > a")
    expect(link).to_contain_text("?join=")
    pupils = []
    for name in ["Ann", "Bo"]:
        pupils.append(tablet(link.text_content()))
        pupils[-1].page.locator("input:not(.parked)").tap()
        pupils[-1].page.keyboard.insert_text(name)
        pupils[-1].press("Join")
        pupils[-1].begin("1 of 2.")
    ann, bo = pupils
    assert abs(ann.point("A") - bo.point("A")) > 10
    ann.bisect(ann.point("A"), ann.point("B"))
    see(ann.page, "Solved")
    page.get_by_role("button", name="1. Ann ✓○").click()
    see(page, "Solved in 3 moves")
    page.keyboard.press("Escape")
    page.keyboard.press("Escape")
    page.keyboard.type("q")
    assert process.wait(30) == 0
    assert "Ann,perpendicular-bisector,true,3,3,0" in (tmp_path / "marks.csv").read_text("utf-8")


def test_a_button_is_not_named_after_what_it_covers(start, tablet):
    game = """let fig = screen("");
    fig.text([0, 0], "under");
    fig.rect([-9, -4], [9, 4], #{fill: "blue", id: "key q"});
    fig.text([0, 0], "Over");
    play(#{init: || 0, update: |n, e| if e.text == "q" { quit(1) } else { n }, view: |n| fig})"""
    process, url = start("-e", game)
    tablet(url).press("Over")
    assert process.communicate(timeout=30)[0] == "1\n"

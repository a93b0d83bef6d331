"""Each game by touch alone on an upright phone, and games that several phones join."""

import re

import pytest
from conftest import centre, see
from playwright.sync_api import expect

# What a person could not read or hit on the present screen.
FAULTS = """() => {
    const faults = [];
    const texts = [...document.querySelectorAll("#picture text")];
    for (const text of texts) {
        const size = parseFloat(text.getAttribute("font-size")) * text.getScreenCTM().a;
        const box = text.getBoundingClientRect();
        if (size < 16) faults.push(`${text.textContent}: ${size} pixels`);
        if (box.left < -1 || box.right > innerWidth + 1) faults.push(`${text.textContent}: cut`);
    }
    for (const target of document.querySelectorAll("button, input:not(.parked)")) {
        const {width, height} = target.getBoundingClientRect();
        if (width > 0 && Math.min(width, height) < 43.9) faults.push(target.outerHTML);
    }
    return faults;
}"""


class Phone:
    def __init__(self, page, url):
        self.page = page
        page.goto(url)

    def see(self, text, small=()):
        # The first frame may have been drawn before the phone told its size.
        expect(self.page.locator("#picture svg")).to_have_attribute("width", re.compile("^[23]"))
        see(self.page, text)
        assert [fault for fault in self.page.evaluate(FAULTS) if not fault.startswith(small)] == []

    def tap(self, *labels):
        for label in labels:
            self.page.get_by_role("button", name=label, exact=True).first.tap()

    def tap_text(self, text):
        self.page.touchscreen.tap(*centre(self.page, text))

    def write(self, text, then=None):
        """As a phone's keyboard does, with no key events."""
        self.page.locator("input:not(.parked)").tap()
        self.page.keyboard.insert_text(text)
        if then:
            self.tap(then)

    def compose(self, draft):
        end = {"selectionStart": len(draft), "selectionEnd": len(draft)}
        devtools = self.page.context.new_cdp_session(self.page)
        devtools.send("Input.imeSetComposition", {"text": draft, **end})


@pytest.fixture
def phone(device):
    return lambda url: Phone(device(375, 667, has_touch=True, is_mobile=True), url)


def printed(process):
    return process.communicate(timeout=30)[0]


def join(phone, host, name):
    link = host.locator("details > a")
    expect(link).to_contain_text("?join=")
    guest = phone(link.text_content())
    guest.see("What is your name?")
    guest.write(name, then="Join")
    guest.see("You are in")
    return guest


def test_barista(start, phone, tmp_path):
    (tmp_path / "one.yaml").write_text("names: [Zoe]\nseconds: 600")
    process, url = start("run", "barista", "one.yaml")
    player = phone(url)
    player.see("Misspell")
    player.tap("Start", "Your names")
    player.see("Choose your rival")
    player.tap("Soundex")
    player.see("The name is Zoe")
    player.write("Zoo")
    player.compose("¨")
    player.see("Zoo¨|")
    player.page.keyboard.insert_text("ëx")
    player.see("Zooëx|")
    # Backspace on a phone only deletes from the input.
    player.page.evaluate("document.execCommand('delete')")
    player.compose("y")
    player.see("Zooëy|")
    player.tap("Try it")
    player.see("NEW BEST! Zooëy scores")
    player.tap("End the round")
    player.see("The barista")
    player.tap("Go on")
    player.see("HIGH SCORES")
    player.tap("Quit")
    assert printed(process) == "Zoe: Zooëy, 3\nTotal: 3\n"


def test_guesser_on_one_phone(start, phone):
    process, url = start("run", "guesser")
    player = phone(url)
    player.see("Words each")
    player.page.get_by_role("button", name="1", exact=True).last.tap()
    player.tap("Start")
    player.see("Round 1 of 1")
    for word in ["cat", "fig", "cat", "zoo"]:
        player.write(word, then="Add the word")
    player.tap("Reveal")
    player.see("Player 1 and Player 2 share")
    player.tap("Final score")
    player.see("share the game")
    player.tap("Quit")
    assert printed(process).endswith("Points: Player 1 has 1, Player 2 has 1\n")


def test_ladder(start, phone):
    process, url = start("run", "ladder", "cat", "dog")
    player = phone(url)
    player.write("bat", then="Climb")
    player.see("CAT → BAT")
    player.tap("Back", "Hint")
    player.see('Try "')
    for word in ["cot", "cog", "dog"]:
        player.write(word, then="Climb")
    player.see("COG → DOG")
    player.tap("Leave")
    assert "3 steps" in printed(process)


def test_rewire(start, phone, tmp_path):
    (tmp_path / "near.txt").write_text("A1 B1 C1 / A2 B2 C2")
    process, url = start("run", "rewire", "near.txt")
    player = phone(url)
    player.see("Pick an end")
    # The first such text is the name on the track.
    player.tap_text("A1")
    player.see("Swap A1 with")
    player.tap("A1", "C1", "B2")
    player.see("All points reachable")
    player.tap("Quit")
    assert "Swaps: 1, par 1" in printed(process)


def test_geom(start, phone, tmp_path):
    process, url = start("run", "geom")
    player = phone(url)
    numbers_on_the_ruler = tuple("0123456789")
    player.see("Choose a task")
    player.tap("Blank sheet", "Ruler")
    player.see("Circle", small=numbers_on_the_ruler)
    player.tap("Circle", "Save")
    player.see("Saved drawing.yaml", small=numbers_on_the_ruler)
    player.tap("Tasks", "Quit")
    assert process.wait(30) == 0 and (tmp_path / "drawing.yaml").exists()


def test_a_game_on_a_fixed_screen_gets_keys_and_a_menu_that_takes_taps(start, phone):
    game = """play(#{
        init: || menu(["tea", "milk", "juice"]),
        update: |m, e| if e.key == "escape" { quit(m.index) } else { handle(m, e) },
        view: |m| {
            let fig = screen(`got ${m.picked}.`);
            fig.add(m.widget_figure([0, 1], "blue"));
            fig
        },
    })"""
    process, url = start("-e", game)
    player = phone(url)
    player.tap("milk")
    see(player.page, "got milk.")
    player.tap("Right", "Esc")
    assert printed(process) == "2\n"


def test_guesser_from_three_phones(start, page, phone, tmp_path):
    (tmp_path / "short.yaml").write_text("each: 1\nrounds: 1")
    process, url = start("run", "guesser", "short.yaml")
    page.goto(url)
    guests = [join(phone, page, name) for name in ["North", "East", "West"]]
    expect(page.get_by_role("img", name="QR code")).to_be_visible()
    see(page, "3 joined: North, East, West")
    page.get_by_role("button", name="Start").click()
    for guest, word in zip(guests, ["coff", "zebra", "coffee"], strict=True):
        guest.write(word)
        guest.see(f"{word}|")
    guests[0].page.reload()
    guests[0].see("coff|")
    guests[0].page.keyboard.press("Escape")
    guests[0].write("ee")
    for other in [page, guests[0].page, guests[2].page]:
        assert "zebra" not in other.content()
    assert re.search("token=(.*)", url)[1] not in guests[1].page.content()
    for guest in guests:
        guest.tap("Add the word")
    see(page, 'North and West share the win with "coffee"')
    guests[1].see("zebra (East)")
    page.keyboard.press("Escape")
    assert printed(process).endswith("Points: North has 1, East has 0, West has 1\n")


def test_a_duel_has_two_seats(start, page, phone, device, tmp_path):
    (tmp_path / "one.yaml").write_text("names: [Eric]\nseconds: 600")
    process, url = start("run", "barista-duel", "one.yaml")
    page.goto(url)
    guests = [join(phone, page, name) for name in ["North", "South"]]
    third = device(375, 667)
    third.goto(guests[0].page.url)
    expect(third.locator("#notice")).to_contain_text("The game is full")
    for _ in range(3):
        page.keyboard.press("Enter")
    for guest, attempt in zip(guests, ["Erik", "Erok"], strict=True):
        guest.see("The name is Eric")
        guest.write(attempt, then="Try it")
        guest.tap("End the round")
    page.get_by_role("button", name="Go on").click()
    guests[0].see("South wins")
    page.keyboard.press("Escape")
    assert printed(process) == "Eric: Erok, 2\nNorth: 1\nSouth: 2\n"

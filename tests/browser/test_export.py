"""Exported pages, opened from disk with the network off. The build needs the feature `export`."""

import os
import re
import shutil
import subprocess

import pytest
from conftest import BINARY, ROOT
from marionette_driver import By, Wait
from marionette_driver.keys import Keys
from marionette_driver.marionette import Marionette
from playwright.sync_api import expect

GAMES = sorted(path.stem for path in (ROOT / "scripts/games").glob("*.rhai"))
LESSONS = sorted(path.stem for path in (ROOT / "scripts/lessons").glob("*.rhai"))
SCRIPT_TESTS = ROOT / "tests/scripts"


def algoslate(folder, *args):
    environment = {**os.environ, "ALGOSLATE_DATA": str(folder / "data")}
    options = {"cwd": folder, "env": environment, "capture_output": True, "text": True}
    done = subprocess.run([BINARY, *args], stdin=subprocess.DEVNULL, check=False, **options)
    assert done.returncode == 0, done.stderr
    return done


@pytest.fixture
def visit(browser):
    """Opens a file in a browser that is offline, and must be asked for nothing else."""
    contexts, problems = [], []

    def check(request):
        if not request.url.startswith(("file:", "blob:", "data:")):
            problems.append(request.url)

    def visit(path, fragment="", **options):
        contexts.append(browser.new_context(offline=True, **options))
        page = contexts[-1].new_page()
        page.on("pageerror", problems.append)
        page.on("request", check)
        page.goto(path.as_uri() + fragment)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert not problems


@pytest.fixture
def exported(visit, tmp_path):
    def exported(script, *args, **options):
        algoslate(tmp_path, "export", script, "page.html", *args)
        return visit(tmp_path / "page.html", **options)

    return exported


@pytest.fixture(scope="module")
def playground_file(tmp_path_factory):
    folder = tmp_path_factory.mktemp("playground")
    algoslate(folder, "export", "playground", "play.html")
    return folder / "play.html"


@pytest.fixture
def playground(visit, playground_file):
    page = visit(playground_file)
    expect(page.locator("#colours")).to_contain_text("fn fib")
    return page


def game_of(page):
    return page.frame_locator("#screen")


def see(page, text):
    expect(game_of(page).locator("#picture")).to_contain_text(text)


def printed(page):
    expect(page.get_by_role("button", name="Run again")).to_be_visible(timeout=120_000)
    expect(page.locator("#log .error")).to_have_count(0)
    return "".join(
        f"{line}\n" for line in page.locator("#log > pre:not(.notice)").all_text_contents()
    )


def run(playground, code):
    playground.locator("textarea").fill(code)
    playground.get_by_role("button", name="Run", exact=True).click()
    return playground.locator("#log")


def test_a_game_is_played_by_touch_and_its_scores_last(exported, tmp_path):
    (tmp_path / "one.yaml").write_text("names: [Zoe]\nseconds: 600")
    phone = {"viewport": {"width": 375, "height": 667}, "has_touch": True, "is_mobile": True}
    page = exported("barista", "one.yaml", **phone)
    assert (tmp_path / "page.html").stat().st_size <= 3_000_000
    game = game_of(page)
    for spelling, scores in [("Zooey", 1), ("Zoo", 2)]:
        for label in ["Start", "Your names", "Soundex"]:
            game.get_by_role("button", name=label, exact=True).tap()
        see(page, "The name is Zoe")
        game.locator("input:not(.parked)").tap()
        page.keyboard.insert_text(spelling)
        see(page, f"{spelling}|")
        for label in ["Try it", "End the round", "Go on"]:
            game.get_by_role("button", name=label, exact=True).tap()
        see(page, "HIGH SCORES")
        assert game.locator("#picture").text_content().count("v Soundex") == scores
        game.get_by_role("button", name="Quit", exact=True).tap()
        assert f"Zoe: {spelling}" in printed(page)
        page.reload()


@pytest.mark.parametrize("name", GAMES)
def test_every_game_reaches_the_state_that_it_does_in_the_binary(name, exported, tmp_path):
    events = """[
        "<enter><enter>1", 0.5, "cot<enter>dog<enter>", 1.5, "<down><enter>", "apple<enter>", 2,
        #{type: "touch", touches: [#{id: 1, x: 2.0, y: 1.0}]}, #{type: "touch", touches: []},
        "<right><enter>", "mary<enter><enter>", 3, "<tab><enter><enter>", 2,
    ]"""
    replacement = f"fn play(game) {{ let s = simulate(game, {events}); print(`${{s}}`); s }}\n"
    algoslate(tmp_path, "new", name, "copy.rhai", "--full")
    for part in tmp_path.glob("copy*.rhai"):
        part.write_text(part.read_text() + replacement)
    in_binary = algoslate(tmp_path, "--seed", "7", "copy.rhai").stdout
    assert len(in_binary) > 20
    in_page = printed(exported("copy.rhai", "--seed", "7"))
    # Only the cure for a missing file differs.
    cure = re.compile(r'no such file[^"]*')
    assert cure.sub("", in_page) == cure.sub("", in_binary)


# geom-env is no lesson for a person: it answers an agent's lines for as long as they come.
@pytest.mark.parametrize("name", [name for name in LESSONS if name != "geom-env"])
def test_every_lesson_runs_to_its_end_with_its_pictures(name, exported):
    page = exported(name)
    assert printed(page)
    assert page.locator("#log > svg, #log > img").count() > 0


def test_a_page_holds_the_imports_and_files_and_offers_what_is_written(visit, tmp_path):
    (tmp_path / "lists").mkdir()
    (tmp_path / "lists/names.txt").write_text("</script><b>Ann\n")
    (tmp_path / "private.txt").write_text("not for the page")
    (tmp_path / "part.rhai").write_text('fn names() { read_list("lists/names.txt") }')
    (tmp_path / "main.rhai").write_text(
        'import "part" as part; let line = read_line();\n'
        'write_text("out.txt", `${part::names()[0]} ${ARGS[0]} ${line.to_upper()}`);\n'
        'print(read_text("out.txt")); print(exists("private" + ".txt"));'
    )
    said = algoslate(tmp_path, "export", "main.rhai", "page.html", "first").stderr
    assert re.findall(r"^  (.*)", said, re.M) == ["lists/names.txt", "part.rhai"]
    assert not (tmp_path / "out.txt").exists()
    page = visit(tmp_path / "page.html")
    page.get_by_label("Your answer").fill("yes")
    page.keyboard.press("Enter")
    assert printed(page) == "</script><b>Ann first YES\nfalse\n"
    page.get_by_text("Files to download").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="out.txt").click()
    assert download.value.path().read_text() == "</script><b>Ann first YES"


def test_a_game_has_the_fonts_that_it_mentions_or_says_what_is_missing(exported, tmp_path):
    game = "play(#{init: || 0, update: |s, e| quit(s), view: |s| figure()});"
    for ending, options in [('"png"', []), ('"p" + "ng"', ["--all-fonts"]), ('"p" + "ng"', [])]:
        (tmp_path / "game.rhai").write_text(f'{game} edit_table("a", "b").save("t." + {ending});')
        page = exported("game.rhai", *options)
        if "+" in ending and not options:
            expect(page.locator("#log .error")).to_contain_text("--all-fonts")
        else:
            expect(page.locator("#log img")).to_be_visible()


def test_a_pupil_hands_in_a_drawing(exported, tmp_path):
    page = exported("geom", "copy-segment")
    see(page, "Mark the point")
    places = (
        game_of(page)
        .locator("#picture circle")
        .evaluate_all(
            "dots => dots.map(dot => dot.getBoundingClientRect()).map(b => [b.x + 3, b.y + 3])"
        )
    )
    page.mouse.move(*places[0])
    page.mouse.down()
    page.mouse.move(*places[1], steps=3)
    page.mouse.up()
    page.mouse.click(*places[2])
    see(page, "Solved")
    page.reload()
    see(page, "as you left it")
    page.keyboard.press("s")
    page.get_by_text("Files to download").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="drawing.yaml").click()
    download.value.save_as(tmp_path / "work.yaml")
    marking = 'check(task("copy-segment"), read_workspace("work.yaml")).ok'
    assert algoslate(tmp_path, "-e", marking).stdout == "true\n"


def test_a_page_works_inside_a_frame_that_has_no_storage(visit, tmp_path):
    algoslate(tmp_path, "export", "ladder", "page.html", "cat", "dog")
    (tmp_path / "site.html").write_text(
        '<iframe src="page.html" sandbox="allow-scripts" width="700" height="600"></iframe>'
    )
    page = visit(tmp_path / "site.html")
    game = page.frame_locator("iframe").frame_locator("#screen")
    game.locator("input:not(.parked)").click()
    page.keyboard.type("cot\n")
    expect(game.locator("#picture")).to_contain_text("CAT → COT")


def test_the_playground_shows_steppers_figures_errors_and_help(playground):
    playground.locator("textarea").press("Control+Enter")
    expect(playground.frame_locator("#log iframe").locator("body")).to_contain_text("fib(4)")
    expect(run(playground, 'edit_table("ab", "ba")').locator("svg")).to_be_visible()
    log = run(playground, "let a = 1;\nlevenshtien(a)")
    expect(log.locator(".error")).to_contain_text("script.rhai:2")
    expect(log.locator(".error")).to_contain_text("did you mean `levenshtein`")
    playground.get_by_label("Help").fill("soundex")
    playground.keyboard.press("Enter")
    expect(log).to_contain_text("soundex(")


def test_the_editor_colours_completes_and_has_the_lessons(playground):
    playground.locator("textarea").fill("")
    playground.keyboard.type("let word = levensh")
    playground.keyboard.press("Tab")
    expect(playground.locator("textarea")).to_have_value("let word = levenshtein(")
    expect(playground.locator("#colours .keyword")).to_have_text("let")
    playground.get_by_label("Examples").select_option(label="tour")
    playground.locator("textarea").press("x")
    playground.locator("textarea").blur()
    playground.get_by_label("Examples").select_option(label="Yours: let word = levenshtein(")
    expect(playground.locator("textarea")).to_have_value("let word = levenshtein(")


RUNAWAYS = {
    "loop {}": None,
    "loop { print(1); }": None,
    "fn f(n) { f(n + 1) + 1 } f(0)": "deep",
    "fn f(n) { [n].map(|n| f(n + 1)) } f(0)": "deep",
    "let a = []; loop { a.push(to_array(0..1000000)); }": "memory",
    "let a = []; for i in 0..1000000 { a = [a]; } let b = a; b.push(1); print(b == a)": "error",
}


def test_no_script_takes_the_page_or_the_text_with_it(playground):
    for code, complaint in RUNAWAYS.items():
        log = run(playground, code)
        if complaint:
            expect(log.locator(".error")).to_contain_text(complaint, timeout=120_000)
        else:
            playground.wait_for_timeout(500)
            playground.get_by_role("button", name="Stop").click()
            expect(log).to_contain_text("Stopped.")
        expect(playground.locator("textarea")).to_have_value(code)
        expect(run(playground, "6 * 7")).to_have_text("42")
    playground.reload()
    expect(playground.locator("textarea")).to_have_value("6 * 7")


def test_code_from_a_link_is_shown_and_runs_only_when_asked(playground, visit, playground_file):
    playground.locator("textarea").fill('print("é" + 6 * 7)')
    playground.get_by_role("button", name="Share").click()
    fragment = "#" + playground.locator("#log .link").text_content().split("#")[1]
    other = visit(playground_file, fragment)
    expect(other.locator("textarea")).to_have_value('print("é" + 6 * 7)')
    expect(other.locator("#log > *")).to_have_text([re.compile("came with the link")])
    other.locator("#run").click()
    expect(other.locator("#log")).to_have_text("é42")
    expect(visit(playground_file, fragment[:-9]).locator("#log")).to_contain_text("damaged")


def test_a_dropped_file_can_be_read(playground):
    playground.evaluate(
        """() => {
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File(["name;age\\r\\nAnn;9\\r\\n"], "class.csv"));
            dispatchEvent(new DragEvent("drop", {dataTransfer, cancelable: true}));
        }"""
    )
    expect(playground.locator("#log")).to_contain_text("class.csv")
    expect(run(playground, 'read_csv("class.csv")[0].age + 1')).to_have_text("10")


# A browser's stack is shallower, and its addresses have 32 bits.
BEYOND_A_BROWSER = [
    "test_it_recurses_deeply_and_serves_as_a_callback",
    "test_a_range_is_counted_without_being_built",
]
RUN_ALONE = """async ([code, fixtures]) => {
    files.clear();
    for (const [name, text] of fixtures) files.set(`/${name}`, new TextEncoder().encode(text));
    await runScript("test.rhai", code, false);
    await new Promise((resolve) => addEventListener("scriptend", resolve, {once: true}));
    return document.querySelector("#log .error")?.textContent;
}"""


@pytest.mark.parametrize("topic", sorted(path.name for path in SCRIPT_TESTS.glob("*.rhai")))
def test_the_script_tests_pass_in_a_page(topic, playground):
    code = (SCRIPT_TESTS / topic).read_text("utf-8")
    data = [path for path in (ROOT / "tests/data").iterdir() if f'"{path.stem}' in code]
    fixtures = [[path.name, path.read_text("utf-8")] for path in data if path.is_file()]
    names = [name for name in re.findall(r"fn (test_\w+)", code) if name not in BEYOND_A_BROWSER]
    errors = [playground.evaluate(RUN_ALONE, [f"{code}\n{name}();", fixtures]) for name in names]
    assert names
    assert [error for error in errors if error] == []


def test_a_game_in_firefox(tmp_path):
    algoslate(tmp_path, "export", "ladder", "page.html", "cat", "dog")
    places = {"workspace": str(tmp_path), "gecko_log": str(tmp_path / "gecko.log")}
    firefox = Marionette(bin=shutil.which("firefox-esr"), headless=True, **places)
    try:
        firefox.start_session()
        firefox.timeout.implicit = 60
        firefox.navigate((tmp_path / "page.html").as_uri())
        words = 'return document.querySelector("#screen").contentDocument?.body?.textContent ?? ""'
        Wait(firefox, 60).until(lambda _: "From cat to dog" in firefox.execute_script(words))
        firefox.switch_to_frame(firefox.find_element(By.ID, "screen"))
        firefox.find_element(By.CSS_SELECTOR, "input:not(.parked)").send_keys("cot", Keys.ENTER)
        picture = firefox.find_element(By.ID, "picture")
        assert Wait(firefox, 60).until(lambda _: "CAT → COT" in picture.get_property("textContent"))
    finally:
        firefox.quit(in_app=False)
        firefox.cleanup()

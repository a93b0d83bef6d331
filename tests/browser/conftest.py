"""What the tests in real Chromium share. They need a debug build, and `chromium` on the PATH."""

import os
import shutil
import subprocess
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

ROOT = Path(__file__).resolve().parents[2]
BINARY = Path(os.environ.get("ALGOSLATE_BINARY", ROOT / "target/debug/algoslate"))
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
def device(browser):
    """Opens a page in a browser of its own, which must meet no error and ask no other host."""
    pages = []
    problems = []

    def check(request):
        if urlsplit(request.url).hostname != "127.0.0.1":
            problems.append(request.url)

    def device(width, height, **options):
        page = browser.new_page(viewport={"width": width, "height": height}, **options)
        page.on("pageerror", problems.append)
        page.on("request", check)
        pages.append(page)
        return page

    yield device
    for page in pages:
        page.close()
    assert not problems


@pytest.fixture
def page(device):
    return device(1000, 800)


def see(page, text):
    expect(page.locator("#picture")).to_contain_text(text)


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

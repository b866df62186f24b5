import os
import re
import shutil
import subprocess
import sys

import pytest


@pytest.fixture(scope="package")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if path is None:
        pytest.skip("Chromium is not on PATH")
    playwright.expect.set_options(timeout=30_000)
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=path)


@pytest.fixture
def page(browser):
    """No test may end with an error in a script, or with anything that the page's policy had to block."""
    context = browser.new_context(viewport={"width": 1280, "height": 800})
    page, errors = context.new_page(), []
    page.on("pageerror", lambda error: errors.append(str(error)))
    page.on("console", lambda message: "Content Security Policy" in message.text and errors.append(message.text))
    yield page
    context.close()
    assert errors == []


@pytest.fixture
def report(cli, tmp_path):
    """Writes a report, and gives its path."""

    def write(*arguments, name="report.html"):
        run = cli("report", *arguments, "-o", tmp_path / name)
        assert run.status == 0, run.err
        return tmp_path / name

    return write


@pytest.fixture
def launch():
    """Starts the program in a terminal, as a user does, and gives the process and its page's address."""
    pty = pytest.importorskip("pty")
    started = []

    def start(*arguments):
        ours, theirs = pty.openpty()
        command = [sys.executable, "-m", "bridge", *map(str, arguments)]
        environment = os.environ | {"BROWSER": "true"}
        process = subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=subprocess.PIPE, env=environment)
        os.close(theirs)
        started.append((process, terminal := os.fdopen(ours)))
        return process, re.search(r"http://\S+", terminal.readline())[0]

    yield start
    for process, terminal in started:
        process.terminate()
        process.communicate()
        terminal.close()

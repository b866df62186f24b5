import json
import shutil
import signal
from urllib.parse import urlsplit

import pytest

from bridge.local import plugin
from bridge.local.settings import load_settings
from parsers import read_log, read_module
from parsers.installed import settings_folder
from tests.cases import ABB, FIXTURES, TOI

expect = pytest.importorskip("playwright.sync_api").expect

DROP = """([name, bytes]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


def test_a_first_evening_without_the_terminal(page, launch, home, tmp_path):
    for name in ("Logs", "Downloads"):
        (home / name).mkdir()
    shutil.copy(ABB, home / "Downloads")
    process, address = launch()
    assert urlsplit(address).hostname == "127.0.0.1"
    page.goto(address)
    expect(page.locator("h1")).to_have_text("Welcome")
    page.get_by_role("link", name="Logs").click()
    page.get_by_role("button", name="Watch this folder").click()
    expect(page.locator("h1")).to_have_text("Waiting for a log")

    shutil.copy(FIXTURES / "abb" / "undeclared.vlog", home / "Logs")
    page.get_by_role("link", name="Find the module").click()
    page.get_by_role("link", name="Downloads").click()
    page.get_by_role("button", name=ABB.name).click()
    page.get_by_role("button", name="retreat to Häme").click()
    expect(page.locator("#result .result")).to_contain_text("retreats to Häme")
    expect(page.locator(".marks text")).to_have_text("3 × Reds cell to Häme")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the overlay").click()
    assert download.value.suggested_filename == "undeclared.overlay (retreat to Häme).vlog"
    log = read_log(download.value.path())
    positions = (log.position(read_module(ABB), step) for step in (0, None))
    before, after = (sum("Häme" in (p.zone(piece) or "") for piece in p.pieces.values()) for p in positions)
    assert after == before + 3

    process.send_signal(signal.SIGINT)
    assert (process.wait(30), process.stderr.read()) == (0, b"")
    expect(page.get_by_role("alert")).to_contain_text("has stopped")
    _, again = launch()
    assert urlsplit(again).path != urlsplit(address).path
    page.goto(again)
    expect(page.locator("#result h3")).to_have_text("Senate attacks Tampere")


def test_logs_that_came_by_discord(page, launch, tmp_path):
    page.goto(launch("watch", tmp_path, "--page", "--module", TOI)[1])
    page.evaluate(DROP, ["link.vlog", list(b"https://discord.example/turn.vlog")])
    expect(page.get_by_role("alert")).to_contain_text("link.vlog")
    page.evaluate(DROP, ["dropped.vlog", list((FIXTURES / "toi" / "normal.vlog").read_bytes())])
    expect(page.locator("#result h1")).to_have_text("dropped.vlog")
    page.set_input_files("#file", FIXTURES / "toi" / "vehicle.vlog")
    expect(page.locator("#result h1")).to_have_text("vehicle.vlog")
    page.select_option("#earlier", index=1)
    expect(page.locator("#result h1")).to_have_text("dropped.vlog")
    assert list(tmp_path.iterdir()) == []


def test_a_button_installs_the_plugin_and_removes_it(page, launch, tmp_path):
    page.goto(launch("watch", tmp_path, "--page")[1])
    page.get_by_role("button", name="Install the plugin").click()
    expect(page.locator(".plugin")).to_contain_text("press Referee")
    assert plugin.status().is_ready
    page.get_by_role("button", name="Remove the plugin").click()
    expect(page.get_by_role("button", name="Install the plugin")).to_be_visible()
    assert not plugin.installed_path().exists()


def test_a_tampered_log_in_two_tabs(page, launch, tmp_path):
    folder = FIXTURES / "abb" / "pbem"
    shutil.copy(folder / "honest" / "turn-1.vlog", tmp_path)
    page.goto(address := launch("watch", tmp_path, "--page")[1])
    expect(page.locator(".notice")).to_contain_text("needs the module")
    shutil.copy(ABB, tmp_path)
    expect(page.locator(".headline")).to_contain_text("Consistent")
    page.mouse.wheel(0, 2000)
    shutil.copy(folder / "edited" / "turn-2.vlog", tmp_path)
    expect(page.locator("#result .findings")).to_be_in_viewport(ratio=1)

    page.select_option("#earlier", index=1)
    (second := page.context.new_page()).goto(address)
    expect(second.locator("#result h1")).to_have_text("turn-1.vlog")
    (tmp_path / "turn-2.vlog").unlink()
    expect(second.locator("#game .findings")).to_contain_text("Consistent")


def test_the_first_minute(page, launch, home, tmp_path):
    (preferences := settings_folder() / "prefs" / "V_Global").parent.mkdir(parents=True)
    preferences.write_text(f"RecentModules={TOI.as_posix()}\n")
    plugin.install([str(tmp_path / "moved away")])
    process, address = launch()
    page.goto(address)
    expect(page.get_by_label("The plugin")).to_contain_text("with toi-stand-in")
    assert plugin.status().is_ready

    second, again = launch()
    assert (again, second.wait(30)) == (address, 0)
    page.get_by_role("button", name="Show the demo").click()
    expect(page.locator("#result .badge")).to_have_text("Not played yet")
    page.get_by_role("button", name="Quit").click()
    expect(page.locator("h1")).to_have_text("vassal-bridge has stopped")
    assert (process.wait(30), (home / "running.json").exists(), load_settings().folder) == (0, False, None)


def test_a_newer_program_takes_over_from_the_one_that_runs(launch, home):
    old, address = launch()
    (home / "running.json").write_text(json.dumps({"format": 1, "address": address, "program": "an older one"}))
    assert (launch()[1] != address, old.wait(30)) == (True, 0)

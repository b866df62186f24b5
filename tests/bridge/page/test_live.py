import shutil

import pytest

from bridge.local.arrivals import ArrivalHandler
from bridge.local.reviews import Setup
from bridge.local.settings import load_settings
from bridge.local.watcher import FolderWatcher
from bridge.page.inbox import Inbox
from bridge.page.live import routes
from parsers import read_log
from tests.bridge.page.pages import Visitor, texts
from tests.cases import ABB, FIXTURES, TOI, standing

HONEST = FIXTURES / "abb" / "pbem" / "honest"


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "game").mkdir()
    for module in (ABB, TOI):
        shutil.copy(module, tmp_path)
    return tmp_path / "game"


@pytest.fixture
def inbox(folder, monkeypatch):
    """Its watcher looks once, as it starts, so that no test waits for a thread."""
    monkeypatch.setattr(FolderWatcher, "start", FolderWatcher.look)
    monkeypatch.setattr(FolderWatcher, "stop", lambda _: None)
    inbox = Inbox(ArrivalHandler(folder, Setup()), poll=True)
    inbox.watch(folder)
    yield inbox
    inbox.close()


@pytest.fixture
def visitor(inbox):
    return Visitor(routes(inbox))


def arrive(inbox, path, name=""):
    inbox.arrived(read_log(shutil.copy(path, inbox.folder / name)))
    inbox.paused(True)


def drop(visitor, path):
    assert visitor.post(f"upload?name={path.name}", data=path.read_bytes()).status_code == 200


def card(visitor):
    return " ".join(visitor.read("result").text_content().split())


def test_the_newest_is_shown_and_earlier_ones_can_be(inbox, visitor):
    arrive(inbox, FIXTURES / "abb" / "no-roll-yet.vlog")
    arrive(inbox, FIXTURES / "toi" / "normal.vlog")
    assert texts(visitor.read("result"), "badge") == ["Not played yet"]
    waiting = visitor.read("result?log=1")
    assert (texts(waiting, "badge"), texts(waiting, "primary")) == (["Waiting for dice"], [])
    assert visitor.get("overlay?log=1").status_code == 400


def test_the_download_plays_the_result(inbox, visitor, tmp_path):
    arrive(inbox, FIXTURES / "toi" / "normal.vlog")
    (tmp_path / "got.vlog").write_bytes(visitor.get("overlay?log=1").data)
    assert standing(tmp_path / "got.vlog", TOI) == standing(FIXTURES / "toi" / "normal.played.vlog", TOI)


def test_our_own_overlay_is_no_arrival(inbox):
    arrive(inbox, FIXTURES / "toi" / "normal.vlog")
    arrive(inbox, inbox.arrivals[0].resolution.overlay)
    assert [arrival.log.path.name for arrival in inbox.arrivals] == ["normal.vlog"]


def test_an_upload_is_checked_with_the_game_and_joins_it_only_when_asked(inbox, visitor, folder):
    arrive(inbox, HONEST / "turn-1.vlog")
    edited = (HONEST.with_name("edited") / "turn-2.vlog").read_bytes()
    assert visitor.post("upload?name=../turn-1.vlog", data=edited).status_code == 200
    assert "Position changed" in texts(visitor.read("game?log=2"), "findings")[0]
    assert [path.name for path in folder.parent.rglob("*.vlog")] == ["turn-1.vlog"]

    visitor.post("keep?log=2")
    kept = {path.name: path.read_bytes() for path in folder.iterdir()}
    assert kept == {"turn-1.vlog": (HONEST / "turn-1.vlog").read_bytes(), "turn-1 (2).vlog": edited}
    assert [arrival.home for arrival in inbox.arrivals] == [None, None]


def test_a_web_page_under_the_name_of_a_log(inbox, visitor):
    response = visitor.post("upload?name=turn.vlog", data=b"<!DOCTYPE html><html></html>")
    assert (response.status_code, response.mimetype, inbox.arrivals) == (400, "text/plain", [])
    assert "turn.vlog" in response.text


def test_a_broken_file_is_told_above_the_last_result(inbox, visitor, folder):
    shutil.copy(FIXTURES / "toi" / "normal.vlog", folder)
    (folder / "z.vlog").write_text("<!DOCTYPE html><html></html>")
    inbox.watch(folder)
    document = visitor.read("result")
    assert "z.vlog" in texts(document, "problem")[0]
    assert len(document.find_class("card")) == 1


def test_a_save_gives_the_best_actions(inbox, visitor):
    arrive(inbox, FIXTURES / "abb" / "before-engage.vsav")
    assert "attack Tampere" in texts(visitor.read("result"), "options")[0]
    assert texts(visitor.read("game?log=1"), "log") == ["before-engage.vsav"]


def test_what_is_no_folder_is_refused_and_the_watch_goes_on(inbox, visitor, folder):
    response = visitor.post("choose", data={"path": str(folder / "gone")})
    assert (response.status_code, inbox.folder, load_settings().folder) == (400, folder, None)
    assert "cannot be opened" in texts(visitor.read(f"choose?at={folder / 'gone'}"), "problem")[0]


@pytest.mark.parametrize(
    ("log", "advice"), [("abb/no-roll-yet", "press the dice button"), ("toi/behind-woods", "type the declaration anew")]
)
def test_a_log_without_a_result_says_what_to_do_in_vassal(inbox, visitor, log, advice):
    arrive(inbox, FIXTURES / f"{log}.vlog")
    assert advice in texts(visitor.read("result"), "advice")[0]


def test_no_state_names_a_flag(inbox, visitor, hame):
    arrive(inbox, hame.begin("Player Two").roll(3).end())
    said = [card(visitor), visitor.post("upload?name=m.zip", data=ABB.read_bytes()).text]
    assert ("Declare in the chat" in said[0], "is a module" in said[1], "--" in str(said)) == (True, True, False)


@pytest.mark.parametrize(("slip", "kind"), [("edited", "Position changed"), ("typed-die", "Typed roll")])
def test_a_finding_of_verify_comes_first(inbox, visitor, slip, kind):
    arrive(inbox, HONEST / "turn-1.vlog")
    arrive(inbox, HONEST.with_name(slip) / "turn-2.vlog")
    assert card(visitor).startswith(f"Look at this before you play on {kind}")
    assert "Not allowed" not in card(visitor)


def test_a_dropped_log_counts_for_the_next(inbox, visitor):
    arrive(inbox, HONEST / "turn-1.vlog")
    drop(visitor, HONEST / "turn-2.vlog")
    arrive(inbox, HONEST / "turn-10.vlog")
    review = inbox.shown.review()
    assert (len(review.files), review.findings) == (3, [])


def test_a_log_of_another_game_on_the_module_is_a_new_game(inbox, visitor, hame):
    arrive(inbox, HONEST / "turn-1.vlog")
    arrive(inbox, HONEST / "turn-2.vlog")
    assert "new game" not in card(visitor)
    drop(visitor, hame.begin().say("Hello").end())
    assert "taken for a new game" in card(visitor)
    assert len(visitor.read("game?log=3").find_class("log")) == 1


def test_a_dropped_log_that_is_in_the_folder_draws_no_complaint(inbox, visitor):
    arrive(inbox, HONEST / "turn-1.vlog", "first.vlog")
    drop(visitor, HONEST / "turn-1.vlog")
    assert ([one.log.path.name for one in inbox.arrivals], "is not in" in card(visitor)) == (["first.vlog"], False)


def test_a_choice_outlasts_a_copy_and_a_download(inbox, visitor, folder):
    drop(visitor, FIXTURES / "abb" / "undeclared.vlog")
    visitor.post(f"choice?log=1&action={inbox.shown.resolution.pending[0].key}&name=retreat to Häme")
    visitor.post("keep?log=1")
    (folder / "download.vlog").write_bytes(visitor.get(f"overlay?log={inbox.shown.number}").data)
    inbox.arrived(read_log(folder / "download.vlog"))
    assert [one.log.path for one in inbox.arrivals] == [folder / "undeclared.vlog"]
    assert "retreats to Häme" in card(visitor)


def test_a_wrong_module_can_be_changed(inbox, visitor):
    arrive(inbox, FIXTURES / "abb" / "engage.vlog")
    for module in (TOI, ABB):
        assert visitor.post("choose?log=1", data={"path": str(module)}).status_code == 303
        assert f"Read with {module.name}. Change the module" in card(visitor)
    arrive(inbox, FIXTURES / "abb" / "train.vlog")
    assert (inbox.shown.module.path, texts(visitor.read("result"), "badge")) == (ABB, ["Not played yet"])


def test_turn_10_is_newer_than_turn_9_whichever_was_copied_first(inbox, visitor, folder):
    for name in ("turn-10.vlog", "turn-9.vlog"):
        inbox.arrived(read_log(shutil.copy(HONEST / "turn-1.vlog", folder / name)))
    assert inbox.shown.log.path.name == "turn-10.vlog"
    assert visitor.read("result").xpath("//option")[0].text.endswith("turn-10.vlog (newest)")


def test_an_error_goes_with_its_cause_and_a_deleted_log_is_forgotten(inbox, visitor, folder):
    (folder / "turn.vlog").write_text("<html></html>")
    inbox._watcher.look()
    assert "a web page" in card(visitor)
    shutil.copy(HONEST / "turn-1.vlog", folder / "turn.vlog")
    inbox._watcher.look()
    assert (inbox.problems, inbox.shown.log.path.name) == ({}, "turn.vlog")
    (folder / "turn.vlog").unlink()
    inbox._watcher.look()
    assert card(visitor).startswith("Waiting for a log")


def test_the_card_has_the_upkeep_of_the_overlay(inbox, visitor):
    arrive(inbox, FIXTURES / "toi" / "normal.vlog")
    assert "fatigued" in texts(visitor.read("result"), "upkeep")[0].lower()

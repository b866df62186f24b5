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


def arrive(inbox, path):
    inbox.receive(read_log(shutil.copy(path, inbox.folder)))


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

"""The watcher: files as VASSAL, browsers and sync clients deliver them."""

import os
import queue
import shutil
import signal
import subprocess
import sys
import threading
import zipfile
from pathlib import Path
from time import sleep

import pytest

from bridge.local import watcher as watching
from bridge.local.folders import games_in
from bridge.local.watcher import FolderWatcher
from bridge.text.errors import UsageError
from parsers import read_log
from tests.cases import ABB, FIXTURES, standing

ENGAGE = FIXTURES / "abb" / "engage.vlog"
PBEM = FIXTURES / "abb" / "pbem"


class Heard(list):
    error = None

    def arrived(self, log):
        if self.error:
            raise self.error
        self.append(log.path.name)
        return True

    def failed(self, path, error):
        self.append(str(error))

    def left(self, path):
        self.append(f"{path.name} left")


@pytest.fixture
def heard():
    return Heard()


@pytest.fixture
def watcher(tmp_path, heard):
    """Looks when it is told to, so that no test waits."""
    watcher = FolderWatcher(tmp_path, heard, poll=True)

    def look():
        heard.clear()
        watcher.look()
        return list(heard)

    return look


def test_a_file_that_is_still_being_written_gives_one_result(watcher, tmp_path):
    data = ENGAGE.read_bytes()
    for size in (0, 1, 100, len(data) - 5):
        (tmp_path / "turn.vlog").write_bytes(data[:size])
        assert watcher() == []
    (tmp_path / "turn.vlog").write_bytes(data)
    assert (watcher(), watcher()) == (["turn.vlog"], [])


def test_a_file_that_stays_empty_is_reported_once_and_the_watch_goes_on(watcher, tmp_path, monkeypatch):
    monkeypatch.setattr(watching, "_PATIENCE_SECONDS", 0)
    (tmp_path / "empty.vlog").touch()
    assert ["is empty" in line for line in watcher()] == [True]
    shutil.copy(ENGAGE, tmp_path / "empty.vlog")
    assert (watcher(), watcher()) == (["empty.vlog"], [])


def test_files_are_known_by_content_and_others_are_left_in_silence(watcher, tmp_path):
    for name in ("Turn 1.2", "T3.VLOG", "game.log", "turn.vlog.part"):
        shutil.copy(ENGAGE, tmp_path / name)
    shutil.copy(ABB, tmp_path)
    (tmp_path / "notes.txt").write_text("Remember to attack.")
    assert sorted(watcher()) == ["T3.VLOG", "Turn 1.2", "game.log"]


def test_a_touch_is_no_news_but_a_new_game_under_the_old_name_is(watcher, tmp_path):
    path = shutil.copy(ENGAGE, tmp_path / "turn.vlog")
    watcher()
    os.utime(path, (1, 1))
    assert watcher() == []
    shutil.copy(FIXTURES / "abb" / "train.vlog", path)
    assert watcher() == ["turn.vlog"]


def test_deletes_and_renames_are_followed(watcher, tmp_path):
    (tmp_path / "game").mkdir()
    shutil.copy(ENGAGE, tmp_path / "game" / "a.vlog")
    watcher()
    (tmp_path / "game" / "a.vlog").rename(tmp_path / "game" / "b.vlog")
    assert watcher() == ["a.vlog left", "b.vlog"]
    shutil.rmtree(tmp_path / "game")
    assert (watcher(), watcher()) == (["b.vlog left"], [])


@pytest.mark.parametrize("error", [UsageError("It needs its module."), ZeroDivisionError()])
def test_a_log_that_failed_is_told_once_and_tried_again(watcher, heard, tmp_path, error):
    heard.error = error
    shutil.copy(ENGAGE, tmp_path)
    assert [len(watcher()), len(watcher())] == [1, 0]
    heard.error = None
    assert (watcher(), watcher()) == (["engage.vlog"], [])


@pytest.mark.parametrize(("owner", "name"), [(Path, "open"), (os, "listdir")], ids=["held", "unreadable folder"])
def test_what_cannot_be_opened_is_tried_again(watcher, tmp_path, monkeypatch, owner, name):
    def refuse(*_):
        raise PermissionError(13, "Permission denied")

    monkeypatch.setattr(watching, "_PATIENCE_SECONDS", 0)
    shutil.copy(ENGAGE, tmp_path)
    with monkeypatch.context() as locked:
        locked.setattr(owner, name, refuse)
        assert "engage.vlog" not in watcher() + watcher()
    assert watcher() == ["engage.vlog"]


def test_other_files_are_looked_into_once(tmp_path, monkeypatch):
    with zipfile.ZipFile(tmp_path / "film.zip", "w") as archive:
        archive.writestr("film.mp4", b"x" * 1000)
    with zipfile.ZipFile(tmp_path / "mail.zip", "w") as archive:
        archive.write(ENGAGE, "turn.vlog")
    os.utime(tmp_path / "film.zip", (1, 1))
    assert games_in(tmp_path) == [tmp_path / "mail.zip"]
    shutil.copy(ENGAGE, tmp_path)
    looked, stat = [], Path.stat
    monkeypatch.setattr(Path, "stat", lambda path, **how: looked.append(path.name) or stat(path, **how))
    assert games_in(tmp_path) == [tmp_path / "engage.vlog", tmp_path / "mail.zip"]
    assert "film.zip" not in looked and "engage.vlog" in looked


def test_the_watch_waits_for_the_module_and_outlives_its_reader(tmp_path):
    command = [sys.executable, "-m", "bridge", "watch", tmp_path, "--out", tmp_path / "out"]
    shutil.copy(ENGAGE, tmp_path)
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        try:
            assert b"needs the module" in process.stderr.readline()
            process.stdout.close()
            for source, overlay in ((ABB, "engage"), (ENGAGE.with_stem("train"), "train")):
                shutil.copy(source, tmp_path)
                assert any((tmp_path / "out" / f"{overlay}.overlay.vlog").exists() or sleep(0.1) for _ in range(600))
        finally:
            process.kill()


class Watch:
    def __init__(self, *arguments):
        command = [sys.executable, "-m", "bridge", "watch", *map(str, arguments)]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8")
        self.lines, self._queue = [], queue.Queue()
        threading.Thread(target=lambda: [self._queue.put(line) for line in self.process.stdout], daemon=True).start()

    def until(self, text):
        while text not in (line := self._queue.get(timeout=60)):
            self.lines.append(line)
        return line


@pytest.mark.skipif(sys.platform == "win32", reason="sends Ctrl+C as a signal")
@pytest.mark.parametrize("flags", [[], ["--poll"]])
def test_a_whole_evening(tmp_path, flags):
    """Overlays go into the watched folder itself, and still cause no loop."""
    shutil.copy(ABB, tmp_path)
    watch = Watch(tmp_path, "--out", tmp_path, "--annotate", *flags)
    try:
        watch.until("Watching")
        (tmp_path / "discord.vlog").write_text("<!DOCTYPE html><html></html>")
        watch.until("a web page")
        shutil.copy(ENGAGE, tmp_path)
        watch.until("Annotated")
        assert standing(tmp_path / "engage.overlay.vlog", ABB) == standing(ENGAGE.with_suffix(".played.vlog"), ABB)
        assert len(read_log(tmp_path / "engage.annotated.vlog").steps) > len(read_log(ENGAGE).steps)
        shutil.copy(ENGAGE.with_suffix(".misplayed.vlog"), tmp_path / "slip.vlog")
        assert "not made" in watch.until("Look at this")
        shutil.copy(FIXTURES / "abb" / "before-engage.vsav", tmp_path)
        watch.until("End Logfile")
        shutil.copy(PBEM / "honest" / "turn-1.vlog", tmp_path)
        watch.until("Annotated")
        shutil.copy(PBEM / "edited" / "turn-2.vlog", tmp_path)
        assert "position changed" in watch.until("Look at this")
        watch.until("Annotated")
        watch.process.send_signal(signal.SIGINT)
        watch.until("Stopped")
        assert watch.process.wait(30) == 0
    finally:
        watch.process.kill()
    assert sorted(path.name for path in tmp_path.glob("*overlay*")) == ["engage.overlay.vlog", "slip.overlay.vlog"]
    assert not any("Traceback" in line or "hunter2" in line or "  engage.overlay" in line for line in watch.lines)

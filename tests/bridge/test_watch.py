"""The watcher: files as VASSAL, browsers and sync clients deliver them."""

import os
import queue
import shutil
import signal
import subprocess
import sys
import threading

import pytest

from bridge.local import watcher as watching
from bridge.local.watcher import FolderWatcher
from parsers import read_log
from tests.cases import ABB, FIXTURES, standing

ENGAGE = FIXTURES / "abb" / "engage.vlog"
PBEM = FIXTURES / "abb" / "pbem"


@pytest.fixture
def watcher(tmp_path):
    """Looks when it is told to, so that no test waits."""
    heard = []
    watcher = FolderWatcher(
        tmp_path, lambda log: heard.append(log.path.name), lambda _, error: heard.append(error), poll=True
    )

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

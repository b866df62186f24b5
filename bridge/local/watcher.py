"""Notices saves and logs in a folder, and hands each on once, when it is whole."""

import hashlib
import os
import queue
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Protocol

from watchdog import events
from watchdog.observers import Observer

from bridge.local.changes import Changes, Chore
from bridge.local.folders import LOG_ENDINGS, MODULE_ENDINGS, is_a_game, take_note
from bridge.text.errors import UsageError
from bridge.text.words import in_natural_order
from parsers import FileError, Log, read_log
from parsers.errors import MAX_MEGABYTES, IncompleteFileError, LockedFileError

_GLANCE_SECONDS = 3.0
"""Shares and cloud folders raise no events, so we also look now and then."""
_POLL_SECONDS = 0.5
_RETRY_SECONDS = 1.0
_BUSY_SECONDS = 0.05
_QUIET_SECONDS = 0.4
_PATIENCE_SECONDS = 2.0
"""A broken file that has not changed for so long is not being written."""
_EVENTS = [
    *(events.FileCreatedEvent, events.FileModifiedEvent, events.FileMovedEvent, events.FileDeletedEvent),
    *(events.DirCreatedEvent, events.DirMovedEvent, events.DirDeletedEvent),
]


class Listener(Protocol):
    def arrived(self, log: Log) -> bool:
        """False, or an error, has the log handed on again later."""

    def failed(self, path: Path, error: FileError | UsageError) -> None: ...

    def left(self, path: Path) -> None: ...

    def paused(self, is_quiet: bool) -> None:
        """Called after the files that came together, and again, with True, once files have stopped coming."""


class FolderWatcher(events.FileSystemEventHandler):
    def __init__(
        self,
        folder: Path,
        listener: Listener,
        *,
        poll: bool = False,
        max_megabytes: int = MAX_MEGABYTES,
        skip: Path | None = None,
    ) -> None:
        """`skip` is a folder within `folder` to leave alone."""
        if not folder.is_dir():
            raise UsageError(f"{folder} is no folder; name the one where VASSAL saves your logs.")
        self._folder, self._listener, self._max_megabytes = folder, listener, max_megabytes
        self._changes = Changes(folder, skip)
        self._observer = None if poll else Observer()
        self._quiet_at: float | None = None
        self._contents: dict[Path, bytes] = {}
        self._unfinished: dict[Path, float] = {}
        """Since when each has been as it is."""
        self._failed: set[Path] = set()
        self._complaints: dict[Path, str] = {}
        self._retry = Chore(_RETRY_SECONDS, self._try_again)
        self._told_of: queue.SimpleQueue[str] = queue.SimpleQueue()
        self._is_stopping = False
        self._thread = threading.Thread(target=self._run, daemon=True)

    def start(self) -> None:
        if self._observer:
            try:
                self._observer.schedule(self, str(self._folder), recursive=True, event_filter=_EVENTS)
                self._observer.start()
            except OSError:
                self._observer = None  # The system has no watches left, or the drive supports none.
        self._thread.start()

    def stop(self) -> None:
        self._is_stopping = True
        self._told_of.put("")
        if self._observer:
            self._observer.stop()
            self._observer.join()
        self._thread.join(timeout=5)

    def on_any_event(self, event: events.FileSystemEvent) -> None:
        for path in filter(None, (event.src_path, event.dest_path)):
            self._told_of.put(os.fsdecode(path))

    def look(self) -> None:
        """At everything, now."""
        self._changes.search()
        self._try_again()
        self._hand_on_changes()

    def _run(self) -> None:
        seconds = _GLANCE_SECONDS if self._observer else _POLL_SECONDS
        chores = (Chore(seconds, self._changes.glance), Chore(2 * seconds, self._changes.search), self._retry)
        self._changes.glance()
        while not self._is_stopping:
            due = self._quiet_at
            for chore in chores:
                chore.run_if_due()
            self._hand_on_changes()
            if self._quiet_at != due:
                self._guarded(self._folder, lambda: self._listener.paused(False))
            elif due and time.monotonic() >= due:
                self._quiet_at = None
                self._guarded(self._folder, lambda: self._listener.paused(True))
            rest = min(chore.due for chore in chores) - time.monotonic()
            self._wait(_BUSY_SECONDS if self._unfinished or self._quiet_at else max(rest, _BUSY_SECONDS))

    def _wait(self, seconds: float) -> None:
        with suppress(queue.Empty):
            paths = {self._told_of.get(timeout=seconds)}
            paths.update(self._told_of.get() for _ in range(self._told_of.qsize()))
            for path in sorted(paths):
                self._changes.look_at(path)

    def _hand_on_changes(self) -> None:
        found = self._changes.take()
        games = []
        for name, stamp in found.items():
            self._unfinished.pop(path := Path(name), None)
            self._failed.discard(path)
            take_note(path)
            if stamp is None:
                self._forget(path)
            elif is_a_game(path) is not False:
                games.append((stamp[0], in_natural_order(name), path))
        if any(name.lower().endswith((*MODULE_ENDINGS, ".toml")) for name in found):
            self._try_again()
        for path in [*self._unfinished, *(path for *_, path in sorted(games))]:
            self._try(path)

    def _forget(self, path: Path) -> None:
        if any([self._contents.pop(path, None), self._complaints.pop(path, None)]):
            self._guarded(self._folder, lambda: self._listener.left(path))

    def _try_again(self) -> None:
        for path in sorted(self._failed, key=lambda path: in_natural_order(str(path))):
            self._try(path)

    def _try(self, path: Path) -> None:
        if self._is_stopping:
            return
        if self._guarded(path, lambda: self._hand_on(path)):
            self._failed.discard(path)
        elif path not in self._failed:
            self._failed.add(path)
            self._retry.put_off()

    def _hand_on(self, path: Path) -> bool:
        """False if trying later may help."""
        since = self._unfinished.pop(path, time.monotonic())
        try:
            log = read_log(path, max_megabytes=self._max_megabytes)
        except FileError as error:
            is_patient = path not in self._failed and time.monotonic() - since < _PATIENCE_SECONDS
            if is_patient and (isinstance(error, IncompleteFileError) or _size(path) < len("begin_save")):
                self._unfinished[path] = since
                return True
            self._contents.pop(path, None)
            if path.name.lower().endswith((*LOG_ENDINGS, ".sav")) and path.exists():
                self._complain(path, error)
            return not isinstance(error, LockedFileError)
        if self._contents.get(path) == (content := digest(log)):
            return True
        self._contents[path] = b"?"  # Known to the listener, and not yet dealt with.
        if is_done := self._listener.arrived(log):
            self._contents[path] = content
            self._complaints.pop(path, None)
            self._quiet_at = time.monotonic() + _QUIET_SECONDS
        return is_done

    def _guarded(self, path: Path, work: Callable[[], bool | None]) -> bool | None:
        try:
            return work()
        except (FileError, UsageError) as error:
            self._complain(path, error)
        except Exception as error:  # One odd file must not end a watch of weeks.
            kind = type(error).__name__
            self._complain(path, FileError(f"{path.name} could not be handled ({kind}); please report that."))
        return False

    def _complain(self, path: Path, error: FileError | UsageError) -> None:
        if self._complaints.get(path) != str(error):
            self._complaints[path] = str(error)
            with suppress(FileError):  # The output itself may be what fails.
                self._listener.failed(path, error)


def digest(log: Log) -> bytes:
    return hashlib.sha256(log.contents.data).digest()


def _size(path: Path) -> int:
    with suppress(OSError):
        return path.stat().st_size
    return 0

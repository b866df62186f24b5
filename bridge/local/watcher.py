"""Notices saves and logs in a folder, and hands each on once, when it is whole."""

import hashlib
import os
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from watchdog.events import FileSystemEvent, FileSystemEventHandler
from watchdog.observers import Observer
from watchdog.observers.api import BaseObserver

from bridge.local.logs import may_be_a_game
from bridge.text.errors import UsageError
from parsers import FileError, Log, read_log
from parsers.errors import MAX_MEGABYTES, IncompleteFileError, LockedFileError

_RESCAN_SECONDS = 3.0
"""Shares and cloud folders raise no events, so we also look now and then."""
_RETRY_SECONDS = 0.05
_POLL_SECONDS = 0.5
_QUIET_SECONDS = 0.4
_PATIENCE_SECONDS = 2.0
"""A broken file that has not changed for so long is not being written."""
_LOCK_PATIENCE_SECONDS = 30.0
_LOG_ENDINGS = (".vlog", ".vsav", ".sav")
_UNFINISHED = (".part", ".crdownload", ".tmp", ".download", ".partial")
_WRITES = ("created", "modified", "moved", "closed")

Stamp = tuple[int, int]


@dataclass(slots=True)
class _Waiting:
    stamp: Stamp
    since: float


class FolderWatcher(FileSystemEventHandler):
    """Events only wake it. What is new is decided by looking, so none can be missed or count twice."""

    def __init__(
        self,
        folder: Path,
        on_log: Callable[[Log], None],
        on_error: Callable[[Path, str], None],
        *,
        poll: bool = False,
        max_megabytes: int = MAX_MEGABYTES,
        skip: Path | None = None,
        on_pause: Callable[[bool], None] = lambda is_quiet: None,
    ) -> None:
        """`skip` is a folder within `folder` to leave alone.

        `on_pause` is called after the files that came together, and again, with True, once files have stopped coming.
        """
        if not folder.is_dir():
            raise UsageError(f"{folder} is no folder; name the one where VASSAL saves your logs.")
        self._folder, self._skip = folder, skip and skip.resolve()
        self._on_log, self._on_error, self._on_pause = on_log, on_error, on_pause
        self._quiet_at: float | None = None
        self._max_megabytes = max_megabytes
        self._observer: BaseObserver | None = None if poll else Observer()
        self._done: dict[Path, Stamp] = {}
        self._contents: dict[Path, bytes] = {}
        self._waiting: dict[Path, _Waiting] = {}
        self._wake = threading.Event()
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, daemon=True)

    def start(self) -> None:
        if self._observer:
            try:
                self._observer.schedule(self, str(self._folder), recursive=True)
                self._observer.start()
            except OSError:
                self._observer = None  # The system has no watches left, or the drive supports none.
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        self._wake.set()
        if self._observer:
            self._observer.stop()
            self._observer.join()
        self._thread.join(timeout=5)

    def on_any_event(self, event: FileSystemEvent) -> None:
        if event.event_type in _WRITES:  # Our own reading raises events too.
            self._wake.set()

    def look(self) -> None:
        """Hand on whatever is new, the oldest first."""
        for stamp, path in sorted(self._files(self._folder)):
            if self._done.get(path) != stamp and not self._stopping.is_set():
                self._try(path, stamp)

    def _run(self) -> None:
        while not self._stopping.is_set():
            self._wake.clear()
            due = self._quiet_at
            self.look()
            self._waiting = {path: waiting for path, waiting in self._waiting.items() if path.exists()}
            if self._quiet_at != due:
                self._guarded(self._folder, lambda: self._on_pause(False))
            elif due and time.monotonic() >= due:
                self._quiet_at = None
                self._guarded(self._folder, lambda: self._on_pause(True))
            is_busy = self._waiting or self._quiet_at
            self._wake.wait(_RETRY_SECONDS if is_busy else _RESCAN_SECONDS if self._observer else _POLL_SECONDS)

    def _files(self, folder: Path) -> Iterator[tuple[Stamp, Path]]:
        with suppress(OSError), os.scandir(folder) as entries:
            for entry in entries:
                path = Path(entry.path)
                with suppress(OSError):
                    if entry.name.startswith((".", "~")) or entry.name.lower().endswith(_UNFINISHED):
                        continue
                    if entry.is_dir(follow_symlinks=False) and path.resolve() != self._skip:
                        yield from self._files(path)
                    elif entry.is_file():
                        # On Windows the entry's own figures lag while a file is open.
                        yield ((stat := path.stat()).st_mtime_ns, stat.st_size), path

    def _try(self, path: Path, stamp: Stamp) -> None:
        is_expected = path.name.lower().endswith(_LOG_ENDINGS)
        try:
            if is_expected or may_be_a_game(path) is not False:
                self._hand_on(read_log(path, max_megabytes=self._max_megabytes))
        except FileError as error:
            is_unfinished = isinstance(error, IncompleteFileError) or stamp[1] < len("begin_save")
            if is_unfinished and not self._has_waited(path, stamp, is_locked=isinstance(error, LockedFileError)):
                return
            if is_expected:
                self._on_error(path, str(error))
        self._done[path] = stamp
        self._waiting.pop(path, None)

    def _has_waited(self, path: Path, stamp: Stamp, *, is_locked: bool) -> bool:
        now = time.monotonic()
        if path not in self._waiting or self._waiting[path].stamp != stamp:
            self._waiting[path] = _Waiting(stamp, now)
        return now - self._waiting[path].since >= (_LOCK_PATIENCE_SECONDS if is_locked else _PATIENCE_SECONDS)

    def _hand_on(self, log: Log) -> None:
        content = digest(log)
        if self._contents.get(log.path) == content:
            return
        self._contents[log.path] = content
        self._guarded(log.path, lambda: self._on_log(log))
        self._quiet_at = time.monotonic() + _QUIET_SECONDS

    def _guarded(self, path: Path, work: Callable[[], None]) -> None:
        try:
            work()
        except (FileError, UsageError) as error:
            self._on_error(path, str(error))
        except Exception as error:  # One odd file must not end an evening's watch.
            self._on_error(path, f"{path.name} could not be handled ({type(error).__name__}); please report that.")


def digest(log: Log) -> bytes:
    return hashlib.sha256(log.contents.data).digest()

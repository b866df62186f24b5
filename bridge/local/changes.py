"""Which files under a folder have come, changed or gone. Events only say where to look first."""
# ruff: noqa: PTH116, PTH118, PTH208

import os
import stat
import time
from collections.abc import Callable
from pathlib import Path

from bridge.local.folders import LOG_ENDINGS, trusted_stamp

Stamp = tuple[int, int, int]
Found = dict[str, Stamp | None]
"""By path; None for a file that is gone."""

_UNFINISHED = (".part", ".crdownload", ".tmp", ".download", ".partial")
_REST = 400
"""A chore rests so many times as long as it worked, so that three of them take under 1% of a core."""


class Chore:
    """Work that comes round again, the more seldom the more it costs."""

    def __init__(self, least_seconds: float, work: Callable[[], None]) -> None:
        self._least, self._work = least_seconds, work
        self.put_off()

    def put_off(self, seconds: float = 0) -> None:
        self.due = time.monotonic() + max(self._least, seconds)

    def run_if_due(self) -> None:
        if time.monotonic() >= self.due:
            start = time.thread_time()
            self._work()
            self.put_off((time.thread_time() - start) * _REST)


class Changes:
    """Paths are plain text here, which for thousands of files is several times cheaper."""

    def __init__(self, folder: Path, skip: Path | None) -> None:
        self._root, self._skip = str(folder), skip and os.path.realpath(skip)
        self._files: dict[str, Stamp] = {}
        self._folders: dict[str, tuple[int | None, set[str]]] = {}
        self._logs: set[str] = set()
        self._found: Found = {}

    def take(self) -> Found:
        found, self._found = self._found, {}
        return found

    def glance(self) -> None:
        """At the folders and the logs, which finds all but a change within a file of another name."""
        for path in {self._root, *self._folders, *self._logs}:
            self.look_at(path)

    def search(self) -> None:
        """At everything. Some shares do not even keep a folder's time."""
        self._folders = {path: (None, names) for path, (_, names) in self._folders.items()}
        for path in {self._root, *self._folders, *self._files}:
            self.look_at(path)

    def look_at(self, path: str) -> None:
        parent, name = os.path.split(path)
        if path != self._root:
            if parent not in self._folders or name.startswith((".", "~")) or name.lower().endswith(_UNFINISHED):
                return
            self._folders[parent][1].add(name)
        try:
            status = os.stat(path)
        except (FileNotFoundError, NotADirectoryError):
            self._forget(path)
            self._folders.get(parent, (None, set()))[1].discard(name)
            return
        except OSError:
            self._files.setdefault(path, (0, 0, 0))  # For the next search.
            return
        stamp = (status.st_mtime_ns, status.st_size, status.st_ctime_ns)
        if stat.S_ISDIR(status.st_mode):
            self._list(path, trusted_stamp(status))
        elif stat.S_ISREG(status.st_mode) and self._files.get(path) != stamp:
            self._files[path] = self._found[path] = stamp
            self._logs.update([path] if name.lower().endswith(LOG_ENDINGS) else ())

    def _list(self, path: str, stamp: int | None) -> None:
        if path not in self._folders and path != self._root and self._is_left_alone(path):
            return
        known, before = self._folders.setdefault(path, (None, set()))
        if stamp is None or stamp != known:
            try:
                names = set(os.listdir(path))
            except OSError:
                return  # It has no stamp, so each glance tries again.
            self._folders[path] = stamp, names
            for name in names ^ before:
                self.look_at(os.path.join(path, name))

    def _is_left_alone(self, folder: str) -> bool:
        return Path(folder).is_symlink() or os.path.realpath(folder) == self._skip

    def _forget(self, path: str) -> None:
        if self._files.pop(path, None):
            self._found[path] = None
            self._logs.discard(path)
        for name in self._folders.pop(path, (None, ()))[1]:
            self._forget(os.path.join(path, name))

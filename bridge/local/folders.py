"""The saves, logs and modules in a folder. Each name is looked into once, since Downloads may hold thousands."""

import os
import time
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from parsers.container import read_contents
from parsers.errors import MAX_MEGABYTES, FileError, LockedFileError

LOG_ENDINGS = (".vlog", ".vsav")
MODULE_ENDINGS = (".vmod", ".mod")
_BEGINNINGS = (b"!V", b"VOBS", b"VOXZ", b"begin_save", b"\xef\xbb\xbfbegin_save")
_SETTLED_SECONDS = 5


@dataclass(slots=True)
class _Listing:
    stamp: int | None = None
    names: set[str] = field(default_factory=set)
    modules: set[str] = field(default_factory=set)
    undecided: set[str] = field(default_factory=set)
    """All but what is surely no game."""

    def add(self, names: set[str]) -> None:
        self.names |= names
        shown = {name for name in names if not name.startswith(".")}
        self.undecided |= shown
        self.modules |= {name for name in shown if name.lower().endswith(MODULE_ENDINGS)}

    def drop(self, names: set[str]) -> None:
        for known in (self.names, self.modules, self.undecided):
            known -= names


def games_in(folder: Path) -> list[Path]:
    """By name or by content. Raises `OSError`."""
    listing = _listed(folder)
    paths = [folder / name for name in sorted(listing.undecided)]
    return [path for path in paths if is_a_game(path, listing)]


def modules_in(folder: Path) -> list[Path]:
    """Raises `OSError`."""
    return [folder / name for name in sorted(_listed(folder).modules)]


def is_a_game(path: Path, listing: _Listing | None = None) -> bool | None:
    """None for a file that is locked. The answer is kept for `games_in`."""
    listing = listing or _listing(path.parent.absolute())
    listing.undecided.add(path.name)
    try:
        if path.name.lower().endswith(LOG_ENDINGS):
            return path.is_file()
        status = path.stat()
        is_game = path.is_file() and _holds_a_game(path, (status.st_mtime_ns, status.st_size))
    except (OSError, LockedFileError):
        return None
    if not is_game and time.time() - status.st_mtime > _SETTLED_SECONDS:  # Else it may still be being written.
        listing.undecided.discard(path.name)
    return is_game


def take_note(path: Path) -> None:
    """From a watcher, which tells of every file that comes or goes, so that the folder need not be listed again."""
    listing = _listing(path.parent.absolute())
    with suppress(OSError):
        listing.stamp = path.parent.stat().st_mtime_ns if listing.names else None
        if listing.names and path.exists():
            listing.add({path.name})
        else:
            listing.drop({path.name})


def trusted_stamp(status: os.stat_result) -> int | None:
    """A folder's time, unless a further change could fall into the same tick of its clock."""
    tick = 0.02 if status.st_mtime_ns % 10**9 else 2
    return status.st_mtime_ns if abs(time.time() - status.st_mtime) > tick else None


@lru_cache(maxsize=64)
def _listing(folder: Path) -> _Listing:
    return _Listing()


def _listed(folder: Path) -> _Listing:
    listing, status = _listing(folder.absolute()), folder.stat()
    if status.st_mtime_ns != listing.stamp:
        names = set(os.listdir(folder))  # noqa: PTH208 (a Path for each would cost more than the listing)
        listing.drop(listing.names - names)
        listing.add(names - listing.names)
        listing.stamp = trusted_stamp(status)
    return listing


@lru_cache(maxsize=256)
def _holds_a_game(path: Path, stamp: object) -> bool:
    with path.open("rb") as stream:
        head = stream.read(256)
    if not head.startswith(b"PK") or b"savedGame" in head:
        return head.startswith((b"PK", *_BEGINNINGS))
    try:
        return not path.name.lower().endswith((".vmod", ".vmdx")) and bool(read_contents(path, MAX_MEGABYTES))
    except LockedFileError:
        raise
    except FileError:
        return False

"""Finds a game's files by their content, and remembers their events."""

from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache, partial
from pathlib import Path

from bridge.binding.binding import Binding
from bridge.events.log import LogEvents, read_events
from parsers import FileError, Log, Module, read_log

_SUFFIXES = (".vlog", ".vsav")
_REMEMBERED = 2000
_kept: dict[Path, tuple[object, object, LogEvents]] = {}


def events_of(
    path: Path, module: Module | None, binding: Binding | None, max_megabytes: int, log: Log | None = None
) -> LogEvents:
    """Kept until the file changes, so a watcher reads each once. `log` is the file, if open. Raises `FileError`."""
    stamp, how = _stamp(path), (module, binding, max_megabytes)
    if path not in _kept or _kept[path][:2] != (stamp, how):
        reopen = partial(read_log, path, max_megabytes=max_megabytes)
        _kept[path] = stamp, how, read_events(log or reopen(), module, binding, reopen)
        if len(_kept) > _REMEMBERED:
            del _kept[next(iter(_kept))]
    return _kept[path][2]


def kept_events(path: Path) -> LogEvents | None:
    return _kept[path][2] if path in _kept and _kept[path][0] == _stamp(path) else None


def may_be_a_game(path: Path) -> bool | None:
    """By its name or its first bytes. None for a zip, which may hold anything, and for a file that is locked."""
    with suppress(OSError):
        return path.suffix.lower() in _SUFFIXES or _begins_as_a_game(path, _stamp(path))
    return None


def gather(paths: Iterable[Path]) -> dict[Path, bool]:
    """The files that may be games, each once, and whether it must be one: a folder also holds other things."""
    found: dict[Path, tuple[Path, bool]] = {}
    for path in paths:
        for file, expected in _in_folder(path) if path.is_dir() else [(path, True)]:
            first, was_expected = found.get(real := file.resolve(), (file, False))
            found[real] = first, expected or was_expected
    return dict(found.values())


def _in_folder(folder: Path) -> Iterable[tuple[Path, bool]]:
    try:
        files = sorted(file for file in folder.iterdir() if file.is_file() and not file.name.startswith("."))
    except OSError as error:
        raise FileError(f"{folder} cannot be opened ({error.strerror}); choose a folder that you may read.") from None
    return ((file, bool(is_game)) for file in files if (is_game := may_be_a_game(file)) is not False)


@lru_cache(maxsize=_REMEMBERED)
def _begins_as_a_game(path: Path, stamp: object) -> bool | None:
    with path.open("rb") as stream:
        head = stream.read(256)
    if head.startswith(b"PK"):
        return b"savedGame" in head or (False if path.suffix.lower() in (".vmod", ".vmdx") else None)
    return head.startswith((b"!V", b"begin_save", b"\xef\xbb\xbfbegin_save"))


def _stamp(path: Path) -> tuple[int, int, int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns

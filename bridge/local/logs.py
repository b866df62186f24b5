"""Finds a game's files by their content, and remembers their events."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path

from bridge.binding.binding import Binding
from bridge.events.log import LogEvents, read_events
from bridge.local.folders import games_in
from parsers import FileError, Log, Module, read_log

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


def gather(paths: Iterable[Path]) -> list[Path]:
    """These files, and the saves and logs in these folders, each once."""
    found: dict[Path, Path] = {}
    for path in paths:
        try:
            files = games_in(path) if path.is_dir() else [path]
        except OSError as error:
            raise FileError(f"{path} cannot be opened ({error.strerror}); choose one that you may read.") from None
        for file in files:
            found.setdefault(file.resolve(), file)
    return list(found.values())


def _stamp(path: Path) -> tuple[int, int, int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns

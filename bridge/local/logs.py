"""Finds a game's files by their content, and remembers their summaries."""

from collections import OrderedDict
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from threading import Lock

from bridge.events.log import Summary, summarize
from bridge.local.modules import find_module, open_module
from bridge.mail.findings import Finding
from bridge.text.errors import UsageError
from parsers import FileError, Log, Module, read_log

Progress = Callable[[int, int], None]
"""Told how many files are done, and of how many."""

_SUFFIXES = (".vlog", ".vsav")
_REMEMBERED = 1000


class Shelf:
    """Summaries, kept until their files change: a watcher checks the whole game for each log that arrives."""

    def __init__(self) -> None:
        self._kept: OrderedDict[tuple[Path, Path], tuple[object, Summary]] = OrderedDict()
        self._lock = Lock()

    def summary(
        self,
        path: Path,
        max_megabytes: int,
        fits: Callable[[Summary], bool],
        module_for: Callable[[Log], Module | None],
    ) -> Summary:
        """`fits` says whether a kept summary was made with the right module. Raises `FileError`."""
        key, stamp = (path, path.absolute()), (_stamp(path), max_megabytes)
        with self._lock:
            kept_stamp, kept = self._kept.get(key, (None, None))
        if kept and kept_stamp == stamp and fits(kept):
            return kept
        log = read_log(path, max_megabytes=max_megabytes)
        summary = summarize(log, module_for(log))
        with self._lock:
            self._kept[key] = stamp, summary
            if len(self._kept) > _REMEMBERED:
                self._kept.popitem(last=False)
        return summary


SHELF = Shelf()


def read_all(
    paths: list[Path], module_path: Path | None, max_megabytes: int, progress: Progress | None
) -> tuple[list[Summary], list[Finding]]:
    """The files' summaries, and a finding for each that cannot be read."""
    modules: dict[str | None, Module | None] = {}
    named = open_module(module_path) if module_path else None

    def module_for(log: Log) -> Module | None:
        # One module for all versions of it, so that the same place is always read the same way.
        if log.module_name not in modules:
            modules[log.module_name] = find_module(log, module_path)
        return modules[log.module_name]

    def fits(kept: Summary) -> bool:
        return (
            kept.module is named if named else kept.module_name in modules and kept.module is modules[kept.module_name]
        )

    files, errors = [], {}
    candidates = gather(paths)
    for done, (path, expected) in enumerate(candidates.items(), 1):
        try:
            files.append(SHELF.summary(path, max_megabytes, fits, module_for))
        except FileError as error:
            if expected:
                errors[path] = error
        if progress:
            progress(done, len(candidates))
    if not files:
        where = ", ".join(map(str, paths))
        raise next(
            iter(errors.values()), UsageError(f"There is no save or log in {where}; name the folder of the logs.")
        )
    return files, [Finding(str(error), path, kind="unreadable") for path, error in errors.items()]


def gather(paths: Iterable[Path]) -> dict[Path, bool]:
    """The files that may be games, each once, and whether it must be one: a folder also holds other things."""
    found: dict[Path, tuple[Path, bool]] = {}
    for path in paths:
        for file, expected in _in_folder(path) if path.is_dir() else [(path, True)]:
            first, was_expected = found.get(file.resolve(), (file, False))
            found[file.resolve()] = first, expected or was_expected
    return dict(found.values())


def _in_folder(folder: Path) -> Iterable[tuple[Path, bool]]:
    try:
        files = sorted(file for file in folder.iterdir() if file.is_file() and not file.name.startswith("."))
    except OSError as error:
        raise FileError(f"{folder} cannot be opened ({error.strerror}); choose a folder that you may read.") from None
    for file in files:
        head = b""
        with suppress(OSError), file.open("rb") as stream:
            head = stream.read(256)
        is_zip = head.startswith(b"PK")
        is_game = b"savedGame" in head if is_zip else head.startswith((b"!V", b"begin_save", b"\xef\xbb\xbfbegin_save"))
        if is_game or file.suffix.lower() in _SUFFIXES:
            yield file, True
        elif is_zip and file.suffix.lower() not in (".vmod", ".vmdx"):
            yield file, False


def _stamp(path: Path) -> tuple[int, int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_size, status.st_mtime_ns, status.st_ctime_ns

"""Finds the module that a save or log was played on."""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from bridge.events.versions import mismatch
from bridge.local.folders import modules_in
from bridge.local.settings import load_settings, save_settings
from bridge.text.errors import UsageError
from parsers import FileError, Log, Module, read_module
from parsers.installed import recent_modules
from parsers.module import extension_files, read_identity

_REMEMBERED = 50


def find_module(log: Log, named: Path | None = None) -> Module | None:
    """The one named; else one of the log's name, from beside the log, from earlier runs, or from VASSAL's list."""
    if named:
        module = open_module(named)
        remember(named)
        return module
    if log.module_name is None:
        return _by_maps(log)
    other_versions = []
    for path in _candidates(log):
        with suppress(FileError):
            name, version = read_identity(path)
            if (name, version) == (log.module_name, log.module_version):
                return open_module(path)
            if name == log.module_name:
                other_versions.append(path)
    return open_module(other_versions[0]) if other_versions else _by_maps(log, beside_only=True)


def require_module(log: Log, named: Path | None = None) -> Module:
    if module := find_module(log, named):
        return module
    wanted = f'the module "{log.module_name}"' if log.module_name else "its module"
    raise UsageError(f"{log.path.name} needs {wanted}; put the .vmod beside it, or name it once with --module.")


def warnings(log: Log, module: Module | None) -> list[str]:
    """For a command that can do without the module."""
    if module:
        return [warning] if (warning := mismatch(log.path.name, log.module_name, log.module_version, module)) else []
    wanted = f'The module "{log.module_name}"' if log.module_name else "The module"
    return [f"{wanted} was not found, so places are coordinates and private maps are a guess; name it with --module."]


def open_module(path: Path) -> Module:
    """Kept between calls until the file or its extensions change, so that a watcher reads it once."""
    stamps = []
    with suppress(OSError, ValueError):
        stamps.append(_stamp(path))
        stamps += map(_stamp, extension_files(path))
    return _read(path.absolute(), tuple(stamps))


def remember(path: Path) -> None:
    settings = load_settings()
    name = str(path.resolve())
    if settings.modules[:1] != [name]:
        settings.modules = list(dict.fromkeys([name, *settings.modules]))[:_REMEMBERED]
        save_settings(settings)


def _stamp(path: Path) -> tuple[str, int, int]:
    status = path.stat()
    return path.name, status.st_mtime_ns, status.st_size


@lru_cache(maxsize=4)
def _read(path: Path, stamps: object) -> Module:
    return read_module(path)


def _candidates(log: Log) -> Iterator[Path]:
    yield from _beside(log, levels=4)
    yield from map(Path, load_settings().modules)
    yield from recent_modules()


def _beside(log: Log, levels: int) -> Iterator[Path]:
    for folder in list(log.path.absolute().parents)[:levels]:
        with suppress(OSError):
            yield from modules_in(folder)


def _by_maps(log: Log, *, beside_only: bool = False) -> Module | None:
    """Without a name to go by, a module fits if it has every map and board that the file uses."""
    laid = log.saved_boards
    beside = list(_beside(log, levels=2))
    for path in beside if beside_only else dict.fromkeys(_candidates(log)):
        with suppress(FileError):
            module = open_module(path)
            maps = [(module.maps.get(module.map_names.get(name, "")), boards) for name, boards in laid.items()]
            fits = [bool(found and all(b.name in found.boards for b in boards)) for found, boards in maps]
            # A lone module beside the file may be of another version, with a map more or less.
            if (fits and all(fits)) or (beside == [path] and (any(fits) or (not fits and log.module_name is None))):
                return module
    return None

"""What we may replace: only a file of our own making, from the same source."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import count
from pathlib import Path

from bridge.events import prefixes
from bridge.text.errors import UsageError
from parsers import FileError, Log, read_log
from parsers.commands import Chat, Command
from parsers.container import unpack
from parsers.writer import is_ours

Claim = Callable[[Path], bool]
"""Whether a file that exists may be replaced."""

_REMARKS = (prefixes.NOTE, prefixes.CARRIED, prefixes.SEAM)


def as_overlay_of(log: Log) -> Claim:
    """For a file that holds this log, and only our suggestions beside it."""
    return _ours(lambda old: _play(old, (prefixes.OVERLAY,)) == _play(log, (prefixes.OVERLAY,)))


def as_annotated(content: bytes) -> Claim:
    """For an annotated log whose game these bytes hold too, or go on with."""

    def is_contained(old: Log) -> bool:
        before, now = _play(old, _REMARKS), _play(Log(old.path, unpack(content, old.path.name)), _REMARKS)
        return before == now[: len(before)] and is_annotated(old)

    return _ours(is_contained)


def is_annotated(log: Log) -> bool:
    return is_ours(log) and any(_says(step.commands, (prefixes.NOTE,)) for step in log.record)


def claimed(path: Path, claim: Claim, what: str) -> Path:
    """For a name that the user chose."""
    if not _is_free(path, claim):
        raise UsageError(f"{path.name} is there already, and is not {what}, so it is left alone; give -o another name.")
    return path


def first_free(path: Path, claim: Claim) -> Path:
    """For a name that we chose."""
    names = (path if number == 1 else path.with_stem(f"{path.stem} {number}") for number in count(1))
    return next(name for name in names if _is_free(name, claim))


def refuse_inputs(out: Path, inputs: Iterable[Path | None]) -> None:
    with suppress(OSError):
        if out.exists() and any(path and path.exists() and path.samefile(out) for path in inputs):
            raise UsageError(f"{out.name} is one of the files to read, which we never change; give -o another name.")


def _is_free(path: Path, claim: Claim) -> bool:
    try:
        size = path.stat().st_size
    except OSError:
        return True  # If it cannot be written either, the writer says why.
    with suppress(FileError, OSError):
        return path.is_file() and (size == 0 or claim(path))
    return False


def _ours(test: Callable[[Log], bool]) -> Claim:
    return lambda path: is_ours(old := read_log(path)) and test(old)


def _play(log: Log, but: tuple[str, ...]) -> list[bytes | Command]:
    """The saved position and the commands, without the steps in which we say one of these things."""
    steps = (step for step in log.record if not _says(step.commands, but))
    return [log.contents.data[: log.steps_offset], *(command for step in steps for command in step.commands)]


def _says(commands: Iterable[Command], beginnings: tuple[str, ...]) -> bool:
    return any(isinstance(command, Chat) and command.text.startswith(beginnings) for command in commands)

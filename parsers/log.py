"""A save or log: a position, and the steps that follow it."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from operator import itemgetter
from os import PathLike
from pathlib import Path
from typing import AnyStr

from parsers.collector import paused
from parsers.commands import LaidBoard, SetBoards, decode
from parsers.container import Contents, read_contents
from parsers.errors import (
    BYTES_PER_COMMAND,
    MAX_COMMAND_MEGABYTES,
    MAX_MEGABYTES,
    MAX_NESTING,
    FileError,
    IncompleteFileError,
    too_large,
)
from parsers.module import Module
from parsers.position import Position
from parsers.steps import Step, mark_undone

ESC = b"\x1b"
LOG = b"LOG\t"
MUTED = b"vassal-bridge-muted\t"
"""VASSAL skips a command that it does not know, so a short overlay keeps the record of chat and dice behind this."""
SIGNATURE = b"vassal-bridge\t1"
"""Ends each file that we write, with the version of what we add to VASSAL's format. VASSAL skips this too."""
_SLICE = 1 << 20
# Some saves are mostly empty stacks. Picking them out while splitting spares each a turn through Python.
_COMMAND_OR_EMPTY_STACK = re.compile(
    r"\x1b(?:\+/([0-9]+)/stack/([^;\x1b]*;[-0-9]+;[-0-9]+)(?:;@@[-0-9]+)?\\{0,99}(?=\x1b|\Z))?"
)


class Log:
    """A save is a log without steps."""

    def __init__(self, path: Path, contents: Contents) -> None:
        self.path = path
        self.contents = contents
        self.module_name = contents.facts.get("moduledata/name")
        version = contents.facts.get("moduledata/version") or contents.facts.get("savedata/version")
        self.module_version = version and version.strip()
        saved = contents.facts.get("savedata/dateSaved", "")
        self.saved_at = int(saved) / 1000 if saved.isascii() and saved.isdigit() and len(saved) < 15 else None
        self.steps_offset = _end_of_position(contents.data, path.name)

    @cached_property
    @paused()
    def record(self) -> list[Step]:
        """All that follows the saved position, in the order that VASSAL runs it."""
        opening: list[Step] = []
        steps: list[Step] = []
        for raw, leaves in _top_level(self._slices(self.steps_offset + 1, len(self.contents.data)), self.path.name):
            texts = [leaf.removeprefix(LOG).removeprefix(MUTED).decode(errors="replace") for leaf in leaves]
            commands = [decode(text) for text in texts if text not in ("", "null")]
            if not raw.startswith(LOG):
                opening += [Step(0, commands, raw)] if commands and raw != SIGNATURE else []
            elif {*texts} != {"null"}:
                steps.append(Step(len(steps) + 1, commands, raw))
        mark_undone(opening + steps)
        return opening + steps

    @cached_property
    def steps(self) -> list[Step]:
        return [step for step in self.record if step.number]

    @cached_property
    def saved_boards(self) -> dict[str, list[LaidBoard]]:
        """The boards of the saved position by their map's id, found without reading the pieces."""
        data, found, end = self.contents.data, {}, 0
        while (at := data.find(b"BoardPicker\t", end, self.steps_offset)) >= 0:
            start, end = data.rfind(ESC, 0, at) + 1, data.find(ESC, at)
            for text in self._slices(start, end):
                if isinstance(command := decode(text.rstrip(b"\\").decode(errors="replace")), SetBoards):
                    found[command.map] = command.boards
        return found

    @paused()
    def saved_position(self, module: Module | None = None) -> Position:
        """The position as it was saved, before anything in `record`."""
        position, name = Position(module), self.path.name
        for data in self._slices(0, self.steps_offset):
            parts = _COMMAND_OR_EMPTY_STACK.split("\x1b" + data.decode(errors="replace"))
            position.hold_empty_stacks(filter(itemgetter(0), zip(parts[1::3], parts[2::3], strict=True)))
            position.load(_bare(text, "\\", name) for text in filter(None, parts[::3]))
        return position

    def position(self, module: Module | None = None, step: int | None = None) -> Position:
        """The position after `step` steps, or after all."""
        if step is not None and not 0 <= step <= len(self.steps):
            raise FileError(f"{self.path.name} has no step {step}; choose one from 0 to {len(self.steps)}.")
        position = self.saved_position(module)
        for played in self.record:
            if step is None or played.number <= step:
                position.play(played.commands)
        return position

    def _slices(self, start: int, stop: int) -> Iterator[bytes]:
        """Whole commands, about a megabyte at a time, so that no step of reading copies the whole file."""
        data = self.contents.data
        while start < stop:
            end = data.find(ESC, start + _SLICE, stop)
            end = stop if end < 0 else end
            if end - max(start, data.rfind(ESC, start, end)) > MAX_COMMAND_MEGABYTES << 20:
                raise FileError(
                    f"{self.path.name} has a command over the limit of {MAX_COMMAND_MEGABYTES} MB; get a new copy."
                )
            yield data[start:end]
            start = end + 1


def read_log(path: str | PathLike[str], *, max_megabytes: int = MAX_MEGABYTES) -> Log:
    """Read a save or log, whatever its name. Raises `FileError`. The file is closed on return."""
    path = Path(path)
    contents = read_contents(path, max_megabytes)
    limit = (max_megabytes << 20) // BYTES_PER_COMMAND
    if len(contents.data) > limit and contents.data.count(ESC) > limit:
        raise too_large(f"{path.name} holds more than the limit of {limit:,} commands")
    return Log(path, contents)


def _end_of_position(data: bytes, name: str) -> int:
    start = data.find(ESC + b"end_save")
    if start < 0:
        raise IncompleteFileError(f"{name} is cut short in the middle of its position; ask for it again.")
    end = data.find(ESC, start + 1)
    return len(data) if end < 0 else end


def _top_level(slices: Iterable[bytes], name: str) -> Iterator[tuple[bytes, list[bytes]]]:
    """Each top-level command, as its bytes and as its flattened tree. Backslashes before an ESC mean nesting."""
    held: list[bytes] = []
    for data in slices:
        for part in data.split(ESC):
            if part.endswith(b"\\"):
                held.append(part)
            elif held:
                yield ESC.join([*held, part]), [*(_bare(nested, b"\\", name) for nested in held), part]
                held = []
            else:
                yield part, [part]
    if held:
        yield ESC.join(held), [*(_bare(nested, b"\\", name) for nested in held[:-1]), held[-1]]


def _bare(part: AnyStr, backslash: AnyStr, name: str) -> AnyStr:
    bare = part.rstrip(backslash)
    if len(part) - len(bare) > MAX_NESTING:
        raise FileError(f"{name} nests commands past the limit of {MAX_NESTING:,} levels; ask for a new copy.")
    return bare

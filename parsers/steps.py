"""The steps of a log, and which of them each undo takes back."""

from __future__ import annotations

import re
from collections import defaultdict
from dataclasses import dataclass, field

from parsers.commands import Chat, Command, UndoMark

# The echo is in the language of the player who undoes.
_ECHO = re.compile(r"\* (?:UNDO|DESHACER|ONGEDAAN MAKEN|FORTRYD|Annulation|ANNULLA|WSTECZ|巻き戻し|撤销)[:\uff1a] ")
_LONGEST_CHAIN = 100  # Of undos that undo one another. Players reach two or three.


@dataclass(slots=True, eq=False)
class Step:
    """One press of Step Forward."""

    number: int
    """From 1; 0 for commands that run as the file opens."""
    commands: list[Command] = field(repr=False)
    raw: bytes = field(repr=False)
    undone: bool = False
    undoes: Step | None = field(default=None, repr=False)
    chat: list[str] = field(init=False, repr=False)
    is_undo: bool = field(init=False, repr=False)

    def __post_init__(self) -> None:
        self.chat = [command.text for command in self.commands if isinstance(command, Chat)]
        # Before VASSAL 3.6.7 only the echo in the chat marks an undo.
        self.is_undo = UndoMark in map(type, self.commands) or any(map(_ECHO.match, self.chat))

    @property
    def stands(self) -> bool:
        """Neither an undo nor undone."""
        return not self.undone and not self.is_undo


def echoed(line: str) -> str | None:
    """The chat line that an undo repeats; None if this is no echo."""
    match = _ECHO.match(line)
    return line[match.end() :] if match else None


def mark_undone(steps: list[Step]) -> None:
    """An undo echoes its step's chat, which finds the step; one without chat takes back the latest silent step.

    VASSAL can also undo an undo, and that brings the first step back.
    """
    standing: defaultdict[tuple[str, ...], list[Step]] = defaultdict(list)
    for step in steps if any(step.is_undo for step in steps) else ():
        if step.is_undo:
            like = standing[tuple(sorted(echoed(line) or line for line in step.chat))]
            index = next((n for n in range(len(like) - 1, -1, -1)[:50] if _is_inverse(step, like[n])), None)
            if index is not None:
                step.undoes = like.pop(index)
                _set_undone(step.undoes, standing)
        standing[tuple(sorted(step.chat))].append(step)


def _set_undone(step: Step, standing: defaultdict[tuple[str, ...], list[Step]]) -> None:
    target: Step | None = step
    undone = True
    for _ in range(_LONGEST_CHAIN):
        if target is None:
            break
        if target.undone and not undone:
            standing[tuple(sorted(target.chat))].append(target)
        target.undone = undone
        target, undone = target.undoes, not undone


def _is_inverse(undo: Step, step: Step) -> bool:
    touched = _pieces(undo)
    return bool(undo.chat or touched & _pieces(step) or not (touched or _pieces(step) or step.is_undo))


def _pieces(step: Step) -> set[str]:
    return {piece_id for command in step.commands if (piece_id := getattr(command, "id", None))}

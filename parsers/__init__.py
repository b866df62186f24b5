"""Reads and writes VASSAL's saves, logs and modules. Knows no game. See docs/library.md."""

from importlib import import_module
from typing import TYPE_CHECKING

from parsers.chat import Talk, read_talk
from parsers.errors import FileError
from parsers.log import Log, read_log
from parsers.module import Module, read_module
from parsers.piece import Piece
from parsers.position import Position
from parsers.steps import Step

if TYPE_CHECKING:
    from parsers.dice import Roll, read_rolls
    from parsers.writer import with_remarks
else:

    def __getattr__(name):
        """Dice and writing load on first use, since most readers need neither."""
        if name not in __all__:
            raise AttributeError(f"module 'parsers' has no attribute {name!r}")
        return getattr(import_module("parsers.writer" if name == "with_remarks" else "parsers.dice"), name)


__all__ = [
    "FileError",
    "Log",
    "Module",
    "Piece",
    "Position",
    "Roll",
    "Step",
    "Talk",
    "read_log",
    "read_module",
    "read_rolls",
    "read_talk",
    "with_remarks",
]

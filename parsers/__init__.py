"""Reads and writes VASSAL's saves, logs and modules. Knows no game. See docs/library.md."""

from parsers.chat import Talk, read_talk
from parsers.errors import FileError
from parsers.log import Log, Step, read_log
from parsers.module import Module, read_module
from parsers.piece import Piece
from parsers.position import Position

__all__ = ["FileError", "Log", "Module", "Piece", "Position", "Step", "Talk", "read_log", "read_module", "read_talk"]

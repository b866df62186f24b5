"""The commands of a save or log. One that is not understood stays as its text."""

from collections.abc import Callable
from dataclasses import dataclass, field

import parsers.tokens as tokens


@dataclass(slots=True)
class AddPiece:
    id: str
    type: str = field(repr=False)
    state: str = field(repr=False)


@dataclass(slots=True)
class RemovePiece:
    id: str


@dataclass(slots=True)
class ChangePiece:
    id: str
    new: str = field(repr=False)
    old: str | None = field(repr=False)


@dataclass(slots=True)
class Spot:
    """A point on a map, and the piece just below in the stack there."""

    map: str | None
    x: int
    y: int
    under: str | None = None


@dataclass(slots=True)
class MovePiece:
    id: str
    new: Spot
    old: Spot
    password: str = field(default="", repr=False)


@dataclass(slots=True)
class Chat:
    text: str


@dataclass(slots=True)
class SetProperty:
    name: str
    value: str
    container: str
    old: str | None = None
    """None where the command is part of a saved position."""


@dataclass(slots=True)
class LaidBoard:
    name: str
    reversed: bool
    column: int
    row: int


@dataclass(slots=True)
class SetBoards:
    map: str
    boards: list[LaidBoard]


@dataclass(slots=True)
class Player:
    password: str = field(repr=False)
    name: str
    side: str


@dataclass(slots=True)
class ShowDice:
    button: str
    faces: list[int]


@dataclass(slots=True)
class UndoMark:
    begins: bool


@dataclass(slots=True)
class Unknown:
    text: str = field(repr=False)


OnPiece = AddPiece | RemovePiece | ChangePiece | MovePiece
Command = OnPiece | Chat | SetProperty | SetBoards | Player | ShowDice | UndoMark | Unknown


def decode(text: str) -> Command:
    if text.startswith("CHAT"):
        return Chat(text[4:])
    try:
        if text[1:2] == "/" and (on_piece := _PIECE_COMMANDS.get(text[0])):
            return on_piece(tokens.split(text, "/")[1:])
        name, _, rest = text.partition("\t")
        if name == "GlobalProperty":
            _, key, value, *container = tokens.split(rest, ";")
            return SetProperty(key, value, tokens.field(container, 0))
        if name.endswith("BoardPicker") and rest:
            return SetBoards(name.removesuffix("BoardPicker"), _boards(tokens.split(rest, "\t")))
        if named := _NAMED_COMMANDS.get(name):
            return named(tokens.split(rest, "\t"))
    except (ValueError, IndexError):
        pass
    return Unknown(text)


def encode(command: Command) -> str:
    """The text of a command that we make. Commands read from a file are copied, never encoded again."""
    match command:
        case AddPiece():
            return tokens.join(("+", command.id, command.type, command.state), "/")
        case RemovePiece():
            return f"-/{command.id}"
        case ChangePiece():
            return tokens.join(("D", command.id, command.new, *filter(None, [command.old])), "/")
        case MovePiece():
            spots = [(s.map or "null", str(s.x), str(s.y), s.under or "null") for s in (command.new, command.old)]
            return tokens.join(("M", command.id, *spots[0], *spots[1], command.password), "/")
        case Chat():
            return "CHAT" + command.text
        case SetProperty():
            values = (command.name, command.old or "", command.value, command.container)
            return tokens.join(("MutableProperty", *values), "\t")
        case Unknown():
            return command.text
    raise TypeError(f"{type(command).__name__} commands are read, never written")


def _spot(fields: list[str]) -> Spot:
    map_name, x, y, under = fields
    return Spot(None if map_name == "null" else map_name, _whole(x), _whole(y), None if under == "null" else under)


def _whole(text: str) -> int:
    if abs(value := int(text)) >= 2**31:
        raise ValueError(text)
    return value


def _boards(fields: list[str]) -> list[LaidBoard]:
    boards = []
    for index in range(0, len(fields), 3):
        name, *flags = tokens.split(fields[index], "/")
        column, row = (tokens.number(tokens.field(fields, index + n)) for n in (1, 2))
        boards.append(LaidBoard(name, flags[:1] == ["rev"], column, row))
    return boards


_PIECE_COMMANDS: dict[str, Callable[[list[str]], Command]] = {
    "+": lambda f: AddPiece(f[0], f[1], f[2]),
    "-": lambda f: RemovePiece(f[0]),
    "D": lambda f: ChangePiece(f[0], f[1], f[2] if len(f) > 2 else None),
    "M": lambda f: MovePiece(f[0], _spot(f[1:5]), _spot(f[5:9]), tokens.field(f, 9)),
}
_NAMED_COMMANDS: dict[str, Callable[[list[str]], Command]] = {
    "MutableProperty": lambda f: SetProperty(f[0], f[2], tokens.field(f, 3), f[1]),
    "PLAYER": lambda f: Player(f[0], f[1], f[2]),
    "SHOW_RESULTS": lambda f: ShowDice(f[0], [int(face) for face in f[1:]]),
    "UNDO": lambda f: UndoMark(f[0] == "true"),
}

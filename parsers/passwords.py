"""Where VASSAL keeps the players' passwords, which is in clear."""

from collections.abc import Iterator

from parsers.commands import AddPiece, ChangePiece, Command, MovePiece, Player, Unknown
from parsers.log import Log
from parsers.piece import Piece
from parsers.position import Position
from parsers.tokens import split

_OWNERS = {"UNMASK": slice(1, None), "PNOTE": slice(1, 2), "SNOTE": slice(2, 3)}
"""The fields of a command that hold passwords."""
_NOBODY = {"", "null", "nobody"}


def passwords(log: Log, position: Position) -> set[str]:
    """Every owner named in the log or the position. Some are sides, where a module hides by side."""
    found = {player.password for player in position.players}
    for piece in position.pieces.values():
        found.update(_owners(piece))
    types = {piece.id: piece.type for piece in position.pieces.values()}
    for command in (*log.saved_commands("PLAYER", *_OWNERS), *(c for step in log.record for c in step.commands)):
        found.update(_named(command, types))
    return found - _NOBODY


def _named(command: Command, types: dict[str, str]) -> Iterator[str]:
    match command:
        case MovePiece() | Player():
            yield command.password
        case AddPiece():
            types[command.id] = command.type
            yield from _owners(Piece.loose(command.type, command.state))
        case ChangePiece() if _can_be_owned(piece_type := types.get(command.id, "")):
            for state in filter(None, (command.new, command.old)):
                yield from _owners(Piece.loose(piece_type, state))
        case Unknown() if fields := _OWNERS.get(command.text.partition("\t")[0]):
            yield from split(command.text, "\t")[fields]


def _owners(piece: Piece) -> Iterator[str]:
    if _can_be_owned(piece.type):
        for trait in piece.traits("obs", "hide", "restrict"):
            state = piece.state_of(trait)
            yield split(state, ";")[0] if trait.kind == "obs" else state


def _can_be_owned(piece_type: str) -> bool:
    return "obs;" in piece_type or "hide;" in piece_type or "restrict;" in piece_type

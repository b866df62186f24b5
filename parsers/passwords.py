"""Where VASSAL keeps the players' passwords, which is in clear."""

from collections.abc import Iterable, Iterator

from parsers.commands import AddPiece, ChangePiece, Command, MovePiece, Player, Unknown
from parsers.log import Log
from parsers.piece import Piece
from parsers.position import Position
from parsers.steps import Step
from parsers.tokens import field, split, split_chain
from parsers.traits import Trait

_OWNERS = {"UNMASK": slice(1, None), "PNOTE": slice(1, 2), "SNOTE": slice(2, 3), "PYREMOVE": slice(1, 2)}
"""The fields of a command that hold passwords."""
_OWNED = ("obs", "hide", "restrict")
_NOBODY = {"", "null", "nobody", "true", "false"}


def passwords(log: Log, position: Position) -> set[str]:
    """Every owner named in the log or the position. Some are sides, where a module hides by side."""
    return {owner for piece in position.pieces.values() for owner in owners(piece)} | in_commands(log.record, position)


def in_commands(steps: Iterable[Step], position: Position) -> set[str]:
    """Those in the roster, the notes and the steps."""
    found: set[str] = set()
    pieces = dict(position.pieces)
    for command in (*position.players, *position.unknown, *(c for step in steps for c in step.commands)):
        found.update(_named(command, pieces))
    return found - _NOBODY


def _named(command: Command, pieces: dict[str, Piece]) -> Iterator[str]:
    match command:
        case MovePiece() | Player():
            yield command.password
        case AddPiece():
            pieces[command.id] = Piece.loose(command.type, command.state)
            yield from owners(pieces[command.id])
        case ChangePiece() if traits := (command.id in pieces and pieces[command.id].traits(*_OWNED)):
            for state in filter(None, (command.new, command.old)):
                yield from _in_states(traits, split_chain(state))
        case Unknown() if fields := _OWNERS.get(command.text.partition("\t")[0]):
            yield from split(command.text, "\t")[fields]


def owners(piece: Piece) -> list[str]:
    traits = piece.traits(*_OWNED)
    return [owner for owner in _in_states(traits, piece.states) if owner not in _NOBODY] if traits else []


def _in_states(traits: list[Trait], states: list[str]) -> list[str]:
    found = ((trait.kind, field(states, trait.index)) for trait in traits)
    return [split(state, ";")[0] if kind == "obs" else state for kind, state in found]

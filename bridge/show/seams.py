"""The commands that turn the end of one log into the start of the next.

VASSAL names a stack anew in each session, so the next log's steps would miss their stacks without them.
"""

from collections.abc import Iterable, Iterator

from parsers import Piece, Position
from parsers.commands import AddPiece, ChangePiece, Command, RemovePiece, SetProperty, Unknown
from parsers.piece import Stack
from parsers.tokens import join


def bridge(here: Position, there: Position, coming: Iterable[Command]) -> list[Command]:
    """Also plays them on `here`. `coming` are the commands that will follow."""
    made: list[Command] = []
    parts = (_players(here, there), _pieces(here, there), _stacks(here, there, coming), _properties(here, there))
    for part in parts:
        commands = list(part)
        here.play(commands)
        made += commands
    return made


def _players(here: Position, there: Position) -> Iterator[Command]:
    for player in there.players:
        if player not in here.players:
            here.play([player])
            yield Unknown(join(("PLAYER", player.password, player.name, player.side), "\t"))


def _pieces(here: Position, there: Position) -> Iterator[Command]:
    yield from (RemovePiece(key) for key in here.pieces if key not in there.pieces)
    for key, piece in there.pieces.items():
        old = here.pieces.get(key)
        if old is None or old.type != piece.type or (piece.stack is None and not _lies_alike(old, piece)):
            yield from [RemovePiece(key)] if old else []
            yield AddPiece(key, piece.type, piece.state)
        elif old.states != piece.states:
            yield ChangePiece(key, old.state_with(dict(enumerate(piece.states))), old.state)


def _lies_alike(old: Piece, new: Piece) -> bool:
    return (old.stack, old.map, old.point) == (None, new.map, new.point)


def _stacks(here: Position, there: Position, coming: Iterable[Command]) -> Iterator[Command]:
    wanted: dict[str, Stack] = dict(there.stacks)
    for piece in there.pieces.values():
        # A stack that VASSAL made during a replay has no id that we could know.
        if piece.stack and piece.stack.id not in there.stacks:
            old = here.pieces[piece.id].stack
            if old is None or old.state != piece.stack.state:
                wanted[f"stack-of-{piece.stack.members[0].id}"] = piece.stack
            elif old.id in here.stacks:
                wanted.setdefault(old.id, old)
    for key, stack in wanted.items():
        if not here.is_taken(key):
            yield AddPiece(key, stack.type, stack.state)
        elif key not in here.stacks or here.stacks[key].state != stack.state:
            yield ChangePiece(key, stack.state, None)
    yield from (RemovePiece(key) for key in here.stacks if key not in wanted and not there.is_taken(key))
    # Of the thousands of empty stacks in a save, only those matter that a step fills again.
    for key in dict.fromkeys(command.id for command in coming if isinstance(command, ChangePiece)):
        if there.is_taken(key) and key not in wanted and not here.is_taken(key):
            yield AddPiece(key, "stack", "null;0;0")


def _properties(here: Position, there: Position) -> Iterator[Command]:
    for (container, name), value in there.values.items():
        if (old := here.values.get((container, name), value)) != value:
            yield SetProperty(name, value, container, old)

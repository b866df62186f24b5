"""Who made a step."""

from collections.abc import Sequence

from parsers import Position, Step, Talk
from parsers.commands import MovePiece
from parsers.dice import Roll


def speaker(
    step: Step, position: Position, talks: Sequence[Talk] = (), rolls: Sequence[Roll] = ()
) -> tuple[str | None, str | None]:
    """A name and a side. Talk and rolls give the name, and a move its player's password; a flip gives nothing."""
    if talks:
        return talks[0].speaker, talks[0].side
    if rolls and (name := next((roll.player for roll in rolls if roll.player), None)):
        return name, next((player.side for player in reversed(position.players) if player.name == name), None)
    used = {command.password for command in step.commands if isinstance(command, MovePiece)} - {""}
    movers = {player.name: player.side for player in position.players if player.password in used} if used else {}
    # An undo repeats the password of the move that it takes back.
    return movers.popitem() if len(movers) == 1 and not step.is_undo else (None, None)

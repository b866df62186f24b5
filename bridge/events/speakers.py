"""Who made a step."""

from collections.abc import Sequence

from parsers import Position, Step, Talk, read_talk
from parsers.commands import MovePiece
from parsers.dice import Roll


def speaker(
    step: Step, position: Position, talks: Sequence[Talk] = (), rolls: Sequence[Roll] = ()
) -> tuple[str | None, str | None]:
    """A name and a side. Talk and rolls give the name, and a move its player's password; a flip gives nothing."""
    if talks:
        return talks[0].speaker, talks[0].side
    for label in (label for roll in rolls for label in (roll.player, roll.side) if label):
        # A module's format for players may show the side alone, or add it to the name.
        talk = read_talk(f"<{label}> - ", position.players)
        known = next((player for player in reversed(position.players) if talk and player.name == talk.speaker), None)
        return (known.name, known.side) if known else (label, None)
    used = {command.password for command in step.commands if isinstance(command, MovePiece)} - {""}
    movers = {player.name: player.side for player in position.players if player.password in used} if used else {}
    # An undo repeats the password of the move that it takes back.
    return movers.popitem() if len(movers) == 1 and not step.is_undo else (None, None)

"""Who made a step."""

from collections.abc import Sequence
from dataclasses import replace

from parsers import Position, Step, Talk, read_talk
from parsers.commands import MovePiece
from parsers.dice import Roll, read_rolls


def speaker(
    step: Step, position: Position, talks: Sequence[Talk] = (), rolls: Sequence[Roll] = ()
) -> tuple[str | None, str | None]:
    """A name and a side. Talk and rolls give the name, and a move its player's password; a flip gives nothing."""
    if talks:
        return talks[0].speaker, talks[0].side
    if name := next((roll.player for roll in rolls if roll.player), None):
        return name, next((player.side for player in reversed(position.players) if player.name == name), None)
    used = {command.password for command in step.commands if isinstance(command, MovePiece)} - {""}
    movers = {player.name: player.side for player in position.players if player.password in used} if used else {}
    # An undo repeats the password of the move that it takes back.
    return movers.popitem() if len(movers) == 1 and not step.is_undo else (None, None)


def rolls_in(step: Step, position: Position) -> list[Roll]:
    """With their players' names: a module's report may show the side alone, or add it to the name."""
    rolls = read_rolls(step, position.module)
    for index, roll in enumerate(rolls):
        if (label := roll.player or roll.side) and all(player.name != label for player in position.players):
            talk = read_talk(f"<{label}> - ", position.players)
            rolls[index] = replace(roll, player=talk.speaker if talk else label)
    return rolls

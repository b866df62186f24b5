"""From what is left to do of a ruling to VASSAL's commands."""

from collections import ChainMap

from bridge.binding.moves.landing import NoWayError
from bridge.binding.moves.writer import Writer
from bridge.model.actions import Effect
from bridge.model.table import Change, SetTrack
from bridge.referee.ruling import Ruling
from bridge.review.review import Review
from parsers import Position
from parsers.commands import Command


class Mover:
    def __init__(self, review: Review, position: Position, used_id: int) -> None:
        """`position` is the review's last, and is changed. New pieces get ids above `used_id`."""
        assert review.binding
        departed = ChainMap(*(part.file.parts for turn in review.turns[:-5:-1] for part in reversed(turn.parts)))
        self._writer = Writer(review.binding, position, departed, used_id)
        self._pieces = {unit: piece for piece, unit in review.turns[-1].timeline.aliases.items()}
        self.hand = self._writer.hand

    def make(self, ruling: Ruling) -> tuple[list[tuple[Effect, list[Command]]], list[str]]:
        """Each effect with its commands, and notes: on those that the module gives no way to make, and on guesses."""
        moves, left = [], []
        for effect in ruling.to_do:
            try:
                commands = self._writer.write(self._on_its_piece(effect.change), is_upkeep=effect.role == "upkeep")
                moves.append((effect, commands))
            except NoWayError as error:
                left.append(f"Left to do by hand, since {error}: {effect.change}.")
        return moves, [*left, *self._writer.doubts.tell()]

    def _on_its_piece(self, change: Change) -> Change:
        """A unit whose piece was replaced goes by the new piece on the table."""
        if isinstance(change, SetTrack) or change.unit.key not in self._pieces:
            return change
        return change.but(unit=change.unit.but(key=self._pieces[change.unit.key]))

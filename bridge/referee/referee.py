"""A game's rules, and the module that it is played on."""

from typing import NamedTuple

from bridge.binding.binding import Binding
from bridge.model.actions import Outcome
from bridge.model.game import AnyGame


class Referee(NamedTuple):
    game: AnyGame
    binding: Binding

    def showable(self, outcome: Outcome) -> Outcome:
        """Without the effects that the module has no piece for."""
        lost = [effect for effect in outcome.effects if not self.binding.can_show(effect.change)]
        if not lost:
            return outcome
        notes = tuple(f"The module has no piece for this, so keep it in mind: {effect.change}." for effect in lost)
        return outcome.but(effects=tuple(e for e in outcome.effects if e not in lost), notes=outcome.notes + notes)

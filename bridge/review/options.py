"""Odds: of an action and what it might have been instead, or of every legal one."""

from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from bridge.model.actions import Action, Declaration, Recent
from bridge.model.game import AnyGame
from bridge.model.table import Table
from bridge.referee.referee import Referee
from bridge.referee.ruling import Ruling
from bridge.text.errors import UsageError


class Option(NamedTuple):
    declaration: Declaration
    action: Action
    expected_hits: Fraction

    def ruling(self, game: AnyGame) -> Ruling:
        blank = tuple(() for _ in self.action.pools)
        notes = (*self.action.notes, *self.action.tips, *self.action.assumptions)
        return Ruling(game, self.action, "needs_dice", declaration=str(self.declaration), dice=blank, notes=notes)


def ranked(referee: Referee, table: Table, side: str | None = None) -> list[Option]:
    """Every legal action, of one side or of all, the most telling first."""
    game = referee.game
    wanted = referee.binding.say.side(side)
    if side and wanted is None:
        raise UsageError(
            f'"{side}" is no side of {game.vocabulary.title}; choose from {", ".join(game.vocabulary.sides)}.'
        )
    options = _legal(game, table, game.options(table))
    return sorted((o for o in options if wanted in (None, o.action.side)), key=lambda option: -option.expected_hits)


def choices(game: AnyGame, action: Action) -> list[Option]:
    """What the player is choosing between, the action itself among them."""
    return _legal(game, action.table, dict.fromkeys(game.variations(action)))


def _legal(game: AnyGame, table: Table, declarations: Iterable[Declaration]) -> list[Option]:
    nothing = Recent()
    tried = ((declaration, game.action(table, declaration, nothing)) for declaration in declarations)
    return [
        Option(declaration, action, game.expected_hits(action))
        for declaration, action in tried
        if isinstance(action, Action)
    ]

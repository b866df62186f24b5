"""One action as the logs show it: the table before, what was said, the dice, and what was made of it."""

from typing import NamedTuple

from bridge.model.actions import Action, Choice, Declaration, Dice, Illegal, Outcome, Recent
from bridge.model.records import record
from bridge.model.speech import RollAgain
from bridge.model.table import SetTrack, Table
from bridge.referee.dice import Click, clicks
from bridge.referee.fit import Fit
from bridge.referee.frozen import Frozen
from bridge.referee.moments import Die, Said, Seen, When


class Setting(NamedTuple):
    """What an action was worked out from."""

    table: Table
    recent: Recent
    spare: tuple[Seen, ...]
    """The changes before it in its turn that were nobody's."""


@record
class Episode(Frozen):
    key: int
    """The same whenever the same logs are read."""
    when: When
    """Of its first die; else of its declaration."""
    last_roll: When
    """Of its last die; else the same."""
    declaration: Declaration | None
    said: Said | None
    """None where it was not declared."""
    setting: Setting
    action: Action | Illegal
    pools: tuple[tuple[Die, ...], ...] = ()
    choices: tuple[Said, ...] = ()
    outcomes: tuple[Outcome, ...] = ()
    """Empty while it is illegal or waits for dice."""
    firm: tuple[Seen, ...] = ()
    """Its changes that it must answer for."""
    maybe: tuple[Seen, ...] = ()
    """Those that count only if the result calls for them."""
    fit: Fit | None = None
    notes: tuple[str, ...] = ()
    again: Said | None = None
    """The line by which it is to be rolled again."""
    doubt: str | None = None
    """Why moves that fit confirm nothing."""
    unseen: tuple[str, ...] = ()
    """What changed after the roll, and may be its dice or its result, but does not show on our table."""
    is_late: bool = False
    """Declared after its roll."""
    overdue: str | None = None
    """How the game has moved on, so that what is still not made is a finding."""

    @property
    def gist(self) -> object:
        """The same for two declarations that come to the same."""
        action = self.action
        return action.title, action.reason if isinstance(action, Illegal) else (*action.facts.items(), action.places)

    @property
    def player(self) -> str | None:
        return (self.said and self.said.when.player) or self.when.player

    @property
    def dice(self) -> Dice:
        return faces(self.pools)

    @property
    def rolled(self) -> list[Die]:
        return [die for pool in self.pools for die in pool]

    @property
    def clicks(self) -> list[Click]:
        """Its dice in the order in which they fell."""
        return list(clicks(sorted(self.rolled, key=lambda die: die.key)))

    @property
    def decisions(self) -> list[Choice]:
        return [said.meaning for said in self.choices if isinstance(said.meaning, Choice)]

    @property
    def owed(self) -> int:
        """What is still to pay."""
        left = (effect.change for effect in self.fit.left if effect.role == "cost") if self.fit else ()
        return -sum(change.by for change in left if isinstance(change, SetTrack))

    @property
    def bought(self) -> int:
        return self.action.bought if isinstance(self.action, Action) else 0

    @property
    def is_complete(self) -> bool:
        """Nothing is wrong, and nothing but upkeep is left."""
        return bool(self.fit and not self.fit.wrong and all(effect.role == "upkeep" for effect in self.fit.left))

    @property
    def is_played_right(self) -> bool:
        return bool(self.fit and self.fit.is_started and self.fit.is_settled)

    def is_consent(self, said: Said) -> bool:
        """Whether a call to roll again is more than the roller's own wish."""
        is_agreed = isinstance(said.meaning, RollAgain) and said.meaning.is_agreed
        return is_agreed or said.when.player not in (None, self.last_roll.player)


def faces(pools: tuple[tuple[Die, ...], ...]) -> Dice:
    return tuple([tuple([die.face for die in pool]) for pool in pools])

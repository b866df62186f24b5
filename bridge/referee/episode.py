"""One action as the logs show it: the table before, what was said, the dice, and what was made of it."""

from dataclasses import dataclass, field

from bridge.model.actions import Action, Choice, Declaration, Dice, Illegal, Outcome
from bridge.model.table import SetTrack
from bridge.referee.fit import Fit
from bridge.referee.moments import Die, Said, Seen


@dataclass(slots=True, eq=False)
class Episode:
    declaration: Declaration | None
    said: Said | None
    """None where it was not declared."""
    at: int
    """The moment of its first die; else of its declaration."""
    action: Action | Illegal
    pools: list[list[Die]] = field(default_factory=list)
    choices: list[Said] = field(default_factory=list)
    early: list[Seen] = field(default_factory=list)
    """Its own changes from before the roll."""
    fit: Fit | None = None
    """None while it is illegal or waits for dice."""
    outcomes: list[Outcome] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    is_chosen: bool = False
    """An alternative stands in for its default."""
    is_late: bool = False
    """Declared after its roll."""
    is_played_early: bool = False
    """Results were made although dice are still due."""

    @property
    def key(self) -> int:
        """The same whenever the same logs are heard."""
        return self.said.at if self.said else self.at

    @property
    def gist(self) -> object:
        """The same for two declarations that come to the same."""
        action = self.action
        return action.title, (*action.facts.items(), action.places) if isinstance(
            action, Action
        ) else action.reason.text

    @property
    def dice(self) -> Dice:
        return faces(self.pools)

    @property
    def rolled(self) -> list[Die]:
        return [die for pool in self.pools for die in pool]

    @property
    def last_roll(self) -> int:
        return max((die.at for die in self.rolled), default=self.at)

    @property
    def decisions(self) -> list[Choice]:
        return [said.meaning for said in self.choices if isinstance(said.meaning, Choice)]

    @property
    def seen(self) -> list[Seen]:
        return sorted([*self.fit.right, *self.fit.wrong_seen], key=lambda seen: seen.at) if self.fit else []

    @property
    def owed(self) -> int:
        """What is still to pay."""
        left = (effect.change for effect in self.fit.left if effect.role == "cost") if self.fit else ()
        return -sum(change.by for change in left if isinstance(change, SetTrack))

    @property
    def is_complete(self) -> bool:
        """Nothing is wrong, and nothing but upkeep is left."""
        return bool(self.fit and self.fit.is_settled and all(effect.role == "upkeep" for effect in self.fit.left))

    @property
    def is_played_right(self) -> bool:
        return bool(self.fit and self.fit.is_started and self.fit.is_settled)


def faces(pools: list[list[Die]]) -> Dice:
    return tuple(tuple(die.face for die in pool) for pool in pools)

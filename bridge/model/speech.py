"""What a line of chat can mean."""

from typing import Literal, Protocol

from bridge.model.actions import Choice, Declaration
from bridge.model.table import Table, Value

Trust = Literal["exact", "plain", "wordy", "likely", "hint"]
"""`exact` is a terse line with a verb, and always counts. `plain` is a sentence of words that we know; with no roll it
counts only if legal. `wordy` has others too, and needs a roll or a payment. `likely` has no clear verb, and needs a
roll that fits. `hint` also needs a payment or a move."""


class Intent(Value):
    """What a player may be declaring. The dice, payments and moves that follow decide among its readings."""

    number: int
    """A later intent of the same turn with the same number amends this one."""
    readings: tuple[Declaration, ...]
    """The likeliest first."""
    ties: int = 1
    """How many of the first are as likely as one another."""
    trust: Trust = "exact"
    is_next: bool = False
    """Of several that wait, it is the one to be rolled next."""

    @property
    def has_verb(self) -> bool:
        return self.trust not in ("likely", "hint")


class CallOff(Value):
    number: int


class Business(Value):
    """A player names something that is no combat: a card, an event, another command."""

    ends_round: bool = False


class RollAgain(Value):
    is_agreed: bool


class SpareDice(Value):
    """Too many dice were rolled, and only the first of them count."""

    keep: int | None = None
    drop: int = 0


class NearMiss(Value):
    """Plainly meant as a declaration, but of nothing on this table."""

    hint: str


Meaning = Intent | CallOff | Choice | Business | RollAgain | SpareDice | NearMiss


class Listening(Protocol):
    """To one turn."""

    def hear(self, line: str, side: str | None, table: Table) -> list[Meaning]:
        """What a player of `side` means by a line; nothing for talk."""

    def rolled(self) -> None:
        """The first dice of an action have fallen."""

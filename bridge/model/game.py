"""What a game must provide. All of it is pure."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any, ClassVar, Generic, Literal, TypeVar

from bridge.model.actions import Action, Choice, Declaration, Dice, Illegal, Offer, Outcome, Pick, Recent
from bridge.model.rulebook import Rulebook
from bridge.model.speech import Listening
from bridge.model.table import Change, Table
from bridge.model.vocabulary import Vocabulary

D = TypeVar("D", bound=Declaration)
A = TypeVar("A", bound=Action)
C = TypeVar("C", bound=Choice)

Stake = Literal["loss", "firm", "maybe", "aside"] | None
"""`firm`: right after the roll this can only be its result. `loss`: the same, and it harms the defender.
`maybe`: it counts if the result calls for it. `aside`: the same,
but it also shows that the player has turned to something else."""
Odds = Mapping[int, Fraction]


class Game(ABC, Generic[D, A, C]):
    key: ClassVar[str]
    """The name of its folder, and of its tables in users' files."""
    odds_of: ClassVar[str]
    """What the values in its odds are."""
    example: ClassVar[str]
    how_to_point: ClassVar[str] = "Click on the place to attack."
    loses_only_to_dice: ClassVar[bool] = False
    """False where another command may take a piece with no roll, and so with no trace."""
    calculator: ClassVar[tuple[str, ...]] = ()
    """The facts that `odds_from` needs."""

    def __init__(self, rules: Rulebook, vocabulary: Vocabulary) -> None:
        self.rules = rules
        self.vocabulary = vocabulary

    @abstractmethod
    def listener(self) -> Listening: ...

    @abstractmethod
    def action(self, table: Table, said: D, recent: Recent, dice: Dice | None = None) -> A | Illegal:
        """With `dice`, the best legal reading that rolls so many."""

    @abstractmethod
    def outcomes(self, action: A, dice: Dice, choices: Sequence[C]) -> list[Outcome]:
        """The default first. Empty if dice are due."""

    def as_played(self, action: A, dice: Dice, choices: Sequence[C], played: Sequence[Change]) -> list[Outcome]:
        """Where the legal outcomes are too many to list, those nearest to what was played."""
        return []

    def concerns(self, action: A, choice: C) -> bool:
        """False for a choice that can only be about another action."""
        return True

    def refuse(self, action: A, dice: Dice, choices: Sequence[C]) -> Illegal | None:
        """Why the choices cannot stand."""
        return None

    @abstractmethod
    def losses(self, changes: Sequence[Change]) -> Iterable[Change]:
        """Those of one log's changes that only combat explains."""

    @abstractmethod
    def stake(self, action: A, change: Change) -> Stake:
        """Whether a change may be part of the action."""

    @abstractmethod
    def guesses(self, table: Table, before: Sequence[Change], after: Sequence[Change]) -> Iterable[D]:
        """What an undeclared roll may be, going by the changes around it."""

    @abstractmethod
    def odds(self, action: A) -> Odds: ...

    @abstractmethod
    def odds_from(self, facts: Mapping[str, int]) -> Odds:
        """From an action's numbers alone."""

    @abstractmethod
    def expected_hits(self, action: A) -> Fraction: ...

    @abstractmethod
    def outlook(self, action: A) -> Iterable[tuple[str, str]]:
        """What the odds come to, as labels and figures, the most telling first."""

    @abstractmethod
    def options(self, table: Table) -> Iterable[D]:
        """Every action worth trying on this table."""

    @abstractmethod
    def variations(self, action: A) -> Iterable[D]:
        """What the player is choosing between."""

    def pointed_at(self, table: Table, side: str | None, picks: Sequence[Pick]) -> Iterable[D]:
        """What a player of `side` may mean by these clicks, the latest last. Illegal actions too, to say why."""
        tried = ((said, self.action(table, said, Recent())) for said in self.options(table))
        return (said for said, action in tried if picks[-1].place in action.places)

    def offers(self, action: A, dice: Dice, choices: Sequence[C], side: str | None) -> Iterable[Offer]:
        """The choices after a roll, in words that a player of `side` can say."""
        return ()


AnyGame = Game[Any, Any, Any]


def percent(chance: Fraction) -> str:
    """Never 0% or 100% for what is only nearly so."""
    whole = round(chance * 100)
    return "<1%" if whole == 0 and chance else ">99%" if whole == 100 and chance != 1 else f"{whole}%"

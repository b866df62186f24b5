"""What players of All Bridges Burning type: `attack Tampere +2`, `engage`, `retreat to Häme`, `coordinate`."""

from bridge.model.actions import Choice, Declaration
from bridge.text.words import counted

REDS, SENATE, MODERATES, GERMAN, RUSSIAN = "Reds", "Senate", "Moderates", "German", "Russian"
ENEMIES = {REDS: (SENATE, GERMAN), SENATE: (REDS, RUSSIAN), GERMAN: (REDS, RUSSIAN)}


class Decision(Choice):
    retreat: bool = False
    to: str | None = None
    count: int | None = None

    def __str__(self) -> str:
        parts = ("retreat" if self.retreat else "engage", self.count, self.to and f"to {self.to}")
        return " ".join(str(part) for part in parts if part is not None)


class Coordinate(Declaration):
    needs_dice = False
    side: str | None = None

    def replaces(self, earlier: object) -> bool:
        return isinstance(earlier, Coordinate)

    def __str__(self) -> str:
        return "coordinate"


class Order(Declaration):
    """An attack as it was declared. None means that the player did not say."""

    space: str
    side: str | None = None
    extra: int = 0
    versus: frozenset[str] | None = None
    cells: int | None = None
    allies: str | None = None
    ally_count: int | None = None
    by_train: bool = False
    origin: str | None = None
    taken: tuple[str, ...] | None = None
    left: tuple[str, ...] = ()
    flags: frozenset[str] = frozenset()
    """free, half, bot, alone, coordinated, and the words of house rules."""
    bonus: int = 0
    """Strength from a card, by the players' word."""
    is_open: bool = False
    """The words leave the extra open, so what was paid before the roll says it."""
    decision: Decision | None = None

    def replaces(self, earlier: object) -> bool:
        if not isinstance(earlier, Order) or earlier.space != self.space:
            return False
        return earlier.side == self.side or not {earlier.side, self.side} <= {REDS, SENATE, GERMAN}

    @property
    def opponents(self) -> object:
        return self.versus

    def __str__(self) -> str:
        allies = self.allies and (counted(self.ally_count, self.allies) if self.ally_count else f"{self.allies}s")
        cells = None if self.cells is None else counted(self.cells, "cell")
        company = ", ".join(filter(None, [cells, allies, *(self.taken or ())]))
        parts = (
            self.side,
            f"attack {self.space}",
            self.versus and "vs " + ("both" if len(self.versus) > 1 else min(self.versus)),
            self.by_train and "by train",
            self.origin and f"from {self.origin}",
            company and f"with {company}",
            self.left and "without " + ", ".join(self.left),
            *sorted(self.flags),
            self.extra and f"+{self.extra}",
            self.bonus and f", card +{self.bonus}",
        )
        return " ".join(part for part in parts if part).replace(" ,", ",")

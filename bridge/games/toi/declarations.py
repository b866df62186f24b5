"""What players of Tide of Iron type: `fire C3 at F3`, `assault C3 at C4 with D3`, `lose officer`, `advance`."""

from typing import Literal

from bridge.model.actions import Choice, Declaration
from bridge.model.table import Value


class Pointer(Value):
    """A unit as a player names it."""

    hexes: tuple[str, ...]
    """More than one where boards repeat a name."""
    number: int | None = None
    """From the bottom of the stack."""
    words: tuple[str, ...] = ()
    """Its kind, class, or a figure or specialization in it."""
    only: tuple[str, ...] = ()
    """The figures that fire."""
    most: int | None = None
    """How many of them."""
    states: tuple[str, ...] = ()
    """What the module has no piece for: wire, smoke, an entrenchment."""
    key: str | None = None
    """Of a unit that is meant wherever it stands at the roll."""

    def __str__(self) -> str:
        only = self.only and " ".join((*map(str, filter(None, [self.most])), *self.only, "only"))
        parts = (self.hexes[0], self.number and f"#{self.number}", *self.words, only, *(f"in {s}" for s in self.states))
        return " ".join([part for part in parts if part])


class Shot(Declaration):
    mode: Literal["fire", "op fire", "assault"] = "fire"
    lead: Pointer
    target: Pointer
    supporters: tuple[Pointer, ...] = ()
    spotter: Pointer | None = None
    side: str | None = None
    suppressive: bool = False
    moving: bool = False
    cover: int | None = None
    terrain: str | None = None
    bonus: int = 0
    red_bonus: int = 0
    """Dice from a card, by the players' word."""
    flags: frozenset[str] = frozenset()
    """The words of house rules."""

    def replaces(self, earlier: object) -> bool:
        if not isinstance(earlier, Shot) or (self.mode == "op fire" and self.target.hexes != earlier.target.hexes):
            return False
        one, other = self.lead, earlier.lead
        is_unnamed = not (other.number or other.words)
        return one.hexes == other.hexes and (is_unnamed or (one.number, one.words) == (other.number, other.words))

    def __str__(self) -> str:
        parts = (
            f"{self.mode} {self.lead} at {self.target}",
            self.terrain and f"in {self.terrain}",
            self.suppressive and "suppressive",
            self.moving and "moving",
            self.supporters and "with " + ", ".join(map(str, self.supporters)),
            self.spotter and f"spotter {self.spotter}",
            self.cover is not None and f"cover {self.cover}",
            self.bonus and f"+{self.bonus}",
            self.red_bonus and f", +{self.red_bonus} red",
            *sorted(self.flags),
        )
        return " ".join([part for part in parts if part]).replace(" ,", ",")


class Decision(Choice):
    verb: Literal["lose", "retreat", "advance"]
    side: str | None = None
    figures: tuple[str, ...] = ()
    hexes: tuple[str, ...] = ()
    everyone: bool = False

    @property
    def is_attackers(self) -> bool:
        return self.verb == "advance"

    def __str__(self) -> str:
        rest = "all" if self.everyone else ", ".join(self.figures or self.hexes)
        return f"{self.verb}{' to' * (self.verb == 'retreat')} {rest}".strip()

"""The moves of Tide of Iron, made in whatever way a module has for them."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from ..script import Script, Spot
from ..supplies import Palette, Supply

FIGURES = ("regular", "elite", "officer", "mg", "mortar")
CREWS = ("mg", "mortar")
RIFLES = ("regular",) * 4
CORNERS = ((-16, -16), (16, -16), (-16, 16), (16, 16))


@dataclass
class Unit:
    side: str
    piece: str
    at: Spot
    slots: list[str | None] = field(default_factory=list)
    figures: dict[int, str] = field(default_factory=dict)  # by slot, where figures are pieces
    tokens: dict[str, str] = field(default_factory=dict)
    levels: dict[str, int] = field(default_factory=dict)


@dataclass
class SlotSquads:
    """One piece, with a layer for each slot. It comes from the palette as four regulars."""

    bases: dict[str, Palette]
    levels: Sequence[str | None]
    change: str
    clear: str = ""

    def start(self, unit: Unit) -> None:
        unit.slots = list(RIFLES)

    def set(self, script: Script, unit: Unit, slot: int, figure: str | None) -> None:
        if figure is None and self.clear:
            script.do("menu", unit.piece, self.clear.format(slot + 1))
            return
        for _ in range((self.levels.index(figure) - self.levels.index(unit.slots[slot])) % len(self.levels)):
            script.do("menu", unit.piece, self.change.format(slot + 1))


@dataclass
class LooseSquads:
    """An empty base, and a piece for each figure."""

    bases: dict[str, Palette]
    figures: dict[tuple[str, str], Supply]

    def start(self, unit: Unit) -> None:
        unit.slots = [None] * 4

    def set(self, script: Script, unit: Unit, slot: int, figure: str | None) -> None:
        if old := unit.slots[slot]:
            self.figures[unit.side, old].give_back(script, unit.figures.pop(slot))
        if figure:
            unit.figures[slot] = self.figures[unit.side, figure].take(script, unit.at.shifted(*CORNERS[slot]))


@dataclass
class Level:
    """A condition that is one level of a looping layer on the unit."""

    menu: str
    level: int
    count: int


@dataclass
class Dice:
    black: str
    red: str
    sizes: Sequence[int] = ()  # how many dice its buttons roll, largest first; any number if empty


@dataclass
class Habits:
    sides: dict[str, str]
    spots: dict[str, Spot]
    squads: SlotSquads | LooseSquads
    vehicles: dict[str, Palette]
    conditions: dict[str, Supply | Level]
    dice: Dice
    tiles: dict[str, Palette] = field(default_factory=dict)  # by hex, laid at the start of each game


class Table(Script):
    def __init__(self, habits: Habits, misplay: bool) -> None:
        super().__init__(habits.sides, {name: at.location for name, at in habits.spots.items()}, misplay)
        self.habits = habits
        for name, tile in habits.tiles.items():
            tile.take(self, habits.spots[name])

    def squad(self, side: str, name: str, figures: Sequence[str] = RIFLES) -> Unit:
        at = self.habits.spots[name]
        unit = Unit(side, self.habits.squads.bases[side].take(self, at), at)
        self.habits.squads.start(unit)
        slots = [slot for figure in figures for slot in ([figure, None] if figure in CREWS else [figure])]
        for slot, figure in enumerate(slots + [None] * (4 - len(slots))):
            self.set_slot(unit, slot, figure)
        return unit

    def vehicle(self, kind: str, name: str) -> Unit:
        at = self.habits.spots[name]
        return Unit("", self.habits.vehicles[kind].take(self, at), at)

    def set_slot(self, unit: Unit, slot: int, figure: str | None) -> None:
        if unit.slots[slot] != figure:
            self.habits.squads.set(self, unit, slot, figure)
            unit.slots[slot] = figure

    def lose(self, unit: Unit, *figures: str) -> None:
        for figure in figures:
            last = max(slot for slot, held in enumerate(unit.slots) if held == figure)
            self.set_slot(unit, last, "regular" if figure in CREWS else None)

    def mark(self, unit: Unit, condition: str, instead_of: str = "") -> None:
        how = self.habits.conditions[condition]
        if isinstance(how, Level):
            for _ in range((how.level - unit.levels.get(how.menu, 0)) % how.count):
                self.do("menu", unit.piece, how.menu)
            unit.levels[how.menu] = how.level
            return
        if instead_of:
            self.habits.conditions[instead_of].give_back(self, unit.tokens.pop(instead_of))
        unit.tokens[condition] = how.take(self, unit.at, unit.piece)

    def fatigue(self, *units: Unit) -> None:
        for unit in units:
            self.mark(unit, "Fatigued")

    def move(self, unit: Unit, name: str) -> None:
        unit.at = self.habits.spots[name]
        self.drag(unit.piece, unit.at)
        for slot, figure in unit.figures.items():
            self.drag(figure, unit.at.shifted(*CORNERS[slot]))
        for token in unit.tokens.values():
            self.drag(token, unit.at)

    def eliminate(self, unit: Unit) -> None:
        for condition, token in unit.tokens.items():
            self.habits.conditions[condition].give_back(self, token)
        for slot in list(unit.figures):
            self.set_slot(unit, slot, None)
        self.habits.squads.bases[unit.side].give_back(self, unit.piece)

    def roll(self, black: str = "", red: str = "") -> None:
        """Faces are given as digits: "1356"."""
        dice = self.habits.dice
        for button, faces in ((dice.black, black), (dice.red, red)):
            while faces:
                count = next((size for size in dice.sizes if size <= len(faces)), len(faces))
                self.do("roll", button.format(count), ",".join(faces[:count]))
                faces = faces[count:]

"""What one unit adds to an attack, in each way that it can fire."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from math import ceil
from typing import NamedTuple

from bridge.games.toi.declarations import Pointer
from bridge.games.toi.field import CREWS, Field, vehicle_class
from bridge.model.actions import Reason
from bridge.model.rulebook import Rulebook, total
from bridge.model.table import Unit
from bridge.text.words import counted, listing


class Volley(NamedTuple):
    unit: Unit
    figures: tuple[str, ...]
    range: int
    dice: int
    reasons: tuple[Reason, ...]
    range_rules: tuple[str, ...]
    """The entries that its range value rests on."""

    @property
    def is_mortar(self) -> bool:
        return "mortar" in self.figures

    @property
    def holds_fire(self) -> bool:
        return len(self.figures) < len(self.unit.figures)


def weapon(rules: Rulebook, unit: Unit, figure: str | None, *, at_vehicles: bool, suppressive: bool = False) -> str:
    """The entry with the range and firepower of a figure, or of a vehicle."""
    column = "at_vehicles" if at_vehicles else "at_infantry"
    if figure is None:
        return f"units.{unit.kind}.{column}"
    columns = ("suppressive",) * suppressive + (f"{unit.side}_{column}", column)
    return next(entry for name in columns if (entry := f"figures.{figure}.{name}") in rules)


def firing(
    rules: Rulebook, unit: Unit, figures: tuple[str, ...], *, at_vehicles: bool, suppressive: bool = False
) -> list[Reason]:
    """A line for each kind of figure that fires, or one for a vehicle."""
    lines = []
    for figure in dict.fromkeys(figures or [""]):
        count = figures.count(figure) or 1
        entry = weapon(rules, unit, figure or None, at_vehicles=at_vehicles, suppressive=suppressive)
        who = counted(count, figure) if figure else unit.kind
        lines.append(rules.reason(entry, count * rules[entry][1], f"{who} in {unit.place}"))
    return lines


def halved(rules: Rulebook, lines: list[Reason], rule: str, text: str) -> list[Reason]:
    return [*lines, rules.reason(rule, ceil(total(lines) / 2) - total(lines), f"halved: {text}")]


def volleys(field: Field, unit: Unit, said: Pointer, target: Unit, halvings: list[tuple[str, str]]) -> Iterator[Volley]:
    """All figures first, and then each choice of some that hold their fire."""
    rules, shot = field.rules, field.shot
    at_vehicles = target.kind != "squad"
    bonuses, least_range, added_range = _bonuses(field, unit, target)
    for figures in _firing_figures(unit.figures, said.only, said.most) if unit.kind == "squad" else [()]:
        lines = firing(rules, unit, figures, at_vehicles=at_vehicles, suppressive=shot.suppressive)
        entries = tuple(line.rule for line in lines)
        if not total(lines):
            continue
        reach = min(rules[entry][0] for entry in entries)
        extras = [] if "mortar" in figures else bonuses
        if extras and least_range > reach:
            reach, entries = least_range, ("special.anti_tank",)
        lines += extras
        if extras and halvings:
            lines.append(rules.reason("fire.bonus_first"))
        for rule, text in halvings:
            lines = halved(rules, lines, rule, text)
        yield Volley(unit, figures, reach + added_range, total(lines), tuple(lines), entries)


def held_back(volley: Volley) -> str:
    held = Counter(volley.unit.figures) - Counter(volley.figures)
    return f"Holding their fire in {volley.unit.place}: {listing(counted(n, figure) for figure, n in held.items())}."


@lru_cache(maxsize=256)
def _firing_figures(squad: tuple[str, ...], only: tuple[str, ...], most: int | None) -> list[tuple[str, ...]]:
    """A mortar fires by itself, and is what its squad fires unless the player says otherwise."""
    named = {name for word in only for name in _meanings(word, squad)}
    counts = Counter(figure for figure in squad if not named or figure in named)
    choices = [
        tuple(figure for figure, count in zip(counts, numbers, strict=True) for _ in range(count))
        for numbers in product(*(range(count, -1, -1) for count in counts.values()))
    ]
    choices = [figures for figures in choices if len(figures) <= (most or len(figures))]
    choices = [figures for figures in choices if figures and ("mortar" not in figures or len(set(figures)) == 1)]
    return sorted(choices, key=lambda figures: ("mortar" not in figures, -len(figures)))


def _meanings(word: str, squad: tuple[str, ...]) -> tuple[str, ...]:
    if word == "crew":
        return CREWS
    return ("regular", "elite", "officer") if word == "regular" and set(squad) & set(CREWS) else (word,)


def _bonuses(field: Field, unit: Unit, target: Unit) -> tuple[list[Reason], int, int]:
    """Added firepower, the least range value, and what is added to the range value."""
    rules, hexes = field.rules, field.ground.hexes
    lines = []
    least = 0
    added = rules.number("range.height") if hexes[unit.place].level > hexes[target.place].level else 0
    is_indoors = (field.shot.terrain or hexes[target.place].terrain) == "building"
    is_indoors = is_indoors or "pillbox" in (*target.marks, *field.shot.target.states)
    if vehicle_class(rules, unit) == "tank" and target.kind == "squad" and is_indoors:
        added += rules["special.concussive"][0]
        lines.append(rules.reason("special.concussive", rules["special.concussive"][1]))
    if flames(field, unit, target):
        lines.append(rules.reason("special.flame_firepower", rules.number("special.flame_firepower")))
    if "anti-tank" in unit.marks and target.kind != "squad":
        least = rules["special.anti_tank"][0]
        lines.append(rules.reason("special.anti_tank", rules["special.anti_tank"][1], "anti-tank"))
    return lines, least, added


def flames(field: Field, unit: Unit, target: Unit) -> bool:
    return "flamethrower" in unit.marks and field.ground.distance(unit.place, target.place) == 1

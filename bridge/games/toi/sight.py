"""Distance and line of sight on the hex map."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import NamedTuple

from bridge.model.rulebook import Rulebook
from bridge.model.table import Hex, Table

Cell = tuple[int, int]
_CORNERS = ((2, 0), (1, 1), (-1, 1), (-2, 0), (-1, -1), (1, -1))
_AROUND = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))


class Sight(NamedTuple):
    blockers: tuple[str, ...]
    """Empty if the line is clear."""
    is_checked: bool
    """False if it crosses hexes of unknown terrain."""
    crosses_levels: bool


def distance(one: Hex, other: Hex) -> int:
    q, r = other.q - one.q, other.r - one.r
    return max(abs(q), abs(r), abs(q + r))


@cache
def crossed(q: int, r: int) -> tuple[tuple[Cell, ...], tuple[Cell, ...]]:
    """The hexes between (0, 0) and (q, r), with the line nudged to one side and to the other.

    In the plane (3q, 2r + q) all centres and corners are whole numbers, so the test is exact.
    """
    sides: tuple[list[Cell], list[Cell]] = ([], [])
    reach = max(3 * q * y - (2 * r + q) * x for x, y in _CORNERS)  # From a centre to its furthest corner, across.
    for a in range(min(0, q), max(0, q) + 1):
        for b in range(max(min(0, r), min(0, q + r) - a), min(max(0, r), max(0, q + r) - a) + 1):
            if (a, b) not in ((0, 0), (q, r)):
                turn = 3 * q * (2 * b + a) - (2 * r + q) * 3 * a
                if -reach < turn <= reach:
                    sides[0].append((a, b))
                if -reach <= turn < reach:
                    sides[1].append((a, b))
    return tuple(sides[0]), tuple(sides[1])


def smoke_on(table: Table) -> set[str]:
    return {unit.place for unit in table.units if unit.kind == "smoke"}


class Ground:
    """The hexes of a table, with their smoke."""

    def __init__(self, rules: Rulebook, table: Table) -> None:
        self._rules = rules
        self.hexes: Mapping[str, Hex] = table.hexes
        self._names = {(place.q, place.r): name for name, place in table.hexes.items()}
        self._sights: dict[tuple[str, str], Sight] = {}
        self.smoke = smoke_on(table)
        self._blocking = {name for name in rules.under("terrain") if rules[f"terrain.{name}.blocks"]}

    def distance(self, one: str, other: str) -> int:
        return distance(self.hexes[one], self.hexes[other])

    def around(self, name: str) -> Iterator[str]:
        cells = ((self.hexes[name].q + q, self.hexes[name].r + r) for q, r in _AROUND)
        return (self._names[cell] for cell in cells if cell in self._names)

    def sight(self, one: str, other: str) -> Sight:
        """Blocked only if the line is blocked when nudged either way. The end hexes never block."""
        pair = (one, other) if one < other else (other, one)
        if pair not in self._sights:
            self._sights[pair] = self._sight(self.hexes[pair[0]], self.hexes[pair[1]])
        return self._sights[pair]

    def _sight(self, start: Hex, end: Hex) -> Sight:
        low, high = (start, end) if start.level <= end.level else (end, start)
        q, r = start.q, start.r
        ways = dict.fromkeys(crossed(end.q - q, end.r - r))  # Unless the line grazes a corner, the two are one.
        lines = [[name for a, b in way if (name := self._names.get((q + a, r + b)))] for way in ways]
        blockers = [[name for name in line if self._blocks(name, low, high)] for line in lines]
        if all(blockers):
            return Sight(tuple(dict.fromkeys(blockers[0] + blockers[-1])), True, low.level != high.level)
        clear = (line for line, blocked in zip(lines, blockers, strict=True) if not blocked)
        is_checked = any(all(self.hexes[name].terrain for name in line) for line in clear)
        return Sight((), is_checked, low.level != high.level)

    def describe(self, name: str) -> str:
        terrain = self.hexes[name].terrain
        return f"{'smoke' if name in self.smoke else terrain if terrain in self._blocking else 'the hill'} in {name}"

    def _blocks(self, name: str, low: Hex, high: Hex) -> bool:
        between = self.hexes[name]
        is_tall = between.terrain in self._blocking or name in self.smoke
        if low.level == high.level:
            return between.level > high.level or (is_tall and between.level == high.level)
        if between.level >= high.level:
            return True
        hidden = self._rules.number("sight.blind_behind_hill") if between.level > low.level else 0
        if is_tall and between.level >= low.level:
            hidden = max(hidden, self._rules["sight.blind"][min(high.level - between.level, 2) - 1])
        return distance(between, low) <= hidden

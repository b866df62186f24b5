"""A position in the game's words, and the changes that can be made to it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, SkipValidation

AVAILABLE = "Available"
"""Where a piece is when it is out of play: a pool, a deck, a palette, the box."""


class Value(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)

    def but(self, **changes: object) -> Self:
        return self.model_copy(update=changes)


class Unit(Value):
    kind: str
    side: str | None = None
    place: str = AVAILABLE
    marks: frozenset[str] = frozenset()
    figures: tuple[str, ...] = ()
    key: str = ""
    """Tells one unit from another, and means nothing else."""
    individual: bool = False
    """False where any like piece would do as well."""

    @property
    def name(self) -> str:
        return f"{self.side} {self.kind}" if self.side else self.kind

    def is_like(self, other: Unit) -> bool:
        return (self.kind, self.side, self.place) == (other.kind, other.side, other.place)


class Hex(Value):
    q: int
    r: int
    terrain: str | None = None
    """None where it is not known."""
    level: int = 0
    names: tuple[str, ...] = ()
    """What else players may call it."""


class Move(Value):
    """Placing and removing are moves from and to `AVAILABLE`."""

    unit: Unit
    to: str

    def inverse(self) -> Move:
        return Move(unit=self.unit.but(place=self.to), to=self.unit.place)

    def __str__(self) -> str:
        if self.unit.place == AVAILABLE:
            return f"{self.unit.name} placed in {self.to}"
        if self.to == AVAILABLE and self.unit.individual:
            return f"{self.unit.name} in {self.unit.place} eliminated"
        return f"{self.unit.name} from {self.unit.place} to {self.to}"


class SetState(Value):
    """A unit loses `off` and gains `on`: marks, or else figures."""

    unit: Unit
    off: str | None = None
    on: str | None = None
    figure: bool = False

    def inverse(self) -> SetState:
        return self.but(off=self.on, on=self.off)

    def applied_to(self, unit: Unit) -> Unit:
        if not self.figure:
            return unit.but(marks=unit.marks - {self.off} | ({self.on} if self.on else set()))
        figures = [*unit.figures, *filter(None, [self.on])]
        if self.off in figures:
            figures.remove(self.off)
        return unit.but(figures=tuple(sorted(figures)))

    def __str__(self) -> str:
        if self.figure:
            parts = (self.off and f"loses one {self.off}", self.on and f"gains one {self.on}")
        else:
            parts = (self.off and f"is no longer marked {self.off}", self.on and f"is marked {self.on}")
        return f"{self.unit.name} in {self.unit.place} " + " and ".join(filter(None, parts))


class SetTrack(Value):
    track: str
    by: int

    def inverse(self) -> SetTrack:
        return self.but(by=-self.by)

    def __str__(self) -> str:
        return f"{self.track} {self.by:+}"


Change = Move | SetState | SetTrack


class Table(Value):
    units: tuple[Unit, ...] = ()
    """Within one place, from the bottom up."""
    tracks: Mapping[str, int] = {}
    hexes: SkipValidation[Mapping[str, Hex]] = {}
    aliases: SkipValidation[Mapping[str, str]] = {}
    """The module's own names for places."""
    unknown: Mapping[str, tuple[str, ...]] = {}
    """By place, the names of pieces that could not be read."""
    lacks: SkipValidation[frozenset[str]] = frozenset()
    """The places, marks and units (by `Unit.name`) that the module cannot show."""
    limited: SkipValidation[frozenset[str]] = frozenset()
    """The kinds of which the module has no more than lie on the table."""

    @cached_property
    def _by_place(self) -> dict[str, list[Unit]]:
        places: dict[str, list[Unit]] = {}
        for unit in self.units:
            places.setdefault(unit.place, []).append(unit)
        return places

    def at(self, place: str, kind: str | None = None, side: str | None = None) -> list[Unit]:
        return [u for u in self._by_place.get(place, ()) if kind in (None, u.kind) and side in (None, u.side)]

    def find(self, wanted: Unit, marked: str | None = None, unmarked: str | None = None) -> Unit | None:
        """The unit itself, or a like one where any would do."""
        if wanted.individual:
            return next((unit for unit in self.units if unit.key == wanted.key), None)
        like = [u for u in self.at(wanted.place) if u.is_like(wanted) and unmarked not in u.marks]
        like = [u for u in like if marked is None or marked in u.marks]
        return min(like, key=lambda u: (u.marks != wanted.marks, u.key != wanted.key), default=None)

    def after(self, changes: Iterable[Change]) -> Table:
        """The table with these changes made. One whose unit is missing is passed over."""
        table = self
        for change in changes:
            units, tracks = list(table.units), dict(table.tracks)
            if isinstance(change, SetTrack):
                if change.track in tracks:
                    tracks[change.track] += change.by
            elif isinstance(change, Move):
                found = table.find(change.unit)
                if found:
                    units.remove(found)
                if (found or change.unit.place == AVAILABLE) and not (
                    change.unit.individual and change.to == AVAILABLE
                ):
                    units.append((found or change.unit).but(place=change.to))
            elif found := table.find(change.unit, change.off, change.on):
                units[units.index(found)] = change.applied_to(found)
            table = table.with_units(units, tracks)
        return table

    def with_units(self, units: Iterable[Unit], tracks: Mapping[str, int] | None = None) -> Table:
        """Not `but`, which would copy the index of places."""
        fields: dict[str, Any] = {name: getattr(self, name) for name in Table.model_fields}
        fields.update(units=tuple(units), tracks=tracks or self.tracks)
        return Table.model_construct(None, **fields)

"""A position in the game's words, and the changes that can be made to it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Self

from pydantic import BaseModel, ConfigDict, SkipValidation

AVAILABLE = "Available"
"""Where a piece is when it is out of play: a pool, a deck, a palette, the box."""
_set = object.__setattr__


class Value(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)

    def but(self, **changes: object) -> Self:
        """`model_copy`, at a third of its cost."""
        copy = object.__new__(type(self))
        _set(copy, "__dict__", self.__dict__ | changes)
        _set(copy, "__pydantic_fields_set__", self.__pydantic_fields_set__)
        _set(copy, "__pydantic_extra__", None)
        _set(copy, "__pydantic_private__", None)
        return copy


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
        return self.times(1)

    def times(self, count: int) -> str:
        if self.figure:
            many = f"{count} {{}}s" if count > 1 else "one {}"
            parts = (self.off and f"loses {many.format(self.off)}", self.on and f"gains {many.format(self.on)}")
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
    guessed: Mapping[str, tuple[str, ...]] = {}
    """By place or track, what was taken for what on slight evidence."""
    lacks: SkipValidation[frozenset[str]] = frozenset()
    """The places, marks, units (by `Unit.name`) and figures (by `figure_name`) that the module cannot show."""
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
        index = _index_of(wanted, self.units, marked, unmarked)
        return None if index is None else self.units[index]

    def after(self, changes: Iterable[Change]) -> Table:
        """The table with these changes made. One whose unit is missing is passed over."""
        if not (changes := list(changes)):
            return self
        units, tracks = list(self.units), dict(self.tracks)
        for change in changes:
            if isinstance(change, SetTrack):
                if change.track in tracks:
                    tracks[change.track] += change.by
            elif isinstance(change, SetState):
                if (index := _index_of(change.unit, units, change.off, change.on)) is not None:
                    units[index] = change.applied_to(units[index])
            elif (index := _index_of(change.unit, units)) is not None or change.unit.place == AVAILABLE:
                unit = change.unit if index is None else units.pop(index)
                if not (unit.individual and change.to == AVAILABLE):
                    units.append(unit.but(place=change.to))
        return self.but(units=tuple(units), tracks=tracks)

    def but(self, **changes: object) -> Self:
        copy = super().but(**changes)
        copy.__dict__.pop("_by_place", None)
        return copy


def figure_name(figure: str) -> str:
    return f"{figure} figure"


def _index_of(
    wanted: Unit, units: Sequence[Unit], marked: str | None = None, unmarked: str | None = None
) -> int | None:
    if wanted.individual:
        return next((index for index, unit in enumerate(units) if unit.key == wanted.key), None)
    like = [
        (unit.marks != wanted.marks, unit.key != wanted.key, index)
        for index, unit in enumerate(units)
        if unit.place == wanted.place and unit.is_like(wanted)
        if unmarked not in unit.marks and (marked is None or marked in unit.marks)
    ]
    return min(like)[2] if like else None

"""Moves on counters that stand for several like pieces."""

from bridge.binding.binding import Binding
from bridge.binding.moves.handler import Handler
from bridge.binding.moves.landing import NoWayError
from bridge.binding.moves.supply import Source
from bridge.binding.pieces.identifier import States
from bridge.binding.pieces.identity import Identity
from bridge.binding.table.reader import TableReader
from bridge.model.table import AVAILABLE, Move, SetState, Unit
from parsers import Piece


class Counters:
    def __init__(self, binding: Binding, reading: TableReader, handler: Handler) -> None:
        self._binding, self._reading, self._handler = binding, reading, handler

    def add(self, unit: Unit) -> bool:
        """False where no counter in the unit's place can show one more."""
        if grown := None if unit.individual else self._growing(unit):
            self._handler.restate(*grown)
        return grown is not None

    def shift(self, piece: Piece, change: Move | SetState) -> bool:
        """Takes one from a counter, and adds it to another or makes it a new one. False for other pieces."""
        if change.unit.individual:
            return False
        now = self._binding.identify(piece)
        unit = Unit(kind=now.kind, side=now.side, place=change.unit.place, marks=now.marks)
        unit = change.applied_to(unit) if isinstance(change, SetState) else unit.but(place=change.to)
        grown = self._growing(unit, but=piece)
        if now.amount == 1 and grown is None:
            return False
        fewer, single = self._showing(piece, now.amount - 1, now.marks), self._showing(piece, 1, unit.marks)
        if now.amount > 1 and (fewer is None or single is None):
            raise NoWayError("its counter must be changed for smaller ones")
        if grown:
            self._handler.restate(*grown)
        elif unit.place != AVAILABLE:
            spot = self._handler.landing.in_place(piece, unit.place)
            self._handler.enter(Source(piece.variant(single or {}), {}), spot)
        if fewer and now.amount > 1:
            self._handler.restate(piece, fewer)
        else:
            self._handler.put_away(piece)
        return True

    def _growing(self, unit: Unit, but: Piece | None = None) -> Source | None:
        alike = (u for u in self._reading.table.at(unit.place, unit.kind, unit.side) if u.marks == unit.marks)
        counters = (self._reading.parts[other.key][0] for other in alike if other.place != AVAILABLE)
        growing = ((other, self._showing(other, known.amount + 1, unit.marks)) for other, known in counters)
        return next((Source(other, states) for other, states in growing if states and other is not but), None)

    def _showing(self, counter: Piece, amount: int, marks: frozenset[str]) -> States | None:
        now = self._binding.identify(counter)

        def shows(other: Identity) -> bool:
            return other.is_like(now) and (other.amount, other.marks) == (amount, marks)

        return next(self._binding.identify.turnings(counter, shows, ("amount", "mark")), None)

"""Where a piece comes to lie: on a free spot of its place, or back where it came from."""

import math
from collections.abc import Callable

from bridge.binding.areas import Area
from bridge.binding.binding import Binding
from bridge.binding.geometry import free_spot
from bridge.binding.identity import Identity
from bridge.binding.reading import start_of
from bridge.model.table import AVAILABLE
from parsers import Piece, Position
from parsers.commands import Spot
from parsers.piece import Point


class NoWayError(Exception):
    """The module gives no way to make a change. The message says what is missing."""


class Landing:
    def __init__(self, binding: Binding, position: Position) -> None:
        self._binding, self._position = binding, position
        self._geography = binding.geography(position)
        self._identify = binding.identify

    def on_top(self, piece: Piece, map_name: str, point: Point) -> Spot:
        """At a point, on top of the deck or stack there."""
        others = [other for other in self._position.lying_at(map_name, point) if other is not piece]
        stacks = self._binding.module.maps[map_name].stacking and piece.stacks
        joins = [
            o for o in others if o.deck or (stacks and o.stacks and self._identify(o).role not in ("scenery", "tile"))
        ]
        return Spot(map_name, *point, joins[-1].id if joins else None)

    def in_place(self, piece: Piece, place: str) -> Spot:
        hexes = self._geography.hexes
        if hexes and place in hexes.spots:
            map_name, centre = hexes.spots[place]
            if self._binding.module.maps[map_name].stacking and piece.stacks:
                return self.on_top(piece, map_name, centre)
            return self._free(piece, map_name, centre, lambda point: hexes.place(map_name, point) == place)
        for other in self._position.pieces.values():
            if other.map and not self._position.is_hidden(other) and self._identify(other).kind == place:
                return self.on_top(piece, other.map, other.point)
        # What rides on a piece that the module lacks lies in the box of that piece's side.
        box = self._geography.areas.box(self._binding.say("places", place.split()[0]).get("side"), "troop")
        area = next(iter(self._geography.areas.of(place)), box if place in self._binding.vocabulary.kinds else None)
        if area is None:
            raise NoWayError(f"the module has no {place}")
        return self._in_area(piece, area)

    def beside(self, piece: Piece, group: list[Piece]) -> Spot:
        """On a unit, so that it plainly belongs to it."""
        base = group[0]
        map_name = base.map or ""
        if self._binding.module.maps[map_name].stacking and piece.stacks and base.stacks:
            top = max((part for part in group if part.point == base.point), key=self._position.height)
            return Spot(map_name, *base.point, top.id)
        place = self._geography.place(map_name, base.point)
        rivals = [
            o.point
            for o in self._position.pieces.values()
            if o.map == map_name and o is not base and self._identify(o).role == "unit"
        ]

        def is_its(point: Point) -> bool:
            is_nearest = all(
                math.dist(point, base.point) <= math.dist(point, rival) for rival in rivals if rival != base.point
            )
            return is_nearest and self._geography.place(map_name, point) == place

        size = (self._identify.size(piece) or self._identify.usual_size) // 2
        return Spot(map_name, *(free_spot(base.point, size, [part.point for part in group], is_its) or base.point))

    def home(self, piece: Piece) -> Spot | None:
        """Its deck, pile or box; None for a piece that is simply deleted."""
        identity = self._identify(piece)
        own = start_of(self._binding, piece, self._position)
        kind = self._binding.vocabulary.kinds.get(identity.kind) if identity.role == "unit" else None
        box = self._geography.areas.box(identity.side, identity.kind) if kind and kind.has_box else None
        is_individual = bool(kind and kind.individual)
        starts = [
            own,
            *(
                start_of(self._binding, s.piece, self._position)
                for s, i in self._binding.slots
                if _is_like(i, identity) and not is_individual
            ),
        ]
        spare = [start for start in dict.fromkeys(starts) if start and self._geography.place(*start) == AVAILABLE]
        boxed = [start for start in spare if box and self._geography.areas.at(*start) is box]
        if box and not boxed and not any(map(self._is_pile, spare)):
            return self._in_area(piece, box)
        for start in boxed or spare:
            if self._is_pile(start) or not self._is_covered(piece, *start):
                return self.on_top(piece, *start)
        if (first := next(iter(boxed or spare), None)) and (layout := self._position.layout(first[0])):
            return self._free(piece, *first, lambda point: layout.location(point) == layout.location(first[1]))
        if kind and kind.has_box and own:
            raise NoWayError(f"no box for {identity} was found")
        return None

    def _is_pile(self, start: tuple[str, Point]) -> bool:
        layout = self._position.layout(start[0])
        holders = [slot.holder for slot, _ in self._binding.slots if slot.map == start[0] and slot.holder is not None]
        return layout is not None and (
            start[1] in layout.piles or list(map(layout.start_point, holders)).count(start[1]) > 1
        )

    def _in_area(self, piece: Piece, area: Area) -> Spot:
        areas = self._geography.areas
        is_stacked = not area.outline and self._binding.module.maps[area.map].stacking and piece.stacks
        if area.is_deck or is_stacked:
            return self.on_top(piece, area.map, area.centre)
        identity = self._identify(piece)
        here = [
            (o.point, self._identify(o)) for o in self._others(piece, area.map) if areas.at(area.map, o.point) is area
        ]
        like = [point for point, other in here if _is_like(other, identity)] or [point for point, _ in here]
        anchor = min(like, key=lambda point: math.dist(point, area.centre), default=area.centre)
        return self._free(piece, area.map, anchor, lambda point: areas.at(area.map, point) is area)

    def _free(self, piece: Piece, map_name: str, anchor: Point, fits: Callable[[Point], bool]) -> Spot:
        size = max(self._identify.size(piece), self._identify.usual_size)
        taken = [other.point for other in self._others(piece, map_name)]
        return Spot(map_name, *(free_spot(anchor, size, taken, fits) or anchor))

    def _is_covered(self, piece: Piece, map_name: str, point: Point) -> bool:
        reach = (self._identify.size(piece) or self._identify.usual_size) * 0.8
        return any(math.dist(other.point, point) < reach for other in self._others(piece, map_name))

    def _others(self, piece: Piece, map_name: str) -> list[Piece]:
        others = (
            o
            for o in self._position.pieces.values()
            if o.map == map_name and o is not piece and o.owner("hide") is None
        )
        return [other for other in others if self._identify(other).role not in ("scenery", "tile")]


def _is_like(one: Identity, other: Identity) -> bool:
    return (one.role, one.kind, one.side) == (other.role, other.kind, other.side) and (
        one.role != "token" or one.marks == other.marks
    )

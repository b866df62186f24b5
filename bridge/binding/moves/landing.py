"""Where a piece comes to lie: on a free spot of its place, or back where it came from."""

import math
from collections.abc import Callable

from bridge.binding.binding import Binding
from bridge.binding.moves.supply import spare_like
from bridge.binding.places.areas import Area
from bridge.binding.places.geometry import free_spot
from bridge.binding.table.reader import start_of
from parsers import Piece, Position
from parsers.commands import Spot
from parsers.piece import Point


class NoWayError(Exception):
    """The module gives no way to make a change. The message says what is missing."""


class Landing:
    def __init__(self, binding: Binding, position: Position, guess: Callable[[str], None]) -> None:
        self._binding, self._position, self._guess = binding, position, guess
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
        side, kinds = self._binding.say("places", place.split()[0]).get("side"), self._binding.vocabulary.kinds
        usual = next((name for name, kind in kinds.items() if kind.is_default and side in kind.sides), "")
        box = self._geography.areas.box(side, usual)
        areas = self._geography.areas.of(place, self._identify(piece).side)
        area = next(iter(areas), box if place in kinds else None)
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

    def instead_of(self, piece: Piece, old: Piece | None, group: list[Piece]) -> Spot:
        """On a unit, where the figure or token that it replaces lies."""
        if old is None or old.point == group[0].point:
            return self.beside(piece, group)
        return self.on_top(piece, old.map or "", old.point)

    def on_track(self, piece: Piece, map_name: str, point: Point) -> Spot:
        """Where markers do not stack, a little aside from one that is there, so that both can be seen."""
        if self._binding.module.maps[map_name].stacking and piece.stacks:
            return self.on_top(piece, map_name, point)
        tracks, taken = self._geography.tracks, [other.point for other in self._others(piece, map_name)]
        size = (self._identify.size(piece) or self._identify.usual_size) // 4
        aside = free_spot(point, size, taken, lambda spot: tracks.box(map_name, spot) == tracks.box(map_name, point))
        return Spot(map_name, *((point in taken and aside) or point))

    def near(self, piece: Piece, map_name: str, point: Point) -> Spot:
        """Where the module sends it; but where it would hide another piece, a little aside."""
        layout = self._position.layout(map_name)
        assert layout
        is_piled = point in layout.piles or (layout.map.stacking and piece.stacks) or self._is_pile((map_name, point))
        if is_piled or not self._is_covered(piece, map_name, point):
            return self.on_top(piece, map_name, point)
        return self._free(piece, map_name, point, lambda other: layout.location(other) == layout.location(point))

    def home(self, piece: Piece) -> Spot | None:
        """Its deck, pile or box; None for a piece that is simply deleted."""
        identity, areas = self._identify(piece), self._geography.areas
        has_box = identity.role == "unit" and self._binding.vocabulary.kinds[identity.kind].has_box
        spare = spare_like(self._binding, self._position, piece)
        in_use = areas.at(spare.map, spare.point) if spare else None
        box = areas.box(identity.side, identity.kind, in_use) if has_box else None
        kind = self._binding.vocabulary.kinds.get(identity.kind)
        if (identity.role == "figure" or (kind and kind.individual)) and (dead := areas.for_losses(identity.side)):
            return self._in_area(piece, dead)
        starts = self._spare_starts(piece)
        boxed = [start for start in starts if box and areas.at(*start) is box]
        if box and not boxed and not any(map(self._is_pile, starts)):
            return self._in_area(piece, box)
        starts = boxed or starts
        for start in starts:
            if self._is_pile(start) or not self._is_covered(piece, *start):
                return self.on_top(piece, *start)
        if starts:
            return self.near(piece, *starts[0])
        if spare:
            if not (in_use or spare.deck):
                self._guess(f"the place of a spare {identity._replace(marks=frozenset())} in {spare.map} for its box")
            return self.near(piece, spare.map or "", spare.point)
        if has_box and start_of(self._binding, piece, self._position):
            raise NoWayError(f"no box for {identity} was found")
        return None

    def _spare_starts(self, piece: Piece) -> list[tuple[str, Point]]:
        """Where out of play the module sends it or sets it up, and then where it sets up others like it."""
        identity = self._identify(piece)
        is_individual = identity.role == "unit" and self._binding.vocabulary.kinds[identity.kind].individual
        slots = () if is_individual else self._binding.slots
        like = [slot.piece for slot, known in slots if known.is_like(identity) and slot not in self._binding.loners]
        own, *others = (start_of(self._binding, each, self._position) for each in (piece, *like))
        starts = dict.fromkeys([own, *self._return_decks(piece), *others])
        return [start for start in starts if start and self._geography.is_spare(*start)]

    def _return_decks(self, piece: Piece) -> list[tuple[str, Point]]:
        """Those that its Return to Deck commands name."""
        names = {name for trait in piece.traits("return") for name in trait.fields[2:]}
        decks = (deck for deck in self._position.decks.values() if deck.deck in names)
        return [(deck.own_map, deck.own_point) for deck in decks if deck.own_map]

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
        here = [(point, other) for point, other in here if other.role != "scenery"]
        like = [point for point, other in here if other.is_like(identity)] or [point for point, _ in here]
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
        """The pieces that it must not cover: all but tiles and large scenery."""
        others = (o for o in self._position.pieces.values() if o.map == map_name and o is not piece)
        return [other for other in others if other.owner("hide") is None and not self._is_ground(other)]

    def _is_ground(self, piece: Piece) -> bool:
        role = self._identify(piece).role
        is_counter = role == "scenery" and 0 < self._identify.size(piece) <= 2 * self._identify.usual_size
        return role in ("scenery", "tile") and not is_counter

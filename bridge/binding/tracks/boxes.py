"""Numbered tracks, however a module draws them: regions, a zone for each number, or a numbered grid."""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from bridge.binding.dictionary import Dictionary
from bridge.binding.numbers import Numbered, number_in
from bridge.binding.places.areas import inside
from bridge.binding.tracks.grids import Cell, counted_cells, numbered_cells, squares, stem
from bridge.text.words import fold
from parsers.boards import Layout, PlacedBoard, Zone
from parsers.grids import RegionGrid
from parsers.piece import Point


class Box(NamedTuple):
    track: tuple[object, ...]
    """The same for all boxes of one track. One that runs through several zones keeps only the first part."""
    value: int
    point: Point
    name: str
    """Of its zone and its region."""
    is_counted: bool = False
    """The module has no number for it."""


class Tracks:
    def __init__(self, layouts: Sequence[Layout], dictionary: Dictionary) -> None:
        self._say = dictionary
        self._layouts = {layout.map.name: layout for layout in layouts}
        self._at: dict[tuple[str | None, Point], Box | None] = {}
        self._counted: dict[tuple[PlacedBoard, Zone], list[Box]] = {}
        self._grids: dict[tuple[PlacedBoard, Zone | None], dict[str | None, Box]] = {}

    def box(self, map_name: str | None, point: Point) -> Box | None:
        """The box that a marker at this point is in."""
        if (map_name, point) not in self._at:
            self._at[map_name, point] = self._box(map_name, point)
        return self._at[map_name, point]

    def _box(self, map_name: str | None, point: Point) -> Box | None:
        layout = self._layouts.get(map_name or "")
        placed = layout.board_at(point) if layout else None
        if placed is None:
            return None
        local = placed.to_board(point)
        zone = placed.board.zone(local)
        grid = zone.grid if zone else placed.board.grid
        is_one_box = grid in (None, placed.board.grid) or (isinstance(grid, RegionGrid) and len(grid.regions) == 1)
        if zone and is_one_box and (named := _zone_box(placed, zone)):
            return named
        if isinstance(grid, RegionGrid) and (nearest := grid.nearest(local)):
            return _region_box(placed, grid, nearest)
        if grid and (name := grid.name(local)) is not None:
            return self._grid_boxes(placed, zone).get(name)
        return min(self._counted_boxes(placed, zone), key=lambda box: math.dist(box.point, point), default=None)

    def point(self, map_name: str, marker: Point, value: int) -> Point | None:
        """Where a marker shows `value`. It walks there, since a track beside it may have like names."""
        start = self.box(map_name, marker)
        assert start
        boxes = [box for placed in self._layouts[map_name].boards for box in self._boxes(placed)]
        here, step = start, 1 if value > start.value else -1
        for number in range(start.value + step, value + step, step) if value != start.value else ():
            ahead = [box for box in boxes if (box.track[0], box.value) == (start.track[0], number)]
            here = min(ahead, key=partial(_remoteness, here), default=here)
        if here.value != value:
            return None
        # It keeps its corner of the box, where it leaves room for other markers.
        corner = (here.point[0] + marker[0] - start.point[0], here.point[1] + marker[1] - start.point[1])
        there = self.box(map_name, corner)
        return corner if there and (there.track[0], there.value) == (here.track[0], value) else here.point

    def _boxes(self, placed: PlacedBoard) -> Iterator[Box]:
        yield from self._grid_boxes(placed, None).values()
        for zone in placed.board.zones:
            yield from filter(None, [_zone_box(placed, zone)])
            yield from self._grid_boxes(placed, zone).values() or self._counted_boxes(placed, zone)
        for grid in (placed.board.grid, *(zone.grid for zone in placed.board.zones)):
            if isinstance(grid, RegionGrid):
                yield from filter(None, (_region_box(placed, grid, point) for point in grid.regions))

    def _counted_boxes(self, placed: PlacedBoard, zone: Zone | None) -> list[Box]:
        if zone and (placed, zone) not in self._counted:
            self._counted[placed, zone] = [
                Box((stem(zone.name), zone, cell.run), cell.value, placed.to_map(cell.centre), zone.name, True)
                for cell in self._counted_cells(placed, zone)
            ]
        return self._counted[placed, zone] if zone else []

    def _counted_cells(self, placed: PlacedBoard, zone: Zone) -> Iterable[Cell]:
        """A zone that is only called a track, as `Edge Track`, must have just the boxes of one of ours."""

        def subject(part: Zone) -> tuple[object, ...]:
            name = self._say("places", part.name)
            return name.all("track") or stem(part.name), name.all("side")

        name, tracks = self._say("places", zone.name), self._say.vocabulary.tracks
        is_bare = "track" in name.all("filler") and not name.is_decisive
        tops = {tracks[track].top for track in (tracks if is_bare else name.all("track"))} - {0}
        if not tops or (len(tops) > 1 and not is_bare):
            return ()
        own = subject(zone)
        parts = sorted((part for part in placed.board.zones if subject(part) == own), key=lambda part: part.box[1::-1])
        top = sum(len(squares(part)) for part in parts) - 1 if is_bare else max(tops)
        return counted_cells(zone, top, parts).values() if top in tops else ()

    def _grid_boxes(self, placed: PlacedBoard, zone: Zone | None) -> dict[str | None, Box]:
        if (placed, zone) not in self._grids:
            title = (zone or placed.board).name
            self._grids[placed, zone] = {
                name: Box((stem(title), zone, cell.run), cell.value, placed.to_map(cell.centre), title, cell.is_counted)
                for name, cell in numbered_cells(placed.board, zone).items()
            }
        return self._grids[placed, zone]


def _remoteness(here: Box, box: Box) -> tuple[bool, bool, float]:
    """A box may have a spot for each marker, as `10 Resources` and `10 Polarization`."""
    lanes = {tuple(filter(str.isalpha, each.name)) for each in (here, box)}
    return box.track != here.track, len(lanes) > 1, math.dist(box.point, here.point)


def _zone_box(placed: PlacedBoard, zone: Zone) -> Box | None:
    found = number_in(zone.name) or _unwritten_zero(placed, zone)
    return Box((found.stem,), found.value, placed.to_map(inside(zone)), zone.name) if found else None


def _unwritten_zero(placed: PlacedBoard, zone: Zone) -> Numbered | None:
    """`Resources`, beside `Resources (1)` and of its size."""
    own, sizes = fold(zone.name), dict[Numbered | None, int]()
    for other in placed.board.zones:
        sizes[number_in(other.name)] = other.box[2] - other.box[0] if other.corners else 0
    is_zero = (
        zone.corners and (own, 0) not in sizes and zone.box[2] - zone.box[0] < 1.5 * sizes.get(Numbered(own, 1), 0)
    )
    return Numbered(own, 0) if is_zero else None


def _region_box(placed: PlacedBoard, grid: RegionGrid, point: Point) -> Box | None:
    found = number_in(grid.regions[point])
    zone = placed.board.zone(point)
    name = f"{zone.name if zone else ''} {grid.regions[point]}"
    return Box((found.stem, id(grid)), found.value, placed.to_map(point), name) if found else None

"""Numbered tracks, however a module draws them: regions, a zone for each number, or a numbered grid."""

import math
import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from bridge.binding.areas import inside
from bridge.binding.numbers import number_in
from bridge.model.words import words
from parsers.boards import Layout, PlacedBoard, Zone
from parsers.grids import RegionGrid
from parsers.piece import Point

_SIDES_OF_A_BOARD = ("top", "bottom", "left", "right", "upper", "lower", "north", "south", "east", "west")


@dataclass(frozen=True, slots=True)
class Box:
    track: tuple[object, ...]
    """The same for all boxes of one track. One that runs through several zones keeps only the first part."""
    value: int
    point: Point
    name: str
    """Of its zone and its region."""


class Tracks:
    def __init__(self, layouts: Sequence[Layout]) -> None:
        self._layouts = {layout.map.name: layout for layout in layouts}
        self._at: dict[tuple[str | None, Point], Box | None] = {}
        self._grids: dict[tuple[Point, Zone], dict[str | None, Box]] = {}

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
        if zone and (named := _zone_box(placed, zone)) and grid in (None, placed.board.grid):
            return named
        if isinstance(grid, RegionGrid) and (nearest := grid.nearest(local)):
            return _region_box(placed, grid, nearest)
        return self._grid_boxes(placed, zone).get(grid.name(local)) if zone and grid else None

    def point(self, map_name: str, start: Box, value: int) -> Point | None:
        """Where a marker now in `start` shows `value`. It walks there, since a track beside it may have like names."""
        boxes = [box for placed in self._layouts[map_name].boards for box in self._boxes(placed)]
        here, step = start, 1 if value > start.value else -1
        for number in range(start.value + step, value + step, step) if value != start.value else ():
            ahead = [box for box in boxes if (box.track[0], box.value) == (start.track[0], number)]
            here = min(ahead, key=partial(_remoteness, here), default=here)
        return here.point if here.value == value else None

    def _boxes(self, placed: PlacedBoard) -> Iterator[Box]:
        for zone in placed.board.zones:
            yield from filter(None, [_zone_box(placed, zone)])
            yield from self._grid_boxes(placed, zone).values()
        for grid in (placed.board.grid, *(zone.grid for zone in placed.board.zones)):
            if isinstance(grid, RegionGrid):
                yield from filter(None, (_region_box(placed, grid, point) for point in grid.regions))

    def _grid_boxes(self, placed: PlacedBoard, zone: Zone) -> dict[str | None, Box]:
        if (placed.corner, zone) not in self._grids:
            cells = _cells(zone)
            self._grids[placed.corner, zone] = {
                name: Box((_first_word(zone), zone), value, placed.to_map(centre), zone.name)
                for (name, centre), value in zip(cells.items(), _values(zone, placed.board.zones), strict=True)
            }
        return self._grids[placed.corner, zone]


def _remoteness(here: Box, box: Box) -> tuple[bool, float]:
    return box.track != here.track, math.dist(box.point, here.point)


def _zone_box(placed: PlacedBoard, zone: Zone) -> Box | None:
    found = number_in(zone.name)
    return Box((found.stem,), found.value, placed.to_map(inside(zone)), zone.name) if found else None


def _region_box(placed: PlacedBoard, grid: RegionGrid, point: Point) -> Box | None:
    found = number_in(grid.regions[point])
    zone = placed.board.zone(point)
    name = f"{zone.name if zone else ''} {grid.regions[point]}"
    return Box((found.stem, id(grid)), found.value, placed.to_map(point), name) if found else None


def _cells(zone: Zone) -> dict[str, Point]:
    grid = zone.grid
    if grid is None or isinstance(grid, RegionGrid):
        return {}
    return {name: centre for centre in grid.centres(zone.box) if zone.contains(centre) and (name := grid.name(centre))}


def _first_word(zone: Zone) -> tuple[str, ...]:
    """`Edge Track Top` and `Edge Track Right` may be two runs of one track."""
    return tuple(word for word in words(zone.name) if word not in _SIDES_OF_A_BOARD)[:1]


def _values(zone: Zone, zones: list[Zone]) -> list[int]:
    """The grid's own numbers, if they start the track or carry it on from another zone; else its cells from 0."""
    values = _counting(list(_cells(zone)))
    runs = (_counting(list(_cells(other))) for other in zones if _first_word(other) == _first_word(zone))
    if values and (min(values) <= 1 or any(min(values) - 1 in run for run in runs)):
        return values
    return list(range(len(_cells(zone))))


def _counting(names: list[str]) -> list[int]:
    """A grid names both column and row. The track's number is the part that counts."""
    head = len(os.path.commonprefix(names))  # noqa: RUF071 - these are not paths
    tail = len(os.path.commonprefix([name[::-1] for name in names]))  # noqa: RUF071
    numbers = zip(*(re.findall(r"\d{1,6}", name) for name in names), strict=False)
    for texts in (*numbers, [name[head : len(name) - tail] for name in names]):
        values = [int(text) for text in texts if text.isdecimal()]
        if values and sorted(values) == list(range(min(values), min(values) + len(names))):
            return values
    return []

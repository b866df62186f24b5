"""Tracks that are drawn as a numbered grid, in a zone or over a whole board."""

import os
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bridge.text.words import words
from parsers.boards import Board, Zone
from parsers.grids import RegionGrid, SquareGrid
from parsers.piece import Point

_EDGES = ("top", "bottom", "left", "right", "upper", "lower", "north", "south", "east", "west")
_MOST_CELLS = 400
_OBLONG = 1.25


class Cell(NamedTuple):
    run: int
    """Which of the tracks that lie side by side in the grid."""
    value: int
    centre: Point
    is_counted: bool = True
    """The module has no number for it."""


def numbered_cells(board: Board, zone: Zone | None) -> dict[str, Cell]:
    """By the grid's names. Its own numbers hold if they start a track or carry one on; else cells count from 0."""
    centres = _centres(board, zone)
    joined = [other for other in board.zones if zone and stem(other.name) == stem(zone.name)]
    cells: dict[str, Cell] = {}
    for run, names in enumerate(_runs(centres)):
        values = _counting(names)
        before = (_counting(list(_centres(board, other))) for other in joined)
        is_numbered = bool(values) and (min(values) <= 1 or any(min(values) - 1 in earlier for earlier in before))
        numbers = zip(names, values if is_numbered else range(len(names)), strict=True)
        cells |= {name: Cell(run, value, centres[name], not is_numbered) for name, value in numbers}
    return cells


def counted_cells(zone: Zone, top: int, parts: Sequence[Zone]) -> dict[Point, Cell]:
    """Of a track up to `top` whose numbers are only painted. It is read like a page, in as many lines as it needs.

    `parts` are all the zones of its name. Where they have just its boxes between them, it runs through them in turn.
    """
    if len(parts) > 1 and len(whole := [point for part in parts for point in squares(part)]) == top + 1:
        return {point: Cell(0, value, point) for value, point in enumerate(whole) if zone.contains(point)}
    centres = squares(zone) or _strip(zone, top)
    if not top < len(centres) <= _MOST_CELLS:
        return {}
    lines = list(_lines({str(point): point for point in centres}))
    runs = [[p for p in centres if str(p) in line] for line in lines] if len(lines[0]) > top else [centres]
    return {p: Cell(run, value, p) for run, points in enumerate(runs) for value, p in enumerate(points[: top + 1])}


def squares(zone: Zone) -> list[Point]:
    return list(filter(zone.contains, zone.grid.centres(zone.box))) if isinstance(zone.grid, SquareGrid) else []


def _strip(zone: Zone, top: int) -> list[Point]:
    """With no grid at all, a zone must have just the shape of a line of nearly square boxes."""
    left, upper, right, lower = zone.box
    breadth, length = sorted((right - left, lower - upper))
    if zone.grid or not 1 / _OBLONG < length / (top + 1) / max(breadth, 1) < _OBLONG:
        return []
    along = [round((n + 0.5) * length / (top + 1)) for n in range(top + 1)]
    is_across = length == right - left
    return [(left + at, upper + breadth // 2) if is_across else (left + breadth // 2, upper + at) for at in along]


def stem(name: str) -> tuple[str, ...]:
    """`Edge Track Top` and `Edge Track Right` may be two parts of one track."""
    return tuple(word for word in words(name) if word not in _EDGES)[:1]


def _centres(board: Board, zone: Zone | None) -> dict[str, Point]:
    grid = zone.grid if zone else board.grid
    if grid is None or isinstance(grid, RegionGrid) or grid.numbering is None:
        return {}
    width, height = board.size
    points = [
        p for p in grid.centres(zone.box if zone else (0, 0, width - 1, height - 1)) if not zone or zone.contains(p)
    ]
    return {grid.name(point) or "": point for point in points} if len(points) <= _MOST_CELLS else {}


def _runs(centres: dict[str, Point]) -> Iterator[list[str]]:
    """A grid whose numbers go on from row to row is one track; any other has one in each of its long lines."""
    return iter([list(centres)]) if _counting(list(centres)) else _lines(centres)


def _lines(centres: dict[str, Point]) -> Iterator[list[str]]:
    axis = min((1, 0), key=lambda axis: len({point[axis] for point in centres.values()}))
    lines: defaultdict[int, list[str]] = defaultdict(list)
    for name, point in centres.items():
        lines[point[axis]].append(name)
    yield from lines.values()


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

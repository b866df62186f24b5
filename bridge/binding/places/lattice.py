"""A board's hexes, from its hex grids, or else from zones or regions that are drawn one for each hex."""

import math
import re
from collections.abc import Iterator
from functools import lru_cache
from statistics import median
from typing import NamedTuple

from parsers.boards import Board
from parsers.grids import HexGrid, RegionGrid
from parsers.piece import Point

_HEX_NAME = re.compile(r"(?i)(?<![^\W_])(?:hex ?)?(?:[a-z]{1,2}[-. ]?\d{1,2}|\d{2}[-. ]?\d{2})(?![^\W_])")
_FEWEST = 12
_SAMPLE = 60


class Lattice(NamedTuple):
    """Measured as a `HexGrid` is."""

    dx: float
    dy: float
    sideways: bool


Spacing = HexGrid | Lattice


def board_hexes(board: Board) -> Iterator[tuple[str, Point, Spacing]]:
    """A board's own name for each hex, and the centre in its own pixels."""
    grids = [grid for grid in (board.grid, *(zone.grid for zone in board.zones)) if isinstance(grid, HexGrid)]
    for grid in dict.fromkeys(grids):
        for centre in grid.centres((0, 0, *board.size)):
            if _rules_at(board, grid, centre):
                yield grid.name(centre) or plain_name(*grid.cell(centre)), centre, grid
    yield from () if grids else _drawn(board)


def plain_name(column: int, row: int) -> str:
    return f"{chr(65 + column % 26) * (column // 26 + 1)}{row + 1}"


def _rules_at(board: Board, grid: HexGrid, point: Point) -> bool:
    """A zone's own grid holds within the zone; the board's, wherever no such grid comes first."""
    if grid is not board.grid:
        return any(zone.grid is grid and zone.contains(point) for zone in board.zones)
    zone = board.zone(point)
    return zone is None or zone.grid is grid or not isinstance(zone.grid, HexGrid)


@lru_cache(maxsize=16)
def _drawn(board: Board) -> list[tuple[str, Point, Lattice]]:
    boxes = ((zone.name, zone.box) for zone in board.zones if zone.corners)
    named = {((left + right) // 2, (top + bottom) // 2): name for name, (left, top, right, bottom) in boxes}
    for grid in (board.grid, *(zone.grid for zone in board.zones)):
        named |= grid.regions if isinstance(grid, RegionGrid) else {}
    centres = {name: point for point, name in named.items() if _HEX_NAME.search(name)}
    lattice = _measured([*centres.values()]) if len(centres) >= _FEWEST else None
    # Of `Board 1A - C3` or `C3 (woods)`, players say C3.
    return [(_HEX_NAME.findall(name)[-1], point, lattice) for name, point in centres.items()] if lattice else []


def _measured(points: list[Point]) -> Lattice | None:
    """None unless neighbours lie as hexes do: in line along one axis, and half a hex aside along the other."""
    width = median(min(math.dist(a, b) for b in points if b != a) for a in points[:_SAMPLE])
    steps = [
        (abs(a[0] - b[0]), abs(a[1] - b[1]))
        for a in points[:_SAMPLE]
        for b in points
        if 0 < math.dist(a, b) < 1.25 * width
    ]
    for sideways in (False, True):
        turned = [step[::-1] for step in steps] if sideways else steps
        in_line = [along for across, along in turned if across < width / 4]
        aside = [across for across, along in turned if abs(along - width / 2) < width / 6]
        if in_line and len(aside) > len(in_line):
            return Lattice(sum(aside) / len(aside), sum(in_line) / len(in_line), sideways)
    return None

"""Square, hex and region grids, and the names that they give to points. Points are the board's own."""

from __future__ import annotations

import math
import struct
from collections.abc import Iterator
from dataclasses import dataclass

from parsers.archive import Element, children, kind
from parsers.expressions import evaluate
from parsers.piece import Point
from parsers.tokens import number

Box = tuple[int, int, int, int]
"""Left, top, right, bottom."""
_MAX_CELLS = 100_000


class Numbering:
    def __init__(self, element: Element) -> None:
        self._get = dict(element.attrib).get
        self.columns_descend = self._get("hDescend") == "true"
        self.rows_descend = self._get("vDescend") == "true"
        self.stagger = self._get("stagger", "true") == "true"
        self.is_oblique = str(element.tag).endswith(".mapgrid.ObliqueHexGridNumbering")

    def name(self, column: int, row: int) -> str:
        across, down = self._label(column, "h"), self._label(row, "v")
        plain = self._get("sep", "").join((across, down) if self._get("first", "H")[:1] == "H" else (down, across))
        values = {"gridLocation": plain, "column": across, "row": down}
        name = evaluate(self._get("locationFormat", "$gridLocation$"), values.__getitem__)
        return plain if name is None else name

    def _label(self, index: int, axis: str) -> str:
        index += number(self._get(axis + "Off"), 1)
        sign, index = "-" * (index < 0), abs(index)
        if self._get(axis + "Type", "N")[:1] == "A":
            return sign + chr(65 + index % 26) * min(index // 26 + 1, 1000)
        return sign + str(index).zfill(min(number(self._get(axis + "Leading"), 1), 20) + 1)


class SquareGrid:
    def __init__(self, element: Element, size: Point) -> None:
        self.dx, self.dy = (_length(element.get(key), 48) for key in ("dx", "dy"))
        self.origin = (number(element.get("x0"), 24), number(element.get("y0"), 24))
        self.numbering = _numbering(element)
        self._size = size

    def name(self, point: Point) -> str | None:
        if self.numbering is None:
            return None
        column = _round((point[0] - self.origin[0]) / self.dx)
        row = int((point[1] - self.origin[1]) / self.dy + 0.5)  # The engine truncates rows, and floors columns.
        if self.numbering.columns_descend:
            column = _round(self._size[0] / self.dx) - column
        if self.numbering.rows_descend:
            row = _round(self._size[1] / self.dy) - row
        return self.numbering.name(column, row)

    def centres(self, box: Box) -> Iterator[Point]:
        for y in _ticks(self.origin[1], self.dy, box[1], box[3]):
            for x in _ticks(self.origin[0], self.dx, box[0], box[2]):
                yield int(self.origin[0] + x * self.dx), int(self.origin[1] + y * self.dy)


class HexGrid:
    """Columns are `dx` apart and hexes in a column `dy`. A sideways grid swaps x and y."""

    def __init__(self, element: Element, size: Point) -> None:
        self.dy = _length(element.get("dy"), 64)
        self.dx = _length(element.get("dx"), self.dy * math.sqrt(3) / 2)
        self.origin = (number(element.get("x0"), 0), number(element.get("y0"), 32))
        self.sideways = element.get("sideways") == "true"
        self.numbering = _numbering(element)
        self._size = size

    def cell(self, point: Point) -> Point:
        """The column and row, by rectangular cells as the engine numbers them."""
        x, y = point[::-1] if self.sideways else point
        column = _round((x - self.origin[0]) / self.dx)
        return column, _round((y - self.origin[1] - column % 2 * self.dy / 2) / self.dy)

    def name(self, point: Point) -> str | None:
        if self.numbering is None:
            return None
        column, row = self.cell(point)
        shift = self.numbering.stagger and column % 2
        # The engine measures both limits with the hex's other dimension; names depend on that.
        descend = (self.numbering.columns_descend, self.numbering.rows_descend)
        limits = (_round(self._size[0] / self.dy), _round(self._size[1] / self.dx))
        across, down = (1, 0) if self.sideways else (0, 1)
        column = limits[across] - column if descend[across] else column
        row = limits[down] - row - shift if descend[down] else row + shift
        if self.numbering.is_oblique:
            row += int(column / 2) if self.numbering.stagger else 1 - int(column / 2)
        return self.numbering.name(column, row)

    def centres(self, box: Box) -> Iterator[Point]:
        left, top, right, bottom = (box[1], box[0], box[3], box[2]) if self.sideways else box
        for column in _ticks(self.origin[0], self.dx, left, right):
            start = self.origin[1] + column % 2 * int(self.dy / 2)
            for row in _ticks(start, self.dy, top, bottom):
                x, y = int(self.origin[0] + column * self.dx), int(start + row * self.dy)
                yield (y, x) if self.sideways else (x, y)


@dataclass(slots=True)
class RegionGrid:
    regions: dict[Point, str]

    def nearest(self, point: Point) -> Point | None:
        if point in self.regions or not self.regions:
            return point if self.regions else None
        distances = {(x, y): (x - point[0]) ** 2 + (y - point[1]) ** 2 for x, y in self.regions}
        least = min(distances.values())
        return min((region for region in distances if distances[region] == least), key=self._java_order)

    def name(self, point: Point) -> str | None:
        nearest = self.nearest(point)
        return self.regions[nearest] if nearest else None

    def centres(self, box: Box) -> Iterator[Point]:
        return (p for p in self.regions if box[0] <= p[0] <= box[2] and box[1] <= p[1] <= box[3])

    def _java_order(self, point: Point) -> int:
        """Of two regions equally near, the engine names the first in its hash table."""
        x, y = struct.unpack(">QQ", struct.pack(">dd", *point))
        bits = (x ^ y * 31) & (2**64 - 1)
        code = (bits ^ bits >> 32) & (2**32 - 1)
        buckets = 16
        while len(self.regions) > buckets * 0.75:
            buckets *= 2
        return int(code ^ code >> 16) % buckets


Grid = SquareGrid | HexGrid | RegionGrid


def read_grid(owner: Element, size: Point) -> Grid | None:
    """The grid of a board, zoned grid or zone of this size."""
    for element in reversed(list(children(owner))):
        if kind(element).endswith("HexGrid"):
            return HexGrid(element, size)
        if kind(element).endswith("SquareGrid"):
            return SquareGrid(element, size)
        if kind(element) == "RegionGrid":
            places = ((r.get("originx"), r.get("originy"), r.get("name", "")) for r in children(element))
            return RegionGrid({(number(x), number(y)): name for x, y, name in places})
    return None


def _numbering(grid: Element) -> Numbering | None:
    return next((Numbering(child) for child in children(grid) if kind(child).endswith("Numbering")), None)


def _length(text: str | None, default: float) -> float:
    try:
        length = float(text or "")
    except ValueError:
        return default
    return length if 0.5 <= length < 1e9 else default


def _round(value: float) -> int:
    return math.floor(value + 0.5)


def _ticks(origin: float, step: float, low: int, high: int) -> range:
    return range(math.ceil((low - origin) / step), math.floor((high - origin) / step) + 1)[: math.isqrt(_MAX_CELLS)]

"""Maps, their boards and zones, and where a point is on them."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, replace
from functools import cached_property

from lxml import etree

from parsers.archive import Element, children, kind
from parsers.commands import LaidBoard, SetBoards, decode
from parsers.expressions import evaluate
from parsers.grids import Box, Grid, read_grid
from parsers.piece import Point
from parsers.tokens import number, split

ImageSize = Callable[[str], Point | None]
_CORNER = re.compile(r"(-?\d{1,9})\s*,\s*(-?\d{1,9})")


class Zone:
    def __init__(self, element: Element, background: Grid | None) -> None:
        self.name = element.get("name", "")
        self.location_format = element.get("locationFormat", "$name$")
        self.corners: list[Point] = [(int(x), int(y)) for x, y in _CORNER.findall(element.get("path", ""))]
        xs, ys = zip(*self.corners or [(0, 0)], strict=True)
        self.box: Box = (min(xs), min(ys), max(xs), max(ys))
        self._element = element
        self._background = background

    @classmethod
    def drawn(cls, name: str, corners: Iterable[Point]) -> Zone:
        """One that is not in the module."""
        return cls(etree.Element("Zone", name=name, path=";".join(f"{x},{y}" for x, y in corners)), None)

    @cached_property
    def grid(self) -> Grid | None:
        if self._element.get("useParentGrid") == "true":
            return self._background
        return read_grid(self._element, (self.box[2] - self.box[0], self.box[3] - self.box[1]))

    def contains(self, point: Point) -> bool:
        """As in Java, the left and top edges are inside, and the right and bottom edges are not."""
        x, y = point
        if not (self.box[0] <= x < self.box[2] and self.box[1] <= y < self.box[3]):
            return False
        inside = False
        x1, y1 = self.corners[-1]
        for x2, y2 in self.corners:
            if (y1 <= y) != (y2 <= y) and ((x - x1) * (y2 - y1) - (y - y1) * (x2 - x1)) * (y2 - y1) < 0:
                inside = not inside
            x1, y1 = x2, y2
        return inside

    def location(self, point: Point) -> str:
        values = {"name": self.name, "gridLocation": (self.grid.name(point) if self.grid else None) or ""}
        location = evaluate(self.location_format, values.__getitem__)
        return self.name if location is None else location

    def middles(self) -> Iterable[Point]:
        """Of the locations that it names: its cells, or itself."""
        if self.grid and "$gridLocation$" in self.location_format:
            return self.grid.centres(self.box)
        xs, ys = zip(*self.corners, strict=True)
        return [(sum(xs) // len(xs), sum(ys) // len(ys))]


class Board:
    def __init__(self, element: Element, image_size: ImageSize) -> None:
        self.name = element.get("name", "")
        self.image = element.get("image", "")
        self.reversible = element.get("reversible") == "true"
        self._element = element
        self._image_size = image_size
        self._zoned = next((child for child in children(element) if kind(child) == "ZonedGrid"), None)

    @cached_property
    def size(self) -> Point:
        stated = (number(self._element.get("width"), 500), number(self._element.get("height"), 500))
        return (self._image_size(self.image) if self.image else None) or stated

    @cached_property
    def grid(self) -> Grid | None:
        """The board's own grid, or the one behind its zones."""
        return read_grid(self._element if self._zoned is None else self._zoned, self.size)

    @cached_property
    def zones(self) -> list[Zone]:
        elements = () if self._zoned is None else children(self._zoned)
        return [Zone(element, self.grid) for element in elements if kind(element).endswith("Zone")]

    def with_zones(self, more: Sequence[Zone]) -> Board:
        """A copy with these zones too. The smaller come first, as a town must before its province."""
        zones = sorted([*more, *self.zones], key=lambda z: (z.box[2] - z.box[0]) * (z.box[3] - z.box[1]))
        board = copy(self)
        board.zones, board._strips = zones, {}
        return board

    def zone(self, point: Point) -> Zone | None:
        """The first zone that holds the point."""
        return next((zone for zone in self._zones_across(point[0] >> 7) if zone.contains(point)), None)

    def location(self, point: Point) -> str | None:
        if zone := self.zone(point):
            return zone.location(point)
        return self.grid.name(point) if self.grid else None

    @cached_property
    def named_points(self) -> dict[str, Point]:
        """By a location's name: the middle of its cell, or of its zone."""
        grid, zones = self.grid, [zone for zone in reversed(self.zones) if zone.corners]
        own = {name: point for point in grid.centres((0, 0, *self.size)) if (name := grid.name(point))} if grid else {}
        return own | {zone.location(point): point for zone in zones for point in zone.middles() if zone.contains(point)}

    @cached_property
    def _strips(self) -> dict[int, list[Zone]]:
        return {}

    def _zones_across(self, strip: int) -> list[Zone]:
        if strip not in self._strips:
            self._strips[strip] = [zone for zone in self.zones if zone.box[0] >> 7 <= strip <= zone.box[2] >> 7]
        return self._strips[strip]


@dataclass(slots=True, frozen=True)
class PlacedBoard:
    board: Board
    corner: Point
    reversed: bool

    def contains(self, point: Point) -> bool:
        width, height = self.board.size
        return 0 <= point[0] - self.corner[0] < width and 0 <= point[1] - self.corner[1] < height

    def to_board(self, point: Point) -> Point:
        return self._turn((point[0] - self.corner[0], point[1] - self.corner[1]))

    def to_map(self, point: Point) -> Point:
        x, y = self._turn(point)
        return x + self.corner[0], y + self.corner[1]

    def _turn(self, point: Point) -> Point:
        return (self.board.size[0] - point[0], self.board.size[1] - point[1]) if self.reversed else point


class Layout:
    """A map with its boards laid."""

    def __init__(self, game_map: Map, laid: list[LaidBoard]) -> None:
        self.map = game_map
        known = [(entry, game_map.boards[entry.name]) for entry in laid if entry.name in game_map.boards]
        self.boards: list[PlacedBoard] = []
        for entry, board in known:
            x = sum(b.size[0] for other, b in known if other.row == entry.row and other.column < entry.column)
            y = sum(b.size[1] for other, b in known if other.column == entry.column and other.row < entry.row)
            corner = (x + game_map.edge[0], y + game_map.edge[1])
            self.boards.append(PlacedBoard(board, corner, entry.reversed and board.reversible))
        self._locations: dict[Point, str] = {}

    def swapping(self, boards: Mapping[Board, Board]) -> Layout:
        """A copy with other boards in the place of these."""
        layout = copy(self)
        layout.boards = [replace(placed, board=boards.get(placed.board, placed.board)) for placed in self.boards]
        layout._locations = {}
        return layout

    @cached_property
    def piles(self) -> dict[Point, str]:
        """The module's decks, by their points."""
        piles = [element for element in children(self.map.element) if kind(element).endswith("DrawPile")]
        return {self.start_point(pile): pile.get("name", "") for pile in reversed(piles)}

    def start_point(self, element: Element) -> Point:
        """Where a deck or an at-start stack lies."""
        owner = next((placed for placed in self.boards if placed.board.name == element.get("owningBoard")), None)
        x, y = owner.corner if owner else self.map.edge
        return x + number(element.get("x")), y + number(element.get("y"))

    def board_at(self, point: Point) -> PlacedBoard | None:
        return next((placed for placed in self.boards if placed.contains(point)), None)

    def zone(self, point: Point) -> Zone | None:
        """The engine does not turn a reversed board here, though it does for the location."""
        placed = self.board_at(point)
        return placed.board.zone((point[0] - placed.corner[0], point[1] - placed.corner[1])) if placed else None

    def location(self, point: Point) -> str:
        if point not in self._locations:
            name = self.piles.get(point)
            if name is None and (placed := self.board_at(point)):
                name = placed.board.location(placed.to_board(point))
            self._locations[point] = "offboard" if name is None else name
        return self._locations[point]


class Map:
    def __init__(self, element: Element, name: str, image_size: ImageSize) -> None:
        self.element = element
        self.name = name
        self.private = kind(element) in ("PrivateMap", "PlayerHand")
        self.is_on_view = not self.private or (kind(element) == "PrivateMap" and element.get("visible") == "true")
        """A private window may be open for all to see, and only its owner's to touch."""
        self.edge = (number(element.get("edgeWidth")), number(element.get("edgeHeight")))
        parts = {kind(child): child for child in children(element)}
        self.stacking = "StackMetrics" not in parts or parts["StackMetrics"].get("disabled") != "true"
        self.marks_last_moved = (
            "HighlightLastMoved" not in parts or parts["HighlightLastMoved"].get("enabled") != "false"
        )
        layers = parts.get("LayeredPieceCollection")
        self.layer_property = "" if layers is None else layers.get("property", "Layer")
        self.layer_order = [] if layers is None else split(layers.get("layerOrder", ""), ",")
        picker = list(children(parts["BoardPicker"])) if "BoardPicker" in parts else []
        self.boards: dict[str, Board] = {}
        for board in (Board(child, image_size) for child in picker if kind(child).endswith("Board")):
            self.boards.setdefault(board.name, board)
        self._setup = next((child.text or "" for child in picker if child.tag == "setup"), "")
        self._layouts: dict[str, Layout] = {}

    def layout(self, laid: list[LaidBoard] | None = None) -> Layout:
        """The map with these boards, or else with those that a new game gets."""
        if laid is None:
            default = decode(self._setup)
            only = [LaidBoard(name, False, 0, 0) for name in self.boards] if len(self.boards) == 1 else []
            laid = default.boards if isinstance(default, SetBoards) else only
        key = repr(laid)
        if key not in self._layouts:
            self._layouts[key] = Layout(self, laid)
        return self._layouts[key]

"""A map as the page draws it: its boards' images, or a diagram of their zones and grids."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from bridge.binding.places.areas import inside
from bridge.binding.places.lattice import Spacing, board_hexes
from bridge.page.pictures import Gallery, Picture
from parsers import Module
from parsers.boards import Board, Layout, PlacedBoard
from parsers.grids import Box, HexGrid, RegionGrid, SquareGrid
from parsers.piece import Point

_MOST_NAMED_HEXES = 3000
_MARGIN = 80


@dataclass(frozen=True, slots=True)
class Caption:
    text: str
    at: Point
    size: int


@dataclass(slots=True)
class Panel:
    """One board, in the map's pixels."""

    corner: Point
    size: Point
    is_reversed: bool
    picture: Picture | None
    zones: list[str] = field(default_factory=list)
    grid: str = ""
    regions: list[Point] = field(default_factory=list)
    captions: list[Caption] = field(default_factory=list)


@dataclass(slots=True)
class MapView:
    name: str
    panels: list[Panel]
    box: Box


def draw_map(name: str, layout: Layout | None, points: Iterable[Point], gallery: Gallery) -> MapView:
    """`points` are where pieces ever lie. Modules park helpers far off the boards, and those are left out of view."""
    panels = [draw_panel(placed, gallery) for placed in layout.boards] if layout else []
    corners = [(p.corner[0] + p.size[0] * far, p.corner[1] + p.size[1] * far) for p in panels for far in (0, 1)]
    if layout and corners:
        _, _, right, bottom = _bounds(corners)
        points = [
            (x, y) for x, y in points if 0 <= x <= right + layout.map.edge[0] and 0 <= y <= bottom + layout.map.edge[1]
        ]
        points = [point for point in points if layout.board_at(point) is None]
    around = [(x + margin, y + margin) for x, y in points for margin in (-_MARGIN, _MARGIN)]
    return MapView(name, panels, _bounds([*corners, *around] or [(0, 0), (500, 500)]))


def draw_panel(placed: PlacedBoard, gallery: Gallery) -> Panel:
    board = placed.board
    panel = Panel(placed.corner, board.size, placed.reversed, gallery.picture(board.image, unless_blank=True))
    if panel.picture:
        return panel
    letter = max(10, max(board.size) // 110)
    for zone in reversed([zone for zone in board.zones if zone.corners]):
        panel.zones.append(outline(map(placed.to_map, zone.corners)))
        left, top, right, bottom = zone.box
        size = min(letter, (right - left) * 3 // (2 * len(zone.name) + 1), bottom - top)
        panel.captions.append(Caption(zone.name, placed.to_map(inside(zone)), size))
    hexes = [(name, placed.to_map(centre), grid) for name, centre, grid in board_hexes(board)]
    panel.grid = "".join([*(hexagon(centre, grid) for _, centre, grid in hexes), *_squares(placed)])
    for name, (x, y), grid in hexes if len(hexes) <= _MOST_NAMED_HEXES else ():
        if isinstance(grid, HexGrid) and grid.numbering:
            panel.captions.append(Caption(name, (x, round(y - grid.dy * 0.36)), round(grid.dy / 6)))
    for point, name in regions(board).items():
        x, y = placed.to_map(point)
        panel.regions.append((x, y))
        panel.captions.append(Caption(name, (x, y + letter * 3 // 2), letter * 2 // 3))
    return panel


def chip_size(module: Module | None) -> int:
    """A size for pieces that have no image, to suit the first board."""
    board = next(iter(module.boards), None) if module else None
    if board is None:
        return 56
    grids = (grid for grid in (board.grid, *(zone.grid for zone in board.zones)) if isinstance(grid, HexGrid))
    return next((max(12, round(grid.dy * 0.62)) for grid in grids), max(40, max(board.size) // 60))


def outline(corners: Iterable[Point]) -> str:
    return "M" + " ".join(f"{x},{y}" for x, y in corners) + "z"


def hexagon(centre: Point, grid: Spacing) -> str:
    near, far, half = grid.dx / 3, grid.dx * 2 / 3, grid.dy / 2
    corners = [(-far, 0.0), (-near, -half), (near, -half), (far, 0.0), (near, half), (-near, half)]
    turned = [(y, x) for x, y in corners] if grid.sideways else corners
    return outline((round(centre[0] + x), round(centre[1] + y)) for x, y in turned)


def _squares(placed: PlacedBoard) -> Iterator[str]:
    grid, (width, height) = placed.board.grid, placed.board.size
    if not isinstance(grid, SquareGrid) or min(grid.dx, grid.dy) < 10:
        return
    for axis, (step, length) in enumerate(((grid.dx, width), (grid.dy, height))):
        first = (grid.origin[axis] + step / 2) % step
        for count in range(min(math.ceil((length - first) / step), 500)):
            at = round(first + count * step)
            yield outline(map(placed.to_map, [(0, at), (width, at)] if axis else [(at, 0), (at, height)]))


def regions(board: Board) -> dict[Point, str]:
    grids = (board.grid, *(zone.grid for zone in board.zones))
    return {point: name for grid in grids if isinstance(grid, RegionGrid) for point, name in grid.regions.items()}


def _bounds(points: list[Point]) -> Box:
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)

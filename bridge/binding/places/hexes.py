"""One hex map from all the boards as they lie, with what is known of their terrain."""

import io
import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from bridge.binding.dictionary import Dictionary
from bridge.binding.places.areas import is_for_losses, is_set_aside
from bridge.binding.places.lattice import Spacing, board_hexes, plain_name
from bridge.binding.profile import spelling_of
from bridge.model.table import AVAILABLE, Hex
from bridge.text.words import fold
from parsers import Module, Piece
from parsers.boards import Board, Layout, PlacedBoard, Zone
from parsers.grids import HexGrid
from parsers.piece import Point
from parsers.tokens import field as token
from parsers.tokens import number
from parsers.traits import Trait

_SPARES = re.compile(r"(?i)avail|force.?pool|reserve|(round|turn) track")
_MAPS_APART = 1000
_LARGEST_TILE = 6000
"""In pixels. A damaged image may claim any size."""


@dataclass(slots=True, eq=False)
class _Cell:
    map: str
    centre: Point
    names: list[str] = field(default_factory=list)
    """From the shortest to the fullest."""
    ground: set[str] | None = None
    is_counted: bool = False
    """The module has no name for it."""


def terrain_of(zone: Zone, dictionary: Dictionary) -> list[str]:
    """A zone named Field or Battlefield is the whole map, and does not say that it is all clear."""
    name = dictionary("places", zone.name)
    return [terrain for terrain in name.all("terrain") if name.is_given or terrain != "clear"]


def painted(board: Board, dictionary: Dictionary) -> dict[str, set[str]] | None:
    """The profile's terrain for a board, by hex; None where it has none for that board."""
    profile = dictionary.profile
    if (key := spelling_of(board.name, profile.terrain)) is None:
        return None
    names = {spelling: name for name, _, _ in board_hexes(board) for spelling in (unpadded(fold(name)), fold(name))}
    ground: dict[str, set[str]] = {}
    for typed, hexes in profile.terrain[key].items():
        terrain = [value for found in dictionary.scan(typed) if (value := found.get("terrain"))]
        if not terrain:
            known = ", ".join(name.replace(" ", "_") for name in dictionary.vocabulary.terrain)
            profile.fail(["terrain", key, typed], f'"{typed}" is no terrain; choose from {known}')
        for name in hexes:
            if fold(name) not in names:
                profile.fail(["terrain", key, typed, name], f"the board {board.name} has no hex {name}")
            here = ground.setdefault(names[fold(name)], set())
            if clash := {old for old in here - {*terrain} if bool(_level({old})) == bool(_level({*terrain}))}:
                profile.fail(["terrain", key, typed, name], f"{name} is {min(clash)} already; keep one")
            here.update(terrain)
    return ground


class HexMap:
    def __init__(self, module: Module, layouts: Sequence[Layout], dictionary: Dictionary) -> None:
        self._module = module
        self._say = dictionary
        self._layouts = {layout.map.name: layout for layout in layouts}
        self._cells: dict[Point, _Cell] = {}
        self.width = 1.0
        for index, layout in enumerate(layouts):
            self._lay(layout, index * _MAPS_APART)
        shared = Counter(fold(name) for cell in self._cells.values() for name in dict.fromkeys(cell.names))
        self._names = {
            at: next((name for name in cell.names if shared[fold(name)] == 1), cell.names[-1])
            for at, cell in self._cells.items()
        }
        self.spots = {self._names[at]: (cell.map, cell.centre) for at, cell in self._cells.items()}
        self.counted = [self._names[at] for at, cell in self._cells.items() if cell.is_counted]
        """Those that only we have named. The board's picture may count otherwise."""
        self._buckets: dict[tuple[str, int, int], list[str]] = {}
        for name, (map_name, (x, y)) in self.spots.items():
            self._buckets.setdefault((map_name, int(x // self.width), int(y // self.width)), []).append(name)
        self._at: dict[tuple[str | None, Point], str] = {}
        self._tiled: dict[tuple[tuple[str, frozenset[str]], ...], dict[str, Hex]] = {}
        self._covered: dict[tuple[object, ...], list[str]] = {}

    def place(self, map_name: str | None, point: Point) -> str:
        if (map_name, point) not in self._at:
            column, row = int(point[0] // self.width), int(point[1] // self.width)
            near = (
                n
                for a in (-1, 0, 1)
                for b in (-1, 0, 1)
                for n in self._buckets.get((map_name or "", column + a, row + b), ())
            )
            gap, name = min(((math.dist(point, self.spots[n][1]), n) for n in near), default=(math.inf, AVAILABLE))
            is_on_a_hex = gap <= self.width * 0.62 and not self._is_in_a_box(map_name or "", point)
            self._at[map_name, point] = name if is_on_a_hex else AVAILABLE
        return self._at[map_name, point]

    def _is_in_a_box(self, map_name: str, point: Point) -> bool:
        """One for pieces out of play, drawn over the grid. A zone of one hex is terrain, as a destroyed house."""
        if (zone := self._layouts[map_name].zone(point)) is None:
            return False
        left, top, right, bottom = zone.box
        is_named = is_for_losses(zone.name) or is_set_aside(zone.name) or _SPARES.search(zone.name)
        return bool(is_named) and max(right - left, bottom - top) > 1.5 * self.width

    def hexes(self, tiles: tuple[tuple[str, frozenset[str]], ...]) -> dict[str, Hex]:
        """The hexes, with overlay tiles laid on them from the bottom up."""
        if tiles not in self._tiled:
            grounds = {self._names[at]: cell.ground for at, cell in self._cells.items()}
            for name, tile in tiles:
                under = {old for old in grounds[name] or () if _level({old}) and not _level({*tile})}
                grounds[name] = {*tile, *under}
            self._tiled[tiles] = {name: self._hex(at, name, grounds[name]) for at, name in self._names.items()}
        return self._tiled[tiles]

    def covered(self, tile: Piece, images: list[str]) -> list[str]:
        """The hexes under a tile. One of several hexes covers those at whose centres it is not transparent."""
        image = max(images, key=lambda name: max(self._module.images.size(name) or (0,)), default=None)
        size = self._module.images.size(image) if image else None
        if image is None or size is None or not self.width * 1.6 <= max(size) <= _LARGEST_TILE:
            return [place] if (place := self.place(tile.map, tile.point)) != AVAILABLE else []
        key = (image, tile.map, tile.point, angle := angle_of(tile))
        if key not in self._covered:
            from PIL import Image

            try:
                alpha = Image.open(io.BytesIO(self._module.images.read(image) or b"")).convert("RGBA").getchannel("A")
            except (OSError, SyntaxError, ValueError):
                alpha = Image.new("L", size, 255)
            alpha = alpha.rotate(angle, expand=True)
            left, top = tile.point[0] - alpha.width // 2, tile.point[1] - alpha.height // 2
            spots = (
                (name, x - left, y - top) for name, (map_name, (x, y)) in self.spots.items() if map_name == tile.map
            )
            self._covered[key] = [
                n for n, x, y in spots if 0 <= x < alpha.width and 0 <= y < alpha.height and alpha.getpixel((x, y))
            ]
        return self._covered[key]

    def _hex(self, at: Point, name: str, ground: set[str] | None) -> Hex:
        terrain = None if ground is None else next((kind for kind in sorted(ground) if not _level({kind})), "clear")
        short = map(unpadded, self._cells[at].names)  # Of `0002` that is a bare number, as in "cover 2".
        names = [*self._cells[at].names, *(name for name in short if not re.fullmatch(r"\d\d?", name))]
        return Hex(q=at[0], r=at[1], terrain=terrain, level=_level(ground or set()), names=tuple(dict.fromkeys(names)))

    def _lay(self, layout: Layout, offset: int) -> None:
        origin: Point | None = None
        for count, placed in enumerate(layout.boards, 1):
            ground = painted(placed.board, self._say)
            has_zones = any(terrain_of(zone, self._say) for zone in placed.board.zones)
            anchor: tuple[Point, Point] | None = None
            for name, local, grid in board_hexes(placed.board):
                zones = [self._say("places", zone.name) for zone in placed.board.zones if zone.contains(local)]
                if zones and zones[0].get("pool"):
                    continue
                centre = placed.to_map(local)
                origin = origin or centre
                # Each board is fitted to the lattice once, so that a small misfit cannot tear it.
                anchor = anchor or (centre, _axial(centre, origin, grid))
                q, r = _axial(centre, anchor[0], grid)
                cell = self._cells.setdefault(
                    (q + anchor[1][0] + offset, r + anchor[1][1]), _Cell(layout.map.name, centre)
                )
                names = _names(layout, placed, name, centre, count)
                if isinstance(grid, HexGrid) and grid.numbering is None:
                    # Players then count columns and rows across the whole map.
                    cell.is_counted = True
                    names[0] = plain_name(*grid.cell((centre[0] - layout.map.edge[0], centre[1] - layout.map.edge[1])))
                # Of two halves of a hex, the engine names the one that holds the centre.
                cell.names = [*names, *cell.names] if placed.contains(centre) else [*cell.names, *names]
                if ground is not None or has_zones:
                    zoned = {terrain for zone in zones for terrain in zone.all("terrain")}
                    cell.ground = (cell.ground or set()) | ((ground or {}).get(name) or zoned)
                self.width = max(self.width, grid.dy)


def _names(layout: Layout, placed: PlacedBoard, name: str, centre: Point, count: int) -> list[str]:
    location = layout.location(centre)
    shown = [location] if fold(name) in fold(location) and location != name else []
    return [name, *shown, f"{placed.board.name} {name}", f"{layout.map.name} {count} {name}"]


def _axial(point: Point, origin: Point, grid: Spacing) -> Point:
    x, y = point[0] - origin[0], point[1] - origin[1]
    x, y = (y, x) if grid.sideways else (x, y)
    q = round(x / grid.dx)
    return q, round(y / grid.dy - q / 2)


def _level(ground: set[str]) -> int:
    return max((int(kind[-1]) for kind in ground if kind.startswith("level ")), default=0)


def unpadded(name: str) -> str:
    return re.sub(r"(?<!\d)0+(?=\d)", "", name)


def angle_of(piece: Piece) -> float:
    """Degrees anticlockwise, by all its Can Rotate traits together."""
    return sum(turn_of(piece, trait) for trait in piece.traits("rotate"))


def turn_of(piece: Piece, trait: Trait) -> float:
    facings, state = number(token(trait.fields, 0), 1), piece.state_of(trait)
    if facings > 1:
        return -360 / facings * number(state)
    return float(state) if re.fullmatch(r"-?\d{1,6}(\.\d+)?", state) else 0

"""A module's hex boards for the editor, with the terrain that is known of each hex."""

from collections.abc import Iterator
from dataclasses import dataclass

from bridge.binding.binding import Binding
from bridge.binding.places.hexes import painted
from bridge.binding.places.lattice import board_hexes
from bridge.page.maps import hexagon
from parsers.boards import Board
from parsers.piece import Point

CLEAR = "clear"


@dataclass(frozen=True, slots=True)
class Cell:
    name: str
    centre: Point
    outline: str
    terrain: str
    level: str
    """Empty on the ground."""


def is_level(terrain: str) -> bool:
    return terrain.startswith("level ")


def cells(binding: Binding, board: Board) -> Iterator[Cell]:
    given, zoned = painted(board, binding.say) or {}, zoned_terrain(binding, board.name)
    for name, centre, grid in board_hexes(board):
        ground = sorted(given.get(name) or zoned[name])
        terrain = next((kind for kind in ground if not is_level(kind)), CLEAR)
        yield Cell(name, centre, hexagon(centre, grid), terrain, max(filter(is_level, ground), default=""))


def zoned_terrain(binding: Binding, board_name: str) -> dict[str, set[str]]:
    """By hex, what the names of the module's zones say."""
    return {
        name: {kind for z in board.zones if z.contains(centre) for kind in binding.say("places", z.name).all("terrain")}
        for board in binding.module.boards
        if board.name == board_name
        for name, centre, _ in board_hexes(board)
    }

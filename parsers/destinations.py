"""Where Send to Location and Return to Deck take a piece."""

import re
from collections.abc import Iterator

from parsers.boards import Layout
from parsers.expressions import COUNT, evaluate, holds
from parsers.grids import RegionGrid
from parsers.naming import Properties
from parsers.piece import Piece, Point
from parsers.position import Position
from parsers.tokens import number
from parsers.traits import Trait

Destination = tuple[str, Point]
"""A map's name, and a point on it."""


def deck_name(trait: Trait, piece: Piece, position: Position) -> str | None:
    """None where the player is asked, or the deck cannot be told."""
    f = [*trait.fields, *[""] * 8]
    named = f[2] if number(f[5]) < 2 else "" if f[6] == "true" else f[7]
    return evaluate(named, Properties(piece, position)) if named else None


def deck_for(trait: Trait, piece: Piece, position: Position) -> Destination | None:
    name = deck_name(trait, piece, position)
    decks = (deck for deck in position.decks.values() if deck.deck == name)
    return next(((deck.own_map, deck.own_point) for deck in decks if deck.own_map), None)


def location_for(trait: Trait, piece: Piece, position: Position) -> Destination | None:
    """An offset that cannot be told, such as a random one, counts as none."""
    specs, properties = [*trait.fields, *[""] * 18], Properties(piece, position)

    def lookup(name: str) -> str | None:
        if not name.startswith(COUNT):
            return properties(name)
        test, _, map_name = name.removeprefix(COUNT).rpartition("\n")
        passed = [passes for other, passes in _tested(test, properties, position) if map_name in ("", other.map)]
        return None if None in passed else str(passed.count(True))

    f = [evaluate(spec, lookup) for spec in specs[:18]]
    way = specs[13][:1] or "L"
    if way in "ACN":
        found = (other for other, passes in _tested(specs[16], properties, position) if passes)
        return next(((other.map or "", other.point) for other in found), None) if specs[16] else None
    names = position.module.map_names if position.module else {}
    layout = position.layout(names.get(f[2] or "", piece.map)) if f[2] is not None else None
    if layout is None or (point := _point(layout, way, f)) is None:
        return None
    dx, dy = (number(f[index]) * number(f[index + 2]) for index in (8, 9))
    return layout.map.name, (point[0] + dx, point[1] + dy)


def _point(layout: Layout, way: str, f: list[str | None]) -> Point | None:
    if way == "L":
        x, y = next((placed.corner for placed in layout.boards if placed.board.name == f[3]), (0, 0))
        return None if f[4] is None or f[5] is None else (x + number(f[4]), y + number(f[5]))
    for placed in layout.boards:
        board, (x, y) = placed.board, placed.corner
        grids = (board.grid, *(zone.grid for zone in board.zones))
        if way == "Z":
            boxes = (zone.box for zone in board.zones if zone.name == f[14])
            points = [((left + right) // 2, (top + bottom) // 2) for left, top, right, bottom in boxes]
        elif way == "R":
            regions = (pair for grid in grids if isinstance(grid, RegionGrid) for pair in grid.regions.items())
            points = [point for point, name in regions if name == f[15]]
        else:
            points = [board.named_points[f[17]]] if board.name == f[3] and f[17] in board.named_points else []
        if points:
            return x + points[0][0], y + points[0][1]
    return None


def _tested(test: str, properties: Properties, position: Position) -> Iterator[tuple[Piece, bool | None]]:
    """The piece that is sent fills in each `$name$`, and then all on a map are tested."""
    test = re.sub(r"\$(\w+)\$", lambda name: properties.get(name[1]) or "", test)
    return ((other, holds(test, Properties(other, position))) for other in position.pieces.values() if other.map)

"""Hex boards. Cases name hexes as the stand-in does (A1 to H12), and each module has its own names for them."""

import itertools
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from lxml import etree

from ..buildfile import GRID, Element, Module, add, zone
from ..images import Point
from ..script import Spot

DX, DY = 90, 104
# With the first centre here, the grid runs on unbroken across a board that is turned round.
X0, Y0 = DX // 2, DY // 4
TERRAIN = {"F3": "woods", "D5": "woods", "H2": "building", "B5": "rough", "F8": "rough"}


class Board(NamedTuple):
    name: str
    across: int  # its place among the boards, counted along the cases' letters
    down: int  # and along their numbers
    numbering: dict[str, object]
    label: Callable[[int, int], str]  # what that numbering calls a column and row, counted from 0
    turned: bool = False


@dataclass
class Layout:
    boards: Sequence[Board]
    columns: int
    rows: int
    sideways: bool = False
    padding: Point = (0, 0)
    snap: bool = True

    def oriented(self, x: int, y: int) -> Point:
        return (y, x) if self.sideways else (x, y)

    def centre(self, column: int, row: int) -> Point:
        return self.oriented(X0 + DX * column, Y0 + DY * row + DY // 2 * (column % 2))

    def outline(self, centre: Point) -> list[Point]:
        turns = [step * math.pi / 3 for step in range(6)]
        corners = [self.oriented(round(60 * math.cos(turn)), round(60 * math.sin(turn))) for turn in turns]
        return [(centre[0] + x, centre[1] + y) for x, y in corners]

    def cells(self) -> list[Point]:
        return list(itertools.product(range(self.columns), range(self.rows)))

    def spots(self, map_name: str) -> dict[str, Spot]:
        spots = {}
        for board, (c, r) in itertools.product(self.boards, self.cells()):
            column, row = board.across * self.columns + c, board.down * self.rows + r
            name = board.label(self.columns - 1 - c, self.rows - 1 - r) if board.turned else board.label(c, r)
            spots[f"{'ABCDEFGH'[column]}{row + 1}"] = Spot(map_name, *self.centre(column, row), name).shifted(
                *self.padding
            )
        return spots

    def build(self, module: Module, window: Element, zones: Sequence[tuple[str, Point]] = ()) -> None:
        """Zones are (name, centre of one hex), for a map of one board."""
        setup = [f"{window.get('mapName')}BoardPicker"]
        window.set("allowMultiple", "true")
        for board in self.boards:
            drawn = [(board.label(*cell), self.outline(self.centre(*cell))) for cell in self.cells()]
            parent = module.board(window, board.name, self.oriented(DX * self.columns, DY * self.rows), drawn)
            parent.set("reversible", "true")
            if zones:
                parent = add(parent, f"{GRID}.ZonedGrid")
            grid = add(parent, f"{GRID}.HexGrid", sideways=self.sideways, x0=X0, y0=Y0, dx=DX, dy=DY, snapTo=self.snap)
            plain = {"first": "H", "sep": "", "hType": "A", "vType": "N", "hOff": 0, "vOff": 1, "stagger": False}
            plain |= {"hLeading": 0, "vLeading": 0, "locationFormat": "$gridLocation$"}
            add(grid, f"{GRID}.mapgrid.HexGridNumbering", **plain | board.numbering)
            for name, centre in zones:
                zone(parent, name, self.outline(centre), "$gridLocation$", inherit=True)
            setup += [board.name + "/rev" * board.turned, *map(str, self.oriented(board.across, board.down))]
        etree.SubElement(window[0], "setup").text = "\t".join(setup)

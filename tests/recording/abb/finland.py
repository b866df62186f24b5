"""The simplified outlines of the stand-in's map, which the other modules draw at half the size."""

import math
from collections.abc import Mapping

from ..buildfile import GRID, Element, Module, add, rectangle, zone
from ..images import Point
from ..script import Spot

TOWNS = {
    "Helsinki": (1382, 2506),
    "Tampere": (1016, 1863),
    "Turku": (358, 2247),
    "Vaasa": (407, 1167),
    "Viipuri": (2079, 2280),
}
PROVINCES = {
    "Häme": "780,1400 1440,1400 1450,2050 1200,2150 750,2200 740,1750",
    "Karelia": "2100,1500 2450,1400 2850,1400 2850,2300 2400,2560 1600,2380 1550,2050 1560,1900 2000,1780",
    "Kuopio": "1300,900 1500,950 2400,950 2450,1400 2100,1500 1450,1300",
    "Mikkeli": "1450,1300 2100,1500 2000,1780 1560,1900 1550,2050 1450,2050 1440,1400",
    "Oulu": "900,560 2400,560 2400,950 1500,950 1300,900 900,850",
    "Pohjanmaa": "200,850 900,850 1300,900 1450,1300 1440,1400 780,1400 740,1750 200,1750",
    "Uusimaa": "750,2200 1200,2150 1450,2050 1550,2050 1600,2380 1200,2620 800,2480",
    "Varsinais-Suomi": "200,1750 740,1750 750,2200 800,2480 200,2480",
}
# The top left of some free ground in each space.
GROUND = {name: (x - 110, y - 60) for name, (x, y) in TOWNS.items()} | {
    "Häme": (900, 1480),
    "Karelia": (2400, 1900),
    "Kuopio": (1700, 1080),
    "Mikkeli": (1520, 1660),
    "Oulu": (1400, 680),
    "Pohjanmaa": (720, 1200),
    "Uusimaa": (850, 2330),
    "Varsinais-Suomi": (280, 1820),
}
FULL_NAMES = {"Kuopio": "Kuopion lääni", "Mikkeli": "Mikkelin lääni", "Oulu": "Oulun lääni"}
SIZE = (2200, 1400)


def names(renamed: Mapping[str, str]) -> dict[str, str]:
    return {space: renamed.get(space, space) for space in GROUND}


def outlines(shown: Mapping[str, str]) -> dict[str, list[Point]]:
    """Towns come first, since they lie inside provinces and the first zone wins."""
    turns = [step * math.pi / 6 for step in range(12)]
    towns = {
        name: [(x + 210 * math.cos(turn), y + 210 * math.sin(turn)) for turn in turns] for name, (x, y) in TOWNS.items()
    }
    provinces = {name: [map(int, point.split(",")) for point in path.split()] for name, path in PROVINCES.items()}
    return {shown[name]: [(int(x / 2), int(y / 2)) for x, y in path] for name, path in (towns | provinces).items()}


def spots(map_name: str, shown: Mapping[str, str], padding: Point = (0, 0)) -> dict[str, Spot]:
    places = {space: Spot(map_name, x // 2, y // 2, shown[space]) for space, (x, y) in GROUND.items()}
    places["Häme/Pohjanmaa"] = Spot(map_name, 550, 702)
    return {name: spot.shifted(*padding) for name, spot in places.items()}


def boxes(map_name: str, shown: Mapping[str, str]) -> tuple[dict[str, list[Point]], dict[str, Spot]]:
    """A column of boxes down the right of the board: their outlines by shown name, and a spot in each."""
    tops = {box: 280 + 135 * row for row, box in enumerate(shown)}
    drawn = {shown[box]: rectangle(1500, top, 660, 125) for box, top in tops.items()}
    return drawn, {box: Spot(map_name, 1530, top + 25, shown[box]) for box, top in tops.items()}


def zoned_board(module: Module, window: Element, zones: Mapping[str, list[Point]]) -> Element:
    grid = add(module.board(window, "Board", SIZE, zones.items()), f"{GRID}.ZonedGrid")
    for name, outline in zones.items():
        zone(grid, name, outline)
    return grid

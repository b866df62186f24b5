"""No zones at all: spaces and tracks are named points. Sides are layer levels, and places have their English names."""

from ..buildfile import Module, rectangle, regions
from ..recorder import Suite
from ..script import Spot
from ..supplies import Palette, Pile, Supply
from ..traits import Trait, delete, layer, piece, scenery
from . import cases, finland
from .table import POOLS, START, Habits, Marker, Table

MAP, POOL_MAP = "Game Board", "Force Pool"
ENGLISH = {
    "Häme": "Tavastia",
    "Pohjanmaa": "Ostrobothnia",
    "Viipuri": "Vyborg",
    "Varsinais-Suomi": "Southwest Finland",
    "Kuopio": "Kuopio Province",
    "Mikkeli": "Mikkeli Province",
    "Oulu": "Oulu Province",
}
SIDES = {"Reds": "Reds", "Senate": "Whites", "Moderates": "Moderates"}
SIDED = {"Terror": "Terror", "Prepared": "Prepared", "Cannon": "Artillery", "Train": "Armoured Train"}
SINGLES = {"Jaeger": "Jäger", "Commander": "Commander", "News": "News", "Sabotage": "Sabotage"}
# track: marker, the name of its points, maximum
TRACKS = {
    "Reds": ("Resources: Reds", "Resources", 30),
    "Senate": ("Resources: Whites", "Resources", 30),
    "Moderates": ("Resources: Moderates", "Resources", 30),
    "Russians": ("Russia", "Vassalage", 6),
    "Germans": ("Germany", "Vassalage", 6),
    "Polarization": ("Marker", "Polarisation", 10),
}


def choice(name: str, options: list[str], chosen: str) -> Trait:
    levels = [(f"{name}{n}.png", f"{option} +") for n, option in enumerate(options)]
    return layer(name, levels, step=(f"Change {name}", "C"), level=options.index(chosen) + 1)


def suite() -> Suite:
    module = Module("All Bridges Burning", "3.1-en", [*SIDES.values(), "Observer"], "$PlayerSide$: $PlayerName$")
    window, pool = module.map(MAP, stacking=True), module.map(POOL_MAP, stacking=True)
    names = finland.names(ENGLISH)
    spots = {space: at for space, at in finland.spots(MAP, names).items() if at.location}
    spots["prison"] = Spot(MAP, 1700, 500, "P.O.W.")

    tracks, points = {}, list(spots.values())
    for track, (name, scale, most) in TRACKS.items():
        y = 50 + 70 * ["Resources", "Vassalage", "Polarisation"].index(scale)
        numbers = {n: Spot(MAP, 60 + 66 * n, y, f"{scale} {n}") for n in range(most + 1)}
        [slot] = module.at_start(window, "Track markers", numbers[START[track]].point, [piece(name, "pawn.png")])
        tracks[track] = Marker(slot, numbers)
        points += numbers.values()
    points += [Spot(MAP, 1600 + 100 * n, 700, name) for n, name in enumerate(("Phase I", "Phase II"))]
    points.append(Spot(MAP, 1700, 1000, "Card in Play"))
    module.at_start(window, "Phase", (1700, 700), [piece("Phase Marker", "phase.png")])
    module.at_start(window, "Card", (1700, 1000), [piece("Event 31: Whites' Artillery", "event31.png")])
    module.at_start(window, "Key", (1250, 1330), [piece("Legend: Railway and Sabotage", "legend.png", scenery())])
    board = module.board(window, "Finland", finland.SIZE, finland.outlines(names).items())
    regions(board, {at.location: at.point for at in points})

    state = layer("State", [("plain.png", ""), ("star.png", "+, active")], step=("Turn Over", "T"))
    forces = {side: piece("Cell", "", state, choice("Side", [*SIDES.values()], SIDES[side])) for side in SIDES}
    for kind, nation in (("Germans", "German"), ("Russians", "Russian")):
        forces[kind] = piece("Soldiers", "", choice("Nation", ["German", "Russian"], nation))
    forces["administration"] = piece("Administration", "disc.png")
    labels = SIDES | {"Germans": "Germans", "Russians": "Russians", "administration": "Administrations"}
    homes = {kind: Spot(POOL_MAP, 70 + 140 * n, 70, f"Available {labels[kind]}") for n, kind in enumerate(forces)}
    drawn = [(at.location, rectangle(at.x - 65, 5, 130, 130)) for at in homes.values()]
    regions(module.board(pool, "Pool", (840, 140), drawn), {at.location: at.point for at in homes.values()})
    supplies: dict[str, Supply] = {}
    for kind, at in homes.items():
        supplies[kind] = Pile(dict.fromkeys(module.at_start(pool, "", at.point, [forces[kind]] * POOLS[kind]), at))

    for kind, name in SIDED.items():
        for side in ("Reds", "Senate"):
            definition = piece(name, f"{name}.png", choice("Owner", ["Red", "White"], SIDES[side][:-1]), delete())
            supplies[f"{side} {kind}"] = Palette(module.palette(SIDES[side], name, definition))
    for kind, name in SINGLES.items():
        supplies[kind] = Palette(module.palette("General", name, piece(name, f"{kind}.png", delete())))

    faces = [(f"pips{n}.png", word, n) for n, word in enumerate(("one", "two", "three", "four", "five", "six"), 1)]
    module.symbolic_dice("Die", "<b>$PlayerName$</b> casts the die: $result1$!", faces)
    habits = Habits({"Reds": "Reds", "Senate": "Whites"}, names, spots, supplies, tracks, "Die", "Turn Over", spread=0)
    played = [cases.attrition, cases.last_cell, cases.train, cases.weak_russians, cases.germans]
    return Suite(module, Table, habits, played)

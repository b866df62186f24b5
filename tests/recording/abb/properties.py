"""Tracks as global properties, colours for sides, no accents, a piece for each state, markers from Place Marker."""

from ..buildfile import Module, add
from ..recorder import Suite
from ..supplies import Pile, PlaceMarker, Supply
from ..traits import delete, layer, palette_path, piece, place_marker, prototype, replace, scenery
from . import cases, finland
from .table import POOLS, START, Buttons, Habits, Table

MAP = "Finland"
BOXES = {
    "Reds": "Red Pool",
    "Senate": "White Pool",
    "Moderates": "Blue Pool",
    "Germans": "Ger Pool",
    "Russians": "Rus Pool",
    "prison": "Prison Camp",
    "cards": "Events",
}
CELLS = {"Reds": "Red", "Senate": "White", "Moderates": "Blue"}
OTHERS = {"Germans": "Ger Trp", "Russians": "Rus Trp", "administration": "Red Admin Disc"}
SIDED = {"Terror": "Terror", "Prepared": "Prep", "Cannon": "Cannon", "Train": "Train"}
MARKERS = {f"{side} {kind}": f"{CELLS[side]} {name}" for kind, name in SIDED.items() for side in ("Reds", "Senate")} | {
    "Jaeger": "Jager",
    "Commander": "Cmdr",
    "News": "News",
    "Sabotage": "Sabotage",
    "Coordinate": "Coord",
}
# track: property, maximum
TRACKS = {
    "Reds": ("RedResources", 30),
    "Senate": ("WhiteResources", 30),
    "Moderates": ("BlueResources", 30),
    "Russians": ("RusVassal", 6),
    "Germans": ("GerVassal", 6),
    "Polarization": ("Polarisation", 10),
    "Phase": ("GamePhase", 2),
}


def suite() -> Suite:
    module = Module("Tuesday Group Playtest Kit", "14b", ["Red", "White", "Blue"], "$PlayerName$ ($PlayerSide$)")
    window = module.map(MAP, stacking=False)
    names = finland.names({"Häme": "Hame", "Varsinais-Suomi": "Varsinais Suomi"})
    drawn, boxes = finland.boxes(MAP, BOXES)
    finland.zoned_board(module, window, drawn | finland.outlines(names))
    spots = finland.spots(MAP, names) | boxes

    for track, (name, most) in TRACKS.items():
        limits = {"isNumeric": True, "min": 0, "max": most, "wrap": False, "initialValue": START.get(track, 2)}
        value = add(module.properties, "module.properties.GlobalProperty", name=name, **limits)
        for sign, change in (("+", "I,1"), ("-", "I,-1")):
            button = {"text": f"{name} {sign}", "propChanger": change, "reportFormat": f"{name} is now $newValue$"}
            add(value, "module.properties.ChangePropertyButton", **button)
    add(module.properties, "module.properties.GlobalProperty", name="RedVP", initialValue=4, isNumeric=True)
    switch = layer("Switch", [(f"switch{n}.png", "") for n in range(11)], follows="Polarisation")
    module.at_start(window, "Switch", (200, 120), [piece("Polarisation Switch", "", switch, scenery())])

    supplies: dict[str, Supply] = {}
    for kind in POOLS:
        if colour := CELLS.get(kind):
            states = (f"{colour} Cell Inactive", f"{colour} Cell Active")
            flips = [
                replace("Flip", "F", palette_path("Pieces", "Cells", to), next(module.gpids)) for to in states[::-1]
            ]
            sides = [piece(name, f"{name}.png", flip) for name, flip in zip(states, flips, strict=True)]
            for name, definition in zip(states, sides, strict=True):
                module.palette("Cells", name, definition)
            definition, box = sides[0], boxes[kind]
        else:
            definition = piece(OTHERS[kind], f"{OTHERS[kind]}.png")
            box = boxes.get(kind) or boxes["Reds"].shifted(0, 60)
        homes = [box.shifted(30 * n, 0) for n in range(POOLS[kind])]
        supplies[kind] = Pile({module.at_start(window, "", at.point, [definition])[0]: at for at in homes})

    menu = []
    for n, (kind, name) in enumerate(MARKERS.items()):
        module.palette("Markers", name, piece(name, f"{name}.png", delete("Remove")))
        path, offset = palette_path("Pieces", "Markers", name), (n % 7 * 14 - 40, -70 - n // 7 * 14)
        menu.append(place_marker(f"Add {name}", chr(ord("G") + n), path, next(module.gpids), offset))
        supplies[kind] = PlaceMarker(f"Add {name}", "Remove")
    module.prototype("Space Menu", piece("", "", *menu, scenery()))
    anchors = {}
    for space, name in names.items():
        label = piece(f"{name} label", "label.png", prototype("Space Menu"))
        [anchors[space]] = module.at_start(window, name, spots[space].shifted(45, -20).point, [label])
    cards = [piece(name, "event.png") for name in ("White Terror", "German Troops Land", "News from the Front")]
    module.deck(window, "Events", boxes["cards"].point, cards)
    station = piece("Train Station", "station.png", scenery())
    module.at_start(window, "Scenery", spots["Häme"].shifted(150, 0).point, [station])

    module.plain_dice("1d6", "$PlayerName$ throws a $result$ ($nDice$d$nSides$)", reportTotal=True)
    module.plain_dice("2d6", "** $name$ = $result$ *** &lt;$PlayerName$&gt;", nDice=2, reportTotal=True)
    tracks = {track: Buttons(name) for track, (name, _) in TRACKS.items()}
    habits = Habits({"Reds": "Red", "Senate": "White"}, names, spots, supplies, tracks, "1d6", "Flip", anchors=anchors)
    return Suite(
        module, Table, habits, [cases.attrition, cases.last_cell, cases.train, cases.weak_russians, cases.phase_one]
    )

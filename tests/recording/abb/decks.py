"""In the manner of the series' other modules: every pool a deck, a zone for each number, a die shown as a picture."""

from ..buildfile import Module, add, rectangle
from ..recorder import Suite
from ..script import Spot
from ..supplies import Pile
from ..traits import layer, marker, mask, piece, prototype, return_to_deck, scenery
from . import cases, finland
from .table import POOLS, START, Habits, Marker, Table

MAP = "Main Map"
BOXES = {
    "Reds": "Red Guard Available",
    "Senate": "White Guard Available",
    "Moderates": "Moderate Available",
    "foreign": "Foreign Powers",
    "markers": "Marker Pool",
    "prison": "POWs",
    "cards": "Cards",
    "sequence": "Eligible Factions",
}
# kind: piece, deck, box
FORCES = {
    "Reds": ("Red Guard", "RedCells", "Reds"),
    "Senate": ("White Guard", "WhiteCells", "Senate"),
    "Moderates": ("Moderate", "ModCells", "Moderates"),
    "administration": ("Red Admin", "RedAdmins", "Reds"),
    "Germans": ("German Cube", "GermanCubes", "foreign"),
    "Russians": ("Russian Cube", "RussianCubes", "foreign"),
}
MARKERS = {
    "Reds Terror": ("Terror (Red)", 5),
    "Senate Terror": ("Terror (White)", 5),
    "Reds Prepared": ("Prepared (Red)", 3),
    "Senate Prepared": ("Prepared (White)", 3),
    "Reds Cannon": ("Cannons (Red)", 2),
    "Senate Cannon": ("Cannons (White)", 2),
    "Reds Train": ("Trains (Red)", 2),
    "Senate Train": ("Trains (White)", 2),
    "Jaeger": ("Jaegers", 3),
    "Commander": ("Red Commander", 1),
    "News": ("News", 2),
    "Sabotage": ("Sabotage", 4),
    "Coordinate": ("Coordinate", 1),
}
TRACKS = {
    "Reds": "Red Res",
    "Senate": "White Res",
    "Moderates": "Mod Res",
    "Russians": "Rus Vassalage",
    "Germans": "Ger Vassalage",
    "Polarization": "Polarization Marker",
}
CARDS = ("07 - Armored Train", "12 - Jaeger Battalion Returns", "19 - Red Terror", "23 - Prisoners of War")


def suite() -> Suite:
    module = Module("ABB - Red Revolt and White Guard", "0.9.4", ["Red Guard", "White Guard", "Moderates", "Solo"])
    window = module.map(MAP, stacking=False, layers="Map,Cards,Counters,Wood")
    names = finland.names(finland.FULL_NAMES)
    drawn, boxes = finland.boxes(MAP, BOXES)
    edge = {n: Spot(MAP, 60 + 66 * n, 60, str(n)) for n in range(31)}
    polarization = {n: Spot(MAP, 60 + 66 * n, 170, f"Polarization {n}") for n in range(11)}
    numbers = {at.location: rectangle(at.x - 33, at.y - 33, 66, 66) for at in (*edge.values(), *polarization.values())}
    finland.zoned_board(module, window, numbers | drawn | finland.outlines(names))
    pools = add(window, "module.folder.MapSubFolder", name="Pools")

    def deck(name: str, at: Spot, definition: str, count: int) -> Pile:
        slots = module.deck(pools, name, (at.x, at.y), [definition] * count)
        return Pile(dict.fromkeys(slots, at._replace(location=name)), "Send to Available")

    supplies = {}
    for column, (kind, (name, pile, box)) in enumerate(FORCES.items()):
        traits = [return_to_deck("Send to Available", pile), marker(Layer="Wood")]
        if kind == box:
            traits.append(layer("Status", [("star.png", "+ (Active)")], toggle=("Activate", "A"), level=-1))
        module.prototype(name, piece("", "", *traits))
        definition = piece(name, f"{name}.png", prototype(name))
        supplies[kind] = deck(pile, boxes[box].shifted(60 * column, 30), definition, POOLS[kind])
    for column, (kind, (name, count)) in enumerate(MARKERS.items()):
        traits = [return_to_deck("Send to Available", f"{name} Pool"), marker(Layer="Counters")]
        definition = piece(name, f"counter-{column:02}.png", *traits)
        supplies[kind] = deck(f"{name} Pool", boxes["markers"].shifted(48 * column, 30), definition, count)

    tracks = {}
    for track, name in TRACKS.items():
        spots = polarization if track == "Polarization" else edge
        [slot] = module.at_start(window, name, spots[START[track]].point, [piece(name, f"{name}.png")])
        tracks[track] = Marker(slot, spots)
    for number, name in enumerate(("White Town Pop", "Red Opposition + Admins", "Cells on Map", "Issues + Networks")):
        module.at_start(window, name, edge[number * 2].point, [piece(name, "victory.png")])
    for column, side in enumerate(("Red", "White", "Moderate", "German")):
        cylinder = piece(f"{side} Eligibility", f"{side} cylinder.png")
        module.at_start(window, side, boxes["sequence"].shifted(60 * column, 0).point, [cylinder])
    spots = finland.spots(MAP, names) | boxes
    for space, side in (("Tampere", "Red"), ("Viipuri", "Red"), ("Vaasa", "White")):
        control = piece(f"{side} Control", f"{side} control.png", scenery())
        module.at_start(window, f"{space} control", spots[space].shifted(50, -30).point, [control])
    cards = [piece(name, f"card-{name[:2]}.png", mask("back.png"), marker(Layer="Cards")) for name in CARDS]
    module.deck(window, "Event Deck", boxes["cards"].point, cards[1:], down=True)
    module.deck(window, "Current Event", boxes["cards"].shifted(100, 0).point, cards[:1])

    faces = [(f"D6_White{n}.png", "", n) for n in range(1, 7)]
    module.symbolic_dice("Roll Die", '$PlayerName$ rolls <img src="D6_White$numericalTotal$.png" width="16">', faces)
    habits = Habits(
        {"Reds": "Red Guard", "Senate": "White Guard"}, names, spots, supplies, tracks, "Roll Die", "Activate"
    )
    played = [cases.prisoner, cases.last_cell, cases.weak_russians, cases.germans, cases.sabotaged_railway]
    return Suite(module, Table, habits, played)

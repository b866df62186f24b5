"""One squad piece for both armies, slots that switch off, tokens from decks, and one dice button for both colours."""

from ..buildfile import Module
from ..recorder import Suite
from ..script import Spot
from ..supplies import Palette, Pile
from ..traits import delete, layer, marker, mask, piece, prototype, return_to_deck, scenery
from . import cases
from .hexes import TERRAIN, Board, Layout
from .table import CORNERS, FIGURES, Dice, Habits, SlotSquads, Table

MAP, TRAY = "Front", "Tray"
ARMIES = {cases.US: "U.S. Army", cases.GERMAN: "Wehrmacht"}
NAMES = ("Rifleman", "Elite", "Leader", "HMG", "Mortar Team")
VEHICLES = {
    "Sherman": ("M4 Sherman", cases.US),
    "M3A1": ("M3 Halftrack", cases.US),
    "Panzer IV": ("Pz IV", cases.GERMAN),
    "Opel Blitz": ("Opel Lorry", cases.GERMAN),
}
TOKENS = {
    "Pinned": "Pin",
    "Disrupted": "Disruption",
    "Fatigued": "Activated",
    "Op Fire": "Op-Fire",
    "Light Damage": "Damage (light)",
    "Heavy Damage": "Damage (heavy)",
}
GROUND = {"woods": "Forest", "building": "Buildings", "rough": "Rough Ground"}


def board(name: str, down: int) -> Board:
    numbering = {"sep": ".", "vOff": 1 + 6 * down, "stagger": True}
    return Board(name, 0, down, numbering, lambda c, r: f"{'ABCDEFGH'[c]}.{r + 1 + 6 * down + c % 2}")


def suite() -> Suite:
    module = Module("Normandy '44 club edition", "2019-06", list(ARMIES.values()))
    window, tray = module.map(MAP, stacking=True), module.map(TRAY, stacking=True)
    layout = Layout([board("Coast", 0), board("Inland", 1)], 8, 6)
    layout.build(module, window)
    module.board(tray, "Tray", (700, 120), [])
    spots = layout.spots(MAP)
    for n, (name, kind) in enumerate(TERRAIN.items(), 1):
        tile = piece(f"Tile {n}", f"t{n}.png", marker(Terrain=GROUND[kind]), scenery())
        module.at_start(window, "Scenario", spots[name].point, [tile])

    levels = [(f"f{n}.png", f"+/{name}") for n, name in enumerate(NAMES)]
    slots = [
        layer(f"Peg {n}", levels, step=(f"Swap {n}", str(n)), toggle=(f"In/out {n}", str(n + 4)), offset=at)
        for n, at in enumerate(CORNERS, 1)
    ]
    module.prototype("Pegs", piece("", "", *slots[::-1]))
    bases = {}
    for level, (side, army) in enumerate(ARMIES.items(), 1):
        colours = [(f"base{n}.png", f"{name} +") for n, name in enumerate(ARMIES.values())]
        squad = piece(
            "Section", "", delete(), prototype("Pegs"), layer("Army", colours, step=("Army", "A"), level=level)
        )
        bases[side] = Palette(module.palette(army, "Section", squad))
    vehicles = {
        kind: Palette(module.palette(ARMIES[side], name, piece(name, f"{name}.png", delete())))
        for kind, (name, side) in VEHICLES.items()
    }
    tokens = {}
    for n, (kind, name) in enumerate(TOKENS.items()):
        at, back = Spot(TRAY, 50 + 70 * n, 60, f"{name} tokens"), "Back to tray"
        token = piece(name, f"k{n}.png", return_to_deck(back, at.location))
        tokens[kind] = Pile(dict.fromkeys(module.deck(tray, at.location, at.point, [token] * 8), at), back)
    cards = [piece(name, "card.png", mask("back.png")) for name in ("Disruption of Supply", "HMG Nest", "Born Leader")]
    module.deck(tray, "Strategy", (560, 60), cards, down=True)
    module.deck(tray, "HQ", (640, 60), [piece("Forest Fighters", "card.png", mask("back.png"))])

    module.plain_dice("d6", "$name$ ($PlayerName$) &rarr; $result$", prompt=True)
    squads = SlotSquads(bases, FIGURES, "Swap {}", "In/out {}")
    habits = Habits(ARMIES, spots, squads, vehicles, tokens, Dice("d6", "d6"))
    played = [cases.pinned, cases.casualties, cases.damaged_again, cases.eliminated, cases.behind_woods]
    return Suite(module, Table, habits, played)

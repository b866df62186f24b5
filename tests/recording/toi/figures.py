"""Like the box: figures stacked on bases, colours for sides, four boards with one turned round, and overlay tiles."""

from ..buildfile import Module
from ..recorder import Suite
from ..supplies import Palette
from ..traits import Trait, delete, marker, piece, scenery
from . import cases
from .hexes import TERRAIN, Board, Layout
from .table import FIGURES, Dice, Habits, LooseSquads, Table

MAP = "Map"
COLOURS = {cases.US: "Green", cases.GERMAN: "Grey"}
NAMES = ("Regular Infantry", "Elite Infantry", "Officer", "Machine Gun Crew", "Mortar Crew")
VEHICLES = {
    "Sherman": "Sherman Tank",
    "GMC": "GMC Truck",
    "Panzer IV": "Panzer IV Tank",
    "251": "Sd.Kfz. 251 Halftrack",
}
TOKENS = {
    "Pinned": "Pinned Token",
    "Disrupted": "Disrupted Token",
    "Fatigued": "Fatigue Token",
    "Op Fire": "Opportunity Fire Token",
    "Light Damage": "Lightly Damaged",
    "Heavy Damage": "Heavily Damaged",
    "Smoke": "Smoke Marker",
}


def board(name: str, across: int, down: int, turned: bool = False) -> Board:
    numbering = {"locationFormat": f"{name}-$gridLocation$"}
    return Board(name, across, down, numbering, lambda c, r: f"{name}-{'ABCD'[c]}{r + 1}", turned)


def suite() -> Suite:
    module = Module("Tide of Iron", "4.0.2", [*COLOURS.values(), "Referee"])
    boards = [board("1A", 0, 0), board("7B", 1, 0, turned=True), board("4A", 0, 1), board("9A", 1, 1)]
    layout = Layout(boards, 4, 6, padding=(120, 80))
    window = module.map(MAP, stacking=True, padding=layout.padding, layers="Overlay,Units")
    layout.build(module, window)

    def entry(tab: str, name: str, *traits: Trait) -> Palette:
        traits = traits or (marker(Layer="Units"),)
        definition = piece(name, f"{name.replace('.', '')}.png", delete("Remove"), *traits)
        return Palette(module.palette(tab, name, definition), "Remove")

    bases = {side: entry(colour, f"{colour} Squad Base") for side, colour in COLOURS.items()}
    figures = {
        (side, figure): entry(colour, f"{colour} {name}")
        for side, colour in COLOURS.items()
        for figure, name in zip(FIGURES, NAMES, strict=True)
    }
    vehicles = {kind: entry("Vehicles", name) for kind, name in VEHICLES.items()}
    tokens = {kind: entry("Tokens", name) for kind, name in TOKENS.items()}
    overlays = {
        kind: entry("Overlays", f"{kind.title()} Overlay", scenery(), marker(Layer="Overlay"))
        for kind in ("woods", "building", "rough", "stream")
    }
    for name in ("Mortar Barrage", "Heavy Woods Ambush", "Sherman Reinforcements", "Medic!"):
        entry("Operations Cards", name)
    entry("Tokens", "Green Control Marker")

    for colour in ("Black", "Red"):
        module.plain_dice(f"{colour} d6", "** $name$ = $result$ *** &lt;$PlayerName$&gt;")
    tiles = {name: overlays[kind] for name, kind in TERRAIN.items()}
    dice = Dice("Black d6", "Red d6", (1,))
    habits = Habits(COLOURS, layout.spots(MAP), LooseSquads(bases, figures), vehicles, tokens, dice, tiles)
    played = [cases.casualties, cases.eliminated, cases.crew_hit, cases.assault_and_advance, cases.no_roll_yet]
    return Suite(module, Table, habits, played)

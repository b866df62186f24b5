"""Nothing stacks or snaps, and only images name things: figures stand on Mats. Terrain is only painted on."""

from ..buildfile import Module
from ..recorder import Suite
from ..supplies import Palette, PlaceMarker
from ..traits import cargo, delete, mat, piece, place_marker, prototype
from . import cases
from .hexes import Board, Layout
from .table import FIGURES, Dice, Habits, LooseSquads, Table

MAP = "Table"
PREFIXES = {cases.US: "us", cases.GERMAN: "ger"}
IMAGES = ("inf_regular", "inf_elite", "inf_officer", "mg_crew", "mortar_crew")
VEHICLES = {"Sherman": "us_sherman", "M3A1": "us_halftrack", "Panzer IV": "ger_panzer4", "Tiger": "ger_tiger1"}
# condition: image, offset from the unit
TOKENS = {
    "Fatigued": ("tok_fatigued", (28, 0)),
    "Op Fire": ("tok_opfire", (28, 0)),
    "Pinned": ("tok_pinned", (-28, 0)),
    "Disrupted": ("tok_disrupted", (-28, 0)),
    "Light Damage": ("tok_damage_light", (0, 28)),
    "Heavy Damage": ("tok_damage_heavy", (0, 28)),
}


def board(name: str, across: int) -> Board:
    numbering = {"first": "V", "vType": "A", "vOff": 0, "hType": "N", "hOff": 1 + 4 * across}
    return Board(name, across, 0, numbering, lambda c, r: f"{'ABCDEFGHIJKL'[r]}{c + 1 + 4 * across}")


def suite() -> Suite:
    module = Module("Saturday Night Skirmish", "0.3", ["Allies", "Axis"], "$PlayerName$ [$PlayerSide$]")
    layout = Layout([board("upper", 0), board("lower", 1)], 4, 12, sideways=True, padding=(200, 150), snap=False)
    window = module.map(MAP, stacking=False, padding=layout.padding)
    layout.build(module, window)

    menu = [
        place_marker(name, letter, piece("", f"{image}.png", cargo(), delete()), next(module.gpids), offset)
        for letter, (name, (image, offset)) in zip("FOPULH", TOKENS.items(), strict=True)
    ]
    module.prototype("unit", piece("", "", *menu, mat("unit"), delete()))
    module.prototype("mini", piece("", "", cargo(), delete()))

    def entry(image: str, sort: str) -> Palette:
        return Palette(module.palette("All", "", piece("", f"{image}.png", prototype(sort))))

    bases = {side: entry(f"{prefix}_squad_base", "unit") for side, prefix in PREFIXES.items()}
    figures = {
        (side, figure): entry(f"{prefix}_{image}", "mini")
        for side, prefix in PREFIXES.items()
        for figure, image in zip(FIGURES, IMAGES, strict=True)
    }
    vehicles = {kind: entry(image, "unit") for kind, image in VEHICLES.items()}
    for image in ("card_us_elite_training", "card_ger_tiger_ambush", "ref_sheet_us_infantry", "ref_sheet_ger_vehicles"):
        entry(image, "mini")

    sizes = (4, 2, 1)
    for name, colour in (("Att", "blk"), ("Def", "red")):
        faces = [(f"die_{colour}_{n}.png", str(n), 0) for n in range(1, 7)]
        for count in sizes:
            pictures = " ".join(f'<img src="die_{colour}_$result{n + 1}$.png">' for n in range(count))
            module.symbolic_dice(f"{name} x{count}", f"$PlayerName$: {pictures}", faces, count)
    habits = Habits(
        {cases.US: "Allies", cases.GERMAN: "Axis"},
        layout.spots(MAP),
        LooseSquads(bases, figures),
        vehicles,
        {name: PlaceMarker(name) for name in TOKENS},
        Dice("Att x{}", "Def x{}", sizes),
    )
    played = [cases.casualties, cases.pinned, cases.damaged_again, cases.eliminated, cases.declared_cover]
    return Suite(module, Table, habits, played)

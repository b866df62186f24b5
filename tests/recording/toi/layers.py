"""No tokens: slots and conditions are all layers, named in short. Sideways, numbered hexes, with terrain as zones."""

from ..buildfile import Module
from ..recorder import Suite
from ..supplies import Palette
from ..traits import Trait, delete, layer, piece, prototype, scenery
from . import cases
from .hexes import TERRAIN, Board, Layout
from .table import CORNERS, FIGURES, Dice, Habits, Level, SlotSquads, Table

MAP = "Main Map"
NATIONS = {cases.US: "US", cases.GERMAN: "Ger"}
VEHICLES = {"Sherman": "US M4A1", "M3A1": "US M3 HT", "Panzer IV": "Ger PzKpfw IV", "Tiger": "Ger Tiger"}
# layer: key, and each condition's level name
STATES = {
    "Morale": ("M", {"Pinned": "Pin", "Disrupted": "Disr"}),
    "Activation": ("A", {"Fatigued": "Fatigued", "Op Fire": "OpFire"}),
    "Damage": ("G", {"Light Damage": "Lt Dmg", "Heavy Damage": "Hvy Dmg"}),
}
ZONES = {"woods": "Woods", "building": "Bldg", "rough": "Rough"}


def state(name: str) -> Trait:
    letter, shown = STATES[name]
    levels = [("", ""), *((f"{name}{n}.png", f"+ ({text})") for n, text in enumerate(shown.values()))]
    return layer(name, levels, step=(name, letter))


def suite() -> Suite:
    module = Module("ToI Base Set", "1.7", ["US", "Germany"])
    window = module.map(MAP, stacking=True)
    numbering = {"hType": "N", "hOff": 1, "hLeading": 1, "vLeading": 1}
    layout = Layout([Board("Bocage", 0, 0, numbering, lambda c, r: f"{c + 1:02}{r + 1:02}")], 8, 12, sideways=True)
    spots = layout.spots(MAP)
    zones = [(f"{ZONES[kind]} {n}", spots[name].point) for n, (name, kind) in enumerate(TERRAIN.items(), 1)]
    layout.build(module, window, zones)

    module.prototype("Infantry", piece("", "", state("Activation"), state("Morale"), delete()))
    module.prototype("Vehicle", piece("", "", state("Activation"), state("Damage"), delete()))
    bases = {}
    for side, nation in NATIONS.items():
        levels = [
            ("", ""),
            *((f"{nation}{n}.png", f"+ {text}") for n, text in enumerate(("Reg", "Elt", "Ofc", "MG", "Mtr"))),
        ]
        slots = [
            layer(f"Fig{n}", levels, step=(f"Figure {n}", str(n)), reset=(f"Kill {n}", str(n + 4)), level=2, offset=at)
            for n, at in enumerate(CORNERS, 1)
        ]
        squad = piece(f"{nation} Sqd", f"{nation}base.png", prototype("Infantry"), *slots[::-1])
        bases[side] = Palette(module.palette(nation, f"{nation} Sqd", squad))
    vehicles = {
        kind: Palette(module.palette(name.split()[0], name, piece(name, f"{name}.png", prototype("Vehicle"))))
        for kind, name in VEHICLES.items()
    }
    conditions = {
        condition: Level(menu, level, 3)
        for menu, (_, shown) in STATES.items()
        for level, condition in enumerate(shown, 1)
    }
    for name in ("Smoke Screen", "Elite Formation", "Tank Ace", "Pinned Down!", "Officer on Deck"):
        module.palette("Strategy Cards", name, piece(name, "card.png", delete()))
    for name, at in (("Victory Objective", "F3"), ("Burnt-out Tank (scenery)", "F11")):
        module.at_start(window, name, spots[at].point, [piece(name, "scenery.png", scenery())])

    for name in ("Black", "Red"):
        module.plain_dice(name, "$PlayerName$ rolls $nDice$ $name$: [$result$]", prompt=True, nDice=4, sortDice=True)
    squads = SlotSquads(bases, (None, *FIGURES), "Figure {}", "Kill {}")
    habits = Habits(
        {cases.US: "US", cases.GERMAN: "Germany"}, spots, squads, vehicles, conditions, Dice("Black", "Red")
    )
    played = [cases.casualties, cases.disrupted_from_afar, cases.damaged_again, cases.crew_hit, cases.behind_woods]
    return Suite(module, Table, habits, played)

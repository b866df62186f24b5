"""Further cases on the stand-in module."""

import itertools
from pathlib import Path

from ..recorder import Suite
from ..script import Spot
from ..supplies import Palette
from . import cases
from .table import FIGURES, Dice, Habits, SlotSquads, Table

MODULE = Path(__file__).resolve().parents[3] / "fixtures" / "toi" / "toi-stand-in.vmod"
TOKENS = ("Pinned", "Disrupted", "Fatigued", "Op Fire", "Light Damage", "Heavy Damage", "Entrenchment", "Smoke")


def suite() -> Suite:
    spots = {}
    for (column, letter), row in itertools.product(enumerate("ABCDEFGHI"), range(1, 13)):
        name = f"{letter}{row}"
        spots[name] = Spot("Battlefield", 80 + 120 * column, 138 * row - 69 + 69 * (column % 2), name)
    bases = {side: Palette(f"{side} Rifle Squad") for side in (cases.US, cases.GERMAN)}
    habits = Habits(
        {cases.US: "Americans", cases.GERMAN: "Germans"},
        spots,
        SlotSquads(bases, (None, *FIGURES), "Change Slot {}"),
        {"Sherman": Palette("M4A1 Sherman"), "Panzer IV": Palette("Panzer IV"), "Tiger": Palette("Tiger I")},
        {name: Palette(name) for name in TOKENS},
        Dice("Attack Dice", "Defense Dice"),
    )
    played = [
        cases.op_fire_pins,
        cases.op_fire_casualties,
        cases.assault_with_support,
        cases.assault_and_advance,
        cases.assault_repulsed,
        cases.mortar,
        cases.crew_hit,
        cases.lose_officer,
        cases.tank_at_building,
        cases.tiger,
        cases.entrenched_in_smoke,
        cases.stacked,
        cases.eliminated,
    ]
    return Suite(MODULE, Table, habits, played)

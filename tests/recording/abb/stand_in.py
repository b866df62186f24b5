"""Further cases on the stand-in module, whose at-start pieces are read from its build file."""

import zipfile
from pathlib import Path

from lxml import etree

from ..recorder import Suite
from ..script import Spot
from ..supplies import Palette, Pile, Supply
from . import cases, finland
from .table import Habits, Marker, Table

MODULE = Path(__file__).resolve().parents[3] / "fixtures" / "abb" / "abb-stand-in.vmod"
MAP = "Main Map"
STACKS = {
    "Reds": "Reds Cell",
    "Senate": "Senate Cell",
    "Moderates": "Moderates Cell",
    "Germans": "German Troops",
    "Russians": "Russian Troops",
    "administration": "Administration",
    "News": "News",
}
TRACKS = {
    "Reds": ("Reds Resources", "Edge Track"),
    "Senate": ("Senate Resources", "Edge Track"),
    "Polarization": ("Polarization", "Polarization Track"),
}


def suite() -> Suite:
    with zipfile.ZipFile(MODULE) as archive:
        root = etree.fromstring(archive.read("buildFile"))

    def homes(name: str) -> dict[str, Spot]:
        stacks = root.iter("VASSAL.build.module.map.SetupStack")
        return {
            f"slot:{stack[0].get('gpid')}": Spot(MAP, int(stack.get("x")), int(stack.get("y")))
            for stack in stacks
            if stack.get("name").rstrip(" 0123456789") == name
        }

    def track(marker: str, zone: str) -> Marker:
        points = [(r.get("name"), r.get("originx"), r.get("originy")) for r in root.xpath(f"//*[@name='{zone}']/*/*")]
        return Marker(*homes(marker), {int(n): Spot(MAP, int(x), int(y), f"{zone} {n}") for n, x, y in points})

    supplies: dict[str, Supply] = {kind: Pile(homes(name)) for kind, name in STACKS.items()}
    for slot in root.iterfind("VASSAL.build.module.PieceWindow/*/*"):
        supplies[slot.get("entryName")] = Palette(slot.get("entryName"))
    names = finland.names(finland.FULL_NAMES)
    spots = {space: Spot(MAP, x, y, names[space]) for space, (x, y) in finland.GROUND.items()}
    spots |= {"prison": Spot(MAP, 2480, 350, "Prisoners of War"), "German box": Spot(MAP, 1330, 440, "German Forces")}
    tracks = {name: track(*where) for name, where in TRACKS.items()}
    habits = Habits({"Reds": "Reds", "Senate": "Senate"}, names, spots, supplies, tracks, "Grey Die", "Flip", spread=35)
    played = [
        cases.markers_run_out,
        cases.resources_run_out,
        cases.part_of_force,
        cases.engage_two,
        cases.free_attack,
        cases.coordinated_germans,
        cases.last_cell,
        cases.retreat_with_capabilities,
        cases.retreat_off_the_railway,
        cases.at_the_limits,
        cases.two_germans_removed,
    ]
    return Suite(MODULE, Table, habits, played)

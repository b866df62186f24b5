"""No piece has a name of its own. Tracks are numbered grids, and everything is stacked in piles on the map."""

from ..buildfile import GRID, Module, add, rectangle, zone
from ..recorder import Suite
from ..script import Spot
from ..supplies import Palette, Pile, Supply
from ..traits import Trait, delete, layer, marker, piece, prototype, send_to
from . import cases, finland
from .table import POOLS, START, Habits, Marker, Table

MAP = "Map"
PADDING = (75, 40)
BOXES = {
    "Reds": "Reds Available",
    "Senate": "Senate Available",
    "Moderates": "Moderates Available",
    "Germans": "Germans Available",
    "Russians": "Russians Available",
    "markers": "Supply",
    "prison": "Prisoners",
    "cards": "Deck",
}
BY_IMAGE = {
    "Reds Terror": ("mk_terror_red.png", 5),
    "Senate Terror": ("mk_terror_white.png", 5),
    "News": ("mk_news.png", 2),
    "Sabotage": ("mk_sabotage.png", 4),
}
BY_STACK = {"Reds Prepared": ("Prepared - Reds", 3), "Senate Prepared": ("Prepared - Senate", 3)}
BY_ENTRY = {
    "Reds Cannon": "Cannon - Reds",
    "Senate Cannon": "Cannon - Senate",
    "Reds Train": "Train - Reds",
    "Senate Train": "Train - Senate",
    "Jaeger": "Jaeger",
    "Commander": "Commander",
}
TRACKS = {
    "Reds": "trk_resources_red.png",
    "Senate": "trk_resources_white.png",
    "Moderates": "trk_resources_blue.png",
    "Russians": "trk_vassalage_russian.png",
    "Germans": "trk_vassalage_german.png",
    "Polarization": "trk_polarization.png",
}


def suite() -> Suite:
    module = Module("COIN vol X", "2", ["Reds", "Senate", "Moderates"])
    window = module.map(MAP, stacking=True, padding=PADDING)
    names = finland.names({"Kuopio": "Kuopion laani", "Mikkeli": "Mikkelin laani", "Oulu": "Oulun laani"})
    drawn, boxes = finland.boxes(MAP, BOXES)
    grid = finland.zoned_board(module, window, drawn | finland.outlines(names))

    def numbered(name: str, origin: tuple[int, int], count: int, down: bool) -> dict[int, Spot]:
        x, y = origin
        size = (60, 60 * count) if down else (60 * count, 60)
        strip = zone(grid, name, rectangle(x - 30, y - 30, *size), "$name$ $gridLocation$")
        squares = add(strip, f"{GRID}.SquareGrid", x0=x, y0=y, dx=60, dy=60, snapTo=True)
        counting = {"hType": "N", "vType": "N", "hOff": 0, "vOff": 0, "hLeading": 0, "vLeading": 0}
        add(squares, f"{GRID}.mapgrid.SquareGridNumbering", locationFormat="$row$" if down else "$column$", **counting)
        first = Spot(MAP, x, y).shifted(*PADDING)
        steps = {n: (0, 60 * n) if down else (60 * n, 0) for n in range(count)}
        return {n: first.shifted(*step)._replace(location=f"{name} {n}") for n, step in steps.items()}

    def pile(stack: str, at: Spot, count: int, image: str, *traits: Trait) -> Pile:
        # At-start stacks are placed on the board, but Send to Location counts from the edge of the padding.
        home = at.shifted(*PADDING)
        definition = piece("", image, send_to("Return", MAP, *home.point), *traits)
        return Pile(dict.fromkeys(module.at_start(window, stack, at.point, [definition] * count), home), "Return")

    supplies: dict[str, Supply] = {}
    for n, side in enumerate(("Reds", "Senate", "Moderates")):
        faces = [("", ""), ("star.png", "Active+")]
        module.prototype(f"{side}Cell", piece("", "", layer("Flip", faces, step=("Flip", "F"))))
        supplies[side] = pile(f"Stack {n + 1}", boxes[side], POOLS[side], f"wood0{n + 1}.png", prototype(f"{side}Cell"))
    for n, (kind, faction, sort, box) in enumerate(
        (
            ("Germans", "German", "Troop", boxes["Germans"]),
            ("Russians", "Russian", "Troop", boxes["Russians"]),
            ("administration", "Reds", "Administration", boxes["Reds"].shifted(100, 0)),
        ),
        start=4,
    ):
        supplies[kind] = pile(f"Stack {n}", box, POOLS[kind], f"wood0{n}.png", marker(Faction=faction, Type=sort))
    for n, (kind, (image, count)) in enumerate(BY_IMAGE.items()):
        supplies[kind] = pile("", boxes["markers"].shifted(60 * n, 0), count, image)
    for n, (kind, (stack, count)) in enumerate(BY_STACK.items()):
        supplies[kind] = pile(stack, boxes["markers"].shifted(60 * n, 60), count, f"scan_02{n}.png")
    for n, (kind, entry) in enumerate(BY_ENTRY.items()):
        supplies[kind] = Palette(module.palette("Capabilities", entry, piece("", f"scan_03{n}.png", delete())))

    edge, polarization = numbered("Track", (90, 60), 31, False), numbered("Pol", (45, 480), 11, True)
    tracks = {}
    for track, image in TRACKS.items():
        spots = polarization if track == "Polarization" else edge
        start = spots[START[track]].shifted(-PADDING[0], -PADDING[1])
        [slot] = module.at_start(window, "", start.point, [piece("", image)])
        tracks[track] = Marker(slot, spots)
    cards = [piece("", f"card_{name}.png") for name in ("armored_train", "red_terror", "russian_troops_leave")]
    module.deck(window, "Events", boxes["cards"].point, cards)
    module.palette("Charts", "Attack Strength Table", piece("", "chart_attack_cannon_train.png", delete()))

    module.plain_dice("d6", "** $name$ = $result$ *** &lt;$PlayerName$&gt;")
    spots = finland.spots(MAP, names, PADDING) | {"prison": boxes["prison"].shifted(*PADDING)}
    habits = Habits({"Reds": "Reds", "Senate": "Senate"}, names, spots, supplies, tracks, "d6", "Flip", spread=0)
    return Suite(
        module, Table, habits, [cases.prisoner, cases.last_cell, cases.germans, cases.administration, cases.miss]
    )

"""Ways in which an author might build All Bridges Burning."""

from functools import partial

from tests.recording.abb import finland
from tests.recording.buildfile import GRID, add, rectangle, regions, zone
from tests.recording.traits import Trait, join, layer, marker, mask, scenery

from .abb import BOXES, FORCES, MAP, MARKERS, SCALES, TRACKS, Abb, flip, named, region_tracks, zone_tracks
from .looks import blank, choice, dynamic, image, label, serial
from .sketch import Look
from .toi import plain

SIDES = ["Reds", "Senate", "Moderates", "Germans", "Russians"]
NO_BOXES = {"prison": "POW", "markers": "A", **dict.fromkeys(SIDES, "B")}
FINNISH = {
    "Reds": "Punainen",
    "Senate": "Valkoinen",
    "Moderates": "Maltillinen",
    "Germans": "Saksalainen",
    "Russians": "Venäläinen",
    "cell": "solu",
    "troop": "joukko",
    "admin": "hallinto",
    "network": "verkosto",
    "terror": "terrori",
    "prepared": "valmistautunut",
    "cannon": "tykki",
    "train": "juna",
    "jaeger": "jääkäri",
    "commander": "komentaja",
    "news": "uutinen",
    "sabotage": "sabotaasi",
}
COIN = {
    "Reds": "Red",
    "Senate": "Senate",
    "Moderates": "Moderate",
    "Germans": "German",
    "Russians": "Russian",
    "cell": "Guerrilla",
    "admin": "Base",
    "network": "Base",
    "troop": "Troops",
    "train": "Armored Train Capability",
    "cannon": "Cannons Capability",
    "jaeger": "27th Jaegers",
}
NUMBERS = [
    "zero",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
    "seventeen",
    "eighteen",
    "nineteen",
    "twenty",
]
NUMBERS += [*(f"twenty-{word}" for word in NUMBERS[1:10]), "thirty"]
KINDS = sorted({kind.title() for _, kind in FORCES | MARKERS})
EVENTS = [
    "Red Terror",
    "Armored Train",
    "Jaegers Return",
    "German Troops Land",
    "Senate Cells Rise",
    "News from Petrograd",
    "Cannons",
    "Prepared Positions",
]
SCALE_WORDS = {
    "Reds": "Resources",
    "Russians": "Russian Vassalage",
    "Germans": "German Vassalage",
    "Polarization": "Polarization",
}


def cards(box, window, grid):
    """A pack whose titles sound like pieces, with some of its cards lying in the spaces that fight."""
    looks = [(None, Look(f"{n:03} {title}", f"c{n}.png", (mask("back.png"),))) for n, title in enumerate(EVENTS * 6)]
    box.images |= {look.image: blank((200, 280)) for _, look in looks}
    box.lay(window, "Draw", (1300, 1350), looks[3:], deck=True, down=True)
    for point, look in zip([(480, 960), (560, 760), (900, 560)], looks, strict=False):
        box.lay(window, "", point, [look])


def generic(side, kind, active):
    traits = (
        flip(active),
        choice("Faction", [*SIDES, "Neutral"], side or "Neutral"),
        choice("Kind", KINDS, kind.title(), "{}"),
    )
    return Look("Piece", "", traits, f"{side} {kind}")


def by_properties(side, kind, active):
    traits = [marker(Type=kind.title()), dynamic("Faction", side or "None", SIDES)]
    if kind == "cell":
        traits += [
            dynamic("Active", int(active), [0, 1]),
            layer("Star", [("", ""), ("star.png", "")], follows="Active"),
        ]
    return Look("", serial(side + kind), tuple(traits), "piece")


def two_images(side, kind, active):
    """The two faces are told apart only by their images."""
    return named(
        COIN,
        state=lambda active: layer(
            "Flip", [(f"{side}-U.png", ""), (f"{side}-A.png", "")], step=("Flip", "F"), level=1 + active
        ),
    )(side, kind, active)


def track_grids(grid, track, spots):
    """A straight run is one numbered grid, so a track that turns is two."""
    for first, run in ((0, spots[:21]), (21, spots[21:])):
        if run:
            (x, y), (right, bottom), step = run[0], run[-1], max(b - a for a, b in zip(*run[:2], strict=True))
            outline = rectangle(x - 28, y - 28, right - x + 56, bottom - y + 56)
            side = {0: " Top", 21: " Right"}[first] * (len(spots) > 21)
            numbers = add(
                zone(grid, SCALES[track] + side, outline, "$gridLocation$"),
                f"{GRID}.SquareGrid",
                x0=x,
                y0=y,
                dx=step,
                dy=step,
            )
            add(
                numbers,
                f"{GRID}.mapgrid.SquareGridNumbering",
                hOff=first,
                vOff=first,
                hLeading=0,
                vLeading=0,
                hType="N",
                vType="N",
                locationFormat="$row$" if first else "$column$",
            )


def pawns(*names, show=plain):
    return lambda track: show(dict(zip(TRACKS, names, strict=True))[track])


def nameless_forces(side, kind, active):
    if kind in ("cell", "troop"):
        look = Look("", serial(side + kind))
        return look.having(flip(active, "", "b.png", "")) if kind == "cell" else look
    return named()(side, kind, active)


def red_star(active):
    return layer("", [("", ""), ("red star.png", "")], step=("Flip", "F"), level=1 + active)


def flags(side, kind, active):
    look = Look("", serial(side + kind), (marker(**{f"is{kind.title()}": "true", "Owner": side or "none"}),))
    return look.having(flip(active)) if kind == "cell" else look


def big_markers(box, window, grid):
    box.images |= {f"{f'{side} {kind}'.strip().title()}.png": blank((90, 90)) for side, kind in MARKERS}


def one_prison_each(box, window, grid):
    grid.insert(0, zone(grid, "Senate Prisoners", rectangle(1300, 1300, 100, 80)))


def unnamed(side, kind):
    return ""


def tracks_in_a_window(box, window, grid):
    """One grid over a board of its own, with a row for each track."""
    window = box.module.map("Tracks", stacking=False)
    board = box.module.board(window, "Tracks", (31 * 40, 6 * 40), [])
    numbers = add(board, f"{GRID}.SquareGrid", x0=20, y0=20, dx=40, dy=40)
    add(numbers, f"{GRID}.mapgrid.SquareGridNumbering", hOff=0, vOff=1, hType="N", vType="N", sep="/")


class TracksApart(Abb):
    def on_track(self, track, value):
        return "Tracks", (20 + 40 * value, 20 + 40 * list(TRACKS).index(track))


def dial(track, value=3):
    """The three sides have a dashboard each, and the other tracks a dial."""
    name, number = (f"{track} Dashboard", "Resources") if track in SIDES[:3] else (f"{TRACKS[track]} Dial", "Value")
    turns = join(",", join(":", "More", "65,195", join(",", "I", 1)), join(":", "Less", "66,195", join(",", "I", -1)))
    return Look(name, serial(name), (scenery(), Trait(join(";", "PROP", number, "true,0,30,false", turns), str(value))))


class Dials(Abb):
    def sketch(self, path, pieces, tracks):
        sketch = super().sketch(path, pieces, {})
        for track, value in tracks.items():
            sketch.put(track, MAP, self.scales[track][3], self.pawn(track, value))
        return sketch

    def place(self, position, piece):
        name, is_in_play = super().place(position, piece)
        return name, is_in_play or bool(piece.traits("PROP"))


def painted_numbers(grid, track, spots):
    """A grid with no numbering, and the resources in two lines."""
    (x, y), step = spots[0], spots[1][0] - spots[0][0]
    outline = rectangle(x - 28, y - 28, step * (min(len(spots), 21) - 1) + 56, 56)
    name = "Resource Track" if track == "Reds" else SCALES[track]
    if track == "Reds":
        outline, (x, y), step = rectangle(700, 1280, 16 * 20, 2 * 20), (710, 1290), 20
    add(zone(grid, name, outline), f"{GRID}.SquareGrid", x0=x, y0=y, dx=step, dy=step)


def lanes(grid, track, spots):
    """Each box has a second spot, which lies nearer to the box after it."""
    region_tracks(lambda _, n: f"Track {n} Own")(grid, track, spots)
    for n, (x, y) in enumerate(spots):
        add(grid[-1][0], f"{GRID}.Region", name=f"Track {n} Other", originx=x + 15, originy=y)


def bare_strips(grid, track, spots):
    """Zones with no grid at all."""
    x, y = strip_point(track, 0)
    name = "Resource Track" if track == "Reds" else SCALES[track]
    zone(grid, name, rectangle(x - 10, y - 10, 20 * len(spots), 20))


def strip_point(track, value):
    return 710 + 20 * value, 1290 + 30 * list(SCALES).index(track if track in SCALES else "Reds")


class Strips(Abb):
    def on_track(self, track, value):
        return MAP, strip_point(track, value)

    def place(self, position, piece):
        name, is_in_play = super().place(position, piece)
        return (name, piece.point[0] // 20) if name in ("Resource Track", *SCALES.values()) else name, is_in_play


class TwoLines(Abb):
    def on_track(self, track, value):
        line, box = divmod(value, 16)
        return (MAP, (710 + 20 * box, 1290 + 20 * line)) if track in SIDES[:3] else super().on_track(track, value)

    def place(self, position, piece):
        name, is_in_play = super().place(position, piece)
        return (name, *(at // 20 for at in piece.point)) if name == "Resource Track" else name, is_in_play


def two_zones(grid, track, spots, form="Resource Track {}"):
    """No numbering, and the resources turn the corner into a zone of their own."""
    for part, run in enumerate(filter(None, (spots[:21], spots[21:])), 1):
        (x, y), (right, bottom), step = run[0], run[-1], spots[1][0] - spots[0][0]
        name = form.format(part) if track == "Reds" else SCALES[track]
        outline = rectangle(x - 28, y - 28, right - x + 56, bottom - y + 56)
        add(zone(grid, name, outline), f"{GRID}.SquareGrid", x0=x, y0=y, dx=step, dy=step)


class Unnumbered(Abb):
    def place(self, position, piece):
        name, is_in_play = super().place(position, piece)
        return (name, piece.point) if "Track" in name or "Vassalage" in name else name, is_in_play


def towns_as_regions(box, window, grid):
    """Tampere has no zone. It is a region in its province's, where another region stands for the province."""
    town, province = (next(each for each in grid if each.get("name") == name) for name in ("Tampere", "Häme"))
    grid.remove(town)
    province.set("locationFormat", "$gridLocation$")
    regions(province, {"Tampere": (508, 931), "Häme": (500, 740)})


def lone_cylinders(box, window, grid):
    """They mark whose turn it is."""
    for n, side in enumerate(SIDES[:2]):
        box.lay(window, "", (1300 + 50 * n, 1350), [(f"{side} cylinder", plain(f"{side} Cylinder"))])


def framed(box, window, grid):
    zone(grid, "Varsinais Map", rectangle(0, 0, *finland.SIZE))


def resources_on_cards(track, value=3):
    look = dial(track, value)
    return look._replace(name=f"{track} Faction Card") if track in SIDES[:3] else look


def dugout(box, window, grid):
    """The markers wait in a private window that all may look at."""
    private = box.module.map("Dugout", stacking=True)
    box.module.board(private, "Dugout", (500, 100), [])
    private.tag = "VASSAL.build.module.PrivateMap"
    private.set("visible", "true")
    for n, key in enumerate(MARKERS):
        box.lay(private, "", (30 + 40 * n, 50), [(key, named()(*key, False))] * 2)


class Dugout(Abb):
    def _supply(self, window, pieces, how):
        super()._supply(window, dict.fromkeys(pieces, 0) if pieces is MARKERS else pieces, how)


STYLES = {
    "a-private-window-on-view": Dugout(markers="spread", extra=dugout),
    "a-zero-box-with-no-number": Abb(
        tracks=zone_tracks(lambda track, n: f"{SCALE_WORDS[track]} ({n})".removesuffix(" (0)"))
    ),
    "painted-track-numbers": TwoLines(tracks=painted_numbers),
    "a-painted-track-in-two-zones": Unnumbered(tracks=two_zones),
    "a-painted-edge-track": Unnumbered(tracks=partial(two_zones, form="Edge Track")),
    "towns-as-regions": Abb(extra=towns_as_regions),
    "turn-cylinders-and-a-palette": Abb(forces="palette", boxes=NO_BOXES, extra=lone_cylinders),
    "tracks-without-a-grid": Strips(tracks=bare_strips),
    "a-spot-for-each-marker": Abb(tracks=lanes),
    "a-zone-around-everything": Abb(extra=framed, boxes=BOXES | {"Reds": "Mat One"}),
    "resources-on-cards": Dials(tracks=None, pawn=resources_on_cards),
    "tracks-on-dials": Dials(tracks=None, pawn=dial),
    "one-grid-for-all-tracks": TracksApart(tracks=None, extra=tracks_in_a_window),
    "another-language": Abb(
        named(FINNISH, show=lambda text: Look(text, serial(text))),
        sides=("Punaiset", "Valkoiset", "Maltilliset"),
        boxes=BOXES | {"prison": "Sotavangit"},
        pile_name=unnamed,
    ),
    "a-flip-without-words": Abb(two_images, forces="pile", stacking=True, pile_name=unnamed),
    "glued-images": Abb(
        named(
            form="abb{side}{kind}01",
            show=lambda text: image(text.lower()),
            state=lambda active: flip(active, "", "cellactive.png", ""),
        ),
        pile_name=unnamed,
        pawn=lambda track: image(TRACKS[track].replace(" ", "").lower()),
    ),
    "initials": Abb(
        named(
            {"Reds": "R", "Senate": "S", "Moderates": "M", "Germans": "G", "Russians": "Ru"},
            "{kind} ({side})",
            lambda text: Look(text, serial(text)),
        ),
        pile_name=unnamed,
    ),
    "one-generic-piece": Abb(generic, pile_name=unnamed),
    "dynamic-properties": Abb(by_properties, pile_name=unnamed),
    "text-labels": Abb(named(show=lambda text: Look("", serial(text), (label(text),), "counter")), pile_name=unnamed),
    "number-first-zones": Abb(tracks=zone_tracks(lambda track, n: f"{n} {SCALE_WORDS[track]}"), stacking=True),
    "spelled-numbers": Abb(tracks=region_tracks(lambda track, n: NUMBERS[n])),
    "track-of-two-grids": Abb(tracks=track_grids),
    "pawns-named-by-side": Abb(
        pawn=pawns(
            "Reds", "Senate", "Moderates", "Russia", "Germany", "Marker", show=lambda text: Look(text, serial(text))
        )
    ),
    "map-and-zone-properties": Abb(
        properties={
            "Reds": (f"{MAP}:Available Forces Reds", "Resources"),
            "Senate": (f"{MAP}:Available Forces Senate", "Resources"),
            "Moderates": (f"{MAP}:Available Forces Moderates", "Resources"),
            "Russians": (MAP, "vassalRUS"),
            "Germans": (MAP, "vassalGER"),
            "Polarization": ("Module", "gpPolarisationLevel"),
        }
    ),
    "cards-on-the-map": Abb(extra=cards),
    "known-only-by-their-box": Abb(nameless_forces, pile_name=unnamed),
    "big-markers": Abb(extra=big_markers),
    "remarks-in-brackets": Abb(
        named(
            {
                "terror": "Terror Marker (+1 Polarization)",
                "prepared": "Prepared Position",
                "cannon": "Cannon Capability (+1 Attack)",
                "train": "Armoured Train (Rail Move)",
                "jaeger": "Jaeger Corps",
                "news": "News Report",
                "admin": "Administration Centre",
                "commander": "Commander Salmela",
            }
        ),
        pile_name=unnamed,
    ),
    "lost-accents": Abb(space=lambda n: finland.FULL_NAMES.get(n, n).replace("ä", "?")),
    "a-red-star-on-any-side": Abb(named(state=red_star)),
    "shapes-in-names": Abb(
        named(
            {
                "terror": "Terror Disc",
                "admin": "Admin Cylinder",
                "jaeger": "Jaeger Infantry",
                "train": "Train Cube",
                "cell": "Cell Hex",
            }
        ),
        pile_name=unnamed,
    ),
    "marker-flags": Abb(flags, pile_name=unnamed),
    "a-prison-for-each-side": Abb(extra=one_prison_each, boxes=BOXES | {"prison": "Reds Prisoners"}),
    "mixed-deck": Abb(markers="mixed deck", forces="deck"),
}

"""All Bridges Burning in any style, and three attacks to make in it."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

from tests.recording.abb import finland
from tests.recording.buildfile import Module, add, rectangle, regions, zone
from tests.recording.traits import delete, layer, return_to_deck

from .sketch import Box, Look, Sketch, said

MAP = "Main Map"
FORCES = {
    ("Reds", "cell"): 12,
    ("Senate", "cell"): 12,
    ("Moderates", "cell"): 3,
    ("Germans", "troop"): 6,
    ("Russians", "troop"): 6,
    ("Reds", "admin"): 2,
    ("Moderates", "network"): 2,
}
MARKERS = {
    **{(side, kind): 2 for side in ("Reds", "Senate") for kind in ("terror", "prepared", "cannon", "train")},
    ("Senate", "jaeger"): 2,
    ("Reds", "commander"): 1,
    ("", "news"): 2,
    ("", "sabotage"): 2,
}
TOPS = {"Reds": 30, "Senate": 30, "Moderates": 30, "Russians": 6, "Germans": 6, "Polarization": 10}
TRACKS = {
    **{side: f"{side} Resources" for side in ("Reds", "Senate", "Moderates")},
    "Russians": "Russian Vassalage",
    "Germans": "German Vassalage",
    "Polarization": "Polarization",
}
BOXES = {
    "Reds": "Available Forces Reds",
    "Senate": "Available Forces Senate",
    "Moderates": "Available Forces Moderates",
    "Germans": "German Forces",
    "Russians": "Russian Forces",
    "markers": "Capabilities",
    "prison": "Prisoners of War",
}


def flip(active, name="Active +", image="star.png", title="Activity"):
    return layer(title, [("", ""), (image, name)], step=("Flip", "F"), level=1 + active)


def named(words=None, form="{side} {kind}", show=lambda text: Look(text, f"{text}.png"), state=flip):
    """Pieces that are told apart by one text, made of the author's words for their side and kind."""

    def look(side, kind, active):
        side, kind_word = ((words or {}).get(word, word.title()) for word in (side, kind))
        plain = show(form.format(side=side, kind=kind_word).strip(" _-"))
        return plain.having(state(active)) if kind == "cell" else plain

    return look


def points(row, top):
    """The resources share a track, which turns a corner."""
    if top == 30:
        return [(40 + 70 * min(n, 20), 40 + 70 * max(n - 20, 0)) for n in range(31)]
    return [(40 + 60 * n + 500 * (row - 3) * (row < 5), 110 + 70 * (row == 5)) for n in range(top + 1)]


SCALES = {
    "Reds": "Edge Track",
    "Russians": "Russian Vassalage",
    "Germans": "German Vassalage",
    "Polarization": "Polarization Track",
}


def region_tracks(name=lambda scale, n: str(n), scales=SCALES, shown="$name$ $gridLocation$"):
    def draw(grid, track, spots):
        (left, top), (right, bottom) = spots[0], spots[-1]
        outline = [
            (left - 25, top - 25),
            (right + 25, top - 25),
            (right + 25, bottom + 25),
            (right - 25, bottom + 25),
            (right - 25, top + 25),
            (left - 25, top + 25),
        ]
        regions(zone(grid, scales[track], outline, shown), {name(track, n): at for n, at in enumerate(spots)})

    return draw


def zone_tracks(name):
    def draw(grid, track, spots):
        for n, (x, y) in enumerate(spots):
            zone(grid, name(track, n), rectangle(x - 28, y - 28, 56, 56))

    return draw


@dataclass
class Abb:
    look: Callable = field(default_factory=named)
    sides: tuple = ("Reds", "Senate", "Moderates")
    forces: str = "spread"  # or pile, mixed, deck, face-down deck, mixed deck, palette
    markers: str = "palette"
    stacking: bool = False
    space: Callable = lambda name: finland.FULL_NAMES.get(name, name)
    boxes: dict = field(default_factory=lambda: BOXES)
    pile_name: Callable = lambda side, kind: f"{side} {kind}".title()
    tracks: Callable | None = field(default_factory=region_tracks)
    pawn: Callable = lambda track: Look(TRACKS[track], f"{track}.png")
    properties: dict = field(default_factory=dict)  # by track: container and name
    extra: Callable = lambda box, window, grid: None

    def build(self, path):
        self.box = box = Box(Module("All Bridges Burning", "1", self.sides))
        window = box.module.map(MAP, stacking=self.stacking)
        names = {space: self.space(space) for space in finland.GROUND}
        drawn, boxes = finland.boxes(MAP, self.boxes)
        self.spots = {name: at.point for name, at in (finland.spots(MAP, names) | boxes).items()}
        grid = finland.zoned_board(box.module, window, drawn | finland.outlines(names))
        self.scales = {track: points(row, top) for row, (track, top) in enumerate(TOPS.items())}
        spaces = list(grid)
        for track, spots in self.scales.items():
            if track in self.properties:
                self._property(window, grid, *self.properties[track])
                continue
            if self.tracks and track in SCALES:
                self.tracks(grid, track, spots)
            box.lay(window, "", spots[3], [(track, self.pawn(track))])
        grid.extend(spaces)  # Moves them behind the tracks, since the first zone wins.
        self.looks = {}
        self._supply(window, FORCES, self.forces)
        self._supply(window, MARKERS, self.markers)
        box.module.plain_dice("d6", "$name$ = $result$")
        self.extra(box, window, grid)
        box.write(path)

    def _property(self, window, grid, owner, name):
        if ":" in owner:
            holder, tag = next(area for area in grid if owner == f"{MAP}:{area.get('name')}"), "ZoneProperty"
        else:
            holder = add(window, "module.properties.GlobalProperties") if owner == MAP else self.box.module.properties
            tag = "GlobalProperty"
        add(holder, f"module.properties.{tag}", name=name, initialValue=3, isNumeric=True)

    def _supply(self, window, pieces, how):
        mixed, columns = [], Counter()
        for key, count in pieces.items():
            home = key[0] if pieces is FORCES else "markers"
            x, y = self.spots[home]
            name = "Pool" if "mixed" in how else self.pile_name(*key)
            back = [return_to_deck("Return", name)] if "deck" in how else [delete()] * (how == "palette")
            self.looks[key] = lambda active, key=key, back=back: self.look(*key, active).having(*back)
            look, columns[home] = self.looks[key](False), columns[home] + 1
            if how == "palette":
                self.box.offer(key, look)
            elif how == "spread":
                for n in range(count):
                    self.box.lay(window, f"{name} {n + 1}", (x + 30 * n, y + 30 * columns[home]), [(key, look)])
            elif "mixed" in how:
                mixed += [(key, look)] * count
            else:
                self.box.lay(
                    window, name, (x + 45 * columns[home], y), [(key, look)] * count, "deck" in how, "down" in how
                )
        if mixed:
            self.box.lay(window, "Pool", (x + 45, y + 40), mixed, "deck" in how)

    def sketch(self, path, pieces, tracks):
        sketch, arrivals = Sketch(self.box, path), Counter()
        for place, names in pieces.items():
            for name in Counter(names).elements():
                side, _, kind = name.removeprefix("active ").rpartition(" ")
                row, column = divmod(0 if self.stacking else arrivals[place], 5)
                x, y = (at + 24 * n for at, n in zip(self.spots[place], (column, row), strict=True))
                sketch.put((side, kind), MAP, (x, y), self.looks[side, kind](name.startswith("active")))
                arrivals[place] += 1
        for track, value in tracks.items():
            if track in self.properties:
                sketch.values[self.properties[track]] = str(value)
            else:
                sketch.put(track, *self.on_track(track, value))
        return sketch

    def on_track(self, track, value):
        return MAP, self.scales[track][value]

    def place(self, position, piece):
        """Where a piece is, and whether it is in play there."""
        name = position.location(piece)
        return name, name in map(self.space, finland.GROUND)

    def cases(self, path):
        for name, (side, text, face, strength, before, after) in ATTACKS.items():
            sides = self.sides[:2] if side == "Reds" else self.sides[1::-1]
            steps = [said(text), [f"CHAT* d6 = {face}"]]
            yield name, self.sketch(path, *before), self.sketch(path, *after), sides, steps, {"strength": strength}


_BYSTANDERS = {
    "Senate jaeger": 1,
    "Senate cannon": 1,
    "Reds admin": 1,
    "Reds prepared": 1,
    "Moderates cell": 1,
    "Moderates network": 1,
}
_FORCE = {"Russians troop": 2, "Reds train": 1, "Reds commander": 1}
# side, declaration, roll, strength, and the pieces and tracks before and after
ATTACKS = {
    # 1 for three cells, 2 Jaeger, 2 Cannon with it, -2 Prepared, 3 bought
    "prisoner": (
        "Senate",
        "attack Tampere +3",
        3,
        6,
        ({"Tampere": {"active Senate cell": 4, "Reds cell": 4, **_BYSTANDERS}}, {"Senate": 23, "Polarization": 4}),
        (
            {
                "Tampere": {"active Senate cell": 3, "Reds cell": 1, "Senate terror": 1, "news": 1, **_BYSTANDERS},
                "prison": {"Reds cell": 1},
            },
            {"Senate": 19, "Polarization": 5},
        ),
    ),
    # 1 for three cells, 1 for each weak Russian, 1 Train, 1 Commander, -2 German, 1 bought
    "troops": (
        "Reds",
        "attack Häme vs Germans with Russians +1",
        2,
        4,
        ({"Häme": {"active Reds cell": 3, "Germans troop": 1, **_FORCE}}, {"Reds": 12, "Russians": 1}),
        ({"Häme": {"active Reds cell": 2, **_FORCE}}, {"Reds": 10, "Russians": 1}),
    ),
    # -2 Prepared, -1 Cannon, 5 bought
    "last-cell": (
        "Senate",
        "attack Kuopio +5",
        1,
        2,
        ({"Kuopio": {"Senate cell": 1, "Reds cell": 1, "Reds prepared": 1, "Reds cannon": 1}}, {"Senate": 6}),
        ({"Kuopio": {"active Senate cell": 1}}, {"Senate": 0}),
    ),
}

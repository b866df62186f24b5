"""Tide of Iron in any style, and some attacks to make in it."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field

from tests.recording.buildfile import Module
from tests.recording.toi.hexes import Board, Layout
from tests.recording.toi.table import CORNERS
from tests.recording.traits import delete, layer, scenery

from .sketch import Box, Look, Sketch, said

MAP = "Map"
US, GERMAN = "American", "German"
FIGURES = ("regular", "elite", "officer", "machine gun", "mortar")
CONDITIONS = ("pinned", "disrupted", "fatigued", "op fire", "light damage", "heavy damage", "entrenchment")
VEHICLES = {"Sherman": US, "Panzer IV": GERMAN}
TERRAIN = {"F3": "woods", "B5": "rough", "H2": "hill"}


def plain(text):
    return Look(text, f"{text}.png")


def worded(words):
    return lambda word: (words or {}).get(word, word if word[0].isupper() else word.title())


def slots(
    words=None,
    level=lambda side, figure: (f"{side}-{figure}.png", f"+ [{figure}]"),
    base=lambda side: plain(f"{side} Squad"),
    empty=("", ""),
    title="Slot {}",
):
    """One piece with a layer for each slot; with no `empty` level, a slot switches off."""
    word = worded(words)

    def squad(side, figures):
        levels = [*filter(None, [empty]), *(level(word(side), word(figure)) for figure in FIGURES)]
        held = [slot for figure in figures for slot in [figure, None][: 1 + (figure in FIGURES[3:])]]
        layers = [
            layer(
                title.format(n + 1),
                levels,
                step=(f"Next {n + 1}", str(n + 1)),
                toggle=("", "") if empty else (f"Show {n + 1}", str(n + 5)),
                offset=CORNERS[n],
                level=FIGURES.index(figure) + 1 + bool(empty) if figure else 1 if empty else -1,
            )
            for n, figure in enumerate((held + [None] * 4)[:4])
        ]
        return [(side, base(word(side)).having(*layers), (0, 0))]

    return squad


def loose(
    words=None,
    figure=lambda side, kind: plain(f"{side} {kind}"),
    base=lambda side: plain(f"{side} Squad Base"),
    spread=1,
):
    word = worded(words)

    def squad(side, figures):
        parts = [
            ((side, kind), figure(word(side), word(kind)), (x * spread, y * spread))
            for kind, (x, y) in zip(figures, CORNERS, strict=False)
        ]
        return [(side, base(word(side)), (0, 0)), *parts]

    return squad


def tokens(words=None, show=plain):
    return lambda condition: (condition, show(worded(words)(condition)))


def two_sided(pairs, level=lambda word: (f"{word}.png", word.title()), name=lambda pair: ""):
    def token(condition):
        pair = next((pair for pair in pairs if condition in pair), None)
        if pair is None:
            return tokens()(condition)
        faces = layer("Side", [level(word) for word in pair], step=("Flip", "F"), level=pair.index(condition) + 1)
        return pair, Look(name(pair), "", (faces,), "/".join(pair))

    return token


def board(name, down):
    first = 1 + 6 * down
    return Board(name, 0, down, {"vOff": first}, lambda column, row: f"{'ABCDEFGH'[column]}{row + first}")


LAYOUT = Layout([board("North", 0), board("South", 1)], 8, 6)
DICE = ("Attack Dice", "Defense Dice")


@dataclass
class Toi:
    squad: Callable = field(default_factory=slots)
    vehicle: Callable = plain
    token: Callable = field(default_factory=tokens)
    state: Callable | None = None  # the traits that show a unit's conditions, where tokens do not
    title: str = "Tide of Iron"
    sides: tuple = ("Americans", "Germans")
    token_decks: bool = False
    tile: Callable = lambda terrain: (plain(f"{terrain.title()} Overlay").having(scenery()), (0, 0))
    extra: Callable = lambda box, window: None

    def build(self, path):
        self.box = box = Box(Module(self.title, "1", self.sides))
        window = box.module.map(MAP, stacking=True)
        LAYOUT.build(box.module, window)
        self.spots = LAYOUT.spots(MAP)
        units = [
            (side, figures) for side in (US, GERMAN) for figures in (["regular"] * 4, *([kind] for kind in FIGURES))
        ]
        for side, figures in [*units, *((side, name) for name, side in VEHICLES.items())]:
            for key, look, _ in self._unit(side, figures, ()):
                if key not in box.palette:
                    box.offer(key, look)
        if self.token_decks:
            tray = box.module.map("Tokens", stacking=True)
            box.module.board(tray, "Tray", (500, 100), [])
        for n, (key, look) in enumerate(map(self.token, CONDITIONS[6 if self.state else 0 :])):
            if self.token_decks and key not in dict(box.start):
                box.lay(tray, f"Pile {n}", (40 + 60 * n, 50), [(key, look.having(delete()))] * 4, deck=True)
            elif not self.token_decks and key not in box.palette:
                box.offer(key, look.having(delete()))
        for terrain in TERRAIN.values():
            box.offer(terrain, self.tile(terrain)[0])
        for name in DICE:
            box.module.plain_dice(name, "$name$ = $result$", prompt=True)
        self.extra(box, window)
        box.write(path)

    def _unit(self, side, figures, conditions):
        if figures is None:
            return [(key, look.having(delete()), (0, 0)) for key, look in map(self.token, conditions)]
        parts = [(figures, self.vehicle(figures), (0, 0))] if isinstance(figures, str) else self.squad(side, figures)
        if self.state:
            parts[0] = (parts[0][0], parts[0][1].having(*self.state(conditions, isinstance(figures, str))), (0, 0))
            conditions = [condition for condition in conditions if condition == "entrenchment"]
        parts += [(*self.token(condition), (0, 0)) for condition in conditions]
        return [(key, look.having(delete()), offset) for key, look, offset in parts]

    def sketch(self, path, units):
        sketch = Sketch(self.box, path)
        for name, terrain in TERRAIN.items():
            look, offset = self.tile(terrain)
            sketch.put(terrain, MAP, self.spots[name].shifted(*offset).point, look)
        for name, side, figures, *conditions in units:
            for key, look, offset in self._unit(side, figures, conditions):
                sketch.put(key, MAP, self.spots[name].shifted(*offset).point, look)
        return sketch

    def place(self, position, piece):
        """Where a piece is, and whether it is in play there."""
        if piece.map != MAP:
            return piece.deck, False
        return min(self.spots, key=lambda name: math.dist(self.spots[name].point, piece.point)), True

    def cases(self, path):
        for name, (text, dice, numbers, before, after) in ATTACKS.items():
            sides = self.sides if before[0][1] == US else self.sides[::-1]
            rolls = ([f"CHAT* {button} = {','.join(faces)}"] for button, faces in zip(DICE, dice or (), strict=False))
            facts = dict(zip(("black", "red", "hit_on", "hits"), numbers, strict=False))
            yield (
                name,
                self.sketch(path, before),
                after and self.sketch(path, after),
                sides,
                [said(text), *rolls],
                facts,
            )


RIFLES = ["regular"] * 4
_GUN, _LED = ["machine gun", "regular", "regular"], ["officer", "regular", "regular"]
# declaration, black and red dice, numbers, and the units before and after
ATTACKS = {
    "casualties": (
        "fire C3 at F3",
        ("5665", "25"),
        (4, 2, 5, 3),
        [("C3", US, RIFLES), ("F3", GERMAN, ["officer", "elite", "regular", "regular"])],
        [("C3", US, RIFLES, "fatigued"), ("F3", GERMAN, ["officer"])],
    ),
    # red: 1 rough, 1 officer
    "disrupted": (
        "fire B2 at B5 suppressive",
        ("142653", "61"),
        (6, 2, 5, 1),
        [("B2", GERMAN, _GUN), ("B5", US, _LED, "pinned")],
        [("B2", GERMAN, _GUN, "fatigued"), ("B5", US, _LED, "disrupted")],
    ),
    # red: armor 4, less 1 for the damage
    "damaged": (
        "fire A5 at A9",
        ("5611223344", "512"),
        (10, 3, 5, 1),
        [("A5", GERMAN, "Panzer IV"), ("A9", US, "Sherman", "light damage")],
        [("A5", GERMAN, "Panzer IV", "fatigued"), ("A9", US, "Sherman", "heavy damage")],
    ),
    "eliminated": (
        "fire E6 at E7",
        ("441223", "13"),
        (6, 2, 4, 2),
        [("E6", US, ["elite"] * 3), ("E7", GERMAN, ["regular"], "entrenchment", "fatigued")],
        [("E6", US, ["elite"] * 3, "fatigued"), ("E7", GERMAN, None, "entrenchment")],
    ),
    # From the hill, five hexes are within range.
    "from-a-hill": ("fire H2 at H7", None, (4, 0, 5), [("H2", US, RIFLES), ("H7", GERMAN, RIFLES)], None),
    "into-woods": ("fire C3 at F3", None, (4, 2, 5), [("C3", US, RIFLES), ("F3", GERMAN, RIFLES)], None),
}

"""What no recorded file shows, judged by a real VASSAL in one launch: seeded boards, grids and commands."""

import json
import random

import pytest

from parsers import read_log, read_module
from tests.engine import needs_engine, play
from tests.parsers import build as b
from tests.parsers.build import xml

pytestmark = needs_engine

MAPS = [f"Map {number}" for number in range(8)]
POINTS = [(100, 100), (200, 100), (300, 100), (400, 100), (700, 700)]
CHECKED_STEPS = range(20, 401, 20)
SVG = '<svg xmlns="http://www.w3.org/2000/svg" {}/>'
IMAGES = {
    "a.png": b.image(420, 310),
    "b.jpg": b.image(333, 401, "JPEG", progressive=True),
    "c.gif": b.image(290, 350, "GIF"),
    "d.svg": SVG.format('width="4in" height="80mm"'),
    "e.svg": SVG.format('viewBox="0 0 351.6 299.2"'),
    "f.svg": SVG.format('width="50%" height="100%" viewBox="0 0 700 333"'),
    "none.png": b.image(1, 1),
}


def any_grid(dice):
    kind = dice.choice(["HexGrid", "HexGrid", "SquareGrid", "RegionGrid"])
    if kind == "RegionGrid":
        spots = [(dice.randrange(0, 400, 20), dice.randrange(0, 400, 20)) for _ in range(dice.choice([5, 30]))]
        return xml(kind, *(xml("Region", name=f"R{n}", originx=x, originy=y) for n, (x, y) in enumerate(spots)))
    flags = {name: dice.random() < 0.5 for name in ("hDescend", "vDescend", "stagger")}
    formats = ["$gridLocation$", "$row$/$column$", '{"hex "+column}']
    axes = {
        axis + key: dice.choice(values)
        for axis in "hv"
        for key, values in {"Type": "AN", "Leading": (0, 1, 2), "Off": (-3, 0, 1, 24)}.items()
    }
    words = {"first": dice.choice("HV"), "sep": dice.choice(["", "-"]), "locationFormat": dice.choice(formats)}
    sizes = {key: round(dice.uniform(20, 60), dice.choice([0, 2])) for key in ("dx", "dy")}
    origin = {key: dice.randint(-30, 90) for key in ("x0", "y0")}
    numbering = xml(kind + "Numbering", **flags, **axes, **words)
    return xml(kind, numbering, **sizes, **origin, sideways=dice.random() < 0.5)


def any_zone(dice, name):
    path = ";".join(f"{dice.randrange(0, 400, 10)},{dice.randrange(0, 400, 10)}" for _ in range(dice.randint(3, 6)))
    shown = dice.choice(["$name$", "$name$ $gridLocation$", '{name+":"+gridLocation}'])
    own = [any_grid(dice)] * dice.randint(0, 1)
    return xml("Zone", *own, name=name, path=path, locationFormat=shown, useParentGrid=not own and dice.random() < 0.5)


def any_board(dice, name):
    zoned = xml("ZonedGrid", any_grid(dice), *(any_zone(dice, f"Z{n}") for n in range(3)))
    picture = dice.choice([{"image": key} for key in IMAGES if key != "none.png"] + [{}])
    grid = dice.choice([zoned, any_grid(dice)])
    return b.board(grid, name=name, width=380, height=320, reversible=dice.random() < 0.8, **picture)


def write_module(folder, dice):
    maps = [
        b.game_map(
            xml("DeckSubFolder", xml("DrawPile", name=f"Pile {name}", x=50, y=60, owningBoard="B1"), name="Decks"),
            boards=[any_board(dice, f"B{n}") for n in range(4)],
            name=name,
            edgeWidth=dice.choice([0, 30]),
            edgeHeight=dice.choice([0, 50]),
        )
        for name in MAPS
    ]
    layers = xml("LayeredPieceCollection", property="Layer", layerOrder="Low,High")
    main = b.game_map(
        layers, xml("PieceMover"), xml("DrawPile", name="Cards", x=700, y=700), boards=[b.board(xml("ZonedGrid"))]
    )
    dice_button = xml("DiceButton", name="Die", nDice=1, nSides=6)
    path = b.write_module(folder / "game.vmod", main, *maps, xml("Chatter"), dice_button, images=IMAGES)
    picker = f"{b.TAGS['Map']}:Main/{b.TAGS['BoardPicker']}"
    additions = [
        (f"{picker}/{b.TAGS['Board']}:Board/{b.TAGS['ZonedGrid']}", b.zone("Added", 0, 0, 250, 250)),
        (f"{b.TAGS['Map']}:{MAPS[0]}/{b.TAGS['BoardPicker']}", b.board(any_grid(dice), name="B4", image="more.png")),
        ("", b.game_map(name="Hand", kind="PrivateMap")),
    ]
    b.write_extension(folder / "game_ext" / "more.vmdx", additions, {"more.png": b.image(222, 333)})
    return path


def scattered(dice):
    for name in MAPS:
        cells = [
            (column, row) for column in range(3) for row in range(2) if (column, row) == (0, 0) or dice.random() < 0.9
        ]
        names = ["B1", *dice.choices(["B0", "B2", "B3", "B4" if name == MAPS[0] else "B1"], k=5)]
        laid = (f"\t{board}{dice.choice(['', '/rev'])}\t{x}\t{y}" for board, (x, y) in zip(names, cells, strict=False))
        yield f"{name}BoardPicker" + "".join(laid)
        points = [(dice.randrange(-20, 1200, step), dice.randrange(-20, 800, step)) for step in [1, 10] * 300]
        for number, point in enumerate([*points, (50, 60), (80, 60), (50, 110), (80, 110)]):
            yield b.piece(f"{name}-{number}", at=point, on=name)


KINDS = [
    [],
    [("mark;Layer", "Low")],
    [("mark;Layer", "High")],
    [("immob;;N;R;", "")],
    [("mat;Tray;", "0")],
    [("matPiece;;true;0;0;;", "noMat")],
]


def any_piece(dice, number):
    traits = [b.layer("Face", "", "Weak +"), b.label(""), *KINDS[number % len(KINDS)]]
    return b.piece(number, f"P{number}", *traits, at=dice.choice(POINTS[:-1]))


def any_command(dice):
    # The engine loses track of a stack that changes its Game Piece Layer, so none is made to mix layers.
    unlayered = [number for number in range(18) if number % len(KINDS) not in (1, 2)]
    number, other, point = dice.randrange(18), dice.choice(unlayered), dice.choice(POINTS)
    own = [now for _, now in KINDS[number % len(KINDS)]]
    faces = [b.state(dice.choice("12"), dice.choice("ab"), *own, at=dice.choice(POINTS[:2])) for _ in range(2)]
    holder = dice.randrange(100, 104)
    some = dice.sample(unlayered, dice.randint(0, 3))
    options = {
        b.move(number, point): 8,
        b.move(dice.choice(unlayered), point, under=other): 8,
        b.move(number, point, on="Hand"): 1,
        b.move(holder, point): 2,
        b.change(number, *faces): 4,
        b.change(holder, ";".join(map(str, ("Main", *point, *some))), f"Main;0;0;{other}"): 1,
        b.stack(holder, *some, at=point): 2,
        any_piece(dice, number): 2,
        f"-/{number}": 0.5,
    }
    return dice.choices(list(options), list(options.values()))[0]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder, dice = tmp_path_factory.mktemp("engine"), random.Random(1)
    module = write_module(folder, dice)
    boards = ["SETUP_STACK\t", "MainBoardPicker\tBoard\t0\t0", "HandBoardPicker\tBoard\t0\t0"]
    b.write_log(folder / "scattered.vsav", [*boards, *scattered(dice)])
    start = [*boards, *(any_piece(dice, number) for number in range(18)), b.deck(99, "Cards", at=POINTS[-1])]
    start += [f"{name}BoardPicker\tB1\t0\t0" for name in MAPS]
    b.write_log(folder / "random.vlog", start, [any_command(dice) for _ in range(CHECKED_STEPS[-1])])
    b.write_log(folder / "start.vsav", start)
    stepping = [line for n in CHECKED_STEPS for line in (("step", 20), ("dump", folder / f"{n}.json"))]
    undoing = [("move", 0, "Main", 555, 555), ("roll", "Die", 4), ("undo",), ("chat", "oops"), ("undo",), ("undo",)]
    play(
        module,
        *[("load", folder / "scattered.vsav"), ("dump", folder / "scattered.json")],
        *[("load", folder / "random.vlog"), *stepping],
        *[("load", folder / "start.vsav"), ("log", folder / "redo.vlog"), *undoing, ("endlog",)],
        ("dump", folder / "redo.json"),
    )
    return folder


def position(folder, name, step=None):
    return read_log(folder / name).position(read_module(folder / "game.vmod"), step)


def test_boards_zones_and_grids(folder):
    assert b.disagreements(position(folder, "scattered.vsav"), folder / "scattered.json") == []
    places = {entry["location"] for entry in json.loads((folder / "scattered.json").read_text())["pieces"]}
    assert len(places) > 500


def test_commands_in_any_order(folder):
    for step in CHECKED_STEPS:
        assert b.disagreements(position(folder, "random.vlog", step), folder / f"{step}.json") == [], step


def test_a_third_undo_brings_the_roll_back(folder):
    steps = read_log(folder / "redo.vlog").steps
    assert [step.undoes and step.undoes.number for step in steps] == [None, None, 2, None, 4, 3]
    assert [step.number for step in steps if step.stands] == [1, 2]
    assert b.disagreements(position(folder, "redo.vlog"), folder / "redo.json") == []

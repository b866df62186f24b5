"""Dice that a module builds of pieces, with no button."""

import pytest

from bridge.events.piece_dice import reported
from parsers import Position, read_log
from parsers.commands import AddPiece, ChangePiece, encode
from parsers.dice import Roll
from tests.recording.traits import Trait, changing, layer, report, trigger

from .sketch import Look, said
from .toi import MAP, RIFLES, Toi

ROLLS = [changing(f"d{n}", 0, ("R", "P", f"{{{n} <= wanted ? Random(6) : 0}}")) for n in range(1, 7)]
TRAY = Look(
    "Attack Dice", "tray.png", (*ROLLS, trigger("Roll", "G", "R", "T"), report("T", "$playerName$ rolls $told$"))
)
FACES = layer("Face", [(f"f{n}.png", "") for n in range(1, 7)])
DIE = Trait(FACES.type.replace(";Face;;;", ";Face;82,130;;"), "1")


def hits(cli, folder, roll):
    """Four regulars fire at close range; `roll` makes the step of their dice."""

    def extra(box, window):
        box.lay(window, "", (5, 5), [("tray", TRAY)])
        box.offer("die", Look("Black Die 1", "", (DIE,)))

    (style := Toi(extra=extra)).build(module := folder / "module.vmod")
    sketch = style.sketch(module, [("C3", "American", RIFLES), ("C4", "German", RIFLES)])
    position = read_log(sketch.write(folder / "a.vsav", style.sides)).position(sketch.module)
    log = sketch.write(folder / "a.vlog", style.sides, [said("fire C3 at C4 cover 0"), roll(position)])
    (action,) = cli("resolve", log, "--module", module, "-o", folder, "--json").json["actions"]
    return action["facts"].get("hits")


@pytest.mark.parametrize(
    ("told", "expected"),
    [
        ("4 dice: 6 1 4 5", 3),
        ("4 dice: 1, 4, 5, 6", 3),
        ("<img src=b6.png><img src=b1.png><img src=b4.png><img src=b5.png> HITx3", 3),
        ("3 dice: 6 1 5", None),
        ("well", None),
    ],
)
def test_a_tray_counts_where_its_report_shows_the_same_faces(cli, tmp_path, told, expected):
    def roll(position):
        tray = next(piece for piece in position.pieces.values() if piece.map == MAP and piece.basic_name == TRAY.name)
        return [
            encode(ChangePiece(tray.id, tray.state_with(dict(enumerate("6145"))), tray.state)),
            f"CHAT* Ann rolls {told}",
        ]

    assert hits(cli, tmp_path, roll) == expected


@pytest.mark.parametrize(
    ("line", "face", "is_read"),
    [
        ("Player 6 rolls 1 die: a flag", 6, False),
        ("Player 6 rolls 1 die: a flag", 1, False),
        ("Player 6 rolls 6", 6, True),
    ],
)
def test_neither_a_name_nor_the_count_of_dice_is_a_face(line, face, is_read):
    told = Roll("", (), None, "Player 6", f"* {line}")
    assert bool(reported(told, [Roll("Tray", (face,), 6)], Position())) == is_read


@pytest.mark.parametrize(("told", "expected"), [("throws 4 dice and gets 6 1 1 5", 2), ("lays out dice", None)])
def test_dice_that_are_made_for_a_roll(cli, tmp_path, told, expected):
    def roll(position):
        die = next(slot.piece for slot in position.module.catalogue.slots if slot.name == "Black Die 1")
        made = (
            AddPiece(str(n), die.type.replace("Die 1", f"Die {n}"), die.state_with({0: face}))
            for n, face in enumerate("6115", 1)
        )
        return [*map(encode, made), f"CHAT* Ann {told}"]

    assert hits(cli, tmp_path, roll) == expected

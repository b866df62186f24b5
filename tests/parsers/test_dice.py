import pytest

from parsers import Talk, read_log, read_module, read_rolls, read_talk
from parsers.chat import inert, plain
from parsers.commands import Player
from parsers.dice import imitates_roll
from tests.parsers import build as b
from tests.parsers.build import xml

STOCK = "** Die = 3,5 *** &lt;Ann&gt;"


def rolls(tmp_path, step, *buttons):
    module = read_module(b.write_module(tmp_path / "m.vmod", *buttons)) if buttons else None
    found = read_rolls(read_log(b.write_log(tmp_path / "a.vlog", steps=[step])).steps[0], module)
    return [(roll.button, roll.faces, roll.sides, roll.player) for roll in found]


def test_the_stock_format_needs_no_module(tmp_path):
    assert rolls(tmp_path, f"CHAT* {STOCK}") == [("Die", (3, 5), None, "Ann")]


def test_the_format_comes_from_the_module(tmp_path):
    button = xml("DiceButton", name="Red", nSides=10, plus=1, reportFormat="$PlayerName$ throws [$result$]")
    assert rolls(tmp_path, "CHAT* Ann throws [11,2]", button) == [("Red", (10, 1), 10, "Ann")]


def test_a_report_may_name_the_side_alone(cli, tmp_path):
    module = b.write_module(tmp_path / "m.vmod", xml("DiceButton", name="Die", reportFormat="$PlayerSide$: $result$"))
    log = b.write_log(tmp_path / "a.vlog", ["PLAYER\tsecret\tAnn\tReds"], ["CHAT* Reds: 4"])
    assert "Ann rolls 4" in cli("transcript", log, "--module", module).out


def test_a_total_is_no_fair_die(tmp_path):
    button = xml("DiceButton", name="Die", nDice=2, reportTotal=True)
    assert rolls(tmp_path, "CHAT* ** Die = 5 *** &lt;Ann&gt;", button) == [("Die", (5,), None, "Ann")]


def test_a_symbolic_die_may_have_its_numbers_only_in_image_names(tmp_path):
    faces = (xml("SpecialDieFace", icon=f"d6_{n}.png", value=0) for n in (6, 5, 4, 3, 2, 1))
    button = xml("SpecialDiceButton", xml("SpecialDie", *faces), name="Black")
    assert rolls(tmp_path, "SHOW_RESULTS\tBlack\t1", button) == [("Black", (5,), 6, None)]


def test_an_echo_or_a_typed_line_is_no_roll(tmp_path):
    typed = f"&lt;Ann&gt; - {STOCK}"
    assert rolls(tmp_path, f"CHAT* UNDO: * {STOCK}") == rolls(tmp_path, f"CHAT{typed}") == []
    assert imitates_roll(typed)
    assert not imitates_roll("&lt;Ann&gt; - I need a 5")


@pytest.mark.parametrize(
    ("line", "talk"),
    [
        ("&lt;Ann&gt; - a <b> - c", Talk("Ann", "Reds", "a <b> - c")),
        ("<Reds> - hi", Talk("Ann", "Reds", "hi")),
        ("&lt;Bo [2] (Senate)&gt; - hi", Talk("Bo [2]", "Senate", "hi")),
        ("* Ann moves", None),
    ],
)
def test_talk(line, talk):
    assert read_talk(line, [Player("secret", "Ann", "Reds")]) == talk


def test_our_chat_stays_text():
    assert not set(inert("<b>\x1b\n\\")) & set("<>\x1b\n\\")
    assert plain("*| " + inert("a <b> & c\\")) == "a <b> & c\\"

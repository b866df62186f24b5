import pytest

from parsers import Position, read_module
from parsers.commands import decode
from parsers.expressions import evaluate, holds
from tests.parsers import build as b
from tests.parsers.build import xml

VALUES = {"Steps": "3", "Side": "Reds", "Empty": ""}


@pytest.mark.parametrize(
    ("traits", "name"),
    [
        ([b.layer("Face", "", "Weak +", level=2)], "Weak Unit"),
        ([b.layer("Face", "+ (hit)", level=1)], "Unit (hit)"),
        ([b.layer("Face", "Wreck", level=-1)], "Unit"),
        ([b.layer("Face", "Low", "High", follows="Turn")], "High"),
        ([b.layer("Face", "Low", "High", level=2, follows="{Sum(1)}")], "High"),
        ([b.label("$Face_Level$"), b.layer("Face", "", "", level=2)], "Unit (2)"),
        ([b.label("$Size$ $Motto$"), ("mark;Kind,Size", "foot,big"), ("locmsg;Motto;;On!", "")], "Unit (big On!)"),
        ([b.label("$Twice$"), ("calcProp;Twice;{Turn*2};", "")], "Unit (4)"),
        ([b.label("$Loop$"), ("calcProp;Loop;{Loop};", "")], "Unit ()"),
        ([b.label("$Hard$"), ("calcProp;Hard;{Sum(1)};", "")], "Unit"),
        ([b.label("$Cards_numPieces$ $Cards_red$ $Title$")], "Unit (2 1 Levy)"),
        ([("basicName;Renamed", "")], "Renamed"),
    ],
)
def test_shown_names(tmp_path, traits, name):
    values = (xml("GlobalProperty", name="Turn", initialValue=2),)
    message = xml("GlobalTranslatableMessage", name="Title", initialValue="Levy")
    position = Position(read_module(b.write_module(tmp_path / "m.vmod", *values, message, b.game_map())))
    cards = [b.piece(2, "Card", ("mark;Suit", "red")), b.piece(3), b.deck(9, "Cards", 2, 3, counts="red: Suit = red")]
    position.play(map(decode, [b.piece(1, "Unit", *traits), *cards]))
    assert position.name(position.pieces["1"]) == name


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("$Side$ has $Steps$", "Reds has 3"),
        ("$Unknown$", "Unknown"),
        ("{1 + Steps * 2}", "7"),
        ("{-7 / 2}", "-3"),
        ('{Steps > 2 && Side != "Reds" ? "a" : Side + Steps}', "Reds3"),
        ('{GetProperty("St" + "eps") + $Steps$}', "6"),
        ('{!Side.startsWith("Re") || Side.length() == 4}', "true"),
        ("{1 / 0}", None),
        ("{Random(6)}", None),
        ("{Side.startsWith()}", None),
        ("{" + "(" * 5000 + "}", None),
    ],
)
def test_formats(text, value):
    assert evaluate(text, VALUES.get) == value


@pytest.mark.parametrize(
    ("test", "result"),
    [
        ("Side = Reds && Steps >= 3", True),
        ("Side != Reds || Steps < 3", False),
        ("{Steps == 3}", True),
        ("Side =~ R.*", None),
    ],
)
def test_filters(test, result):
    assert holds(test, VALUES.get) is result

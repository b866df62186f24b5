import pytest

from bridge.events.secrets import Secrets, piece_name, place_name
from parsers import read_log, read_module
from tests.parsers import build as b
from tests.parsers.build import xml


def learned(tmp_path, position=(), steps=()):
    log, secrets = read_log(b.write_log(tmp_path / "a.vlog", position, steps)), Secrets()
    secrets.learn(log, log.saved_position())
    return secrets


@pytest.mark.parametrize(
    ("position", "steps"),
    [
        (["PLAYER\tswordfish\tAnn\tReds"], []),
        ([], ["PLAYER\tswordfish\tAnn\tReds"]),
        (["UNMASK\tother\tswordfish"], []),
        (["PNOTE\tswordfish\tmy plan"], []),
        (["SNOTE\tplan\tswordfish\ttrue\ttext"], []),
        ([], [b.move(1, (0, 0), password="swordfish")]),
        ([b.piece(1, "Spy", b.mask("swordfish"))], []),
        ([b.piece(1, "Spy", ("restrict;;true", "swordfish"))], []),
        ([], [b.piece(1, "Spy", b.invisible("swordfish")), "-/1"]),
        ([b.piece(1, "Spy", b.mask())], [b.change(1, b.state("swordfish;")), b.change(1, b.state("null;"))]),
    ],
)
def test_every_place_that_holds_a_password(tmp_path, position, steps):
    assert learned(tmp_path, position, steps).scrub("it is myswordfish!") == "it is my[password]!"


@pytest.mark.parametrize("password", ["", " ", "a", "12", "Anna", "Reds", "Cell", "ttac", "nobody", "attacks"])
def test_a_weak_password_garbles_nothing(tmp_path, password):
    text = "Anna (Reds) attacks with a Reds Cell at 12, and nobody dies"
    assert learned(tmp_path, [f"PLAYER\t{password}\tAnna\tReds", b.piece(1, "Reds Cell")]).scrub(text) == text


def test_passwords_of_many_logs_and_odd_letters(tmp_path):
    secrets = learned(tmp_path, ["PLAYER\tpassword\tAnn\tReds", "PLAYER\t(a+  ä\tBo\tSenate"])
    log = read_log(b.write_log(tmp_path / "b.vlog", ["PLAYER\t1234\tCy\tModerates"]))
    secrets.learn(log, log.saved_position())
    once = secrets.scrub("password (a+ ä 1234 12345")
    assert once == secrets.scrub(once) == "[password] [password] [password] 12345"


def test_control_characters_become_spaces():
    assert Secrets().scrub("a\x1b[2J\x9b\r\u202e騎士\u3000ä\n") == "a [2J   騎士\u3000ä\n"


def test_nested_data_keeps_its_keys(tmp_path):
    data = {"name": ["name", ("a name", 3, None)]}
    scrubbed = learned(tmp_path, ["PLAYER\tname\tAnn\tReds"]).scrub_all(data)
    assert scrubbed == {"name": ["[password]", ("a [password]", 3, None)]}


@pytest.mark.parametrize(
    ("piece", "name", "place"),
    [
        (b.piece(1), "Unit", "Town"),
        (b.piece(1, "", at=(70, 70)), "an unnamed piece", "Main (70, 70)"),
        (b.piece(1, on="Chart"), "Unit", "Town (Chart)"),
        (b.piece(1, on="null"), "Unit", "off the table"),
        (b.piece(1, on="Reds"), "a hidden piece", "Reds"),
        (b.piece(1, "Spy", b.mask("owner")), "a hidden piece", "Town"),
        (b.piece(1, "Spy", b.invisible("owner")), "a hidden piece", "somewhere unseen"),
    ],
)
def test_names_and_places(tmp_path, piece, name, place):
    boards = [b.board(xml("ZonedGrid", b.zone("Town", 0, 0, 50, 50)))]
    maps = [
        b.game_map(boards=boards, name=n, kind=k)
        for n, k in (("Main", "Map"), ("Chart", "Map"), ("Reds", "PlayerHand"))
    ]
    module = read_module(b.write_module(tmp_path / "m.vmod", *maps))
    position = read_log(b.write_log(tmp_path / "a.vsav", [piece])).position(module)
    assert (piece_name(position.pieces["1"], position), place_name(position.pieces["1"], position)) == (name, place)

import pytest

from bridge.mail import survey
from parsers.commands import RemovePiece, decode
from tests.bridge.mail.club import CARDS, EAST, UNITS, WEST, Club, kinds, legs
from tests.parsers import build

STARTUP = "VASSAL.build.module.StartupGlobalKeyCommand"


@pytest.fixture
def turn(club):
    return club.open("Ann").move("u0", WEST).end("1.vlog")


def test_a_save_with_changes_is_listed_piece_by_piece(club, turn):
    session = club.open("Bob", turn).move("u0", EAST).flip("u1").score(3).do(RemovePiece("u2"))
    save = session.do(decode(build.piece("new", "Tank", at=WEST))).begin().end("2.vsav")
    club.open("Ann", save).flip("u5").end("3.vlog")
    found = survey([club.folder])
    assert [(finding.kind, finding.path) for finding in found.findings] == [("position_changed", save)]
    assert found.findings[0].message.partition(": ")[2].split("; ") == [
        'Score changed from "0" to "3"',
        "Tank appeared at West",
        "Unit 0 moved from West to East",
        "Unit 1 at West became Tired Unit 1",
        "Unit 2 is gone from West.",
    ]
    assert legs(found.legs) == [("1.vlog", 0, 1), ("2.vsav", 0, 0), ("3.vlog", 0, 1)]


def test_changes_that_are_the_result_of_a_roll_are_a_note(club, turn):
    club.open("Bob", turn).move("u0", EAST).score(3).flip("u1").begin().say("Done").end("2.vlog")
    finding, note = survey([club.folder]).remarks(lambda gap: {"u0", "Score"})
    assert "Unit 1" in finding.message and "Unit 0" not in finding.message
    assert "Unit 0" in note.message and "Score" in note.message and not hasattr(note, "kind")


def test_a_change_is_found_before_repeated_steps_too(club):
    zero = club.open("Bob").flip("u7").end("0.vlog")
    one = club.open("Ann", zero).roll(3).move("u0", WEST).end("1.vlog")
    session = club.open("Bob", zero).flip("u5").begin()
    for step in club.replay("Bob", one).steps:
        session.repeat(step)
    session.move("u1", EAST).end("2.vlog")
    found = survey([club.folder])
    assert (kinds(found), found.dice[0].rolled) == (["position_changed"], 1)


def test_a_reordered_deck_reads_the_same_however_it_lies(club, turn):
    reports = []
    for cut in (1, 3):
        club.open("Bob", turn).shuffle(cut).begin().flip("u1").end("2.vlog")
        reports.append([(finding.kind, finding.message) for finding in survey([club.folder]).findings])
    message = "The deck Events was put in another order after 1.vlog, with no step to show it."
    assert reports == [[("deck_reordered", message)]] * 2


def test_a_card_taken_between_logs_is_not_named(club, turn):
    club.open("Bob", turn).draw(2).begin().flip("u1").end("2.vlog")
    [finding] = survey([club.folder]).findings
    assert finding.message.endswith(": a hidden piece moved from Events to Hand.")


def test_a_password_in_a_changed_value_is_masked(club, turn):
    club.open("Bob", turn).score("hunter2-bob").begin().flip("u1").end("2.vlog")
    assert survey([club.folder]).findings[0].message.endswith('Score changed from "0" to "[password]".')


def refreshed(session, *, tired=()):
    """As Refresh Counters leaves them in a new version: other ids, and one more trait."""
    for n, key in enumerate(UNITS):
        point, side = session.position.pieces[key].point, build.layer("Side", "", "Tired +", level=1 + (key in tired))
        piece = build.piece(f"new-{key}", f"Unit {n}", build.label(""), side, at=point)
        session.do(RemovePiece(key), decode(piece))
    for key, name in CARDS.items():
        session.do(RemovePiece(key), decode(build.piece(f"new-{key}", name, build.mask())))
    session.do(decode(build.change("deck", build.deck_state(*(f"new-{key}" for key in CARDS), at=(950, 950)))))
    session.version = "2"
    return session.begin()


def test_refreshed_pieces_are_the_same_pieces(club, turn):
    refreshed(club.open("Bob", turn)).move("new-u1", EAST).end("2.vlog")
    found = survey([club.folder])
    assert not found.findings
    assert found.notes == ["2.vlog: The module's version changes here, from 1 to 2."]


def test_a_refresh_does_not_cover_a_change(club, turn):
    refreshed(club.open("Bob", turn), tired=["u4"]).move("new-u1", EAST).end("2.vlog")
    [finding] = survey([club.folder]).findings
    assert finding.message.endswith(": Unit 4 at West became Tired Unit 4.")


def test_only_what_the_start_up_commands_reach_is_excused(tmp_path):
    relay = ("macro;;;57001,0,open;;;57002\\,0\\,greet;false", "")
    greet = ("setprop;Greeted;false,0,100,false;:57009\\,0\\,greet:P\\,1;;Module;", "")
    score = ("setprop;Score;false,0,100,false;:57003\\,0\\,score:I\\,1;;Module;", "")
    butler = build.piece("butler", "Butler", relay, greet, score, ("delete;;57002,0,greet", ""), at=(5, 5))
    club = Club(tmp_path, build.xml(STARTUP, hotkey="57100,0,open"), pieces=[butler])
    one = club.open("Ann").move("u0", WEST).end("1.vlog")
    club.open("Bob", one).score(1, "Greeted").do(RemovePiece("butler")).score(5).begin().flip("u1").end("2.vlog")
    found = survey([club.folder])
    assert [finding.message.partition(": ")[2] for finding in found.findings] == ['Score changed from "0" to "5".']
    assert found.notes[0].endswith('Butler is gone from West; Greeted changed from "0" to "1".')


@pytest.mark.parametrize(
    ("conditions", "excused"),
    [
        ({}, True),
        ({"filter": "{Score == 0}"}, True),
        ({"filter": "{Score == 7}"}, False),
        ({"filter": "Rank = General"}, True),
        ({"whenToApply": "startOfGameOnly"}, False),
        ({"target": "MODULE|false|MAP|||||0|0||true|Job|Butler|EQUALS"}, True),
        ({"target": "MODULE|false|MAP|||||0|0||true|Job|Cook|EQUALS"}, False),
    ],
)
def test_a_start_up_command_that_cannot_reach_a_piece_excuses_nothing(tmp_path, conditions, excused):
    butler = build.piece("butler", "Butler", ("mark;Job", "Butler"), ("delete;;68,130", ""), at=(5, 5))
    club = Club(tmp_path, build.xml(STARTUP, hotkey="68,130", **conditions), pieces=[butler])
    one = club.open("Ann").move("u0", WEST).end("1.vlog")
    club.open("Bob", one).do(RemovePiece("butler")).begin().flip("u1").end("2.vlog")
    assert kinds(survey([club.folder])) == ([] if excused else ["position_changed"])


def test_a_file_of_another_game_is_named_and_left_out(club, turn):
    club.open("Bob", turn).flip("u1").end("2.vlog")
    build.write_log(
        club.folder / "0-chess.vlog", [build.piece("k", "King")], ["CHAT<Cy> - Check"], module=("Chess", "1")
    )
    found = survey([club.folder])
    assert [(f.path.name, "another game" in f.message) for f in found.findings] == [("0-chess.vlog", True)]
    assert [leg.path.name for leg in found.legs] == ["1.vlog", "2.vlog"]
    assert found.module.name == "Game"

import shutil

import pytest

from bridge.events.log import read_events
from bridge.local import logs as files
from bridge.mail import earlier_logs, survey
from parsers import read_log
from tests.bridge.mail.club import EAST, WEST, kinds, legs, names, overlay


def test_positions_decide_against_names_and_clocks(club):
    one = club.open("Ann").move("u0", WEST).end("c.vlog", at=9000)
    two = club.open("Bob", one).move("u1", EAST).end("b", at=5000)
    club.open("Ann", two).flip("u2").end("A.VSAV", at=1000)
    found = survey([club.folder, club.start])
    assert names(found.order) == ["start.vsav", "c.vlog", "b", "A.VSAV"]
    assert (found.findings, found.notes) == ([], [])


def test_logs_that_move_nothing_come_before_their_successor_by_date(club):
    one = club.open("Ann").move("u0", WEST).end("1.vlog")
    club.open("Bob", one).roll(4).end("z.vlog")
    club.open("Ann", one).say("Your move").end("y.vlog")
    club.open("Bob", one).move("u1", EAST).end("x.vlog", at=5)
    found = survey([club.folder])
    assert legs(found.legs) == [("1.vlog", 0, 1), ("z.vlog", 0, 1), ("y.vlog", 0, 1), ("x.vlog", 0, 1)]
    assert not found.findings


def test_the_same_roll_again_before_anything_moves_is_another_roll(club):
    club.open("Ann").roll(3).end("1.vlog")
    club.open("Bob").roll(4).end("2.vlog")
    club.open("Ann").roll(3).move("u0", WEST).end("3.vlog")
    found = survey([club.folder])
    assert [(dice.player, dice.rolled) for dice in found.dice] == [("Ann", 2), ("Bob", 1)]
    assert (found.findings, found.notes) == ([], [])


def test_a_game_may_come_back_to_an_earlier_position(club):
    one = club.open("Ann").flip("u0").end("1.vlog")
    two = club.open("Bob", one).flip("u0").end("2.vlog")
    three = club.open("Ann", two).flip("u0").end("3.vlog")
    club.open("Bob", three).move("u1", EAST).end("4.vlog")
    found = survey([club.folder])
    assert [leg.path.name for leg in found.legs] == names(found.order) == ["1.vlog", "2.vlog", "3.vlog", "4.vlog"]
    assert not found.findings


def test_two_pieces_that_swap_places_make_another_position(club):
    one = club.open("Ann").move("u0", WEST).move("u1", EAST).end("1.vlog")
    club.open("Bob", one).move("u0", (1, 1)).move("u1", WEST).move("u0", EAST).begin().say("Hm").end("2.vlog")
    assert kinds(survey([club.folder])) == ["position_changed"]


def test_a_copy_is_no_fork_and_its_dice_count_once(club):
    shutil.copy(club.open("Ann").roll(6).move("u0", WEST).end("T3.vlog"), club.folder / "T3 (1).vlog")
    found = survey([club.folder])
    assert legs(found.legs) == [("T3.vlog", 0, 2)]
    assert (len(found.order), found.findings, found.dice[0].rolled) == (2, [], 1)


def test_repeated_steps_count_once(club):
    one = club.open("Ann").roll(6).move("u0", WEST).end("1.vlog")
    club.replay("Bob", one).roll(2).move("u1", EAST).end("2.vlog")
    found = survey([club.folder])
    assert legs(found.legs) == [("1.vlog", 0, 2), ("2.vlog", 2, 4)]
    assert [dice.rolled for dice in found.dice] == [1, 1]
    assert (found.findings, found.notes) == ([], [])


def test_talk_between_replayed_steps_drops_nothing(club):
    one = club.open("Ann").roll(6).move("u0", WEST).move("u2", (50, 50)).end("1.vlog")
    session = club.open("Bob")
    for step in read_log(one).steps:
        session.say("I see").repeat(step)
    session.move("u1", EAST).end("2.vlog")
    found = survey([club.folder])
    assert (found.findings, found.notes, found.dice[0].rolled) == ([], [], 1)
    assert legs(found.legs) == [("2.vlog", 0, 7)]


def test_a_missing_log_leaves_the_rest_in_order(club):
    path = None
    for turn in range(6):
        session = club.open(("Ann", "Bob")[turn % 2], path).move(f"u{turn}", (600, 100 + turn))
        path = session.end(f"{9 - turn}.vlog", at=0)
    (club.folder / "7.vlog").unlink()
    found = survey([club.folder])
    assert names(found.order) == ["9.vlog", "8.vlog", "6.vlog", "5.vlog", "4.vlog"]
    assert [(finding.kind, finding.path.name) for finding in found.findings] == [("position_changed", "6.vlog")]


def test_earlier_logs_lead_up_to_the_start_only(club):
    one = club.open("Ann").move("u0", WEST).roll(3).flip("u5").move("u2", (50, 50)).end("1.vlog")
    two = club.open("Bob", one, 3).move("u1", EAST).end("2.vlog")
    three = club.open("Ann", two).say("attack").end("3.vlog")
    overlay(club, three, "3-overlay.vlog")
    club.open("Bob", three).say("Later").end("4.vlog")
    assert legs(earlier_logs(read_log(three), club.module)) == [("1.vlog", 0, 3), ("2.vlog", 0, 1)]
    assert earlier_logs(read_log(one), club.module) == []


def test_earlier_logs_do_not_reach_into_another_case_in_the_folder(club):
    one = club.open("Ann").say("attack").roll(3).end("1.vlog")
    other = club.open("Bob", one).move("u3", EAST).begin().roll(2).end("other.vlog")
    assert earlier_logs(read_log(other), club.module) == []


@pytest.mark.parametrize("named", [True, False])
def test_only_new_and_changed_files_are_read_again(club, monkeypatch, named):
    module = club.module_path if named else None
    one = club.open("Ann").move("u0", WEST).end("1.vlog")
    two = club.open("Bob", one).move("u1", EAST).end("2.vlog")
    club.open("Ann", two).flip("u1").end("3.vlog")
    survey([club.folder], module)
    read = []
    monkeypatch.setattr(files, "read_events", lambda log, *rest: read.append(log.path.name) or read_events(log, *rest))
    club.open("Ann", two).roll(1).undo().end("3.vlog")
    assert kinds(survey([club.folder], module)) == ["roll_undone"]
    assert read == ["3.vlog"]

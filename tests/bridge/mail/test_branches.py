import pytest

from bridge.mail import survey
from tests.bridge.mail.club import EAST, WEST, kinds, legs, overlay


@pytest.fixture
def turn(club):
    return club.open("Ann").move("u0", WEST).move("u2", (50, 50)).roll(6).move("u3", (60, 60)).end("1.vlog")


@pytest.mark.parametrize("clock", [None, 5])
@pytest.mark.parametrize("repeats", [False, True])
def test_another_player_may_interrupt(club, turn, repeats, clock):
    session = club.replay("Bob", turn, 1) if repeats else club.open("Bob", turn, 1)
    two = session.move("u1", EAST).end("2.vlog", at=clock)
    club.open("Ann", two).roll(1).move("u4", (70, 70)).end("3.vlog")
    found = survey([club.folder])
    assert not found.findings
    assert found.notes == ["2.vlog: Bob interrupts here, which drops steps 2 to 4 of 1.vlog, with a roll of 6 by Ann."]
    assert sum(leg.last - leg.first for leg in found.legs) == 4


def test_an_interruption_stands_though_the_interrupted_log_has_an_overlay(club, turn):
    overlay(club, turn, "1-overlay.vlog")
    club.open("Bob", turn, 1).move("u1", EAST).end("2.vlog")
    found = survey([club.folder])
    assert (legs(found.legs), found.findings) == ([("1.vlog", 0, 1), ("2.vlog", 0, 1)], [])


@pytest.mark.parametrize("repeats", [False, True])
def test_the_same_player_going_on_differently_is_a_fork(club, turn, repeats):
    (club.replay("Ann", turn, 1) if repeats else club.open("Ann", turn, 1)).roll(1).end("again.vlog")
    [fork] = survey([club.folder]).findings
    assert (fork.kind, fork.path.name) == ("fork", "again.vlog")
    assert "a roll of 1" in fork.message and "a roll of 6" in fork.message


def test_the_same_words_and_other_dice_are_a_fork_though_nothing_moves(club):
    club.open("Ann").say("fire").roll(1).end("1.vlog")
    club.open("Ann").say("fire").roll(6).end("2.vlog")
    assert kinds(survey([club.folder])) == ["fork"]


def test_of_two_unrelated_continuations_the_check_follows_the_one_played_on(club, turn):
    club.open("Bob", turn).move("u1", EAST).end("2a.vlog")
    taken = club.open("Bob", turn).move("u5", EAST).end("2b.vlog")
    club.open("Ann", taken).flip("u0").end("3.vlog")
    found = survey([club.folder])
    assert kinds(found) == ["fork"]
    assert [leg.path.name for leg in found.legs] == ["1.vlog", "2b.vlog", "3.vlog"]


def test_an_interruption_that_drops_the_players_own_roll_is_a_fork(club, turn):
    club.open("Bob", turn).roll(1).move("u1", EAST).end("2.vlog")
    club.open("Bob", turn, 1).roll(6).move("u1", EAST).end("2-again.vlog")
    assert kinds(survey([club.folder])) == ["fork"]


def test_stepping_back_and_forth_in_a_replay_is_no_undone_roll(club, turn):
    session = club.replay("Bob", turn)
    roll, move = session.steps[2:]
    session.undo().undo().repeat(roll).repeat(move).move("u1", EAST).end("2.vlog")
    found = survey([club.folder])
    assert (found.findings, found.notes, found.dice[0].rolled) == ([], [], 1)
    assert legs(found.legs) == [("1.vlog", 0, 4), ("2.vlog", 8, 9)]


@pytest.mark.parametrize("talks", [False, True])
def test_stepping_back_in_a_replay_to_interrupt(club, turn, talks):
    session = club.replay("Bob", turn, 2)
    session = session.say("Let me see") if talks else session
    session.repeat(club.replay("Bob", turn).steps[2]).undo().move("u1", EAST).end("2.vlog")
    found = survey([club.folder])
    assert (found.findings, found.dice[0].rolled) == ([], 1)
    assert "Bob interrupts" in found.notes[0]


def test_a_roll_replayed_twice_between_comments_counts_once(club, turn):
    *moves, roll, last = club.replay("Bob", turn).steps
    session = club.open("Bob").say("Let me see").repeat(moves[0]).repeat(moves[1])
    session.repeat(roll).undo().repeat(roll).repeat(last).move("u1", EAST).end("2.vlog")
    found = survey([club.folder])
    assert (found.findings, found.notes, found.dice[0].rolled) == ([], [], 1)


def test_stepping_back_over_ones_own_roll_to_roll_again_is_a_fork(club, turn):
    club.replay("Ann", turn).undo().undo().roll(2).end("2.vlog")
    assert kinds(survey([club.folder])) == ["fork"]


@pytest.mark.parametrize("taken", ["a.vlog", "b.vlog"])
def test_of_alternative_overlays_the_one_played_on_wins(club, turn, taken):
    overlay(club, turn, "a.vlog", to=EAST)
    overlay(club, turn, "b.vlog", to=(700, 700), says="Unit 9 flees")
    club.open("Bob", club.folder / taken).roll(2).flip("u1").end("2.vlog")
    found = survey([club.folder])
    assert (found.findings, len(found.notes)) == ([], 1)
    assert legs(found.legs) == [("1.vlog", 0, 4), (taken, 4, 6), ("2.vlog", 0, 2)]


def test_moves_by_hand_beside_an_unused_overlay(club, turn):
    overlay(club, turn, "overlay.vlog")
    club.open("Ann", turn).move("u9", (601, 501)).end("2.vlog")
    found = survey([club.folder])
    assert (found.findings, found.legs[-1].path.name) == ([], "2.vlog")


def test_our_mark_does_not_cover_a_second_roll(club, turn):
    for name, face, to in (("a", 1, EAST), ("b", 6, (700, 700))):
        club.replay("Ann", overlay(club, turn, f"{name}.vlog", to=to)).roll(face).end(f"{name}-on.vlog")
    assert kinds(survey([club.folder])) == ["fork"]


def test_a_short_overlay_extends_its_log(club, turn):
    short = overlay(club, turn, "short.vlog", short=True)
    club.open("Bob", short).flip("u1").end("2.vlog")
    found = survey([club.folder, club.start])
    assert legs(found.legs) == [("1.vlog", 0, 4), ("short.vlog", 4, 6), ("2.vlog", 0, 1)]
    assert (found.findings, found.notes, found.dice[0].rolled) == ([], [], 1)


def test_our_signature_does_not_excuse_what_runs_as_a_file_opens(club, turn):
    overlay(club, turn, "short.vlog", short=True)
    turn.unlink()
    [finding] = survey([club.folder, club.start]).findings
    assert finding.kind == "position_changed"
    assert "as this file opens" in finding.message and "Unit 0 moved" in finding.message

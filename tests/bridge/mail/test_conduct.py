from bridge.mail import survey
from tests.bridge.mail.club import WEST, kinds


def test_an_undone_roll_is_found_and_still_counts_among_the_dice(club):
    club.open("Ann").say("attack").roll(1).undo().roll(6).end("1.vlog")
    found = survey([club.folder])
    assert [(finding.kind, finding.step) for finding in found.findings] == [("roll_undone", 2)]
    assert found.dice[0].counts == (1, 0, 0, 0, 0, 1)


def test_an_earlier_roll_of_the_same_number_excuses_nothing(club):
    one = club.open("Ann").roll(1).end("1.vlog")
    two = club.open("Bob", one).say("Try again").end("2.vlog")
    club.open("Ann", two).say("Here goes").roll(1).undo().roll(6).end("3.vlog")
    assert kinds(survey([club.folder])) == ["roll_undone"]


def test_an_undone_roll_that_the_opponent_replays_is_found_once(club):
    one = club.open("Ann").roll(1).undo().roll(6).move("u0", WEST).end("1.vlog")
    club.replay("Bob", one).flip("u1").end("2.vlog")
    assert [finding.path for finding in survey([club.folder]).findings] == [one]


def test_undoing_moves_and_talk_is_ordinary(club):
    club.open("Ann").move("u0", WEST).undo().say("Oops").undo().flip("u1").undo().draw().end("1.vlog")
    found = survey([club.folder])
    assert (found.findings, found.notes) == ([], [])


def test_an_undone_draw_names_the_deck_and_not_the_card(club):
    club.open("Ann").draw().undo().end("1.vlog")
    [finding] = survey([club.folder]).findings
    assert (finding.kind, finding.message) == ("draw_undone", "Undo took back a draw from the face-down deck Events.")


def test_a_card_picked_from_a_deck_that_allows_it_may_go_back(club):
    club.open("Ann").draw(1).undo().end("1.vlog")
    found = survey([club.folder])
    assert (found.findings, len(found.notes)) == ([], 1)


def test_typed_dice_are_a_note_and_an_imitation_is_a_finding(club):
    club.open("Ann").say("dice 3").say("I rolled a 5 once").say("** Die = 6 *** <Ann>").end("1.vlog")
    found = survey([club.folder])
    assert [(finding.kind, finding.step) for finding in found.findings] == [("typed_roll", 3)]
    assert found.notes == ["1.vlog, step 1: Ann typed the dice 3; only whoever rolled them can vouch for them."]
    assert found.dice == []

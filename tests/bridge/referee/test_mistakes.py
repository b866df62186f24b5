"""Mistakes that could be taken for honest play."""

import pytest

from bridge.model.table import AVAILABLE
from tests.bridge.referee.moves import PRISON, hit, pay, polarize, verdicts


def test_losses_on_a_six_differ_also_after_a_word(hame):
    pay(hame.begin("Player Two").say("attack Häme +4"), 5).roll(6).say("Yes, a six!")
    hame.move("Häme", "Reds cell", AVAILABLE, 2).move("Häme", "Reds cell", PRISON, 2)
    assert verdicts(polarize(hame.put("Häme", "News").put("Häme", "Senate Terror"))) != ["agrees"]


def test_a_casualty_on_a_miss_differs_also_after_a_word(duel):
    duel.begin().say("fire C3 at F3").roll(1, 3, 5, 6).roll(6, 5, red=True).say("Got one")
    assert verdicts(hit(duel, "F3")) != ["agrees"]


def test_playing_a_second_roll_after_a_miss_is_found(hame):
    pay(hame.begin("Player Two").say("attack Häme"), 1).roll(6)
    assert verdicts(hame.roll(1).move("Häme", "Reds cell", AVAILABLE)) == ["differs"]


def test_a_second_attack_on_a_space_is_pointed_out(hame):
    ruling = hame.begin("Player Two").say("attack Häme").roll(6).say("attack Häme").roll(1).ruling()
    assert any("attacked before" in note for note in ruling.notes)


def test_undeclared_strength_paid_after_the_roll_is_pointed_out(hame):
    pay(pay(hame.begin("Player Two"), 1).roll(2), 1).move("Häme", "Reds cell", AVAILABLE)
    polarize(hame.move("Häme", "Reds cell", PRISON).put("Häme", "News").put("Häme", "Senate Terror"))
    ruling = hame.ruling()
    assert ruling.verdict != "agrees" or ruling.findings or any("after" in note for note in ruling.notes)


def test_removing_a_moderates_cell_differs(hame):
    pay(hame.put("Häme", "Moderates cell").begin("Player Two").say("attack Häme +1"), 2).roll(2)
    hame.move("Häme", "Reds cell", AVAILABLE).move("Häme", "Moderates cell", AVAILABLE)
    assert verdicts(hame) == ["differs"]


def test_a_squad_that_moved_cannot_fire_at_full_strength(duel):
    duel.begin().move("C3", "American squad", "D3").say("fire D3 at F3").roll(6, 1, 1, 1).roll(1, 1, red=True)
    ruling = hit(duel, "F3").ruling()
    assert ruling.verdict != "agrees" or any("mov" in note for note in ruling.notes)


def test_a_squad_cannot_fire_again_after_a_miss(duel):
    duel.begin().say("fire C3 at F3").roll(1, 1, 1, 1).say("fire C3 at F3").roll(6, 1, 1, 1).roll(1, 1, red=True)
    assert set(verdicts(hit(duel, "F3"))) != {"agrees"}


def test_paying_too_much_is_pointed_out(hame):
    ruling = (
        pay(hame.begin("Player Two").say("attack Häme +1"), 4).roll(1).move("Häme", "Reds cell", AVAILABLE).ruling()
    )
    assert ruling.verdict != "agrees" or any("resources" in note or "paid" in note for note in ruling.notes)


@pytest.mark.parametrize("dice", [(1, 1, 1, 1), (6, 1, 1, 1)])
def test_a_casualty_too_many_after_another_units_move_does_not_agree(field, dice):
    field.deploy("A5", "American Rifle Squad").begin().say("fire C10 at F10").roll(*dice)
    if 6 in dice:
        hit(field, "F10")
    assert verdicts(hit(field.move("A5", "American squad", "A6"), "F10")) != ["agrees"]


@pytest.mark.parametrize("slip", ["disrupted", "eliminated"])
def test_a_wrong_result_after_another_units_move_differs(field, slip):
    field.deploy("A5", "American Rifle Squad").begin().say("fire C10 at F10 suppressive").roll(6, 1, 1, 1)
    field.move("A5", "American squad", "A6")
    field.mark("F10", "disrupted") if slip == "disrupted" else field.move("F10", "German squad", AVAILABLE)
    assert verdicts(field) == ["differs"]


def test_the_defenders_lighter_token_in_their_own_log_differs(field):
    field.begin().say("fire C10 at F10 suppressive").roll(6, 6, 6, 1).end()
    assert verdicts(field.begin("Player Two").mark("F10", "pinned")) == ["differs"]


def test_the_defenders_wrong_box_in_their_own_log_differs(hame):
    pay(hame.begin("Player Two").say("attack Häme"), 1).roll(1).end()
    assert verdicts(hame.begin("Player One").move("Häme", "Reds cell", PRISON)) == ["differs"]


def test_five_riders_for_one_resource_do_not_agree(train):
    pay(train.begin("Player Two").say("attack Tampere by train with 3 cells"), 1)
    train.move("Häme", "Senate cell", "Tampere", 5).move("Häme", "Senate Train", "Tampere").roll(1)
    assert verdicts(train.move("Tampere", "Reds cell", AVAILABLE)) != ["agrees"]


def test_an_announced_rallys_payment_is_not_the_attacks(hame):
    pay(hame.begin("Player Two").say("rally"), 1).put("Vaasa", "Senate cell")
    assert verdicts(hame.say("attack Häme").roll(1).move("Häme", "Reds cell", AVAILABLE)) == ["differs"]

"""Mistakes that could be taken for honest play."""

from bridge.model.table import AVAILABLE
from tests.bridge.referee.moves import PRISON, hit, pay, polarize, verdicts


def test_losses_on_a_six_differ_also_after_a_word(hame):
    pay(hame.begin("Player Two").say("attack Häme +4"), 5).roll(6).say("Yes, a six!")
    hame.move("Häme", "Reds cell", AVAILABLE, 2).move("Häme", "Reds cell", PRISON, 2)
    assert verdicts(polarize(hame.put("Häme", "News").put("Häme", "Senate Terror"))) != ["agrees"]


def test_a_casualty_on_a_miss_differs_also_after_a_word(duel):
    duel.begin().say("fire C3 at F3").roll(1, 3, 5, 6).roll(6, 5, red=True).say("Got one")
    assert verdicts(hit(duel, "F3")) != ["agrees"]


def test_rolling_again_after_a_miss_does_not_simply_agree(hame):
    pay(hame.begin("Player Two").say("attack Häme"), 1).roll(6)
    assert verdicts(hame.roll(1).move("Häme", "Reds cell", AVAILABLE)) == ["agrees", "cannot_tell"]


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

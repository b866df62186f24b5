"""Whose dice and choices are whose, and what is left to do."""

import pytest

from bridge.model.table import AVAILABLE
from parsers import read_log
from tests.bridge.referee.moves import PRISON, hit, pay, resolve, verdicts, verify
from tests.cases import FIXTURES
from tests.playing import to_do


def test_red_dice_go_to_the_shot_that_hit_and_not_to_the_miss_before_it(duel):
    duel.deploy("E3", "American Rifle Squad").begin().say("fire C3 at F3").roll(1, 1, 1, 1)
    duel.say("fire E3 at F3").roll(6, 6, 1, 1).end()
    assert duel.begin("Player Two").roll(5, 1, red=True).ruling().status == "resolved"


def test_resolve_makes_a_swap_that_the_defender_says_in_their_next_log(duel, cli):
    hit(duel.begin().say("fire C3 at F3").roll(6, 1, 1, 1).roll(1, 1, red=True), "F3").end()
    assert resolve(cli, duel, duel.begin("Player Two").say("lose officer").end())["overlay"]


def test_resolve_offers_the_rest_on_the_next_log_too(hame, cli):
    hame.begin("Player Two").say("attack Häme +2").roll(3).move("Häme", "Reds cell", AVAILABLE).end()
    log = hame.begin("Player One").put("Oulu", "Reds cell").end()
    assert [finding["kind"] for finding in verify(cli, hame, *hame.logs)["findings"]] == ["wrong_result"]
    assert resolve(cli, hame, log)["overlay"]


@pytest.mark.parametrize("choice", ["Retreat!", "engage 1"])
def test_the_defender_does_not_make_the_attackers_choice(hame, choice):
    pay(hame.begin("Player Two").say("attack Häme +2"), 3).roll(3).end()
    assert f"Reds cell from Häme to {PRISON}" in to_do(hame.begin("Player One").say(choice).ruling())


def test_a_result_made_before_its_dice_were_typed_is_not_made_again(hame):
    pay(hame.begin("Player Two").say("attack Häme"), 1).move("Häme", "Reds cell", AVAILABLE).say("dice 1")
    assert to_do(hame.ruling(), "result") == []


def test_with_3_is_not_three_resources(hame):
    ruling = hame.begin("Player Two").say("attack Häme with 3").roll(3).ruling()
    assert to_do(ruling, "cost") != ["Senate resources -4"]


def test_a_declaration_may_be_rolled_in_the_next_log(hame):
    pay(hame.begin("Player Two").say("attack Häme +1"), 2).end()
    assert verdicts(hame.begin("Player One").roll(1).move("Häme", "Reds cell", AVAILABLE)) == ["agrees"]


def test_two_shots_may_end_in_one_removal(field):
    field.deploy("E10", "American Rifle Squad").begin().say("fire C10 at F10").roll(6, 6, 1, 1)
    field.say("fire E10 at F10").roll(6, 6, 1, 1).end()
    assert verdicts(field.begin("Player Two").move("F10", "German squad", AVAILABLE)) == ["agrees", "agrees"]


def test_two_suppressions_may_end_in_one_token(field):
    field.deploy("E10", "American Rifle Squad").begin().say("fire C10 at F10 suppressive").roll(6, 1, 1, 1)
    field.say("fire E10 at F10 suppressive").roll(6, 1, 1, 1).mark("F10", "disrupted").end()
    assert [to_do(ruling, "result") for ruling in field.rulings()] == [[], []]


def test_an_overlay_does_not_make_a_later_shot_illegal(duel, cli):
    duel.begin().say("fire C3 at F3").roll(1, 1, 1, 1).say("Round 2")
    log = hit(duel.say("fire C3 at F3").roll(6, 1, 1, 1).roll(1, 1, red=True), "F3").end()
    assert verify(cli, duel, log)["findings"] == []
    assert verify(cli, duel, resolve(cli, duel, log)["overlay"] or log)["findings"] == []


def test_a_slip_after_a_word_is_mended_by_one_overlay(hame, cli):
    log = (
        pay(hame.begin("Player Two").say("attack Häme"), 1).roll(1).say("Yes!").move("Häme", "Reds cell", PRISON).end()
    )
    assert verify(cli, hame, resolve(cli, hame, log)["overlay"])["findings"] == []


def test_a_correction_leaves_nothing_pending(hame, cli):
    log = pay(hame.begin("Player Two").say("attack Häme"), 1).roll(2).move("Häme", "Reds cell", AVAILABLE).end()
    assert resolve(cli, hame, resolve(cli, hame, log)["overlay"])["actions"] == []


def test_dice_that_differ_only_from_unconfirmed_data_cannot_be_told(toi):
    toi.deploy("E11", "American Rifle Squad").deploy("E9", "German Rifle Squad").begin()
    assert verdicts(hit(toi.say("fire E11 at E9").roll(6, 1, 1, 1).roll(1, 1, red=True), "E9")) == ["cannot_tell"]


@pytest.mark.parametrize(
    "text",
    [
        "fire at F10 with C10",
        "suppress C10 at F10",
        "fier C10 at F10",
        "fire C10 at F10 cover two",
        "assault F10 from C10",
    ],
)
def test_a_shot_in_other_words_is_understood_or_gets_did_you_mean(field, text):
    assert verdicts(field.begin().say(text).roll(6, 1, 1, 1))


@pytest.mark.parametrize("text", ["I'll attack Häme +1", "ok attack Häme +1", "attack Häme +1, attack Oulu +1"])
def test_an_attack_in_other_words_is_understood_or_gets_did_you_mean(hame, text):
    assert verdicts(hame.begin("Player Two").say(text).roll(2))


@pytest.mark.parametrize("text", ["dice (3)", "dice - 3", "dice three"])
def test_typed_dice_in_other_words(hame, text):
    assert hame.begin("Player Two").say("attack Häme +2").say(text).ruling().dice == ((3,),)


def test_a_correction_is_not_shown_as_the_result(hame, cli):
    log = pay(hame.begin("Player Two").say("attack Häme"), 1).roll(2).move("Häme", "Reds cell", AVAILABLE).end()
    assert "attack fails\n  Reds cell placed in Häme" not in cli("resolve", log, "--module", hame.path).out


def test_a_refusal_is_said_once(cli):
    assert cli("resolve", FIXTURES / "abb" / "moderates-only.vlog").out.count("cannot be attacked") == 1


def test_the_attack_that_was_paid_for_is_not_the_one_accused(hame):
    hame.put("Oulu", "Senate cell", 3).put("Oulu", "Reds cell", 3).begin("Player Two")
    hame.say("attack Häme +1").roll(1).move("Häme", "Reds cell", AVAILABLE)
    pay(hame.say("attack Oulu +1"), 2).roll(1).move("Oulu", "Reds cell", AVAILABLE)
    assert verdicts(hame) == ["differs", "agrees"]


def test_a_miss_by_train_does_not_send_riders_that_stayed(train, cli):
    pay(train.begin("Player Two").say("attack Tampere by train"), 1)
    train.move("Häme", "Senate cell", "Tampere", 3).move("Häme", "Senate Train", "Tampere").roll(6)
    assert verdicts(train) == ["agrees"]


def test_a_marker_is_placed_by_the_first_command_of_its_step(hame, cli):
    """After Undo and Step Forward with logging on, VASSAL logs only the first command of the repeated step."""
    log = hame.begin("Player Two").say("attack Häme +1").roll(2).end()
    steps = read_log(resolve(cli, hame, log)["overlay"]).record
    hame.position = read_log(log).saved_position(hame.module)
    for step in steps:
        hame.position.play(step.commands[:1])
    assert "Senate Terror" in [unit.name for unit in hame.table.at("Häme")]


def test_a_swap_said_after_our_overlay_is_made(toi, cli):
    toi.deploy("C10", "American Rifle Squad").deploy("F10", "German Command Squad").begin()
    first = toi.say("fire C10 at F10").roll(6, 1, 1, 1).end()
    second = toi.follow(resolve(cli, toi, first)["overlay"]).begin("Player Two").say("lose officer").end()
    assert resolve(cli, toi, second)["overlay"]

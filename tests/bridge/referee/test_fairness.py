"""Honest play that could be taken for a mistake."""

import pytest

from bridge.model.table import AVAILABLE
from tests.bridge.referee.moves import PRISON, findings, hit, pay, polarize, resolve, verdicts, verify


@pytest.mark.parametrize("is_between_logs", [True, False])
@pytest.mark.parametrize("command", ["march", "terror"])
def test_the_defenders_own_turn_after_the_result_is_no_mistake(hame, cli, command, is_between_logs):
    first = hame.begin("Player Two").say("attack Häme").roll(1).end()
    if is_between_logs:
        hame.follow(resolve(cli, hame, first)["overlay"]).begin("Player One")
    else:
        pay(hame.begin("Player One"), 1).move("Häme", "Reds cell", AVAILABLE)
    if command == "march":
        hame.move("Häme", "Reds cell", "Uusimaa", 2)
    else:
        polarize(hame.put("Häme", "Reds Terror").move("Häme", "Senate cell", AVAILABLE))
    assert verify(cli, hame, first, pay(hame, 1, "Reds").end())["findings"] == []


def test_an_announced_march_out_of_a_pending_attack_is_no_wrong_retreat(hame):
    pay(hame.begin("Player Two").say("attack Häme"), 1).roll(1).end()
    pay(hame.begin("Player One").say("My turn: march"), 1, "Reds").move("Häme", "Reds cell", "Uusimaa", 3)
    assert findings(hame) == []


@pytest.mark.parametrize("typed", ["attack Hamme +2", "attack Häme +2. Good luck!"])
def test_taking_our_did_you_mean_is_no_late_declaration(hame, cli, typed):
    log = hame.begin("Player Two").say(typed).roll(3).end()
    overlay = resolve(cli, hame, log, "--declare", "Senate attack Häme +2")["overlay"]
    assert verify(cli, hame, overlay)["findings"] == []


def test_answering_which_attack_an_undeclared_roll_was_is_no_late_declaration(hame, cli):
    log = pay(hame.put("Oulu", "Senate cell", 3).put("Oulu", "Reds cell").begin("Player Two"), 1).roll(1).end()
    assert '"Senate attack Häme"' in resolve(cli, hame, log)["actions"][0]["reasons"][0]["text"]
    overlay = resolve(cli, hame, log, "--declare", "Senate attack Häme")["overlay"]
    assert verify(cli, hame, overlay)["findings"] == []


def test_a_choice_of_casualty_for_the_earlier_of_two_shots_accuses_nobody(duel):
    duel.deploy("C10", "American Rifle Squad").deploy("F10", "German Rifle Squad").begin()
    duel.say("fire C3 at F3").roll(6, 1, 1, 1).roll(1, 1, red=True).say("fire C10 at F10").roll(6, 1, 1, 1).end()
    assert findings(duel.begin("Player Two").say("lose officer")) == []


def test_engage_3_said_before_a_roll_of_2_is_no_illegal_action(hame):
    assert findings(pay(hame.begin("Player Two").say("attack Häme +2"), 3).say("engage 3").roll(2)) == []


def test_an_announced_die_after_a_shot_is_not_a_fifth_black_die(field):
    field.begin().say("fire C10 at F10").roll(1, 1, 1, 1).say("Now the artillery contact roll").roll(5)
    assert findings(field) == []


def test_an_undeclared_shots_red_dice_are_not_given_to_the_shot_before(field):
    field.deploy("C3", "American Rifle Squad").deploy("F3", "German Rifle Squad").begin()
    field.say("fire C10 at F10").roll(1, 1, 1, 1).roll(6, 1, 1, 1).roll(1, 1, red=True)
    assert verdicts(hit(field, "F3")) == ["agrees", "agrees"]


def test_the_other_sides_attack_on_the_same_space_is_no_late_declaration(hame):
    pay(hame.begin("Player Two").say("attack Häme"), 1).roll(6).say("Reds attack Häme")
    assert (findings(hame), len(hame.rulings())) == ([], 2)


def test_a_die_that_picks_the_germans_space_is_not_their_attack(hame):
    hame.put("Häme", "German troop").put("Oulu", "German troop").put("Oulu", "Reds cell").begin()
    ruling = hame.say("Germans: 1-3 Häme, 4-6 Oulu").roll(2).say("German attack Häme").ruling()
    assert (ruling.status, ruling.findings) == ("needs_dice", ())


def test_a_terror_command_beside_a_die_is_no_undeclared_attack(hame):
    pay(hame.begin(), 1, "Reds").roll(2).put("Häme", "Reds Terror").move("Häme", "Senate cell", AVAILABLE)
    assert findings(polarize(hame)) == []


def test_an_announced_event_between_roll_and_result_is_no_mistake(hame):
    pay(hame.begin("Player Two").say("attack Häme"), 1).roll(1).say("The event first").put("Oulu", "Senate Terror")
    assert findings(polarize(hame).move("Häme", "Reds cell", AVAILABLE)) == []


def test_a_march_after_a_miss_in_the_same_log_is_no_mistake(hame):
    pay(hame.begin("Player Two").say("attack Häme"), 1).roll(6)
    hame.player = "Player One"
    assert findings(pay(hame.move("Häme", "Reds cell", "Uusimaa", 3), 1, "Reds")) == []


def test_a_payment_in_the_next_log_may_follow_a_word(hame):
    hame.begin("Player Two").say("attack Häme").roll(1).move("Häme", "Reds cell", AVAILABLE).end()
    assert verdicts(pay(hame.begin("Player One").say("You forgot to pay, so I do it"), 1)) == ["agrees"]


def test_riders_that_move_after_the_roll_show_how_many_rode(train):
    pay(train.begin("Player Two").say("attack Tampere by train"), 1).roll(1)
    train.move("Häme", "Senate cell", "Tampere", 3).move("Häme", "Senate Train", "Tampere")
    assert verdicts(train.move("Tampere", "Reds cell", AVAILABLE)) == ["agrees"]


def test_a_rider_lost_to_attrition_may_go_straight_to_available(train):
    pay(train.begin("Player Two").say("attack Tampere by train from Häme with 3 cells +1"), 2).roll(3)
    train.move("Tampere", "Reds cell", AVAILABLE, 2).move("Tampere", "Reds cell", PRISON)
    polarize(train.put("Tampere", "News").put("Tampere", "Senate Terror")).move("Häme", "Senate Train", "Tampere")
    train.move("Häme", "Senate cell", "Tampere", 2).move("Häme", "Senate cell", AVAILABLE)
    assert verdicts(train) == ["agrees"]


def test_strength_paid_for_before_the_roll_counts_though_not_typed(hame):
    pay(hame.begin("Player Two").say("attack Häme"), 2).roll(2)
    hame.move("Häme", "Reds cell", AVAILABLE).move("Häme", "Reds cell", PRISON)
    assert findings(polarize(hame.put("Häme", "News").put("Häme", "Senate Terror"))) == []


def test_an_assaulting_squad_may_move_in_before_the_declaration(toi):
    toi.deploy("C10", "American Rifle Squad").deploy("C11", "German Rifle Squad").begin()
    toi.move("C10", "American squad", "C11").say("assault C10 at C11").roll(4, 1, 1, 1).roll(1, 1, 1, 1)
    assert toi.ruling().status == "resolved"


def test_a_supporter_that_the_dice_and_fatigue_show_is_a_legal_reading(duel):
    duel.deploy("D3", "American Rifle Squad").begin().say("fire C3 at F3").roll(6, 1, 1, 1, 1, 1).roll(1, 1, red=True)
    assert findings(hit(duel, "F3").mark("C3", "fatigued").mark("D3", "fatigued")) == []


def test_the_defender_of_an_assault_may_use_the_defense_button(toi):
    toi.deploy("C10", "American Rifle Squad").deploy("C11", "German Rifle Squad").begin()
    assert findings(toi.say("assault C10 at C11").roll(4, 4, 1, 1).roll(4, 1, 1, 1, red=True)) == []


def test_cover_rolled_with_the_attack_button_is_no_accusation(duel):
    assert findings(hit(duel.begin().say("fire C3 at F3").roll(1, 3, 5, 6).roll(2, 5), "F3")) == []


def test_a_mistyped_hex_that_is_mended_after_the_roll_is_no_illegal_action(duel):
    duel.begin().say("fire C4 at F3").roll(5, 1, 1, 1).roll(1, 1, red=True).say("fire C3 at F3")
    assert "illegal_action" not in [kind for kind, _ in findings(hit(duel, "F3"))]


def test_the_second_squad_of_a_hex_is_no_late_declaration(duel):
    duel.deploy("C3", "American Rifle Squad").begin().say("fire C3 at F3").roll(1, 1, 1, 1)
    assert findings(duel.say("fire C3 at F3 suppressive")) == []


@pytest.mark.parametrize("words", ["mg crew only", "machine gun crew only", "only crew"])
def test_words_for_who_fires_are_not_about_the_target(toi, words):
    toi.deploy("C10", "American Machine Gun Squad").deploy("F10", "German Rifle Squad").begin()
    assert toi.say(f"fire C10 at F10 {words}").roll(6, 1, 1).ruling().status == "resolved"


def test_two_regulars_only_is_not_the_second_unit(field):
    assert findings(field.begin().say("fire C10 at F10 2 regulars only").roll(6, 1)) == []


def test_the_word_command_is_not_the_commander(hame):
    assert findings(hame.begin("Player Two").say("Command: attack Häme +2").roll(2)) == []


@pytest.mark.parametrize("text", ["attack Häme +2 Russians", "attack Häme Germans +2", "attack Häme (Senate)"])
def test_a_side_named_after_the_space_is_not_the_attacker(hame, text):
    ruling = hame.put("Häme", "Russian troop").put("Häme", "German troop").begin().say(text).roll(1).ruling()
    assert ruling.status == "ambiguous" or ruling.title.startswith("Reds")


@pytest.mark.parametrize("talk", ["No attack in Tampere", "Your attack on Tampere"])
def test_denials_and_questions_are_no_declarations(hame, talk):
    assert verdicts(hame.begin("Player Two").say(talk).put("Vaasa", "Senate cell").roll(4)) == []


def engage_two(game):
    game.move("Häme", "Reds cell", AVAILABLE).move("Häme", "Reds cell", PRISON)
    return polarize(game.put("Häme", "News").put("Häme", "Senate Terror"))


@pytest.mark.parametrize("slip", ["one too many", "polarization", "miss"])
def test_a_correction_that_only_takes_back_counts_between_logs(hame, cli, slip):
    engage_two(pay(hame.begin("Player Two").say("attack Häme +1"), 2).roll(3 if slip == "miss" else 2))
    if slip == "one too many":
        hame.move("Häme", "Reds cell", AVAILABLE)
    elif slip == "polarization":
        polarize(hame)
    first = hame.end()
    overlay = resolve(cli, hame, first)["overlay"]
    assert verify(cli, hame, overlay)["findings"] == []
    second = hame.follow(overlay).begin("Player One").put("Oulu", "Reds cell").end()
    assert verify(cli, hame, first, second)["findings"] == []


def test_our_correction_of_a_token_on_the_wrong_squad_is_accepted(field, cli):
    field.deploy("F10", "German Rifle Squad").begin().say("fire C10 at F10 #1 suppressive").roll(6, 1, 1, 1)
    overlay = resolve(cli, field, field.mark("F10", "pinned", number=2).end())["overlay"]
    assert verify(cli, field, overlay)["findings"] == []


def test_a_capability_may_stay_behind_without_a_word(train):
    pay(train.put("Häme", "Senate Cannon").begin("Player Two").say("attack Tampere by train with 3 cells"), 1)
    train.move("Häme", "Senate cell", "Tampere", 3).move("Häme", "Senate Train", "Tampere").roll(1)
    assert findings(train.move("Tampere", "Reds cell", AVAILABLE)) == []


def test_op_fire_in_the_next_round_of_the_same_log_is_legal(toi):
    toi.deploy("C10", "American Machine Gun Squad", "Op Fire").deploy("F10", "German Rifle Squad").begin()
    toi.say("op fire C10 at F10 crew only").roll(1, 1, 1).mark("F10", "fatigued")
    toi.say("Round 2").mark("F10", off="fatigued").move("F10", "German squad", "F11")
    assert findings(toi.say("op fire C10 at F11 crew only").roll(1, 1, 1)) == []


def test_recovery_in_the_status_phase_is_no_wrong_token(field):
    field.begin().say("fire C10 at F10 suppressive").roll(6, 6, 6, 1).mark("F10", "disrupted").mark("C10", "fatigued")
    assert findings(field.mark("C10", off="fatigued").mark("F10", off="disrupted").mark("F10", "pinned")) == []

"""The many orders in which people declare, pay, roll and move."""

import pytest

from bridge.model.table import AVAILABLE, SetTrack
from tests.bridge.referee.moves import PRISON, pay
from tests.playing import to_do


def kinds(ruling):
    return [kind for kind, _ in ruling.findings]


def test_a_payment_for_something_else_is_not_taken_for_the_attacks(hame):
    pay(hame.begin("Player Two"), 2).put("Vaasa", "Senate cell", 2).say("attack Häme +3").roll(6)
    assert to_do(hame.ruling(), "cost") == ["Senate resources -4"]


def test_a_part_payment_leaves_the_rest(hame):
    pay(hame.begin("Player Two").say("attack Häme +3"), 1).roll(6)
    assert to_do(hame.ruling(), "cost") == ["Senate resources -3"]


def test_one_payment_may_cover_two_attacks(hame):
    hame.put("Oulu", "Senate cell").put("Oulu", "Reds cell").track("Senate resources", 5)
    pay(hame.begin("Player Two"), 5).say("attack Häme +1; attack Oulu +2").roll(6).roll(6).end()
    assert [(ruling.status, to_do(ruling, "cost")) for ruling in hame.rulings()] == [("resolved", [])] * 2


def test_an_event_after_the_attack_is_no_mistake(hame):
    pay(hame.begin("Player Two").say("attack Häme"), 1).roll(1).move("Häme", "Reds cell", AVAILABLE)
    hame.say("And now the event.").move("Häme", "Reds cell", AVAILABLE).make(SetTrack(track="Polarization", by=1))
    assert hame.ruling().verdict == "agrees"


def test_terror_elsewhere_and_a_march_away_are_no_mistakes(hame):
    pay(hame.begin("Player Two").say("attack Häme"), 1).roll(1).move("Häme", "Reds cell", AVAILABLE)
    hame.make(SetTrack(track="Polarization", by=1)).put("Oulu", "Senate Terror").move("Häme", "Senate cell", "Mikkeli")
    assert hame.ruling().verdict == "agrees"


def test_losses_on_a_failed_roll_differ(hame):
    pay(hame.begin("Player Two").say("attack Häme"), 1).roll(2).move("Häme", "Reds cell", AVAILABLE)
    ruling = hame.ruling()
    assert (ruling.verdict, to_do(ruling)) == ("differs", ["Reds cell placed in Häme"])


def test_a_slip_that_the_player_mends_is_none(hame):
    pay(hame.begin("Player Two").say("attack Häme +1"), 2).roll(2).move("Häme", "Reds cell", AVAILABLE, 2)
    hame.say("Oops, one is a prisoner.").move(AVAILABLE, "Reds cell", PRISON)
    hame.put("Häme", "News").put("Häme", "Senate Terror").make(SetTrack(track="Polarization", by=1))
    assert hame.ruling().verdict == "agrees"


def test_a_marker_or_a_prisoner_that_is_cloned_and_dragged_on_is_placed_where_it_ends(hame):
    pay(hame.begin("Player Two").say("attack Häme +1"), 2).roll(2).put("Oulu", "Senate Terror").put("Oulu", "Reds cell")
    hame.move("Häme", "Reds cell", AVAILABLE, 2).move("Oulu", "Reds cell", PRISON).put("Häme", "News")
    ruling = hame.move("Oulu", "Senate Terror", "Häme").make(SetTrack(track="Polarization", by=1)).ruling()
    assert ruling.verdict == "agrees"


def test_fewer_than_the_roll_is_legal_but_resolve_offers_the_rest(hame):
    pay(hame.begin("Player Two").say("attack Häme +1"), 2).roll(2).move("Häme", "Reds cell", AVAILABLE)
    ruling = hame.ruling()
    assert (ruling.verdict, f"Reds cell from Häme to {PRISON}" in to_do(ruling)) == ("agrees", True)
    assert not hame.begin().say("engage 1").ruling().is_pending


def test_a_retreat_to_a_space_that_is_not_adjacent_differs(hame):
    pay(hame.begin("Player Two").say("attack Häme"), 1).roll(1).move("Häme", "Reds cell", "Oulu")
    assert kinds(hame.ruling()) == ["wrong_result"]


def test_a_second_declaration_before_the_roll_replaces_the_first(hame):
    hame.begin("Player Two").say("attack Häme +1").say("attack Häme +3").roll(4).end()
    assert [(ruling.action.strength, kinds(ruling)) for ruling in hame.rulings()] == [(4, [])]


def test_strength_bought_after_the_roll_is_a_finding(hame):
    ruling = hame.begin("Player Two").say("attack Häme").roll(3).say("attack Häme +2").ruling()
    assert (len(hame.rulings()), kinds(ruling)) == (1, ["declared_after_roll"])


def test_an_illegal_declaration_that_is_withdrawn_takes_no_die(hame):
    hame.begin("Player Two").say("attack Oulu").say("attack Häme").roll(1).end()
    assert [(r.status, kinds(r)) for r in hame.rulings()] == [("resolved", [])]
    assert [entry.message for entry in hame.review().unchecked] == ['"attack Oulu" was never rolled.']


def test_a_die_for_something_else_is_no_attack(hame):
    pay(hame.begin("Player Two"), 1).put("Vaasa", "Senate cell").roll(1).end()
    assert hame.rulings() == []


def test_an_undeclared_roll_that_fits_two_attacks_is_ambiguous_until_a_loss_shows_which(hame):
    hame.put("Oulu", "Senate cell", 3).put("Oulu", "Reds cell")
    ruling = pay(hame.begin("Player Two"), 1).roll(1).ruling()
    assert (ruling.status, ruling.verdict) == ("ambiguous", "cannot_tell")
    hame.logs.clear()
    ruling = pay(hame.begin(), 1).roll(1).move("Oulu", "Reds cell", AVAILABLE).ruling()
    assert (ruling.title, ruling.verdict) == ("Senate attacks Oulu", "agrees")


def test_typed_dice_count_but_never_override_a_button(hame):
    assert hame.begin("Player Two").say("attack Häme").say("dice 1").ruling().dice == ((1,),)
    hame.logs.clear()
    assert hame.begin().say("attack Häme").say("dice 1").roll(5).ruling().dice == ((5,),)


def test_the_moves_may_show_that_russians_joined(abb):
    abb.put("Häme", "Reds cell").put("Häme", "Russian troop").put("Häme", "Senate cell", 2)
    pay(abb.begin().say("attack Häme"), 1, "Reds").roll(1).move("Häme", "Senate cell", AVAILABLE)
    assert abb.ruling().verdict == "agrees"


@pytest.mark.parametrize("fare", [2, 3])
def test_riders_may_move_in_before_the_declaration_and_pay_by_either_reading(abb, fare):
    abb.put("Häme", "Senate cell", 4).put("Häme", "Senate Train").put("Tampere", "Reds cell").begin("Player Two")
    abb.move("Häme", "Senate cell", "Tampere", 4).move("Häme", "Senate Train", "Tampere")
    pay(abb.say("attack Tampere by train"), fare).roll(1).move("Tampere", "Reds cell", AVAILABLE)
    ruling = abb.ruling()
    assert (ruling.verdict, ruling.action.facts) == ("agrees", {"strength": 2, "cost": 2})


def test_a_typo_is_understood_and_mending_it_is_no_second_attack(hame):
    ruling = hame.begin("Player Two").say("attack Hamme +1").roll(1).ruling()
    assert (ruling.status, ruling.declaration) == ("resolved", "Senate attack Häme +1")
    hame.logs.clear()
    hame.begin().say("attack Hamme +1").say("attack Häme +1").roll(1).end()
    assert [ruling.status for ruling in hame.rulings()] == ["resolved"]


def test_the_defender_rolls_red_and_chooses_in_their_own_log(duel, cli):
    assert duel.begin().say("fire C3 at F3").roll(6, 6, 1, 1).ruling().status == "needs_dice"
    log = duel.begin("Player Two").roll(5, 1, red=True).say("lose officer").end()
    assert to_do(duel.rulings()[0], "result") == ["German squad in F3 loses one officer"]
    resolved = cli("resolve", log, "--module", duel.path, "--json").json
    assert [action["facts"]["hits"] for action in resolved["actions"]] == [1]
    assert cli("verify", duel.folder, resolved["overlay"], "--json").json["actions"][0]["verdict"] == "agrees"


def test_the_defender_rolls_for_two_shots_at_once(duel):
    duel.deploy("E3", "American Rifle Squad").begin().say("fire C3 at F3").roll(6, 1, 1, 1)
    duel.say("fire E3 at F3").roll(4, 4, 1, 1).end()
    duel.begin("Player Two").roll(1, 1, red=True).roll(6, 1, red=True).end()
    assert [ruling.outcome.hits for ruling in duel.rulings()] == [1, 1]


def test_the_defender_may_swap_the_casualty_in_their_next_log(duel):
    duel.begin().say("fire C3 at F3").roll(6, 1, 1, 1).roll(1, 1, red=True).mark("F3", off="regular", figure=True).end()
    duel.begin("Player Two").say("lose officer").mark("F3", on="regular", figure=True)
    ruling = duel.mark("F3", off="officer", figure=True).ruling()
    assert (ruling.verdict, ruling.is_pending) == ("agrees", False)


def test_a_miss_needs_no_red_dice(duel):
    ruling = duel.begin().say("fire C3 at F3").roll(1, 2, 3, 4).ruling()
    assert (ruling.status, to_do(ruling)) == ("resolved", ["American squad in C3 is marked fatigued"])


def test_a_casualty_without_the_red_dice_differs(duel):
    duel.begin().say("fire C3 at F3").roll(6, 1, 1, 1).mark("F3", off="regular", figure=True)
    assert kinds(duel.ruling()) == ["wrong_result"]


def test_too_many_black_dice_are_refused_also_one_to_a_click(duel):
    duel.begin().say("fire C3 at F3").roll(1).roll(1).roll(1).roll(1).roll(6).roll(1, 1, red=True)
    assert duel.ruling().reasons[0].rule == "fire.dice"


def test_red_dice_may_be_rolled_first_and_the_firer_fatigued_early(duel):
    ruling = duel.begin().mark("C3", "fatigued").say("fire C3 at F3").roll(1, 1, red=True).roll(6, 1, 1, 1).ruling()
    assert to_do(ruling) == ["German squad in F3 loses one regular"]


def test_a_squad_cannot_fire_twice(duel):
    duel.begin().say("fire C3 at F3").roll(6, 1, 1, 1).roll(1, 1, red=True)
    assert duel.say("fire C3 at F3").roll(6, 1, 1, 1).roll(1, 1, red=True).ruling().reasons[0].rule == "fire.fresh"


@pytest.mark.parametrize("is_moved_first", [True, False])
def test_fire_and_movement_may_move_before_or_after_the_roll(duel, is_moved_first):
    duel.begin().say("fire D3 at F3 moving")
    duel.move("C3", "American squad", "D3", is_moved_first).roll(6, 1).roll(1, 1, red=True)
    ruling = duel.move("C3", "American squad", "D3", not is_moved_first).ruling()
    assert to_do(ruling) == ["American squad in D3 is marked fatigued", "German squad in F3 loses one regular"]


def test_an_undeclared_shot_is_found_by_its_casualty(duel):
    duel.begin().roll(6, 1, 1, 1).roll(1, 1, red=True).mark("F3", off="regular", figure=True).mark("C3", "fatigued")
    ruling = duel.ruling()
    assert (ruling.title, ruling.verdict) == ("Fire from C3 at F3", "agrees")


def test_a_casualty_from_the_wrong_squad_of_a_stack_differs(duel):
    duel.deploy("F3", "German Rifle Squad").begin().say("fire C3 at F3 #2").roll(6, 1, 1, 1).roll(1, 1, red=True)
    assert duel.mark("F3", off="regular", figure=True).ruling().verdict == "differs"


def test_op_fire_stops_a_squad_that_was_dragged_on(toi):
    toi.deploy("C10", "German Machine Gun Squad", "Op Fire").deploy("E10", "American Rifle Squad")
    toi.begin().move("E10", "American squad", "E12").end()
    ruling = toi.begin("Player Two").say("op fire C10 at E11 crew only suppressive").roll(6, 1, 1, 1).ruling()
    assert to_do(ruling, "result") == ["American squad from E12 to E11", "American squad in E11 is marked pinned"]


def test_op_fire_is_once_for_each_firer_in_a_move(toi):
    toi.deploy("C10", "German Machine Gun Squad", "Op Fire").deploy("E10", "American Rifle Squad")
    toi.begin("Player Two").say("op fire C10 at E10 crew only").roll(1, 1, 1, 1).move("E10", "American squad", "E11")
    assert toi.say("op fire C10 at E11 crew only").roll(1, 1, 1, 1).ruling().reasons[0].rule == "op_fire.once"


def test_a_difference_that_rests_on_unconfirmed_data_cannot_be_told(duel):
    duel.begin().say("fire C3 at F3 suppressive").roll(6, 6, 1, 1).roll(1, 1, 1, 1, red=True).mark("F3", "disrupted")
    ruling = duel.ruling()
    assert (ruling.verdict, ruling.findings) == ("cannot_tell", ())
    assert "two suppressive hits pin" in ruling.doubts


def test_a_squad_eliminated_by_mistake_is_put_back(duel, cli):
    duel.mark("F3", "pinned").begin().say("fire C3 at F3").roll(6, 1, 1, 1).roll(1, 1, red=True)
    log = duel.move("F3", "German squad", AVAILABLE).end()
    overlay = cli("resolve", log, "--module", duel.path, "--json").json["overlay"]
    squad = duel.follow(overlay).table.at("F3")[0]
    assert (squad.figures, squad.marks) == (("elite", "officer", "regular"), {"pinned"})
    assert cli("verify", overlay, "--json").json["findings"] == []


def test_a_prisoner_may_be_taken_off_and_another_put_into_the_prison(hame):
    pay(hame.begin("Player Two").say("attack Häme +2, engage"), 3).roll(3).move("Häme", "Reds cell", AVAILABLE, 3)
    hame.put(PRISON, "Reds cell")
    assert "Reds cell from Häme to Prisoners of War" in hame.ruling().played


def test_an_attack_where_we_see_no_piece_at_all_accuses_nobody(hame):
    ruling = hame.begin("Player Two").say("attack Oulu").roll(1).ruling()
    assert (ruling.status, ruling.findings, "may be misread" in ruling.unchecked[0]) == ("illegal", (), True)

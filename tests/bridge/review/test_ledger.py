"""Each roll, declaration and loss ends as confirmed, a finding, or not checked."""

import pytest

from bridge.model.table import AVAILABLE
from bridge.show.summary import headline
from parsers import read_log
from parsers.commands import AddPiece, MovePiece, RemovePiece
from tests.bridge.referee.moves import PRISON, hit, pay, polarize, resolve, verdicts, verify
from tests.cases import FIXTURES, TOI


def kinds(game):
    return [(finding.kind, finding.path.name) for finding in game.review().findings]


def reasons(game):
    return [entry.message for entry in game.review().unchecked]


def test_a_roll_that_fits_no_action_is_listed_and_is_no_finding(hame, cli):
    log = hame.begin("Player Two").say("Here goes").roll(4).end()
    run = cli("verify", log, "--module", hame.path, "--json")
    reason = "The roll of 4 fits no action that we can see."
    assert (run.status, run.json["unchecked"]) == (0, [{"file": "turn-1.vlog", "step": 2, "reason": reason}])
    assert cli("verify", log, "--module", hame.path).out.startswith("No combats, no findings, 1 not checked.\n")


def test_the_page_and_the_annotated_log_say_what_was_not_checked(hame, cli, tmp_path):
    log = hame.begin("Player Two").roll(4).end()
    for command, name in (("report", "game.html"), ("annotate", "noted.vlog")):
        assert cli(command, log, "--module", hame.path, "-o", tmp_path / name).status == 0
    assert "fits no action" in (tmp_path / "game.html").read_text("utf-8")
    first, _, after_the_roll = (step.chat[-1] for step in read_log(tmp_path / "noted.vlog").steps)
    assert first.endswith("1 not checked.") and "Not checked: The roll of 4" in after_the_roll


def test_a_loss_with_no_roll_is_listed(field):
    hit(field.begin(), "F10").end()
    assert [reason.split(".")[0] for reason in reasons(field)] == [
        "No roll calls for this: German squad in F10 loses one regular"
    ]


def test_a_loss_after_a_named_card_is_shown_with_it_and_accuses_nobody(field):
    hit(field.begin().say("fire C10 at F10").roll(1, 1, 1, 1).say("I play the Sniper card"), "F10").end()
    assert (kinds(field), "I play the Sniper card" in reasons(field)[0]) == ([], True)


def test_recovering_and_making_up_a_new_squad_are_no_losses(field):
    field.mark("F10", "disrupted").begin().mark("F10", off="disrupted").mark("F10", "pinned")
    hit(field.deploy("A5", "American Rifle Squad"), "A5").end()
    assert reasons(field) == []


@pytest.mark.parametrize("talk", ["That hill is mine", "Ouch", "That turned out badly", "Your turn", "A special day"])
def test_talk_excuses_no_second_loss(field, talk):
    hit(field.begin().say("fire C10 at F10").roll(6, 1, 1, 1), "F10").say(talk)
    assert verdicts(hit(field, "F10")) == ["differs"]


def test_casualties_fall_due_once_both_players_have_played_a_further_log(field):
    field.begin().say("fire C10 at F10").roll(6, 1, 1, 1).end()
    assert headline(field.review()) == "Consistent: 0 of 1 combat confirmed, 1 pending, no findings."
    field.begin("Player Two").say("I hold.").end()
    assert (kinds(field), len(reasons(field))) == ([], 1)
    field.begin("Player One").say("So do I.").end()
    assert kinds(field) == [("wrong_result", "turn-1.vlog")]


def test_further_logs_of_the_attacker_alone_leave_the_defender_time(field):
    field.begin().say("fire C10 at F10").roll(6, 1, 1, 1).end()
    for talk in ("One more thing.", "And another."):
        field.begin().say(talk).end()
    assert verdicts(hit(field.begin("Player Two"), "F10")) == ["agrees"]


@pytest.mark.parametrize("act", ["moves", "fires"])
def test_casualties_fall_due_when_the_unit_acts(field, act):
    field.begin().say("fire C10 at F10").roll(6, 6, 1, 1).end()
    field.begin("Player Two")
    field.move("F10", "German squad", "G10") if act == "moves" else field.say("fire F10 at C10").roll(1, 1, 1, 1)
    assert verdicts(field)[0] == "differs"


def test_a_later_rallys_payment_does_not_pay_for_an_attack(hame):
    hame.begin("Player Two").say("attack Häme +2").roll(5).end()
    hame.begin("Player One").say("I pass").end()
    pay(hame.begin("Player Two"), 3).put("Vaasa", "Senate cell", 3).end()
    assert kinds(hame) == [("wrong_result", "turn-1.vlog")]


@pytest.mark.parametrize("is_named", [True, False])
def test_a_later_rally_does_not_mend_a_loss_too_many(hame, is_named):
    pay(hame.begin("Player Two").say("attack Häme"), 1).roll(1).move("Häme", "Reds cell", AVAILABLE, 2).end()
    hame.begin("Player One")
    assert verdicts(pay(hame.say("Rally") if is_named else hame, 1, "Reds").put("Häme", "Reds cell")) == ["differs"]


def test_a_later_terror_does_not_make_up_for_forgotten_polarization(hame):
    pay(hame.begin("Player Two").say("attack Häme +1"), 2).roll(2).move("Häme", "Reds cell", AVAILABLE)
    hame.move("Häme", "Reds cell", PRISON).put("Häme", "News").put("Häme", "Senate Terror").end()
    assert verdicts(polarize(pay(hame.begin("Player One"), 1, "Reds").put("Oulu", "Reds Terror"))) == ["differs"]


def test_a_later_kill_does_not_erase_a_casualty_too_few(field):
    hit(field.begin().say("fire C10 at F10").roll(6, 6, 1, 1), "F10").end()
    field.begin().say("Next round").say("fire C10 at F10").roll(6, 6, 6, 1).move("F10", "German squad", AVAILABLE)
    assert verdicts(field) == ["differs", "agrees"]


def test_a_mended_mistake_is_a_note(hame):
    pay(hame.begin("Player Two").say("attack Häme"), 1).roll(1).move("Häme", "Reds cell", AVAILABLE, 2).end()
    ruling = hame.begin("Player One").say("Only one dies").put("Häme", "Reds cell").ruling()
    assert (ruling.verdict, "A slip in the moves was put right." in ruling.notes) == ("agrees", True)


@pytest.mark.parametrize(("dice", "verdict"), [((1, 1, 1, 1), "differs"), ((1, 1), "agrees")])
@pytest.mark.parametrize("moves_first", [True, False])
def test_a_squad_that_moves_fires_at_half(field, dice, verdict, moves_first):
    field.begin().move("C10", "American squad", "D10", moves_first).say(f"fire {'CD'[moves_first]}10 at F10")
    assert verdicts(field.roll(*dice).move("C10", "American squad", "D10", not moves_first)) == [verdict]


def test_a_train_that_rides_in_makes_it_an_attack_by_train(abb):
    abb.put("Häme", "Senate cell", 4).put("Häme", "Senate Train").put("Tampere", "Reds cell").begin("Player Two")
    abb.move("Häme", "Senate cell", "Tampere", 4).move("Häme", "Senate Train", "Tampere")
    ruling = pay(abb.say("attack Tampere"), 1).roll(1).move("Tampere", "Reds cell", AVAILABLE).ruling()
    assert (ruling.title, ruling.verdict) == ("Senate attacks Tampere by Train from Häme", "cannot_tell")


def test_unknown_terrain_is_listed_only_where_a_die_hit(cli, tmp_path):
    (profile := tmp_path / "no-terrain.toml").write_text("format = 1")
    result = cli(
        "verify", FIXTURES / "toi" / "normal.played.vlog", "--module", TOI, "--profile", profile, "--json"
    ).json
    assert ["its terrain is not known" in entry["reason"] for entry in result["unchecked"]] == [True]


def test_typed_dice_in_words_fork_as_those_in_digits_do(hame, cli):
    start = hame.position
    for dice in ("dice two", "dice six"):
        hame.position = start
        hame.begin("Player Two").say("attack Häme +2").say(dice).end()
    assert [finding["kind"] for finding in verify(cli, hame, *hame.logs)["findings"]] == ["fork"]


def test_a_game_may_come_back_to_an_earlier_position(field, cli):
    for turn, (start, end) in enumerate([("C10", "C9"), ("C9", "C10"), ("C10", "C9"), ("C9", "C10"), ("C10", "D10")]):
        field.begin(["Player One", "Player Two"][turn % 2]).move(start, "American squad", end).end()
    result = verify(cli, field, *field.logs)
    assert (result["findings"], result["order"]) == ([], [log.name for log in field.logs])


def test_the_overlay_follows_a_piece_that_was_replaced(field, cli):
    field.begin().say("fire C10 at F10").roll(6, 1, 1, 1)
    old = field.position.pieces[field.table.at("F10")[0].key]
    spot = field.position.spot(old)
    field.step([AddPiece("777", old.type, old.state), RemovePiece(old.id), MovePiece("777", spot, spot)])
    overlay = resolve(cli, field, field.end())["overlay"]
    assert [(unit.key, len(unit.figures)) for unit in field.follow(overlay).table.at("F10")] == [("777", 3)]
    assert [action["verdict"] for action in verify(cli, field, overlay)["actions"]] == ["agrees"]


def test_the_overlay_of_an_alternative_that_changes_the_next_attack_is_confirmed(hame, cli):
    hame.put("Tampere", "Senate cell", 4).put("Tampere", "Reds cell").begin("Player Two")
    log = hame.say("attack Häme +2").roll(2).say("attack Tampere +2").roll(3).end()
    overlays = [other["overlay"] for other in resolve(cli, hame, log)["actions"][0]["alternatives"]]
    assert any("Tampere" in overlay for overlay in overlays)
    for overlay in overlays:
        assert [action["verdict"] for action in verify(cli, hame, overlay)["actions"]] == ["agrees", "agrees"]

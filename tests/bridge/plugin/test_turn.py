"""A turn in the panel: pointing, Declare, Roll, the choices, and the one press."""

import pytest

from bridge.local.settings import settings_folder
from bridge.review.options import ranked
from parsers.commands import Chat
from tests.bridge.plugin.shell import Shell
from tests.cases import ABB, FIXTURES, TOI, cases

APPLY, DECLARE, ROLL = "referee.apply", "referee.declare", "referee.roll"


def at_the_table(game, name="Player Two", side=""):
    return Shell(game.path, name, side).open(game.begin().end())


@cases(".played.vlog")
def test_one_press_leaves_the_result_confirmed_and_the_button_gone(case):
    shell = Shell(case.module).open(case.file(), is_found=False).step()
    assert shell.offers(APPLY) and shell.attention
    shell.press(APPLY)
    assert not shell.offers(APPLY)
    assert {ruling.verdict for ruling in shell.review.rulings} == {"agrees"}
    assert not shell.review.findings


@cases(".played.vlog")
def test_each_choice_that_is_offered_means_what_it_says(case):
    def replayed(is_attacker):
        shell = Shell(case.module).open(case.file(), is_found=False).step()
        shell.name = shell.review.pending[-1].player if is_attacker else "The defender"
        return shell

    for is_attacker in (True, False) if len(replayed(True).review.pending) == 1 else ():
        for line in [row.words[1] for row in replayed(is_attacker).rows if row.kind == "choice" and row.deeds]:
            assert ["picked", line] in [row.words for row in replayed(is_attacker).press(line).rows]


@pytest.mark.parametrize("folder", ["abb", "toi", "abb-automated", "toi-palette", "modules/toi-mats"])
def test_each_action_that_is_offered_is_heard_as_it_was_shown(folder):
    module = next((FIXTURES / folder).glob("*.vmod"))

    def pointing(places, *lines):
        shell = Shell(module, "Nobody").open(min(module.parent.glob("*.played.vlog")), is_found=False)
        for place in places:
            shell.click(place)
        for line in lines:
            shell.press(line)
        return shell

    def titles(shell):
        return [row.words[1] for row in shell.rows if row.words[0] in ("title", "strong")][:2]

    review = pointing([]).review
    options = ranked(review.referee, review.turns[-1].setting.table)
    assert options
    for places in (option.action.places for option in options[:3]):
        for lines in [(), *((row.words[1],) for row in pointing(places).rows if row.kind == "option")]:
            shown = titles(shell := pointing(places, *lines))
            assert titles(shell.press(DECLARE)) == shown and shell.offers(ROLL)


def test_a_space_shows_its_attack_with_odds_and_what_a_resource_adds(hame):
    shell = at_the_table(hame, side="Senate")
    assert "Click on the space" in shell.text
    text = shell.click("Häme").text
    assert "Senate attacks Häme\nstrength 1, for 1 resource\nthree or more cells +1" in text
    assert "5/6  =  83%" in text
    assert "Senate attack Häme +1 strength 2, for 2 resources · 33% · +0.33 hits" in text
    assert "Reds attack" not in text


def test_an_attack_from_pointing_to_the_moves(hame):
    shell = at_the_table(hame, side="Senate").click("Häme").press("Senate attack Häme +2").press(DECLARE)
    assert shell.logged == [(Chat("&lt;Player Two&gt; - Senate attack Häme +2"),)]
    assert not shell.offers(DECLARE) and not shell.offers(APPLY)
    shell.faces = [2]
    shell.press(ROLL).press("retreat to Uusimaa").press(APPLY)
    assert len(shell.review.reader.tables.table.at("Uusimaa", "cell", "Reds")) == 2
    assert "1 of 1 combat confirmed" in shell.text


def test_an_illegal_action_says_why(train):
    shell = at_the_table(train, side="Senate")
    assert "not allowed" in shell.click("Oulu").text and not shell.offers(DECLARE)
    assert "Senate attacks Tampere by Train from Häme" in shell.click("Tampere").text


def test_a_firer_stays_while_the_target_changes(duel):
    duel.deploy("C5", "German Rifle Squad").deploy("I3", "German Rifle Squad").deploy("D3", "American Rifle Squad")
    shell = at_the_table(duel, "Player One", "Americans").click("C3")
    assert "fire C3 at F3" in shell.text and "Fire from C3 at C5" in shell.text
    assert "Fire from C3 at F3\n4 black, 2 red" in shell.click("F3").text
    assert "fire C3 at F3 with D3 6 black, 2 red" in shell.text
    assert "There is no line of sight from C3 to I3" in shell.click("I3").text
    assert not shell.offers(DECLARE)


def test_roll_presses_each_colours_own_button(duel):
    shell = at_the_table(duel, "Player One", "Americans").click("C3").click("F3").press(DECLARE)
    shell.faces = [1, 3, 5, 6, 2, 5]
    assert shell.press(ROLL).rolled == [("Attack Dice", 4), ("Defense Dice", 2)]
    assert "1 hit" in shell.text


def test_roll_makes_up_a_handful_from_buttons_of_fixed_sizes():
    folder = FIXTURES / "modules" / "toi-mats"
    shell = Shell(next(folder.glob("*.vmod"))).open(folder / "casualties.vlog").step(1)
    del shell.log.steps[1:]
    shell.faces = [6] * 20
    due = [pool.count for pool in shell.review.pending[0].action.pools]
    shell.press(ROLL)
    assert [sum(n for name, n in shell.rolled if name.startswith(colour)) for colour in ("Att", "Def")] == due
    assert shell.offers(APPLY)


@pytest.mark.parametrize(
    ("name", "side", "is_own"),
    [("Player One", "Americans", False), ("Player Two", "Germans", True), ("Anyone", "", True)],
)
def test_casualties_are_their_owners_to_choose(name, side, is_own, duel):
    duel.begin("Player One").say("fire C3 at F3").roll(1, 3, 5, 6).roll(2, 5, red=True)
    shell = Shell(TOI, name, side).open(duel.end()).step()
    assert bool(shell.offers("lose officer")) == is_own
    assert ("the defender’s choice" in shell.text) != is_own
    assert shell.offers(APPLY)


def test_nothing_can_be_pressed_while_the_log_goes_on():
    shell = Shell(ABB).open(FIXTURES / "abb" / "engage.played.vlog").step(2)
    assert "press Step Forward" in shell.text
    assert not [row for row in shell.rows if row.deeds]


def test_a_player_may_break_into_the_opponents_log(hame):
    shell = Shell(ABB).open(hame.begin("Player One").say("hello").say("goodbye").end()).step(1)
    shell.faces = [1]
    shell.click("Häme").press(DECLARE).press(ROLL).press(APPLY)
    assert "1 of 1 combat confirmed" in shell.text


def test_an_undone_roll_takes_its_result_along(field):
    shell = at_the_table(field, "Player One").say("fire C10 at F10")
    shell.faces = [6, 6, 1, 1]
    assert shell.press(ROLL).offers(APPLY)
    assert not shell.undo_chat().offers(APPLY)
    assert shell.offers(ROLL) and "Undo took back" in shell.text


def test_a_miss_is_told_once(hame):
    shell = Shell(ABB).open(FIXTURES / "abb" / "six-fails.vlog").step().press(APPLY)
    assert "the attack fails" in shell.text and not shell.offers(APPLY)


def test_moves_that_the_player_has_begun_are_no_finding():
    shell = Shell(ABB).open(FIXTURES / "abb" / "half-played.vlog").step().say("now the rest")
    assert "Findings" not in shell.text and shell.offers(APPLY)


def test_a_result_may_be_made_in_the_next_log():
    shell = Shell(ABB).open(path := FIXTURES / "abb" / "engage.vlog").step()
    shell.desk.hear("begin", [shell.log.contents.data[: shell.log.steps_offset].decode(), str(path.with_stem("next"))])
    assert "1 of 1 combat confirmed" in shell.press(APPLY).text


def test_a_game_that_vassal_failed_to_open_whole_is_followed_from_begin_logfile():
    shell = Shell(ABB).open(FIXTURES / "abb" / "engage.vlog")
    shell.desk.hear("close", [])
    assert "Start a game" in shell.text
    shell.desk.hear("begin", [shell.log.contents.data[: shell.log.steps_offset].decode(), "turn.vlog"])
    assert "1 of 1 combat confirmed" in shell.step().press(APPLY).text


def test_a_changed_rule_file_counts_at_once():
    shell = Shell(ABB).open(FIXTURES / "abb" / "no-roll-yet.vlog").step()
    assert "strength 3" in shell.text
    (settings_folder() / "rules.toml").write_text("[abb.house.weather]\nstrength = -1\nalways = true")
    assert "strength 2" in shell.text
    (settings_folder() / "rules.toml").write_text("[abb.nonsense")
    assert "rules.toml" in shell.text and "play on by hand" in shell.text


def test_a_long_log_is_judged_in_stretches_with_the_same_verdicts(hame):
    shell, spaces = at_the_table(hame.track("Senate resources", 30)), []
    shell.faces = [6] * 25
    for count in range(25):
        shell.say("new card").say("Senate attack Häme").press(ROLL).press(APPLY)
        spaces.append(len(shell.review.turns[-1].moments))
        assert f"{count + 1} of {count + 1} combat" in shell.text and "no findings." in shell.text
    assert max(spaces) < 45

"""`resolve`, `odds` and `demo` as a user runs them."""

import shutil
from fractions import Fraction
from pathlib import Path

import pytest

from parsers import read_log, read_module
from tests.cases import ABB, FIXTURES, TOI, standing

ENGAGE = FIXTURES / "abb" / "engage.vlog"
WAITING = FIXTURES / "toi" / "no-roll-yet.vlog"
SAVE = FIXTURES / "abb" / "before-engage.vsav"


def test_the_overlay_is_the_log_then_the_result_then_the_moves_in_groups(cli):
    resolved = cli("resolve", ENGAGE, "--json").json
    original, overlay = read_log(ENGAGE), read_log(resolved["overlay"])
    assert overlay.contents.data.startswith(original.contents.data)
    assert overlay.contents.entries == original.contents.entries
    reasoning, *moves = overlay.steps[len(original.steps) :]
    assert [line.removeprefix("*| Referee: ") for step in (reasoning, *moves) for line in step.chat] == [
        "<b>Senate attacks Tampere: strength 5, for 5 resources. Rolled 3: success, engaging.</b>",
        "+1 three or more cells; +4 resources spent",
        "Control is not worked out: it may change in Tampere, and scores with it.",
        "Senate resources -5; Senate cell in Tampere is marked Active",
        "2 × Reds cell from Tampere to Available; Reds cell from Tampere to Prisoners of War; "
        "Senate cell from Tampere to Available; News placed in Tampere",
        "Polarization +1; Senate Terror placed in Tampere",
    ]


def test_by_default_the_overlay_goes_to_the_users_own_folder(cli, home):
    run = cli("resolve", ENGAGE)
    assert f"Overlay: {home / 'overlays' / 'abb' / 'engage.overlay.vlog'}" in run.out


def test_pieces_land_inside_their_place_and_on_no_other(cli):
    position = read_log(cli("resolve", FIXTURES / "abb" / "train.vlog", "--json").json["overlay"]).position(
        read_module(ABB)
    )
    points = [piece.point for piece in position.pieces.values() if position.zone(piece) == "Tampere"]
    gaps = [max(abs(a - c), abs(b - d)) for n, (a, b) in enumerate(points) for c, d in points[:n]]
    assert len(points) == 8
    assert min(gaps) >= 50


def test_an_input_is_never_overwritten(cli, tmp_path):
    log = Path(shutil.copy(ENGAGE, tmp_path))
    run = cli("resolve", log, "--module", ABB, "-o", log)
    assert (run.status, log.read_bytes()) == (2, ENGAGE.read_bytes())


def test_a_players_own_file_under_our_name_is_kept(cli, tmp_path):
    theirs = Path(shutil.copy(SAVE, tmp_path / "engage.overlay.vlog"))
    assert cli("resolve", ENGAGE, "-o", tmp_path, "--json").json["overlay"] != str(theirs)
    assert theirs.read_bytes() == SAVE.read_bytes()


def test_each_of_the_attackers_alternatives_gets_an_overlay(cli):
    action = cli("resolve", SAVE, "--declare", "Senate attack Tampere +4", "--dice", "3", "--json").json["actions"][0]
    [retreat] = action["alternatives"]
    assert (retreat["name"], Path(retreat["overlay"]).name) == (
        "retreat to Häme",
        "before-engage.vsav.overlay (retreat to Häme).vlog",
    )
    chat = [line for step in read_log(retreat["overlay"]).steps for line in step.chat]
    assert [line for line in chat if "chooses" in line] == [
        "*| Referee: The attacker chooses: retreat to Häme. The dice were typed, not rolled in VASSAL. "
        "Control is not worked out: it may change in Tampere and Häme, and scores with it."
    ]
    assert Path(retreat["overlay"]).parent.name == "other choices"
    assert standing(retreat["overlay"], ABB)[0]["Reds Cell", "Main Map", "Häme"] == 3
    assert cli("verify", retreat["overlay"], "--module", ABB, "--json").json["actions"][0]["verdict"] == "agrees"


@pytest.mark.parametrize("dice", ["1,3,5,6 / 2,5", "1 3 5 6/2 5", "1,3,5,6,2,5", "red 2,5 black 1,3,5,6"])
def test_dice_from_the_command_line_are_marked_as_typed(cli, dice):
    action = cli("resolve", WAITING, "--dice", dice, "--json").json["actions"][0]
    assert (action["facts"]["hits"], any("typed" in note for note in action["notes"])) == (1, True)


def test_dice_from_the_command_line_never_override_a_button(cli):
    resolved = cli("resolve", ENGAGE, "--dice", "1", "--json").json
    assert ([action["dice"] for action in resolved["actions"]], "never override" in resolved["notes"][0]) == (
        [[[3]]],
        True,
    )


def test_the_tool_rolls_only_when_asked_and_says_so(cli):
    assert cli("resolve", WAITING, "--json").json["overlay"] is None
    resolved = cli("resolve", WAITING, "--roll", "--json").json
    assert [len(pool) for pool in resolved["actions"][0]["dice"]] == [4, 2]
    assert any("rolled by vassal-bridge" in line for step in read_log(resolved["overlay"]).steps for line in step.chat)
    assert cli("resolve", resolved["overlay"], "--module", TOI, "--json").json["actions"] == []


@pytest.mark.parametrize(
    ("declared", "findings"), [("Senate attack Tampere +4", []), ("Senate attack Tampere +5", ["declared_after_roll"])]
)
def test_a_declaration_given_after_the_roll_is_a_finding_only_if_it_adds_to_what_was_paid(cli, declared, findings):
    log = FIXTURES / "abb" / "undeclared.vlog"
    overlay = cli("resolve", log, "--declare", declared, "--json").json["overlay"]
    assert [finding["kind"] for finding in cli("verify", log, overlay, "--json").json["findings"]] == findings


def test_a_choice_can_be_given_on_the_command_line(cli):
    action = cli("resolve", ENGAGE, "--declare", "retreat to Häme", "--json").json["actions"][0]
    assert action["result"] == "Rolled 3: success, the enemy retreats to Häme"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["resolve", SAVE, "--declare", "good morning"], "no declaration"),
        (["resolve", SAVE, "--dice", "7"], "no roll"),
        (["resolve", SAVE, "--profile", "nowhere.toml"], "nowhere.toml"),
        (["odds"], "--strength"),
        (["odds", SAVE, "--side", "Swedes"], "no side"),
        (["watch", "no-such-folder"], "no folder"),
    ],
)
def test_bad_usage_is_one_sentence_and_status_2(cli, arguments, cause):
    run = cli(*arguments)
    assert (run.status, run.out, run.err.count("\n"), cause in run.err) == (2, "", 1, True)


def test_a_players_words_stay_text_in_the_overlay(abb, cli):
    abb.put("Häme", "Senate cell").put("Häme", "Reds cell").begin("Player Two").say("attack Häme").roll(6)
    log = abb.say("reroll as agreed <i>[/b]\\.").roll(6).end()
    run = cli("resolve", log, "--module", ABB, "-o", log.with_name("out.vlog"))
    assert "<i>[/b]" in run.out
    ours = [line for step in read_log(log.with_name("out.vlog")).steps for line in step.chat if "Referee" in line]
    assert any("&lt;i&gt;" in line for line in ours)
    assert not any("<i" in line or "\\" in line for line in ours)


def test_a_save_gets_odds_and_a_hint(cli):
    run = cli("resolve", SAVE)
    assert (run.status, "Senate attack Tampere" in run.out, "End Logfile" in run.out) == (0, True, True)


def test_odds_ignore_the_roll_and_show_each_further_resource(cli):
    [action] = cli("odds", ENGAGE, "--json").json["actions"]
    assert action["odds"] == [{"value": value, "chance": "1/6"} for value in range(6)]
    assert [choice["facts"]["strength"] for choice in action["choices"]] == [1, 2, 3, 4, 5]
    assert {"Engage, on average", "Retreat, on average"} <= action["outlook"].keys()


def test_odds_compare_normal_with_suppressive_and_each_supporter(cli):
    [action] = cli("odds", FIXTURES / "toi" / "combined.vlog", "--json").json["actions"]
    black = {choice["declaration"]: choice["facts"]["black"] for choice in action["choices"]}
    assert (
        black.items()
        >= {"fire E10 at F8 with F10": 8, "fire E10 at F8 suppressive with F10": 8, "fire E10 at F8": 6}.items()
    )
    assert "█" in cli("odds", FIXTURES / "toi" / "combined.vlog").out


def test_odds_with_nothing_declared_rank_every_legal_shot(toi, cli):
    toi.deploy("C3", "American Rifle Squad").deploy("C4", "German Elite Squad").deploy("G3", "German Rifle Squad")
    log = toi.deploy("C10", "German Rifle Squad").begin().say("hello").end()
    actions = cli("odds", log, "--module", TOI, "--side", "Americans", "--json").json["actions"]
    assert [action["declaration"] for action in actions] == ["fire C3 at C4", "assault C3 at C4", "fire C3 at G3"]
    assert all(sum(Fraction(entry["chance"]) for entry in action["odds"]) == 1 for action in actions)


def test_odds_without_a_file_are_a_calculator(cli):
    assert cli("odds", "--strength", 2, "--json").json["actions"][0]["odds"][0] == {"value": 0, "chance": "2/3"}
    odds = cli("odds", "--black", 1, "--red", 1, "--hit-on", 4, "--json").json["actions"][0]["odds"]
    assert odds == [{"value": 0, "chance": "2/3"}, {"value": 1, "chance": "1/3"}]


def test_the_demo_leaves_modules_logs_and_overlays(cli, tmp_path):
    for _ in range(2):
        run = cli("demo", tmp_path)
        assert (run.status, "stand-in" in run.out) == (0, True)
        assert sorted(path.suffix for path in tmp_path.iterdir()) == [".vlog"] * 4 + [".vmod"] * 2
    assert standing(tmp_path / "normal.overlay.vlog", TOI) == standing(FIXTURES / "toi" / "normal.played.vlog", TOI)


@pytest.mark.parametrize(("dice", "says"), [((), "not allowed"), ((1,), "not checked")])
def test_a_refusal_is_called_unchecked_only_where_it_was_rolled_and_is_in_doubt(cli, hame, dice, says):
    hame.begin("Player Two").say("attack Oulu")
    log = (hame.roll(*dice) if dice else hame).end()
    assert f"Senate attacks Oulu: {says}" in cli("resolve", log, "--module", hame.path).out

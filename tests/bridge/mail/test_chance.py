"""Dice of every kind, as `verify` counts them."""

import re

import pytest

from parsers import read_log, read_module, read_rolls
from parsers.installed import global_extensions
from tests.parsers import build as b
from tests.parsers.build import xml
from tests.parsers.test_corpus import CORPUS


def verified(cli, tmp_path, steps, *components, position=()):
    module = b.write_module(tmp_path / "m.vmod", b.game_map(), *components)
    log = b.write_log(tmp_path / "a.vlog", ["PLAYER\tsecret\tAnn\tReds", *position], steps)
    return cli("verify", log, "--module", module, "--json").json


def test_dice_of_which_the_highest_are_kept_are_not_tested_for_evenness(cli, tmp_path):
    button = xml("DiceButton", name="Best", nDice=3, keepDice=True, keepCount=1, keepOption="{")
    found = verified(cli, tmp_path, ["CHAT* ** Best = 6 *** &lt;Ann&gt;"] * 3, button)
    assert (found["dice"], "3 rolls" in str(found["notes"])) == ([], True)


def test_a_report_that_calls_random_is_a_roll(cli, tmp_path):
    piece = b.piece(1, "Gun", ('report;82,130;{PlayerName+" fires: "+Random(8)};;;;false', "-1"))
    found = verified(cli, tmp_path, ["CHAT* Ann fires: 7"], position=[piece])
    assert [(dice["player"], dice["sides"], dice["counts"][6]) for dice in found["dice"]] == [("Ann", 8, 1)]


def test_chance_that_leaves_no_trace_is_said(cli, tmp_path):
    piece = b.piece(1, "Gun", ("macro;Fire;Fire;70,130;{Random(6) > 3};;68,130", ""))
    assert "chance that we cannot follow" in str(verified(cli, tmp_path, ["CHAT* Hello"], position=[piece])["notes"])


def test_a_format_of_many_fields_reads_a_long_line(tmp_path):
    """A pattern that backtracks would never end here."""
    fields = " ".join(f"$Field{n}$" for n in range(25))
    module = read_module(
        b.write_module(tmp_path / "m.vmod", xml("DiceButton", name="D", reportFormat=f"{fields} $result$!"))
    )
    log = read_log(b.write_log(tmp_path / "a.vlog", steps=["CHAT* " + "a " * 900, "CHAT* " + "a " * 25 + "4!"]))
    assert [[roll.faces for roll in read_rolls(step, module)] for step in log.steps] == [[], [(4,)]]


def test_the_die_of_an_extension_in_the_global_folder(tmp_path):
    global_extensions().mkdir(parents=True)
    b.write_extension(global_extensions() / "dice.vmdx", [("", xml("DiceButton", name="Extra"))])
    assert [button.name for button in read_module(b.write_module(tmp_path / "m.vmod")).dice] == ["Extra"]


@pytest.mark.skipif(not CORPUS, reason="VASSAL_CORPUS is not set")
def test_the_rolls_of_the_napoleonics_tutorial(cli):
    log = CORPUS / "napoleonics" / "CCNv4_Tutorial.vlog"
    assert len(re.findall(r"rolls \d+ di", cli("transcript", log).out)) == 17
    assert "Player 6: 18 rolls" in cli("verify", log).out  # One more draws the player's side.

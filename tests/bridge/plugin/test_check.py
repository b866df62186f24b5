"""What the panel says of an opponent's log, as it is stepped through."""

import shutil

import pytest

from tests.bridge.mail.club import CARDS, EAST, WEST, Club
from tests.bridge.plugin.shell import Shell
from tests.cases import ABB, FIXTURES, cases

PBEM = FIXTURES / "abb" / "pbem"


def received(tmp_path, name, *earlier):
    for path in (PBEM / "honest" / "turn-1.vlog", *earlier):
        shutil.copy(path, tmp_path)
    return shutil.copy(next((PBEM / name).glob("*.vlog")), tmp_path / "theirs.vlog")


def test_an_honest_log_is_checked_against_the_one_before():
    shell = Shell(ABB).open(PBEM / "honest" / "turn-2.vlog")
    assert "Its starting position, against turn-1.vlog" in shell.text and shell.attention
    assert "Senate attacks" not in shell.text
    assert "Consistent: 1 of 1 combat confirmed, no findings." in shell.step().text


def test_a_log_with_no_earlier_one_says_so():
    assert "no earlier log of its game was found" in Shell(ABB).open(PBEM / "honest" / "turn-1.vlog").text


def test_a_changed_position_is_told_at_once(tmp_path):
    assert "Position changed" in Shell(ABB).open(received(tmp_path, "edited")).text


@pytest.mark.parametrize(
    ("name", "finding"), [("rerolled", "Roll undone"), ("typed-die", "Typed roll"), ("declared-late", "Declared after")]
)
@pytest.mark.parametrize("is_found", [True, False])
def test_a_finding_comes_with_its_step_and_no_sooner(name, finding, is_found, tmp_path):
    shell = Shell(ABB).open(received(tmp_path, name), is_found=is_found)
    assert "Findings" not in shell.text
    assert finding in shell.step().text


def test_an_undo_that_is_still_to_come_is_not_told(tmp_path):
    shell = Shell(ABB).open(received(tmp_path, "rerolled"))
    undo = next(step.number for step in shell.log.steps if step.is_undo)
    assert "Undo took back" not in shell.step(undo - 1).text
    assert "Undo took back" in shell.step(1).text


def test_a_fork_is_told_at_the_end(tmp_path):
    shell = Shell(ABB).open(received(tmp_path, "forked", PBEM / "honest" / "turn-2.vlog"))
    assert "Two continuations" not in shell.step(1).text
    assert "Two continuations" in shell.step().text


def test_stepping_back_is_no_undone_roll():
    shell = Shell(ABB).open(FIXTURES / "abb" / "engage.vlog").step(2).undo_chat()
    assert "Findings" not in shell.text and "Rolled" not in shell.text


@cases(".played.vlog")
def test_an_honest_log_has_no_finding_at_any_step_nor_a_result_before_its_roll(case, tmp_path):
    shell = Shell(case.module).open(shutil.copy(case.file(".played.vlog"), tmp_path / "theirs.vlog"))
    for _ in shell.log.steps:
        text = shell.text
        assert "Findings" not in text
        assert shell.review.rolls or "Rolled" not in text or "typed" in text
        shell.step(1)
    assert "Findings" not in shell.text


@cases(".misplayed.vlog")
def test_a_wrong_result_is_what_verify_finds(case, cli, tmp_path):
    findings = cli("verify", case.file(".misplayed.vlog"), "--json").json["findings"]
    text = Shell(case.module).open(shutil.copy(case.file(".misplayed.vlog"), tmp_path / "theirs.vlog")).step().text
    assert all(finding["message"] in text for finding in findings)
    assert ("Findings" in text) == bool(findings)


def test_a_module_of_another_game_is_only_checked_and_keeps_its_secrets(tmp_path):
    club = Club(tmp_path)
    first = club.open("Ann").move("u1", WEST).end("1.vlog")
    bob = club.open("Bob", first).move("u2", EAST).draw().begin()
    shell = Shell(club.module_path).open(bob.say("dice 3 hunter2-bob").draw().undo().roll(4).end("2.vlog"))
    assert "Unit 2 moved from West to East" in shell.text and "rules of this game were not checked" in shell.text
    assert "Draw undone" not in shell.text and "Draw undone" in shell.step().text
    assert not any(card in shell.text for card in CARDS.values())
    assert {row.kind for row in shell.rows} == {"text"}

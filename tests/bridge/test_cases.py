"""Every case that VASSAL recorded: the practice games, further actions, and the modules of other habits."""

import re

from parsers import read_log, read_module
from tests.cases import ABB, FIXTURES, but_stale, cases, dumped, standing

# Its recording leaves out the cell that turns Active, as players often do.
WITHOUT_UPKEEP = FIXTURES / "abb" / "undeclared.vlog"


def right_position(case):
    pieces, properties = standing(case.file(".played.vlog"), case.module)
    pieces["Active"] += case.file() == WITHOUT_UPKEEP
    return +pieces, properties


@cases()
def test_status_and_numbers(case, cli):
    run = cli("resolve", case.file(), "--json")
    action = run.json["actions"][-1]
    found = {"status": action["status"], "actions": len(run.json["actions"]), **action["facts"]}
    expected = {key: value for key, value in case.expected.items() if key not in ("note", "misplay_is", "mentions")}
    assert {key: found.get(key) for key in expected} == expected
    assert re.search(case.expected.get("mentions", ""), action["reasons"][0]["text"] if action["reasons"] else "", re.I)
    assert run.status == (action["status"] == "illegal")
    assert bool(run.json["overlay"]) == any(other["status"] == "resolved" for other in run.json["actions"])


@cases(".after.json")
def test_played_log_ends_in_the_engines_position(case):
    position = read_log(case.file(".played.vlog")).position(read_module(case.module))
    named = [piece for piece in position.pieces.values() if position.name(piece).strip()]
    ours, theirs = standing(case.file(".played.vlog"), case.module), dumped(case.file(".after.json"))
    assert ours[1] == theirs[1]
    assert ours[0].total() == theirs[0].total()
    assert (ours[0] & theirs[0]).total() >= len(named)


@cases(".played.vlog")
def test_overlay_makes_the_right_moves_and_leaves_nothing_pending(case, cli, tmp_path):
    for flags in ([], ["--short"]):
        resolved = cli("resolve", case.file(), "--json", "-o", tmp_path / "overlay.vlog", *flags).json
        overlay = resolved["overlay"]
        assert but_stale(standing(overlay, case.module), resolved) == but_stale(right_position(case), resolved)
        again = cli("resolve", overlay, "--module", case.module, "--json").json
        assert (again["actions"], again["overlay"]) == ([], None)
        for files in ([overlay], [case.file(), overlay]):
            verified = cli("verify", *files, "--module", case.module, "--json").json
            assert verified["findings"] == []
            assert {action["verdict"] for action in verified["actions"]} == {"agrees"}


@cases(".played.vlog")
def test_played_log_agrees(case, cli):
    verified = cli("verify", case.file(".played.vlog"), "--json")
    assert (verified.status, verified.json["findings"]) == (0, [])
    assert {action["verdict"] for action in verified.json["actions"]} == {"agrees"}
    assert cli("resolve", case.file(".played.vlog"), "--json").json["actions"] == []


@cases(".misplayed.vlog")
def test_misplayed_log_differs_and_is_put_right(case, cli):
    verified = cli("verify", case.file(".misplayed.vlog"), "--json")
    if "assault" in case.name:  # The number that an assault hits on is unconfirmed.
        assert (verified.status, verified.json["actions"][-1]["verdict"]) == (0, "cannot_tell")
        return
    assert (verified.status, [finding["kind"] for finding in verified.json["findings"]]) == (1, ["wrong_result"])
    overlay = cli("resolve", case.file(".misplayed.vlog"), "--json").json["overlay"]
    assert standing(overlay, case.module) == standing(case.file(".played.vlog"), case.module)
    assert cli("verify", overlay, "--module", case.module, "--json").json["findings"] == []


def test_a_save_resolves_with_a_declaration_and_dice(cli):
    save = FIXTURES / "abb" / "before-engage.vsav"
    overlay = cli("resolve", save, "--declare", "Senate attack Tampere +4", "--dice", "3", "--json").json["overlay"]
    assert standing(overlay, ABB) == dumped(FIXTURES / "abb" / "engage.after.json")
    assert cli("verify", save, overlay, "--json").json["findings"] == []

import os
import subprocess
import sys

import pytest

from tests.parsers import build as b
from tests.parsers.build import xml

ENGAGE = b.FIXTURES / "abb" / "engage.played.vlog"


def write_game(folder, password="hunter2", cards=("Ace", "King", "Jack"), order=(3, 4), spy=(5, 5), note="north"):
    boards = [b.board(xml("ZonedGrid", b.zone("Town", 0, 0, 50, 50), b.zone("Field", 50, 0, 99, 50)))]
    value = xml("GlobalProperty", name="Owner")
    b.write_module(folder / "m.vmod", value, b.game_map(boards=boards), b.game_map(name="Reds", kind="PlayerHand"))
    position = [
        *(f"PLAYER\t{password}\tAnn\tReds", f"PNOTE\t{password}\t{note}", f"GlobalProperty\t;Owner;{password};Module"),
        *(b.piece(1), b.piece(2), b.piece(6, note, b.invisible(password), at=spy), b.piece(7, note, b.mask(password))),
        *(b.piece(3 + n, name, on="Reds", at=spy) for n, name in enumerate(cards)),
        b.deck(9, "Cards", *order, at=(500, 500)),
    ]
    steps = [
        b.move(1, (60, 5), password=password),
        f"CHAT&lt;Ann&gt; - oops, {password}",
        b.move(6, (spy[0] + 50, 5), password=password),
        b.move(order[-1], spy, on="Reds", password=password),
    ]
    return b.write_log(folder / "turn.vlog", position, steps)


def test_json(cli, tmp_path):
    unit = {"basic_name": "Unit", "name": "Unit", "map": "Main", "deck": None}
    assert cli("inspect", write_game(tmp_path), "--json").json == {
        "steps": 4,
        "hidden": 5,
        "properties": {"Owner": "[password]"},
        "pieces": [
            {"id": "1", **unit, "x": 60, "y": 5, "zone": "Field", "location": "Field"},
            {"id": "2", **unit, "x": 0, "y": 0, "zone": "Town", "location": "Town"},
        ],
    }


def test_text_by_place_at_a_step(cli, tmp_path):
    assert cli("inspect", write_game(tmp_path), "--step", 0).out.splitlines() == [
        *("turn.vlog, after step 0 of 4: 7 pieces", ""),
        *("Main", "  Cards: 2 hidden pieces", "  Town: 2 × Unit, 1 hidden piece", ""),
        *("Reds", "  1 hidden piece", ""),
        *("Invisible: 1 piece", ""),
        *("Properties", "  Owner = [password]"),
    ]


@pytest.mark.parametrize("command", ["inspect", "inspect --json", "transcript", "transcript --markdown"])
def test_two_files_that_differ_only_in_secrets_give_the_same_output(cli, tmp_path, command):
    one = cli(*command.split(), write_game(tmp_path / "one"))
    other = write_game(tmp_path / "two", "swordfish", ("Ten", "Nine", "Two"), (5, 3), (70, 9), "south")
    assert one.status == 0
    assert one == cli(*command.split(), other)


def test_without_a_module(cli, tmp_path):
    run = cli("inspect", b.write_log(tmp_path / "a" / "b" / "c" / "a.vsav", [b.piece(1, at=(3, 4))]))
    assert (run.status, run.out.splitlines()[-1]) == (0, "  (3, 4): Unit")
    assert '"Game" was not found' in run.err


def test_another_version_and_engine_oddities_are_warnings(cli, tmp_path):
    b.write_module(tmp_path / "m.vmod", b.game_map(), version="2")
    run = cli("inspect", b.write_log(tmp_path / "a.vlog", [b.piece(1)], [b.move(2, (1, 1))]), "--json")
    assert (run.status, len(run.json["pieces"])) == (0, 1)
    assert "made with Game 1" in run.err
    assert "not in the game" in run.err


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(["--step", 99], "no step 99"), (["--max-size", 0], "--max-size"), (["--module", ENGAGE], "no module")],
)
def test_an_error_is_one_line_and_status_2(cli, arguments, cause):
    run = cli("inspect", ENGAGE, "--json", *arguments)
    assert (run.status, run.out, run.err.count("\n")) == (2, "", 1)
    assert cause in run.err


def python(*arguments, **environment):
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, check=True, env=os.environ | environment, cwd=b.FIXTURES.parent)


def test_json_imports_nothing_heavy():
    report = python("-X", "importtime", "-m", "bridge", "inspect", ENGAGE, "--json").stderr.decode()
    imported = {line.rpartition("|")[2].strip().partition(".")[0] for line in report.splitlines()}
    assert "lxml" in imported
    assert not imported & {"pydantic", "rich", "PIL"}


def test_a_windows_console(tmp_path):
    path = b.write_log(tmp_path / "a.vsav", [b.piece(1, "Häme 騎\x07")])
    assert b"H\xe4me \\u9a0e" in python("-m", "bridge", "inspect", path, PYTHONIOENCODING="cp1252").stdout

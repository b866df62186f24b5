"""What the shells and consoles of Windows do to a command."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.cases import ABB, FIXTURES


@pytest.fixture
def folder(tmp_path):
    (folder := tmp_path / "Jörg's games [1918]").mkdir()
    for path in (ABB, *(FIXTURES / "abb" / "pbem" / "honest" / f"turn-{turn}.vlog" for turn in (1, 2))):
        shutil.copy(path, folder)
    return folder


@pytest.mark.parametrize(
    "typed", [["{}/*.vlog", "--json"], ["{}/turn-?.vlog", "--json"], ['{}"', "--json"], ['{}" --json']]
)
def test_wildcards_and_a_quote_after_a_backslash(cli, folder, typed):
    assert cli("verify", *(word.format(folder) for word in typed)).json["order"] == ["turn-1.vlog", "turn-2.vlog"]


def test_a_wildcard_that_matches_nothing_is_named(cli, folder):
    run = cli("verify", folder / "*.vsav")
    assert (run.status, "*.vsav" in run.err, "There is no file" in run.err) == (2, True, True)


@pytest.mark.parametrize("code_page", ["cp1252", "cp437", "cp932"])
def test_output_in_a_code_page(code_page, hame):
    log = hame.begin("Player Two").say("Привет ⚔").end()
    command = [sys.executable, "-m", "bridge", "transcript", log, "--module", ABB]
    run = subprocess.run(command, capture_output=True, env=os.environ | {"PYTHONIOENCODING": code_page})
    assert (run.returncode, run.stderr, "Player Two: " in run.stdout.decode(code_page)) == (0, b"", True)


@pytest.mark.skipif(sys.platform != "win32", reason="only Windows lets a program hold a file")
def test_files_that_another_program_holds(cli, folder):
    import _winapi

    log, out = shutil.copy(FIXTURES / "abb" / "engage.vlog", folder), folder / "out.vlog"
    cli("resolve", log, "-o", out)
    before = set(folder.iterdir())
    for held, shared in ((log, 0), (out, 1)):
        handle = _winapi.CreateFile(str(held), _winapi.GENERIC_READ, shared, 0, _winapi.OPEN_EXISTING, 0, 0)
        run = cli("resolve", log, "-o", out)
        _winapi.CloseHandle(handle)
        assert (run.status, "program that holds it" in run.err, set(folder.iterdir())) == (2, True, before)
    assert cli("resolve", log, "-o", out).status == 0

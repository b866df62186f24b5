"""Nothing is lost: we replace only what we wrote for the same source."""

import errno
import os
import shutil
import subprocess
import sys

import pytest

from tests.cases import ABB, FIXTURES

ENGAGE, TRAIN = (FIXTURES / "abb" / f"{name}.vlog" for name in ("engage", "train"))
HONEST = FIXTURES / "abb" / "pbem" / "honest"
FIRST = FIXTURES / "released" / "9e6f124"


@pytest.mark.parametrize(("command", "ending"), [("resolve", ".vlog"), ("annotate", ".vlog"), ("report", ".html")])
@pytest.mark.parametrize("theirs", [FIRST / "abb-profile.toml", FIRST / "rules.toml", TRAIN, ENGAGE, ABB])
def test_no_file_of_the_players_is_replaced(cli, tmp_path, command, ending, theirs):
    out = shutil.copy(theirs, tmp_path / f"mine{ending}")
    run = cli(command, ENGAGE, "-o", out)
    assert (run.status, out.name in run.err, out.read_bytes()) == (2, True, theirs.read_bytes())


@pytest.mark.parametrize(("command", "ending"), [("resolve", ".vlog"), ("annotate", ".vlog"), ("report", ".html")])
def test_a_command_runs_again_but_leaves_the_output_of_another_source(cli, tmp_path, command, ending):
    out = tmp_path / f"out{ending}"
    other = FIXTURES / "toi" / "normal.vlog" if command == "report" else TRAIN
    assert [cli(command, log, "-o", out).status for log in (ENGAGE, ENGAGE, other)] == [0, 0, 2]


def test_an_overlay_of_the_first_release_is_replaced_by_one_of_either_length(cli, tmp_path):
    out = shutil.copy(FIRST / "abb-overlay.vlog", tmp_path)
    assert [cli("resolve", ENGAGE, "-o", out, *flags).status for flags in (["--short"], [])] == [0, 0]
    assert cli("annotate", ENGAGE, "-o", out).status == 2


def test_logs_of_one_name_each_keep_their_overlay(cli, tmp_path):
    overlays = []
    for log in (ENGAGE, TRAIN, ENGAGE):
        overlays += [
            cli("resolve", shutil.copy(log, tmp_path / "turn.vlog"), "--module", ABB, "--json").json["overlay"]
        ]
    assert overlays[0] == overlays[2] != overlays[1]


def test_an_annotated_game_among_its_logs_grows_with_them(cli, tmp_path):
    sizes = []
    for turn in (1, 2):
        shutil.copy(HONEST / f"turn-{turn}.vlog", tmp_path)
        assert cli("annotate", tmp_path, "--module", ABB, "-o", tmp_path / "game.vlog").status == 0
        sizes.append((tmp_path / "game.vlog").stat().st_size)
    assert sizes[0] < sizes[1]
    assert cli("annotate", tmp_path / "turn-1.vlog", "-o", tmp_path / "game.vlog").status == 2


@pytest.mark.parametrize(("number", "cure"), [(errno.ENOSPC, "make room"), (errno.EACCES, "close any program")])
def test_a_failed_write_keeps_the_old_file_and_leaves_no_litter(cli, tmp_path, monkeypatch, number, cure):
    def fail(_):
        raise OSError(number, os.strerror(number))

    cli("resolve", ENGAGE, "-o", out := tmp_path / "out.vlog")
    before = out.read_bytes()
    monkeypatch.setattr(os, "fsync", fail)
    run = cli("resolve", ENGAGE, "--short", "-o", out)
    assert (run.status, cure in run.err, list(tmp_path.iterdir()), out.read_bytes()) == (2, True, [out], before)


@pytest.mark.parametrize(("log", "status"), [("engage.played.vlog", 0), ("engage.misplayed.vlog", 1)])
def test_a_reader_that_leaves_changes_no_exit_status(log, status):
    reading, writing = os.pipe()
    os.close(reading)
    command = [sys.executable, "-m", "bridge", "verify", ENGAGE.with_name(log)]
    run = subprocess.run(command, stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (run.returncode, run.stderr) == (status, b"")

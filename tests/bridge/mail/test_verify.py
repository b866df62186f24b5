import gc
import random
import shutil
import sys

import pytest

from bridge.mail import survey
from parsers import Log
from tests.bridge.mail.club import EAST, WEST, kinds
from tests.engine import needs_engine, play
from tests.parsers import build
from tests.parsers.build import CORPUS, FIXTURES, needs_corpus

PBEM = FIXTURES / "abb" / "pbem"
FIRST = PBEM / "honest" / "turn-1.vlog"


def test_the_honest_practice_game(cli):
    run = cli("verify", PBEM / "honest", "--json")
    assert (run.status, run.json["findings"]) == (0, [])
    assert run.json["order"] == ["turn-1.vlog", "turn-2.vlog", "turn-10.vlog"]
    assert [(dice["player"], dice["counts"]) for dice in run.json["dice"]] == [("Player Two", [0, 1, 0, 0, 0, 0])]


@pytest.mark.parametrize(
    ("paths", "kind"),
    [
        (["edited"], "position_changed"),
        (["rerolled"], "roll_undone"),
        (["typed-die"], "typed_roll"),
        (["declared-late"], "declared_after_roll"),
        (["forked", "honest/turn-2.vlog"], "fork"),
    ],
)
def test_each_practice_fault(cli, paths, kind):
    run = cli("verify", FIRST, *(PBEM / path for path in paths), "--json")
    assert (run.status, [finding["kind"] for finding in run.json["findings"]]) == (1, [kind])


def test_the_practice_interruption_is_a_note(cli):
    run = cli("verify", FIRST, PBEM / "interrupted", "--json")
    assert (run.status, run.json["findings"]) == (0, [])
    assert any("drops steps 3 to 4 of turn-1.vlog" in note for note in run.json["notes"])


@needs_corpus
@pytest.mark.parametrize("game", ["hannibal", "nevsky", "ragnarok", "red-dust-rebellion"])
def test_real_games_under_scrambled_names(tmp_path, game):
    logs = sorted((CORPUS / game / "game").glob("*.vlog"), key=lambda path: int(path.stem.split("-")[1]))
    chance = random.Random(game)
    copies = [tmp_path / f"{chance.getrandbits(32):x}" for _ in range(len(logs) + 1)]
    for source, copy in zip([*(CORPUS / game).glob("*.vsav"), *logs], copies, strict=True):
        shutil.copy(source, copy)
    found = survey([tmp_path], CORPUS / game / "module.vmod")
    assert (found.order, found.findings) == (copies, [])
    assert not any(gap.by_module for gap in found.gaps)


@needs_engine
def test_steps_keep_their_identity_when_vassal_logs_them_again(tmp_path):
    second = PBEM / "honest" / "turn-2.vlog"
    play(
        FIXTURES / "abb" / "abb-stand-in.vmod",
        ("player", "Player One", "hunter2-reds"),
        *(("load", second), ("log", tmp_path / "3.vlog"), ("step", 5), ("undo",), ("undo",), ("undo",), ("step",)),
        *(("move", "Reds Cell@Available Forces Reds", "Main Map", 1051, 2328), ("endlog",)),
    )
    found = survey([FIRST, second, tmp_path / "3.vlog"])
    assert (found.findings, found.notes, found.dice[0].rolled) == ([], [], 1)
    assert [leg.last - leg.first for leg in found.legs] == [4, 10, 1]


def test_a_clean_game_is_consistent_and_never_fair(cli):
    run = cli("verify", PBEM / "honest")
    assert "Consistent" in run.out and "fair" not in run.out.lower()
    assert (run.status, run.err) == (0, "")


def test_names_stay_text_and_changes_get_a_line_each(cli, club):
    one = club.open("Ann").move("u0", WEST).end("[red]1.vlog")
    club.open("Bob", one).move("u0", EAST).score("[/b] \x07").begin().flip("u1").end("2.vlog")
    run = cli("verify", club.folder)
    assert run.status == 1
    assert {'Score changed from "0" to "[/b]  "', "Unit 0 moved from West to East"} <= {
        *map(str.strip, run.out.split("\n"))
    }
    assert "[red]1.vlog" in run.out


def test_other_things_in_the_folder_are_passed_over(club):
    one = club.open("Ann").move("u0", WEST).end("1.vlog")
    two = club.open("Bob", one).flip("u1").end("2.vlog")
    build.write(club.folder / "mailed.zip", build.zipped({"2.vlog": two.read_bytes()}))
    two.unlink()
    for name, content in {
        "notes.txt": b"Hello",
        "aid.docx": build.zipped({"a": "", "b": ""}),
        "._1.vlog": b"\0",
    }.items():
        build.write(club.folder / name, content)
    shutil.copy(club.module_path, club.folder)
    found = survey([club.folder])
    assert ([path.name for path in found.order], found.findings) == (["1.vlog", "mailed.zip"], [])


@pytest.mark.parametrize("name", ["2.vlog", "Turn 1.2"])
def test_a_damaged_file_among_good_ones_is_a_finding(cli, club, name):
    build.write(club.folder / name, club.open("Ann").move("u0", WEST).end("1.vlog").read_bytes()[:200])
    run = cli("verify", club.folder, "--json")
    assert (run.status, [(f["kind"], f["file"]) for f in run.json["findings"]]) == (1, [("unreadable", name)])


@pytest.mark.parametrize(("content", "words"), [(None, "no save or log"), (b"", "is empty")])
def test_nothing_readable_is_an_error(cli, tmp_path, content, words):
    if content is not None:
        build.write(tmp_path / "1.vlog", content)
    run = cli("verify", tmp_path, "--json")
    assert (run.status, run.out) == (2, "")
    assert words in run.err


def test_a_bad_module_is_an_error_and_no_fault_of_a_log(cli, club):
    run = cli("verify", club.open("Ann").flip("u0").end("1.vlog"), "--module", club.start)
    assert run.status == 2 and "start.vsav" in run.err


def test_without_the_module_the_check_goes_on_and_says_so(club):
    one = club.open("Ann").roll(2).undo().move("u0", WEST).end("1.vlog")
    club.open("Bob", one).draw().begin().flip("u1").end("2.vlog")
    club.module_path.unlink()
    found = survey([club.folder])
    assert kinds(found) == ["roll_undone", "position_changed"]
    assert "beside the logs" in found.notes[0] and "Eclipse" not in found.findings[1].message


def test_a_terminal_gets_a_progress_bar_on_standard_error(cli, club, monkeypatch):
    club.open("Ann").flip("u0").end("1.vlog")
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    run = cli("verify", club.folder, "--json")
    assert "1/1" in run.err and run.json["order"] == ["1.vlog"]


def test_logs_are_let_go_as_they_are_read(club):
    path = None
    for turn in range(4):
        path = club.open("Ann", path).move("u0", (turn, 200)).end(f"{turn}.vlog")
    held = []

    def count(done, total):
        held.append(sum(isinstance(thing, Log) and thing.path.parent == club.folder for thing in gc.get_objects()))

    survey([club.folder], progress=count)
    assert held == [0] * 4


def test_an_unknown_game_says_once_that_its_rules_were_not_checked(cli, club):
    log = club.open("Ann").roll(1).roll(2).roll(3).end("1.vlog")
    assert [entry["reason"] for entry in cli("verify", log, "--json").json["unchecked"]] == [
        "The rules of this game were not checked."
    ]
    assert cli("verify", log).out.count("not checked") == 1

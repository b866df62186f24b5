"""Where the check of the files meets the rulings."""

import shutil

import pytest

from benchmarks.verifying import saved
from bridge.events import prefixes
from parsers import read_log, read_module
from parsers.writer import extend
from tests.bridge.mail.club import annotate, kinds, verify
from tests.parsers.build import FIXTURES, write

MODULES = {"abb": FIXTURES / "abb" / "abb-stand-in.vmod", "toi": FIXTURES / "toi" / "toi-stand-in.vmod"}
PBEM = ["honest", "declared-late", "rerolled", "typed-die"]
CASES = ["abb/engage", "abb/train", "abb/two-spaces", "abb/six-fails", "abb/undeclared", "toi/normal", "toi/combined"]


@pytest.fixture
def table(tmp_path, cli):
    """Puts a practice log in a folder of its own, with a save of where it starts."""

    class Table:
        folder = tmp_path / "game"

        def __init__(self, case):
            self.module = MODULES[case[:3]]
            self.log = write(self.folder / "turn.vlog", (FIXTURES / f"{case}.vlog").read_bytes())
            self.save("start.vsav", self.log, 0)

        def save(self, name, path, step=None):
            log = read_log(path)
            return write(self.folder / name, extend(saved(log.position(read_module(self.module), step), log), []))

        def resolve(self, name, *flags):
            assert cli("resolve", self.log, "--module", self.module, "-o", self.folder / name, *flags).status == 0
            return self.folder / name

        def verify(self):
            return verify([self.folder], self.module)

    return Table


def verdicts(game):
    return {ruling.verdict for ruling in game.rulings}


@pytest.mark.parametrize("case", CASES)
def test_a_player_who_follows_an_overlay_is_never_accused_whichever_files_they_send(table, case):
    game = table(case)
    whole = game.resolve("whole.vlog")
    game.resolve("short.vlog", "--short")
    game.save("end.vsav", whole)
    write(game.folder / "noted.vlog", annotate([whole], game.module))
    for withheld in ("nothing", "turn.vlog", "noted.vlog", "whole*"):
        for path in game.folder.glob(withheld):
            path.unlink()
        result = game.verify()
        assert (result.findings, verdicts(result)) == ([], {"agrees"}), withheld


def test_a_short_overlay_alone_lists_what_runs_as_it_opens(table):
    game = table("abb/half-played")
    game.resolve("short.vlog", "--short")
    game.log.unlink()
    assert any("run as it opens" in str(note) and "Reds Cell moved" in str(note) for note in game.verify().notes)


def test_a_short_overlay_without_a_right_result_is_not_trusted(table):
    game = table("abb/engage.misplayed")
    write(game.log, extend(read_log(game.log), [], short=True))
    assert sorted(kinds(game.verify())) == ["position_changed", "wrong_result"]


def test_two_overlays_with_other_dice_are_a_fork(table):
    game = table("abb/no-roll-yet")
    game.resolve("a.vlog", "--dice", "1")
    assert (game.verify().findings, verdicts(game.verify())) == ([], {"agrees"})
    game.resolve("b.vlog", "--dice", "6")
    assert kinds(game.verify()) == ["fork"]


@pytest.mark.parametrize("case", ["abb/engage", "toi/normal"])
def test_a_result_made_between_two_logs_is_a_note(table, case):
    game = table(case)
    overlay = game.resolve("overlay.vlog")
    game.save("next.vsav", overlay)
    overlay.unlink()
    result = game.verify()
    assert (result.findings, verdicts(result)) == ([], {"agrees"})
    assert any("The result of a roll was made after turn.vlog" in str(note) for note in result.notes)


def test_what_was_played_stands_beside_what_is_right(cli):
    run = cli("verify", FIXTURES / "abb" / "engage.misplayed.vlog")
    rows = [" ".join(line.split()) for line in run.out.splitlines()]
    assert run.status == 1
    assert {"Played By the rules", "(nothing) Senate cell from Tampere to Available"} <= set(rows)
    assert "Player Two: hits 3, against 2.5 expected, in 1 action." in rows


def test_strength_comes_before_the_roll_the_result_after_it_and_the_verdict_last(tmp_path):
    noted = read_log(write(tmp_path / "noted.vlog", annotate([FIXTURES / "abb" / "engage.misplayed.vlog"])))
    chat = [line for step in noted.steps for line in step.chat]
    marked = ("attack Tampere", "strength 5", "Odds", "Grey Die", "Rolled 3", "Prisoners of War *", "moves differ")
    places = [next(n for n, line in enumerate(chat) if words in line) for words in marked]
    assert places == sorted(places)
    assert sum("not made" in line for line in chat) == 1


@pytest.mark.parametrize(
    "path",
    [*sorted(FIXTURES.glob("???/*.misplayed.vlog")), *(FIXTURES / "abb" / "pbem" / name for name in PBEM)],
    ids=lambda path: path.name,
)
def test_annotating_twice_changes_nothing(tmp_path, path):
    module = MODULES["toi" if path.parent.name == "toi" else "abb"]
    once = write(tmp_path / "once.vlog", annotate([path], module))
    assert any(line.startswith(prefixes.NOTE) for step in read_log(once).steps for line in step.chat)
    assert annotate([shutil.copy(once, tmp_path / "renamed.vlog")], module) == once.read_bytes()

import json

import pytest

from bridge.events import prefixes
from bridge.events.facts import meaning_of
from bridge.mail import survey
from bridge.show.annotated import annotated_log
from parsers import read_log
from parsers.commands import Chat
from tests.bridge.mail.club import EAST, WEST, annotate, kinds, overlay, verify
from tests.bridge.mail.test_whole_games import play_game
from tests.engine import needs_engine, play
from tests.parsers.build import CORPUS, FIXTURES, needs_corpus, write

PBEM = FIXTURES / "abb" / "pbem"


def players_steps(path):
    return [step.raw for step in read_log(path).record if not any(line.startswith(prefixes.ANY) for line in step.chat)]


def test_remarks_follow_their_steps_and_the_players_steps_stay(cli, club, tmp_path):
    log = club.open("Ann").roll(1).undo().roll(6).move("u0", WEST).end("1.vlog")
    before = log.read_bytes()
    assert cli("annotate", log, "-o", tmp_path / "out.vlog").status == 0
    steps = read_log(tmp_path / "out.vlog").steps
    assert steps[0].chat == [prefixes.NOTE + "1 finding in the logs. The rules of this game were not checked."]
    assert steps[2].chat == ["*| Referee's note: Undo took back a roll of 1 by Ann."]
    assert "Ann: 2 dice with 6 sides" in steps[-1].chat[0]
    assert players_steps(tmp_path / "out.vlog") == players_steps(log)
    assert log.read_bytes() == before


def test_an_overlays_remarks_stay_and_old_notes_go(club, tmp_path):
    log = club.open("Ann").do(Chat(prefixes.NOTE + "All is well")).move("u0", WEST).end("1.vlog")
    out = write(tmp_path / "out.vlog", annotate([overlay(club, log, "overlay.vlog")]))
    chat = [line for step in read_log(out).steps for line in step.chat if line.startswith(prefixes.ANY)]
    assert chat[1:] == ["*| Referee: Unit 9 retreats"]


def test_remarks_hold_no_markup_and_no_password(club, tmp_path):
    one = club.open("Ann").move("u0", WEST).end("1.vlog")
    club.open("Bob", one).score("hunter2-ann <x> \\!").begin().flip("u1").end("2.vlog")
    finding = read_log(write(tmp_path / "out.vlog", annotate([club.folder]))).steps[3].chat
    assert "[password] &lt;x&gt; &#92;" in finding[0]


@pytest.mark.parametrize("fault", [None, "position_changed", "deck_reordered", "roll_undone", "fork"])
@pytest.mark.parametrize("seed", [1, 2, 3])
def test_a_joined_game_ends_alike_and_annotating_it_again_changes_nothing(club, tmp_path, seed, fault):
    play_game(club, seed, fault)
    before = survey([club.folder])
    joined = write(tmp_path / "joined.vlog", annotate([club.folder]))
    last = read_log(before.legs[-1].path)
    assert meaning_of(read_log(joined).position(club.module)) == meaning_of(last.position(club.module))
    assert annotate([joined]) == joined.read_bytes()
    after = survey([club.folder, joined])
    assert (after.findings, after.legs, after.dice) == (before.findings, before.legs, before.dice)


def test_a_log_its_overlay_and_their_copies_are_one_clean_game(club):
    one = club.open("Ann").roll(3).move("u0", WEST).end("1.vlog")
    two = club.open("Bob", overlay(club, one, "1-overlay.vlog")).roll(2).move("u1", EAST).end("2.vlog")
    write(club.folder / "all.vlog", annotate([club.folder]))
    noted = write(club.folder / "0-noted.vlog", annotate([two]))
    club.replay("Ann", noted).flip("u2").end("3.vlog")
    found = survey([club.folder])
    assert (found.findings, found.notes) == ([], [])
    assert [leg.path.name for leg in found.legs] == ["1.vlog", "1-overlay.vlog", "2.vlog", "3.vlog"]


def test_a_joined_replay_alone_shows_that_a_seam_changes_the_position(club, tmp_path):
    one = club.open("Ann").move("u0", WEST).end("1.vlog")
    club.open("Bob", one).flip("u1").begin().move("u2", EAST).end("2.vlog")
    found = survey([write(tmp_path / "joined.vlog", annotate([club.folder]))])
    assert kinds(found) == ["position_changed"] and "Tired Unit 1" in found.findings[0].message


def test_one_log_can_be_annotated_as_part_of_its_game(club, tmp_path):
    one = club.open("Ann").move("u0", WEST).end("1.vlog")
    two = club.open("Bob", one).flip("u1").begin().move("u2", EAST).end("2.vlog")
    out = write(tmp_path / "out.vlog", annotated_log(verify([club.folder]), read_log(two)))
    assert "Tired Unit 1" in read_log(out).steps[1].chat[0]
    assert players_steps(out) == players_steps(two)


@pytest.mark.parametrize("target", ["game/1.vlog", "game/../game/1.vlog", "game.vmod"])
def test_an_input_is_never_overwritten(cli, club, tmp_path, target):
    club.open("Ann").move("u0", WEST).end("1.vlog")
    before = (tmp_path / target).read_bytes()
    assert cli("annotate", club.folder, "-o", tmp_path / target).status == 2
    assert (tmp_path / target).read_bytes() == before


def play_joined(module, games, tmp_path):
    """Each game is its files and the last of them. VASSAL must end where that one does, with the same stacks."""
    lines = []
    for n, (paths, last) in enumerate(games):
        joined = write(tmp_path / f"{n}.vlog", annotate(paths, module))
        for name, file in (("joined", joined), ("last", last)):
            lines += [("load", file.absolute()), ("step",), ("dump", tmp_path / f"{n}-{name}.json")]
    play(module, *lines)
    for n in range(len(games)):
        joined, last = (json.loads((tmp_path / f"{n}-{name}.json").read_bytes()) for name in ("joined", "last"))
        assert joined["pieces"] == last["pieces"]
        assert joined["properties"] == last["properties"]


@needs_engine
def test_vassal_plays_the_practice_game_annotated_and_joined(tmp_path):
    first = PBEM / "honest" / "turn-1.vlog"
    answers = [PBEM / folder / "turn-2.vlog" for folder in ("edited", "interrupted", "rerolled")]
    games = [([PBEM / "honest"], PBEM / "honest" / "turn-10.vlog"), *(([first, log], log) for log in answers)]
    alone = FIXTURES / "abb" / "engage.misplayed.vlog"
    play_joined(FIXTURES / "abb" / "abb-stand-in.vmod", [*games, ([alone], alone)], tmp_path)


@needs_engine
def test_vassal_plays_an_annotated_fire(tmp_path):
    logs = [FIXTURES / "toi" / name for name in ("normal.misplayed.vlog", "combined.played.vlog")]
    play_joined(FIXTURES / "toi" / "toi-stand-in.vmod", [([log], log) for log in logs], tmp_path)


@needs_engine
@needs_corpus
@pytest.mark.parametrize(
    ("game", "turns"), [("hannibal", 2), ("nevsky", 3), ("ragnarok", 3), ("red-dust-rebellion", 10)]
)
def test_vassal_plays_real_games_joined(tmp_path, game, turns):
    logs = [CORPUS / game / "game" / f"turn-{n}.vlog" for n in range(1, turns + 1)]
    # Without a log in the middle, the bridging step has to make a whole turn's changes.
    games = [(logs, logs[-1]), *([([logs[0], logs[-1]], logs[-1])] if turns > 2 else [])]
    play_joined(CORPUS / game / "module.vmod", games, tmp_path)


@pytest.mark.parametrize("fault", [None, "position_changed", "deck_reordered", "roll_undone", "fork"])
def test_a_joined_game_has_the_findings_of_its_logs(club, tmp_path, fault):
    play_game(club, 1, fault)
    joined = write(tmp_path / "joined.vlog", annotate([club.folder]))
    assert kinds(survey([joined])) == kinds(survey([club.folder])) == [fault] * bool(fault)

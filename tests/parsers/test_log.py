import pytest

from parsers import FileError, read_log
from parsers.commands import Unknown
from tests.parsers import build as b

ROLL = "* Die = 4"


def steps(tmp_path, *listed):
    return read_log(b.write_log(tmp_path / "a.vlog", [b.piece(1), b.piece(2)], listed)).steps


def undoes(found):
    return {step.number: step.undoes.number for step in found if step.undoes}


def test_nested_commands_are_one_step(tmp_path):
    found = steps(tmp_path, ["CHATa", "CHATb", "null", "CHATc"], "null", "CHATd")
    assert [(step.number, step.chat) for step in found] == [(1, ["a", "b", "c"]), (2, ["d"])]


def test_a_step_may_span_the_slices_of_a_large_file(tmp_path):
    lines = [letter * 700_000 for letter in "abcd"]
    assert [step.chat for step in steps(tmp_path, [f"CHAT{line}" for line in lines], "CHATe")] == [lines, ["e"]]


def test_a_position_at_each_step(tmp_path):
    data = b.game([b.piece(1)], [b.move(1, (2, 2))]).replace(b"end_save", b"end_save\x1b" + b.move(1, (1, 1)).encode())
    log = read_log(b.write(tmp_path / "a.vlog", data))
    positions = (log.saved_position(), log.position(step=0), log.position(step=1), log.position())
    assert [position.pieces["1"].point for position in positions] == [(0, 0), (1, 1), (2, 2), (2, 2)]
    with pytest.raises(FileError, match="no step 2; choose one from 0 to 1"):
        log.position(step=2)


@pytest.mark.parametrize("text", ["CUSTOM\tx", "M/1/Main/x/y", "+/1", "SPP\ta\tb\tc\t1", "SHOW_RESULTS\tDie\tx"])
def test_what_we_cannot_decode_stays_text(tmp_path, text):
    assert steps(tmp_path, text)[0].commands == [Unknown(text)]


def test_saved_boards(tmp_path):
    position = ["CHATBoardPicker\t", b.piece(1), "MainBoardPicker\tA/rev\t0\t0\tB\t1\t0"]
    log = read_log(b.write_log(tmp_path / "a.vlog", position))
    assert log.saved_boards == log.saved_position().boards
    assert [(laid.name, laid.reversed) for laid in log.saved_boards["Main"]] == [("A", True), ("B", False)]


@pytest.mark.parametrize("echo", ["* UNDO: ", "* Annulation: ", "* 巻き戻し: "])
@pytest.mark.parametrize("marks", [b.undo, lambda command: [command]], ids=["marked", "old style"])
def test_an_undo_is_found_by_its_echo(tmp_path, echo, marks):
    found = steps(tmp_path, f"CHAT{ROLL}", f"CHAT{ROLL}", marks(f"CHAT{echo}{ROLL}"))
    assert undoes(found) == {3: 2}
    assert [step.stands for step in found] == [True, False, False]


def test_silent_undos_go_back_one_by_one(tmp_path):
    moves = [b.move(1, (1, 1)), b.move(2, (2, 2))]
    assert undoes(steps(tmp_path, *moves, b.undo(b.move(2, (0, 0))), b.undo(b.move(1, (0, 0))))) == {3: 2, 4: 1}


def test_undoing_an_undo_brings_the_step_back(tmp_path):
    once, twice = b.undo(f"CHAT* UNDO: {ROLL}"), b.undo(f"CHAT* UNDO: * UNDO: {ROLL}")
    assert [step.stands for step in steps(tmp_path, f"CHAT{ROLL}", once, twice)] == [True, False, False]
    assert undoes(steps(tmp_path, f"CHAT{ROLL}", once, twice, once)) == {2: 1, 3: 2, 4: 1}


def test_typing_an_echo_undoes_nothing(tmp_path):
    assert all(step.stands for step in steps(tmp_path, f"CHAT{ROLL}", f"CHAT&lt;Ann&gt; - * UNDO: {ROLL}"))

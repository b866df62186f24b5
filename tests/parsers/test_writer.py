import pytest
from hypothesis import given
from hypothesis import strategies as st

from bridge.local.writer import write_atomically
from parsers import FileError, read_log, with_remarks
from parsers.commands import AddPiece, ChangePiece, Chat, MovePiece, RemovePiece, SetProperty, Spot, decode, encode
from parsers.log import ESC, SIGNATURE
from parsers.writer import extend, is_ours, rewrite
from tests.parsers import build as b

CUSTOM = b.piece(1, "Unit", ("custom;a\\;b;'q'", "state/1"))
DATA = b.game([CUSTOM, "WHO\tknows"], [["WHAT\tever", "CHAT* hi"], b.move(1, (5, 5))]).replace(b"ever", b"\xff\xfe")
words = st.text("a/;\t\\'é", min_size=1, max_size=5).filter(lambda text: not text.endswith("\\"))


@pytest.fixture
def log(tmp_path):
    return read_log(b.write(tmp_path / "a.vlog", b.zipped({"savedGame": DATA, "moduledata": b.metadata("Game", "1")})))


def reread(log, content):
    return read_log(b.write(log.path.with_name("out.vlog"), content))


def test_what_we_do_not_understand_survives_byte_for_byte(log):
    for content in (extend(log, []), rewrite(log, log.record)):
        copy = reread(log, content)
        assert copy.contents.data == DATA + ESC + SIGNATURE
        assert copy.contents.entries == log.contents.entries
        assert (is_ours(log), is_ours(copy)) == (False, True)


def test_new_steps_follow_the_old(log):
    copy = reread(log, extend(log, [[Chat("a"), RemovePiece("1")], [Chat("ends in \\")], [Chat("b")]]))
    assert [step.chat for step in copy.steps[2:]] == [["a"], ["ends in "], ["b"]]
    assert copy.position().pieces == {}
    assert extend(copy, []) == copy.path.read_bytes()


def test_a_short_file_opens_at_the_last_position_and_keeps_the_record(log):
    copy = reread(log, extend(log, [[Chat("ours")]], short=True))
    assert [(step.number, step.chat) for step in copy.record] == [(0, ["* hi"]), (0, []), (1, ["ours"])]
    assert copy.position(step=0).pieces["1"].point == (5, 5)


def test_remarks(log):
    copy = reread(log, with_remarks(log, {0: "first", 2: "<b>\x1b"}))
    assert [step.chat for step in copy.steps] == [["*| first"], ["* hi"], [], ["*| &lt;b&gt; "]]
    with pytest.raises(ValueError, match="no step 3"):
        with_remarks(log, {3: "late"})


def test_an_escape_is_never_written(log):
    with pytest.raises(ValueError, match="ESC"):
        extend(log, [[Chat("a\x1bb")]])


@given(words, words, words)
def test_commands_round_trip(one, two, three):
    moved = MovePiece(one, Spot(two, 1, -2, three), Spot(None, 0, 0))
    for command in (AddPiece(one, two, three), ChangePiece(one, two, three), SetProperty(one, two, three, one), moved):
        assert decode(encode(command)) == command


def test_a_failed_write_leaves_nothing(tmp_path):
    (tmp_path / "taken.vlog").mkdir()
    with pytest.raises(FileError, match="cannot be written"):
        write_atomically(tmp_path / "taken.vlog", b"x")
    assert [path.name for path in tmp_path.iterdir()] == ["taken.vlog"]

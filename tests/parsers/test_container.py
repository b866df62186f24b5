import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from parsers import FileError, read_log
from parsers.errors import MAX_COMMAND_MEGABYTES, MAX_NESTING, IncompleteFileError
from tests.parsers import build as b

GAME = b.game([b.piece(1, "Häme 騎士")], ["CHAT* hello", b.move(1, (5, 6))])
LOG = b.zipped({"savedGame": b.obfuscated(GAME), "moduledata": b.metadata("Game", "1")})
FORMS = {
    "usual": LOG,
    "capital hex": b.zipped({"savedGame": b.obfuscated(GAME).upper()}),
    "stored": b.zipped({"savedGame": b.obfuscated(GAME, key=0)}, zipfile.ZIP_STORED),
    "raw bytes, an earlier draft": b.zipped({"savedGame": b.obfuscated(GAME, "!VOBS")[1:]}),
    "raw bytes": b.zipped({"savedGame": b.obfuscated(GAME, "!VOBS")}),
    "xz": b.zipped({"savedGame": b.obfuscated(GAME, "!VOXZ")}),
    "plain in a zip": b.zipped({"savedGame": GAME}),
    "not zipped": b.obfuscated(GAME) + b"\r\n",
    "plain": GAME,
    "byte order mark": b"\xef\xbb\xbf" + GAME,
    "zipped again": b.zipped({"turn/T3.vlog": LOG, "__MACOSX/turn/._T3.vlog": b"x", "turn/readme.txt": b"hi"}),
    "broken metadata": b.zipped({"savedGame": GAME, "moduledata": "<data"}),
}
BROKEN = {
    "is empty.*out of memory": b"",
    "cut short; download": LOG[:-30],
    "cut short in the middle": GAME[:30],
    "a link": b"https://example.invalid/T3.vlog",
    "a web page": b"<!DOCTYPE html><html></html>",
    "not a VASSAL save or log": b.image(2, 2),
    "newer VASSAL": b.zipped({"savedGame": b"!VNEW1234"}),
    "a module": b.zipped({"buildFile.xml": "<a/>"}),
    "a zip of 2 files": b.zipped({"1.vlog": LOG, "2.vlog": LOG}),
    "holds no VASSAL game": b.zipped({"1.zip": b.zipped({"1.vlog": LOG})}),
    "two games": b.zipped({"savedGame": GAME, "savedGamX": GAME}).replace(b"savedGamX", b"savedGame"),
}


@pytest.fixture(scope="module")
def scratch(tmp_path_factory):
    return tmp_path_factory.mktemp("damage") / "T3.vlog"


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_game(tmp_path, form):
    assert read_log(b.write(tmp_path / "T3.vlog", FORMS[form])).contents.data == GAME


@pytest.mark.parametrize("name", ["Turn 1.2", "T3.VLOG", "T3.vsav.vlog", "T3 (1).vlog", "T3.sav", "T3.vsav", "T3"])
def test_content_and_not_the_name_makes_a_log(tmp_path, name):
    assert len(read_log(b.write(tmp_path / name, LOG)).steps) == 2
    assert read_log(b.write_log(tmp_path / name)).steps == []


@pytest.mark.parametrize("cause", BROKEN)
def test_a_broken_file_gets_one_sentence_with_cause_and_cure(tmp_path, cause):
    with pytest.raises(FileError, match=rf"^T3\.vlog .*{cause}") as caught:
        read_log(b.write(tmp_path / "T3.vlog", BROKEN[cause]))
    assert "; " in str(caught.value)
    assert ". " not in str(caught.value)


def test_a_folder_or_a_missing_file(tmp_path):
    with pytest.raises(FileError, match="is a folder"):
        read_log(tmp_path)
    with pytest.raises(FileError, match="There is no file"):
        read_log(tmp_path / "gone.vlog")


def test_a_file_that_is_still_being_written_is_worth_another_try(scratch):
    for length in (0, 1, 2, 40, len(LOG) // 2, len(LOG) - 1):
        with pytest.raises(IncompleteFileError):
            read_log(b.write(scratch, LOG[:length]))


def test_a_locked_file_is_worth_another_try(tmp_path, monkeypatch):
    def locked(*_):
        raise PermissionError(13, "Permission denied")

    path = b.write(tmp_path / "T3.vlog", LOG)
    monkeypatch.setattr(type(path), "open", locked)
    with pytest.raises(IncompleteFileError, match="close the program"):
        read_log(path)


def test_the_file_is_not_needed_once_read(tmp_path):
    log = read_log(b.write(tmp_path / "T3.vlog", LOG))
    log.path.unlink()
    assert log.position().pieces["1"].point == (5, 6)


def ours_or_same(path):
    try:
        return read_log(path).contents.data == GAME
    except FileError:
        return True


def test_any_cut_gives_our_error_or_the_same_game(scratch):
    assert all(ours_or_same(b.write(scratch, LOG[:length])) for length in range(len(LOG)))


@settings(max_examples=600)
@given(st.sampled_from(["usual", "stored", "xz", "zipped again"]), st.integers(0, 10_000), st.integers(1, 255))
def test_any_flipped_byte_gives_our_error_or_the_same_game(scratch, form, place, bits):
    content = bytearray(FORMS[form])
    content[place % len(content)] ^= bits
    assert ours_or_same(b.write(scratch, content))


@pytest.mark.parametrize("form", ["!VCSK", "!VOBS", "!VOXZ"])
def test_the_size_limit_names_its_option(tmp_path, form):
    path = b.write(tmp_path / "big.vsav", b.zipped({"savedGame": b.obfuscated(b.game(["x" * (1 << 20)]), form)}))
    with pytest.raises(FileError, match="limit of 1 MB; raise it with --max-size"):
        read_log(path, max_megabytes=1)
    assert read_log(path, max_megabytes=2).steps == []


@pytest.mark.parametrize(
    ("data", "megabytes", "message"),
    [
        (lambda: b.game([""] * 10_000), 1, "commands; raise it with --max-size"),
        (lambda: b.game(["x" + "\\" * (MAX_NESTING + 1)]), 1, "2,000 levels"),
        (lambda: b.game() + b"\x1bLOG\tCHATx" + b"\\" * (MAX_NESTING + 1) + b"\x1bLOG\tCHATy", 1, "2,000 levels"),
        (lambda: b.game(["x" * (MAX_COMMAND_MEGABYTES << 20) + "xx"]), 512, "a command over the limit"),
    ],
)
def test_other_limits(tmp_path, data, megabytes, message):
    with pytest.raises(FileError, match=message):
        read_log(b.write(tmp_path / "big.vlog", data()), max_megabytes=megabytes).position()


def test_metadata_expands_no_entities(tmp_path):
    private = b.write(tmp_path / "private.txt", b"private")
    about = f'<!DOCTYPE data [<!ENTITY e SYSTEM "{private.as_uri()}">]><data><name>&e;</name></data>'
    assert (
        read_log(b.write(tmp_path / "T3.vlog", b.zipped({"savedGame": GAME, "moduledata": about}))).module_name is None
    )

import sys

import pytest

from bridge.local.modules import find_module, open_module, require_module, warnings
from bridge.text.errors import UsageError
from parsers import read_log
from tests.parsers import build as b


@pytest.fixture
def games(tmp_path):
    """Deep enough that no search climbs into another test's folder."""
    return tmp_path / "a" / "b" / "games"


def log_in(folder, **about):
    return read_log(b.write_log(folder / "turn.vlog", ["MainBoardPicker\tBoard\t0\t0"], **about))


def test_the_same_version_wins_over_a_nearer_one(games):
    b.write(games / "ours" / "broken.vmod", b"PK")
    b.write_module(games / "ours" / "other.vmod", name="Other")
    b.write_module(games / "ours" / "new.vmod", version="2")
    right = b.write_module(games / "old.VMOD")
    log = log_in(games / "ours")
    assert find_module(log).path == right
    assert warnings(log, find_module(log)) == []
    right.unlink()
    assert warnings(log, find_module(log)) == ["turn.vlog was made with Game 1, and is read with Game 2."]


@pytest.mark.parametrize("about", [None, ("Old name", "1")])
def test_without_its_name_a_module_is_known_by_its_maps(games, about):
    b.write_module(games / "a.vmod", b.game_map(name="Elsewhere"))
    right = b.write_module(games / "b.vmod", b.game_map())
    assert find_module(log_in(games, module=about)).path == right


def test_a_module_named_once_is_remembered(games, tmp_path):
    log, far = log_in(games), b.write_module(tmp_path / "far" / "m.vmod")
    with pytest.raises(UsageError, match=r'needs the module "Game".*--module'):
        require_module(log)
    assert require_module(log, far).path == require_module(log).path == far
    far.unlink()
    assert find_module(log) is None


@pytest.mark.parametrize(
    ("platform", "folder"),
    [("linux", ".VASSAL"), ("darwin", "Library/Application Support/VASSAL"), ("win32", "VASSAL")],
)
def test_the_list_of_vassals_module_manager(games, tmp_path, home, monkeypatch, platform, folder):
    log, far = log_in(games), b.write_module(tmp_path / "Häme, 1918" / "m.vmod")
    listed = b.sequence(["/gone.vmod", b.sequence([str(far), "/saves"], ";")], ",")
    value = listed.replace("\\", "\\\\").replace(":", "\\:").replace("ä", "\\u00E4")
    b.write(home / folder / "prefs" / "V_Global", f"#prefs\r\nModules={value}\r\n".encode())
    monkeypatch.setattr(sys, "platform", platform)
    assert find_module(log).path == far


def test_a_module_is_read_again_only_when_it_or_an_extension_changes(games):
    path = b.write_module(games / "m.vmod")
    assert open_module(path) is open_module(path)
    for name in ("First", "Another"):
        b.write_extension(games / "m_ext" / "more.vmdx", [("", b.game_map(name=name))])
        assert list(open_module(path).maps) == [name]


def test_blanks_around_a_version_make_no_other_version(games):
    b.write_module(games / "ours" / "new.vmod", version="2")
    right = b.write_module(games / "old.vmod", version=" 1 ")
    log = log_in(games / "ours")
    assert (find_module(log).path, warnings(log, find_module(log))) == (right, [])

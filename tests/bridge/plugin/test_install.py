"""Installing the plugin, and the child process that it starts."""

import subprocess
import sys
import zipfile
from itertools import takewhile

from bridge.local import plugin
from bridge.plugin.build import source_digest
from bridge.plugin.wire import PROTOCOL, decode, encode
from parsers import read_log
from tests.cases import ABB, FIXTURES


def test_the_built_plugin_is_of_its_source():
    with zipfile.ZipFile(plugin.BUILT) as built:
        assert built.read(plugin.DIGEST).decode() == source_digest(), "run python -m bridge.plugin.build"
        assert not [name for name in built.namelist() if name.startswith("VASSAL")]


def test_install_status_and_uninstall(cli, home):
    assert "not installed" in cli("plugin", "status").out
    assert cli("plugin", "install").status == cli("plugin", "install").status == 0
    assert list(home.rglob("*.vmdx")) == list(plugin.installed_path().parent.iterdir()) == [plugin.installed_path()]
    assert sys.executable in cli("plugin", "status").out
    assert "is removed" in cli("plugin", "uninstall").out
    assert "was not installed" in cli("plugin", "uninstall").out


def test_status_tells_what_is_wrong(tmp_path, monkeypatch):
    plugin.install([str(tmp_path / 'Päivi\'s "old" \\ python')])
    assert 'Päivi\'s "old" \\ python, which is gone' in plugin.status().text
    plugin.install()
    with zipfile.ZipFile(tmp_path / "newer.vmdx", "w") as newer:
        newer.writestr(plugin.DIGEST, "other")
    monkeypatch.setattr(plugin, "BUILT", tmp_path / "newer.vmdx")
    assert "another release" in plugin.status().text
    plugin.installed_path().write_text("junk")
    assert "damaged" in plugin.status().text and not plugin.status().is_ready


def test_a_folder_that_cannot_be_made_gets_a_clear_error(cli):
    (folder := plugin.installed_path().parent).parent.mkdir(parents=True)
    folder.write_text("a file")
    run = cli("plugin", "install")
    assert (run.status, "cannot be written" in run.err) == (2, True)


def talk(*lines):
    command = [sys.executable, "-m", "bridge", "plugin", "serve"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, cwd=FIXTURES.parent) as child:
        child.stdin.write(b"".join(map(encode, lines)))
        child.stdin.flush()
        answer = list(takewhile(["end"].__ne__, map(decode, child.stdout)))
        child.stdin.close()
        assert child.wait(timeout=20) == 0
    return answer


def test_the_child_answers_the_last_question_and_ends_with_its_input():
    log = read_log(FIXTURES / "abb" / "before-engage.vsav")
    said = ("step", 1, "false", "CHAT&lt;Päivi&gt; - Senate attack Tampere +4")
    opening = ("module", PROTOCOL, str(ABB)), ("open", log.contents.data.decode(), ""), said
    answer = talk(*opening, ("ask", 7, "Päivi", "", 0, 0))
    assert answer[0][:2] == ["view", "7"]
    assert ["button", "referee.roll", "Roll 1 die", "first"] in answer


def test_a_plugin_of_another_release_is_told_to_be_installed_again():
    assert "install the plugin again" in str(talk(("module", "0", str(ABB)), ("ask", 1, "", "", 0, 0)))

"""The packaged program, where VASSAL_PROGRAM names one, with no Python to be found."""

import os
import re
import shutil
import subprocess
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

import pytest

from bridge.local import plugin
from tests.cases import FIXTURES, TOI, dumped
from tests.engine import needs_engine, play

PROGRAM = os.environ.get("VASSAL_PROGRAM")
pytestmark = pytest.mark.skipif(not PROGRAM, reason="VASSAL_PROGRAM is not set")
NORMAL = FIXTURES / "toi" / "normal.vlog"


def start(*arguments, program=PROGRAM, **how):
    environment = {key: value for key, value in os.environ.items() if not key.startswith("PYTHON")}
    environment |= {"PATH": "", "BROWSER": "no-browser"}
    streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    return subprocess.Popen([program, *map(str, arguments)], env=environment, errors="replace", **streams, **how)


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        (["--version"], "vassal-bridge 0"),
        (["demo", "Päivi's demo"], "Senate attacks Tampere"),
        (["resolve", NORMAL], "Overlay"),
        (["odds", NORMAL], "Fire from C3"),
        (["verify", FIXTURES / "abb" / "pbem" / "honest" / "*.vlog"], "Consistent"),
        (["annotate", NORMAL, "-o", "a b.vlog"], "Wrote"),
        (["report", NORMAL, "-o", "ä.html"], "Wrote"),
        (["inspect", NORMAL], "C3"),
        (["transcript", NORMAL], "rolls"),
        (["bind", TOI], "is Tide of Iron"),
        (["plugin", "install"], "is installed"),
    ],
    ids=lambda value: value[0] if isinstance(value, list) else "",
)
def test_each_command(arguments, says, tmp_path):
    with start(*arguments, cwd=tmp_path) as run:
        assert (says in (out := run.stdout.read()), run.wait()) == (True, 0), out


def test_a_double_click_after_a_move_mends_the_plugin_and_serves_the_page(tmp_path):
    start("plugin", "install").communicate()
    moved = shutil.copytree(Path(PROGRAM).parent, tmp_path / "Päivi's tools", symlinks=True) / Path(PROGRAM).name
    with start(program=moved) as run:
        try:
            origin, path = re.search(r"(http://[^/]+)(\S+)", run.stdout.readline()).groups()
            ask = build_opener(ProxyHandler({})).open
            assert (b"Welcome" in ask(origin + path).read(), plugin.status().program) == (True, moved)
            assert b"Watching" in ask(Request(f"{origin}{path}demo", b"", {"Origin": origin})).read()
            assert origin + path in start(program=moved).communicate()[0]
            ask(Request(f"{origin}{path}quit", b"", {"Origin": origin}))
            assert run.wait(30) == 0
        finally:
            run.kill()


@needs_engine
def test_a_turn_through_the_plugin(home, tmp_path):
    start("plugin", "install").communicate()
    turn = [("load", NORMAL), ("log", tmp_path / "turn.vlog"), ("click", "referee.open")]
    turn += [("point", "Battlefield", 320, 345), ("point", "Battlefield", 680, 414), ("click", "referee.declare")]
    turn += [("faces", "1,3,5,6,2,5"), ("click", "referee.roll"), ("click", "referee.apply")]
    turn += [("await", "1 of 1 combat confirmed"), ("dump", tmp_path / "after"), ("endlog",)]
    play(TOI, ("player", "Player One", "hunter2-one"), *turn, home=home, path="")
    assert dumped(tmp_path / "after") == dumped(NORMAL.with_suffix(".after.json"))

"""The plugin in real VASSAL."""

import os
import shutil
import socket
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from bridge.local import plugin
from bridge.plugin import build
from parsers import read_log
from tests.cases import ABB, CASES, FIXTURES, TOI, dumped, exactly
from tests.engine import CLASSPATH, needs_engine, play

pytestmark = needs_engine
AUTOMATED = FIXTURES / "abb-automated"
ONE, TWO = (("player", f"Player {name}", f"hunter2-{name.lower()}") for name in ("One", "Two"))
APPLY = "referee.apply"


@pytest.fixture
def home(home):
    plugin.install()
    return home


def holds_no_trace(path):
    return not any(word in read_log(path).contents.data.lower() for word in (b"plugin", b"bridge"))


def pending(name, log, folder=FIXTURES / "abb"):
    return ("load", folder / f"{name}.vlog"), ("log", log), ("step",)


def test_our_declarations_are_vassals_own(tmp_path):
    (tmp_path / "ours").mkdir()
    assert build.classes(tmp_path / "ours") == build.classes(tmp_path / "real", CLASSPATH)


@pytest.mark.parametrize("module", sorted({case.module for case in CASES}), ids=lambda m: str(m.relative_to(FIXTURES)))
def test_one_press_makes_each_result_as_one_step(module, home, cli, tmp_path):
    cases = [case for case in CASES if case.module == module and case.file(".after.json").exists()]
    script, replay = [], []
    for number, case in enumerate(cases):
        (out := tmp_path / str(number)).mkdir()
        script += [*pending(case.name, out / "turn.vlog", case.folder), ("dump", out / "before"), ("press", APPLY)]
        script += [("dump", out / "after"), ("sleep", 200), ("offered", APPLY, "no more"), ("save", out / "after.vsav")]
        script += [("endlog",), *pending(case.name, out / "undone.vlog", case.folder), ("press", APPLY), ("undo",)]
        script += [("dump", out / "undone"), ("offered", APPLY), ("endlog",)]
        replay += [("load", out / "turn.vlog"), ("step",), ("dump", out / "replayed")]
    play(module, *script, home=home)
    play(module, *replay)
    for number, case in enumerate(cases):
        out = tmp_path / str(number)
        got, wanted = dumped(out / "after"), dumped(case.file(".after.json"))
        if "undeclared" in case.name:  # That recording leaves out the cell that turns Active.
            del got[0]["Active"], wanted[0]["Active"]
        assert got == wanted, case.name
        assert exactly(out / "replayed") == exactly(out / "after"), case.name
        assert exactly(out / "undone") == exactly(out / "before"), case.name
        assert len(read_log(out / "turn.vlog").steps) == len(read_log(case.file()).steps) + 1
        assert holds_no_trace(out / "turn.vlog") and holds_no_trace(out / "after.vsav")
        verified = cli("verify", out / "turn.vlog", "--module", module, "--json").json
        assert (verified["findings"], {a["verdict"] for a in verified["actions"]}) == ([], {"agrees"}), case.name


@pytest.mark.parametrize(
    ("start", "player", "pointing", "faces", "choice"),
    [
        (
            "abb/engage",
            TWO,
            [("point", "Main Map", 1016, 1863), ("click", "referee.option Senate attack Tampere +4")],
            "3",
            [("click", "referee.choice retreat to Häme"), ("await", "to Häme"), ("click", "referee.choice engage")],
        ),
        (
            "toi/normal",
            ONE,
            [("point", "Battlefield", 320, 345), ("point", "Battlefield", 680, 414)],
            "1,3,5,6,2,5",
            [],
        ),
    ],
)
def test_a_turn_by_real_clicks(start, player, pointing, faces, choice, home, cli, tmp_path):
    module, log = next((FIXTURES / start).parent.glob("*.vmod")), tmp_path / "turn.vlog"
    turn = [("click", "referee.open"), *pointing, ("click", "referee.declare"), ("faces", faces)]
    turn += [("click", "referee.roll"), *choice, ("click", APPLY), ("await", "1 of 1 combat confirmed")]
    ending = [("dump", tmp_path / "after"), ("click", "File"), ("click", "End Logfile"), ("wait", log)]
    play(module, player, ("load", FIXTURES / f"{start}.vlog"), ("log", log), *turn, *ending, home=home)
    assert dumped(tmp_path / "after") == dumped(FIXTURES / f"{start}.after.json")
    assert "Consistent: 1 of 1" in cli("verify", log, "--module", module).out


def python(code):
    return [sys.executable, "-c", code]


@pytest.mark.parametrize(
    ("command", "says"),
    [
        (["/no/such/python"], "install the plugin again"),
        (python("pass"), "has stopped"),
        (python("import time; time.sleep(600)"), "taking long"),
        (python("import time; print('Hello, world!', flush=True); time.sleep(600)"), "made no sense"),
        (python("import sys\nwhile True: sys.stdout.write('A' * 9999)"), "made no sense"),
        (python("import time; print('view MQ== \\nbar YQ== YQ== YQ==', flush=True); time.sleep(600)"), "made no sense"),
    ],
    ids=["missing", "ended", "slow", "chatty", "flooding", "malformed"],
)
def test_a_bad_python_costs_no_turn(command, says, home, tmp_path):
    plugin.install(command)
    log = tmp_path / "turn.vlog"  # The position alone is more than a pipe holds.
    play(ABB, *pending("engage.played", log), ("await", says), ("chat", "done"), ("endlog",), home=home)
    assert len(read_log(log).steps) == len(read_log(FIXTURES / "abb" / "engage.played.vlog").steps) + 1


def test_a_killed_referee_is_started_again_and_none_outlives_vassal(home, tmp_path):
    script = [*pending("engage", tmp_path / "turn.vlog"), ("offered", APPLY), ("kill",), ("await", "has stopped")]
    script += [("offered", APPLY, "no more"), ("chat", "still here"), ("push", "referee.restart"), ("press", APPLY)]
    play(ABB, *script, ("dump", tmp_path / "after"), ("children", tmp_path / "pids"), ("endlog",), home=home)
    assert dumped(tmp_path / "after") == dumped(FIXTURES / "abb" / "engage.after.json")
    (pid,) = (tmp_path / "pids").read_text().split()
    state = Path("/proc", pid, "stat")
    for _ in range(100):
        time.sleep(0.05 * state.exists())
    assert not state.exists() or ") Z " in state.read_text()


def test_a_stale_result_is_never_applied(home, tmp_path):
    script = [("load", FIXTURES / "toi" / "normal.vlog"), ("step",), ("offered", APPLY), ("undo",)]
    script += [
        ("panel", tmp_path / "undone"),
        ("await", "press Step Forward"),
        ("offered", APPLY, "no more"),
        ("step",),
    ]
    script += [("offered", APPLY), ("nudge", "German Squad@F3"), ("dump", tmp_path / "before"), ("push", APPLY)]
    play(TOI, *script, ("await", "Nothing was done"), ("dump", tmp_path / "after"), home=home)
    assert "Make the moves" not in (tmp_path / "undone").read_text().splitlines()
    assert exactly(tmp_path / "after") == exactly(tmp_path / "before")


@pytest.mark.parametrize(
    ("folder", "name", "spoilt"),
    [(AUTOMATED, "engage", "CellsOnMap"), (AUTOMATED, "engage", "Polarization"), (AUTOMATED, "train", "Polarization")],
)
def test_a_failure_halfway_leaves_no_half_of_a_result(folder, name, spoilt, home, tmp_path):
    module, log = next(folder.glob("*.vmod")), tmp_path / "turn.vlog"
    script = [*pending(name, log, folder), ("dump", tmp_path / "before"), ("spoil", spoilt), ("push", APPLY)]
    script += [("await", "nothing was done"), ("dump", tmp_path / "failed"), ("press", APPLY)]
    play(module, *script, ("dump", tmp_path / "after"), ("endlog",), home=home)
    play(module, ("load", log), ("step",), ("dump", tmp_path / "replayed"))
    assert exactly(tmp_path / "failed") == exactly(tmp_path / "before")
    assert dumped(tmp_path / "after") == dumped(tmp_path / "replayed") == dumped(folder / f"{name}.after.json")


def test_players_text_stays_text(home, tmp_path):
    line = "&lt;html&gt;<b>attack Tampere</b>"
    script = [("player", "<html><u>Two", "hunter2-two"), ("load", FIXTURES / "abb" / "before-engage.vsav")]
    script += [("chat", line), ("roll", "Grey Die", 3), ("undo",), ("await", "Undo took back")]
    play(ABB, *script, ("panel", tmp_path / "panel"), home=home)  # The probe fails on a label that is HTML.
    assert "hunter2" not in (tmp_path / "panel").read_text()


@pytest.mark.parametrize("plugins", ["one", "both"])
def test_online_the_moves_are_made_once(plugins, home, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    start, file = ("load", FIXTURES / "abb" / "before-engage.vsav"), tmp_path.joinpath

    def side(name, player, *turn, has_plugin=True):
        other = "b" if name == "a" else "a"
        hosting = [("host", port), ("join", port), ("room", "Table"), start, ("signal", file("up"))]
        joining = [("wait", file("up")), ("join", port), ("room", "Table"), ("company",), ("synchronize",)]
        script = [player, *(hosting if name == "a" else joining), ("company",)]
        script += [("log", file(f"{name}.vlog")), ("signal", file(f"{name}-in"))]
        script += [("wait", file(f"{other}-in")), *turn, *[("offered", APPLY)] * has_plugin]
        script += [("signal", file(f"{name}-set")), ("wait", file(f"{other}-set"))]
        script += [("push", APPLY), ("await", "1 of 1 combat confirmed")] if has_plugin else [("wait", file("a-done"))]
        script += [("signal", file(f"{name}-done")), ("sleep", 3000), ("dump", file(name)), ("endlog",)]
        own = shutil.copytree(home, file(f"{name}-home")) if has_plugin else None
        play(ABB, *script, ("wait", file(f"{other}.vlog")), home=own)

    with ThreadPoolExecutor() as pool:
        attacker = pool.submit(side, "a", TWO, ("chat", "attack Tampere +4"), ("roll", "Grey Die", 3))
        side("b", ONE, has_plugin=plugins == "both")
        attacker.result()
    for name in "ab":
        assert dumped(file(name)) == dumped(FIXTURES / "abb" / "engage.after.json")
        assert read_log(file(f"{name}.vlog")).contents.data.count(b"Referee: <b>") == 1
        assert holds_no_trace(file(f"{name}.vlog"))


CORPUS = sorted(Path(folder).glob("*/module.vmod")) if (folder := os.environ.get("VASSAL_CORPUS")) else []


@pytest.mark.parametrize("module", CORPUS, ids=lambda module: module.parent.name)
def test_other_peoples_modules_open_play_and_save(module, home, tmp_path):
    games = [path for path in module.parent.rglob("*") if path.suffix in (".vlog", ".log", ".vsav", ".sav")]
    game = min(games, key=lambda path: (path.suffix not in (".vlog", ".log"), path.name))
    dialogs = []
    for name, settings in (("with", home), ("without", None)):
        script = [("load", game), ("log", tmp_path / f"{name}.vlog"), ("step",), ("chat", "hello")]
        script += [("push", "referee.open"), ("await", "The rules of this game were not checked")] * bool(settings)
        script += [("dump", tmp_path / name), ("save", tmp_path / f"{name}.vsav"), ("endlog",), ("sleep", 1000)]
        dialogs.append(play(module, *script, home=settings, may_ask=True))
    assert dialogs[0] == dialogs[1]
    assert dumped(tmp_path / "with")[0].total() == dumped(tmp_path / "without")[0].total()
    assert len(read_log(tmp_path / "with.vlog").steps) == len(read_log(tmp_path / "without.vlog").steps)
    assert b"PLUGIN" not in read_log(tmp_path / "with.vsav").contents.data

"""Real VASSAL loads each overlay with no dialog, steps to the right position, and undoes it."""

import math

import pytest

from parsers import read_log, read_module
from tests.bridge.test_watch import Watch
from tests.cases import CASES, FIXTURES, but_stale, dumped, exactly
from tests.engine import needs_engine, play


@needs_engine
@pytest.mark.parametrize("module", sorted({case.module for case in CASES}), ids=lambda m: str(m.relative_to(FIXTURES)))
def test_overlays_play_and_undo(module, cli, tmp_path):
    script, expected = [], {}
    for case in (case for case in CASES if case.module == module and case.file(".after.json").exists()):
        for ending, flags in ((".vlog", []), (".vlog", ["--short"]), (".misplayed.vlog", [])):
            name = f"{case.folder.name}-{case.name}{ending}{''.join(flags)}"
            log, overlay = case.file(ending), tmp_path / f"{name}.vlog"
            resolved = cli("resolve", log, "-o", overlay, "--json", *flags).json if log.exists() else {}
            if not resolved.get("overlay"):
                continue
            theirs = 0 if flags else len(read_log(log).steps)
            ours = len(read_log(overlay).steps) - theirs
            before, after, undone = (tmp_path / f"{name}.{moment}.json" for moment in ("before", "after", "undone"))
            script += [("load", log), ("step",), ("dump", before), ("load", overlay), ("step",), ("dump", after)]
            script += [*[("undo",)] * ours, ("dump", undone)]
            expected[name] = (before, after, undone, case.file(".after.json"), resolved)
    play(module, *script)
    assert expected
    for name, (before, after, undone, right, resolved) in expected.items():
        got, wanted = dumped(after), dumped(right)
        if "undeclared" in name:  # That recording leaves out the cell that turns Active.
            del got[0]["Active"], wanted[0]["Active"]
        assert but_stale(got, resolved) == but_stale(wanted, resolved), name
        assert dumped(undone) == dumped(before), name


@needs_engine
@pytest.mark.parametrize(
    ("start", "player", "line", "rolls"),
    [
        ("abb/engage", "Two", "Going for Tampere, 5 resources in all", [("Grey Die", "3")]),
        ("toi/normal", "One", "the lads in C3 open up on F3", [("Attack Dice", "1,3,5,6"), ("Defense Dice", "2,5")]),
    ],
)
def test_watch_answers_a_log_that_vassal_has_just_ended(start, player, line, rolls, tmp_path):
    module, log = next((FIXTURES / start).parent.glob("*.vmod")), tmp_path / "turn.vlog"
    become = ("player", f"Player {player}", f"hunter2-{player.lower()}")
    watch = Watch(tmp_path, "--module", module, "--out", tmp_path / "out")
    try:
        watch.until("Watching")
        turn = [("log", log), ("chat", line), *(("roll", *roll) for roll in rolls), ("endlog",)]
        play(module, become, ("load", FIXTURES / f"{start}.vlog"), *turn)
        overlay = watch.until("Overlay: ").removeprefix("Overlay: ").strip()
    finally:
        watch.process.kill()
        watch.process.wait()
    play(module, ("load", overlay), ("step",), ("dump", tmp_path / "after.json"))
    assert dumped(tmp_path / "after.json") == dumped(FIXTURES / f"{start}.after.json")


@needs_engine
@pytest.mark.parametrize("name", ["casualties", "pinned"])
def test_a_mat_has_the_right_cargo_after_an_overlay(name, cli, tmp_path):
    folder, overlay = FIXTURES / "modules" / "toi-mats", tmp_path / "overlay.vlog"
    cli("resolve", folder / f"{name}.vlog", "-o", overlay)
    module = next(folder.glob("*.vmod"))
    position = read_log(overlay).position(read_module(module))
    (base,) = (piece for piece in position.pieces.values() if piece.basic_field(2) == "ger_squad_base.png")
    on_it = {key for key, piece in position.pieces.items() if math.dist(piece.point, base.point) < 50}
    script = [
        ("load", overlay),
        ("step",),
        ("dump", tmp_path / "a"),
        ("grab", base.id, 0, 120),
        ("dump", tmp_path / "b"),
    ]
    play(module, *script)
    before, after = exactly(tmp_path / "a")[0], exactly(tmp_path / "b")[0]
    assert before.keys() == after.keys() and len(on_it) > 1
    assert {key for key in after if after[key] != before[key]} == on_it

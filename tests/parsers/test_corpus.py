"""Other people's files, and what the engine holds after playing each."""

import json
from functools import cache

import pytest

from parsers import read_log, read_module, read_rolls, writer
from parsers.log import ESC, SIGNATURE
from tests.parsers.build import CORPUS, disagreements, needs_corpus

pytestmark = needs_corpus

FILES = sorted(
    path.relative_to(CORPUS).as_posix()
    for path in (CORPUS.glob("*/**/*.*") if CORPUS else ())
    if path.suffix not in (".json", ".vmod")
)
# This module's start-up commands change properties and delete a piece, and its labels need all of BeanShell.
SCRIPTED = "napoleonics/"


@cache
def module_of(folder):
    path = CORPUS / folder / "module.vmod"
    return read_module(path) if path.exists() else None


@pytest.mark.parametrize("name", FILES)
def test_reads_as_the_engine_does_and_rewrites_byte_for_byte(name, monkeypatch):
    log, dump = read_log(CORPUS / name), CORPUS / f"{name}.json"
    position = log.position(module_of(name.partition("/")[0]))
    assert log.position().pieces.keys() == position.pieces.keys()
    monkeypatch.setattr(writer, "pack", lambda data, _: data)  # Zipping is most of the time, and is tested apart.
    assert writer.extend(log, []) == log.contents.data + ESC + SIGNATURE
    assert all(step.raw in log.contents.data for step in log.steps[:20])
    if not dump.exists():
        return
    # A piece on no map may lie in a hand that the module lacks, and we hide it.
    found = [d for d in disagreements(position, dump) if d[1:3] != ("hidden", True) or position.pieces[d[0]].map]
    properties = json.loads(dump.read_text(encoding="utf-8"))["properties"]
    if name.startswith(SCRIPTED):
        assert [key for _, key, _, _ in found if key != "name"] in ([], ["id"])
        assert len(found) <= len(position.pieces) // 100 + 1
        assert position.properties.keys() == properties.keys()
        assert len(position.properties.items() - properties.items()) < 10
    else:
        assert (found, position.properties) == ([], properties)


def test_a_real_old_style_undo():
    steps = read_log(CORPUS / "napoleonics/CCNv4_Tutorial.vlog").steps
    assert len(steps) == 237
    assert [step.number - step.undoes.number for step in steps if step.is_undo] == [1]


def test_every_recorded_undo_finds_its_step():
    undos = [step for name in FILES if "/game/" in name for step in read_log(CORPUS / name).steps if step.is_undo]
    assert undos
    assert all(step.undoes and step.undoes.undone for step in undos)


def test_real_dice_lines():
    rolls = [roll for step in read_log(CORPUS / "vasl/full.vlog").steps for roll in read_rolls(step)]
    assert (rolls[0].button, rolls[0].faces, rolls[0].player) == ("Other DR", (5, 4), "Player 1")
    assert len(rolls) == 23

"""Lines and games in players' own words."""

import json
import re

import pytest

from bridge.binding.table.reader import TableReader
from bridge.local.modules import open_module
from bridge.local.profiles import require_referee
from parsers import read_log
from parsers.container import pack
from tests.cases import ABB, FIXTURES, TOI
from tests.talk import heard

TALK = FIXTURES / "table-talk"
MODULES = {"abb": ABB, "toi": TOI}
LINES = json.loads((TALK / "lines.json").read_text("utf-8"))


@pytest.mark.parametrize("case", LINES, ids=lambda case: case["line"])
def test_a_line_means_what_the_manuals_words_would(case, cli, tmp_path):
    contents = read_log(TALK / "lines" / case["log"]).contents

    def gist(line):
        log = tmp_path / str(len(list(tmp_path.iterdir()))) / "turn.vlog"
        log.parent.mkdir()
        log.write_bytes(pack(contents.data.replace(b"@@LINE@@", line.encode()), contents.entries))
        actions = cli("resolve", log, "--module", MODULES[case["log"][:3]], "--json").json["actions"]
        return [(a["status"], a["title"], a["facts"], sorted(e["text"] for e in a["effects"])) for a in actions]

    meant = gist(case["means"] or "hello")
    assert gist(case["line"]) == meant
    assert not case["means"] or {status for status, *_ in meant} == {"resolved"}


def numbered(text):
    """C3 as 0303."""
    return re.sub(r"(?i)\b([a-i])-?(\d\d?)\b", lambda at: f"{ord(at[1].upper()) - 64:02}{int(at[2]):02}", text)


def test_a_line_means_the_same_where_hexes_have_only_numbers():
    game, binding = require_referee(module := open_module(TOI))
    for case in (case for case in LINES if case["log"].startswith("toi")):
        table = TableReader(binding, read_log(TALK / "lines" / case["log"]).position(module)).table
        hexes = {numbered(name): place.but(names=(numbered(name),)) for name, place in table.hexes.items()}
        other = table.but(hexes=hexes, units=tuple(unit.but(place=numbered(unit.place)) for unit in table.units))
        for line in (case["line"], case["means"] or "", "fire C3 at F3 crew only", "fire C3 2 regulars only at F3 +1"):
            assert str(heard(game, numbered(line), None, other)) == numbered(str(heard(game, line, None, table))), line


@pytest.mark.parametrize("folder", sorted((TALK / "games").iterdir()), ids=lambda folder: folder.name)
def test_a_game_is_judged_in_full(folder, cli):
    case = json.loads((folder / "case.json").read_text("utf-8"))
    flags = "--module", MODULES[case["game"]], "--json"
    if case["truth"] == "pending":
        resolved = [
            a for a in cli("resolve", folder / case["resolve"], *flags).json["actions"] if a["status"] == "resolved"
        ]
        for wanted, action in zip(case["actions"], resolved, strict=True):
            assert re.search(wanted["title"], action["title"])
            assert wanted["facts"].items() <= action["facts"].items()
        return
    report = cli("verify", folder, *flags).json
    assert bool(report["findings"]) == (case["truth"] == "mistake")
    assert case["truth"] == "mistake" or [a["verdict"] for a in report["actions"]] == ["agrees"] * case["combats"]

"""Lines and games in players' own words."""

import json
import re

import pytest

from parsers import read_log
from parsers.container import pack
from tests.cases import ABB, FIXTURES, TOI

TALK = FIXTURES / "table-talk"
MODULES = {"abb": ABB, "toi": TOI}


@pytest.mark.parametrize("case", json.loads((TALK / "lines.json").read_text("utf-8")), ids=lambda case: case["line"])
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

"""A user's own rule file."""

import pytest

from bridge.games import folders, shipped_rules
from tests.bridge.binding.test_binding import changed
from tests.cases import FIXTURES, TOI
from tests.playing import Game

WAITING = FIXTURES / "toi" / "no-roll-yet.vlog"


def action(cli, tmp_path, text, log=WAITING, *flags):
    (tmp_path / "rules.toml").write_text(text)
    return cli("resolve", log, "--rules", tmp_path / "rules.toml", "--json", *flags).json["actions"][-1]


def test_one_entry_is_overridden_and_the_result_says_so(cli, tmp_path):
    found = action(cli, tmp_path, "format = 1\n[TOI.Terrain.Woods]\ncover = 4")
    assert (found["facts"]["red"], "your own rule data (the cover of woods)" in found["notes"][-1]) == (4, True)
    assert cli("resolve", WAITING, "--json").json["actions"][0]["facts"]["red"] == 2


def test_the_file_in_the_settings_folder_is_found(cli, home):
    (home / "rules.toml").write_text("abb.strength.many_cells = 2")
    assert cli("odds", FIXTURES / "abb" / "engage.vlog", "--json").json["actions"][0]["facts"]["strength"] == 6


def test_the_2023_reading_of_polarization(cli, tmp_path):
    found = action(cli, tmp_path, "abb.result.polarization_needs_room = FALSE", FIXTURES / "abb" / "terror-limit.vlog")
    assert "Polarization +1" in [effect["text"] for effect in found["effects"]]


def test_a_house_rule_applies_when_its_word_is_said(cli, tmp_path):
    night = "[toi.house.night]\nblack = -1\nred = 1"
    assert action(cli, tmp_path, night)["facts"]["black"] == 4
    said = action(cli, tmp_path, night, WAITING, "--declare", "fire C3 at F3 night")["facts"]
    assert (said["black"], said["red"]) == (3, 3)
    assert action(cli, tmp_path, night + "\nalways = true")["facts"]["black"] == 3


def test_a_new_unit_is_bound_and_fires(cli, tmp_path):
    game = Game(changed(TOI, tmp_path / "m.vmod", ("Tiger I", "King Tiger")), tmp_path, like=TOI)
    log = (
        game.deploy("C10", "King Tiger")
        .deploy("C12", "American Rifle Squad")
        .begin("Player Two")
        .say("fire C10 at C12")
        .end()
    )
    assert "King Tiger in C10" in action(cli, tmp_path, "", log)["notes"][0]
    unit = '[toi.units."King Tiger"]\nclass = "Tank"\nside = "German"\narmor = 8\n'
    unit += "at_infantry = [5, 7]\nat_vehicles = [9, 14]"
    assert action(cli, tmp_path, unit, log)["facts"]["black"] == 7


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("[toi.covr]\nsmoke = 1", 1, 'did you mean "cover"'),
        ("[toi.cover]\nsmoke = 1\npilbox = 2", 3, 'did you mean "pillbox"'),
        ('[toi.cover]\n\nsmoke = "lots"', 3, "must look like 2"),
        ("[toi.cover]\nsmoke = -1", 2, "from 0 to 99"),
        ("[toi.units.Tiger]\nat_vehicles = [13]", 2, "must look like [8, 10]"),
        ('[toi.suppression.steady]\n2 = "upset"', 2, "pinned"),
        ("[toi.units.Panther]\narmor = 5", 1, "needs a line such as class"),
        ("[abb.train]\ncells_per_resource = 0", 2, "from 1"),
        ("[abb.attack]\nmoderates = 3", 2, "write true if your rulebook has it"),
        ('[abb.map]\nroads = [["Häme", "Stockholm"]]', 2, "Stockholm"),
        ("[chess]", 1, "not a game"),
    ],
)
def test_a_mistake_names_its_line(text, line, cause, cli, tmp_path):
    (tmp_path / "r.toml").write_text(text, "utf-8")
    run = cli("resolve", WAITING, "--rules", tmp_path / "r.toml")
    assert (run.status, run.err.startswith(f"r.toml, line {line}: "), cause in run.err) == (2, True, True), run.err


@pytest.mark.parametrize("key", folders())
def test_the_docs_list_every_unconfirmed_entry(key):
    page = (FIXTURES.parent / "docs" / f"{key}.md").read_text("utf-8")
    rules = shipped_rules(key)
    names = {".".join(name.split(".")[:2]) for name in rules.entries if rules.is_unconfirmed(name)}
    assert names
    assert [name for name in names if f"`{name}" not in page] == []

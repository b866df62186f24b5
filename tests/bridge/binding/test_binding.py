"""Binding: which game a module is, what its things are, and profiles that correct it."""

import os
import zipfile
from pathlib import Path

import pytest

from bridge.binding.binding import Binding
from bridge.binding.detect import detect
from bridge.binding.profile import Profile
from bridge.games import shipped_vocabulary
from bridge.local.profiles import find_referee
from bridge.model.vocabulary import border
from parsers import Position, read_log, read_module
from parsers.commands import LaidBoard, SetBoards
from parsers.container import pack
from tests.cases import ABB, CASES, FIXTURES, TOI
from tests.parsers import build as b
from tests.playing import Game

MODULES = sorted({case.module for case in CASES})
CORPUS = sorted(Path(os.environ["VASSAL_CORPUS"]).glob("*/module.vmod")) if "VASSAL_CORPUS" in os.environ else []


def changed(module, target, *replacements):
    """A copy of a module with other words in its build file."""
    with zipfile.ZipFile(module) as source, zipfile.ZipFile(target, "w") as copy:
        for name in source.namelist():
            data = source.read(name)
            for old, new in replacements:
                name = name.replace(old, new)
                data = data.replace(old.encode(), new.encode()) if not name.endswith(".png") else data
            copy.writestr(name, data)
    return target


@pytest.mark.parametrize("path", MODULES, ids=lambda path: path.parent.name)
def test_the_game_is_known_without_its_title(path):
    module = read_module(path)
    module.name = "My game"
    assert detect(module, Profile()) == path.parent.name[:3]


@pytest.mark.parametrize("path", CORPUS, ids=lambda path: path.parent.name)
def test_no_other_game_is_taken_for_ours(path):
    assert find_referee(read_module(path)) is None


@pytest.mark.parametrize("path", MODULES, ids=lambda path: path.parent.name)
def test_bind_writes_a_profile_that_reads_back_with_every_match_in_force(path, cli, tmp_path):
    profile = tmp_path / "profile.toml"
    first = cli("bind", path, "-o", profile, "--json").json
    assert len(first["matched"]) > 10
    lines = [
        line.removeprefix("# ") if " = " in line and line.endswith('"') else line
        for line in profile.read_text("utf-8").splitlines()
    ]
    names = [line.split(" = ")[0] for line in lines]
    once = [line for line, name in zip(lines, names, strict=True) if names.count(name) == 1 or line[:1] in "#["]
    profile.write_text("\n".join(once), "utf-8")
    again = cli("bind", path, "-o", profile, "--json").json
    assert again["lacks"] == first["lacks"]
    assert profile.read_text("utf-8") == "\n".join(once)


@pytest.mark.parametrize(
    ("old", "new", "name"),
    [
        ("Reds Cell", "Red Guards", "Reds cell"),
        ("Reds Cell", "redcell", "Reds cell"),
        ("Senate Cell", "WHITE_GUARD", "Senate cell"),
        ("Jaeger", "Jäger Battalion", "Senate Jaeger"),
        ("Reds Administration", "Red Admin", "Reds administration"),
        ("Reds Administration", "Reds Adminstration", "Reds administration"),
        ("German Troops", "Germans", "German troop"),
        ("Russian Troops", "RusCube", "Russian troop"),
    ],
)
def test_other_words_for_a_piece(old, new, name, tmp_path):
    game = Game(changed(ABB, tmp_path / "m.vmod", (old, new)), tmp_path, like=ABB)
    assert [unit.name for unit in game.put("Oulu", name).table.at("Oulu")] == [name]


def test_a_town_may_be_named_with_its_province(tmp_path):
    game = Game(changed(ABB, tmp_path / "m.vmod", ('"Tampere', '"Hame - Tampere')), tmp_path, like=ABB)
    assert [unit.name for unit in game.put("Tampere", "Reds cell").table.at("Tampere")] == ["Reds cell"]


def test_an_attack_in_a_space_that_we_cannot_find_is_not_checked(cli, tmp_path):
    module = changed(ABB, tmp_path / "m.vmod", ('name="Tampere', 'name="Zone Q'))
    verified = cli("verify", FIXTURES / "abb" / "engage.played.vlog", "--module", module, "--json").json
    assert verified["findings"] == [] and "every piece in Tampere" in verified["unchecked"][0]["reason"]


def test_a_guess_in_a_fight_is_said(tmp_path):
    game = Game(changed(ABB, tmp_path / "m.vmod", ("Reds Administration", "Reds Adminstration")), tmp_path, like=ABB)
    game.put("Oulu", "Reds administration").put("Oulu", "Senate cell").begin("Player Two").say("attack Oulu")
    assert "Reds Adminstration for Reds administration" in game.ruling().notes[0]


def test_an_unknown_piece_in_a_fight_is_named_and_a_profile_can_say_what_it_is(abb, cli, tmp_path):
    abb.put("Häme", "Senate cell").put("Häme", "Senate Jaeger").put("Häme", "Reds cell")
    log = abb.begin("Player Two").say("attack Häme").end()
    module = changed(ABB, tmp_path / "m.vmod", ("Jaeger", "Pfadfinder"))
    contents = read_log(log).contents
    log.write_bytes(pack(contents.data.replace(b"Jaeger", b"Pfadfinder"), contents.entries))
    action = cli("resolve", log, "--module", module, "--json").json["actions"][0]
    assert (action["facts"]["strength"], "Pfadfinder in Häme" in action["notes"][0]) == (0, True)
    module.with_suffix(".toml").write_text('[pieces]\npfadfinder = "Jaeger"')
    assert cli("resolve", log, "--module", module, "--json").json["actions"][0]["facts"]["strength"] == 2


@pytest.mark.parametrize(
    ("point", "place"),
    [
        ((1240, 1863), border("Häme", "Tampere")),
        ((1215, 1863), border("Häme", "Tampere")),
        ((1100, 1410), border("Häme", "Pohjanmaa")),
        ((1455, 1700), border("Häme", "Mikkeli")),
        ((2000, 400), "Available"),
        ((4100, 2000), "Available"),
    ],
)
def test_sabotage_belongs_to_the_nearest_border(abb, point, place):
    assert [unit.place for unit in abb.place("Sabotage", point, "Main Map").table.units if unit.kind == "Sabotage"] == [
        place
    ]


def test_a_token_belongs_to_the_unit_under_it(toi):
    toi.deploy("C3", "Entrenchment", "German Rifle Squad", "Pinned", "German Elite Squad", "Fatigued", "Smoke")
    assert [sorted(unit.marks) for unit in toi.table.at("C3", "squad")] == [["entrenchment", "pinned"], ["fatigued"]]


def test_terrain_holds_wherever_and_however_a_board_is_laid(tmp_path):
    module = read_module(changed(TOI, tmp_path / "m.vmod", ('reversible="false"', 'reversible="true"')))
    position = Position(module)
    position.play([SetBoards("Battlefield", [LaidBoard("South", False, 0, 0), LaidBoard("North", True, 0, 1)])])
    hexes = find_referee(module).binding.geography(position).hexes
    woods = {name for name, place in hexes.hexes(()).items() if place.terrain == "woods"}
    assert {position.layout("Battlefield").location(hexes.spots[name][1]) for name in woods} == {
        "F3",
        "D5",
        "D6",
        "C8",
        "G9",
    }
    assert hexes.spots["F3"][1][1] > hexes.spots["D5"][1][1] > hexes.spots["C8"][1][1]


PROFILE = 'format = 1\ngame = "Tide of Iron"  # Häme\n\n[terrain.North]\nrough = ["F3"]\n'


@pytest.mark.parametrize(
    "data",
    [
        PROFILE.encode(),
        PROFILE.replace("\n", "\r\n").encode("utf-8-sig"),
        PROFILE.encode("utf-16"),
        PROFILE.encode("cp1252"),
        PROFILE.upper().encode(),
        PROFILE.lower().replace('["f3"]', "“f3”").encode(),
    ],
)
def test_a_profile_reads_alike_from_any_editor(data, cli, tmp_path):
    (tmp_path / "p.toml").write_bytes(data)
    run = cli("resolve", FIXTURES / "toi" / "no-roll-yet.vlog", "--profile", tmp_path / "p.toml", "--json")
    assert run.json["actions"][0]["facts"]["red"] == 1


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("format = 1\ngame = Tide of Iron", 2, "invalid value"),
        ("format = 2", 1, "newer"),
        ('\n\ngame = "Chess"', 3, "Tide of Iron"),
        ('# about\n[peices]\nx = "y"', 2, 'did you mean "pieces"'),
        ('[pieces]\na = "pinned"\nb = "Shermen tonk"', 3, "means nothing"),
        ("[pieces]\nb = 3", 2, "quotes"),
        ('[terrain.North]\nwoods = ["F3"]\nswamp = ["F4"]', 3, "no terrain"),
        ('[terrain.North]\nwoods = [\n  "F3",\n  "F33",\n]', 4, "no hex F33"),
        ('[terrain.North]\nwoods = ["F3"]\nrough = ["F3"]', 3, "woods already"),
        ('\n[terrain.Nort]\nwoods = ["F3"]', 2, 'did you mean "North"'),
    ],
)
def test_a_mistake_in_a_profile_names_its_line(text, line, cause, cli, tmp_path):
    (tmp_path / "p.toml").write_text(text)
    run = cli("resolve", FIXTURES / "toi" / "normal.vlog", "--profile", tmp_path / "p.toml")
    assert (run.status, run.err.startswith(f"p.toml, line {line}: "), cause in run.err) == (2, True, True), run.err


def test_a_zone_that_holds_the_regions_of_many_spaces_is_none_of_them(tmp_path):
    spots = {name: (100 * number, 50) for number, name in enumerate(("Häme", "Oulu", "Viipuri"), 1)}
    regions = (b.xml("Region", name=name, originx=x, originy=y) for name, (x, y) in spots.items())
    zones = b.xml("ZonedGrid", b.zone("Finland", 0, 0, 900, 900, b.xml("RegionGrid", *regions)))
    module = read_module(
        b.write_module(tmp_path / "m.vmod", b.game_map(boards=[b.board(zones)]), name="All Bridges Burning")
    )
    geography = Binding(module, shipped_vocabulary("abb"), Profile()).geography(Position(module))
    assert [geography.place("Main", point) for point in spots.values()] == list(spots)


def test_a_box_for_the_eliminated_that_is_drawn_over_the_grid_has_no_hexes(tmp_path):
    grid = b.xml("HexGrid", dx=87, dy=100, x0=50, y0=50)
    zones = b.xml("ZonedGrid", b.zone("GE Eliminated", 600, 0, 1000, 400), b.zone("Woods", 0, 0, 400, 400), grid)
    module = read_module(b.write_module(tmp_path / "m.vmod", b.game_map(boards=[b.board(zones)])))
    geography = Binding(module, shipped_vocabulary("toi"), Profile()).geography(Position(module))
    assert [geography.place("Main", (x, 200)) == "Available" for x in (200, 602, 800)] == [False, True, True]

"""Pieces that stand for several: numbered counters, and squads with a strength."""

import pytest

from bridge.binding.table.reader import TableReader
from bridge.local.profiles import find_referee
from bridge.model.table import AVAILABLE
from parsers import read_log, read_module
from parsers.commands import ChangePiece, MovePiece, Spot, encode
from parsers.writer import extend
from tests.recording.traits import layer

from .abb import MAP, Abb, named
from .looks import dynamic, label
from .sketch import Look, Sketch, said
from .toi import Toi, loose, plain

NUMBERS = {
    "layer": lambda n: layer("n", [(f"{k}.png", f"{k} +") for k in range(1, 9)], step=("Increase", "I"), level=n),
    "property": lambda n: dynamic("Strength", n, [*"12345678"]),
    "label": lambda n: label(f"x{n}"),
}


def table(path, module):
    return TableReader(find_referee(module).binding, read_log(path).position(module)).table


@pytest.mark.parametrize("shown_by", NUMBERS)
def test_a_numbered_counter_is_so_many_cells(cli, tmp_path, shown_by):
    def look(side, kind, active, number=1):
        cell = named()(side, kind, active)
        return cell.having(NUMBERS[shown_by](number)) if kind == "cell" else cell

    (style := Abb(look, forces="palette", stacking=True)).build(module := tmp_path / "module.vmod")
    sketch = Sketch(style.box, module)
    for side, number in (("Senate", 4), ("Reds", 5)):
        sketch.put((side, "cell"), MAP, style.spots["Tampere"], look(side, "cell", False, number))
    steps = [said("Senate attack Tampere +2, engage"), ["CHAT* d6 = 3"]]
    log, overlay = sketch.write(tmp_path / "a.vlog", ("Senate", "Reds"), steps), tmp_path / "b.vlog"
    (action,) = cli("resolve", log, "--module", module, "-o", overlay, "--json").json["actions"]
    assert (action["facts"]["strength"], "5 × Reds cell" in str(action["notes"])) == (3, True)
    cells = [
        (u.side, u.place) for u in table(overlay, sketch.module).units if u.kind == "cell" and u.place != AVAILABLE
    ]
    assert sorted(cells) == [("Reds", "Prisoners of War"), *[("Reds", "Tampere")] * 2, *[("Senate", "Tampere")] * 3]
    assert [a["verdict"] for a in cli("verify", overlay, "--module", module, "--json").json["actions"]] == ["agrees"]


@pytest.mark.parametrize(
    ("name", "trait", "figures"),
    [
        ("Regular Infantry", dynamic("Strength", 3, [*"01234"]), ["regular"] * 3),
        ("Elite Infantry", dynamic("Hits", 2, [*"0123"]), ["elite"] * 2),
        ("Machine Gun + 2 Regulars", dynamic("Steps", 3, [*"1234"]), ["machine gun", "regular"]),
        ("Officer + 3 Regulars", label(""), ["officer", *["regular"] * 3]),
        ("Infantry_4-4_4Regular", label(""), ["regular"] * 4),
        ("Weapons_6-4_MG-2Regular", label(""), ["machine gun", "regular", "regular"]),
        ("Infantry_4-4_2Elite", label(""), ["elite"] * 2),
    ],
)
def test_a_squad_of_one_piece_has_the_figures_of_its_name_and_strength(tmp_path, name, trait, figures):
    style = Toi(lambda side, _: [(side, plain(f"{side} {name}").having(trait), (0, 0))])
    style.build(module := tmp_path / "module.vmod")
    sketch = style.sketch(module, [("C3", "German", [])])
    found = table(sketch.write(tmp_path / "a.vsav", style.sides), sketch.module)
    assert ([list(unit.figures) for unit in found.at("C3")], list(found.guessed)) == ([figures], ["C3"])


def test_the_back_of_a_counter_is_no_further_figure(tmp_path):
    back = layer("Flip", [("German Infantry-r.png", "")], toggle=("Flip (fatigue)", "F"))
    counts = [dynamic(name, count, [*"01234"]) for name, count in (("Regulars", 3), ("Elites", 0))]
    style = Toi(lambda side, _: [(side, plain(f"{side} Infantry").having(back, *counts), (0, 0))])
    style.build(module := tmp_path / "module.vmod")
    sketch = style.sketch(module, [("C3", "German", [])])
    (squad,) = table(sketch.write(tmp_path / "a.vsav", style.sides), sketch.module).at("C3")
    assert (squad.figures, squad.marks) == (("regular",) * 3, {"fatigued"})


@pytest.mark.parametrize(("level", "figure", "guessed"), [(-1, "machine gun", []), (1, "regular", ["C3"])])
def test_a_crew_on_its_wordless_back_is_taken_for_a_regular(tmp_path, level, figure, guessed):
    back = layer("", [("1011b.png", "")], toggle=("Flip", "F"), level=level)
    style = Toi(loose(figure=lambda side, kind: plain(f"{side} {kind}").having(back)))
    style.build(module := tmp_path / "module.vmod")
    sketch = style.sketch(module, [("C3", "German", ["machine gun"])])
    found = table(sketch.write(tmp_path / "a.vsav", style.sides), sketch.module)
    assert ([unit.figures for unit in found.at("C3")], list(found.guessed)) == ([(figure,)], guessed)


@pytest.mark.parametrize(("picture", "guessed"), [("Red Active Cell.png", False), ("r2.png", True)])
def test_a_piece_named_for_a_side_and_a_mark_is_its_cell(tmp_path, picture, guessed):
    active = Look("Red Active", picture)
    (style := Abb(extra=lambda box, *_: box.offer("active", active))).build(module := tmp_path / "module.vmod")
    (sketch := Sketch(style.box, module)).put("active", MAP, style.spots["Tampere"], active)
    found = table(sketch.write(tmp_path / "a.vsav", style.sides[:2]), sketch.module)
    assert [(unit.name, unit.marks) for unit in found.at("Tampere")] == [("Reds cell", {"Active"})]
    assert ("Tampere" in found.guessed) == guessed


def test_numbered_counters_of_figures_in_one_hex_are_one_squad(cli, tmp_path):
    def counters(side, figures):
        looks = {
            kind: plain(f"{side} {kind.title()}").having(NUMBERS["layer"](figures.count(kind))) for kind in figures
        }
        return [((side, kind), look, (0, 0)) for kind, look in looks.items()]

    (style := Toi(counters)).build(module := tmp_path / "module.vmod")
    _, before, _, sides, steps, _ = next(style.cases(module))
    cli("resolve", before.write(tmp_path / "a.vlog", sides, steps), "--module", module, "-o", tmp_path)
    after = table(tmp_path / "a.overlay.vlog", before.module)
    assert [unit.figures for unit in (*after.at("C3"), *after.at("F3"))] == [("regular",) * 4, ("officer",)]


def test_the_levels_light_and_heavy_are_damage(tmp_path):
    def vehicle(name):
        return plain(name).having(
            layer("Status", [("", ""), ("", "+ (Light)"), ("", "+ (Heavy)")], step=("Hit", "H"), level=3)
        )

    (style := Toi(vehicle=vehicle)).build(module := tmp_path / "module.vmod")
    sketch = style.sketch(module, [("C3", "American", "Sherman")])
    assert table(sketch.write(tmp_path / "a.vsav", style.sides), sketch.module).at("C3")[0].marks == {"heavy damage"}


def squad_in_c3(folder, *looks):
    style = Toi(
        lambda side, _: [((side, n), look._replace(name=f"{side} {look.name}"), (0, 0)) for n, look in enumerate(looks)]
    )
    style.build(module := folder / "module.vmod")
    sketch = style.sketch(module, [("C3", "German", [])])
    return table(sketch.write(folder / "a.vsav", style.sides), sketch.module)


@pytest.mark.parametrize(("title", "lowest", "regulars"), [("Manpower", 0, 3), ("Strength", 1, 2)])
def test_a_number_beside_an_officer_counts_the_regulars_or_all(tmp_path, title, lowest, regulars):
    number = layer("", [("", f"+ n = {n}") for n in range(lowest, 5)], step=(f"+{title}", "M"), level=4 - lowest)
    toggles = [
        layer("", [("", f"+ {name}")], toggle=(name, name[0]), level=on) for name, on in (("Officer", 1), ("MG", -1))
    ]
    found = squad_in_c3(tmp_path, plain("Squad").having(number, *toggles))
    assert ([unit.figures for unit in found.at("C3")], list(found.guessed)) == (
        [("officer", *["regular"] * regulars)],
        ["C3"],
    )


def test_a_leader_that_is_a_piece_of_its_own_joins_the_squad(tmp_path):
    found = squad_in_c3(
        tmp_path, plain("Regular Infantry").having(dynamic("Strength", 3, [*"01234"])), plain("Officer")
    )
    assert [unit.figures for unit in found.at("C3")] == [("officer", *["regular"] * 3)]


@pytest.mark.parametrize(("dragged", "unchecked"), [(2, 0), (1, 1)])
def test_a_leader_that_is_dragged_ahead_of_its_squad_is_no_loss(cli, tmp_path, dragged, unchecked):
    squad_in_c3(tmp_path, plain("Regular Infantry").having(dynamic("Strength", 3, [*"01234"])), plain("Officer"))
    module = read_module(tmp_path / "module.vmod")
    position = (save := read_log(tmp_path / "a.vsav")).position(module)
    map_name, point = find_referee(module).binding.geography(position).hexes.spots["C4"]
    pieces = [*position.pieces.values()][::-1][:dragged]
    steps = [[MovePiece(piece.id, Spot(map_name, *point), position.spot(piece))] for piece in pieces]
    (log := tmp_path / "a.vlog").write_bytes(extend(save, steps))
    assert len(cli("verify", log, "--module", tmp_path / "module.vmod", "--json").json["unchecked"]) == unchecked


def test_a_counter_whose_figures_are_only_in_its_picture_is_unknown(tmp_path):
    back = layer("", [("0002.png", "")], toggle=("Flip", "F"), level=-1)
    style = Toi(lambda side, _: [(side, Look("2/Rifles/16", "0001.png", (back,), tab=side), (0, 0))])
    style.build(module := tmp_path / "module.vmod")
    sketch = style.sketch(module, [("C3", "German", [])])
    found = table(sketch.write(tmp_path / "a.vsav", style.sides), sketch.module)
    assert (found.at("C3"), found.unknown) == ([], {"C3": ("2/Rifles/16",)})


def test_cells_that_go_from_one_numbered_counter_to_another_have_moved(cli, tmp_path):
    def look(side, kind, active, number=1):
        cell = named()(side, kind, active)
        return cell.having(NUMBERS["layer"](number)) if kind == "cell" else cell

    (style := Abb(look, forces="palette", stacking=True)).build(module := tmp_path / "module.vmod")
    sketch = style.sketch(module, {}, {"Senate": 9})
    for side, number, space in (("Senate", 4, "Tampere"), ("Reds", 5, "Tampere"), ("Reds", 1, "Häme")):
        sketch.put((side, "cell"), MAP, style.spots[space], look(side, "cell", True, number))
    position = read_log(sketch.write(tmp_path / "a.vsav", ("Senate", "Reds"))).position(sketch.module)
    *_, five, one = position.pieces.values()
    turned = [[encode(ChangePiece(p.id, p.state_with({0: n}), p.state))] for p, n in ((five, "4"), (one, "2"))]
    steps = [said("Senate attack Tampere, retreat to Häme"), ["CHAT* d6 = 1"], *turned]
    log = sketch.write(tmp_path / "a.vlog", ("Senate", "Reds"), steps)
    (action,) = cli("verify", log, "--module", module, "--json").json["actions"]
    assert action["played"] == ["Reds cell from Tampere to Häme"]


@pytest.mark.parametrize(
    ("text", "figures"),
    [
        ("2Reg+MG", ("machine gun", "regular", "regular")),
        ("3Reg+Off", ("officer", *["regular"] * 3)),
        ("MG", ("machine gun",)),
    ],
)
def test_a_property_may_spell_out_the_figures(tmp_path, text, figures):
    found = squad_in_c3(tmp_path, plain("Squad").having(dynamic("Stats", text, ["2Reg+MG", "3Reg+Off", "MG", "1Reg"])))
    assert [unit.figures for unit in found.at("C3")] == [figures]


def test_a_number_that_counts_elites_brings_no_regulars(tmp_path):
    number = layer("numb", [(f"Elite{n}.png", f"{n} +") for n in range(5)], step=("Increase", "M"), level=4)
    officer = layer("", [("", "+ with Officer")], toggle=("Officer", "O"), level=-1)
    found = squad_in_c3(tmp_path, plain("Elites").having(number, officer))
    assert ([unit.figures for unit in found.at("C3")], found.guessed) == ([("elite",) * 3], {})


def test_a_crew_that_no_slot_can_show_is_read_from_the_squad_s_name(tmp_path):
    counts = [
        layer(kind, [("", ""), ("", f"1 {kind} +"), ("", f"2 {kind} +")], step=(kind, kind[0]), level=level)
        for kind, level in (("Regular", 3), ("Elite", 1))
    ]
    (squad,) = squad_in_c3(tmp_path, plain("MG Squad").having(*counts)).at("C3")
    assert squad.figures == ("machine gun", "regular", "regular")

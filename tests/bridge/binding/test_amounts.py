"""Pieces that stand for several: numbered counters, and squads with a strength."""

import pytest

from bridge.binding.table.reader import TableReader
from bridge.local.profiles import find_referee
from bridge.model.table import AVAILABLE
from parsers import read_log
from tests.recording.traits import layer

from .abb import MAP, Abb, named
from .looks import dynamic, label
from .sketch import Sketch, said
from .toi import Toi, plain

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

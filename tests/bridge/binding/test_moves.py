"""Our moves leave pieces as the module and VASSAL would."""

from dataclasses import replace

import pytest

from bridge.binding.moves.hand import Hand
from bridge.binding.table.reader import TableReader
from bridge.events.triggers import left_stale
from bridge.local.profiles import find_referee
from bridge.model.table import AVAILABLE
from parsers import read_log, read_module
from parsers.commands import Spot
from parsers.menu import menu
from parsers.naming import shown_layers
from tests.cases import FIXTURES
from tests.engine import needs_engine, play
from tests.recording.buildfile import Module, add, rectangle, zone
from tests.recording.traits import Trait, changing, delete, layer, marker, piece, place_marker, send_to, trigger

from .abb import MAP, Abb, named, points, region_tracks
from .abb_styles import NO_BOXES, SIDES
from .sketch import Box, Look, Sketch, said
from .toi import Toi, loose, plain, slots
from .toi_styles import switches

AUTOMATED = FIXTURES / "abb-automated"


def notes(piece):
    return piece.persistent, [piece.state_of(trait) for trait in piece.traits("markmoved")]


def dragged():
    position = read_log(AUTOMATED / "engage.vlog").position(read_module(AUTOMATED / "module.vmod"))
    cell = next(p for p in position.pieces.values() if p.traits("markmoved") and position.location(p) == "Tampere")
    Hand(position).move(cell, Spot("Main Map", 30, 30))
    return position.pieces[cell.id]


def test_a_move_leaves_where_it_came_from_and_the_mark_of_having_moved():
    kept, marks = notes(dragged())
    assert (kept["OldLocationName"], kept["OldMap"], marks) == ("Tampere", "Main Map", ["true"])


@needs_engine
def test_vassal_notes_the_same_of_a_move(tmp_path):
    ours, module = dragged(), AUTOMATED / "module.vmod"
    script = [("load", AUTOMATED / "engage.vlog"), ("step",), ("move", ours.id, "Main Map", 30, 30)]
    play(module, *script, ("save", tmp_path / "after.vsav"))
    (kept, marks) = notes(read_log(tmp_path / "after.vsav").position(read_module(module)).pieces[ours.id])
    assert marks == notes(ours)[1]
    assert {name: value for name, value in notes(ours)[0].items() if name.startswith("Old") and value} == {
        name: value for name, value in kept.items() if name in notes(ours)[0] and name.startswith("Old") and value
    }


@pytest.mark.parametrize(("window", "has_command"), [("Casualties", False), ("Box Lid", True)])
def test_casualties_go_where_the_module_keeps_them(window, has_command, cli, tmp_path):
    def squad(side, figures):
        traits = [send_to("Eliminate", window, 100, 50)] * has_command
        return [(key, look.having(*traits), at) for key, look, at in loose()(side, figures)]

    def extra(box, _):
        box.module.board(box.module.map(window, stacking=True), window, (500, 100), [])

    (style := Toi(squad, extra=extra)).build(module := tmp_path / "module.vmod")
    lost = []
    for name, before, after, sides, steps, _ in (case for case in style.cases(module) if case[2]):
        log, overlay = before.write(tmp_path / f"{name}.vlog", sides, steps), tmp_path / f"{name}.overlay.vlog"
        cli("resolve", log, "--module", module, "-o", overlay)
        pieces = read_log(overlay).position(after.module).pieces.values()
        lost += [piece.basic_name for piece in pieces if piece.map == window]
    assert any("Regular" in name for name in lost)


def test_a_cell_that_is_dragged_home_lies_there_inactive(cli, tmp_path):
    (style := Abb()).build(module := tmp_path / "module.vmod")
    _, before, _, sides, steps, _ = next(style.cases(module))
    cli("resolve", before.write(tmp_path / "a.vlog", sides, steps), "--module", module, "-o", tmp_path / "b.vlog")
    position = read_log(tmp_path / "b.vlog").position(before.module)
    active = [piece for piece in position.pieces.values() if position.name(piece).startswith("Active")]
    assert [position.location(piece) for piece in active] == ["Tampere"] * 3


def counting(name):
    return Trait(rf"setprop;{name};true,0,9,false;:68\,130:I\,1;;Module;")


def stale_after_delete(tmp_path, *traits):
    """Of a troop with these traits, beside a piece that the same key would delete."""
    box = Box(Module("A game", "1", []))
    box.module.board(window := box.module.map("Map", stacking=True), "Map", (500, 100), [])
    box.lay(window, "", (50, 50), [("troop", Look("Troop", "a.png", (*traits, delete())))])
    box.lay(window, "", (90, 50), [("other", Look("Other", "b.png", (delete(),)))])
    sketch = Sketch(box, box.write(tmp_path / "module.vmod"))
    position = read_log(sketch.write(tmp_path / "a.vsav", ("A", "B"))).position(sketch.module)
    hand, (troop, _) = Hand(position), position.pieces.values()
    hand.choose(troop, menu(troop, position)[0])
    hand.remove(troop)
    return left_stale(hand, position)


def test_what_a_deleted_piece_would_have_counted_is_named_as_stale(tmp_path):
    assert stale_after_delete(tmp_path, counting("Spare")) == ["Spare"]


def test_the_key_that_follows_place_marker_reaches_the_marker_alone(tmp_path):
    cross = place_marker("", "D", piece("Cross", "cross.png", counting("Graves")), 900, then="D")
    assert stale_after_delete(tmp_path, cross) == ["Cross", "Graves", "other pieces"]


def after_overlay(style, case, cli, folder, prepare=lambda sketch: None):
    style.build(module := folder / "module.vmod")
    _, before, _, sides, steps, _ = next(each for each in style.cases(module) if each[0] == case)
    prepare(before)
    log = before.write(folder / "a.vlog", sides, steps)
    (action,) = cli("resolve", log, "--module", module, "-o", folder / "b.vlog", "--json").json["actions"]
    return read_log(folder / "b.vlog").position(before.module), " ".join(action["notes"])


def box_lid(box, _):
    box.module.board(box.module.map("Box Lid", stacking=True), "Box Lid", (500, 100), [])


@pytest.mark.parametrize(("other", "left"), [("", "0"), ("Withdraw", "0"), ("Eliminate", "2")])
def test_a_vehicle_or_squad_is_worn_down_until_its_own_command_takes_it_off(cli, tmp_path, other, left):
    def squad(side, figures):
        hit = (
            trigger(other, "W", "R"),
            trigger("Take Hit", "H", "1", "2", "3"),
            changing("gHits", "", ("1", "P", "1"), kind="setprop"),
            changing("g$Army$Lost", "", ("1", "I", "1"), kind="setprop"),
            changing("Strength", len(figures) + 1, ("2", "I", "{-gHits}"), top=5),
            trigger("", "3", "R", when="{Strength == 0}"),
            send_to("", "Box Lid", 100, 50),
            marker(Army=side),
        )
        return [((side, figures[0]), plain(f"{side} {figures[0]} squad").having(*hit), (0, 0))]

    def extra(box, window):
        box_lid(box, window)
        add(box.module.properties, "module.properties.GlobalProperty", name="gHits", initialValue=-1)
        add(box.module.properties, "module.properties.GlobalProperty", name="gGermanLost", initialValue=0)

    style = Toi(squad, extra=extra)
    style.build(module := tmp_path / "module.vmod")
    sketch = style.sketch(module, [("C3", "American", ["regular"]), ("C4", "German", ["regular"])])
    log = sketch.write(tmp_path / "a.vlog", style.sides, [said("fire C3 at C4"), ["CHAT* Attack Dice = 6,6"]])
    said_of_it = cli("resolve", log, "--module", module, "-o", tmp_path / "b.vlog", "--json").json["actions"]
    pieces = read_log(tmp_path / "b.vlog").position(sketch.module).pieces.values()
    assert [p.state_of(p.traits("PROP")[0]) for p in pieces if p.map == "Box Lid"] == [left]
    assert ("gGermanLost" in str(said_of_it)) == (left == "0")


def test_a_casualty_goes_by_a_command_that_also_leaves_a_cross(cli, tmp_path):
    killed = (
        trigger("Killed", "K", "M", "R"),
        place_marker("", "M", piece("Cross", "cross.png"), 900),
        send_to("", "Box Lid", 100, 50),
    )
    style = Toi(loose(figure=lambda side, kind: plain(f"{side} {kind}").having(*killed)), extra=box_lid)
    position, notes = after_overlay(style, "casualties", cli, tmp_path)
    assert sum(each.map == "Box Lid" for each in position.pieces.values()) == 3
    assert "may be stale: Cross and other pieces" in notes


def test_a_long_list_of_what_is_stale_is_cut_short(cli, tmp_path):
    counts = [counting(f"Count{n:02}") for n in range(14)]
    style = Toi(loose(figure=lambda side, kind: plain(f"{side} {kind}").having(*counts, delete())))
    assert "Count10, Count11 and 2 more." in after_overlay(style, "casualties", cli, tmp_path)[1]


@pytest.mark.parametrize(("left", "sent"), [("Blood", 2), ("Senate Terror", 0)])
def test_a_cell_goes_by_a_command_that_leaves_a_marker_unless_the_result_may_place_that(left, sent, cli, tmp_path):
    killed = (
        trigger("Killed", "K", "M", "R"),
        place_marker("", "M", piece(left, "a.png"), 900),
        send_to("", "Box Lid", 100, 50),
    )
    cells = named(show=lambda text: plain(text).having(*killed * (text == "Reds Cell")))
    style = Abb(cells, forces="palette", extra=lambda box, window, _: box_lid(box, window), boxes=NO_BOXES)
    position, notes = after_overlay(style, "prisoner", cli, tmp_path)
    assert sum(each.map == "Box Lid" for each in position.pieces.values()) == sent
    assert ("may be stale: Blood" in notes) == bool(sent)


@pytest.mark.parametrize(("x", "is_guess"), [("{200+60*Random(12)}", True), (None, False)])
def test_deleting_is_a_guess_where_a_trigger_may_send_the_casualty_away(cli, tmp_path, x, is_guess):
    traits = (delete(), *[send_to("", "Box Lid", x, 50)] * is_guess)
    style = Toi(loose(figure=lambda side, kind: plain(f"{side} {kind}").having(*traits)), extra=box_lid)
    assert ("deleting, though the module" in after_overlay(style, "casualties", cli, tmp_path)[1]) == is_guess


def eliminated_to(x):
    return Toi(
        loose(figure=lambda *name: plain(" ".join(name)).having(send_to("Eliminate", "Box Lid", x, 50))), extra=box_lid
    )


def test_casualties_are_lined_up_by_the_count_of_those_before_them(cli, tmp_path):
    style = eliminated_to(r"""{100 + 60 * Count("{CurrentY == 50}", "Box Lid")}""")
    position, _ = after_overlay(style, "casualties", cli, tmp_path)
    assert sorted(each.point[0] for each in position.pieces.values() if each.map == "Box Lid") == [100, 160, 220]


def test_a_casualty_that_the_module_keeps_we_know_not_where_is_left_to_the_player(cli, tmp_path):
    position, notes = after_overlay(eliminated_to("{Random(400)}"), "casualties", cli, tmp_path)
    before = read_log(tmp_path / "a.vlog").position(position.module)
    assert before.pieces.keys() <= position.pieces.keys()
    assert 'by hand, since we cannot tell where the module\'s "Eliminate" sends it' in notes


def test_a_unit_gets_a_token_of_its_own_side(cli, tmp_path):
    def extra(box, window):
        for side in ("German", "US"):
            box.offer(side, plain(f"{side} Fatigued"))

    position, _ = after_overlay(Toi(extra=extra), "casualties", cli, tmp_path)
    assert [each.basic_name for each in position.pieces.values() if "Fatigued" in each.basic_name] == ["US Fatigued"]


def test_a_piece_from_the_palette_goes_to_the_spares_that_players_have_laid_out(cli, tmp_path):
    def prepare(sketch):
        sketch.put(("Reds", "cell"), "Box Lid", (50, 50), style.looks["Reds", "cell"](False))

    style = Abb(forces="palette", boxes=NO_BOXES, extra=lambda box, window, _: box_lid(box, window))
    position, notes = after_overlay(style, "prisoner", cli, tmp_path, prepare)
    assert [each.basic_name for each in position.pieces.values() if each.map == "Box Lid"] == ["Reds Cell"] * 3
    assert "By a guess, the moves take the place of a spare Reds cell" in notes


@pytest.mark.parametrize("can_delete", [True, False])
def test_deleting_what_players_cannot_delete_is_a_guess(can_delete, cli, tmp_path):
    def prepare(sketch):
        for thing in sketch.things if not can_delete else ():
            thing.definition = thing.definition.replace(delete().type, "mark;Note")

    _, notes = after_overlay(Toi(loose()), "casualties", cli, tmp_path, prepare)
    assert ("by deleting, though players cannot" in notes) != can_delete


def test_a_marker_that_we_only_guess_at_is_placed_last_and_named(cli, tmp_path):
    def placed(*names):
        def extra(box, *_):
            for name in names:
                box.offer(name, Look(name, "a.png"))

        style = Abb(named({"news": "Qzx"}), extra=extra)
        position, notes = after_overlay(style, "prisoner", cli, tmp_path)
        return [each.basic_name for each in position.pieces.values() if each.basic_name in names], "guess" in notes

    assert placed("Qzx News") == (["Qzx News"], True)
    assert placed("Qzx News", "News") == (["News"], False)


def test_a_piece_in_a_space_that_we_cannot_find_is_no_spare(cli, tmp_path):
    def prepare(sketch):
        sketch.put(("", "news"), MAP, style.spots["Oulu"], style.looks["", "news"](False))

    style = Abb(space=lambda name: name.replace("Oulu", "Qzx"))
    position, _ = after_overlay(style, "prisoner", cli, tmp_path, prepare)
    news = [position.location(each) for each in position.pieces.values() if each.basic_name == "News"]
    assert sorted(news) == ["Qzx", "Tampere"]


def test_a_token_on_a_cell_marks_it_and_leaves_with_it(cli, tmp_path):
    def prepare(sketch):
        for _ in range(2):
            sketch.put("active", MAP, style.spots["Kuopio"], token)
        sketch.things[-1].point = next(t.point for t in sketch.things[::-1] if "Reds cell" in t.definition)

    token = Look("Active", "star.png", (delete(),))
    style = Abb(lambda side, kind, _: plain(f"{side} {kind}"), extra=lambda box, *_: box.offer("active", token))
    position, notes = after_overlay(style, "last-cell", cli, tmp_path, prepare)
    left = [each.basic_name for each in position.pieces.values() if position.location(each) == "Kuopion lääni"]
    assert (sorted(left), "Not recognised" in notes) == (["Active", "Senate cell"], False)


@pytest.mark.parametrize(("shown", "spares"), [("Reds Resources $gridLocation$", 0), ("$name$", 1)])
def test_a_zone_that_is_only_named_like_a_box_is_passed_over(cli, tmp_path, shown, spares):
    def extra(box, window, grid):
        grid.insert(0, zone(grid, "reds", rectangle(5, 200, 60, 60), shown))

    def prepare(sketch):
        for _ in range(spares):
            sketch.put(("Reds", "cell"), MAP, style.spots["Reds"], style.looks["Reds", "cell"](False))

    position, _ = after_overlay(style := Abb(forces="palette", extra=extra), "prisoner", cli, tmp_path, prepare)
    assert sum(position.zone(each) == "Available Forces Reds" for each in position.pieces.values()) == 2 + spares


@pytest.mark.parametrize(
    ("map_name", "box", "place"),
    [
        (MAP, "Germans", "German cylinder"),
        (MAP, "pawn", "German cylinder"),
        (MAP, "markers", AVAILABLE),
        ("Box Lid", None, AVAILABLE),
    ],
)
def test_a_marker_that_waits_beside_the_board_is_not_in_play(tmp_path, map_name, box, place):
    def extra(box, window, _):
        box_lid(box, window)
        box.offer("marker", plain("Coordinate"))
        box.lay(window, "", (1300, 1350), [("pawn", plain("Qzx"))])

    (style := Abb(extra=extra)).build(module := tmp_path / "module.vmod")
    style.spots["pawn"] = (1300, 1350)
    sketch = Sketch(style.box, module)
    sketch.put("marker", map_name, style.spots[box] if box else (50, 50), plain("Coordinate"))
    position = read_log(sketch.write(tmp_path / "a.vsav", SIDES[:2])).position(sketch.module)
    units = TableReader(find_referee(sketch.module).binding, position).table.units
    assert [unit.place for unit in units if unit.kind == "Coordinate"] == [place]


def test_a_cell_goes_back_to_the_spares_and_not_to_a_dead_pile(cli, tmp_path):
    def look(side, kind, active):
        return named()(side, kind, active).having(send_to("Deadpile", "Box Lid", 100, 50))

    position, _ = after_overlay(Abb(look, extra=lambda box, window, _: box_lid(box, window)), "prisoner", cli, tmp_path)
    assert [each.basic_name for each in position.pieces.values() if each.map == "Box Lid"] == []


@pytest.mark.parametrize(("black", "level"), [("6111111111", 1), ("6661111111", 2)])
def test_a_count_that_a_command_keeps_beside_its_layer_is_kept_too(cli, tmp_path, black, level):
    levels = [("", ""), ("l.png", "+ Light Damage"), ("h.png", "+ Heavy Damage")]
    traits = layer("Damage", levels, step=("Add Damage", "P")), changing("Qz", 0, ("P", "I", "1"), top=2)
    style = Toi(vehicle=lambda name: plain(name).having(*traits))
    style.build(module := tmp_path / "module.vmod")
    sketch = style.sketch(module, [("A5", "German", "Panzer IV"), ("A9", "American", "Sherman")])
    rolls = [f"CHAT* Attack Dice = {','.join(black)}"], ["CHAT* Defense Dice = 1,1,1,1"]
    log = sketch.write(tmp_path / "a.vlog", style.sides[::-1], [said("fire A5 at A9"), *rolls])
    cli("resolve", log, "--module", module, "-o", tmp_path / "b.vlog")
    position = read_log(tmp_path / "b.vlog").position(sketch.module)
    (tank,) = (each for each in position.pieces.values() if each.basic_name == "Sherman")
    assert position.name(tank) == f"Sherman{levels[level][1][1:]}"
    assert [tank.state_of(trait) for trait in tank.traits("PROP")] == [str(level)]


def test_beside_a_space_that_we_cannot_find_the_forces_are_a_guess(cli, tmp_path):
    _, notes = after_overlay(Abb(space=lambda name: name.replace("Tampere", "Qzx")), "troops", cli, tmp_path)
    assert "we take Tampere, which has no zone, for empty" in notes


def test_a_slot_is_emptied_and_not_turned_to_a_figure_that_we_cannot_read(cli, tmp_path):
    def squad(side, figures):
        kinds = ["Qzx", "Regular", "Elite", "Officer", ""]
        held = [*map(str.title, figures), "", "", ""][:4]
        levels = [(kind and f"{kind}.png", kind and f"+ {kind}") for kind in kinds]
        layers = [layer("", levels, step=("Next", str(n)), level=kinds.index(kind) + 1) for n, kind in enumerate(held)]
        return [(side, plain(f"{side} Squad").having(*layers), (0, 0))]

    style = Toi(lambda side, figures: squad(side, [f for f in figures if f not in ("machine gun", "mortar")]))
    position, _ = after_overlay(style, "casualties", cli, tmp_path)
    names = [position.name(each) for each in position.pieces.values() if "German" in each.basic_name]
    assert names == ["German Squad Officer"]


@pytest.mark.parametrize("level", [1, 2])
def test_a_unit_that_moves_with_a_layer_that_we_cannot_read_says_so(level, cli, tmp_path):
    inside = layer("", [("", ""), ("inside.png", "")], step=("Next", "N"), level=level)
    style = Toi(state=lambda conditions, vehicle: [inside, *switches(conditions, vehicle)])
    style.build(module := tmp_path / "module.vmod")
    sketch = style.sketch(module, [("C3", "American", ["regular"] * 4), ("C4", "German", ["regular"] * 2)])
    steps = [said("assault C3 at C4 cover 0"), ["CHAT* Attack Dice = 6,1,1,1"], ["CHAT* Attack Dice = 1,1"]]
    found = cli("resolve", sketch.write(tmp_path / "a.vlog", style.sides, steps), "--module", module, "--json").json
    assert "German squad from C4 to" in str(found["actions"])
    assert ("inside.png on German Squad" in str(found["actions"])) == (level == 2)


@pytest.mark.parametrize("count", [1, 2])
def test_a_marker_is_taken_from_its_pile_but_a_lone_one_is_cloned(count, cli, tmp_path):
    def extra(box, window, _):
        box.lay(window, "Tokens", (1400, 1350), [("news", plain("News").having(Trait("clone;Clone;67,130")))] * count)

    position, notes = after_overlay(Abb(named({"news": "Qzx"}), extra=extra), "prisoner", cli, tmp_path)
    news = [position.location(each) for each in position.pieces.values() if each.basic_name == "News"]
    assert (sorted(news), "News for a piece to copy" in notes) == (["Tampere", "offboard"], count == 1)


def test_a_master_stays_though_a_copy_of_it_lies_spare(cli, tmp_path):
    def extra(box, window, _):
        box.lay(window, "Tokens", (1400, 1350), [("news", plain("News").having(Trait("clone;Clone;67,130")))])

    def prepare(sketch):
        master = next(thing for thing in sketch.things if thing.point == (1400, 1350))
        sketch.things.insert(0, replace(master, point=(1300, 1350)))

    position, _ = after_overlay(Abb(named({"news": "Qzx"}), extra=extra), "prisoner", cli, tmp_path, prepare)
    assert (1400, 1350) in [each.point for each in position.pieces.values() if each.basic_name == "News"]


@pytest.mark.parametrize(("count", "left"), [(1, 1), (3, 2)])
def test_a_lone_marker_that_a_prepared_game_laid_out_stays_to_be_cloned(count, left, cli, tmp_path):
    def prepare(sketch):
        for _ in range(count):
            sketch.put(("", "news"), MAP, (1400, 1350), style.looks["", "news"](False))

    style = Abb(named(show=lambda text: plain(text).having(Trait("clone;Clone;67,130"))))
    position, _ = after_overlay(style, "prisoner", cli, tmp_path, prepare)
    news = [position.location(each) for each in position.pieces.values() if each.basic_name == "News"]
    assert sorted(news) == ["Tampere", *["offboard"] * left]


def test_the_last_slot_of_a_squad_is_emptied_first(cli, tmp_path):
    style = Toi(lambda *unit: [(key, look._replace(traits=look.traits[::-1]), at) for key, look, at in slots()(*unit)])
    for each in (style, Toi()):
        each.build(module := tmp_path / f"{id(each)}.vmod")
        sketch = each.sketch(module, [("C3", "American", ["regular"]), ("C4", "German", ["regular"] * 4)])
        log = sketch.write(tmp_path / "a.vlog", each.sides, [said("fire C3 at C4"), ["CHAT* Attack Dice = 6"]])
        cli("resolve", log, "--module", module, "-o", overlay := module.with_suffix(".vlog"))
        pieces = read_log(overlay).position(sketch.module).pieces.values()
        squad = next(piece for piece in pieces if piece.basic_name == "German Squad")
        assert [layer.name for _, layer, level in shown_layers(squad) if level == 1] == ["Slot 4"]


def test_a_marker_keeps_its_corner_of_the_box(cli, tmp_path):
    def prepare(sketch):
        x, y = style.scales["Polarization"][4]
        next(thing for thing in sketch.things if "Polarization" in thing.definition).point = (x - 10, y + 15)

    position, _ = after_overlay(style := Abb(), "prisoner", cli, tmp_path, prepare)
    x, y = style.scales["Polarization"][5]
    assert [each.point for each in position.pieces.values() if each.basic_name == "Polarization"] == [(x - 10, y + 15)]


def test_a_token_in_place_of_a_layer_that_we_cannot_turn_is_a_guess(cli, tmp_path):
    shown = layer("", [("", ""), ("fatigued.png", "")], follows="{Elsewhere}")
    style = Toi(lambda *unit: [(key, look.having(shown), at) for key, look, at in slots()(*unit)])
    _, notes = after_overlay(style, "casualties", cli, tmp_path)
    assert "another piece for fatigued" in notes


def test_a_nameless_marker_that_agrees_with_a_property_moves_with_it(cli, tmp_path):
    def extra(box, window, grid):
        region_tracks()(grid, "Polarization", spots := points(5, 10))
        grid.insert(0, grid[-1])
        box.lay(window, "", spots[4], [("pawn", plain("Pawn"))])

    style = Abb(properties={"Polarization": ("Module", "Polarization")}, extra=extra)
    position, _ = after_overlay(style, "prisoner", cli, tmp_path)
    shown = [position.location(each) for each in position.pieces.values() if each.basic_name == "Pawn"]
    assert (shown, position.properties["Polarization"]) == (["Polarization Track 5"], "5")

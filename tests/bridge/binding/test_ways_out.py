"""A piece leaves play, or changes, by the module's own way. Where that is not sure, the notes say so."""

import pytest

from bridge.binding.pieces.structure import images
from parsers import Position, read_log
from parsers.destinations import location_for
from tests.engine import needs_engine, play
from tests.recording.buildfile import GRID, Module, add, rectangle, zone
from tests.recording.traits import (
    Trait,
    changing,
    delete,
    join,
    key,
    layer,
    piece,
    place_marker,
    replace,
    send_to,
    trigger,
)

from .abb import MAP, Abb, named
from .abb_styles import NO_BOXES
from .sketch import Box, Look, Sketch, said
from .test_moves import after_overlay
from .toi import Toi, loose, plain, slots


def windows(*names):
    def extra(box, *_):
        for name in names:
            box.module.board(box.module.map(name, stacking=True), name, (500, 100), [])

    return extra


def sending(command, window, letter):
    return Trait(send_to(command, window, 100, 50).type.replace(key("R"), key(letter)), ";;")


def figures_with(*traits, extra):
    return Toi(loose(figure=lambda side, kind: plain(f"{side} {kind}").having(*traits)), extra=extra)


def lying_in(position, window):
    return [each.basic_name for each in position.pieces.values() if each.map == window]


@pytest.mark.parametrize(("other", "is_guess"), [("Destroyed", True), ("Reinforcements", False)])
def test_of_two_commands_that_fit_a_casualty_the_one_taken_is_named(other, is_guess, cli, tmp_path):
    ways = sending("Casualty", "Dead", "R"), sending(other, other, "T")
    position, notes = after_overlay(figures_with(*ways, extra=windows("Dead", other)), "casualties", cli, tmp_path)
    assert lying_in(position, "Dead") or (is_guess and lying_in(position, other))
    assert ("though the module has another way" in notes) == is_guess


def test_the_dead_pile_is_named_where_a_command_also_returns_the_casualty(cli, tmp_path):
    def extra(box, _):
        windows("Dead")(box)
        box.module.board(tray := box.module.map("Tray", stacking=True), "Tray", (500, 100), [])
        box.lay(tray, "", (100, 50), [(("German", "regular"), figure("German", "Regular"))] * 9)

    def figure(side, kind):
        return plain(f"{side} {kind}").having(sending("Casualty", "Dead", "R"), sending("Return", "Tray", "T"))

    _, notes = after_overlay(Toi(loose(figure=figure), extra=extra), "casualties", cli, tmp_path)
    assert 'take off German Regular by "Casualty"' in notes


def test_to_delete_what_the_module_replaces_with_a_wreck_is_a_guess(cli, tmp_path):
    style = figures_with(replace("Destroyed", "K", piece("Wreck", "w.png"), 900), extra=windows())
    assert "by deleting, though the module has another way" in after_overlay(style, "casualties", cli, tmp_path)[1]


def test_a_casualty_may_be_removed_from_the_game(cli, tmp_path):
    style = figures_with(sending("Remove From Game", "Box Lid", "R"), extra=windows("Box Lid"))
    assert len(lying_in(after_overlay(style, "casualties", cli, tmp_path)[0], "Box Lid")) == 3


@pytest.mark.parametrize(("command", "boxed"), [("Eliminate", 0), ("Delete", 2)])
def test_a_cell_from_the_palette_is_deleted_where_that_is_the_module_s_way(command, boxed, cli, tmp_path):
    cells = named(show=lambda text: plain(text).having(Trait(join(";", "delete", command, key("E"), ""))))
    position, _ = after_overlay(Abb(cells, forces="palette"), "prisoner", cli, tmp_path)
    assert sum(position.zone(each) == "Available Forces Reds" for each in position.pieces.values()) == boxed


def test_a_cell_is_deleted_by_a_command_that_keeps_count(cli, tmp_path):
    counted = changing("Cells", "", ("D", "I", "-1"), kind="setprop")
    style = Abb(named(show=lambda text: plain(text).having(counted)), forces="palette")
    position, _ = after_overlay(style, "prisoner", cli, tmp_path)
    assert not any(position.zone(each) == "Available Forces Reds" for each in position.pieces.values())


def test_a_clone_is_deleted_and_not_laid_beside_its_master(cli, tmp_path):
    def extra(box, window):
        box.module.board(tray := box.module.map("Tray", stacking=True), "Tray", (500, 100), [])
        box.lay(tray, "", (50, 50), [("master", plain("Op Fire").having(Trait("clone;Clone;67,130"), delete()))])

    (style := Toi(extra=extra)).build(module := tmp_path / "module.vmod")
    sketch = style.sketch(module, [("C3", "American", ["regular"], "op fire"), ("C4", "German", ["regular"] * 2)])
    log = sketch.write(tmp_path / "a.vlog", style.sides, [said("op fire C3 at C4"), ["CHAT* Attack Dice = 1"]])
    cli("resolve", log, "--module", module, "-o", tmp_path / "b.vlog")
    pieces = read_log(tmp_path / "b.vlog").position(sketch.module).pieces.values()
    assert [each.map for each in pieces if each.basic_name == "Op Fire"] == ["Tray"]


def test_a_cell_goes_to_the_dead_pile_where_its_spares_have_no_box(cli, tmp_path):
    def prepare(sketch):
        sketch.put(("Reds", "cell"), "Lid", (50, 50), style.looks["Reds", "cell"](False))

    cells = named(show=lambda text: plain(text).having(sending("Deadpile", "Dead", "R")))
    style = Abb(cells, forces="palette", boxes=NO_BOXES, extra=windows("Lid", "Dead"))
    assert lying_in(after_overlay(style, "prisoner", cli, tmp_path, prepare)[0], "Dead").count("Reds Cell") == 2


def test_to_drag_home_a_cell_that_the_module_sends_we_know_not_where_is_a_guess(cli, tmp_path):
    cells = named(show=lambda text: plain(text).having(send_to("Return", MAP, "{Random(400)}", 50)))
    _, notes = after_overlay(Abb(cells), "prisoner", cli, tmp_path)
    assert "take off Reds Cell and Senate Cell to the spares" in notes


def test_a_crew_gives_way_to_a_new_regular_and_not_to_a_dead_one(cli, tmp_path):
    (style := Toi(loose(), extra=windows("Casualties"))).build(module := tmp_path / "module.vmod")
    sketch = style.sketch(module, [("C3", "American", ["regular"]), ("C4", "German", ["machine gun"])])
    regular = next(name for name in style.box.palette if "German" in str(name) and "regular" in str(name).lower())
    sketch.put(regular, "Casualties", (50, 50), plain("German Regular"))
    log = sketch.write(tmp_path / "a.vlog", style.sides, [said("fire C3 at C4"), ["CHAT* Attack Dice = 6"]])
    cli("resolve", log, "--module", module, "-o", tmp_path / "b.vlog")
    position = read_log(tmp_path / "b.vlog").position(sketch.module)
    regulars = [each.map == "Casualties" for each in position.pieces.values() if each.basic_name == "German Regular"]
    assert sorted(regulars) == [False, True]


def test_what_a_command_that_places_the_token_would_have_counted_is_named(cli, tmp_path):
    fatigue = (
        trigger("Fatigue", "G", "1", "2", "3"),
        changing("Scratch", "", ("1", "P", "1"), ("2", "I", "1"), kind="setprop"),
        changing("Spent", "", ("1", "I", "1"), kind="setprop"),
        place_marker("", "3", piece("Fatigued", "f.png"), 900),
    )
    style = Toi(lambda *unit: [(name, look.having(*fatigue), at) for name, look, at in slots()(*unit)])
    assert "were not used, so these may be stale: Spent." in after_overlay(style, "casualties", cli, tmp_path)[1]


def test_what_a_command_that_we_cannot_follow_would_have_counted_is_named(cli, tmp_path):
    traits = (
        layer("Damage", [("", ""), ("l.png", "+ Light Damage"), ("h.png", "+ Heavy Damage")], step=("Hit", "P")),
        changing("Report", "", ("P", "P", "{Random(6)}")),
        changing("Hits", "", ("P", "I", "1"), kind="setprop"),
    )
    (style := Toi(vehicle=lambda name: plain(name).having(*traits))).build(module := tmp_path / "module.vmod")
    sketch = style.sketch(module, [("A5", "German", "Panzer IV"), ("A9", "American", "Sherman")])
    rolls = ["CHAT* Attack Dice = 6,1,1,1,1,1,1,1,1,1"], ["CHAT* Defense Dice = 1,1,1,1"]
    log = sketch.write(tmp_path / "a.vlog", style.sides[::-1], [said("fire A5 at A9"), *rolls])
    assert "may be stale: Hits." in str(cli("resolve", log, "--module", module, "--json").json["actions"])


def test_what_a_command_for_prisoners_that_we_cannot_follow_would_have_counted_is_named(cli, tmp_path):
    (plain_style := Abb()).build(tmp_path / "plain.vmod")
    capture = (
        send_to("Capture", MAP, *plain_style.spots["prison"]),
        changing("Report", "", ("R", "P", "{Random(6)}")),
        changing("Captives", "", ("R", "I", "1"), kind="setprop"),
    )
    _, notes = after_overlay(Abb(named(show=lambda text: plain(text).having(*capture))), "prisoner", cli, tmp_path)
    assert "may be stale: Captives." in notes


TWICE = [("a1.png", ""), ("a2.png", "+ (x2)")]


@pytest.mark.parametrize(
    "traits",
    [
        (changing("Side", 0, ("I", "I", "1"), top=1), layer("", TWICE, follows="Side")),
        (layer("", [TWICE[0], ("a2.png", "")], step=("+Terror", "I")),),
    ],
)
def test_a_second_terror_turns_a_marker_that_can_show_two(traits, cli, tmp_path):
    style = Abb(named(show=lambda text: plain(text).having(*traits * ("Terror" in text))))

    def prepare(sketch):
        sketch.put(("Senate", "terror"), MAP, style.spots["Tampere"], style.looks["Senate", "terror"](False))

    position, _ = after_overlay(style, "prisoner", cli, tmp_path, prepare)
    assert [images(each)[-1] for each in position.pieces.values() if "Terror" in each.basic_name] == ["a2.png"]


def gridded(tmp_path, location):
    """A piece whose command names a grid location, on a board with a plain zone, a numbered one and a grid."""
    box = Box(Module("A game", "1", []))
    board = box.module.board(window := box.module.map("Map", stacking=True, padding=(20, 10)), "Board", (500, 200), [])
    zones = add(board, f"{GRID}.ZonedGrid")
    zone(zones, "Tray", rectangle(300, 100, 101, 50))
    for holder in (zone(zones, "Track", rectangle(0, 0, 400, 50), "$name$ $gridLocation$"), zones):
        squares = add(holder, f"{GRID}.SquareGrid", dx=50, dy=50, x0=25, y0=25)
        add(squares, f"{GRID}.mapgrid.SquareGridNumbering", sep="-", hLeading=0, vLeading=0)
    fields = ("Send", key("R"), "Map", "Board", 0, 0, "", "", 0, 0, 0, 0, "", "G", "", "", "", location)
    box.lay(window, "", (450, 180), [("troop", Look("Troop", "a.png", (Trait(join(";", "sendto", *fields), ";;"),)))])
    sketch = Sketch(box, box.write(tmp_path / "module.vmod"))
    troop = sketch.module.catalogue.slots[0].piece
    return sketch, location_for(troop.traits("sendto")[0], troop, Position(sketch.module))


LOCATIONS = [("Track 3-1", (145, 35)), ("Tray", (370, 135)), ("2-3", (95, 135))]


@pytest.mark.parametrize(("location", "point"), LOCATIONS)
def test_a_command_may_send_a_piece_to_a_grid_location(location, point, tmp_path):
    assert gridded(tmp_path, location)[1] == ("Map", point)


@needs_engine
@pytest.mark.parametrize(("location", "point"), LOCATIONS)
def test_vassal_sends_it_to_the_same_point(location, point, tmp_path):
    sketch, _ = gridded(tmp_path, location)
    save = sketch.write(tmp_path / "a.vsav", ("A", "B"))
    play(sketch.module.path, ("load", save), ("menu", "1000", "Send"), ("save", tmp_path / "b.vsav"))
    assert read_log(tmp_path / "b.vsav").position(sketch.module).pieces["1000"].point == point

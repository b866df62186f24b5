"""What we cannot read of a module never becomes an accusation."""

import pytest

from bridge.local.profiles import find_referee
from parsers import read_log, read_module
from parsers.commands import AddPiece, ChangePiece, RemovePiece, encode
from tests.recording.abb import finland
from tests.recording.buildfile import GRID, Module, add, rectangle, zone
from tests.recording.traits import layer

from .abb import MAP, Abb, named
from .sketch import Box, Look, said
from .toi import GERMAN, RIFLES, US, Toi, loose, plain, slots
from .toi_styles import without_numbering

WOUNDS = layer("Qz", [("", ""), ("q1.png", "")], step=("Qz", "Q"))


def verified(cli, folder, style, units, line, black, red="", moves=lambda pieces: ()):
    """`moves` is given the pieces, of which the last is the target, and makes a step of each command."""
    style.build(module := folder / "module.vmod")
    sketch = style.sketch(module, units)
    pieces = list(read_log(sketch.write(folder / "a.vsav", style.sides)).position(sketch.module).pieces.values())
    rolls = [
        [f"CHAT* {name} Dice = {','.join(faces)}"] for name, faces in (("Attack", black), ("Defense", red)) if faces
    ]
    steps = [said(line), *rolls, *([encode(command)] for command in moves(pieces))]
    return cli("verify", sketch.write(folder / "a.vlog", style.sides, steps), "--module", module, "--json").json


def turned(piece, states):
    return ChangePiece(piece.id, piece.state_with(states), piece.state)


@pytest.mark.parametrize(("also_turned", "verdict"), [(False, "differs"), (True, "cannot_tell")])
def test_a_layer_that_we_cannot_read_may_hold_the_rest_of_a_result(cli, tmp_path, also_turned, verdict):
    def moves(pieces):
        target = pieces[-1]
        yield turned(target, {2: "1"})
        target.head = target.variant({2: "1"}).head
        yield from [turned(target, {1: "2"})] * also_turned

    style = Toi(lambda side, figures: [(key, look.having(WOUNDS), at) for key, look, at in slots()(side, figures)])
    units = [("C3", US, RIFLES), ("C4", GERMAN, RIFLES)]
    found = verified(cli, tmp_path, style, units, "fire C3 at C4 cover 0", "6611", moves=moves)
    assert [action["verdict"] for action in found["actions"]] == [verdict]
    assert ("a way that we cannot read" in str(found["unchecked"])) == also_turned


@pytest.mark.parametrize(("name", "verdict"), [("Smoke", "differs"), ("Qzx", "cannot_tell")])
def test_an_unknown_piece_that_is_laid_after_the_roll_may_be_the_rest_of_a_result(cli, tmp_path, name, verdict):
    def moves(pieces):
        yield turned(target := pieces[-1], {1: "1"})
        yield AddPiece("77", f"piece;;;a.png;{name}", f"Map;{target.point[0]};{target.point[1]};")

    units = [("C3", US, RIFLES), ("C4", GERMAN, RIFLES)]
    found = verified(cli, tmp_path, Toi(), units, "fire C3 at C4 cover 0", "6611", moves=moves)
    assert [action["verdict"] for action in found["actions"]] == [verdict]


def test_a_token_that_lies_on_no_unit_may_be_one(cli, tmp_path):
    units = [("C3", US, RIFLES), ("C4", GERMAN, None, "pinned")]
    found = verified(cli, tmp_path, Toi(), units, "fire C3 at C4", "1111")
    assert (found["findings"], "Pinned, on no unit" in str(found["unchecked"])) == ([], True)


@pytest.mark.parametrize(("name", "tab", "is_guess"), [("ov5 {}", "Tiles", False), ("Qzx", "{}", True)])
def test_a_tile_is_a_guess_unless_its_own_name_says_the_terrain(cli, tmp_path, name, tab, is_guess):
    style = Toi(tile=lambda terrain: (Look(name.format(terrain), "a.png", tab=tab.format(terrain)), (0, 0)))
    found = verified(cli, tmp_path, style, [("C3", US, RIFLES), ("F3", GERMAN, RIFLES)], "fire C3 at F3", "1111", "111")
    assert (bool(found["findings"]), "we take Qzx for woods" in str(found["unchecked"])) == (not is_guess, is_guess)


def test_a_squad_of_five_is_misread(cli, tmp_path):
    units = [("C3", US, ["machine gun", *RIFLES[1:]]), ("C4", GERMAN, RIFLES)]
    found = verified(cli, tmp_path, Toi(loose()), units, "fire C3 at C4", "1111111")
    assert (found["findings"], "more figures than a base holds" in str(found["unchecked"])) == ([], True)


def test_a_machine_gun_of_no_side_may_be_the_german_one(cli, tmp_path):
    style = Toi(slots({GERMAN: "Qzx"}))
    found = verified(
        cli, tmp_path, style, [("C3", GERMAN, ["machine gun"]), ("C4", US, RIFLES)], "fire C3 at C4", "1111"
    )
    assert (found["findings"], "does not show whose it is" in str(found["unchecked"])) == ([], True)


@pytest.mark.parametrize("order", [1, -1])
def test_a_counter_that_is_swapped_by_hand_is_the_same_squad(cli, tmp_path, order):
    def moves(pieces):
        old = pieces[-1]
        return [RemovePiece(old.id), AddPiece("77", old.type.replace("4 Regulars", "3 Regulars"), old.state)][::order]

    style = Toi(
        lambda side, figures: [((side, len(figures)), plain(f"{side} Squad of {len(figures)} Regulars"), (0, 0))]
    )
    found = verified(
        cli, tmp_path, style, [("C3", US, RIFLES), ("C4", GERMAN, RIFLES)], "fire C3 at C4 cover 0", "6111", moves=moves
    )
    assert ([action["verdict"] for action in found["actions"]], found["unchecked"]) == (["agrees"], [])


@pytest.mark.parametrize(
    ("firer", "target", "black", "red", "doubt"),
    [
        ("Sherman", "C6", "111111111", "111", None),  # Three more dice, as against a building.
        (RIFLES, "C12", "1111", "", "in range from higher ground"),
    ],
)
def test_unknown_terrain_may_explain_the_dice_or_the_range(cli, tmp_path, firer, target, black, red, doubt):
    found = verified(
        cli, tmp_path, Toi(), [("C3", US, firer), (target, GERMAN, RIFLES)], f"fire C3 at {target}", black, red
    )
    assert found["findings"] == []
    assert doubt in str(found["unchecked"]) if doubt else "taken for a building" in str(found["actions"])


def test_a_firer_on_unknown_ground_may_hit_as_from_a_hill(cli, tmp_path):
    units, line = [("C3", US, RIFLES), ("C8", GERMAN, RIFLES)], "fire C3 at C8 cover 0"
    found = verified(cli, tmp_path, Toi(), units, line, "5111", moves=lambda pieces: [turned(pieces[-1], {1: "1"})])
    assert (found["findings"], [action["verdict"] for action in found["actions"]]) == ([], ["cannot_tell"])


def test_a_zone_named_battlefield_does_not_make_the_map_clear(cli, tmp_path):
    def extra(box, window):
        for board in list(window.iter("VASSAL.build.module.map.boardPicker.Board")):
            hexes, zones = list(board), add(board, f"{GRID}.ZonedGrid")
            zones.extend(hexes)
            zone(zones, "Field", rectangle(0, 0, 5000, 5000), "$gridLocation$", inherit=True)

    units = [("C3", US, RIFLES), ("C6", GERMAN, RIFLES)]
    found = verified(cli, tmp_path, Toi(extra=extra), units, "fire C3 at C6", "1111", "11")
    assert ([action["verdict"] for action in found["actions"]], found["findings"]) == (["agrees"], [])


def test_hexes_that_only_we_have_named_accuse_nobody(cli, tmp_path):
    units = [("C3", US, RIFLES), ("C4", US, RIFLES), ("D4", GERMAN, RIFLES)]
    found = verified(cli, tmp_path, Toi(extra=without_numbering), units, "fire C3 at C4", "6611")
    assert (found["findings"], "a grid with no numbers" in str(found["unchecked"])) == ([], True)


def test_dice_of_one_colour_serve_for_both(tmp_path):
    box = Box(Module("Tide of Iron", "1", []))
    box.module.symbolic_dice("2d6", "$result1$", [(f"Red {n}.png", str(n), n) for n in range(1, 7)], count=2)
    module = read_module(box.write(tmp_path / "module.vmod"))
    assert find_referee(module).binding.button_colours(module.dice[0], 2) == [None, None]


def test_a_module_with_no_hexes_says_so(cli, tmp_path):
    def extra(box, window):
        for board in list(window.iter("VASSAL.build.module.map.boardPicker.Board")):
            board[:] = []

    verified(cli, tmp_path, Toi(extra=extra), [("C3", US, RIFLES)], "fire C3 at C6", "1111")
    found = cli("resolve", tmp_path / "a.vlog", "--module", tmp_path / "module.vmod", "--json").json
    assert "We find no hexes" in str(found["notes"])


@pytest.mark.parametrize(
    ("squad", "doubt"),
    [
        (slots({"officer": "Left"}), "Left"),  # Of words that we know, but no figure.
        (slots(), None),
    ],
)
def test_a_figure_that_we_cannot_read_may_bring_a_die(cli, tmp_path, squad, doubt):
    units = [("C3", US, RIFLES), ("C6", GERMAN, ["officer", "regular"])]
    found = verified(cli, tmp_path, Toi(squad), units, "fire C3 at C6 suppressive in rough", "1111", "111")
    assert bool(found["findings"]) == (doubt is None)
    assert doubt is None or doubt in str(found["unchecked"])


def test_a_sort_of_figure_that_is_found_nowhere_may_bring_a_die(cli, tmp_path):
    units = [("C3", US, RIFLES), ("C6", GERMAN, ["officer", "regular"])]
    style = Toi(slots({"officer": "Rifleman"}))
    found = verified(cli, tmp_path, style, units, "fire C3 at C6 suppressive in rough", "1111", "11")
    assert found["findings"] == []
    assert "where 1 is due" in str(found["unchecked"])
    assert "We find no figure for officer" in str(found["unchecked"])


@pytest.mark.parametrize(("black", "lost"), [((1, 1, 1, 1), 1), ((6, 1, 1, 1, 1), 1), ((6, 1, 1, 1), 2)])
def test_an_unknown_piece_in_a_later_log_erases_no_finding(field, black, lost):
    field.begin().say("fire C10 at F10").roll(*black)
    for _ in range(lost):
        field.mark("F10", off="regular", figure=True)
    field.end()
    findings = list(map(str, field.review().findings))
    map_name, (x, y) = field.referee.binding.geography(field.position).hexes.spots["F10"]
    field.begin("Player Two").step([AddPiece("77", "piece;;;a.png;Qzx", f"{map_name};{x};{y};")]).end()
    assert list(map(str, field.review().findings)) == findings != []


def attacks(cli, folder, style):
    """What `verify` says of each of a style's attacks, before its moves."""
    style.build(module := folder / "module.vmod")
    for name, before, _, sides, steps, _ in style.cases(module):
        yield cli("verify", before.write(folder / f"{name}.vlog", sides, steps), "--module", module, "--json").json


def test_a_phase_marker_on_squares_with_no_numbers_accuses_nobody(cli, tmp_path):
    def extra(box, window, grid):
        grid.insert(0, area := zone(grid, "Phase", rectangle(1400, 1300, 100, 50)))
        add(add(area, f"{GRID}.SquareGrid", dx=50, dy=50, x0=25, y0=25), f"{GRID}.mapgrid.SquareGridNumbering")
        box.lay(window, "", (1425, 1325), [("phase", plain("Phase II"))])

    assert not any(found["findings"] for found in attacks(cli, tmp_path, Abb(extra=extra)))


def test_cells_that_we_take_for_cards_accuse_nobody(cli, tmp_path):
    found = list(attacks(cli, tmp_path, Abb(named(show=lambda text: plain(text.replace("Reds Cell", "Red Card"))))))
    assert [each["findings"] for each in found] == [[], [], []]
    assert all("We find no piece for Reds cell" in str(each) for each in found)


@pytest.mark.parametrize(("commander", "is_named"), [("Commander", False), ("Chart", True)])
def test_a_pawn_in_the_space_is_named_only_while_a_piece_is_unfound(cli, tmp_path, commander, is_named):
    def pawn(box, window, _):
        box.lay(window, "", finland.spots(MAP, finland.names({}))["Tampere"].point, [("pawn", plain("White Pawn"))])

    found = next(attacks(cli, tmp_path, Abb(named({"commander": commander}), extra=pawn)))
    assert ("White Pawn in Tampere" in str(found)) == is_named
    asked = cli("bind", tmp_path / "module.vmod", "--json").json["unmatched"]
    assert ("White Pawn" in str(asked)) == is_named


@pytest.mark.parametrize("words", ["cover 0", "+1", "#1", "2 regulars only"])
def test_a_bare_number_is_no_hex_where_hexes_are_numbered_from_0000(cli, tmp_path, words):
    def extra(box, window):
        for numbering in window.iter(f"VASSAL.build.{GRID}.mapgrid.HexGridNumbering"):
            numbering.attrib.update({"hType": "N", "hOff": "0", "vOff": "0", "hLeading": "1", "vLeading": "1"})

    units, line = [("C3", US, RIFLES), ("C4", GERMAN, RIFLES)], f"fire 0202 at 0203 {words}"
    [action] = verified(cli, tmp_path, Toi(extra=extra), units, line, "11")["actions"]
    assert (action["title"], action["status"] == "illegal") == ("Fire from North 0202 at North 0203", False)

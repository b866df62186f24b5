"""Where a piece's name says nothing, the way that the module is built around it does."""

import pytest

from tests.recording.buildfile import Module, add, regions
from tests.recording.traits import Trait, changing, marker, piece, prototype, return_to_deck, send_to

from .sketch import Box, Look
from .test_strangers import first_piece


def module(*windows):
    box = Box(Module("A game", "1", []))
    maps = [box.module.map(name, stacking=True) for name in windows]
    boards = [box.module.board(window, name, (500, 100), []) for window, name in zip(maps, windows, strict=True)]
    return box, maps, boards


@pytest.mark.parametrize(
    ("name", "sharers", "meaning"),
    [("German Tiger", 1, "German Tiger"), ("German Tiger", 2, "unknown"), ("German Truck", 1, "unknown")],
)
def test_a_prototype_that_no_other_piece_has_says_what_a_vehicle_is(name, sharers, meaning, tmp_path):
    box, *_ = module()
    box.module.prototype(name, piece())
    for number in range(sharers):
        box.offer(number, Look("Qzx", f"q{number}.png", (prototype(name),)))
    assert first_piece("toi", box, tmp_path) == meaning


def test_the_least_shared_tie_says_most(tmp_path):
    box, *_ = module()
    box.module.prototype("US Officers", piece())
    box.offer("officer", Look("Qzx", "q.png", (marker(Layer="Wood"), prototype("US Officers"))))
    for number in range(5):
        box.offer(number, Look("Qzx", f"q{number}.png", (marker(Layer="Wood"),)))
    assert first_piece("toi", box, tmp_path) == "American officer"


@pytest.mark.parametrize("command", [return_to_deck("Home", "Senate Cannons"), send_to("Home", "Map", 50, 50)])
def test_a_piece_from_the_palette_is_what_its_deck_is_for(command, tmp_path):
    box, (window,), _ = module("Map")
    box.lay(window, "Senate Cannons", (50, 50), [], deck=True)
    box.offer("piece", Look("Qzx", "q.png", (command,)))
    assert first_piece("abb", box, tmp_path) == "Senate Cannon"


@pytest.mark.parametrize(
    ("windows", "meaning"),
    [
        (["Reds Supply"], "Reds Cannon"),
        (["Reds Supply", "Senate Supply"], "Cannon"),
        (["Reds Kills"], "Cannon"),
    ],
)
def test_a_piece_is_of_the_side_to_whose_box_it_returns(windows, meaning, tmp_path):
    box, *_ = module(*windows)
    box.offer("piece", Look("Cannon", "q.png", tuple(send_to("Home", name, 50, 50) for name in windows)))
    assert first_piece("abb", box, tmp_path) == meaning


@pytest.mark.parametrize(("hex_name", "meaning"), [("M4", "scenery"), ("C3", "American Sherman")])
def test_a_piece_that_is_named_for_its_hex_is_no_tank(hex_name, meaning, tmp_path):
    box, (window,), (board,) = module("Map")
    regions(board, {hex_name: (50, 50)})
    box.lay(window, "M4", (50, 50), [("piece", Look("M4", "q.png", (Trait("immob;n;V;R;"),)))])
    assert first_piece("toi", box, tmp_path) == meaning


@pytest.mark.parametrize(("count", "meaning"), [(1, "unknown"), (5, "American squad")])
def test_a_property_that_many_pieces_set_by_their_place_makes_no_marker_of_them(count, meaning, tmp_path):
    box, (window,), _ = module("Map")
    add(box.module.properties, "module.properties.GlobalProperty", name="Last")
    box.module.prototype("US Squad", piece("", "", changing("Last", "", ("M", "P", "$LocationName$"), kind="setprop")))
    for number in range(count):
        box.lay(
            window, "", (50 * number, 50), [(number, Look(f"#{number}", f"{number}.png", (prototype("US Squad"),)))]
        )
    assert first_piece("toi", box, tmp_path) == meaning

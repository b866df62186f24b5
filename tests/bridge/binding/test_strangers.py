"""A piece that only sounds like one of ours is named as unknown, never misread."""

import pytest

from bridge.binding.binding import Binding
from bridge.binding.numbers import number_in
from bridge.binding.profile import Profile
from bridge.games import shipped_vocabulary
from parsers import read_module
from tests.recording.buildfile import Module
from tests.recording.traits import Trait, layer, marker, piece, prototype, scenery

from .looks import blank
from .sketch import Box, Look

FATIGUED = layer("State", [("", ""), ("grey.png", "+ (Fatigued)")], step=("Fatigue", "F"), level=2)
SMOKING = layer("Hits", [("", ""), ("smoke.png", "+ Lt Dmg")], step=("Hit", "H"), level=2)


def back(image, *, is_up):
    return layer("", [(image, "")], toggle=("Flip", "F"), level=1 if is_up else -1)


def heavy(*, level):
    return layer("", [("", ""), ("b.png", "+ Heavy")], step=("Activate/Deactivate Heavy", "A"), level=level)


def moved(picture):
    return Trait(f"markmoved;{picture};0;0;Mark Moved;77,130", "true")


def two_sides(command, image="t", *, level):
    return layer("Side", [(f"{image}.png", ""), (f"{image}-2.png", "")], step=(command, "L"), level=level)


def overlay(*images, level):
    return layer("act", [(image, "") for image in images], step=("Next", "N"), level=level)


def first_piece(game, box, folder):
    module = read_module(box.write(folder / "module.vmod"))
    slot = module.catalogue.slots[0]
    return str(Binding(module, shipped_vocabulary(game), Profile()).identify(slot.piece, slot))


@pytest.mark.parametrize(
    ("game", "look", "meaning"),
    [
        ("abb", Look("Yellow Disc", "a.png", tab="Moderates"), "unknown"),
        ("abb", Look("Red Marker", "a.png"), "unknown"),
        ("abb", Look("Assembly Hall", "a.png", (Trait("immob;n;V;R;"),)), "unknown"),
        ("abb", Look("Red Flying Column", "a.png", tab="Control"), "unknown"),
        ("abb", Look("Red", "a.png", tab="Control"), "scenery"),
        ("abb", Look("Red", "a.png", tab="Pawns"), "Reds cell"),
        ("abb", Look("Attacker", "a.png"), "scenery"),
        ("abb", Look("Red Pawn", "a.png"), "scenery"),
        ("abb", Look("Red", "Red Pawn"), "Reds cell"),
        ("abb", Look("Polarization Pawn", "a.png"), "Polarization"),
        ("abb", Look("Train Station", "a.png"), "unknown"),
        ("abb", Look("Red Guard Commander", "a.png"), "Reds Commander"),
        ("abb", Look("Senate Prepared Position", "a.png"), "Senate Prepared"),
        ("abb", Look("Red Terror", "a.png", tab="Markers & Cards"), "Reds Terror"),
        ("abb", Look("Red Terror", "a.png", tab="Cards"), "scenery"),
        ("abb", Look("Red Terror", "a.png", (marker(Layer="cardMarkers"),)), "Reds Terror"),
        ("toi", Look("Sherman", "a.png", (overlay("clear.png", "fatigued.png", level=1),)), "American Sherman"),
        ("toi", Look("Cromwell", "a.png", (overlay("clear.png", "fatigued.png", level=1),)), "unknown"),
        (
            "toi",
            Look("Sherman", "a.png", (layer("", [("12b.png", "+ Fatigued")], toggle=("Flip", "Q")),)),
            "American Sherman fatigued",
        ),
        ("toi", Look("Tile", "a.png", (overlay("clear.png", "woods.png", level=1),)), "clear"),
        ("toi", Look("Attacker", "a.png"), "scenery"),
        ("toi", Look("Green Pawn", "a.png"), "scenery"),
        ("toi", Look("Mortar Support", "a.png", tab="German"), "German mortar"),
        ("toi", Look("Sniper", "a.png", tab="Infantry"), "unknown"),
        ("toi", Look("Marder", "a.png", tab="Panzers"), "unknown"),
        ("toi", Look("Cromwell", "a.png", (FATIGUED,)), "unknown"),
        ("toi", Look("SdKfz 234", "a.png"), "unknown"),
        ("toi", Look("Swamp Overlay", "a.png", (scenery(),)), "unknown"),
        ("toi", Look("Panzergrenadier", "a.png", tab="German"), "German regular"),
        ("toi", Look("Opel Blitz Transport", "a.png"), "German Opel Blitz"),
        ("toi", Look("Bedford Truck", "a.png", tab="British"), "unknown"),
        ("toi", Look("Panther", "a.png", (prototype("Squad"),)), "unknown"),
        ("toi", Look("Command 1", "a.png"), "scenery"),
        ("toi", Look("Allies Command Marker", "a.png"), "scenery"),
        ("toi", Look("mkr-dmg-lt", "a.png"), "light damage"),
        ("toi", Look("mkr-damage", "a.png", (back("mkr-damage-r.png", is_up=False),)), "light damage"),
        ("toi", Look("mkr-damage", "a.png", (back("mkr-damage-r.png", is_up=True),)), "heavy damage"),
        ("toi", Look("Damage", "a.png"), "unknown"),
        ("toi", Look("Damage", "a.png", (heavy(level=1),)), "light damage"),
        ("toi", Look("Damage", "a.png", (heavy(level=2),)), "heavy damage"),
        ("toi", Look("Tiger", "a.png", (layer("", [("q.png", "")], toggle=("Activate Qzx", "A")),)), "German Tiger"),
        ("toi", Look("Tiger", "a.png", (moved("Fatigued.png"),)), "German Tiger fatigued"),
        ("toi", Look("Tiger", "a.png", (moved("Used.png"),)), "German Tiger"),
        ("abb", Look("Attack", "a.png"), "scenery"),
        ("toi", Look("Tiger", "", (overlay("tiger xq qz.png", "b.png", level=1),)), "German Tiger"),
        ("toi", Look("Condition Token", "", (two_sides("Pinned/Disrupted", level=1),)), "pinned"),
        ("toi", Look("Condition Token", "", (two_sides("Pinned/Disrupted", level=2),)), "disrupted"),
        ("toi", Look("Token", "", (two_sides("Light damage/Heavy damage", "damage", level=1),)), "light damage"),
        ("toi", Look("Tiger", "a.png", (SMOKING,)), "German Tiger light damage"),
        ("toi", Look("Transport Marker", "a.png"), "scenery"),
        ("toi", Look("German Halftrack 1", "a.png"), "German SdKfz 251"),
        ("toi", Look("German Pinned Token", "a.png"), "German pinned"),
        ("abb", Look("Red Cell", "a.png", (overlay("active0.png", "active1.png", level=1),)), "Reds cell"),
        ("abb", Look("Red Cell", "a.png", (overlay("active0.png", "active1.png", level=2),)), "Reds cell Active"),
        ("abb", Look("Red Cell", "a.png", (overlay("Active.png", "ActiveClear.png", level=2),)), "Reds cell"),
        ("abb", Look("Red Cell", "a.png", (overlay("active.png", "activeoff.png", level=2),)), "Reds cell"),
        ("toi", Look("Pinned", "a.png", (overlay("pinned0.png", "pinned1.png", level=1),)), "pinned"),
        ("abb", Look("White Die", "a.png"), "scenery"),
        ("abb", Look("Terror", "RedTerror.png", (back("WhiteTerror.png", is_up=False),)), "Reds Terror"),
        ("abb", Look("Terror", "RedTerror.png", (back("WhiteTerror.png", is_up=True),)), "Senate Terror"),
    ],
    ids=lambda value: value.name if isinstance(value, Look) else value,
)
def test_what_a_piece_is_taken_for(game, look, meaning, tmp_path):
    box = Box(Module("A game", "1", []))
    box.offer("piece", look)
    assert first_piece(game, box, tmp_path) == meaning


@pytest.mark.parametrize(("others", "meaning"), [(0, "Reds administration"), (5, "unknown")])
def test_a_prototype_says_little_once_many_pieces_share_it(others, meaning, tmp_path):
    box = Box(Module("A game", "1", []))
    box.module.prototype("Base", piece())
    for number in range(1 + others):
        box.offer(number, Look("", f"qzx{number}.png", (prototype("Base"),)))
    assert first_piece("abb", box, tmp_path) == meaning


@pytest.mark.parametrize(
    ("name", "found"),
    [
        ("Resources 03", ("resource", 3)),
        ("3 Resources", ("resource", 3)),
        ("Twenty-one", ("", 21)),
        ("Phase II", ("phase", 2)),
        ("6 (one die more)", ("", 6)),
        ("Edge Track", None),
    ],
)
def test_the_number_in_a_name(name, found):
    assert number_in(name) == found


@pytest.mark.parametrize(("image", "meaning"), [("a.png", "German Panzer IV"), ("b.png", "unknown")])
def test_a_number_is_a_serial_where_others_look_the_same(image, meaning, tmp_path):
    box = Box(Module("A game", "1", []))
    box.offer(3, Look("Panzer 3", "a.png"))
    box.offer(2, Look("Panzer 2", image))
    assert first_piece("toi", box, tmp_path) == meaning


@pytest.mark.parametrize(("size", "meaning"), [((40, 40), "News"), ((40, 56), "scenery")])
def test_a_square_piece_among_the_events_is_no_card(tmp_path, size, meaning):
    box = Box(Module("A game", "1", []), images={"a.png": blank(size)})
    box.offer("news", Look("News", "a.png", tab="Events"))
    assert first_piece("abb", box, tmp_path) == meaning

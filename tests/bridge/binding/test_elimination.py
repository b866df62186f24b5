"""What a module must have, and has no word for, is found by elimination and named as a guess."""

import pytest

from bridge.local.profiles import find_referee
from parsers import read_module
from tests.recording.traits import layer, piece, place_marker

from .sketch import Look
from .test_moves import after_overlay
from .toi import Toi, loose, plain, tokens

PIN = place_marker("Pin", "P", piece("Pinned", "p.png"), 900)
NO_FATIGUE = tokens({"fatigued": "Objective"})


def with_back(look):
    return look.having(layer("", [(f"{look.name}-r.png", "")], toggle=("Flip", "F"), level=-1))


def flipping(**more):
    style = {"squad": loose(base=lambda side: with_back(plain(f"{side} Squad"))), "token": NO_FATIGUE}
    return Toi(**style | {"vehicle": lambda name: with_back(plain(name))} | more)


def bound(style, folder):
    style.build(folder / "module.vmod")
    return find_referee(read_module(folder / "module.vmod")).binding


def test_where_nothing_else_shows_fatigue_the_back_of_every_unit_does(cli, tmp_path):
    position, notes = after_overlay(flipping(), "casualties", cli, tmp_path)
    flipped = [p.basic_name for p in position.pieces.values() for t in p.traits("emb2") if p.state_of(t) == "1"]
    assert (flipped, "the back of American Squad for fatigued" in notes) == (["American Squad"], True)


@pytest.mark.parametrize("other", [{"token": tokens()}, {"vehicle": plain}])
def test_a_back_is_not_fatigue_where_a_token_is_or_some_unit_has_no_back(other, tmp_path):
    assert not bound(flipping(**other), tmp_path).say.hunches


def test_to_confirm_one_back_leaves_the_others_guessed(tmp_path):
    (tmp_path / "module.toml").write_text('format = 1\n[pieces]\n"Sherman-r.png" = "fatigued"\n')
    assert sorted(bound(flipping(), tmp_path).say.hunches) == [
        f"{name}-r.png" for name in ("American Squad", "German Squad", "Panzer IV")
    ]


def test_where_figures_have_no_base_a_numbered_piece_that_can_be_pinned_is_one(cli, tmp_path):
    style = Toi(loose(base=lambda side: Look("5/1", f"{len(side)}.png", (PIN,))))
    _, notes = after_overlay(style, "casualties", cli, tmp_path)
    assert ("we take 5/1 for" in notes, "Not recognised" in notes) == (True, False)


@pytest.mark.parametrize("base", [Look("Sniper", "a.png", (PIN,)), Look("5/1", "a.png")])
def test_a_piece_with_a_word_of_its_own_or_with_no_such_command_is_no_base(base, tmp_path):
    assert not bound(Toi(loose(base=lambda side: base)), tmp_path).has_bases

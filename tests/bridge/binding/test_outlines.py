"""A board on which everything is only painted, and the profile that outlines it."""

import tomllib

import pytest

from bridge.binding.profile_template import profile_text
from bridge.local.profiles import find_referee
from bridge.text.errors import UsageError
from parsers import read_log, read_module
from tests.recording.abb import finland

from .abb import BOXES, MAP, TRACKS, Abb
from .sketch import tally


def painted(folder, kept=()):
    """The usual module, without its zones but those that are `kept`."""

    def strip(box, window, grid):
        grid[:] = [zone for zone in grid if zone.get("name") in kept]

    Abb(extra=strip).build(module := folder / "painted.vmod")
    return module


def outline(module, drawn, board="Board"):
    lines = (f'"{name}" = {[list(point) for point in points]}\n' for name, points in drawn.items())
    module.with_suffix(".toml").write_text(f"[outlines.{board}]\n{''.join(lines)}", "utf-8")


@pytest.mark.parametrize("kept", [(), ("Tampere", "Prisoners of War"), ("Häme",)])
def test_outlines_give_the_results_that_zones_give(cli, tmp_path, kept):
    (style := Abb()).build(zoned := tmp_path / "zoned.vmod")
    places = finland.outlines(finland.names({})) | {"Prisoners of War": finland.boxes(MAP, BOXES)[0][BOXES["prison"]]}
    drawn = {name: corners for name, corners in reversed(places.items()) if name not in kept}  # Provinces first.
    drawn |= {TRACKS[track]: style.scales[track] for track in ("Senate", "Russians", "Polarization")}
    outline(module := painted(tmp_path, kept), drawn)
    for name, before, after, sides, steps, facts in style.cases(zoned):
        log, overlay = before.write(tmp_path / f"{name}.vlog", sides, steps), tmp_path / f"{name}.overlay.vlog"
        [action] = cli("resolve", log, "--module", module, "-o", overlay, "--json").json["actions"]
        assert (action["facts"]["strength"], "guess" in str(action["notes"])) == (facts["strength"], False)
        ours, right = (
            read_log(p).position(after.module) for p in (overlay, after.write(log.with_suffix(".vsav"), sides))
        )
        assert tally(ours, style.place) == tally(right, style.place), name


@pytest.mark.parametrize(
    ("board", "drawn", "problem"),
    [
        ("Board", {"Tampre": [(0, 0), (9, 0), (9, 9)]}, 'line 2: "Tampre" is nothing to outline.*"Tampere"'),
        ("Board", {"Vaasa": [(0, 0), (9, 0), (9, 0)]}, "line 2: Vaasa needs at least 3 corners"),
        ("Board", {"Polarization": [(n, 0) for n in range(10)]}, "each box from 0 to 10, and has 10"),
        ("Board", {"Vaasa": [(0, 0), (9, 0), (9, 9, 9)]}, "line 2: Vaasa must be a list of points"),
        ("Board", {"Vaasa": [(0, 0), (9, 0), (9, 0.5)]}, "line 2: Vaasa must be a list of points"),
        ("Boarde", {"Vaasa": [(0, 0), (9, 0), (9, 9)]}, 'line 1: .* did you mean "Board"'),
    ],
)
def test_a_mistake_is_named_with_its_line(tmp_path, board, drawn, problem):
    outline(module := painted(tmp_path), drawn, board)
    with pytest.raises(UsageError, match=problem):
        find_referee(read_module(module))


def test_a_profile_that_is_written_anew_keeps_its_outlines(tmp_path):
    outline(path := painted(tmp_path), {"Vaasa": [(0, 0), (9, 0), (9, 9)]})
    text = profile_text(module := read_module(path), find_referee(module).binding)
    assert tomllib.loads(text)["outlines"] == {"Board": {"Vaasa": [[0, 0], [9, 0], [9, 9]]}}
    assert "a zone for Turku" in text and "a zone for Vaasa" not in text

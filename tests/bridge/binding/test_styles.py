"""Modules built in ways that no fixture is: each attack must give the rules' numbers and position."""

import json

import pytest

from parsers import read_log
from tests.engine import needs_engine, play

from . import abb_styles, toi_styles
from .sketch import tally

STYLES = {
    f"{game}-{name}": style
    for game, styles in (("abb", abb_styles.STYLES), ("toi", toi_styles.STYLES))
    for name, style in styles.items()
}


def resolved(style, cli, folder):
    """Each case, with what `resolve` says of it and the files before and after."""
    style.build(module := folder / "module.vmod")
    for name, before, after, sides, steps, facts in style.cases(module):
        log, overlay = before.write(folder / f"{name}.vlog", sides, steps), folder / f"{name}.overlay.vlog"
        [action] = cli("resolve", log, "--module", module, "-o", overlay, "--json").json["actions"]
        assert action["status"] == ("resolved" if after else "needs_dice"), (name, action["reasons"])
        assert {key: action["facts"][key] for key in facts} == facts, name
        assert "could not be read" not in str(action["notes"]), name
        if after:
            yield log, overlay, read_log(after.write(folder / f"{name}.vsav", sides)).position(after.module)


@pytest.mark.parametrize("name", STYLES)
def test_a_style_binds_with_no_profile(name, cli, tmp_path):
    style = STYLES[name]
    results = list(resolved(style, cli, tmp_path))
    assert len(results) >= 3
    for log, overlay, right in results:
        assert tally(read_log(overlay).position(right.module), style.place) == tally(right, style.place), log.name


@needs_engine
@pytest.mark.parametrize("name", ["abb-dynamic-properties", "abb-map-and-zone-properties", "toi-two-sided-tokens"])
def test_vassal_plays_the_overlay_and_undoes_it(name, cli, tmp_path):
    log, overlay, right = next(resolved(STYLES[name], cli, tmp_path))
    theirs, steps = len(read_log(log).steps), len(read_log(overlay).steps)
    dumps = [tmp_path / f"{moment}.json" for moment in ("before", "after", "undone")]
    play(
        right.module.path,
        *(("player", "Ann", "hunter2-Ann"), ("load", overlay), ("log", tmp_path / "again.vlog")),
        *(("step", theirs), ("dump", dumps[0]), ("step",), ("dump", dumps[1])),
        *(*[("undo",)] * (steps - theirs), ("dump", dumps[2]), ("endlog",)),
    )
    before, after, undone = (
        ({(piece["id"], piece["name"], piece["x"], piece["y"]) for piece in dump["pieces"]}, dump["properties"])
        for dump in (json.loads(path.read_text("utf-8")) for path in dumps)
    )
    ours = read_log(overlay).position(right.module)
    assert after[0] == {(piece.id, ours.name(piece), *piece.point) for piece in ours.pieces.values()}
    assert ours.properties.items() <= after[1].items()
    assert undone == before != after

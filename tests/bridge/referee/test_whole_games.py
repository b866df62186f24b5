"""Seeded games by players of every habit: no honest one is accused, and every mistake is found."""

import shutil
from collections import Counter

from tests.matches import Match, mistakes, seeded


def findings(cli, folder, module):
    verified = cli("verify", folder, "--module", module, "--json").json
    return verified["findings"], Counter(action["verdict"] for action in verified["actions"])


@seeded
def test_no_honest_game_is_accused(setting, seed, cli, tmp_path):
    match = Match(setting, tmp_path, seed)
    for number in range(4):
        side = match.turn(number)
        match.elsewhere()
        count = match.rng.randint(1, 3)
        for index in range(count):
            match.play_by_hand(side, is_last=index == count - 1)
        match.game.end()
    match.turn(4)
    match.game.say("Good game.").end()
    assert findings(cli, tmp_path, match.game.path) == ([], {"agrees": match.actions})


@seeded
def test_who_follows_our_overlays_is_never_accused(setting, seed, cli, tmp_path):
    """Nor does an overlay lose a piece, leave a track, or leave anything pending."""
    match = Match(setting, tmp_path, seed)
    game, rng = match.game, match.rng
    pieces = Counter(unit.name for unit in game.table.units if unit.kind in ("cell", "troop", "administration"))
    for number in range(4):
        side = match.turn(number)
        effects = match.declare_and_roll(side, rng.choice([None, "declaration", "roll"])) or []
        game.make(*[effect.change for effect in effects][: rng.choice([0, 0, 2])])
        log = game.say("Over to the referee.").end()
        flags = rng.choice([[], ["--short"]])
        out = tmp_path / f"overlay-{number}.vlog"
        if cli("resolve", log, "--module", game.path, "-o", tmp_path / "made" / out.name, *flags, "--json").json[
            "overlay"
        ]:
            (tmp_path / "made" / out.name).rename(out)
            assert cli("resolve", out, "--module", game.path, "--json").json["actions"] == []
            game.follow(out)
            if number < 3 and (unsent := rng.choice([log, out, None])):
                unsent.unlink()
        assert Counter(u.name for u in game.table.units if u.kind in ("cell", "troop", "administration")) == pieces
        assert all(0 <= value <= (10 if name == "Polarization" else 30) for name, value in game.table.tracks.items())
    shutil.rmtree(tmp_path / "made", ignore_errors=True)
    assert findings(cli, tmp_path, game.path) == ([], {"agrees": match.actions})


@seeded
def test_an_unsent_overlay_of_several_actions_is_no_finding(setting, seed, cli, tmp_path):
    (tmp_path / "game").mkdir()
    match = Match(setting, tmp_path / "game", seed)
    for number in range(3):
        side, pending = match.turn(number), []
        for _ in range(3):
            if match.declare_and_roll(side, None, pending) is not None:
                pending += [effect.change for effect in match.default.effects]
        log, out = match.game.say("Over to the referee.").end(), tmp_path / f"overlay-{number}.vlog"
        if cli("resolve", log, "--module", match.game.path, "-o", out, "--json").json["overlay"]:
            match.game.follow(out)
    match.game.begin().say("Good game.").end()
    assert findings(cli, tmp_path / "game", match.game.path) == ([], {"agrees": match.actions})


@seeded
def test_every_mistake_is_found(setting, seed, cli, tmp_path):
    match = Match(setting, tmp_path, seed)
    faulty = []
    for number in range(5):
        side = match.turn(number)
        effects = match.declare_and_roll(side, None) or []
        wrong = list(mistakes(match, effects)) if effects and len(faulty) < 2 else []
        match.game.make(*(match.rng.choice(wrong) if wrong else [effect.change for effect in effects]))
        path = match.game.say("Your turn.").end()
        faulty += [("wrong_result", path.name)] if wrong else []
    found, verdicts = findings(cli, tmp_path, match.game.path)
    assert [(finding["kind"], finding["file"]) for finding in found] == faulty
    assert verdicts == +Counter(agrees=match.actions - len(faulty), differs=len(faulty))

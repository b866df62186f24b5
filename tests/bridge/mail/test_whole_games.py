"""Seeded games with all that honest players do, and then with one fault put in."""

import random
import shutil
from collections import Counter

import pytest

from bridge.mail import survey
from parsers import read_log
from tests.bridge.mail.club import UNITS, overlay

TURNS = 8
FAULTS = ("position_changed", "deck_reordered", "roll_undone", "draw_undone", "typed_roll", "fork")


def play_game(club, seed, fault=None):
    """Returns the logs in order, the rolls made, and the log with the fault."""
    chance = random.Random(seed)
    faulty_turn = chance.randrange(1, TURNS)
    logs, rolls, last, faulty = [], Counter(), None, None

    def point():
        return chance.randrange(900), chance.randrange(100, 900)

    def name():
        return f"{chance.getrandbits(32):x}{chance.choice(['.vlog', '.VLOG', ''])}"

    for turn in range(TURNS):
        player, wrong = ("Ann", "Bob")[turn % 2], fault if turn == faulty_turn else None
        way = chance.choice(["end", "end", "replay", "interrupt", "interrupt replay"]) if last and not wrong else "end"
        step = len(read_log(logs[-1]).steps) - 1 if "interrupt" in way else None
        source = logs[-1] if step else last
        session = club.replay(player, source, step) if "replay" in way else club.open(player, source, step)
        if wrong == "position_changed":
            key = chance.choice(UNITS)
            (session.flip(key) if seed % 2 else session.move(key, point())).begin()
        elif wrong == "deck_reordered":
            session.shuffle().begin()
        elif wrong == "fork":
            club.open(player, source).move("u0", point()).roll(1).end(name())
            rolls[player] += 1
        session.move(chance.choice(UNITS), point())
        for act in chance.choices(["move", "flip", "roll", "say", "undo", "score", "shuffle"], k=chance.randrange(6)):
            if act in ("move", "undo"):
                session.move(chance.choice(UNITS), point())
            arguments = {"flip": [chance.choice(UNITS)], "roll": [chance.randint(1, 6)], "say": ["ok"], "score": [turn]}
            if act != "move":
                getattr(session, act)(*arguments.get(act, []))
            rolls[player] += act == "roll"
        if wrong == "roll_undone":
            session.roll(1).undo()
            rolls[player] += 1
        elif wrong == "draw_undone":
            session.draw().undo()
        elif wrong == "typed_roll":
            session.say(f"** Die = 6 *** <{player}>")
        logs.append(last := session.move(chance.choice(UNITS), point()).end(name()))
        faulty = last if wrong else faulty
        extra = chance.choice(["", "", "copy", "save", "overlay", "short overlay"])
        if extra == "copy":
            shutil.copy(last, last.with_name(last.name + " (1)"))
        elif extra == "save":
            club.open(player, last).end(name())
        elif extra:
            made = overlay(club, last, name(), to=point(), short=extra == "short overlay")
            last = made if extra == "overlay" else last
    return logs, +rolls, faulty


@pytest.mark.parametrize("seed", range(40))
def test_no_honest_game_is_accused(club, seed):
    logs, rolls, _ = play_game(club, seed)
    found = survey([club.folder, club.start])
    assert found.findings == []
    assert [leg.path for leg in found.legs if leg.path in logs] == logs
    assert [path for path in found.order if path in logs] == logs
    assert {dice.player: dice.rolled for dice in found.dice} == rolls


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("fault", FAULTS)
def test_each_fault_is_found_where_it_is_and_nothing_else(club, seed, fault):
    _, _, faulty = play_game(club, 100 + seed, fault)
    found = survey([club.folder, club.start])
    assert [(finding.kind, finding.path) for finding in found.findings] == [(fault, faulty)]

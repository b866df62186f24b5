"""Seeded games by players of every habit."""

import os
import random

import pytest

from bridge.model.table import AVAILABLE, Move, SetState, SetTrack
from bridge.review.options import choices, ranked
from tests.cases import ABB, TOI
from tests.playing import Game

SEEDS = range(int(os.environ.get("SEEDED_GAMES", "12")))
SPACES = ["Helsinki", "Uusimaa", "Häme", "Tampere", "Karelia", "Viipuri", "Mikkeli"]
PRISON = "Prisoners of War"
SQUADS = ["Rifle Squad", "Rifle Squad", "Elite Squad", "Command Squad", "Machine Gun Squad", "Mortar Squad"]
VEHICLES = {"American": ["M4A1 Sherman", "M3A1 Half-track", "GMC CCKW 353"], "German": ["Tiger I", "SdKfz 251"]}


def finland(folder, rng):
    game = Game(ABB, folder)
    for space in rng.sample(SPACES, 5):
        game.put(space, "Reds cell", rng.randint(1, 4)).put(space, "Senate cell", rng.randint(1, 4))
        extras = ["Reds Cannon", "Senate Jaeger", "Reds Prepared", "Senate Train", "Reds Terror"]
        for name in rng.sample([*extras, "Russian troop", "German troop"], rng.randint(0, 2)):
            game.put(space, name)
    game.put(rng.choice(SPACES), "Reds administration").track("Polarization", rng.choice([0, 3, 9]))
    return game.track("Reds resources", 30).track("Senate resources", 30)


def normandy(folder, rng):
    game = Game(TOI, folder)
    hexes = rng.sample([f"{column}{row}" for column in "CDEF" for row in range(4, 10)], 10)
    for side, places in (("American", hexes[:5]), ("German", hexes[5:])):
        for place in [*places, places[0]]:
            game.deploy(place, rng.choice([*(f"{side} {squad}" for squad in SQUADS), rng.choice(VEHICLES[side])]))
            if rng.random() < 0.15:
                game.deploy(place, rng.choice(["Entrenchment", "Medic"]))
    return game


class Match:
    def __init__(self, setting, folder, seed):
        self.rng = random.Random(seed)
        self.game = setting(folder, self.rng)
        self.rules = self.game.referee.game
        self.sides = ["Reds", "Senate"] if setting is finland else ["American", "German"]
        self.actions = 0
        self.owed = []

    def turn(self, number):
        side = self.sides[number % 2]
        self.game.begin(["Player One", "Player Two"][number % 2]).make(*self.owed)
        self.owed = []
        if self.rng.random() < 0.5:
            self.game.say("I fear your next attack, so I fire first.")
        for unit in self.game.table.units:
            if "fatigued" in unit.marks and unit.side == side:
                self.game.make(SetState(unit=unit, off="fatigued"))
        return side

    def declare_and_roll(self, side, pay_first, pending=()):
        """Gives the effects that are still to make; None where the side can do nothing."""
        options = ranked(self.game.referee, self.game.table.after(pending), side)[:8]
        if not options:
            return None
        option = self.rng.choice(choices(self.rules, self.rng.choice(options).action))
        dice = tuple(tuple(self.rng.randint(1, 6) for _ in range(pool.count)) for pool in option.action.pools)
        if not dice[0]:
            return None
        outcomes = [o for o in self.rules.outcomes(option.action, dice, []) if o.standing == "meant"]
        self.outcome, self.action = outcomes[0] if self.rng.random() < 0.7 else self.rng.choice(outcomes), option.action
        self.default = outcomes[0]
        costs = [effect.change for effect in self.outcome.effects if effect.role == "cost"]
        self.game.make(*costs if pay_first == "declaration" else ()).say(str(option.declaration))
        self.game.make(*costs if pay_first == "roll" else ())
        for pool, faces in zip(option.action.pools, dice, strict=True):
            for click in ([face] for face in faces) if self.rng.random() < 0.3 else filter(None, [faces]):
                self.game.roll(*click, red=pool.colour == "red")
        self.actions += 1
        return [e for e in self.outcome.effects if e.role != "cost" or not pay_first]

    def elsewhere(self):
        """Something that is no part of any fight."""
        if self.rules.key == "abb" and self.rng.random() < 0.6:
            self.game.put("Oulu", "Moderates cell").move("Oulu", "Moderates cell", AVAILABLE)
            self.game.make(SetTrack(track=self.rng.choice(["Reds resources", "Senate resources"]), by=-1))
            self.game.put("Vaasa", "Moderates cell").move("Vaasa", "Moderates cell", AVAILABLE)

    def play_by_hand(self, side, *, is_last):
        effects = self.declare_and_roll(side, self.rng.choice([None, "declaration", "roll"]))
        if effects is None:
            return
        skips_upkeep = self.rules.key == "abb" and self.rng.random() < 0.3
        changes = [e.change for e in effects if not (skips_upkeep and isinstance(e.change, SetState))]
        tracks = [change for change in changes if isinstance(change, SetTrack)]
        changes = [change for change in changes if change not in tracks]
        for track in tracks:
            changes.insert(self.rng.randint(0, len(changes)), track)
        cut = self.rng.randint(0, len(changes))
        self.game.make(*changes[:cut])
        if is_last and self.rng.random() < 0.3:
            self.owed = changes[cut:]
        else:
            (self.game.say("Now for the rest.") if self.rng.random() < 0.3 else self.game).make(*changes[cut:])
            self.elsewhere()


def mistakes(match, effects):
    """Ways to get it wrong that no rule allows."""
    right = [effect.change for effect in effects]
    results = [effect.change for effect in effects if effect.role == "result"]
    after = match.game.table.after(right)
    if match.rules.key == "toi":
        target = after.find(match.action.targets[0])
        if target and len(target.figures) > 1 and not match.outcome.is_unsure and not match.action.other_hit_on:
            yield [*right, SetState(unit=target, off=target.figures[0], figure=True)]
            yield [*right, Move(unit=target, to=AVAILABLE)]
        return
    for cell in (
        after.at(match.action.space, "cell", match.action.defenders.cells[0].side)[:1]
        if match.action.defenders.cells
        else ()
    ):
        yield [*right, Move(unit=cell, to=AVAILABLE)]
    for change in results:
        is_marker = isinstance(change, SetTrack) or change.unit.place == AVAILABLE
        if is_marker or (change.unit.side == match.action.side and len(results) > 1):
            yield [other for other in right if other is not change]
        elif change.to == PRISON:
            yield [other.but(to=AVAILABLE) if other is change else other for other in right]
    if results:
        yield from (
            [other for other in right if other is not e.change]
            for e in effects
            if e.role == "cost" and isinstance(e.change, SetTrack)
        )


def seeded(test):
    return pytest.mark.parametrize("seed", SEEDS)(pytest.mark.parametrize("setting", [finland, normandy])(test))

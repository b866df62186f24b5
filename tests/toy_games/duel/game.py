"""A toy: the defender rolls one eight-sided die first, and then the attacker two. A higher sum takes a cell."""

from fractions import Fraction
from itertools import product

from bridge.games.listening.clauses import words_of
from bridge.games.listening.listener import Listener, Plan, entries
from bridge.games.listening.spotting import Spotter
from bridge.model.actions import Action, Declaration, Effect, Illegal, Outcome, Pool
from bridge.model.game import Game
from bridge.model.table import AVAILABLE, Move


class Challenge(Declaration):
    space: str
    side: str | None

    def replaces(self, earlier):
        return earlier == self

    def __str__(self):
        return f"challenge in {self.space}"


class ChallengeListener(Listener):
    def plans(self, deeds, whole):
        spaces = [word.value("space") for word in words_of(deeds) if word.has("space")]
        return [Plan(space, has_verb=any(clause.has_verb for clause in deeds)) for space in spaces]

    def choices(self, deeds):
        return []

    def readings(self, plan):
        return [Challenge(space=plan.subject, side=self.side)], 1

    def is_specific(self, plan):
        return plan.has_verb


def foes(action):
    return [unit for unit in action.table.at(action.places[0], "cell") if unit.side != action.side]


class Duel(Game):
    key, odds_of, example = "duel", "cells taken", "challenge in Häme"

    def listener(self):
        spotter = Spotter(entries(self.rules, ["challenge"], space=self.vocabulary.spaces.items()), ["space"], ["verb"])
        return ChallengeListener(self, lambda _: spotter)

    def action(self, table, said, recent, dice=None):
        pools = Pool(name="guard", colour="green", count=1), Pool(name="thrust", colour="blue", count=2)
        action = Action(title=f"Duel in {said.space}", side=said.side, table=table, places=(said.space,), pools=pools)
        return action if foes(action) else Illegal(title=action.title, reason=self.rules.reason("duel.margin"))

    def outcomes(self, action, dice, choices):
        if [len(pool) for pool in dice] != [1, 2]:
            return []
        if sum(dice[1]) - dice[0][0] < self.rules.number("duel.margin"):
            return [Outcome(name="parried", summary="Parried")]
        loss = Effect(
            change=Move(unit=foes(action)[0], to=AVAILABLE), role="result", why=self.rules.reason("duel.margin")
        )
        return [Outcome(name="struck", summary="Struck", hits=1, effects=(loss,))]

    def losses(self, changes):
        return [change for change in changes if isinstance(change, Move) and change.to == AVAILABLE]

    def stake(self, action, change):
        return "loss" if self.losses([change]) and change.unit.place in action.places else None

    def guesses(self, table, before, after):
        return []

    def odds(self, action):
        return self.odds_from({})

    def odds_from(self, facts):
        wins = Fraction(sum(a + b > guard for guard, a, b in product(range(1, 9), repeat=3)), 8**3)
        return {0: 1 - wins, 1: wins}

    def expected_hits(self, action):
        return self.odds(action)[1]

    def outlook(self, action):
        return []

    def options(self, table):
        return []

    def variations(self, action):
        return []


GAME = Duel

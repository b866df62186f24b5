"""How much of a game was checked, and how lucky each player was."""

from collections import defaultdict
from typing import NamedTuple

from bridge.mail.dice import UNKNOWN
from bridge.model.actions import Action
from bridge.review.review import Review


class Tally(NamedTuple):
    combats: int
    confirmed: int
    pending: int
    findings: int
    unchecked: int


class Luck(NamedTuple):
    player: str
    actions: int
    actual: float
    expected: float


def tally(review: Review) -> Tally:
    combats = [r for r in review.rulings if not isinstance(r.action, Action) or r.action.pools]
    pending = sum(r.verdict == "pending" and not (r.findings or r.unchecked) for r in combats)
    confirmed = sum(ruling.is_confirmed for ruling in combats)
    return Tally(len(combats), confirmed, pending, len(review.findings), len(review.unchecked))


def luck(review: Review) -> list[Luck]:
    hits = defaultdict(list)
    for ruling in review.rulings:
        if pair := ruling.luck:
            hits[ruling.player or UNKNOWN].append(pair)
    return [
        Luck(player, len(pairs), sum(actual for actual, _ in pairs), sum(expected for _, expected in pairs))
        for player, pairs in sorted(hits.items())
    ]

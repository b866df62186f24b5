"""Exact odds of net hits."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from math import comb

from bridge.model.game import Odds


@cache
def _ways(dice: int, needed: int) -> tuple[int, ...]:
    """Of the 6**dice rolls, how many have 0, 1, 2 and more successes."""
    good = min(6, max(0, 7 - needed))
    return tuple(comb(dice, count) * good**count * (6 - good) ** (dice - count) for count in range(dice + 1))


@cache
def hit_odds(black: int, hit_on: int, reds: Sequence[tuple[int, bool]], cancels_on: int) -> Odds:
    """The hits of one black roll, summed over targets that each have so many red dice, and thick armor or not."""
    totals: Counter[int] = Counter()
    for hits, ways in enumerate(_ways(black, hit_on)):
        so_far = {0: ways}
        for red, is_thick in reds:
            further: defaultdict[int, int] = defaultdict(int)
            for cancels, red_ways in enumerate(_ways(red, cancels_on)):
                net = max(0, hits - min(red, cancels + is_thick))
                for before, count in so_far.items():
                    further[before + net] += count * red_ways
            so_far = further
        totals.update(so_far)
    rolls = totals.total()
    return {hits: Fraction(totals[hits], rolls) for hits in sorted(+totals)}


@cache
def mean_hits(black: int, hit_on: int, reds: Sequence[tuple[int, bool]], cancels_on: int) -> Fraction:
    return sum((hits * chance for hits, chance in hit_odds(black, hit_on, reds, cancels_on).items()), Fraction())


def win_chance(attack: Odds, answer: Odds) -> Fraction:
    """The attacker wins only with more hits."""
    return sum((a * b for hits, a in attack.items() for taken, b in answer.items() if hits > taken), Fraction())

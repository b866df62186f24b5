"""Odds equal brute force and icepool, exactly."""

from collections import Counter
from fractions import Fraction
from itertools import product

import icepool
import pytest

from tests.bridge.games.test_toi import GAME, fire, table


@pytest.mark.parametrize("hit_on", [4, 5, 6])
@pytest.mark.parametrize(("black", "red"), [(1, 0), (4, 2), (12, 9), (0, 3)])
def test_odds_equal_icepool(black, red, hit_on):
    hits = black @ (icepool.d6 >= hit_on).map(lambda hit: int(hit)) - red @ (icepool.d6 >= 5).map(lambda hit: int(hit))
    net = hits.map(lambda count: max(0, count))
    expected = {value: Fraction(net.quantity(value), net.denominator()) for value in net.outcomes()}
    assert GAME.odds_from({"black": black, "red": red, "hit_on": hit_on}) == expected


@pytest.mark.parametrize(
    ("terrain", "places", "text"),
    [
        ({"A3": "rough"}, {"A1": "US rrr", "A3": "DE rrrr"}, "fire A1 at A3"),
        ({"A4": "rough"}, {"A1": "US m", "A4": "DE r; DE r"}, "fire A1 at A4"),
        ({"A2": "rough"}, {"A1": "US rr", "A2": "DE r"}, "assault A1 at A2"),
    ],
)
def test_odds_equal_the_resolver_on_every_roll(terrain, places, text):
    action = fire(table(terrain, **places), text)
    rolls = product(*(product(range(1, 7), repeat=pool.count) for pool in action.pools))
    counts = Counter(GAME.outcomes(action, dice, [])[0].hits for dice in rolls)
    assert GAME.odds(action) == {hits: Fraction(count, counts.total()) for hits, count in counts.items()}


def test_thick_armor_equals_icepool():
    red = icepool.d6.pool(6).expand().map(lambda faces: sum(face >= 5 for face in (6, *faces[1:])))
    net = (8 @ (icepool.d6 >= 5).map(lambda hit: int(hit)) - red).map(lambda count: max(0, count))
    odds = GAME.odds(fire(table(A1="US Sherman", A3="DE Tiger"), "fire A1 at A3"))
    assert odds == {value: Fraction(net.quantity(value), net.denominator()) for value in net.outcomes()}
    assert sum(odds.values()) == 1

"""Line of sight, against a check that knows only polygons and straight lines."""

import math
import random
from itertools import combinations

import pytest
import shapely

from bridge.games import shipped_rules
from bridge.games.toi.sight import Ground
from bridge.model.table import Hex, Table
from tests.bridge.games.test_toi import table

RULES = shipped_rules("toi")


def centre(place):
    return 1.5 * place.q, math.sqrt(3) * (place.r + place.q / 2)


def outline(place):
    x, y = centre(place)
    return shapely.Polygon([(x + math.cos(n * math.pi / 3), y + math.sin(n * math.pi / 3)) for n in range(6)])


def board(seed, levels):
    rng = random.Random(seed)
    terrain = ["clear"] * 6 + ["woods", "building", "rough"]
    return {
        f"{q},{row}": Hex(q=q, r=row - q // 2, terrain=rng.choice(terrain), level=rng.choice(levels))
        for q in range(9)
        for row in range(12)
    }


@pytest.mark.parametrize("seed", range(2))
def test_sight_equals_geometry_on_every_pair_of_hexes(seed):
    hexes = board(seed, [0])
    ground = Ground(RULES, Table(hexes=hexes))
    tall = [name for name, place in hexes.items() if place.terrain in ("woods", "building")]
    tree = shapely.STRtree([outline(hexes[name]) for name in tall])
    blocked = 0
    for one, other in combinations(hexes, 2):
        line = shapely.LineString([centre(hexes[one]), centre(hexes[other])])
        crossed = ({tall[n] for n in tree.query(line.offset_curve(nudge), "intersects")} for nudge in (1e-6, -1e-6))
        expected = all(names - {one, other} for names in crossed)
        assert bool(ground.sight(one, other).blockers) == expected, (one, other)
        blocked += expected
    assert 1000 < blocked < 5000


def test_sight_is_symmetric_between_levels_too():
    hexes = board(7, [0, 0, 0, 0, 1, 1, 2])
    ground = Ground(RULES, Table(hexes=hexes))
    # A pair is worked out once, from the hex whose name comes first, so the other way needs other names.
    other = {name: str(999 - index) for index, name in enumerate(sorted(hexes))}
    mirror = Ground(RULES, Table(hexes={other[name]: place for name, place in hexes.items()}))
    sights = [(ground.sight(a, b), mirror.sight(other[b], other[a])) for a, b in combinations(hexes, 2)]
    assert all({other[name] for name in there.blockers} == set(back.blockers) for there, back in sights)
    assert {bool(there.blockers) for there, _ in sights} == {True, False}


@pytest.mark.parametrize(
    ("terrain", "hidden"),
    [
        ({"A3": "woods"}, [4, 5, 6, 7]),
        ({"A3": "clear@1"}, [4, 5, 6, 7]),
        ({"A1": "clear@1", "A3": "woods"}, [4, 5]),
        ({"A1": "clear@2", "A3": "building"}, [4]),
        ({"A1": "clear@2", "A3": "clear@1"}, [4]),
        ({"A1": "clear@1", "A3": "clear@1"}, [4, 5, 6, 7]),
        ({"A1": "clear@1", "A3": "woods", "A4": "clear@1"}, [5, 6, 7]),
    ],
)
def test_hills_and_blind_hexes(terrain, hidden):
    ground = Ground(RULES, table(terrain))
    assert [row for row in range(2, 8) if ground.sight("A1", f"A{row}").blockers] == hidden


def test_a_line_along_hexsides_is_blocked_only_from_both_sides():
    assert not Ground(RULES, table({"B2": "woods"})).sight("A3", "C3").blockers
    assert Ground(RULES, table({"B2": "woods", "B3": "woods"})).sight("A3", "C3").blockers

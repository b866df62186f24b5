import pytest

from bridge.model.records import record
from bridge.referee.frozen import Frozen


@record
class Pair(Frozen):
    left: int
    right: int = 0


def test_a_record_equals_only_itself():
    one, twin = Pair(1), Pair(1)
    assert one != twin and len({one, twin, one}) == 2


def test_a_changed_copy_leaves_the_original_alone():
    pair = Pair(1)
    assert (vars(pair.but(right=2)), vars(pair)) == ({"left": 1, "right": 2}, {"left": 1, "right": 0})


def test_a_copy_cannot_gain_a_field():
    with pytest.raises(AssertionError):
        Pair(1).but(middle=2)

import pytest

from bridge.mail.dice import Dice, _chi_squared_tail


@pytest.mark.parametrize(
    ("statistic", "freedom", "chance"),
    [(3.841, 1, 0.05), (5.991, 2, 0.05), (11.070, 5, 0.05), (20.515, 5, 0.001), (36.191, 19, 0.01), (0, 5, 1)],
)
def test_the_tail_has_the_textbook_critical_values(statistic, freedom, chance):
    assert _chi_squared_tail(statistic, freedom) == pytest.approx(chance, rel=1e-3)


@pytest.mark.parametrize(
    ("counts", "words"),
    [
        ((0, 0, 0, 0, 0, 29), "too few to judge"),
        ((9, 11, 10, 8, 12, 10), "nothing unusual"),
        ((5, 8, 8, 8, 10, 21), "about 1 game in 100"),
        ((0, 0, 0, 0, 0, 60), "almost no game"),
    ],
)
def test_how_unusual_dice_are(counts, words):
    assert words in str(Dice("Ann", counts))

"""Each player's dice, and how unusual they are."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from bridge.events.steps import StepEvents
from bridge.text.words import counted
from parsers.dice import Roll

UNKNOWN = "Unknown player"
_PER_FACE = 5
"""With fewer rolls than this for each face, the chi-squared test says little."""
_MOST_SIDES = 100


@dataclass(slots=True, frozen=True)
class Dice:
    """All the dice of one size that a player rolled with the module's buttons."""

    player: str
    counts: tuple[int, ...]
    """Of each face, from 1."""

    @property
    def sides(self) -> int:
        return len(self.counts)

    @property
    def rolled(self) -> int:
        return sum(self.counts)

    @property
    def average(self) -> float:
        return sum(face * count for face, count in enumerate(self.counts, 1)) / self.rolled

    @property
    def expected_average(self) -> float:
        return (self.sides + 1) / 2

    @property
    def small_sample(self) -> bool:
        return self.rolled < _PER_FACE * self.sides

    @property
    def chance(self) -> float:
        """That even dice give counts at least this uneven, by Pearson's chi-squared test."""
        even = self.rolled / self.sides
        return _chi_squared_tail(sum((count - even) ** 2 for count in self.counts) / even, self.sides - 1)

    @property
    def comment(self) -> str:
        if self.small_sample:
            return f"too few to judge; that takes {_PER_FACE * self.sides} dice"
        if self.chance >= 0.05:
            return "nothing unusual"
        games = f"about 1 game in {float(f'{1 / self.chance:.1g}'):,.0f}" if self.chance > 1e-6 else "almost no game"
        return f"this uneven by chance in {games}"

    def __str__(self) -> str:
        dice = f"{self.rolled} {'die' if self.rolled == 1 else 'dice'} with {self.sides} sides"
        return f"{dice}, average {self.average:.2f} against {self.expected_average:g}; {self.comment}."


def tally(steps: Iterable[StepEvents]) -> list[Dice]:
    faces: defaultdict[tuple[str, int], Counter[int]] = defaultdict(Counter)
    for step in steps:
        for roll in step.rolls:
            if roll.sides and _can_be_tested(roll):
                faces[roll.player or step.player or UNKNOWN, roll.sides].update(roll.faces)
    return [
        Dice(player, tuple(counts[face] for face in range(1, sides + 1)))
        for (player, sides), counts in sorted(faces.items())
    ]


def untested(steps: Iterable[StepEvents]) -> list[str]:
    rolls = Counter(r.player or step.player or UNKNOWN for step in steps for r in step.rolls if not _can_be_tested(r))
    why = "not tested for evenness, since the log does not give each die and its sides"
    return [f"{player}: {counted(count, 'roll')}, {why}." for player, count in sorted(rolls.items())]


def _can_be_tested(roll: Roll) -> bool:
    return 1 < (roll.sides or 0) <= _MOST_SIDES and bool(roll.faces)


def told(step: StepEvents) -> list[str]:
    """The dice of a step, each as a phrase."""
    return [*map(_told, step.rolls), *([f"typed dice {step.typed_dice}"] if step.typed_dice else [])]


def _told(roll: Roll) -> str:
    return f"a roll of {roll.shown}" + (f" by {roll.player}" if roll.player else "")


def _chi_squared_tail(statistic: float, freedom: int) -> float:
    """For whole degrees of freedom it is a short sum, which spares players the download of SciPy."""
    half = statistic / 2
    if half == 0:
        return 1.0
    powers = (freedom % 2 / 2 + n for n in range(freedom // 2))
    tail = sum(math.exp(power * math.log(half) - half - math.lgamma(power + 1)) for power in powers)
    return min(1.0, tail + (math.erfc(math.sqrt(half)) if freedom % 2 else 0))

"""A whole game checked: the survey of its files, and the rulings on its attacks where we know the rules."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from bridge.events.secrets import Secrets
from bridge.local.logs import Progress
from bridge.mail.dice import UNKNOWN, Dice
from bridge.mail.findings import Finding, Leg, Remark
from bridge.mail.gaps import Gap
from bridge.mail.surveying import survey
from parsers import Log, Module, read_log
from parsers.errors import MAX_MEGABYTES

if TYPE_CHECKING:
    from bridge.referee import Referee, Review
    from bridge.referee.ruling import Ruling


@dataclass(slots=True, frozen=True)
class Luck:
    player: str
    actions: int
    actual: float
    expected: float


@dataclass(slots=True)
class Verification:
    """Findings and notes are scrubbed. Pass whatever else is shown through `secrets`."""

    module: Module | None
    order: list[Path]
    legs: list[Leg]
    remarks: list[Remark]
    dice: list[Dice]
    secrets: Secrets
    rulings: list[Ruling] = field(default_factory=list)
    knows_rules: bool = False

    @property
    def findings(self) -> list[Finding]:
        return [remark for remark in self.remarks if isinstance(remark, Finding)]

    @property
    def notes(self) -> list[str]:
        return [str(remark) for remark in self.remarks if not isinstance(remark, Finding)]

    @property
    def luck(self) -> list[Luck]:
        hits = defaultdict(list)
        for ruling in self.rulings:
            if ruling.luck:
                hits[ruling.player or UNKNOWN].append(ruling.luck)
        return [
            Luck(player, len(pairs), sum(actual for actual, _ in pairs), sum(expected for _, expected in pairs))
            for player, pairs in sorted(hits.items())
        ]

    def as_json(self) -> dict[str, Any]:
        return self.secrets.scrub_all(
            {
                "order": [path.name for path in self.order],
                "findings": [
                    {"kind": f.kind, "file": f.path.name if f.path else None, "step": f.step, "message": f.message}
                    for f in self.findings
                ],
                "notes": self.notes,
                "actions": [_action(ruling) for ruling in self.rulings],
                "dice": [_dice(dice) for dice in self.dice],
                "luck": [
                    {"player": luck.player, "actions": luck.actions, "actual": luck.actual, "expected": luck.expected}
                    for luck in self.luck
                ],
            }
        )


def verify(
    paths: Iterable[Path],
    module: Path | None = None,
    profile: Path | None = None,
    rules: Path | None = None,
    max_megabytes: int = MAX_MEGABYTES,
    progress: Progress | None = None,
) -> Verification:
    """Raises `FileError` or `UsageError` where there is nothing to read. With rules, `progress` counts twice."""
    found = survey(paths, module, max_megabytes, progress)
    referee = _referee(found.module, profile, rules)
    if referee is None:
        return Verification(found.module, found.order, found.legs, found.remarks(), found.dice, found.secrets)
    review = referee.rule(_parts(found.legs, max_megabytes, progress))
    remarks = found.remarks(lambda gap: _results_in(gap, review))
    said = {remark.message for remark in remarks}
    remarks += [
        *(Remark(note) for note in review.notes if note not in said),
        *(
            Finding(message, ruling.path, _index(ruling), ruling.step or None, kind)
            for ruling in review.rulings
            for kind, message in ruling.findings
        ),
    ]
    return Verification(
        found.module, found.order, found.legs, found.in_order(remarks), found.dice, found.secrets, review.rulings, True
    )


def _referee(module: Module | None, profile: Path | None, rules: Path | None) -> Referee | None:
    from bridge.referee import for_module

    return for_module(module, profile, rules) if module else None


def _parts(legs: list[Leg], max_megabytes: int, progress: Progress | None) -> Iterator[tuple[Log, int, int]]:
    for done, leg in enumerate(legs, 1):
        yield read_log(leg.path, max_megabytes=max_megabytes), leg.first, leg.last
        if progress:
            progress(done, len(legs))


def _results_in(gap: Gap, review: Review) -> Collection[str]:
    if gap.overlay_ends is None:
        return review.made_between.get(gap.path, ())
    # What makes a short overlay credible is a right result in it, never our signature.
    rolls = (ruling.rolled_at for ruling in review.rulings if _is_made(ruling))
    if any(at and at[0] == gap.path and at[1] < gap.overlay_ends for at in rolls):
        return {difference.subject for difference in gap.unexplained}
    return ()


def _is_made(ruling: Ruling) -> bool:
    return ruling.verdict == "agrees" or (
        ruling.verdict == "cannot_tell" and sorted(ruling.played) == sorted(ruling.right) != []
    )


def _index(ruling: Ruling) -> int | None:
    moments = (ruling.ended_at, ruling.rolled_at, ruling.declared_at)
    return next((at[1] for at in moments if at and at[0] == ruling.path), None)


def _action(ruling: Ruling) -> dict[str, Any]:
    from bridge.show.ruling import as_json

    return as_json(ruling) | {"player": ruling.player, "played": ruling.played, "right": ruling.right}


def _dice(dice: Dice) -> dict[str, object]:
    return {
        "player": dice.player,
        "sides": dice.sides,
        "counts": list(dice.counts),
        "average": round(dice.average, 3),
        "chance": None if dice.small_sample else dice.chance,
        "small_sample": dice.small_sample,
    }

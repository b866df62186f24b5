"""The referee's word on one episode."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple

from bridge.model.actions import Action, Choice, Dice, Effect, Evidence, Illegal, Outcome, Pool, Reason
from bridge.model.game import AnyGame, Odds
from bridge.model.remarks import Finding, Remark, Unchecked
from bridge.model.table import Change, SetState, SetTrack
from bridge.referee.frozen import Frozen
from bridge.referee.moments import When
from bridge.text.words import listing

PROFILE_TIP = "On vassal-bridge's page, Module names a piece or outlines a space, and Rule values adds a unit."
Status = Literal["resolved", "needs_dice", "illegal", "ambiguous"]
Verdict = Literal["agrees", "differs", "pending", "cannot_tell"]
_NOWHERE = When(0, 0, 0, Path(), -1, 0)


class Fault(NamedTuple):
    kind: str
    text: str
    """Without the action's title."""


@dataclass(frozen=True)
class Ruling(Frozen):
    game: AnyGame
    action: Action | Illegal
    status: Status
    verdict: Verdict = "pending"
    when: When = _NOWHERE
    key: int = 0
    player: str | None = None
    declaration: str | None = None
    declared: When | None = None
    rolled: When | None = None
    """Of its last die."""
    ended: When | None = None
    """Of its last move."""
    dice: Dice = ()
    outcome: Outcome | None = None
    to_do: Sequence[Effect] = ()
    """What an overlay would do now."""
    alternatives: Sequence[Outcome] = ()
    played: Sequence[str] = ()
    findings: Sequence[Fault] = ()
    unchecked: Sequence[str] = ()
    """Why it is neither confirmed nor a finding."""
    notes: Sequence[str] = ()
    remedies: Sequence[str] = ()
    """What the user can do about a piece or place that we could not read. Their opponent is not told."""
    is_correction: bool = False
    """Some of `to_do` takes back what was played."""
    is_chosen: bool = False
    """The outcome is an alternative that the user picked."""
    choices: Sequence[Choice] | None = None
    """What was said after the roll. None once the result is begun, since it is then too late to choose."""
    is_overdue: bool = False
    is_told: bool = False
    """The chat has had our word on it since the roll."""
    is_pending: bool = True
    """Whether `resolve` has something to say or do."""

    @property
    def is_confirmed(self) -> bool:
        return self.verdict == "agrees" and not (self.findings or self.unchecked)

    @property
    def title(self) -> str:
        return self.action.title

    @property
    def remarks(self) -> list[Remark]:
        """Its entries in the ledger."""
        at = self.when.path, max(0, self.when.entry), self.when.step or None
        found: list[Remark] = [Finding(f"{self.title}: {text}", *at, kind) for kind, text in self.findings]
        why = " ".join((*self.unchecked, *self.remedies))
        return [*found, Unchecked(f"{self.title}: {why}", *at)] if self.unchecked else found

    @property
    def right(self) -> list[str]:
        effects = self.outcome.effects if self.outcome else ()
        return described([effect.change for effect in effects if effect.role != "upkeep"])

    @property
    def odds(self) -> Odds:
        return self.game.odds(self.action) if isinstance(self.action, Action) else {}

    @property
    def luck(self) -> tuple[float, float] | None:
        """Actual and expected hits."""
        if self.outcome is None or not self.odds:
            return None
        return float(self.outcome.hits), float(self.game.expected_hits(self.action))

    @property
    def reasons(self) -> list[Reason]:
        if isinstance(self.action, Illegal):
            return [self.action.reason]
        return list(self.action.reasons)

    @property
    def all_reasons(self) -> list[Reason]:
        """Of its result too."""
        result = (*self.outcome.reasons, *(effect.why for effect in self.outcome.effects)) if self.outcome else ()
        return [*self.reasons, *result]

    @property
    def doubts(self) -> str | None:
        return self.resting_on("second-hand", "unconfirmed", "house rule")

    @property
    def missing_dice(self) -> list[tuple[Pool, int]]:
        """Each pool that is not full, with how many it lacks."""
        assert isinstance(self.action, Action)
        pools = zip(self.action.pools, self.dice, strict=True)
        return [(pool, pool.count - len(dice)) for pool, dice in pools if len(dice) < pool.count]

    def resting_on(self, *kinds: Evidence) -> str | None:
        """One line on the rule data of these kinds that this rests on."""
        used = self.all_reasons
        parts = []
        for evidence in kinds:
            names = (
                self.game.rules.about(r.rule) for r in used if r.evidence == evidence and r.rule in self.game.rules
            )
            if found := list(dict.fromkeys(names)):
                parts.append(f"{'your own' if evidence == 'house rule' else evidence} rule data ({'; '.join(found)})")
        return f"This rests on {listing(parts)}." if parts else None


def described(changes: Sequence[Change]) -> list[str]:
    """Like changes as one line."""
    tracks: dict[str, int] = {}
    alike: dict[str, list[Change]] = {}
    for change in changes:
        if isinstance(change, SetTrack):
            tracks[change.track] = tracks.get(change.track, 0) + change.by
        else:
            alike.setdefault(str(change), []).append(change)
    lines = [_times(same[0], len(same)) for same in alike.values()]
    return [*(str(SetTrack(track=track, by=by)) for track, by in tracks.items() if by), *lines]


def _times(change: Change, count: int) -> str:
    if isinstance(change, SetState) and change.figure:
        return change.times(count)
    return f"{count} × {change}" if count > 1 else str(change)

"""Follows an action through the steps after its roll, and finds what the players made of it.

All that is at stake in the roll's own run of steps counts, for or against. A later run counts only if it brings the
result nearer, and the other player's only as far as it does.
"""

from collections.abc import Callable, Sequence
from typing import Literal

from bridge.model.actions import Action, Outcome
from bridge.model.game import AnyGame
from bridge.model.table import Change, SetTrack
from bridge.referee.episode import Episode
from bridge.referee.fit import Fit, best_fit, fit
from bridge.referee.moments import Seen
from bridge.referee.record import Record
from bridge.referee.runs import Run, runs

Look = Literal["first", "second", "last"]
"""At first an action stops where a later one begins. Then it takes what it still wants of what those left.
Only at last does it answer for what nobody wants."""
Outcomes = Callable[[Sequence[Change]], list[Outcome]]


def follow(game: AnyGame, record: Record, episode: Episode, action: Action, outcomes: Outcomes, look: Look) -> Fit:
    home = record.moments[episode.last_roll].leg
    tally = _Tally(outcomes, episode.early)
    is_rolled = is_over = False
    for run in runs(game, record, episode, action):
        is_shared = run.rival_leg is not None and look != "last"
        if look == "first" and is_rolled and is_shared and (tally.best.is_started or run.rival_leg != home):
            break
        run = run.unsure() if is_shared else run
        is_near = run.leg == home or run.is_opening
        is_sure = game.loses_only_to_dice and not (run.follows_talk or run.is_theirs)
        if not is_over or (is_sure and run.is_in_reach and run.losses):
            tally.take(run, is_near=is_near, is_later_log=run.leg > home)
        elif is_near:
            tally.finish(run)
        is_rolled |= run.is_own
        is_over = is_rolled and tally.best.is_settled and tally.best.outcome.standing != "provisional"
    tally.best.unexplained = tally.unexplained
    return tally.best


class _Tally:
    def __init__(self, outcomes: Outcomes, early: Sequence[Seen]) -> None:
        self._outcomes = outcomes
        self._firm: list[Seen] = []
        self._maybe = list(early)
        self._loose: list[Seen] = []
        self.best = best_fit(outcomes([]), [], early)
        self.unexplained: list[Change] = []

    def take(self, run: Run, *, is_near: bool, is_later_log: bool) -> None:
        run = self._as_far_as_it_goes(run) if run.is_theirs else run
        firm, maybe = [*self._firm, *run.firm], [*self._maybe, *self._loose, *run.maybe]
        trial = self._fit(firm, maybe)
        is_provisional = self.best.is_settled and self.best.outcome.standing == "provisional"
        is_slip = run.is_in_reach and bool(run.losses) and not (is_provisional and run.is_theirs) and is_near
        if run.is_own or is_slip or _is_nearer(trial, self.best, is_later_log=is_later_log):
            self.best, self._firm, self._maybe, self._loose = trial, firm, maybe, []
        elif is_near and not self.best.is_started:
            # A track's marker alone does not begin a result, but it counts once pieces follow.
            self._loose += [seen for seen in run.firm + run.maybe if _is_rise(seen)]
            self._maybe += [seen for seen in run.maybe if not _is_rise(seen)]
            trial = fit(self.best.outcome, self._firm, self._maybe)
            self.best = self.best if trial.is_started else trial

    def finish(self, run: Run) -> None:
        """The result stands; a payment or upkeep may still follow."""
        if run.is_in_reach and not run.is_theirs:
            self.unexplained += [seen.change for seen in run.losses]
        maybe = [*self._maybe, *run.firm, *run.maybe]
        if self.best.left and len((trial := fit(self.best.outcome, self._firm, maybe)).right) > len(self.best.right):
            self.best, self._maybe = trial, maybe

    def _as_far_as_it_goes(self, run: Run) -> Run:
        """The other player finishes the result and goes on with their own turn. Only further losses are still of it."""
        end = None
        for at in sorted({seen.at for seen in run.firm}):
            if end is not None and not all(seen in run.losses for seen in run.firm if seen.at == at):
                return run.unsure(after=end)
            firm, maybe = ([seen for seen in group if seen.at <= at] for group in (run.firm, run.maybe))
            trial = self._fit([*self._firm, *firm], [*self._maybe, *self._loose, *maybe])
            if end is not None or (trial.is_settled and trial.outcome.standing != "provisional"):
                end = at
        return run

    def _fit(self, firm: list[Seen], maybe: list[Seen]) -> Fit:
        played = [seen.change for seen in sorted(firm + maybe, key=lambda seen: seen.at)]
        return best_fit(self._outcomes(played), firm, maybe)


def _is_rise(seen: Seen) -> bool:
    return isinstance(seen.change, SetTrack) and seen.change.by > 0


def _is_nearer(trial: Fit, best: Fit, *, is_later_log: bool) -> bool:
    if not best.is_started:
        return trial.pieces_made > 0
    if is_later_log and best.is_settled and not trial.is_settled:
        return False
    return (trial.progress, trial.is_settled, -len(trial.left)) > (best.progress, best.is_settled, -len(best.left))

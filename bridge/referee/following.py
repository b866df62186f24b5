"""Follows an action through the steps after its roll, and finds what the players made of it.

Steps come in runs, parted by talk, other moves, other rolls and the ends of logs. All that is at stake in the roll's
own run counts, for or against. A later run counts only if it brings the result nearer.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal

from bridge.model.actions import Action, Outcome
from bridge.model.game import AnyGame
from bridge.model.table import Change, SetTrack
from bridge.referee.episode import Episode
from bridge.referee.fit import Fit, best_fit, fit
from bridge.referee.record import Record
from bridge.referee.timeline import Seen

Look = Literal["first", "second", "last"]
"""At first an action stops where a later one begins. Then it takes what it still wants of what those left.
Only at last does it answer for what nobody wants."""


@dataclass(slots=True)
class Run:
    leg: int
    firm: list[Seen] = field(default_factory=list)
    maybe: list[Seen] = field(default_factory=list)
    is_own: bool = False
    """It holds the action's last die."""
    rival_leg: int | None = None
    """The log of the last roll before it that was another action's."""
    is_opening: bool = False
    """It opens its log, or is an overlay's."""


def follow(
    game: AnyGame,
    record: Record,
    episode: Episode,
    action: Action,
    outcomes: Callable[[Sequence[Change]], list[Outcome]],
    look: Look,
) -> Fit:
    firm: list[Seen] = []
    maybe = list(episode.early)
    loose: list[Seen] = []
    best = best_fit(outcomes([]), firm, maybe)
    home = record.moments[episode.last_roll].leg
    is_open, is_rolled = True, False
    for run in runs(game, record, episode, action):
        is_shared = run.rival_leg is not None and look != "last"
        if look == "first" and is_rolled and is_shared and (best.is_started or run.rival_leg != home):
            break
        new_firm, new_maybe = ([], run.firm + run.maybe) if is_shared else (run.firm, run.maybe)
        if not is_open:
            # The result stands; a payment or upkeep may still follow.
            if best.left and (run.leg == home or run.is_opening):
                trial = fit(best.outcome, firm, [*maybe, *new_firm, *new_maybe])
                if len(trial.right) > len(best.right):
                    best, maybe = trial, [*maybe, *new_firm, *new_maybe]
            continue
        both = ([*firm, *new_firm], [*maybe, *loose, *new_maybe])
        trial = best_fit(outcomes([seen.change for seen in sorted(both[0] + both[1], key=lambda s: s.at)]), *both)
        if run.is_own or _is_nearer(trial, best, is_later_log=run.leg > home):
            best, (firm, maybe), loose = trial, both, []
        elif not best.is_started and (run.leg == home or run.is_opening):
            loose += [seen for seen in new_firm if isinstance(seen.change, SetTrack)]
            maybe += [seen for seen in new_maybe if not (isinstance(seen.change, SetTrack) and seen.change.by > 0)]
            trial = fit(best.outcome, firm, maybe)
            best = best if trial.is_started else trial
        is_rolled |= run.is_own
        is_open = not (is_rolled and best.is_settled and best.outcome.standing != "provisional")
    return best


def _is_nearer(trial: Fit, best: Fit, *, is_later_log: bool) -> bool:
    if not best.is_started:
        return trial.pieces_made > 0
    if is_later_log and best.is_settled and not trial.is_settled:
        return False
    return (trial.progress, trial.is_settled, -len(trial.left)) > (best.progress, best.is_settled, -len(best.left))


def runs(game: AnyGame, record: Record, episode: Episode, action: Action) -> Iterator[Run]:
    own = {id(die) for die in episode.rolled}
    last_roll = episode.last_roll
    run = Run(record.moments[episode.at].leg)
    for at in range(episode.at, record.end_of_window(last_roll)):
        moment = record.moments[at]
        stakes = [(seen, game.stake(action, seen.change)) for seen in moment.seen if seen.owner in (None, episode)]
        is_foreign = any(id(die) not in own for die in moment.dice) and at != episode.at and at != last_roll
        is_elsewhere = bool(stakes) and all(stake in (None, "aside") for _, stake in stakes)
        if moment.is_gap or moment.is_aside or is_foreign or is_elsewhere:
            if not moment.is_gap and not is_foreign:
                _doubt_last_track(run)
            yield run
            run = Run(moment.leg, rival_leg=moment.leg if is_foreign else run.rival_leg, is_opening=moment.is_gap)
        run.is_own |= at == last_roll
        run.is_opening |= moment.is_remark
        run.firm += [seen for seen, stake in stakes if stake == "firm"]
        run.maybe += [seen for seen, stake in stakes if stake in ("maybe", "aside")]
    yield run


def _doubt_last_track(run: Run) -> None:
    """One point on a track, just before something else begins, may belong to that."""
    if run.firm and isinstance(run.firm[-1].change, SetTrack):
        last = run.firm[-1]
        if all(seen.at < last.at for seen in run.firm[:-1]):
            run.maybe.append(run.firm.pop())

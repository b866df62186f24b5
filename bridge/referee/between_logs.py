"""What differs between two logs. A player may follow an overlay, begin a new log, and never send the overlay."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import combinations_with_replacement, islice, product

from bridge.model.actions import Action, Dice
from bridge.model.table import AVAILABLE, Change, Move, SetState, SetTrack, Table
from bridge.referee.claims import Claims
from bridge.referee.episode import Episode
from bridge.referee.fit import fit
from bridge.referee.moments import Moment, Seen

_MOST_THROWS = 2000


def as_overlay(gap: Moment, start: Table, episodes: Sequence[Episode], marks: Container[str]) -> Moment | None:
    """The gap as the steps of these episodes' overlay, if they lead exactly to its table.

    Where two actions met on one piece, the mere difference between the tables does not show either.
    """
    steps = [step for e in episodes if e.fit for effect in e.fit.to_do() for step in _smallest(effect.change)]
    if _census(start.after(steps), marks) != _census(gap.table, marks):
        return None
    return gap.but(seen=tuple(Seen(step, gap.when) for step in steps), is_remark=True)


def claim_for_unseen_dice(claims: Claims, gap: Moment) -> None:
    """An action that waited for dice takes what some roll would call for: the overlay may have had the dice."""
    game = claims.referee.game
    for episode in list(claims.episodes.values()):
        spare = [seen for seen in claims.spare if seen.when is gap.when]
        if spare and not episode.fit and isinstance(action := episode.action, Action):
            played = [seen.change for seen in spare]
            throws = islice(_throws(action, episode.dice, game.vocabulary.die_sides), _MOST_THROWS)
            outcomes = (
                outcome
                for dice in throws
                if (listed := game.outcomes(action, dice, episode.decisions))
                for outcome in (*listed, *game.as_played(action, dice, episode.decisions, played))
            )
            fits = (fit(outcome, [], spare) for outcome in outcomes)
            if right := max((found.right for found in fits if found.is_settled), key=len, default=[]):
                doubt = "Its result was made between two logs, and no log shows the dice."
                claims.keep(episode.but(maybe=(*episode.maybe, *right), doubt=doubt))


def explained(claims: Claims, gap: Moment) -> frozenset[str]:
    """The units and tracks whose change in the gap is all part of a result."""
    right = {seen for e in claims.episodes.values() for seen in (e.fit.right if e.fit else e.maybe)}
    return _subjects(seen for seen in gap.seen if seen in right) - _subjects(
        seen for seen in gap.seen if seen not in right
    )


def touched_by_overlay(gap: Moment, steps: Moment, start: Table) -> frozenset[str]:
    """A piece that went out and came back lies on another spot, though our table shows no change."""
    moved = {(seen.change.unit.name, seen.change.unit.place) for seen in steps.seen if isinstance(seen.change, Move)}
    return _subjects(gap.seen) | {u.key for u in start.units if u.place != AVAILABLE and (u.name, u.place) in moved}


def _subjects(changes: Iterable[Seen]) -> frozenset[str]:
    return frozenset(s.change.track if isinstance(s.change, SetTrack) else s.change.unit.key for s in changes)


def _smallest(change: Change) -> list[Change]:
    if isinstance(change, SetTrack):
        return [change.but(by=1 if change.by > 0 else -1)] * abs(change.by)
    if isinstance(change, SetState) and change.off and change.on:
        return [change.but(on=None), change.but(off=None)]
    return [change]


def _census(table: Table, marks: Container[str]) -> object:
    """Which of several like pieces lies where does not matter."""
    units = (unit for unit in table.units if unit.place != AVAILABLE)
    return table.tracks, Counter(
        (u.name, u.place, *sorted(mark for mark in u.marks if mark in marks), *sorted(u.figures)) for u in units
    )


def _throws(action: Action, rolled: Dice, sides: int) -> Iterator[Dice]:
    """In a handful of dice only the number of hits matters, so the highest and lowest faces will do."""
    pools = []
    for pool, dice in zip(action.pools, rolled, strict=True):
        due = max(0, pool.count - len(dice))
        rests = combinations_with_replacement(range(1, sides + 1) if due == 1 else (1, sides), due)
        pools.append([(*dice, *rest) for rest in rests])
    return product(*pools)

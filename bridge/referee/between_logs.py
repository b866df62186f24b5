"""What differs between two logs. A player may follow an overlay, begin a new log, and never send the overlay."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations_with_replacement, islice, product

from bridge.model.actions import Action, Dice
from bridge.model.table import AVAILABLE, Change, Move, SetState, SetTrack, Table
from bridge.referee.claims import Claims
from bridge.referee.episode import Episode
from bridge.referee.fit import fit
from bridge.referee.moments import Moment, Seen

_MOST_THROWS = 2000


def as_overlay(gap: Moment, start: Table, episodes: Sequence[Episode]) -> Moment | None:
    """The gap as the steps of these episodes' overlay, if they lead exactly to its table.

    Where two actions met on one piece, the mere difference between the tables does not show either.
    """
    steps = [step for e in episodes if e.fit for effect in e.fit.to_do() for step in _smallest(effect.change)]
    if _census(start.after(steps)) != _census(gap.table):
        return None
    return replace(gap, seen=tuple(Seen(step, gap.when) for step in steps), is_remark=True)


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


def explained(claims: Claims, gap: Moment, start: Table) -> frozenset[str]:
    """The units and tracks whose change in the gap is all part of a result."""
    right = {seen for e in claims.episodes.values() for seen in (e.fit.right if e.fit else e.maybe)}
    subjects: dict[bool, set[str]] = {True: set(), False: set()}
    for seen in gap.seen:
        change = seen.change
        subjects[seen in right].add(change.track if isinstance(change, SetTrack) else change.unit.key)
        if gap.is_remark and not isinstance(change, SetTrack):  # Any like piece may have been the one.
            like = (u for u in (*start.units, *gap.table.units) if u.name == change.unit.name and not u.individual)
            places = (change.unit.place, change.to if isinstance(change, Move) else None)
            subjects[seen in right].update(
                unit.key for unit in like if unit.place in places and unit.place != AVAILABLE
            )
    return frozenset(subjects[True] - subjects[False])


def _smallest(change: Change) -> list[Change]:
    if isinstance(change, SetTrack):
        return [change.but(by=1 if change.by > 0 else -1)] * abs(change.by)
    if isinstance(change, SetState) and change.off and change.on:
        return [change.but(on=None), change.but(off=None)]
    return [change]


def _census(table: Table) -> object:
    """Which of several like pieces lies where does not matter."""
    units = (unit for unit in table.units if unit.place != AVAILABLE)
    return table.tracks, Counter((u.name, u.place, *sorted(u.marks), *sorted(u.figures)) for u in units)


def _throws(action: Action, rolled: Dice, sides: int) -> Iterator[Dice]:
    """In a handful of dice only the number of hits matters, so the highest and lowest faces will do."""
    pools = []
    for pool, dice in zip(action.pools, rolled, strict=True):
        due = max(0, pool.count - len(dice))
        rests = combinations_with_replacement(range(1, sides + 1) if due == 1 else (1, sides), due)
        pools.append([(*dice, *rest) for rest in rests])
    return product(*pools)

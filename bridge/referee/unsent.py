"""An overlay that was followed but not sent. All that shows of it is the difference between two logs."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import combinations, combinations_with_replacement, islice, product

from bridge.model.actions import Action, Dice
from bridge.model.game import AnyGame
from bridge.model.table import AVAILABLE, Change, Move, SetState, SetTrack, Table
from bridge.referee.episode import Episode
from bridge.referee.fit import fit
from bridge.referee.moments import Moment, Seen
from bridge.referee.record import Record

Hear = Callable[[Sequence[Moment], Mapping[int, str]], list[Episode]]
_MOST_OVERLAYS = 32
_MOST_THROWS = 2000


def tangled_gaps(moments: Sequence[Moment], episodes: Sequence[Episode]) -> Iterator[int]:
    """Where two actions may have met on one piece, since its state between them leaves no trace."""
    for at, gap in enumerate(moments):
        if gap.is_gap and gap.seen:
            before = [e for e in episodes if e.rolled and moments[e.last_roll].leg == gap.leg - 1]
            is_clear = all(e.is_complete for e in before) and all(seen.owner for seen in gap.seen)
            if any(_meet(earlier, later, is_clear=is_clear) for earlier, later in combinations(before, 2)):
                yield at


def retrace(moments: Sequence[Moment], at: int, hear: Hear) -> None:
    """If an overlay of the log before leads exactly to this gap's table, its steps stand in for the difference."""
    gap, start = moments[at], moments[at - 1].table
    pending = [e for e in hear(moments[:at], {}) if e.fit and e.fit.left and moments[e.last_roll].leg == gap.leg - 1]
    choices = ([(e.key, outcome.name) for outcome in e.outcomes] for e in pending)
    for chosen in map(dict, islice(product(*choices), _MOST_OVERLAYS)):
        fits = [e.fit for e in hear(moments[:at], chosen) if e.fit and e.key in chosen]
        steps = [step for found in fits for effect in found.to_do() for step in _smallest(effect.change)]
        if _census(start.after(steps)) == _census(gap.table):
            # A piece that went out and came back lies on another spot, though our table shows no change.
            moved = {(step.unit.name, step.unit.place) for step in steps if isinstance(step, Move)}
            keys = frozenset(u.key for u in start.units if u.place != AVAILABLE and (u.name, u.place) in moved)
            handles = keys.union(*(seen.handles for seen in gap.seen))
            gap.seen = [Seen(step, at, handles) for step in steps]
            return


def made_with_unseen_dice(game: AnyGame, moments: Sequence[Moment], episodes: Sequence[Episode]) -> list[Seen]:
    """The changes between logs that some roll would call for, of actions that still wait for dice."""
    record = Record(moments)
    made: list[Seen] = []
    for episode in episodes:
        at = record.end_of_log(episode.last_roll)
        spare = record.changes(at, at + 1)
        if episode.fit or not spare or not isinstance(action := episode.action, Action):
            continue
        played = [seen.change for seen in spare]
        throws = islice(_throws(action, episode.dice), _MOST_THROWS)
        outcomes = (o for dice in throws for o in game.outcomes(action, dice, episode.decisions, played))
        fits = (fit(outcome, [], spare) for outcome in outcomes)
        right = max((f.right for f in fits if f.is_settled), key=len, default=[])
        for seen in right:
            seen.owner = episode
        episode.is_played_early |= bool(right) and not episode.rolled
        made += right
    # A piece or marker that went further than any roll calls for is not excused.
    return [s for s in made if not any(s.handles & other.handles for other in record.changes(s.at, s.at + 1))]


def _meet(earlier: Episode, later: Episode, *, is_clear: bool) -> bool:
    """Where all adds up, only a retreat that was made is worth another look."""
    if not isinstance(earlier.action, Action) or not isinstance(later.action, Action):
        return isinstance(earlier.action, Action)  # A misread result can make the next action seem illegal.
    places = set(later.action.places)
    outcomes = [earlier.fit.outcome] if is_clear and earlier.fit else earlier.outcomes
    changes = (effect.change for outcome in outcomes for effect in outcome.effects)
    is_shared = not is_clear and not places.isdisjoint(earlier.action.places)
    return is_shared or any(isinstance(change, Move) and change.to in places for change in changes)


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


def _throws(action: Action, rolled: Dice) -> Iterator[Dice]:
    """In a handful of dice only the number of hits matters, so sixes and ones will do."""
    pools = []
    for pool, dice in zip(action.pools, rolled, strict=True):
        due = max(0, pool.count - len(dice))
        rests = combinations_with_replacement(range(1, 7) if due == 1 else (1, 6), due)
        pools.append([(*dice, *rest) for rest in rests])
    return product(*pools)

"""When a result must have been made, and when it need never have been shown."""

from itertools import combinations

from bridge.model.table import AVAILABLE, Move, SetState
from bridge.referee.claims import Claims
from bridge.referee.episode import Episode
from bridge.referee.fit import atoms, fit
from bridge.referee.moments import Seen

Authors = tuple[tuple[int, frozenset[str]], ...]
"""The last few turns in which anything was played, each with those who played in it."""
_ALONE = 4
"""So many logs of one player make a result due, as in a solitaire game."""


def is_due(episode: Episode, authors: Authors) -> bool:
    """Once both players have played a further log."""
    rolled = episode.last_roll.turn
    later = [players for turn, players in authors if turn > rolled]
    is_one_player = all(later) and len(frozenset().union(*later)) == 1
    return len(later) >= (_ALONE if is_one_player else 2)


def is_closed(episode: Episode, authors: Authors) -> bool:
    """A result that was merely forgotten may still be made in one further log, as after a reminder."""
    is_forgotten = episode.fit and episode.fit.results_left and not episode.fit.is_started
    return is_due(episode, authors[:-1] if is_forgotten else authors)


def made_together(claims: Claims) -> None:
    """Two results on one unit may be made in one go: what the later undoes need never have been shown.

    That does not hold of a result that was made in part in an earlier log: later play erases no finding.
    """
    for first, second in combinations([key for key, e in claims.episodes.items() if e.fit], 2):
        earlier, later = claims.episodes[first], claims.episodes[second]
        assert earlier.fit and later.fit
        if not earlier.fit.left or not (earlier.fit.is_started or later.fit.is_started):
            continue
        if any(seen.when.turn < later.when.turn for seen in earlier.firm):
            continue
        when = max(seen.when for seen in (*earlier.firm, *later.firm, *later.maybe, *earlier.maybe))
        gone = {s.change.unit.key for s in later.fit.right if isinstance(s.change, Move) and s.change.to == AVAILABLE}
        undone = {atom for effect in later.fit.left for atom in atoms(effect.change.inverse())}
        skipped = [
            effect.change
            for effect in earlier.fit.left
            if isinstance(effect.change, SetState)
            and (effect.change.unit.key in gone or undone >= {*atoms(effect.change)})
        ]
        halves = [half for c in skipped for half in (c.but(on=None), c.but(off=None)) if half.on or half.off]
        for episode, changes in ((earlier, halves), (later, [h.inverse() for h in halves if undone >= {*atoms(h)}])):
            if changes and episode.fit:
                maybe = (*episode.maybe, *(Seen(change, when) for change in changes))
                claims.keep(episode.but(maybe=maybe, fit=fit(episode.fit.outcome, episode.firm, maybe)))

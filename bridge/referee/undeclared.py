"""A roll with no declaration is an action only if one action fits it, and a payment or a loss points to it."""

from bridge.model.actions import Illegal, Reason
from bridge.model.table import Change
from bridge.referee.episode import Episode
from bridge.referee.trying import Throw, Trier
from bridge.text.words import listing

_MOST_OFFERED = 6


def guess(trier: Trier, at: int, throw: Throw) -> Episode | None:
    guesses = trier.game.guesses(trier.tables(at)[0], _before(trier, at), _after(trier, at))
    tried = (trier.episode(declaration, None, throw) for declaration in dict.fromkeys(guesses))
    fitting = [(episode, episode.fit) for episode in tried if episode.fit and episode.rolled]
    pointed = [e for e, fit in fitting if fit.pieces_made] or [e for e, fit in fitting if fit.is_started]
    candidates = [episode for episode, _ in fitting]
    if pointed:
        best = max(pointed, key=_goodness)
        if best.is_played_right:
            return best
        candidates = [episode for episode in pointed if _goodness(episode) == _goodness(best)]
    distinct: dict[object, Episode] = {}
    for episode in candidates:
        distinct.setdefault((episode.action.title, episode.declaration and episode.declaration.opponents), episode)
    if len(distinct) < 2:
        return next(iter(candidates), None)
    if not any(episode.fit and episode.fit.results_left for episode in candidates):
        return None  # Whichever it was, nothing comes of it.
    readings = tuple(episode.declaration for episode in distinct.values() if episode.declaration)
    offered = listing((f'"{reading}"' for reading in readings[:_MOST_OFFERED]), "or")
    reason = Reason(
        rule="declaration", text=f"This roll was not declared, and fits more than one action. Say {offered}"
    )
    return Episode(
        None, None, at, Illegal(title="An undeclared roll", reason=reason, readings=readings), candidates[0].pools
    )


def _before(trier: Trier, at: int) -> list[Change]:
    return [seen.change for seen in trier.record.changes(trier.record.start_of_log(at), at)]


def _after(trier: Trier, at: int) -> list[Change]:
    """Up to the next action. Where dice have colours, more dice before any move are of the same one."""
    changes: list[Change] = []
    for later in range(at + 1, trier.record.end_of_log(at)):
        is_new_roll = trier.record.moments[later].dice and (changes or not trier.game.vocabulary.dice)
        if is_new_roll or any(not said.is_given for said, _ in trier.record.declarations(later, later + 1)):
            break
        changes += [seen.change for seen in trier.record.changes(later, later + 1)]
    return changes


def _goodness(episode: Episode) -> tuple[bool, int, int]:
    assert episode.fit is not None
    return episode.fit.is_settled, episode.fit.progress, -sum(effect.role != "result" for effect in episode.fit.left)

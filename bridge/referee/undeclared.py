"""A roll with no declaration is an action only if one action fits it, and a payment or a loss points to it."""

from bridge.model.actions import Action
from bridge.model.table import Change
from bridge.referee.episode import Episode
from bridge.referee.intents import asking
from bridge.referee.payments import payments
from bridge.referee.readings import Readings, Trial


def guess(readings: Readings) -> Trial | None:
    setting, first = readings.settings[0], readings.clicks[0][0]
    guesses = readings.claims.referee.game.guesses(setting.table, setting.recent.changes, _after(readings))
    tried = (readings.best(declaration, None) for declaration in dict.fromkeys(guesses))
    fitting = [(t, t.episode.fit) for t in tried if t.episode.fit and first in t.episode.rolled]
    # A payment that was made for other business points to nothing.
    fitting = [(t, fit) for t, fit in fitting if fit.pieces_made or not _is_paid_otherwise(t.episode)]
    pointed = [t for t, fit in fitting if fit.pieces_made] or [t for t, fit in fitting if fit.is_started]
    candidates = [trial for trial, _ in fitting]
    if pointed:
        best = max(pointed, key=_goodness)
        if best.episode.is_played_right:
            return _checked_for_buying(best)
        candidates = [trial for trial in pointed if _goodness(trial) == _goodness(best)]
    distinct: dict[object, Episode] = {}
    for episode in (trial.episode for trial in candidates):
        distinct.setdefault((episode.action.title, episode.declaration and episode.declaration.opponents), episode)
    if len(distinct) < 2:
        return next(iter(candidates), None)
    if not any(e.fit and (e.fit.results_left or e.fit.wrong) for e in distinct.values()):
        return None  # Whichever it was, nothing comes of it.
    why = "This roll was not declared, and fits more than one action"
    return readings.follow(asking(list(distinct.values()), why, "An undeclared roll"))


def _is_paid_otherwise(episode: Episode) -> bool:
    paid = payments(episode.action, episode.setting.spare) if isinstance(episode.action, Action) else []
    is_acted_on = episode.firm or any(seen.when.at > episode.when.at for seen in episode.maybe)
    return bool(paid) and all(seen.when.business for seen in paid) and not is_acted_on


def _after(readings: Readings) -> list[Change]:
    """Up to the next action. Where dice have colours, more dice before any move are of the same one."""
    changes: list[Change] = []
    has_colours = readings.claims.referee.game.vocabulary.dice
    for moment in readings.moments[readings.start + 1 :]:
        if (moment.dice and (changes or not has_colours)) or any(not said.is_given for said in moment.declarations):
            break
        changes += [seen.change for seen in moment.seen]
    return changes


def _goodness(trial: Trial) -> tuple[bool, bool, int, int]:
    action, fit = trial.episode.action, trial.episode.fit
    assert fit is not None and isinstance(action, Action)
    return fit.is_settled, action.stretch is None, fit.progress, -sum(effect.role != "result" for effect in fit.left)


def _checked_for_buying(trial: Trial) -> Trial:
    """With no declaration, only a payment before the roll shows that strength was not bought after it."""
    episode = trial.episode
    assert isinstance(episode.action, Action)
    paid = payments(episode.action, episode.maybe)
    early = sum(seen.when.at < episode.when.at for seen in paid)
    if not episode.bought or early == len(paid):
        return trial
    return trial.amend(doubt="The strength that this needs was paid for only after the roll.", is_late=early > 0)

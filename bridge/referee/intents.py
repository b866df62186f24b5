"""Which reading of a player's words a roll is. The dice, the payments and the moves decide; else we ask."""

from collections.abc import Sequence

from bridge.model.actions import Action, Declaration, Illegal, Reason
from bridge.model.table import Move, SetTrack
from bridge.referee.episode import Episode
from bridge.referee.moments import Said
from bridge.referee.payments import payments
from bridge.referee.readings import Readings, Trial
from bridge.text.words import listing

_MOST_OFFERED = 6


def understood(readings: Readings, said: Said) -> Trial | None:
    """None where the words were loose, and what follows does not bear them out."""
    intent = said.intent
    trials = [readings.best(reading, said) for reading in intent.readings]
    if len(trials) == 1 and intent.trust == "exact":
        return trials[0]
    support = [_support(readings, trial.episode) for trial in trials]
    best = trials[support.index(max(support))]
    if intent.ties > 1 and not best.episode.is_played_right and (pointed := _pointed_at(readings, trials)):
        return pointed
    action, is_acted_on = best.episode.action, _is_acted_on(readings, best)
    is_legal = _has_its_dice(best.episode)
    is_shown = {"hint": is_legal and is_acted_on, "likely": is_legal or (is_acted_on and len(trials) == 1)}
    if not is_shown.get(intent.trust, True) or (intent.ties > 1 and not is_legal):
        return None
    if isinstance(action, Illegal) and action.is_absent and intent.trust != "exact":
        return best.amend(doubt="We may have misunderstood the line.")
    if intent.trust == "wordy" and not (is_legal or is_acted_on):
        return best.amend(doubt="The line may have been mere talk.")
    tied = [t.episode for t, found in zip(trials[: intent.ties], support, strict=False) if found == max(support)]
    question = _question(tied, said)
    return readings.follow(question) if question else best


def unrolled(readings: Readings, said: Said) -> Episode | None:
    """With no dice to bear them out, only clear words count."""
    intent = said.intent
    episodes = [_without_dice(readings, reading, said) for reading in intent.readings]
    legal = [e for e in episodes if isinstance(e.action, Action)]
    is_shown = legal and (intent.trust == "plain" or legal[0].firm or legal[0].maybe)
    if not (intent.trust == "exact" or said.is_given or is_shown):
        return None
    paid_for = (e for e in legal if isinstance(e.action, Action) and len(e.maybe) == e.action.price)
    return _question(episodes[: intent.ties], said) or next(paid_for, None) or (legal or episodes)[0]


def asking(episodes: Sequence[Episode], why: str, title: str = "Which action?") -> Episode:
    asked: tuple[Declaration, ...] = tuple(episode.declaration for episode in episodes if episode.declaration)
    offered = listing((f'"{reading}"' for reading in asked[:_MOST_OFFERED]), "or")
    reason = Reason(rule="declaration", text=f"{why}. Say {offered}")
    unclear = Illegal(title=title, reason=reason, readings=asked, is_unclear=True)
    return episodes[0].but(declaration=None, action=unclear, outcomes=(), firm=(), maybe=(), fit=None)


def _question(tied: Sequence[Episode], said: Said) -> Episode | None:
    """Only where the legal readings differ in result."""
    distinct = {episode.gist: episode for episode in tied if isinstance(episode.action, Action)}
    return asking([*distinct.values()], f'"{said.text}" fits more than one action') if len(distinct) > 1 else None


def _pointed_at(readings: Readings, trials: Sequence[Trial]) -> Trial | None:
    """Where pieces changed at both ends of just one action, it was that, legal or not."""
    found = [t for t in trials if len(ends := {*t.episode.action.places}) > 1 and ends <= _changed(readings, t)]
    return found[0] if len(found) == 1 and found[0].episode.rolled else None


def _without_dice(readings: Readings, reading: Declaration, said: Said) -> Episode:
    """On the table as it is now; or, where its result was made with no dice, as it was then."""
    claims, moments = readings.claims, readings.moments
    since = [seen for seen in claims.spare if seen.when.at > said.when.at and not seen.when.business]
    if not since:
        return readings.plan(reading, said, readings.settings[0])
    early = readings.plan(reading, said, readings.settings_on(moments[said.when.at - moments[0].when.at].table)[0])
    game, action = claims.referee.game, early.action
    firm = tuple(seen for seen in since if isinstance(action, Action) and game.stake(action, seen.change) == "loss")
    return early.but(firm=firm) if firm else readings.best(reading, said).episode


def _support(readings: Readings, episode: Episode) -> tuple[bool, ...]:
    """What speaks for a reading, the weightiest first."""
    action, found = episode.action, episode.fit
    if not isinstance(action, Action):
        return (False,)
    since = max((e.last_roll.at for e in readings.claims.episodes.values() if e.rolled), default=0)
    before = [seen for seen in episode.setting.spare if seen.when.at > since and not seen.when.business]
    paid = len(payments(action, {*before, *episode.maybe}))
    is_hit = bool(found and found.pieces_made) or bool(episode.firm and not found)
    is_usual = _has_its_dice(episode) and not action.stretch
    moves = [change for change in episode.setting.recent.changes if isinstance(change, Move) and change.unit.individual]
    is_at_mover = any(move.unit.side != action.side and move.to == action.places[-1] for move in moves[-1:])
    shown = episode.is_played_right, is_hit, episode.is_complete
    return True, 0 < paid == action.price, is_usual, *shown, is_at_mover, bool(found)


def _has_its_dice(episode: Episode) -> bool:
    action = episode.action
    return isinstance(action, Action) and bool(episode.rolled) and len(episode.pools[0]) == action.pools[0].count


def _is_acted_on(readings: Readings, trial: Trial) -> bool:
    """Whether something was paid for it, or done where it falls."""
    episode = trial.episode
    if isinstance(episode.action, Action):
        return bool(episode.firm or episode.maybe)
    return not _changed(readings, trial).isdisjoint(episode.action.places)


def _changed(readings: Readings, trial: Trial) -> set[str]:
    """The places where pieces changed after the roll."""
    after = (seen.change for moment in readings.moments[readings.start : trial.end] for seen in moment.seen)
    return {change.unit.place for change in after if not isinstance(change, SetTrack)}

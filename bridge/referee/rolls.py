"""Whose a roll is: an earlier log's action that waits for dice, a declaration, or one that only the moves show."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile
from typing import get_args

from bridge.model.actions import Action, Illegal
from bridge.model.speech import NearMiss, Trust
from bridge.model.table import Change, Move, SetTrack
from bridge.referee.dice import can_open, clicks
from bridge.referee.episode import Episode
from bridge.referee.intents import understood
from bridge.referee.moments import Die, Said
from bridge.referee.payments import payments
from bridge.referee.readings import Readings, Trial
from bridge.referee.undeclared import guess


def explain(readings: Readings, waiting: Sequence[Said]) -> tuple[Trial, list[Said]] | None:
    """The action of the first click, and the declarations that this uses up. None for a roll that fits none."""
    if trial := _rolled_again(readings) or _going_on(readings):
        return trial, []
    rivals = sum(said.intent.has_verb for said in waiting) - 1
    if waiting and (trial := _declared(replace(readings, rivals=rivals) if rivals > 0 else readings, waiting)):
        return _amended(readings, trial)
    if any(said.intent.trust == "exact" for said in waiting):
        return None
    return None if is_second_try(readings) else _undeclared(readings)


def is_second_try(readings: Readings) -> bool:
    """A further die straight after a declared action's one die, and then a loss in its place, is no new action."""
    when, game = readings.clicks[0][0].when, readings.claims.referee.game
    episode = readings.claims.latest
    if episode and episode.said and episode.fit and len(episode.rolled) == 1 and episode.last_roll.at + 1 == when.at:
        stakes = (game.stake(episode.action, change) for change in _unpaid(readings))
        return next((stake for stake in stakes if stake != "maybe"), None) == "loss"
    return False


def _unpaid(readings: Readings) -> Iterator[Change]:
    """The changes after the roll, up to a payment or a declaration, which may be of a further action."""
    for moment in takewhile(lambda moment: not moment.declarations, readings.moments[readings.start :]):
        if any(isinstance(seen.change, SetTrack) for seen in moment.seen):
            return
        yield from (seen.change for seen in moment.seen)


def _rolled_again(readings: Readings) -> Trial | None:
    """The new dice take the place of those of their colours. Without consent, only a wrong handful may be replaced."""
    first = readings.clicks[0][0]
    episode = readings.claims.latest
    if not (episode and episode.declaration and (said := episode.again)):
        return None
    if first.when.has_declaration_since(said.when):
        return None
    colours = {click[0].colour for click in readings.clicks if click[0].when.stirred == first.when.stirred}
    kept = clicks(die for die in episode.rolled if die.colour not in colours)
    trial = replace(readings, clicks=[*kept, *readings.clicks]).best(episode.declaration, episode.said, episode)
    new = trial.episode
    gone = ", ".join(str(die.face) for die in episode.rolled if die not in new.rolled)
    if not (gone and first in new.rolled and isinstance(new.action, Action)):
        return None
    was_wrong = any(0 < len(old) != len(pool) for old, pool in zip(episode.pools, new.pools, strict=False))
    if episode.is_consent(said) or was_wrong:
        return trial.amend(notes=(*new.notes, f'The roll of {gone} was made again, as agreed: "{said.text}".'))
    return trial.amend(doubt=f"The roll of {gone} was made again, and the log does not show that the opponent agreed.")


def _going_on(readings: Readings) -> Trial | None:
    """The defender may roll in a log of their own, and a declaration be rolled at the start of the next."""
    first = readings.clicks[0][0]
    spare = (seen for seen in readings.claims.spare if seen.when.turn == first.when.turn and not seen.when.is_gap)
    is_at_once = not first.when.business and all(isinstance(seen.change, SetTrack) for seen in spare)
    for episode in readings.claims.episodes.values():
        action = episode.action
        if first.when.declared or not isinstance(action, Action) or episode.when.turn == first.when.turn:
            continue
        if episode.declaration and _is_short(readings, episode) and (episode.rolled or is_at_once):
            rolled = [*episode.clicks, *readings.clicks]
            trial = replace(readings, clicks=rolled).best(episode.declaration, episode.said, episode)
            if first in trial.episode.rolled:
                return trial
    return None


def _is_short(readings: Readings, episode: Episode) -> bool:
    """Too few dice may have passed for figures that held their fire, as long as nothing was made of them."""
    setting, action = episode.setting, episode.action
    if episode.fit and not episode.fit.is_started:
        action = readings.claims.referee.game.action(setting.table, episode.declaration, setting.recent)
    pools = zip(action.pools, episode.pools, strict=False) if isinstance(action, Action) else ()
    return any(len(dice) < pool.count or pool.is_open for pool, dice in pools)


def _declared(readings: Readings, waiting: Sequence[Said]) -> Trial | None:
    """Rolls go to declarations in order, unless the moves show another. Typed dice never override a button."""
    first, game = readings.clicks[0][0], readings.claims.referee.game
    openers = [c for c in readings.clicks if can_open(game, c[0]) and c[0].when.declared == first.when.declared]
    if first.is_typed and sum(not click[0].is_typed for click in openers) >= len(waiting):
        return None
    rolls = len(openers) if game.vocabulary.dice else sum(map(len, openers))
    trials: list[Trial] = []
    for count, said in enumerate(waiting):
        if (trial := understood(readings, said)) is None:
            continue
        action = trial.episode.action
        is_refused = isinstance(action, Illegal) and not action.readings
        # Without a roll for each, the player saw that it was illegal, and declared something else.
        is_withdrawn = is_refused and 0 < len(waiting) - count - 1 >= rolls
        if first in trial.episode.rolled and not is_withdrawn:
            trials.append(trial)
            if is_refused and said.intent.trust == "exact":
                break
    if rolls < len(waiting):  # Some were not meant, and the loosest words are the likeliest to be talk.
        trials.sort(
            key=lambda trial: get_args(Trust).index(trial.episode.said.intent.trust) if trial.episode.said else 0
        )
    is_kept = trials and isinstance(trials[0].episode.action, Illegal)
    return trials[0] if is_kept else max(trials, key=_evidence, default=None)


def _evidence(trial: Trial) -> int:
    return sum(not isinstance(seen.change, SetTrack) for seen in (*trial.episode.firm, *trial.episode.maybe))


def _amended(readings: Readings, trial: Trial) -> tuple[Trial, list[Said]]:
    """A second declaration on the same subject, after the roll and before the moves, replaces the first."""
    episode, action = trial.episode, trial.episode.action
    assert episode.said
    is_mistyped = isinstance(action, Illegal) and action.is_absent
    meant = [episode.declaration] if episode.declaration else action.readings
    for said in [] if episode.is_played_right else _late(readings, episode.rolled)[::-1]:
        other = said.likeliest
        if is_mistyped or (
            any(map(other.replaces, meant)) and (said.is_given or not _is_further(readings, trial, said))
        ):
            amended = replace(readings, taken={*readings.taken, said}).best(other, episode.said)
            # Mending a slip, or saying which of two was meant, is an answer and no second try.
            is_answer = is_mistyped or (isinstance(action, Illegal) and bool(action.readings))
            asked = (readings.plan(reading, None, episode.setting) for reading in action.readings)
            bought = max(e.bought for e in (episode, *asked))
            is_late = amended.episode.bought > bought if is_answer else amended.episode.gist != episode.gist
            return amended.amend(is_late=is_late), [episode.said, said]
    return trial, [episode.said]


def _is_further(readings: Readings, trial: Trial, said: Said) -> bool:
    """Whether a declaration can be a new action after this one, as by another squad of the same hex."""
    later = replace(readings, claims=trial.claims, start=trial.end, clicks=[])
    action = later.plan(said.likeliest, said, later.settings[0]).action
    return trial.episode.fit is not None and isinstance(action, Action) and not action.repeat


def _undeclared(readings: Readings) -> tuple[Trial, list[Said]] | None:
    """A roll with no declaration before it: one follows, or the moves point to one action, or it is not ours."""
    first = readings.clicks[0][0]
    moved = (seen.when for seen in readings.claims.spare if not isinstance(seen.change, SetTrack))
    is_announced = first.when.business and not any(when.business is first.when.business for when in moved)
    guessed = None if is_announced else guess(readings)
    own = [die for click in readings.clicks if click[0].when.declared == first.when.declared for die in click]
    for said in _late(readings, own)[:1]:
        if (late := understood(replace(readings, taken={*readings.taken, said}), said)) is None:
            continue
        is_played = guessed and guessed.episode.is_played_right
        is_another = guessed and is_played and guessed.episode.action.title != late.episode.action.title
        if first in late.episode.rolled and not is_another and _is_for(readings, late.episode, said):
            if _gains_by_waiting(readings, late.episode, said):
                return late.amend(is_late=True), [said]
            return late.amend(notes=(*late.episode.notes, "It was declared in full only after the roll.")), [said]
    return (guessed, []) if guessed else None


def _late(readings: Readings, own: Sequence[Die]) -> list[Said]:
    """The declarations between a roll and its told result that no dice follow: the next, and those of --declare."""
    game = readings.claims.referee.game
    found: list[Said] = []
    for moment in takewhile(lambda moment: not moment.is_remark or moment.said, readings.moments[readings.start + 1 :]):
        found += [said for said in moment.declarations if said not in readings.taken]
        if found and any(can_open(game, die) and die not in own and not die.is_given for die in moment.dice):
            found.pop()
            if not found:
                break
    clear = (said for said in found if said.intent.trust in ("exact", "plain") or said.is_given)
    return [said for said in clear if said.likeliest.needs_dice]


def _is_for(readings: Readings, late: Episode, said: Said) -> bool:
    """Whether a declaration is about the roll before it, and not about one still to come."""
    between = [moment for moment in readings.moments[readings.start :] if moment.when.at < said.when.at]
    if any(die not in late.rolled for moment in between[1:] for die in moment.dice):
        return False
    is_parted = any(isinstance(seen.change, Move) for moment in between for seen in moment.seen)
    is_other = late.when.business or (isinstance(late.action, Action) and late.action.is_drawn)
    return said.is_given or bool(late.fit and late.fit.is_started) or not (is_parted or is_other)


def _gains_by_waiting(readings: Readings, late: Episode, said: Said) -> bool:
    """Mending a slip of the keys gains nothing. Nor does --declare, which we ask for, unless it buys strength."""
    before = (line.meaning for moment in readings.moments[: readings.start] for line in moment.said)
    if any(isinstance(meaning, NearMiss) for meaning in before):
        return False
    if not said.is_given or not isinstance(late.action, Action):
        return not said.is_given
    paid = sum(seen.when.at < late.when.at for seen in payments(late.action, late.maybe))
    return bool(late.bought) and paid < late.action.price

"""The rolls, words and losses that belong to no action. None is dropped in silence."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from bridge.model.actions import Action, Choice, Illegal
from bridge.model.remarks import Remark, Unchecked
from bridge.model.table import SetTrack
from bridge.referee.claims import Claims
from bridge.referee.episode import Episode
from bridge.referee.moments import Die, Moment, Said, Seen, When
from bridge.referee.payments import payments
from bridge.referee.ruling import described
from bridge.text.words import counted, listing


def stray_roll(click: Sequence[Die]) -> Unchecked:
    faces, when = ", ".join(str(die.face) for die in click), click[0].when
    if when.business:
        return _unchecked(when, f'The roll of {faces} follows "{when.business}", and we check only combat.')
    return _unchecked(when, f"The {'typed ' * click[0].is_typed}roll of {faces} fits no action that we can see.")


def odd_roll(when: When) -> Unchecked:
    return _unchecked(when, "This roll is not of the dice that combat uses.")


def never_rolled(said: Said, action: Action | Illegal) -> Unchecked:
    is_unclear = isinstance(action, Illegal) and action.is_unclear
    return _unchecked(said.when, f'"{said.text}" {"was not understood" if is_unclear else "was never rolled"}.')


def with_surplus(episode: Episode, spare: Sequence[Seen]) -> Episode:
    """With a note on what was paid in one go with its price."""
    if not isinstance(action := episode.action, Action) or not action.purse:
        return episode
    steps = {seen.when for seen in payments(action, episode.maybe)}
    surplus = sum(seen.when in steps for seen in payments(action, spare))
    note = f"{counted(surplus, 'resource')} more than the cost went with it, and may be for something else."
    return episode.but(notes=(*episode.notes, note)) if surplus and note not in episode.notes else episode


def left_over(claims: Claims, moments: Sequence[Moment], stray: Sequence[Die]) -> Iterator[Remark]:
    """The choices and losses of one turn that nothing claimed. The losses of an unexplained roll go with that."""
    for said in claims.unheard if claims.episodes else ():
        if not (isinstance(said.meaning, Choice) and said.meaning.is_plain):
            continue
        text = f'"{said.meaning}" is no choice that this player has in any action, so it does not count.'
        yield Remark(text, said.when.path, said.when.entry, said.when.step)
    spare = [seen for seen in claims.spare if seen.when.at > moments[0].when.at]
    losses = {id(change) for change in claims.referee.game.losses([seen.change for seen in spare])}
    lost = [seen for seen in spare if id(seen.change) in losses or seen in claims.suspect]
    unruled = {*stray, *(die for e in claims.episodes.values() if isinstance(e.action, Illegal) for die in e.rolled)}
    rolls = [moment.dice[-1] for moment in moments if moment.dice] if lost else []
    for _, group in groupby(lost, key=lambda s: None if isinstance(s.change, SetTrack) else s.change.unit.place):
        first, *rest = group
        if next((die for die in reversed(rolls) if die.when.at <= first.when.at), None) not in unruled:
            what = listing(described([seen.change for seen in (first, *rest)]))
            why = (
                f'It follows "{first.when.business}".' if first.when.business else "If that was an event, all is well."
            )
            yield _unchecked(first.when, f"No roll calls for this: {what}. {why}")


def _unchecked(when: When, reason: str) -> Unchecked:
    return Unchecked(reason, when.path, max(0, when.entry), when.step or None)

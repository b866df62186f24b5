"""From an episode to its ruling: confirmed, a finding, or not checked and why."""

from collections.abc import Sequence

from bridge.model.actions import Action, Illegal
from bridge.model.game import AnyGame
from bridge.model.table import Change, Move
from bridge.referee.episode import Episode
from bridge.referee.fit import Fit, atoms, fit
from bridge.referee.moments import Moment
from bridge.referee.ruling import PROFILE_TIP, Fault, Ruling, described
from bridge.text.words import listing


def rule_on(game: AnyGame, episode: Episode, moments: Sequence[Moment], *, is_chosen: bool) -> Ruling:
    """`moments` are those of the latest turn."""
    action, found = episode.action, episode.fit
    if found and not found.is_started:
        action = game.refuse(action, episode.dice, episode.decisions) or action
    unknown = episode.setting.table.unknown
    unread = listing(f"{name} in {place}" for place in dict.fromkeys(action.places) for name in unknown.get(place, ()))
    unread = unread and f"Not recognised, and left out: {unread}."
    table = episode.setting.table
    ends = (effect.change.to for effect in found.outcome.effects if isinstance(effect.change, Move)) if found else ()
    about = (*action.places, *ends, *table.tracks)
    guesses = listing(dict.fromkeys(guess for subject in about for guess in table.guessed.get(subject, ())))
    guesses = guesses and f"By a guess, we take {guesses}."
    own = [*found.right, *found.wrong_seen] if found else episode.firm
    ruling = Ruling(
        game,
        action,
        "resolved" if found else "needs_dice",
        when=episode.when,
        key=episode.key,
        player=episode.player,
        declaration=str(episode.declaration) if episode.declaration else None,
        declared=episode.said.when if episode.said else None,
        rolled=episode.last_roll if episode.rolled else None,
        ended=max(episode.last_roll, *(seen.when for seen in own)) if own else None,
        dice=episode.dice,
        notes=_notes(episode, unread, guesses),
        remedies=[PROFILE_TIP] * bool(unread or guesses),
        is_overdue=bool(episode.overdue),
    )
    if isinstance(action, Illegal):
        # Nobody fights over bare ground, so the pieces are more likely where we failed to look.
        is_bare = action.places and not any(map(episode.setting.table.at, action.places))
        bare = "We see no piece there at all, so the module may be misread." if is_bare else ""
        ruling = ruling.but(remedies=[PROFILE_TIP]) if bare else ruling
        ruling = _on_illegal(ruling, action, doubt=unread or episode.doubt or action.doubt or bare)
    elif found is None:
        ruling = _on_waiting(ruling, action, episode)
    else:
        ruling = _on_result(
            ruling, action, episode, found, unread, is_stale=moments[-1].when.turn > episode.last_roll.turn
        )
        ruling = _with_offers(ruling, episode, found, moments, is_chosen=is_chosen)
    unseen = episode.unseen and f"{listing(episode.unseen)} changed in a way that we cannot read."
    if (doubt := unread or guesses or unseen) and ruling.verdict == "differs":
        reason = f"{ruling.findings[0].text} That may be no mistake. {doubt}"
        ruling = _doubted(ruling.but(findings=(), remedies=[PROFILE_TIP]), reason)
    if episode.is_late:
        what = "declared" if episode.said else "paid for"
        late = Fault("declared_after_roll", f"This was {what} after its dice were known.")
        ruling = ruling.but(findings=(late, *ruling.findings))
    return ruling.but(unchecked=()) if ruling.findings and ruling.unchecked else ruling


def _on_illegal(ruling: Ruling, illegal: Illegal, doubt: str) -> Ruling:
    """Only dice make an illegal declaration more than talk, and only moves an illegal choice."""
    text = f"{illegal.reason.text.rstrip('.?')}."
    if illegal.readings or illegal.is_unclear:
        return ruling.but(status="ambiguous", verdict="cannot_tell", unchecked=(text,))
    if not ruling.rolled or illegal.is_choice:
        doubt = "Nothing was made of it."
    elif illegal.reason.evidence == "unconfirmed":
        doubt = "That rests on an unconfirmed rule value."
    if doubt:
        return ruling.but(status="illegal", verdict="cannot_tell", unchecked=(f"{text} {doubt}",))
    return ruling.but(status="illegal", verdict="differs", findings=[Fault("illegal_action", text)])


def _on_waiting(ruling: Ruling, action: Action, episode: Episode) -> Ruling:
    if not episode.firm:
        reason = episode.doubt or (episode.overdue and "Not all of its dice were rolled, and nothing was made of it.")
        return _doubted(ruling, reason) if reason else ruling
    pools = zip(action.pools, episode.pools, strict=True)
    pool, count = next((pool, len(dice)) for pool, dice in pools if len(dice) < pool.count)
    if not episode.rolled or any(r.evidence == "unconfirmed" and r.pool == pool.name for r in action.reasons):
        return _doubted(ruling, "Pieces were moved, but the log does not show the dice.")
    text = f"The result was made with {count} of the {pool.count} {pool.name} dice rolled."
    return ruling.but(verdict="differs", findings=[Fault("wrong_result", text)])


def _on_result(ruling: Ruling, action: Action, episode: Episode, found: Fit, unread: str, *, is_stale: bool) -> Ruling:
    upkeep = {atom for effect in found.outcome.effects if effect.role == "upkeep" for atom in atoms(effect.change)}
    shown = [seen.change for seen in found.right if atoms(seen.change)[0] not in upkeep]
    netted = _netted(shown)
    needed = [effect.change for effect in found.left if effect.role != "upkeep"]
    ruling = ruling.but(
        outcome=found.outcome,
        to_do=found.to_do(),
        is_correction=bool(found.wrong),
        played=described([*netted, *found.wrong]),
    )
    if found.outcome.standing == "doubtful":
        reason = "The moves would be right if an unconfirmed rule value, or unknown terrain, were otherwise."
        return _doubted(ruling.but(outcome=episode.outcomes[0]), reason)
    if not (needed or found.wrong):
        is_mended = len(netted) < len(shown)
        ruling = ruling.but(notes=(*ruling.notes, "A slip in the moves was put right.")) if is_mended else ruling
        return _on_agreement(
            ruling.but(to_do=()) if found.is_started or is_mended else ruling, action, episode, found, unread
        )
    if found.is_started or episode.overdue:
        return _on_difference(ruling, action, episode, found, needed, unread)
    # Players who make their own moves, and skip only the payment, are not waiting for an overlay.
    if is_stale or (not found.results_left and len(shown) < len(found.right)):
        return ruling.but(unchecked=(f"Still not made: {listing(described(needed))}.",))
    return ruling


def _on_agreement(ruling: Ruling, action: Action, episode: Episode, found: Fit, unread: str) -> Ruling:
    notes = list(ruling.notes)
    if found.left and not ruling.to_do:
        notes.append(f"Upkeep not made: {listing(described([effect.change for effect in found.left]))}.")
    if found.outcome.standing != "meant":
        notes.append(f'The moves are those of "{found.outcome.name}", which is legal, though nobody said so.')
    unchecked = tuple(filter(None, (unread, action.repeat, episode.doubt, *found.outcome.unchecked)))
    ruling = ruling.but(verdict="agrees", notes=tuple(notes), unchecked=unchecked)
    if strays := [c for c in found.astray if isinstance(c, Move) and any(c is begun for begun in action.begun)]:
        return _doubted(ruling, f"Moved in before the roll, but no part of this: {listing(described(strays))}.")
    return _doubted(ruling, action.stretch).but(to_do=ruling.to_do) if action.stretch else ruling


def _on_difference(
    ruling: Ruling, action: Action, episode: Episode, found: Fit, needed: list[Change], unread: str
) -> Ruling:
    parts = (("not called for", found.wrong), ("not made", needed))
    told = "; ".join(f"{what}: {listing(described(changes))}" for what, changes in parts if changes)
    message = f"{found.outcome.summary}; {told}"
    message += "." if found.is_started else f", though {episode.overdue}."
    # With no declaration, moves that have nothing of the result in them may be of another command altogether.
    is_guess = episode.said is None and (
        not found.pieces_made or bool(episode.declaration and episode.declaration.tentative)
    )
    doubts = (
        unread,
        action.doubt,
        found.outcome.is_unsure and "The result rests on an unconfirmed rule value.",
        is_guess and "Nothing was declared, so the moves may be of something else.",
        action.stretch,
    )
    if doubt := next(filter(None, doubts), None):
        doubted = _doubted(ruling, f"{message} That may be no mistake. {doubt}")
        return doubted if found.wrong else doubted.but(to_do=ruling.to_do)
    return ruling.but(verdict="differs", findings=[Fault("wrong_result", message)])


def _doubted(ruling: Ruling, reason: str) -> Ruling:
    return ruling.but(verdict="cannot_tell", to_do=(), unchecked=(reason, *ruling.unchecked))


def _with_offers(ruling: Ruling, episode: Episode, found: Fit, moments: Sequence[Moment], *, is_chosen: bool) -> Ruling:
    """What `resolve` has to say: the alternatives, and the way from a half-made choice to the whole one."""
    if not found.is_started:
        others = [o for o in episode.outcomes[1:] if o.chooser and o.effects != found.outcome.effects]
        ruling = ruling.but(is_chosen=is_chosen, alternatives=others, choices=episode.decisions)
    end = ruling.ended or episode.last_roll
    if found.outcome.standing == "provisional" and not any(m.seen or m.dice for m in moments if m.when.at > end.at):
        rest = (
            fit(outcome, episode.firm, episode.maybe) for outcome in episode.outcomes if outcome.standing == "meant"
        )
        whole = max(rest, key=lambda other: other.progress)
        note = f'The overlay makes it "{whole.outcome.name}".'
        ruling = ruling.but(outcome=whole.outcome, to_do=whole.to_do(), notes=(*ruling.notes, note))
    is_this_log = episode.last_roll.turn == moments[0].when.turn
    if not is_this_log:  # Skipped upkeep of an earlier log is let be.
        return ruling.but(is_pending=any(effect.role != "upkeep" for effect in ruling.to_do))
    since = moments[episode.last_roll.at - moments[0].when.at :]
    is_told = any(moment.is_remark for moment in since)
    is_untold = not (found.outcome.effects or is_told or any(moment.seen for moment in since))
    return ruling.but(is_pending=bool(ruling.to_do) or is_untold, is_told=is_told)


def _netted(changes: Sequence[Change]) -> list[Change]:
    """Without what was taken back."""
    kept: list[Change] = []
    for change in changes:
        back = next((old for old in kept if atoms(old.inverse()) == atoms(change)), None)
        kept = [*kept, change] if back is None else [old for old in kept if old is not back]
    return kept


def _notes(episode: Episode, unread: str, guesses: str) -> tuple[str, ...]:
    action, notes = episode.action, [*episode.notes, unread]
    if episode.said is None and episode.declaration:
        notes.append(f'Nothing was declared; the roll and the moves are read as "{episode.declaration}".')
    if any(die.is_typed for die in episode.rolled):
        notes.append("The dice were typed, not rolled in VASSAL.")
    if isinstance(action, Action):
        for pool, dice in zip(action.pools, episode.pools, strict=False):
            if dice and dice[0].colour not in (None, pool.colour):
                notes.append(f"The {pool.name} dice came from the {dice[0].colour} button; we take that as agreed.")
            elif dice and episode.pools[0] and dice[0].when.at < episode.pools[0][0].when.at:
                notes.append(f"The {pool.name} dice were rolled first; we take that as agreed.")
        notes += [guesses, *action.notes, *action.tips, *action.assumptions]
        notes += [action.repeat or "", action.stretch or "", episode.doubt or ""]
    elif not unread:
        notes.append(guesses)
    if episode.fit:
        notes += [*episode.fit.outcome.notes, *episode.fit.outcome.tips]
    return tuple(filter(None, notes))

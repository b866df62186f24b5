"""From an episode to its ruling."""

from collections.abc import Sequence

from bridge.model.actions import Action, Illegal
from bridge.model.game import AnyGame
from bridge.model.table import Change, Move
from bridge.referee.episode import Episode
from bridge.referee.fit import Fit, atoms, fit
from bridge.referee.moments import Moment
from bridge.referee.payments import payments
from bridge.referee.ruling import Place, Ruling, Status, described
from bridge.text.words import counted, listing


def rule_on(game: AnyGame, moments: Sequence[Moment], episode: Episode) -> Ruling:
    action, moment = episode.action, moments[episode.at]
    if isinstance(action, Illegal):
        status: Status = "ambiguous" if action.readings or action.reason.rule == "declaration" else "illegal"
    else:
        status = "resolved" if episode.fit else "needs_dice"

    def place(at: int) -> Place:
        return moments[at].path, max(0, moments[at].index)

    ruling = Ruling(game, action, status, path=moment.path, step=moment.step, key=episode.key, dice=episode.dice)
    ruling.player = moments[episode.key].player or moment.player
    ruling.declaration = str(episode.declaration) if episode.declaration else None
    ruling.declared_at = place(episode.said.at) if episode.said else None
    ruling.rolled_at = place(episode.last_roll) if episode.rolled else None
    ruling.ended_at = place(_end(episode)) if episode.seen else None
    unread = _unread(episode, moment)
    ruling.notes = _notes(moments, episode, unread)
    if episode.is_late:
        ruling.findings.append(("declared_after_roll", f"{action.title}: this was declared after its dice were known."))
    if isinstance(action, Illegal):
        _on_illegal(ruling, action, is_sure=bool(episode.rolled) and not unread)
    elif episode.fit is None:
        _on_waiting(ruling, action, episode)
    else:
        _on_result(ruling, episode, episode.fit, is_sure=not (unread or action.is_unsure))
        _offer(ruling, episode, episode.fit, moments)
    return ruling


def _on_illegal(ruling: Ruling, illegal: Illegal, *, is_sure: bool) -> None:
    """Only dice make an illegal declaration more than talk, and only moves an illegal choice."""
    if ruling.status == "illegal" and is_sure and not illegal.is_choice and illegal.reason.evidence != "unconfirmed":
        ruling.verdict = "differs"
        ruling.findings.append(("illegal_action", f"{illegal.title}: {illegal.reason.text}."))
    else:
        ruling.verdict = "cannot_tell"


def _on_waiting(ruling: Ruling, action: Action, episode: Episode) -> None:
    if not episode.is_played_early:
        return
    pools = zip(action.pools, episode.pools, strict=True)
    pool, count = next((pool, len(dice)) for pool, dice in pools if len(dice) < pool.count)
    if episode.rolled and not any(r.evidence == "unconfirmed" and r.pool == pool.name for r in action.reasons):
        ruling.verdict = "differs"
        text = f"the result was made with {count} of the {pool.count} {pool.name} dice rolled"
        ruling.findings.append(("wrong_result", f"{action.title}: {text}."))
    else:
        ruling.verdict = "cannot_tell"
        ruling.notes.append("Pieces were moved, but the log does not show the dice.")


def _on_result(ruling: Ruling, episode: Episode, found: Fit, *, is_sure: bool) -> None:
    ruling.outcome, ruling.to_do, ruling.is_correction = found.outcome, found.to_do(), bool(found.wrong)
    upkeep = {atom for effect in found.outcome.effects if effect.role == "upkeep" for atom in atoms(effect.change)}
    shown = [seen.change for seen in found.right if atoms(seen.change)[0] not in upkeep]
    ruling.played = described([*_netted(shown), *found.wrong])
    needed = [effect.change for effect in found.left if effect.role != "upkeep"]
    was_mended = len(_netted(shown)) < len(shown)
    if found.outcome.standing == "doubtful":
        ruling.outcome = episode.outcomes[0]
        _doubt(ruling, "The moves would be right in another range band, and our range value is unconfirmed.")
    elif not (needed or found.wrong):
        ruling.to_do = [] if found.is_started or was_mended else ruling.to_do
        _on_agreement(ruling, episode, found)
    elif found.is_started:
        _on_difference(ruling, episode, found, needed, is_sure=is_sure)


def _on_agreement(ruling: Ruling, episode: Episode, found: Fit) -> None:
    ruling.verdict = "agrees"
    if found.left and not ruling.to_do:
        ruling.notes.append(f"Upkeep not made: {listing(described([effect.change for effect in found.left]))}.")
    if found.outcome.standing != "meant":
        ruling.notes.append(f'The moves are those of "{found.outcome.name}", which is legal, though nobody said so.')
    if found.unexplained:
        losses = listing(described(found.unexplained))
        _doubt(ruling, f"The roll does not call for what came next: {losses}. If that was an event, all is well.")
    elif strays := [c for c in found.astray if isinstance(c, Move) and any(c is seen.change for seen in episode.early)]:
        _doubt(ruling, f"Moved in before the roll, but no part of this: {listing(described(strays))}.")
    elif episode.said is None and isinstance(episode.action, Action) and episode.action.is_unsure:
        _doubt(ruling, "The moves fit, but the log does not show what gave the right to this action.")
    elif any(reason.rule == "dice.as_rolled" for reason in ruling.reasons):
        ruling.verdict = "cannot_tell"


def _on_difference(ruling: Ruling, episode: Episode, found: Fit, needed: list[Change], *, is_sure: bool) -> None:
    parts = (("not called for", found.wrong), ("not made", needed))
    told = "; ".join(f"{what}: {listing(described(changes))}" for what, changes in parts if changes)
    message = f"{ruling.title}. {found.outcome.summary}; {told}."
    # With no declaration, moves that have nothing of the result in them may be of another command altogether.
    is_guess = episode.said is None and (
        not found.pieces_made or bool(episode.declaration and episode.declaration.tentative)
    )
    if is_sure and not (found.outcome.is_unsure or is_guess):
        ruling.verdict = "differs"
        ruling.findings.append(("wrong_result", message))
    else:
        rest = [] if found.wrong else ruling.to_do
        _doubt(ruling, f"{message} That may be no mistake, since not all of this action is certain.")
        ruling.to_do = rest


def _doubt(ruling: Ruling, note: str) -> None:
    ruling.verdict, ruling.to_do = "cannot_tell", []
    ruling.notes.append(note)


def _offer(ruling: Ruling, episode: Episode, found: Fit, moments: Sequence[Moment]) -> None:
    """What `resolve` has to say: the alternatives, and the way from a half-made choice to the whole one."""
    if not found.is_started:
        ruling.is_chosen = episode.is_chosen
        ruling.alternatives = [o for o in episode.outcomes[1:] if o.chooser and o.effects != found.outcome.effects]
    if found.outcome.standing == "provisional" and not any(m.seen or m.dice for m in moments[_end(episode) + 1 :]):
        firm = [seen for seen in found.right if ruling.game.stake(ruling.action, seen.change) in ("loss", "firm")]
        maybe = [seen for seen in found.right if seen not in firm]
        rest = (fit(outcome, firm, maybe) for outcome in episode.outcomes if outcome.standing == "meant")
        whole = max(rest, key=lambda other: other.progress)
        ruling.outcome, ruling.to_do = whole.outcome, whole.to_do()
        ruling.notes.append(f'The overlay makes it "{whole.outcome.name}".')
    is_untold = not any(moment.is_remark or moment.seen or moment.is_gap for moment in moments[episode.last_roll :])
    ruling.is_pending = bool(ruling.to_do) or (is_untold and not found.outcome.effects)


def _end(episode: Episode) -> int:
    return max([episode.last_roll, *(seen.at for seen in episode.seen)])


def _netted(changes: Sequence[Change]) -> list[Change]:
    """Without what was taken back, such as the levels that a layer passed through."""
    kept: list[Change] = []
    for change in changes:
        back = next((old for old in kept if atoms(old.inverse()) == atoms(change)), None)
        kept = [*kept, change] if back is None else [old for old in kept if old is not back]
    return kept


def _unread(episode: Episode, moment: Moment) -> list[str]:
    """A refusal knows no places, but the declaration names them."""
    action, unknown = episode.action, moment.table.unknown
    named = str(episode.declaration).replace(",", " ") + " "
    places = action.places if isinstance(action, Action) else [place for place in unknown if f" {place} " in named]
    return [f"{name} in {place}" for place in dict.fromkeys(places) for name in unknown.get(place, ())]


def _notes(moments: Sequence[Moment], episode: Episode, unread: Sequence[str]) -> list[str]:
    action, notes = episode.action, list(episode.notes)
    if unread:
        notes.append(f"Not recognised, and left out: {listing(unread)}. A profile can say what it is; see `bind`.")
    if episode.said is None and episode.declaration:
        notes.append(f'Nothing was declared; the roll and the moves are read as "{episode.declaration}".')
    if any(die.is_typed for die in episode.rolled):
        notes.append("The dice were typed, not rolled in VASSAL.")
    if not isinstance(action, Action):
        return notes
    if guesses := dict.fromkeys(guess for place in action.places for guess in action.table.guessed.get(place, ())):
        notes.append(f"By a guess, we take {listing(guesses)}. A profile can say otherwise; see `bind`.")
    paid = payments(action, episode.seen)
    if episode.said is None and action.bought and any(seen.at > episode.at for seen in paid):
        notes.append("The strength that this needs was paid for only after the roll.")
    beside = (seen for at in {seen.at for seen in paid} for seen in moments[at].seen if seen.owner is None)
    if surplus := len(payments(action, list(beside))):
        notes.append(f"{counted(surplus, 'resource')} more than the cost went with it, and may be for something else.")
    return [*notes, *action.notes, *(episode.fit.outcome.notes if episode.fit else ())]

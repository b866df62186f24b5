"""The referee's word on one episode."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from bridge.model.actions import Action, Effect, Illegal, Outcome, Reason
from bridge.model.game import AnyGame, Odds
from bridge.model.table import Change, SetTrack
from bridge.model.words import listing
from bridge.referee.episode import Episode
from bridge.referee.fit import Fit, atoms, fit
from bridge.referee.timeline import Moment

Status = Literal["resolved", "needs_dice", "illegal", "ambiguous"]
Verdict = Literal["agrees", "differs", "pending", "cannot_tell"]
Place = tuple[Path, int]
"""A log, and an index in its record."""


@dataclass(slots=True)
class Ruling:
    game: AnyGame
    action: Action | Illegal
    status: Status
    verdict: Verdict = "pending"
    path: Path = Path()
    step: int = 0
    key: int = 0
    player: str | None = None
    declaration: str | None = None
    declared_at: Place | None = None
    rolled_at: Place | None = None
    ended_at: Place | None = None
    dice: tuple[tuple[int, ...], ...] = ()
    outcome: Outcome | None = None
    to_do: list[Effect] = field(default_factory=list)
    """What an overlay would do now."""
    alternatives: list[Outcome] = field(default_factory=list)
    played: list[str] = field(default_factory=list)
    findings: list[tuple[str, str]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    is_chosen: bool = False
    """The outcome is an alternative that the user picked."""
    is_pending: bool = True
    """Whether `resolve` has something to say or do."""

    @property
    def title(self) -> str:
        return self.action.title

    @property
    def right(self) -> list[str]:
        effects = self.outcome.effects if self.outcome else ()
        return described([effect.change for effect in effects if effect.role != "upkeep"])

    @property
    def odds(self) -> Odds:
        return self.game.odds(self.action) if isinstance(self.action, Action) else {}

    @property
    def luck(self) -> tuple[float, float] | None:
        """Actual and expected hits."""
        if self.outcome is None or not self.odds:
            return None
        return float(self.outcome.hits), float(self.game.expected_hits(self.action))

    @property
    def reasons(self) -> list[Reason]:
        if isinstance(self.action, Illegal):
            return [self.action.reason]
        return list(self.action.reasons)

    @property
    def doubts(self) -> str | None:
        """One line on the second-hand and unconfirmed rule data that this rests on."""
        used = [
            *self.reasons,
            *((*self.outcome.reasons, *(e.why for e in self.outcome.effects)) if self.outcome else ()),
        ]
        parts = []
        for evidence in ("second-hand", "unconfirmed", "house rule"):
            names = (
                self.game.rules.about(r.rule) for r in used if r.evidence == evidence and r.rule in self.game.rules
            )
            if found := list(dict.fromkeys(names)):
                parts.append(f"{'your own' if evidence == 'house rule' else evidence} rule data ({'; '.join(found)})")
        return f"This rests on {listing(parts)}." if parts else None


def described(changes: Sequence[Change]) -> list[str]:
    """Like changes as one line."""
    tracks: dict[str, int] = {}
    counts: dict[str, int] = {}
    for change in changes:
        if isinstance(change, SetTrack):
            tracks[change.track] = tracks.get(change.track, 0) + change.by
        else:
            counts[str(change)] = counts.get(str(change), 0) + 1
    lines = [text if count == 1 else f"{count} × {text}" for text, count in counts.items()]
    return [*(str(SetTrack(track=track, by=by)) for track, by in tracks.items() if by), *lines]


def rule_on(game: AnyGame, moments: Sequence[Moment], episode: Episode) -> Ruling:
    action, moment = episode.action, moments[episode.at]
    if isinstance(action, Illegal):
        status: Status = "ambiguous" if action.readings or action.reason.rule == "declaration" else "illegal"
    else:
        status = "resolved" if episode.fit else "needs_dice"

    def place(at: int) -> Place:
        return moments[at].path, max(0, moments[at].index)

    ruling = Ruling(game, action, status, path=moment.path, step=moment.step, key=episode.key, dice=episode.dice)
    ruling.player = (moments[episode.said.at].player if episode.said else None) or moment.player
    ruling.declaration = str(episode.declaration) if episode.declaration else None
    ruling.declared_at = place(episode.said.at) if episode.said else None
    ruling.rolled_at = place(episode.last_roll) if episode.rolled else None
    ruling.ended_at = place(max(episode.last_roll, *(seen.at for seen in episode.seen))) if episode.seen else None
    ruling.notes = _notes(moments, episode)
    if episode.is_late:
        ruling.findings.append(("declared_after_roll", f"{action.title} was declared after its dice were known."))
    is_unread = isinstance(action, Action) and (action.is_unsure or any(map(moment.table.unknown.get, action.places)))
    if isinstance(action, Illegal):
        _on_illegal(ruling, action, episode, moments)
    elif episode.fit is None:
        _on_waiting(ruling, action, episode)
    else:
        _on_result(ruling, episode, episode.fit, moments, is_unread=is_unread)
    return ruling


def _on_illegal(ruling: Ruling, illegal: Illegal, episode: Episode, moments: Sequence[Moment]) -> None:
    """Only dice make an illegal declaration more than talk."""
    unknown = moments[episode.at].table.unknown
    unread = [f"{name} in {place}" for place, names in unknown.items() if place in illegal.title for name in names]
    ruling.notes += [_not_recognised(unread)] if unread else []
    if ruling.status == "illegal" and episode.rolled and not unread and illegal.reason.evidence != "unconfirmed":
        ruling.verdict = "differs"
        ruling.findings.append(("illegal_action", f"{illegal.title}: {illegal.reason.text}."))
    else:
        ruling.verdict = "cannot_tell"
        ruling.notes += [] if episode.rolled or ruling.status == "ambiguous" else ["It was not rolled."]


def _on_waiting(ruling: Ruling, action: Action, episode: Episode) -> None:
    if not episode.is_played_early:
        return
    short = [
        (pool, len(dice)) for pool, dice in zip(action.pools, episode.pools, strict=True) if len(dice) < pool.count
    ]
    is_sure = not any(reason.evidence == "unconfirmed" and reason.pool == short[0][0].name for reason in action.reasons)
    if episode.rolled and is_sure:
        ruling.verdict = "differs"
        text = f"the result was made with {short[0][1]} of the {short[0][0].count} {short[0][0].name} dice rolled"
        ruling.findings.append(("wrong_result", f"{action.title}: {text}."))
    else:
        ruling.verdict = "cannot_tell"
        ruling.notes.append("Pieces were moved, but the log does not show the dice.")


def _on_result(ruling: Ruling, episode: Episode, found: Fit, moments: Sequence[Moment], *, is_unread: bool) -> None:
    ruling.outcome, ruling.to_do = found.outcome, found.to_do()
    upkeep = {atom for effect in found.outcome.effects if effect.role == "upkeep" for atom in atoms(effect.change)}
    shown = [seen.change for seen in found.right if atoms(seen.change)[0] not in upkeep]
    ruling.played = described([*_netted(shown), *found.wrong])
    is_last = episode.last_roll >= next(at for at in range(len(moments) - 1, -1, -1) if moments[at].is_gap)
    needed = [effect.change for effect in found.left if effect.role != "upkeep"]
    if not found.is_started:
        ruling.verdict = "pending" if needed else "agrees"
        ruling.is_chosen = episode.is_chosen
        ruling.alternatives = [
            outcome for outcome in episode.outcomes[1:] if outcome.chooser and outcome.effects != found.outcome.effects
        ]
    elif found.outcome.standing == "doubtful":
        ruling.verdict, ruling.outcome, ruling.to_do = "cannot_tell", episode.outcomes[0], []
        ruling.notes.append("The moves would be right in another range band, and our range value is unconfirmed.")
    elif not (needed or found.wrong):
        ruling.verdict, ruling.to_do = "agrees", []
    else:
        is_guess = episode.declaration is not None and episode.declaration.tentative
        ruling.verdict = "cannot_tell" if found.outcome.is_unsure or is_unread or is_guess else "differs"
        parts = ([f"not called for: {listing(described(found.wrong))}"] if found.wrong else []) + (
            [f"not made: {listing(described(needed))}"] if needed else []
        )
        message = f"{ruling.title}. {found.outcome.summary}; {'; '.join(parts)}."
        if ruling.verdict == "differs":
            ruling.findings.append(("wrong_result", message))
        else:
            ruling.notes.append(f"{message} That may be no mistake, since not all of this action is certain.")
            ruling.to_do = ruling.to_do if not found.wrong else []
    if ruling.verdict == "agrees" and found.left:
        ruling.notes.append(f"Upkeep not made: {listing(described([effect.change for effect in found.left]))}.")
    if found.outcome.standing in ("legal", "provisional"):
        ruling.notes.append(f'The moves are those of "{found.outcome.name}", which is legal, though nobody said so.')
    is_latest = not any(
        moment.seen or moment.dice for moment in moments[max(episode.last_roll, *(s.at for s in episode.seen), 0) + 1 :]
    )
    if found.outcome.standing == "provisional" and is_latest:
        firm = [seen for seen in found.right if ruling.game.stake(ruling.action, seen.change) == "firm"]
        maybe = [seen for seen in found.right if seen not in firm]
        rest = (fit(outcome, firm, maybe) for outcome in episode.outcomes if outcome.standing == "meant")
        whole = max(rest, key=lambda other: other.progress)
        ruling.outcome, ruling.to_do = whole.outcome, whole.to_do()
        ruling.notes[-1] += f' The overlay makes it "{whole.outcome.name}".'
    is_explained = any(moment.is_remark or moment.seen for moment in moments[episode.last_roll :])
    ruling.is_pending = bool(ruling.to_do) or (is_last and not is_explained and not found.outcome.effects)


def _netted(changes: Sequence[Change]) -> list[Change]:
    """Without what was taken back, such as the levels that a layer passed through."""
    kept: list[Change] = []
    for change in changes:
        back = next((old for old in kept if atoms(old.inverse()) == atoms(change)), None)
        kept = [*kept, change] if back is None else [old for old in kept if old is not back]
    return kept


def _not_recognised(pieces: Sequence[str]) -> str:
    return f"Not recognised, and left out: {listing(pieces)}. With `vassal-bridge bind --edit` you can say what it is."


def _notes(moments: Sequence[Moment], episode: Episode) -> list[str]:
    action = episode.action
    notes = list(episode.notes)
    if episode.said is None and episode.declaration:
        notes.append(f'Nothing was declared; the roll and the moves are read as "{episode.declaration}".')
    if any(die.is_typed for die in episode.rolled):
        notes.append("The dice were typed, not rolled in VASSAL.")
    if isinstance(action, Action):
        unknown = moments[episode.at].table.unknown
        if unread := [
            f"{name} in {place}" for place in dict.fromkeys(action.places) for name in unknown.get(place, ())
        ]:
            notes.append(_not_recognised(unread))
        notes += [*action.notes, *(episode.fit.outcome.notes if episode.fit else ())]
    return notes

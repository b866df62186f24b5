"""The overlay: the player's log, then for each action its result in chat, and its moves in a few steps."""

from collections import ChainMap
from collections.abc import Sequence
from typing import NamedTuple

from bridge.binding.moves.landing import NoWayError
from bridge.binding.moves.writer import Writer
from bridge.events.prefixes import GIVEN, OVERLAY, chat
from bridge.model.actions import Action, Effect
from bridge.model.table import Change, SetTrack
from bridge.referee.ruling import PROFILE_TIP, Ruling, described
from bridge.review.resolution import Resolution
from bridge.show.ruling import complaints, headline, result_line
from parsers import Log
from parsers.commands import AddPiece, Command, RemovePiece
from parsers.writer import NewStep, extend


class Overlay(NamedTuple):
    content: bytes
    by_hand: dict[int, list[str]]
    """By a ruling's key, notes on the moves that the module cannot show."""


def overlay(resolution: Resolution, *, short: bool = False) -> Overlay | None:
    """None where there is nothing to play."""
    log, review, binding = resolution.log, resolution.review, resolution.referee.binding
    if not any(ruling.status == "resolved" for ruling in review.pending):
        return None
    scrub, by_hand = review.secrets.scrub, dict[int, list[str]]()
    departed = ChainMap(*(part.file.parts for turn in review.turns[:-5:-1] for part in reversed(turn.parts)))
    writer = Writer(binding, log.position(binding.module), departed, _highest_id(log))
    keys = {unit: piece for piece, unit in review.turns[-1].timeline.aliases.items()}
    steps: list[NewStep] = [chat(GIVEN, [line]) for line in resolution.said]
    for ruling in review.pending:
        setup = [scrub(line) for line in (_modifiers(ruling), _caveats(ruling)) if line]
        steps.append([*chat(OVERLAY, [scrub(_result(ruling))], is_bold=True), *chat(OVERLAY, setup)])
        left = by_hand[ruling.key] = []
        groups: list[tuple[list[Command], list[Effect]]] = []
        for effect in ruling.to_do:
            try:
                commands = writer.write(_on_its_piece(effect.change, keys), is_upkeep=effect.role == "upkeep")
            except NoWayError as error:
                left.append(f"Left to do by hand, since {error}: {effect.change}.")
                continue
            if not groups or _begins_step(effect, commands, groups[-1][1][-1]):
                groups.append(([], []))
            groups[-1][0].extend(commands)
            groups[-1][1].append(effect)
        for commands, effects in groups:
            moves = "Correction: " * ruling.is_correction + "; ".join(described([e.change for e in effects]))
            steps.append([*commands, *chat(OVERLAY, [scrub(moves)])])
        steps += [chat(OVERLAY, map(scrub, left))] * bool(left)
    return Overlay(extend(log, steps, short=short), by_hand)


def _begins_step(effect: Effect, commands: Sequence[Command], last: Effect) -> bool:
    """Costs and upkeep are one step, and the result another. A new piece must be the first command of its step."""
    is_new_piece = any(isinstance(command, AddPiece) for command in commands)
    return is_new_piece or (effect.role == "result") != (last.role == "result")


def _result(ruling: Ruling) -> str:
    return f"{headline(ruling)}. {result_line(ruling)}".removesuffix(". ").removesuffix(".") + "."


def _modifiers(ruling: Ruling) -> str:
    """Or the rule that is broken. How to put an unclear action is for the sender alone."""
    if not isinstance(ruling.action, Action):
        return "" if ruling.status == "ambiguous" else ruling.action.reason.text
    counted = (reason for reason in ruling.reasons if reason.amount)
    return "; ".join(f"{r.amount:+} {r.pool} ({r.text})" if r.pool else f"{r.amount:+} {r.text}" for r in counted)


def _caveats(ruling: Ruling) -> str:
    """What the opponent should weigh: a mistake, what was agreed or typed, a value that may be wrong."""
    if not isinstance(action := ruling.action, Action):
        return ""
    # A note of the game's that quotes words to type is a tip, which only the sender needs.
    tips = {note for note in (*action.notes, *(ruling.outcome.notes if ruling.outcome else ())) if '"' in note}
    notes = (note for note in ruling.notes if note not in tips and note not in action.assumptions)
    chosen = [f"The attacker chooses: {ruling.outcome.name}."] if ruling.is_chosen and ruling.outcome else []
    told = (
        *complaints(ruling),
        *chosen,
        *notes,
        *ruling.unchecked,
        ruling.resting_on("unconfirmed", "house rule") or "",
    )
    return " ".join(dict.fromkeys(note.replace(PROFILE_TIP, "") for note in told if note))


def _on_its_piece(change: Change, keys: dict[str, str]) -> Change:
    """A unit whose piece was replaced goes by the new piece on the table."""
    if isinstance(change, SetTrack) or change.unit.key not in keys:
        return change
    return change.but(unit=change.unit.but(key=keys[change.unit.key]))


def _highest_id(log: Log) -> int:
    """The id of a piece that the log has removed must not come back as another piece."""
    removed = (c.id for step in log.record for c in step.commands if isinstance(c, RemovePiece))
    return max((int(piece_id) for piece_id in removed if piece_id.isdecimal() and len(piece_id) < 19), default=0)

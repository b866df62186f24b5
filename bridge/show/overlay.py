"""The overlay: the player's log, then for each action its result in chat, and its moves in a few steps."""

from collections.abc import Sequence
from typing import NamedTuple

from bridge.events.prefixes import GIVEN, OVERLAY, chat
from bridge.events.triggers import left_stale
from bridge.model.actions import Effect
from bridge.review.mover import Mover
from bridge.review.resolution import Resolution
from bridge.show.chat import moves_line, told
from bridge.text.words import listing, shortened
from parsers import Log
from parsers.commands import AddPiece, Command, RemovePiece
from parsers.writer import NewStep, extend


class Overlay(NamedTuple):
    content: bytes
    by_hand: dict[int, list[str]]
    """By a ruling's key, notes on the moves that the module cannot show, and on what may be stale."""


def overlay(resolution: Resolution, *, short: bool = False) -> Overlay | None:
    """None where there is nothing to play."""
    log, review, binding = resolution.log, resolution.review, resolution.referee.binding
    if not any(ruling.status == "resolved" for ruling in review.pending):
        return None
    scrub, by_hand, position = review.secrets.scrub, dict[int, list[str]](), log.position(binding.module)
    mover = Mover(review, position, _highest_id(log))
    steps: list[NewStep] = [chat(GIVEN, [line]) for line in resolution.said]
    for ruling in (pending := review.pending):
        steps.append(told(ruling, scrub))
        moves, by_hand[ruling.key] = mover.make(ruling)
        groups: list[tuple[list[Command], list[Effect]]] = []
        for effect, commands in moves:
            if not groups or _begins_step(effect, commands, groups[-1][1][-1]):
                groups.append(([], []))
            groups[-1][0].extend(commands)
            groups[-1][1].append(effect)
        steps += [[*commands, *chat(OVERLAY, [scrub(moves_line(ruling, effects))])] for commands, effects in groups]
        if ruling is pending[-1] and (stale := left_stale(mover.hand, position)):
            names = listing(shortened(stale, rest="{} more"))
            by_hand[ruling.key].append(f"A replay fires no trigger, so these may be stale: {names}.")
        steps += [chat(OVERLAY, map(scrub, by_hand[ruling.key]))] * bool(by_hand[ruling.key])
    return Overlay(extend(log, steps, short=short), by_hand)


def _begins_step(effect: Effect, commands: Sequence[Command], last: Effect) -> bool:
    """Costs and upkeep are one step, and the result another. A new piece must be the first command of its step."""
    is_new_piece = any(isinstance(command, AddPiece) for command in commands)
    return is_new_piece or (effect.role == "result") != (last.role == "result")


def _highest_id(log: Log) -> int:
    """The id of a piece that the log has removed must not come back as another piece."""
    removed = (c.id for step in log.record for c in step.commands if isinstance(c, RemovePiece))
    return max((int(piece_id) for piece_id in removed if piece_id.isdecimal() and len(piece_id) < 19), default=0)

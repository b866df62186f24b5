"""The overlay: the player's log, then the reasoning in chat, then one step for each effect."""

from collections import ChainMap
from typing import NamedTuple

from bridge.binding.moves.landing import NoWayError
from bridge.binding.moves.writer import Writer
from bridge.events.prefixes import GIVEN, OVERLAY, chat
from bridge.model.table import Change, SetTrack
from bridge.review.resolution import Resolution
from bridge.show.ruling import complaints, effect_line, notes, remarks
from parsers import Log
from parsers.commands import RemovePiece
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
        told = remarks(ruling)
        steps.append(chat(OVERLAY, map(scrub, (*told.setup, *told.result[:1], *complaints(ruling), *notes(ruling)))))
        for effect in ruling.to_do:
            try:
                commands = writer.write(_on_its_piece(effect.change, keys), is_upkeep=effect.role == "upkeep")
                line = effect_line(effect)
            except NoWayError as error:
                commands, line = [], f"Left to do by hand, since {error}: {effect.change}."
                by_hand.setdefault(ruling.key, []).append(line)
            steps.append([*commands, *chat(OVERLAY, [scrub(line)])])
    return Overlay(extend(log, steps, short=short), by_hand)


def _on_its_piece(change: Change, keys: dict[str, str]) -> Change:
    """A unit whose piece was replaced goes by the new piece on the table."""
    if isinstance(change, SetTrack) or change.unit.key not in keys:
        return change
    return change.but(unit=change.unit.but(key=keys[change.unit.key]))


def _highest_id(log: Log) -> int:
    """The id of a piece that the log has removed must not come back as another piece."""
    removed = (c.id for step in log.record for c in step.commands if isinstance(c, RemovePiece))
    return max((int(piece_id) for piece_id in removed if piece_id.isdecimal() and len(piece_id) < 19), default=0)

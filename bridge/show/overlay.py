"""The overlay: the player's log, then the reasoning in chat, then one step for each effect."""

from collections.abc import Iterator, Sequence

from bridge.binding.move_writer import Writer
from bridge.binding.places.landing import NoWayError
from bridge.events.prefixes import GIVEN, OVERLAY, chat
from bridge.referee import Referee, Review
from bridge.referee.ruling import Ruling
from bridge.show.ruling import complaints, effect_line, notes, remarks
from parsers import Log
from parsers.commands import RemovePiece
from parsers.writer import NewStep, extend


def overlay(
    referee: Referee, review: Review, log: Log, rulings: Sequence[Ruling], said: Sequence[str], *, short: bool
) -> bytes:
    """`said` is what was given outside the log. A move that the module cannot show becomes a note of its ruling."""
    return extend(log, list(_steps(referee, review, log, rulings, said)), short=short)


def _highest_id(log: Log) -> int:
    """The id of a piece that the log has removed must not come back as another piece."""
    removed = (c.id for step in log.record for c in step.commands if isinstance(c, RemovePiece))
    return max((int(piece_id) for piece_id in removed if piece_id.isdecimal() and len(piece_id) < 19), default=0)


def _steps(
    referee: Referee, review: Review, log: Log, rulings: Sequence[Ruling], said: Sequence[str]
) -> Iterator[NewStep]:
    scrub = review.timeline.secrets.scrub
    writer = Writer(referee.binding, log.position(referee.binding.module), review.timeline.departed, _highest_id(log))
    yield from (chat(GIVEN, [line]) for line in said)
    for ruling in rulings:
        told = remarks(ruling)
        result = told.result[:1] + complaints(ruling)
        yield chat(OVERLAY, map(scrub, (*told.setup, *result, *notes(ruling))))
        for effect in ruling.to_do:
            try:
                commands = writer.write(effect.change, is_upkeep=effect.role == "upkeep")
            except NoWayError as error:
                ruling.notes.append(f"Left to do by hand, since {error}: {effect.change}.")
                yield chat(OVERLAY, [scrub(ruling.notes[-1])])
            else:
                yield [*commands, *chat(OVERLAY, [scrub(effect_line(effect))])]

"""The legs of a game as one replay."""

from collections.abc import Iterable

from bridge.events import prefixes
from bridge.mail.findings import Leg, Remark
from bridge.mail.verification import Verification
from bridge.show.seams import bridge
from parsers import Step, read_log
from parsers.commands import Chat, Command
from parsers.writer import NewStep, as_steps, rewrite


def join(game: Verification, max_megabytes: int) -> bytes:
    """The players' steps as they were, without notes. What only the separate files show is said at the seams."""
    first, *rest = game.legs
    base = read_log(first.path, max_megabytes=max_megabytes)
    steps: list[Step | NewStep] = [*without_notes(base.record[: first.last])]
    if len(game.order) == 1:
        return rewrite(base, steps)
    position = base.saved_position(game.module)
    position.play(_commands(base.record[: first.last]))
    unsaid = [remark for remark in game.remarks if remark.path and not _is_in(remark, game.legs)]
    for leg in rest:
        log = read_log(leg.path, max_megabytes=max_megabytes)
        start = log.saved_position(game.module)
        start.play(_commands(log.record[: leg.first]))
        played = log.record[leg.first : leg.last]
        commands = bridge(position, start, _commands(played))
        lines = [str(remark) for remark in unsaid if remark.path == leg.path]
        unsaid = [remark for remark in unsaid if remark.path != leg.path]
        if commands or lines or leg.first == 0:
            steps.append([*_seam([f"{leg.path.name} begins here.", *lines], game), *commands])
        steps += as_steps(without_notes(played))
        position.play(_commands(played))
    return rewrite(base, [*steps, _seam(map(str, unsaid), game)] if unsaid else steps)


def without_notes(record: Iterable[Step]) -> list[Step]:
    return [
        step
        for step in record
        if not (step.commands and all(isinstance(c, Chat) and c.text.startswith(prefixes.NOTE) for c in step.commands))
    ]


def _is_in(remark: Remark, legs: list[Leg]) -> bool:
    """Whether the replay holds the step that it is about, and so can be annotated with it."""
    index = remark.index
    return index is not None and any(leg.path == remark.path and leg.first <= index < leg.last for leg in legs)


def _seam(lines: Iterable[str], game: Verification) -> list[Command]:
    return prefixes.chat(prefixes.SEAM, map(game.secrets.scrub, lines))


def _commands(steps: Iterable[Step]) -> list[Command]:
    return [command for step in steps for command in step.commands]

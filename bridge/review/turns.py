"""The parts of files that a game went through, as turns: one for each log that a player began."""

from collections.abc import Iterable, Iterator
from itertools import chain, pairwise

from bridge.events.log import LogPart

Parts = tuple[LogPart, ...]


def turns(parts: Iterable[LogPart]) -> list[Parts]:
    """A joined replay has a turn for each of its logs."""
    found: list[Parts] = []
    for part in chain.from_iterable(map(_cut_at_seams, parts)):
        if found and _goes_on(found[-1], part):
            found[-1] = (*found[-1], part)
        else:
            found.append((part,))
    return found


def _goes_on(turn: Parts, part: LogPart) -> bool:
    """A file that repeats a log adds to its turn, as an overlay does, unless another player takes over."""
    steps = part.file.steps[part.first : part.last] if part.first else []
    if not steps or steps[0].is_seam:
        return False
    before = (step.player for file, first, last in reversed(turn) for step in reversed(file.steps[first:last]))
    first = next((step for step in steps if step.player or step.is_remark), None)
    return first is None or first.player in (None, next(filter(None, before), first.player))


def _cut_at_seams(part: LogPart) -> Iterator[LogPart]:
    file, first, last = part
    seams = [step.index for step in file.steps[first + 1 : last] if step.is_seam] if file.is_joined else []
    return (LogPart(file, *span) for span in pairwise([first, *seams, last]))

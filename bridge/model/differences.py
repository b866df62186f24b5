"""What players did is read from the difference between two tables."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence

from bridge.model.table import AVAILABLE, Change, Move, SetState, SetTrack, Table, Unit


def differences(before: Table, after: Table, gone: Mapping[str, Unit]) -> Iterator[Change]:
    """What turns one table into the other, in the smallest changes.

    A unit among `gone` comes back as it left: a squad is empty for a moment when its last figure is changed.
    """
    for track, value in after.tracks.items():
        by = value - before.tracks.get(track, value)
        yield from [SetTrack(track=track, by=1 if by > 0 else -1)] * min(abs(by), 100) if by else ()
    old = {unit.key: unit for unit in before.units}
    for unit in after.units:
        was = old.pop(unit.key, None)
        if was is unit:
            continue
        if was and (was.kind, was.side) == (unit.kind, unit.side):
            if was.marks != unit.marks or was.figures != unit.figures:
                yield from _state_changes(was, unit)
            if was.place != unit.place:
                yield Move(unit=unit.but(place=was.place), to=unit.place)
        elif not was and unit.key in gone:
            was = gone[unit.key].but(place=unit.place)
            yield Move(unit=was.but(place=AVAILABLE), to=unit.place)
            yield from _state_changes(was, unit)
        else:
            yield from _leaving([was] if was else [])
            yield from (change.inverse() for change in _leaving([unit]))
    yield from _leaving(old.values())


def _leaving(units: Iterable[Unit]) -> Sequence[Move]:
    return [Move(unit=unit, to=AVAILABLE) for unit in units if unit.place != AVAILABLE]


def _state_changes(was: Unit, unit: Unit) -> Iterator[SetState]:
    if was.place == AVAILABLE:
        return
    for is_figure, old, new in ((False, was.marks, unit.marks), (True, was.figures, unit.figures)):
        yield from (
            SetState(unit=was, off=name, figure=is_figure) for name in sorted((Counter(old) - Counter(new)).elements())
        )
        yield from (
            SetState(unit=was, on=name, figure=is_figure) for name in sorted((Counter(new) - Counter(old)).elements())
        )

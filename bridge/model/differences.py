"""What players did is read from the difference between two tables."""

from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from itertools import islice

from bridge.model.table import AVAILABLE, Change, Move, SetState, SetTrack, Table, Unit


def differences(before: Table, after: Table, gone: Mapping[str, Unit]) -> Iterator[Change]:
    """What turns one table into the other, in the smallest changes.

    A unit among `gone` comes back as it left: a squad is empty for a moment when its last figure is changed.
    """
    if before is after:
        return
    yield from _points(before, after, -1)  # Within one step, a cost comes before its result, and a gain after it.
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
    yield from _points(before, after, 1)


def _points(before: Table, after: Table, way: int) -> Iterator[SetTrack]:
    for track, value in after.tracks.items():
        if (count := way * (value - before.tracks.get(track, value))) > 0:
            yield from [SetTrack(track=track, by=way)] * min(count, 100)


def without_detours(steps: Sequence[Sequence[Change]]) -> list[list[Change]]:
    """Without the levels that a layer only passed through, while nothing else was touched."""
    kept: list[list[Change]] = []
    open_: list[tuple[SetState, list[Change]]] = []
    for changes in steps:
        step: list[Change] = []
        kept.append(step)
        for change in changes:
            if not isinstance(change, SetState) or (open_ and open_[-1][0].unit.key != change.unit.key):
                open_ = []
            if isinstance(change, SetState):
                way = (change.figure, change.off, change.on)
                if back := next((p for p in reversed(open_) if (p[0].figure, p[0].on, p[0].off) == way), None):
                    open_.remove(back)
                    back[1].remove(back[0])
                    continue
                open_.append((change, step))
            step.append(change)
    return kept


def join_placings(steps: Sequence[list[Change]], boxes: Container[str], markers: Container[str]) -> None:
    """A new piece that is dragged on, as a clone is, was placed where it ends: in a box, or as one of `markers`."""
    fresh: dict[str, tuple[Move, list[Change]]] = {}
    for step in steps:
        for move in [change for change in step if isinstance(change, Move)]:
            placed, earlier = fresh.pop(move.unit.key, (None, step))
            if placed and move.to != AVAILABLE and (move.to in boxes or move.unit.kind in markers):
                earlier.remove(placed)
                step[step.index(move)] = placed = placed.but(to=move.to)
                fresh[move.unit.key] = placed, step
            elif move.unit.place == AVAILABLE:
                fresh[move.unit.key] = move, step


def join_moves(steps: Sequence[list[Change]], boxes: Container[str], numbered: Container[str]) -> None:
    """A unit taken off the map and a like one put on are one move: into a box, or between numbered counters."""
    moves = [(c, step) for step in steps for c in step if isinstance(c, Move) and not c.unit.individual]
    for at, (placed, own_step) in enumerate(moves):
        if placed.unit.place != AVAILABLE or not (placed.to in boxes or placed.unit.kind in numbered):
            continue
        nearest = (*reversed(moves[:at]), *moves[at:])
        gone = ((c, step) for c, step in nearest if c.to == AVAILABLE and c.unit.name == placed.unit.name and c in step)
        for taken, step in islice(gone, 1):
            index = step.index(taken)
            step[index : index + 1] = [taken.but(to=placed.to)] * (taken.unit.place != placed.to)
            own_step.remove(placed)


def _leaving(units: Iterable[Unit]) -> Sequence[Move]:
    return [Move(unit=unit, to=AVAILABLE) for unit in units if unit.place != AVAILABLE]


def _state_changes(was: Unit, unit: Unit) -> Iterator[SetState]:
    if was.place == AVAILABLE:
        return
    for is_figure, old, new in ((False, was.marks, unit.marks), (True, was.figures, unit.figures)):
        if old != new:
            yield from (SetState(unit=was, off=name, figure=is_figure) for name in _beyond(old, new))
            yield from (SetState(unit=was, on=name, figure=is_figure) for name in _beyond(new, old))


def _beyond(names: Iterable[str], others: Iterable[str]) -> list[str]:
    rest = sorted(names)
    for name in others:
        if name in rest:
            rest.remove(name)
    return rest

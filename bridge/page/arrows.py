"""What a ruling draws on the board: the line of fire or of approach, the target, and the moves of its result."""

from collections import Counter
from collections.abc import Iterator
from typing import Literal, NamedTuple

from bridge.binding.binding import Geography
from bridge.binding.places.geometry import free_spot
from bridge.model.actions import Action
from bridge.model.table import AVAILABLE, Move, Unit
from bridge.referee.ruling import Ruling
from parsers.piece import Point

_ROOM = 120


class Mark(NamedTuple):
    kind: Literal["target", "sight", "refused", "move", "loss"]
    map: str
    start: Point
    end: Point
    text: str = ""
    outline: tuple[Point, ...] = ()
    """Of a target that is a zone."""


def marks(ruling: Ruling, geography: Geography) -> list[Mark]:
    action = ruling.action
    places = action.places
    spots = [spot for place in dict.fromkeys(places) if (spot := _spot(place, geography))]
    if not spots:
        return []
    *origins, (map_name, target) = spots
    line: Literal["sight", "refused"] = "sight" if isinstance(action, Action) else "refused"
    return [
        *(Mark(line, map_name, origin, target) for name, origin in origins if name == map_name),
        Mark("target", map_name, target, target, outline=_outline(places[-1], geography)),
        *_moves(ruling, geography),
    ]


def _moves(ruling: Ruling, geography: Geography) -> Iterator[Mark]:
    changes = (effect.change for effect in ruling.outcome.effects if effect.role == "result") if ruling.outcome else ()
    moves = [change for change in changes if isinstance(change, Move) and change.unit.place != AVAILABLE]
    routes: dict[tuple[tuple[str, Point], tuple[str, Point] | None, str], Counter[str]] = {}
    for move in moves:
        if start := _spot(move.unit.place, geography):
            end = _box(move.unit, geography) if move.to == AVAILABLE else _spot(move.to, geography)
            fate = " eliminated" if move.to == AVAILABLE and move.unit.individual else f" to {move.to}"
            route = (start, end if end and end[0] == start[0] else None, fate)
            routes.setdefault(route, Counter())[move.unit.name] += 1
    for ((map_name, point), end, fate), units in routes.items():
        text = ", ".join(name if count == 1 else f"{count} × {name}" for name, count in units.items()) + fate
        yield Mark("move", map_name, point, end[1], text) if end else Mark("loss", map_name, point, point, text)


def _spot(place: str, geography: Geography) -> tuple[str, Point] | None:
    if geography.hexes:
        return geography.hexes.spots.get(place)
    if (area := next(iter(geography.areas.of(place)), None)) is None:
        return None
    # The middle of a province may lie in its town.
    within = free_spot(area.centre, _ROOM, (), lambda point: geography.place(area.map, point) == place)
    return area.map, within if within and area.outline else area.centre


def _outline(place: str, geography: Geography) -> tuple[Point, ...]:
    return () if geography.hexes else next((area.outline for area in geography.areas.of(place)), ())


def _box(unit: Unit, geography: Geography) -> tuple[str, Point] | None:
    box = None if unit.individual else geography.areas.box(unit.side, unit.kind)
    return (box.map, box.centre) if box else None

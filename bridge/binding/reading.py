"""From a position to a table."""

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache

from bridge.binding.binding import Binding, Geography
from bridge.binding.identity import Identity, is_fixed
from bridge.binding.meaning import number_in
from bridge.model.table import AVAILABLE, Table, Unit
from bridge.secrets import HIDDEN
from parsers import Piece, Position
from parsers.piece import Point

_Known = tuple[Piece, Identity]


@dataclass(slots=True)
class Reading:
    table: Table
    parts: dict[str, list[_Known]] = field(default_factory=dict)
    """By a unit's key: its piece, and then the figures and tokens that go with it."""
    markers: dict[str, _Known] = field(default_factory=dict)
    """By track."""

    def piece_ids(self, key: str) -> set[str]:
        return {piece.id for piece, _ in self.parts.get(key, ())}


def read(binding: Binding, position: Position) -> Reading:
    return _Reader(binding, position).read()


def start_of(binding: Binding, piece: Piece, position: Position) -> tuple[str, Point] | None:
    """Where the module sets this piece up."""
    slot = binding.identify.slot(piece)
    layout = position.layout(slot.map) if slot else None
    return (layout.map.name, layout.start_point(slot.holder)) if slot and layout and slot.holder is not None else None


class _Reader:
    def __init__(self, binding: Binding, position: Position) -> None:
        self.binding, self.position = binding, position
        self.kinds = binding.vocabulary.kinds
        self.geography: Geography = binding.geography(position)
        self.parts: dict[str, list[_Known]] = {}
        self.unknown: defaultdict[str, list[str]] = defaultdict(list)
        self.roles: defaultdict[str, list[_Known]] = defaultdict(list)

    def read(self) -> Reading:
        binding, position = self.binding, self.position
        places: defaultdict[str, list[_Known]] = defaultdict(list)
        for piece in position.pieces.values():
            if piece.map is None or position.is_private(piece.map) or piece.owner("hide") is not None:
                continue
            place = self.geography.place(piece.map, piece.point)
            is_hidden = place != AVAILABLE and position.is_hidden(piece)
            identity = Identity("unknown") if is_hidden else binding.identify(piece)
            self.roles[identity.role].append((piece, identity))
            if identity.role == "unknown" and place != AVAILABLE:
                self.unknown[place].append(HIDDEN if is_hidden else binding.identify.label(piece))
            elif identity.role in ("unit", "figure", "token"):
                places[place].append((piece, identity))
        units = []
        for place, known in places.items():
            if place != AVAILABLE:
                known.sort(key=lambda pair: position.height(pair[0]))
                units += self._individuals(place, known)
            units += [
                self._common(place, *pair)
                for pair in known
                if pair[1].role == "unit" and not self.kinds[pair[1].kind].individual
            ]
        tracks, markers = self._tracks()
        missing = {box for box in binding.vocabulary.boxes if not self.geography.areas.of(box)}
        table = Table(
            units=tuple(units),
            tracks=tracks,
            hexes=self.geography.hexes.hexes(self._tiles()) if self.geography.hexes else {},
            unknown={place: tuple(sorted(names)) for place, names in self.unknown.items() if names},
            aliases=self.geography.areas.aliases,
            lacks=binding.lacks | missing,
            limited=binding.limited,
        )
        return Reading(table, self.parts, markers)

    def _common(self, place: str, piece: Piece, identity: Identity) -> Unit:
        kind, marks = self.kinds[identity.kind], identity.marks
        if kind.on_border and not self._is_at_home(piece):
            place = self.geography.areas.nearest_border(piece.map or "", piece.point)
        elif kind.on_border:
            place = AVAILABLE
        elif kind.rides_on:
            mounts = [other for other, known in self.roles["unit"] if known.kind == kind.rides_on]
            is_on = any(self._touches(piece, mount, 1.0) for mount in mounts) if mounts else not self._is_at_home(piece)
            place = kind.rides_on if is_on else AVAILABLE
        elif kind.is_held and place != AVAILABLE:
            holders = (
                known.side
                for other, known in self.roles["unit"]
                if self.kinds[known.kind].is_default and self._touches(piece, other, 0.4)
            )
            marks |= {f"held by {side}" for side in holders}
        self.parts[piece.id] = [(piece, identity)]
        return _unit(identity.kind, identity.side, place, marks, None, piece.id)

    def _is_at_home(self, piece: Piece) -> bool:
        start = start_of(self.binding, piece, self.position)
        is_near = (
            start and start[0] == piece.map and math.dist(start[1], piece.point) <= self.binding.identify.usual_size
        )
        slot = self.binding.identify.slot(piece)
        is_spare = (
            slot
            and slot.holder is not None
            and (len(slot.holder) > 1 or self.geography.place(piece.map, piece.point) == AVAILABLE)
        )
        return bool(piece.deck or (is_near and is_spare))

    def _touches(self, piece: Piece, other: Piece, sizes: float) -> bool:
        return (
            piece.map == other.map and math.dist(piece.point, other.point) <= sizes * self.binding.identify.usual_size
        )

    def _individuals(self, place: str, known: list[_Known]) -> list[Unit]:
        """Squads and vehicles, each with the figures and tokens that lie on it."""
        groups = [[pair] for pair in known if pair[1].role == "unit" and self.kinds[pair[1].kind].individual]
        order = {piece.id: index for index, (piece, _) in enumerate(known)}
        squad = next((name for name, kind in self.kinds.items() if kind.has_figures), "")
        for piece, figure in (pair for pair in known if pair[1].role == "figure"):
            bases = [
                g for g in groups if g[0][1].role == "figure" or (g[0][1].kind == squad and g[0][1].figures is None)
            ]
            bases = [g for g in bases if figure.side is None or g[0][1].side in (None, figure.side)]
            if base := _owner(piece, bases, order):
                base.append((piece, figure))
            elif any(identity.kind == squad and identity.figures is None for _, identity in self.binding.slots):
                self.unknown[place].append(f"{self.binding.identify.label(piece)}, on no base")
            else:
                groups.append([(piece, figure)])  # In a module without bases, figures stand together as a squad.
        groups.sort(key=lambda group: order[group[0][0].id])
        shelters: dict[str, str] = {}
        for piece, identity in known:
            if identity.role == "token" and (group := _owner(piece, groups, order)):
                group.append((piece, identity))
            elif identity.role == "unit" and self.kinds[identity.kind].shelters:
                exposed = [
                    g
                    for g in groups
                    if (g[0][1].kind == squad or g[0][1].role == "figure") and g[0][0].id not in shelters
                ]
                if group := _owner(piece, exposed, order):
                    shelters[group[0][0].id] = identity.kind
        return [
            unit for group in groups if (unit := self._individual(place, group, squad, shelters.get(group[0][0].id)))
        ]

    def _individual(self, place: str, group: list[_Known], squad: str, shelter: str | None) -> Unit | None:
        piece, main = group[0]
        kind = squad if main.role == "figure" else main.kind
        figures = sorted([*(main.figures or ()), *(part.kind for _, part in group if part.role == "figure")])
        if kind == squad and not figures:
            if main.figures is None and not any(identity.role == "figure" for _, identity in self.binding.slots):
                self.unknown[place].append(self.binding.identify.label(piece))
            return None
        self.unknown[place] += self.binding.identify.unread_levels(piece, shown_only=True)
        side = next((part.side for _, part in group if part.side), None)
        key = f"{side} figures in {place}" if main.role == "figure" else piece.id
        self.parts[key] = group
        marks = frozenset(filter(None, [shelter])).union(*(part.marks for _, part in group))
        return _unit(kind, side, place, marks, tuple(figures), key)

    def _tiles(self) -> tuple[tuple[str, frozenset[str]], ...]:
        hexes = self.geography.hexes
        tiles = sorted(self.roles["tile"], key=lambda pair: self.position.height(pair[0]))
        images = (next(reversed(self.binding.identify.images(piece)), None) for piece, _ in tiles)
        return tuple(
            (name, tile.marks)
            for (piece, tile), image in zip(tiles, images, strict=True)
            if hexes
            for name in hexes.covered(piece, image)
        )

    def _tracks(self) -> tuple[dict[str, int], dict[str, _Known]]:
        """A marker on a track says more than a property, which the module may only derive from it."""
        values = {
            t: found[1] for t, key in self.binding.properties.items() if (found := number_in(self.position.values[key]))
        }
        markers: dict[str, _Known] = {}
        for piece, marker in sorted(self.roles["track"], key=lambda pair: not pair[1].is_sure):
            box = self.geography.tracks.box(piece.map, piece.point)
            value = box.value if box else marker.value
            if value is not None and marker.kind not in markers:
                values[marker.kind], markers[marker.kind] = value, (piece, marker)
        for track, known in self._plain_markers(
            [track for track in self.binding.vocabulary.tracks if track not in values]
        ):
            values[track], markers[track] = known[1].value or 0, known
        return values, markers

    def _plain_markers(self, wanted: list[str]) -> Iterator[tuple[str, _Known]]:
        """A pawn says nothing of itself; but the only loose piece on a named track is its marker."""
        say = self.binding.say
        found: defaultdict[str, list[_Known]] = defaultdict(list)
        guessed = [pair for pair in self.roles["unit"] if not pair[1].is_sure]
        for piece, _ in (*self.roles["unknown"], *self.roles["scenery"], *guessed) if wanted else ():
            if (
                (box := self.geography.tracks.box(piece.map, piece.point))
                and not is_fixed(piece)
                and not self.position.is_hidden(piece)
            ):
                named = say("places", box.name)
                sides = [*named.all("side"), *say("pieces", self.binding.identify.label(piece)).all("side")]
                if (track := say.track(named, sides)) in wanted:
                    found[track].append((piece, Identity("track", track, value=box.value, is_sure=False)))
        return ((track, pieces[0]) for track, pieces in found.items() if len(pieces) == 1)


@lru_cache(maxsize=4096)
def _unit(
    kind: str, side: str | None, place: str, marks: frozenset[str], figures: tuple[str, ...] | None, key: str
) -> Unit:
    """A game's tables share the units that have not changed. Only individuals are given `figures`."""
    return Unit(
        kind=kind, side=side, place=place, marks=marks, figures=figures or (), key=key, individual=figures is not None
    )


def _owner(piece: Piece, groups: list[list[_Known]], order: dict[str, int]) -> list[_Known] | None:
    """What a token or figure belongs to: its mat, else the nearest unit, and in a stack the one under it."""
    mats = {piece.state_of(trait) for trait in piece.traits("matPiece")}

    def remoteness(group: list[_Known]) -> tuple[bool, float, bool, int]:
        base = group[0][0]
        above = order[base.id] - order[piece.id]
        return base.id not in mats, math.dist(base.point, piece.point), above > 0, abs(above)

    return min(groups, key=remoteness, default=None)

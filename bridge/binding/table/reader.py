"""From a position to a table."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain

from bridge.binding.binding import Binding, Sighting
from bridge.binding.pieces.identity import UNKNOWN, Identity
from bridge.binding.pieces.structure import images, is_fixed
from bridge.binding.table.grouping import Grouping, Known
from bridge.binding.table.track_values import guessed_scores, read_scores
from bridge.model.table import AVAILABLE, Hex, Table, Unit
from bridge.text.words import HIDDEN
from parsers import Piece, Position
from parsers.piece import Point

_MOST_SIGHTINGS = 20_000
_COUNTED = ("the top left hex of a grid with no numbers for A1",)


def start_of(binding: Binding, piece: Piece, position: Position) -> tuple[str, Point] | None:
    """Where the module sets this piece up."""
    slot = binding.identify.slot(piece)
    layout = position.layout(slot.map) if slot else None
    return (layout.map.name, layout.start_point(slot.holder)) if slot and layout and slot.holder is not None else None


class TableReader:
    """The table of a position. After a step, only the places that it touched are read again."""

    def __init__(self, binding: Binding, position: Position) -> None:
        self.binding, self.position = binding, position
        self.kinds = binding.vocabulary.kinds
        self.geography = binding.geography(position)
        self.parts: dict[str, list[Known]] = {}
        """By a unit's key: its piece, and then the figures and tokens that go with it; or as they last were."""
        self.markers: dict[str, Known] = {}
        """By track."""
        self._mounts = {kind.rides_on for kind in self.kinds.values() if kind.rides_on}
        self._seen: dict[str, tuple[Piece, Sighting]] = {}
        self._by_place: defaultdict[str, dict[str, None]] = defaultdict(dict)
        self._units_in: dict[str, list[Unit]] = {}
        unbound = self.geography.areas.unbound
        self._unknown: dict[str, tuple[str, ...]] = dict.fromkeys(unbound, ("every piece",))
        self._guessed_places = _beside(unbound, binding.vocabulary.borders)
        self._guessed_places |= dict.fromkeys(self.geography.hexes.counted if self.geography.hexes else (), _COUNTED)
        self._guessed = dict(self._guessed_places)
        missing = {box for box in binding.vocabulary.boxes if not self.geography.areas.of(box)}
        self.table = Table(
            hexes=self._hexes(),
            aliases=self.geography.areas.aliases,
            lacks=binding.lacks | missing,
            limited=binding.limited,
        )
        self.update(position.pieces)

    def update(self, touched: Iterable[str]) -> Table:
        """`touched` has the id of each piece that may have changed."""
        sightings = [sighting for piece_id in touched for sighting in self._look_again(piece_id)]
        places = dict.fromkeys(seen.place for seen in sightings)
        if mounts := self._mounts and self._mounts.intersection(seen.identity.kind for seen in sightings):
            riders = {name for name, kind in self.kinds.items() if kind.rides_on in mounts}
            places.update((seen.place, None) for _, seen in self._seen.values() if seen.identity.kind in riders)
        for place in places:
            self._read(place)
        changed: dict[str, object] = {}
        if self.binding.vocabulary.tracks:
            changed["tracks"], self.markers = read_scores(self.binding, self.position, self.pieces)
            self._guessed |= guessed_scores(self.binding, self.position, self.markers)
        if any(seen.identity.role == "tile" for seen in sightings):
            changed["hexes"] = self._hexes()
        if places or "tracks" in changed:
            changed["units"] = tuple(chain.from_iterable(self._units_in.values()))
            changed["unknown"], changed["guessed"] = dict(self._unknown), dict(self._guessed)
        self.table = self.table.but(**changed) if changed else self.table
        return self.table

    @property
    def pieces(self) -> list[Known]:
        """Those that players can see."""
        return [(seen[0], seen[1].identity) for seen in map(self._seen.get, self.position.pieces) if seen]

    def unit_named(self, piece_id: str) -> tuple[str, str] | None:
        """The place and name of a piece, if it is a unit or part of one."""
        if (seen := self._seen.get(piece_id)) and seen[1].identity.role in ("unit", "figure", "token"):
            return seen[1].place, self.binding.identify.label(seen[0])
        return None

    def unread(self, piece_id: str) -> list[tuple[str, str]]:
        """What we cannot read of a piece, or only guess at, by place and name."""
        if piece_id not in self._seen:
            return []
        piece, seen = self._seen[piece_id]
        return [(seen.place, name) for name in ([self.binding.identify.label(piece)] if seen.guess else seen.unread)]

    def _look_again(self, piece_id: str) -> Iterator[Sighting]:
        """Gives the piece as it was seen before, and as it is now."""
        if old := self._seen.pop(piece_id, None):
            del self._by_place[old[1].place][piece_id]
            yield old[1]
        if (piece := self.position.pieces.get(piece_id)) and (sighting := self._sighting(piece)):
            self._seen[piece_id] = piece, sighting
            self._by_place[sighting.place][piece_id] = None
            yield sighting

    def _read(self, place: str) -> None:
        known: list[Known] = []
        unknown: list[str] = []
        guessed = set(self._guessed_places.get(place, ()))
        for piece, (_, identity, unread, guess) in map(self._seen.__getitem__, self._by_place[place]):
            unknown += unread
            if identity.role in ("unit", "figure", "token"):
                known.append((piece, identity))
            if guess:
                guessed.add(guess)
        self._units_in[place] = self._units(place, known, unknown)
        for names, by_place in ((unknown, self._unknown), (guessed, self._guessed)):
            if names:
                by_place[place] = tuple(sorted(names))
            elif by_place:
                by_place.pop(place, None)

    def _sighting(self, piece: Piece) -> Sighting | None:
        """Most pieces are as they were in the log before, so each is looked at once."""
        stack, known = piece.stack, self.geography.sightings
        holder, is_face_down = stack or piece, stack is not None and stack.face_down
        key = (piece.type, piece.head, piece.basic_state, holder.own_map, holder.own_point, is_face_down)
        if key not in known:
            if len(known) > _MOST_SIGHTINGS:
                known.clear()
                self.geography.groupings.clear()
            known[key] = self._look_at(piece)
        return known[key]

    def _look_at(self, piece: Piece) -> Sighting | None:
        if not self.position.is_on_view(piece.map) or piece.owner("hide") is not None:
            return None
        place = self.geography.place(piece.map, piece.point)
        if place != AVAILABLE and self.position.is_covered(piece):
            return Sighting(place, UNKNOWN, (HIDDEN,))
        identity = self.binding.identify(piece)
        if place != AVAILABLE and self.binding.is_strange(identity):
            return Sighting(place, identity, (self.binding.identify.label(piece),))
        if place == AVAILABLE or identity.role in ("scenery", "track"):
            return Sighting(place, identity)
        unread = self.binding.unread_faces(piece, shown_only=True)
        return Sighting(place, identity, tuple(unread), self.binding.guess(piece))

    def _units(self, place: str, known: list[Known], unknown: list[str]) -> list[Unit]:
        """Individuals first, and then the counters, of which any like piece would do as well."""
        units: list[Unit] = []
        borne: dict[str, list[Known]] = {}
        for unit, parts in self._groups(place, known, unknown):
            if unit.individual:
                self.parts[unit.key] = parts
                units.append(unit)
            else:
                borne[unit.key] = parts
        for piece, identity in known:
            if identity.role == "unit" and not self.kinds[identity.kind].individual:
                units += self._counted(place, borne.get(piece.id, [(piece, identity)]))
        return units

    def _counted(self, place: str, parts: list[Known]) -> Iterator[Unit]:
        """The units that one counter stands for."""
        (piece, identity), *tokens = parts
        kind, marks = self.kinds[identity.kind], identity.marks.union(*(token.marks for _, token in tokens))
        if kind.is_held or kind.on_border or kind.rides_on:
            marks, place = marks | self._holders(place, piece, identity), self._place(place, piece, identity)
        for key in (f"{piece.id}#{n}" if n else piece.id for n in range(identity.amount)):
            self.parts[key] = parts
            yield _unit(identity.kind, identity.side, place, marks, None, key)

    def _groups(self, place: str, known: list[Known], unknown: list[str]) -> list[tuple[Unit, list[Known]]]:
        """Puts `known` in order from the bottom up, and adds to `unknown` what is part of no unit."""
        if place == AVAILABLE or not known:
            return []
        if len(known) > 1:
            known.sort(key=lambda pair: self.position.height(pair[0]))
        key = (place, *[(piece.id, piece.head, piece.point, identity) for piece, identity in known])
        if (found := self.geography.groupings.get(key)) is None:
            grouping, units = Grouping(self.binding, known), []
            for group in grouping.groups:
                name = f"{group.side} figures in {place}" if group.main.role == "figure" else group.piece.id
                figures = group.figures if self.kinds[group.kind].individual else None
                unit = _unit(group.kind, group.side, place, group.marks, figures, name)
                units.append((unit, [known.index(part) for part in group.parts]))
            found = self.geography.groupings[key] = units, grouping.unread
        unknown += [] if unknown else found[1]  # Else it is likely part of the piece that we do not know.
        return [(unit, [known[index] for index in parts]) for unit, parts in found[0]]

    def _place(self, under: str, piece: Piece, identity: Identity) -> str:
        """Some markers belong to a border or to another piece, not to the place `under` them."""
        kind = self.kinds[identity.kind]
        if kind.on_border:
            is_spare = self._is_at_home(piece)
            return AVAILABLE if is_spare else self.geography.areas.nearest_border(piece.map or "", piece.point)
        if kind.rides_on:
            mounts = [other for other, known in self.pieces if known.kind == kind.rides_on]
            is_on = any(self._touches(piece, mount, 1.0) for mount in mounts) if mounts else self._is_laid_out(piece)
            return kind.rides_on if is_on else AVAILABLE
        return under

    def _holders(self, place: str, piece: Piece, identity: Identity) -> set[str]:
        if place == AVAILABLE or not self.kinds[identity.kind].is_held:
            return set()
        usual = (pair for pair in self.pieces if pair[1].role == "unit" and self.kinds[pair[1].kind].is_default)
        return {f"held by {known.side}" for other, known in usual if self._touches(piece, other, 0.4)}

    def _is_laid_out(self, piece: Piece) -> bool:
        """Where we find nothing for it to ride on: in a space or a side's box, or on a piece that we do not know."""
        area = self.geography.areas.at(piece.map, piece.point)
        strange = (
            other for other, known in self.pieces if known.role in ("unknown", "scenery") and not is_fixed(other)
        )
        is_placed = bool(area and (area.place != AVAILABLE or area.name.get("side")))
        return (is_placed or any(self._touches(piece, other, 0.5) for other in strange)) and not self._is_at_home(piece)

    def _is_at_home(self, piece: Piece) -> bool:
        """In a deck, or still on its pile; a marker that starts alone on the map starts in play."""
        start, slot = start_of(self.binding, piece, self.position), self.binding.identify.slot(piece)
        if start is None or slot is None or slot.holder is None:
            return piece.deck is not None
        is_near = start[0] == piece.map and math.dist(start[1], piece.point) <= self.binding.identify.usual_size
        is_spare = len(slot.holder) > 1 or self.geography.place(piece.map, piece.point) == AVAILABLE
        return piece.deck is not None or (is_near and is_spare)

    def _touches(self, piece: Piece, other: Piece, sizes: float) -> bool:
        reach = sizes * self.binding.identify.usual_size
        return piece.map == other.map and math.dist(piece.point, other.point) <= reach

    def _hexes(self) -> dict[str, Hex]:
        if (hexes := self.geography.hexes) is None:
            return {}
        tiles = sorted(
            (pair for pair in self.pieces if pair[1].role == "tile"), key=lambda p: self.position.height(p[0])
        )
        laid = ((name, tile.marks) for piece, tile in tiles for name in hexes.covered(piece, images(piece)))
        return hexes.hexes(tuple(laid))


def _beside(unbound: list[str], borders: Iterable[tuple[str, str]]) -> dict[str, tuple[str, ...]]:
    """The pieces of a space that we cannot find may well count as a neighbour's."""
    found: dict[str, tuple[str, ...]] = {}
    for space, neighbour in (pair for border in borders for pair in (border, border[::-1]) if pair[0] in unbound):
        found[neighbour] = (*found.get(neighbour, ()), f"{space}, which has no zone, for empty")
    return found


@lru_cache(maxsize=4096)
def _unit(
    kind: str, side: str | None, place: str, marks: frozenset[str], figures: tuple[str, ...] | None, key: str
) -> Unit:
    """A game's tables share the units that have not changed. Only individuals are given `figures`."""
    return Unit(
        kind=kind, side=side, place=place, marks=marks, figures=figures or (), key=key, individual=figures is not None
    )

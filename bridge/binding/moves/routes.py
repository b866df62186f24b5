"""Which command of a piece's own menu makes a move."""

from copy import copy

from bridge.binding.binding import Binding
from bridge.binding.moves.supply import spare_like
from bridge.binding.pieces.identifier import States
from bridge.binding.places.areas import is_for_losses, is_set_aside
from bridge.binding.table.reader import start_of
from bridge.model.table import AVAILABLE
from parsers import Piece, Position
from parsers.menu import Entry, menu, press

_MOST_HITS = 6


class Routes:
    def __init__(self, binding: Binding, position: Position) -> None:
        self._binding, self._position = binding, position
        self._geography = binding.geography(position)

    def sending(self, piece: Piece, place: str) -> Entry | None:
        entries = [
            entry
            for entry in self._plain(piece)
            if entry.destination and not entry.deletes and self._geography.place(*entry.destination) == place
        ]
        if place != AVAILABLE:
            return next(iter(entries), None)
        best = max(entries, key=lambda entry: self._fitness(piece, entry), default=None)
        return best if best and self._fitness(piece, best) else None

    def wearing_down(self, piece: Piece) -> list[Entry]:
        """The presses of a command such as Take Hit, up to the one that would take the piece off."""
        for entry in self._plain(piece):
            worn, presses = copy(piece), list[Entry]()
            while entry.is_plain and entry.states and len(presses) < _MOST_HITS:
                if entry.destination or entry.deletes:
                    return presses
                presses.append(entry)
                worn.head = worn.variant(entry.states).head
                entry = press(worn, entry.key, self._position, entry.name)
        return []

    def beyond_us(self, piece: Piece) -> Entry | None:
        """A command that sends a casualty to where only VASSAL can tell."""
        entries = (entry for entry in menu(piece, self._position) if entry.may_send and not entry.is_plain)
        return next((entry for entry in entries if is_for_losses(entry.name)), None)

    def deleting(self, piece: Piece) -> Entry | None:
        return next((entry for entry in self._plain(piece) if entry.deletes), None)

    def turning(self, piece: Piece, states: States) -> Entry | None:
        return next((e for e in self._plain(piece) if e.states == states and not (e.destination or e.deletes)), None)

    def _plain(self, piece: Piece) -> list[Entry]:
        """A command that also pays, as one to buy or to sell a piece does, is no mere move."""
        tracks = {name for _, name in self._binding.properties.values()}
        entries = (entry for entry in menu(piece, self._position) if entry.is_plain and tracks.isdisjoint(entry.sets))
        # A casualty may leave a wreck behind; any other marker may be one that the result places too.
        return [e for e in entries if not e.places_marker or (is_for_losses(e.name) and self._is_casualty(piece))]

    def _is_casualty(self, piece: Piece) -> bool:
        identity = self._binding.identify(piece)
        kind = self._binding.vocabulary.kinds.get(identity.kind)
        return identity.role == "figure" or bool(kind and kind.individual)

    def _fitness(self, piece: Piece, entry: Entry) -> int:
        """Out of play are pools, the dead, reinforcements and more. 0 for one where this piece does not belong."""
        assert entry.destination
        identity, (map_name, point) = self._binding.identify(piece), entry.destination
        kind = self._binding.vocabulary.kinds.get(identity.kind)
        layout, area = self._position.layout(map_name), self._geography.areas.at(map_name, point)
        names = (entry.name, map_name, layout.location(point) if layout else "")
        sides = area.name.all("side") if area else []
        if identity.side and sides and identity.side not in sides and kind and kind.has_box:
            return 0
        is_home = entry.destination == start_of(self._binding, piece, self._position)
        if self._is_casualty(piece):
            return 3 if any(map(is_for_losses, names)) else 2 if is_home else int(not any(map(is_set_aside, names)))
        if is_home or (area and area is self._geography.areas.box(identity.side, identity.kind)):
            return 3
        if any(map(is_set_aside, names)):
            return 0
        if any(map(is_for_losses, names)):  # Such a piece can come back, so the dead pile is the last resort.
            spare = spare_like(self._binding, self._position, piece)
            return int(spare is None or spare.map == map_name)
        return 2

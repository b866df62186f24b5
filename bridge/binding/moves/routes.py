"""Which command of a piece's own menu makes a move."""

from collections.abc import Iterator
from copy import copy

from bridge.binding.binding import Binding
from bridge.binding.moves.supply import spare_like
from bridge.binding.pieces.identifier import States
from bridge.binding.places.areas import is_for_losses, is_set_aside
from bridge.binding.table.reader import start_of
from bridge.model.table import AVAILABLE
from parsers import Piece, Position
from parsers.destinations import location_for
from parsers.menu import Entry, menu, press

_MOST_PRESSES = 6


class Routes:
    def __init__(self, binding: Binding, position: Position) -> None:
        self._binding, self._position = binding, position
        self._geography = binding.geography(position)

    def sending(self, piece: Piece, place: str) -> Entry | None:
        return next((entry for entry in self._plain(piece) if self._sends(entry, place)), None)

    def taking_off(self, piece: Piece) -> list[Entry]:
        """The presses that send a piece out of play: one, or those of a command such as Take Hit until it is gone."""

        def merit(run: list[Entry]) -> tuple[int, bool, bool]:
            """Take Hit may keep a score that Withdraw does not."""
            is_worn_down = len(run) > 1 or bool(run[0].states and run[0].sets)
            return self._fitness(piece, run[-1]), is_for_losses(run[0].name), is_worn_down == self._is_casualty(piece)

        runs = (run for run in self._runs(piece) if self._sends(run[-1], AVAILABLE) and self._fitness(piece, run[-1]))
        return max(runs, key=merit, default=[])

    def wearing_down(self, piece: Piece) -> list[Entry]:
        """The presses of a command such as Take Hit, up to the one that would delete the piece."""
        return next((run[:-1] for run in self._runs(piece) if len(run) > 1 and run[-1].deletes), [])

    def beyond_us(self, piece: Piece) -> Entry | None:
        """A command that sends a casualty to where only VASSAL can tell."""
        entries = (entry for entry in menu(piece, self._position) if entry.may_send and not entry.is_plain)
        return next((entry for entry in entries if is_for_losses(entry.name)), None)

    def may_be_kept(self, piece: Piece) -> bool:
        """Whether some trigger, as after the last hit, may send a casualty to where only VASSAL can tell."""
        unknown = (location_for(trait, piece, self._position) is None for trait in piece.traits("sendto"))
        return self._is_casualty(piece) and any(unknown)

    def deleting(self, piece: Piece) -> Entry | None:
        return next((entry for entry in self._plain(piece) if entry.deletes), None)

    def turning(self, piece: Piece, states: States) -> list[Entry]:
        """The presses that give these states. They may also turn what we cannot read, as a count beside a layer."""
        ways = filter(None, (self._way_to(piece, states, entry) for entry in self._plain(piece)))
        more, presses = min(ways, key=lambda way: (way[0], len(way[1])), default=(0, []))
        return presses if more or len(presses) == 1 else []  # Leafing through a layer's levels would flood the chat.

    def _sends(self, entry: Entry, place: str) -> bool:
        return bool(entry.destination and not entry.deletes and self._geography.place(*entry.destination) == place)

    def _runs(self, piece: Piece) -> Iterator[list[Entry]]:
        return filter(None, (list(self._again_and_again(piece, entry)) for entry in self._plain(piece)))

    def _way_to(self, piece: Piece, states: States, entry: Entry) -> tuple[int, list[Entry]] | None:
        """By one command: how many other traits it turns on the way, and its presses."""

        def shown(new: States) -> object:
            return self._binding.identify(one := piece.variant(new)), self._binding.unread_faces(one, shown_only=True)

        presses, turned = list[Entry](), dict[int, str]()
        for each in self._again_and_again(piece, entry):
            presses.append(each)
            turned |= each.states
            if states.items() <= turned.items() and not each.takes_away:
                return (len(turned) - len(states), presses) if shown(turned) == shown(states) else None
        return None

    def _again_and_again(self, piece: Piece, entry: Entry) -> Iterator[Entry]:
        """What each press of one command does, while it turns something and we can tell."""
        turned = copy(piece)
        for _ in range(_MOST_PRESSES):
            if not (entry.is_plain and (entry.states or entry.takes_away)):
                return
            yield entry
            if entry.takes_away:
                return
            turned.head = turned.variant(entry.states).head
            entry = press(turned, entry.key, self._position, entry.name)

    def _plain(self, piece: Piece) -> list[Entry]:
        """A command that also pays, as one to buy or to sell a piece does, is no mere move."""
        tracks = {name for _, name in self._binding.properties.values()}
        entries = (entry for entry in menu(piece, self._position) if entry.is_plain and tracks.isdisjoint(entry.sets))
        return [e for e in entries if self._only_decorates(e) or (is_for_losses(e.name) and self._is_casualty(piece))]

    def _only_decorates(self, entry: Entry) -> bool:
        """A casualty may leave a wreck behind; but any other marker of the game may be one that the result places."""
        markers = map(self._binding.module.catalogue.marker, entry.markers)
        return all(marker and self._binding.identify(marker).role in ("scenery", "unknown") for marker in markers)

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

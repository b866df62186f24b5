"""Which command of a piece's own menu makes a move."""

from collections.abc import Iterable, Iterator
from copy import copy

from bridge.binding.binding import Binding
from bridge.binding.pieces.identifier import States
from bridge.binding.places.areas import is_for_losses
from parsers import Piece, Position
from parsers.menu import Entry, menu, press

Run = list[Entry]
"""The presses of one command, as Take Hit is pressed until the piece is gone."""
_MOST_PRESSES = 6


class Routes:
    def __init__(self, binding: Binding, position: Position) -> None:
        self._binding, self._position = binding, position
        self._geography = binding.geography(position)

    def sending(self, piece: Piece, place: str) -> Entry | None:
        return next((entry for entry in self._plain(piece) if self.sends(entry, place)), None)

    def sends(self, entry: Entry, place: str) -> bool:
        return bool(entry.destination and not entry.deletes and self._geography.place(*entry.destination) == place)

    def runs(self, piece: Piece) -> list[Run]:
        return [run for entry in self._plain(piece) if (run := list(self._again_and_again(piece, entry)))]

    def turning(self, piece: Piece, states: States) -> Run:
        """The presses that give these states. They may also turn what we cannot read, as a count beside a layer."""
        ways = filter(None, (self._way_to(piece, states, entry) for entry in self._plain(piece)))
        more, presses = min(ways, key=lambda way: (way[0], len(way[1])), default=(0, []))
        is_needed = more or any(entry.counts for entry in presses)
        return presses if is_needed or len(presses) == 1 else []  # Leafing through levels would flood the chat.

    def counts_of_turning(self, piece: Piece, states: States) -> set[str]:
        """What the module counts where players turn these traits by its menu."""
        entries = (entry for entry in menu(piece, self._position) if entry.states.keys() & states.keys())
        return {name for entry in entries if not entry.may_send for name in entry.counts}

    def counts_of_sending(self, piece: Piece, place: str) -> set[str]:
        """What the module counts where players send it there by its menu."""
        return {name for entry in menu(piece, self._position) if self.sends(entry, place) for name in entry.counts}

    def counts_of_placing(self, piece: Piece, others: Iterable[Piece]) -> set[str]:
        """What the module counts where players place such a piece by the menu of another."""
        identify, marker = self._binding.identify, self._binding.module.catalogue.marker
        placers = {other.type: other for other in others if "placemark;" in other.type}
        entries = (entry for other in placers.values() for entry in menu(other, self._position) if entry.counts)
        return {
            name
            for entry in entries
            if any(made and identify(made).is_like(identify(piece)) for made in map(marker, entry.markers))
            for name in entry.counts
        }

    def is_casualty(self, piece: Piece) -> bool:
        """Once lost it stays lost, unlike a cell or a token."""
        identity = self._binding.identify(piece)
        kind = self._binding.vocabulary.kinds.get(identity.kind)
        return identity.role == "figure" or bool(kind and kind.individual)

    def _way_to(self, piece: Piece, states: States, entry: Entry) -> tuple[int, Run] | None:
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
        return [e for e in entries if self._only_decorates(e) or (is_for_losses(e.name) and self.is_casualty(piece))]

    def _only_decorates(self, entry: Entry) -> bool:
        """A casualty may leave a wreck behind; but any other marker of the game may be one that the result places."""
        markers = map(self._binding.module.catalogue.marker, entry.markers)
        return all(marker and self._binding.identify(marker).role in ("scenery", "unknown") for marker in markers)

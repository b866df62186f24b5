"""Turns, places and takes off one piece, by the module's own commands where we can follow them."""

from bridge.binding.binding import Binding
from bridge.binding.moves.doubts import Doubts
from bridge.binding.moves.hand import Hand
from bridge.binding.moves.landing import Landing
from bridge.binding.moves.removal import Removal
from bridge.binding.moves.routes import Routes
from bridge.binding.moves.supply import Source
from bridge.binding.pieces.identifier import States, Wanted
from parsers import Piece, Position
from parsers.commands import Spot

_LONGEST_ID = 18


class Handler:
    def __init__(self, binding: Binding, position: Position, used_id: int) -> None:
        """New ids are above `used_id` and all in the position."""
        self._binding, self._position, self._geography = binding, position, binding.geography(position)
        self.hand, self.doubts = Hand(position), Doubts()
        self.landing = Landing(binding, position, self.doubts.guesses.append)
        self._routes = Routes(binding, position)
        self._removal = Removal(binding, position, self._routes, self.landing)
        ids = (int(i) for i in (*position.pieces, *position.stacks) if i.isdecimal() and len(i) <= _LONGEST_ID)
        self._last_id = max([used_id, *ids])

    def turn(self, piece: Piece, wanted: Wanted, topic: str) -> bool:
        """False where no switch makes it what is wanted."""
        states = next(self._binding.identify.turnings(piece, wanted, [topic]), None)
        self.restate(piece, states or {})
        return states is not None

    def send(self, piece: Piece, place: str) -> bool:
        """False where it has no command for that."""
        entry = self._routes.sending(piece, place)
        if entry and entry.destination:
            self.hand.choose(piece, entry)
            self.hand.move(piece, self.landing.near(piece, *entry.destination), is_dragged=False)
        else:
            self.doubts.uncounted |= self._routes.counts_of_sending(piece, place)
        return entry is not None

    def enter(self, source: Source, spot: Spot) -> None:
        piece, states = source
        if piece.id:
            self.restate(piece, states)
        else:
            piece = self.hand.add(piece.variant(states), self._new_id(), spot)
            place = self._geography.place(piece.map, piece.point)
            there = (o for o in self._position.pieces.values() if self._geography.place(o.map, o.point) == place)
            self.doubts.uncounted |= self._routes.counts_of_placing(piece, there)
            if (slot := self._binding.identify.slot(piece)) and slot.is_laid_out:
                self.doubts.guesses.append(f"{self._binding.identify.label(piece)} for a piece to copy")
        self.hand.move(piece, spot)
        self.doubts.guesses += filter(None, [self._binding.guess(piece)])

    def put_away(self, *pieces: Piece) -> None:
        for piece in pieces:  # If one has no way out, all stay.
            self._removal.of(piece)
        for piece in pieces:
            presses, spot, guess = self._removal.of(piece)
            if guess:
                self.doubts.ways_out[guess].append(self._binding.identify.label(piece))
            for entry in presses:
                self.hand.choose(piece, entry)
            if spot is None:
                self.hand.remove(piece)
                continue
            self.hand.move(piece, spot, is_dragged=not presses)
            self._unmark(piece)

    def _unmark(self, spare: Piece) -> None:
        """Cells wait Inactive."""
        now = self._binding.identify(spare)
        if now.role == "unit" and now.marks and not self._binding.vocabulary.kinds[now.kind].individual:
            self.turn(spare, lambda other: other.is_like(now) and not other.marks, "mark")

    def restate(self, piece: Piece, states: States) -> None:
        presses = self._routes.turning(piece, states) if states else []
        if self._binding.identify(piece).is_sure:
            self.doubts.guesses += filter(None, [self._binding.guess(piece.variant(states))])
        for entry in presses:
            self.hand.choose(piece, entry)
        if states and not presses:
            self.doubts.uncounted |= self._routes.counts_of_turning(piece, states)
            self.hand.turn(piece, states)

    def _new_id(self) -> str:
        self._last_id += 1
        return self._new_id() if self._position.is_taken(str(self._last_id)) else str(self._last_id)

"""From a change on the table to VASSAL's commands."""

from collections.abc import Iterator, Mapping
from itertools import chain

from bridge.binding.binding import Binding
from bridge.binding.moves.counters import Counters
from bridge.binding.moves.handler import Handler
from bridge.binding.moves.landing import NoWayError
from bridge.binding.moves.supply import Source, sources
from bridge.binding.numbers import number_in
from bridge.binding.pieces.identifier import Wanted
from bridge.binding.pieces.identity import UNKNOWN, Identity
from bridge.binding.table.grouping import Known
from bridge.binding.table.reader import TableReader
from bridge.model.table import AVAILABLE, Change, SetState, SetTrack, Unit
from parsers import Piece, Position
from parsers.commands import Command, SetProperty, Spot


class Writer:
    """Changes its position as it writes, so that the next change sees the last."""

    def __init__(
        self, binding: Binding, position: Position, departed: Mapping[str, list[Known]], used_id: int = 0
    ) -> None:
        """`departed` has units' pieces as they last were. New ids are above `used_id`."""
        self._binding, self._position, self._departed = binding, position, departed
        self._geography, self._reading = binding.geography(position), TableReader(binding, position)
        self._handler = Handler(binding, position, used_id)
        self._counters = Counters(binding, self._reading, self._handler)
        self.hand, self.doubts, self._landing = self._handler.hand, self._handler.doubts, self._handler.landing

    def write(self, change: Change, *, is_upkeep: bool = False) -> list[Command]:
        """Raises `NoWayError`, before any command is played."""
        written = len(self.hand.commands)
        self._reading.update(self.hand.touched)
        self.hand.touched.clear()
        if isinstance(change, SetTrack):
            self._set_track(change)
        elif isinstance(change, SetState):
            parts = self._parts(change.unit, change.off, change.on)
            if not self._counters.shift(parts[0][0], change):
                self._set_state(change, parts, is_upkeep=is_upkeep)
        elif change.unit.place != AVAILABLE:
            group = [piece for piece, _ in self._parts(change.unit)]
            if not self._counters.shift(group[0], change):
                self._carry(group, change.to)
        elif change.unit.individual and change.unit.key in self._departed:
            self._bring_back([piece for piece, _ in self._departed[change.unit.key]], change.to)
        elif not self._counters.add(change.unit.but(place=change.to)):
            self._bring(change.unit, change.to)
        return self.hand.commands[written:]

    def _parts(self, wanted: Unit, marked: str | None = None, unmarked: str | None = None) -> list[Known]:
        if unit := self._reading.table.find(wanted, marked, unmarked):
            return self._reading.parts[unit.key]
        raise NoWayError("that piece is no longer there")

    def _set_track(self, change: SetTrack) -> None:
        if (old := self._reading.table.tracks.get(change.track)) is None:
            raise NoWayError(f"the marker of {change.track} is off its track")
        new = old + change.by
        if new < 0:
            raise NoWayError(f"{change.track} cannot go below 0")
        if change.track in self._reading.markers:
            piece, _ = self._reading.markers[change.track]
            tracks, map_name = self._geography.tracks, piece.map or ""
            box = tracks.box(map_name, piece.point)
            if box and (point := tracks.point(map_name, piece.point, new)):
                self.hand.move(piece, self._landing.on_track(piece, map_name, point))
            elif box or not self._handler.turn(piece, lambda marker: marker.value == new, "number"):
                raise NoWayError(f"the track has no {new}")
        # A replayed move fires no trigger, so a property that follows the marker is set as well.
        if key := self._binding.properties.get(change.track):
            value = self._position.values[key]
            if number_in(value) == ("", old):
                self.hand.play(SetProperty(key[1], str(new), key[0], value))

    def _carry(self, group: list[Piece], place: str) -> None:
        if place == AVAILABLE:
            self._handler.put_away(*reversed(group))
            return
        if len(group) == 1 and place in self._binding.vocabulary.boxes and self._handler.send(group[0], place):
            return
        identify = self._binding.identify
        for name in identify.clues(group[0]).unread(is_wary=True, shown_only=True):
            self.doubts.guesses.append(f"{name} on {identify.label(group[0])} for something that stays as it moves")
        base, (x, y), stack = group[0], group[0].point, group[0].stack
        spot = self._landing.in_place(base, place)
        riders = sorted(group[1:], key=self._position.height)
        offsets = [(r.point[0] - x, r.point[1] - y, stack is not None and r.stack is stack) for r in riders]
        self.hand.move(base, spot)
        top = base
        for rider, (dx, dy, is_stacked) in zip(riders, offsets, strict=True):
            self.hand.move(rider, Spot(spot.map, spot.x + dx, spot.y + dy, top.id if is_stacked else None))
            top = rider if is_stacked else top

    def _bring(self, unit: Unit, place: str) -> None:
        wanted = Identity("unit", unit.kind, unit.side)
        source = next(self._sources(lambda other: other.is_like(wanted) and other.amount == 1), None)
        if source is None:
            raise NoWayError(f"the module has no {unit.name} piece")
        self._handler.enter(source, self._landing.in_place(source.piece, place))

    def _bring_back(self, departed: list[Piece], place: str) -> None:
        """A unit that was taken off by mistake, with what lay on it."""
        group: list[Piece] = []
        for old in departed:
            piece = self._position.pieces.get(old.id)
            spot = self._landing.beside(old, group) if group else self._landing.in_place(old, place)
            if piece is None or self._geography.place(piece.map, piece.point) in (AVAILABLE, place):
                group.append(piece or self.hand.add(old, old.id))
                self.hand.move(group[-1], spot)

    def _set_state(self, change: SetState, parts: list[Known], *, is_upkeep: bool) -> None:
        """By a switch if the piece has one for it; else by tokens or figures; else by swapping the piece."""
        main, now = parts[0]
        after = change.applied_to(Unit(kind=now.kind, marks=now.marks, figures=now.figures or ()))
        topic = "figure" if change.figure else "mark"

        def is_after(other: Identity) -> bool:
            if other.role == "figure" and now.figures and not self._binding.has_bases:  # It is a squad by itself.
                other = now._replace(side=other.side, marks=other.marks, figures=(other.kind,) * other.amount)
            return other.is_like(now) and (other.marks, other.figures or ()) == (after.marks, after.figures)

        def has_it(other: Identity) -> bool:
            return change.on in other.marks and other._replace(marks=now.marks) == now

        is_own = change.off is None or change.off in ((now.figures or ()) if change.figure else now.marks)
        can_hold = now.role == "unit" and (not change.figure or now.figures is not None)
        if is_own and can_hold and self._handler.turn(main, is_after, topic):
            return
        switches = self._binding.identify.clues(main).switches
        if any(switch.trait is None and change.on in switch.values(topic) for switch in switches):
            self.doubts.guesses.append(f"another piece for {change.on}, since we cannot turn the layer that shows it")
        is_done = (
            self._exchange(change, parts)
            or (is_own and self._swap(main, is_after))
            # One layer may serve several conditions. A result may then replace another, but upkeep may not.
            or (not is_upkeep and change.on and self._handler.turn(main, has_it, topic))
        )
        if not is_done:
            raise NoWayError(f"the module cannot show {change.on or 'that'} here")

    def _exchange(self, change: SetState, parts: list[Known]) -> bool:
        """One token or loose figure for another, which may be its other side."""

        def showing(name: str | None) -> Wanted:
            if change.figure:
                return lambda known: (known.role, known.kind) == ("figure", name) and known.side in (side, None)
            return lambda known: known.role == "token" and known.marks == {name}

        side = next((known.side for _, known in parts if known.side), None)
        old, was = next((part for part in reversed(parts) if showing(change.off)(part[1])), (None, UNKNOWN))
        if change.off and old is None:
            return False
        if change.on:
            topic = "figure" if change.figure else "mark"
            if old and was.amount == 1 and self._handler.turn(old, showing(change.on), topic):
                return True
            own = self._sources(lambda known: showing(change.on)(known) and known.side == side, parts[0][0])
            if (source := next(chain(own, self._sources(showing(change.on), parts[0][0])), None)) is None:
                return False
            group = [piece for piece, _ in parts]
            self._handler.enter(source, self._landing.instead_of(source.piece, old, group))
        if old and was.amount > 1:
            return self._handler.turn(
                old, lambda other: other.is_like(was) and other.amount == was.amount - 1, "amount"
            )
        if old:
            self._handler.put_away(old)
        return True

    def _swap(self, piece: Piece, wanted: Wanted) -> bool:
        """The new piece takes the old one's id, so that it is still the same unit."""
        source = next((source for source in self._sources(wanted, piece) if not source.piece.id), None)
        if source:
            spot = self._position.spot(piece)
            self.hand.remove(piece)
            self.hand.move(self.hand.add(source.piece.variant(source.states), piece.id), spot)
        return source is not None

    def _sources(self, wanted: Wanted, like: Piece | None = None) -> Iterator[Source]:
        return sources(self._binding, self._position, self._reading.table, wanted, like)

"""From a change on the table to VASSAL's commands."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from bridge.binding.binding import Binding
from bridge.binding.identity import Identity
from bridge.binding.landing import Landing, NoWayError
from bridge.binding.meaning import number_in
from bridge.binding.reading import Reading, read
from bridge.model.table import AVAILABLE, Change, Move, SetState, SetTrack, Unit
from parsers import Piece, Position
from parsers.commands import AddPiece, ChangePiece, Command, MovePiece, RemovePiece, SetProperty, Spot
from parsers.naming import shown_layers

Wanted = Callable[[Identity], bool]


class Writer:
    """Plays each command on its position as it writes it, so that the next change sees the last."""

    def __init__(
        self, binding: Binding, position: Position, departed: dict[str, list[Piece]], used_id: int = 0
    ) -> None:
        """New pieces get ids above `used_id`, and above all in the position."""
        self._binding, self._position = binding, position
        self._identify = binding.identify
        self._landing = Landing(binding, position)
        self._departed = departed
        self._commands: list[Command] = []
        self._last_id = max(
            (int(i) for i in (*position.pieces, *position.stacks) if i.isdecimal() and len(i) < 19), default=0
        )
        self._last_id = max(self._last_id, used_id)

    def write(self, change: Change, *, is_upkeep: bool = False) -> list[Command]:
        """Raises `NoWayError`, before any command is played."""
        self._commands, self._is_upkeep = [], is_upkeep
        reading = self._reading = read(self._binding, self._position)
        if isinstance(change, SetTrack):
            self._set_track(change, reading)
        elif isinstance(change, Move) and change.unit.place == AVAILABLE:
            self._bring(change.unit, change.to)
        else:
            marks = (change.off, change.on) if isinstance(change, SetState) else (None, None)
            unit = reading.table.find(change.unit, *marks)
            if unit is None:
                raise NoWayError("that piece is no longer there")
            parts = reading.parts[unit.key]
            if isinstance(change, Move):
                self._carry([piece for piece, _ in parts], change.to)
            else:
                self._set_state(change, unit, parts)
        return self._commands

    def _play(self, command: Command) -> None:
        self._position.play([command])
        self._commands.append(command)

    def _move(self, piece: Piece, to: Spot) -> None:
        self._play(MovePiece(piece.id, to, self._position.spot(piece)))

    def _set_track(self, change: SetTrack, reading: Reading) -> None:
        old = reading.table.tracks[change.track]
        new = old + change.by
        if new < 0:
            raise NoWayError(f"{change.track} cannot go below 0")
        if change.track in reading.markers:
            piece, _ = reading.markers[change.track]
            tracks, map_name = self._binding.geography(self._position).tracks, piece.map or ""
            box = tracks.box(map_name, piece.point)
            if box and (point := tracks.point(map_name, box, new)):
                self._move(piece, self._landing.on_top(piece, map_name, point))
            elif box or not self._restate(piece, lambda marker: marker.value == new):
                raise NoWayError(f"the track has no {new}")
        # A replayed move fires no trigger, so a property that follows the marker is set as well.
        if key := self._binding.properties.get(change.track):
            value = self._position.values[key]
            if number_in(value) == ("", old):
                self._play(SetProperty(key[1], str(new), key[0], value))

    def _carry(self, group: list[Piece], place: str) -> None:
        if place == AVAILABLE:
            for piece in reversed(group):
                self._put_away(piece, self._landing.home(piece))
            return
        base, (x, y) = group[0], group[0].point
        spot = self._landing.in_place(base, place)
        riders = sorted(group[1:], key=self._position.height)
        offsets = [
            (rider.point[0] - x, rider.point[1] - y, rider.stack is not None and rider.stack is base.stack)
            for rider in riders
        ]
        self._move(base, spot)
        top = base
        for rider, (dx, dy, is_stacked) in zip(riders, offsets, strict=True):
            self._move(rider, Spot(spot.map, spot.x + dx, spot.y + dy, top.id if is_stacked else None))
            top = rider if is_stacked else top

    def _put_away(self, piece: Piece, home: Spot | None) -> None:
        if home:
            self._move(piece, home)
        else:
            self._play(RemovePiece(piece.id))

    def _bring(self, unit: Unit, place: str) -> None:
        if unit.key not in self._departed:
            source = self._source(lambda i: (i.role, i.kind, i.side) == ("unit", unit.kind, unit.side), unit.name)
            self._enter(source, self._landing.in_place(source[0], place))
            return
        group: list[Piece] = []
        for old in self._departed[unit.key]:
            piece = self._position.pieces.get(old.id)
            spot = self._landing.beside(old, group) if group else self._landing.in_place(old, place)
            if piece is None:
                piece = self._add(old, old.id)
            elif self._binding.geography(self._position).place(piece.map, piece.point) not in (AVAILABLE, place):
                continue
            self._move(piece, spot)
            group.append(piece)

    def _set_state(self, change: SetState, unit: Unit, parts: list[tuple[Piece, Identity]]) -> None:
        """By a layer if the piece has one for it; else by tokens or figures; else by swapping the piece."""
        main, now = parts[0]
        wanted = change.applied_to(Unit(kind=now.kind, marks=now.marks, figures=now.figures or ()))
        is_own = change.off is None or change.off in ((now.figures or ()) if change.figure else now.marks)

        def is_wanted(other: Identity) -> bool:
            is_same = (other.role, other.kind, other.side) == (now.role, now.kind, now.side)
            return is_same and other.marks == wanted.marks and (other.figures or ()) == wanted.figures

        can_hold = now.role == "unit" and (not change.figure or now.figures is not None)
        if is_own and can_hold and self._restate(main, is_wanted):
            return
        role = "figure" if change.figure else "token"

        def shows(name: str | None) -> Wanted:
            return lambda i: (
                i.role == role
                and (i.kind == name and i.side in (unit.side, None) if change.figure else i.marks == {name})
            )

        old = next((piece for piece, identity in reversed(parts) if shows(change.off)(identity)), None)
        if (old or not change.off) and (not change.on or any(self._sources(shows(change.on)))):
            if change.on:
                source = self._source(shows(change.on), change.on)
                self._enter(source, self._landing.beside(source[0], [piece for piece, _ in parts]))
            if old:
                self._put_away(old, self._landing.home(old))
        elif not (is_own and self._swap(main, is_wanted)):
            # One layer may serve several conditions, so that the new one replaces the old.
            def has_it(other: Identity) -> bool:
                return change.on in other.marks and replace(other, marks=now.marks) == now

            if self._is_upkeep or not (change.on and self._restate(main, has_it)):
                raise NoWayError(f"the module cannot show {change.on or 'that'} here")

    def _swap(self, piece: Piece, wanted: Wanted) -> bool:
        """The new piece takes the old one's id, so that it is still the same unit."""
        made = next(((new, states) for new, states in self._sources(wanted) if not new.id), None)
        if made:
            spot = self._position.spot(piece)
            self._play(RemovePiece(piece.id))
            self._move(self._add(made[0].variant(made[1]), piece.id), spot)
        return made is not None

    def _restate(self, piece: Piece, wanted: Wanted) -> bool:
        states = next(self._states(piece, wanted), None)
        if states:
            self._play(ChangePiece(piece.id, piece.state_with(states), piece.state))
        return states is not None

    def _states(self, piece: Piece, wanted: Wanted) -> Iterator[dict[int, str]]:
        """Each change of one layer, or none, that makes the piece what is wanted."""
        slot = self._identify.slot(piece)
        if wanted(self._identify(piece, slot)):
            yield {}
        followed = {trait.fields[0]: trait for trait in piece.traits("PROP")}
        for trait, layer, level in shown_layers(piece):
            levels = range(1, len(layer.images) + 1)
            if not layer.follows:
                rest = "".join(piece.state_of(trait).partition(";")[1:])
                choices = [{trait.index: f"{n}{rest}"} for n in (*[-abs(level)] * layer.can_be_off, *levels)]
            elif source := followed.get(layer.follows.strip("{$} ")):
                choices = [{source.index: str(layer.first_value + n - 1)} for n in levels]
            else:
                continue
            yield from (states for states in choices if wanted(self._identify(piece.variant(states), slot)))

    def _source(self, wanted: Wanted, name: str) -> tuple[Piece, dict[int, str]]:
        if found := next(self._sources(wanted), None):
            return found
        raise NoWayError(f"the module has no {name} piece")

    def _sources(self, wanted: Wanted) -> Iterator[tuple[Piece, dict[int, str]]]:
        """Spare pieces on the table, the top of a pile first; then the module's definitions."""
        position, geography = self._position, self._binding.geography(self._position)
        in_use = {unit.key for unit in self._reading.table.units if unit.place != AVAILABLE}
        spare = [p for p in position.pieces.values() if p.map and not position.is_private(p.map) and p.id not in in_use]
        spare = [p for p in spare if geography.place(p.map, p.point) == AVAILABLE and p.owner("hide") is None]
        spare.sort(key=position.height, reverse=True)
        slots = sorted(self._binding.slots, key=lambda pair: pair[0].source not in ("palette", "marker"))
        for known in ([(p, self._identify(p)) for p in spare], [(slot.piece, identity) for slot, identity in slots]):
            yield from ((piece, {}) for piece, identity in known if wanted(identity))
            kinds = {
                (piece.type, piece.head): piece
                for piece, i in reversed(known)
                if i.role in ("unit", "token", "figure") and not i.figures
            }
            yield from ((piece, states) for piece in kinds.values() for states in self._states(piece, wanted))

    def _enter(self, source: tuple[Piece, dict[int, str]], spot: Spot) -> None:
        piece, states = source
        if not piece.id:
            piece = self._add(piece.variant(states), self._new_id())
        elif states:
            self._play(ChangePiece(piece.id, piece.state_with(states), piece.state))
        self._move(piece, spot)

    def _add(self, model: Piece, piece_id: str) -> Piece:
        self._play(AddPiece(piece_id, model.type, model.variant({}).state))
        return self._position.pieces[piece_id]

    def _new_id(self) -> str:
        self._last_id += 1
        return self._new_id() if self._position.is_taken(str(self._last_id)) else str(self._last_id)

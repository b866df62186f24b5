"""What VASSAL holds at one moment, changed by commands exactly as the engine changes it."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from copy import copy
from itertools import chain, count, zip_longest
from typing import Any

import parsers.commands as c
from parsers.boards import Layout
from parsers.module import Module
from parsers.naming import piece_property, shown_name
from parsers.piece import Piece, Point, Stack, cut_state, place_in
from parsers.tokens import field, join_chain, split, split_chain

_HAND = r"(?i:(?<![a-z])hands?(?![a-z])|private|secret)|Hands?\b"
_MAY_HOLD_ANY_TEXT = ("restrict", "label", "PROP", "mark", "propertysheet", "table", "obs", "hide", "piece", "emb2")


class Position:
    def __init__(self, module: Module | None = None) -> None:
        self.module = module
        self.pieces: dict[str, Piece] = {}
        self.stacks: dict[str, Stack] = {}
        self.decks: dict[str, Stack] = {}
        """Those of `stacks` that are decks."""
        self.values: dict[tuple[str, str], str] = dict(module.properties) if module else {}
        """Global properties, by container and name."""
        self.unknown: list[c.Unknown] = []
        """The commands that we do not understand, and so did not run."""
        self.boards: dict[str, list[c.LaidBoard]] = {}
        self.oddities: set[str] = set()
        """What the engine tolerated on the way here, in sentences."""
        self._roster: dict[tuple[str, str], c.Player] = {}
        self._layouts: dict[str, Layout] = {}
        self._at: dict[tuple[str | None, Point], dict[Piece | Stack, None]] = {}
        self._empty: dict[str, str] = {}  # Saves hold up to 70,000 empty stacks; each waits here as its state.
        self._turn = count(1)
        self._has_lost_windows = False

    @property
    def players(self) -> list[c.Player]:
        """Everyone who has joined, the latest last."""
        return list(self._roster.values())

    @property
    def properties(self) -> dict[str, str]:
        """The module's, maps' and zones' global properties; of two with one name, the last."""
        return {name: value for (_, name), value in self.values.items()}

    def copy(self) -> Position:
        """One to try moves on."""
        other = copy(self)
        things: list[Piece | Stack] = [*self.pieces.values(), *self.stacks.values()]
        things += [thing for at in self._at.values() for thing in at]
        things += [piece.stack for piece in self.pieces.values() if piece.stack]
        twins: dict[Any, Any] = {thing: copy(thing) for thing in dict.fromkeys(things)}
        for twin in twins.values():
            if isinstance(twin, Stack):
                twin.members = [twins.get(member, member) for member in twin.members]
            else:
                twin.stack = twins.get(twin.stack)
        other.pieces, other.stacks, other.decks = (
            {key: twins[thing] for key, thing in each.items()} for each in (self.pieces, self.stacks, self.decks)
        )
        other._at = {spot: dict.fromkeys(twins[thing] for thing in at) for spot, at in self._at.items()}
        for name in ("values", "unknown", "boards", "oddities", "_roster", "_layouts", "_empty"):
            setattr(other, name, copy(getattr(self, name)))
        return other

    def name(self, piece: Piece) -> str:
        """The name that VASSAL shows, with layers and labels applied. Check `is_hidden` before showing it."""
        return shown_name(piece, self)

    def is_hidden(self, piece: Piece) -> bool:
        """Whether some player may not see what this piece is."""
        return self.is_private(piece.map) or self.is_covered(piece)

    def is_covered(self, piece: Piece) -> bool:
        """The same, whatever window it lies in."""
        if (piece.stack and piece.stack.face_down) or piece.owner("obs") is not None or piece.owner("hide") is not None:
            return True
        return self._is_in_a_lost_window(piece) or self._is_held_by_a_strange_trait(piece)

    def _is_in_a_lost_window(self, piece: Piece) -> bool:
        """One that our copy of the module lacks may be a hand."""
        return piece.map is None and piece.id in self.pieces and self._has_lost_windows

    def _is_held_by_a_strange_trait(self, piece: Piece) -> bool:
        """A trait that keeps a player's password may well keep others from seeing the piece."""
        held = {password for password, _ in self._roster if password and password in piece.head}
        strange = (trait for trait in piece.all_traits() if trait.kind not in _MAY_HOLD_ANY_TEXT) if held else ()
        return any(held.intersection(split(piece.state_of(trait), ";")) for trait in strange)

    def is_private(self, map_name: str | None) -> bool:
        """Only the module knows. Without it, a map whose name suggests a hand is taken for one."""
        if self.module is None:
            return bool(map_name and re.search(_HAND, map_name))
        return map_name in self.module.maps and self.module.maps[map_name].private

    def is_on_view(self, map_name: str | None) -> bool:
        return self.module is not None and map_name in self.module.maps and self.module.maps[map_name].is_on_view

    def zone(self, piece: Piece) -> str | None:
        layout = self.layout(piece.map)
        zone = layout.zone(piece.point) if layout else None
        return zone.name if zone else None

    def location(self, piece: Piece) -> str | None:
        layout = self.layout(piece.map)
        return layout.location(piece.point) if layout else None

    def layout(self, map_name: str | None) -> Layout | None:
        """The boards of a map as they lie; None without the module."""
        if self.module is None or map_name not in self.module.maps:
            return None
        if map_name not in self._layouts:
            self._layouts[map_name] = self.module.maps[map_name].layout(self.boards.get(map_name))
        return self._layouts[map_name]

    def lying_at(self, map_name: str | None, point: Point) -> list[Piece]:
        """The pieces at exactly this point, from the bottom up."""
        things = self._things_at(map_name, point)
        return [piece for thing in things for piece in (thing.members if isinstance(thing, Stack) else [thing])]

    def height(self, thing: Piece | Stack) -> tuple[int, int, int]:
        """Sorts the things of one map in drawing order."""
        if isinstance(thing, Piece) and thing.stack and thing in thing.stack.members:
            return *self.height(thing.stack)[:2], thing.stack.members.index(thing)
        return self._piece_layer(thing, thing.own_map), thing.listed, 0

    def spot(self, piece: Piece) -> c.Spot:
        """Where a piece is, as a move names it."""
        members = piece.stack.members if piece.stack and piece in piece.stack.members else [piece]
        index = members.index(piece)
        return c.Spot(piece.map, *piece.point, members[index - 1].id if index else None)

    def is_taken(self, piece_id: str) -> bool:
        return piece_id in self.pieces or piece_id in self.stacks or piece_id in self._empty

    def touched_by(self, command: c.Command) -> list[str]:
        """The ids of the pieces that a command is about to act on, directly or through their stack."""
        if not isinstance(command, c.OnPiece):
            return []
        stack = self.stacks.get(command.id)
        ids = [member.id for member in stack.members] if stack else []
        if isinstance(command, c.AddPiece) and _is_stack(command.type):
            return ids + re.split("[;,]", command.state)[3:]
        if isinstance(command, c.ChangePiece) and (stack or command.id in self._empty):
            return ids + re.split("[;,]", command.new)[3:]
        return ids if stack else [command.id]

    def load(self, texts: Iterable[str]) -> None:
        """Run the commands of a saved position."""
        self.play(map(c.decode, texts))

    def hold_empty_stacks(self, states: Iterable[tuple[str, str]]) -> None:
        """Add empty stacks by id and state. Each is only made when a command names it."""
        self._empty.update(states)

    def play(self, commands: Iterable[c.Command]) -> None:
        for command in commands:
            self._run(command)

    def _run(self, command: c.Command) -> None:
        match command:
            case c.AddPiece():
                self._add(command)
            case c.SetProperty():
                self._set_property(command)
            case c.ChangePiece() if thing := self._find(command.id):
                self._change(thing, command.new, command.old)
            case c.MovePiece() if thing := self._find(command.id):
                self._move(thing, command.new, command.password)
                self._bring_to_front(thing)
            case c.RemovePiece() if thing := self._find(command.id):
                self._bring_to_front(thing)
                self._take(thing)
                thing.own_map = None
                (self.stacks if isinstance(thing, Stack) else self.pieces).pop(command.id)
                self.decks.pop(command.id, None)
            case c.MovePiece():
                self.oddities.add("Some moves are of pieces that are not in the game; VASSAL skips them too.")
            case c.SetBoards() if name := self.module.map_names.get(command.map) if self.module else command.map:
                self.boards[name] = command.boards
                self._layouts.pop(name, None)
            case c.Player():
                self._roster.pop((command.password, command.name), None)
                self._roster[command.password, command.name] = command
            case c.Unknown():
                self.unknown.append(command)
                self._miss_extension(*split(command.text[:200], "\t")[:2])

    def _miss_extension(self, verb: str, name: str = "") -> None:
        if verb == "EXT" and self.module and name not in self.module.extensions:
            self.oddities.add(f'The extension "{name}" is missing; put it in the folder {self.module.path.stem}_ext.')

    def _find(self, piece_id: str | None) -> Piece | Stack | None:
        if piece_id in self._empty:
            self._add(c.AddPiece(piece_id, "stack", self._empty.pop(piece_id).replace("\\/", "/")))
        return self.pieces.get(piece_id or "") or self.stacks.get(piece_id or "")

    def _map(self, map_id: str | None) -> str | None:
        if map_id in (None, "null"):
            return None
        name = self.module.map_names.get(map_id or "") if self.module else map_id
        if name is None and not self._has_lost_windows and map_id:
            self._has_lost_windows = True
            self.oddities.add("The game has a window that the module lacks; what lies there is taken for hidden.")
        return name

    def _add(self, command: c.AddPiece) -> None:
        piece_id = self._new_id() if command.id == "null" else command.id
        if self.pieces.pop(piece_id, None):
            self.oddities.add("Some pieces share an id, as after Load Continuation; like VASSAL, we follow the last.")
        self.stacks.pop(piece_id, None)
        self.decks.pop(piece_id, None)
        self._empty.pop(piece_id, None)
        thing: Piece | Stack
        if _is_stack(command.type):
            thing = self.stacks[piece_id] = Stack(piece_id, command.type)
            if thing.deck is not None:
                self.decks[piece_id] = thing
        else:
            thing = self.pieces[piece_id] = Piece(piece_id, command.type)
        self._change(thing, command.state, None)
        self._bring_to_front(thing)

    def _new_id(self) -> str:
        return f"unnamed-{next(self._turn)}"

    def _change(self, thing: Piece | Stack, new: str, old: str | None) -> None:
        if isinstance(thing, Stack):
            self._change_stack(thing, new, old)
            return
        head, basic = cut_state(new)
        old_head, old_basic = cut_state(old) if old is not None else (thing.head, None)
        if old_head == thing.head:
            thing.head = head
        elif old_head != head:
            links = zip_longest(split_chain(head)[:-1], split_chain(old_head)[:-1], thing.states)
            merged = [now if now is not None and new == old else new for new, old, now in links if new is not None]
            thing.head = join_chain([*merged, ""])
        if basic != old_basic:
            thing.basic_state = basic
            map_id, point, _ = place_in(basic)
            self._relocate(thing, self._map(map_id), point)

    def _change_stack(self, stack: Stack, new: str, old: str | None) -> None:
        map_id, point, ids = place_in(new)
        if stack.deck is not None:
            stack.face_down = field(ids, 0) == "true"
            ids = split(field(ids, 1), ",")
        else:
            point = (0, 0) if map_id == "null" else point
            if old is not None:
                ids = _with_newcomers(ids, place_in(old)[2], [member.id for member in stack.members])
        stack.members = []
        for piece in filter(None, map(self.pieces.get, dict.fromkeys(ids))):
            if piece.stack is not stack:
                self._take(piece)
            piece.stack = stack
            stack.members.append(piece)
        self._relocate(stack, self._map(map_id), point)

    def _relocate(self, thing: Piece | Stack, map_name: str | None, point: Point) -> None:
        if isinstance(thing, Piece) and thing.stack and map_name in (None, thing.map):
            thing.own_point = point  # A member stands where its stack stands.
        else:
            self._put(thing, map_name, point, keep_turn=map_name == thing.own_map)

    def _move(self, thing: Piece | Stack, to: c.Spot, password: str) -> None:
        map_name, point = self._map(to.map), (to.x, to.y)
        if map_name is None:
            self._unlist(thing)
            return
        under = self._find(to.under)
        holder = (under.stack or under) if isinstance(under, Piece) else under
        if holder is None or (holder.own_map, holder.own_point) != (map_name, point):
            under = self._host(thing, map_name, point, password)
        if under:
            self._merge(under, thing, to_bottom=to.under is None)
        elif isinstance(thing, Piece) and thing.stack is None and self._may_stack(thing, map_name):
            self._put(thing, map_name, point)
            self._wrap(thing)
        else:
            self._put(thing, map_name, point, keep_turn=map_name == thing.own_map)

    def _host(self, moving: Piece | Stack, map_name: str, point: Point, password: str) -> Piece | Stack | None:
        """The deck, stack or piece at a point that takes in what is dropped there."""
        if not self._may_stack(moving, map_name):
            decks = [deck for deck in self.decks.values() if deck in self._at.get((map_name, point), ())]
            return min(decks, key=self.height, default=None)
        for thing in self._things_at(map_name, point):
            if isinstance(thing, Stack) and thing.deck is not None:
                return thing
            joins = self._may_stack(thing, map_name)
            if joins and self._piece_layer(thing, map_name) == self._piece_layer(moving, map_name):
                pieces = thing.members if isinstance(thing, Stack) else [thing]
                if any(piece.owner("hide") in (None, password) for piece in pieces):
                    return thing
        return None

    def _bring_to_front(self, thing: Piece | Stack) -> None:
        """As the engine marks what moved last. The order decides which of two stacks at a point takes a piece."""
        holder = (thing.stack or thing) if isinstance(thing, Piece) else thing
        if holder.listed and (self.module is None or self.module.maps[holder.own_map or ""].marks_last_moved):
            holder.listed = next(self._turn)

    def _may_stack(self, thing: Piece | Stack, map_name: str) -> bool:
        stacking = self.module is None or self.module.maps[map_name].stacking
        top = thing.members[-1:] if isinstance(thing, Stack) else [thing]
        return stacking and any(piece.stacks for piece in top)

    def _things_at(self, map_name: str | None, point: Point) -> list[Piece | Stack]:
        """In drawing order. Emptied stacks pile up at a busy point, so they leave the index until they fill again."""
        things = self._at.get((map_name, point), {})
        for empty in [
            thing for thing in things if isinstance(thing, Stack) and thing.deck is None and not thing.members
        ]:
            del things[empty]
        return sorted(things, key=self.height) if len(things) > 1 else list(things)

    def _piece_layer(self, thing: Piece | Stack, map_name: str | None) -> int:
        game_map = self.module.maps.get(map_name or "") if self.module else None
        if game_map is None or not game_map.layer_order:
            return 0
        if isinstance(thing, Stack):
            if thing.deck is not None or not thing.members:
                return len(game_map.layer_order)
            thing = thing.members[-1]
        value = piece_property(thing, game_map.layer_property, self)
        return game_map.layer_order.index(value) if value in game_map.layer_order else len(game_map.layer_order)

    def _merge(self, fixed: Piece | Stack, moving: Piece | Stack, *, to_bottom: bool) -> None:
        to_bottom = to_bottom and isinstance(moving, Piece)
        if isinstance(fixed, Stack) and fixed.members:
            fixed = fixed.members[-1]
        if isinstance(fixed, Piece) and fixed.stack is moving:
            return
        if fixed is moving and not (to_bottom and isinstance(fixed, Piece) and fixed.stack):
            return
        stack = fixed if isinstance(fixed, Stack) else fixed.stack or self._wrap(fixed)
        movers = list(moving.members) if isinstance(moving, Stack) else [moving]
        for piece in movers:
            self._take(piece)
            piece.stack = stack
        if to_bottom or isinstance(fixed, Stack):
            index = 0
        elif stack.members[-1:] == [fixed]:
            index = len(stack.members)
        else:
            index = stack.members.index(fixed) + 1 if fixed in stack.members else 0
        stack.members[index:index] = movers
        if stack.listed:
            self._at[stack.own_map, stack.own_point][stack] = None

    def _wrap(self, piece: Piece) -> Stack:
        """The stack that VASSAL makes, under an id of its own choice, for a lone piece that moves or is landed on."""
        stack = Stack(self._new_id(), "stack")
        self._put(stack, piece.own_map, piece.own_point)
        self._take(piece)
        piece.stack, stack.members = stack, [piece]
        return stack

    def _put(self, thing: Piece | Stack, map_name: str | None, point: Point, *, keep_turn: bool = False) -> None:
        turn = thing.listed if keep_turn else 0
        self._take(thing)
        thing.own_map, thing.own_point = map_name, point
        if map_name is not None:
            thing.listed = turn or next(self._turn)
            self._at.setdefault((map_name, point), {})[thing] = None

    def _take(self, thing: Piece | Stack) -> None:
        self._unlist(thing)
        if isinstance(thing, Piece) and thing.stack:
            if thing in thing.stack.members:
                thing.stack.members.remove(thing)
            thing.stack = None

    def _unlist(self, thing: Piece | Stack) -> None:
        if thing.listed:
            self._at[thing.own_map, thing.own_point].pop(thing, None)
            thing.listed = 0

    def _set_property(self, command: c.SetProperty) -> None:
        key = (command.container, command.name)
        if not command.container:
            key = next((known for known in self.values if known[1] == command.name), ("Module", command.name))
        if key in self.values or (self.module is None and command.old is None):
            self.values[key] = command.value


def _with_newcomers(new: Sequence[str], old: Sequence[str], now: list[str]) -> list[str]:
    """A piece that neither state of a stack mentions joined meanwhile, and stays above its neighbour."""
    kept, gone = set(new), set(old)
    bottom: list[list[str]] = []
    above: dict[str, list[str]] = {}
    run: list[str] | None = None
    for piece_id in now:
        if piece_id in kept:
            run = above.setdefault(piece_id, [])
        elif piece_id in gone:
            run = None
        elif run is None:
            bottom.append(run := [piece_id])
        else:
            run.append(piece_id)
    return [*chain(*reversed(bottom)), *chain(*([piece_id, *above.get(piece_id, ())] for piece_id in new))]


def _is_stack(piece_type: str) -> bool:
    return piece_type == "stack" or piece_type.startswith("deck;")

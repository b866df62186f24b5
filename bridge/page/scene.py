"""What every player can see on the maps, kept as changes from one step to the next.

The page knows piles at points, never pieces: with no id and no order of its own, a hidden piece cannot be followed.
"""

import math
from collections import Counter
from collections.abc import Callable, Iterable
from itertools import count
from typing import NamedTuple

from bridge.events.secrets import piece_name, place_name
from bridge.page.looks import Wardrobe, follows_properties
from bridge.page.maps import MapView, chip_size, draw_map
from bridge.page.pictures import Gallery
from parsers import Module, Piece, Position, Step
from parsers.boards import Layout
from parsers.commands import AddPiece, ChangePiece, MovePiece, RemovePiece, SetBoards, SetProperty
from parsers.piece import Point, Stack
from parsers.tokens import field, number, split

_HIGHEST_LIFT = 6
_ON_TOP = 999
_Spot = tuple[str | None, Point]
_State = tuple[_Spot, str, str, Stack | None, bool]
"""Where a piece is, its type, its traits' states, its stack, and whether that is face down."""


class Pile(NamedTuple):
    """With no pieces, it clears its point."""

    sheet: int
    x: int
    y: int
    pieces: tuple[tuple[int, int], ...] = ()
    """From the bottom up: each one's look, and how high it lies in its stack."""
    place: str = ""
    cards: int = 0
    """In a deck, of which only the top is among `pieces`."""
    layer: int = 0
    """The Game Piece Layer."""
    rank: int = 0
    """Within a layer, a higher one covers a lower."""


class Drag(NamedTuple):
    sheet: int
    start: Point
    end: Point


class Scene:
    def __init__(self, module: Module | None, scrub: Callable[[str], str]) -> None:
        self.gallery = Gallery(module)
        self.wardrobe = Wardrobe(self.gallery, chip_size(module), scrub)
        self._scrub = scrub
        self._sheets: dict[tuple[str, Layout | None], int] = {}
        self._points: dict[int, set[Point]] = {}
        self._piles: dict[_Spot, Pile] = {}
        self._states: dict[str, _State] = {}
        self._faces: dict[tuple[str, str], int] = {}
        self._restless: set[_Spot] = set()
        self._listed: dict[_Spot, float] = {}
        self._ranks = count()

    def open(self, position: Position) -> list[Pile]:
        """What differs from the position seen last."""
        self._states, self._listed = _states(position), {}
        if position.module and (first := next((m for m in position.module.maps if not position.is_private(m)), None)):
            self._sheet(first, position)
        return self._look_at({*self._piles, *(state[0] for state in self._states.values())}, position)

    def follow(self, step: Step, position: Position) -> tuple[list[Pile], list[Drag]]:
        """`position` stands just after `step`."""
        kinds = {type(command) for command in step.commands}
        if SetBoards in kinds:
            return self.open(position), []
        if kinds.isdisjoint((AddPiece, ChangePiece, MovePiece, RemovePiece, SetProperty)):
            return [], []
        before, self._states = self._states, _states(position)
        changed = before.items() ^ self._states.items()
        spots = {state[0] for _, state in changed}
        for command in step.commands:  # The order within a stack is no part of a piece's state.
            if isinstance(command, AddPiece | ChangePiece | MovePiece):
                stack, piece = position.stacks.get(command.id), position.pieces.get(command.id)
                spots.update(
                    [(stack.own_map, stack.own_point)] if stack else [(piece.map, piece.point)] if piece else []
                )
        if SetProperty in kinds or any(state[3] and state[3].deck is not None for _, state in changed):
            spots |= self._restless
        old_piles = {spot: self._piles.get(spot) for spot in spots}
        piles = self._look_at(spots, position)
        drags = set()
        for key in {key for key, _ in changed} & before.keys() & self._states.keys():
            start, end = old_piles[before[key][0]], self._piles.get(self._states[key][0])
            is_seen = not (_is_invisible(before[key]) or _is_invisible(self._states[key]))
            if is_seen and start and end and start.sheet == end.sheet and start[1:3] != end[1:3]:
                drags.add(Drag(end.sheet, (start.x, start.y), (end.x, end.y)))
        return piles, sorted(drags)

    def sheets(self) -> list[MapView]:
        """A map is drawn once for each way that its boards lay."""
        return [
            draw_map(self._scrub(name), layout, self._points.get(index, ()), self.gallery)
            for (name, layout), index in self._sheets.items()
        ]

    def _sheet(self, map_name: str, position: Position) -> int:
        return self._sheets.setdefault((map_name, position.layout(map_name)), len(self._sheets))

    def _look_at(self, spots: Iterable[_Spot], position: Position) -> list[Pile]:
        changes = []
        seen = [(name, point) for name, point in spots if name and not position.is_private(name)]
        for (layer, listed), spot in sorted((_height(*spot, position), spot) for spot in seen):
            old, new = self._piles.pop(spot, None), self._pile(*spot, position)
            if new:
                has_stayed = old and self._listed.get(spot, listed if old[:6] == new[:6] else None) == listed
                new = new._replace(layer=layer, rank=old.rank if old and has_stayed else next(self._ranks))
                self._listed[spot] = listed
            if old and (new is None or new.sheet != old.sheet):
                changes.append(Pile(*old[:3]))
            if new:
                self._piles[spot] = new
                self._points.setdefault(new.sheet, set()).add(spot[1])
                changes += [new] if new != old else []
        return changes

    def _pile(self, map_name: str, point: Point, position: Position) -> Pile | None:
        self._restless.discard((map_name, point))
        seen = [piece for piece in position.lying_at(map_name, point) if piece.owner("hide") is None]
        decks = {piece.stack: piece for piece in seen if piece.deck is not None}
        shown = [piece for piece in seen if piece.deck is None or decks[piece.stack] is piece]
        if not shown:
            return None
        heights, pieces = Counter[Piece | Stack](), []
        for piece in shown:
            pieces.append((self._look(piece, position), min(heights[piece.stack or piece], _HIGHEST_LIFT)))
            heights[piece.stack or piece] += 1
        place = self._scrub(place_name(shown[-1], position))
        cards = sum(piece.deck is not None for piece in seen)
        return Pile(self._sheet(map_name, position), *point, tuple(pieces), place, cards)

    def _look(self, piece: Piece, position: Position) -> int:
        if position.is_hidden(piece):
            return self.wardrobe.back(_card_size(piece.stack) if piece.stack and piece.deck is not None else None)
        if (look := self._faces.get((piece.type, piece.head))) is None:
            look = self.wardrobe.face(piece, piece_name(piece, position), position)
            if follows_properties(piece):
                self._restless.add((piece.map, piece.point))
            else:
                self._faces[piece.type, piece.head] = look
        return look


def _height(map_name: str, point: Point, position: Position) -> tuple[int, float]:
    """As VASSAL draws. Hidden pieces go on top and by their points, since their order in the file could tell them."""
    seen = [piece for piece in position.lying_at(map_name, point) if piece.owner("hide") is None]
    return position.height(seen[-1])[:2] if seen and not position.is_hidden(seen[-1]) else (_ON_TOP, math.inf)


def _states(position: Position) -> dict[str, _State]:
    """Comparing all of these is quick, and misses no side effect of a command."""
    return {
        key: (
            (at.own_map, at.own_point),
            piece.type,
            piece.head,
            piece.stack,
            piece.stack.face_down if piece.stack else False,
        )
        for key, piece in position.pieces.items()
        for at in [piece.stack or piece]
    }


def _is_invisible(state: _State) -> bool:
    _, piece_type, head, _, _ = state
    return "hide;" in piece_type and Piece.loose(piece_type, head + "null;0;0").owner("hide") is not None


def _card_size(deck: Stack) -> Point:
    fields = split(deck.type, ";")
    return max(20, number(field(fields, 3))), max(20, number(field(fields, 4)))

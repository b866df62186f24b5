"""What a position means to the players, without what VASSAL rewrites between honest logs."""

import sys
from collections import Counter
from collections.abc import Collection, Iterable
from functools import lru_cache
from itertools import starmap
from typing import NamedTuple

from parsers import Piece, Position
from parsers.commands import Command, OnPiece, SetProperty
from parsers.piece import Point, Stack
from parsers.tokens import field, split_chain
from parsers.traits import LAYERS, layer

Feature = tuple[str, str, int]
"""A trait that holds a state: its kind, its name, and which of those it is."""


class PieceFact(NamedTuple):
    name: str
    map: str
    point: Point | None
    deck: str | None
    states: tuple[tuple[Feature, str], ...]


class DeckFact(NamedTuple):
    face_down: bool
    cards: tuple[str, ...]


class DeckKey(NamedTuple):
    name: str
    map: str | None
    point: Point


Key = str | DeckKey | tuple[str, str]
"""A piece's id, a deck, or a property's container and name."""
Fact = PieceFact | DeckFact | str
Meaning = dict[Key, Fact]


class Change(NamedTuple):
    key: Key
    old: Fact | None
    new: Fact | None


_SET_BY_PLAYERS = (*LAYERS, "PROP", "label", "obs", "hide", "rotate", "propertysheet", "table")


def meaning_of(position: Position) -> Meaning:
    meaning: Meaning = {key: fact for key, piece in position.pieces.items() if (fact := _piece_fact(piece, position))}
    meaning.update((_deck_key(deck), _deck_fact(deck)) for deck in position.decks.values() if deck.members)
    meaning.update(position.values.items())
    return meaning


def changes_between(old: Meaning, new: Meaning) -> list[Change]:
    if old == new:
        return []
    return [Change(key, old.get(key), new.get(key)) for key in old | new if old.get(key) != new.get(key)]


def is_turned(old: Fact | None, new: Fact | None) -> bool:
    """Whether a piece that stayed where it was shows another state, its facing aside."""
    if not (isinstance(old, PieceFact) and isinstance(new, PieceFact) and old.point == new.point):
        return False
    return any(kind != "rotate" for (kind, _, _), _ in {*old.states} ^ {*new.states})


def fingerprint(facts: Iterable[tuple[Key, Fact | None]]) -> int:
    """A sum, so that a step can update it."""
    return sum(starmap(_weight, facts))


def shift(changes: list[Change]) -> int:
    """What these changes add to a fingerprint."""
    return sum([_weight(key, new) - _weight(key, old) for key, old, new in changes])


def _weight(key: Key, fact: Fact | None) -> int:
    """Tuple hashes are nearly linear: unsquared, a swap could cancel out."""
    return 0 if fact is None else hash((key, fact)) ** 2


def play(commands: list[Command], position: Position, meaning: Meaning) -> tuple[list[Change], Collection[str]]:
    """Plays one step on both the position and its meaning. Also gives the ids of the pieces that it touched."""
    ids: dict[str, None] = {}
    decks: set[Stack | None] = set()
    for command in commands:
        if isinstance(command, OnPiece):
            for piece_id in position.touched_by(command):
                ids[piece_id] = None
                decks.add(position.pieces[piece_id].stack if piece_id in position.pieces else None)
            decks.add(position.stacks.get(command.id))
        position.play([command])
    now: dict[Key, Fact | None] = {}
    for piece_id in ids:
        piece = position.pieces.get(piece_id)
        now[piece_id] = _piece_fact(piece, position) if piece else None
        decks.add(piece.stack if piece else None)
    for deck in decks:
        if deck and deck.deck is not None:
            now[_deck_key(deck)] = _deck_fact(deck) if deck.members else None
    if SetProperty in map(type, commands):
        now.update(position.values.items() - meaning.items())
    changes = [Change(key, old, fact) for key, fact in now.items() if (old := meaning.get(key)) != fact]
    for key, _, new in changes:
        if new is None:
            del meaning[key]
        else:
            meaning[key] = new
    return changes, ids


def _deck_key(deck: Stack) -> DeckKey:
    return DeckKey(deck.deck or "", deck.own_map, deck.own_point)


def _deck_fact(deck: Stack) -> DeckFact:
    return DeckFact(deck.face_down, tuple(card.id for card in deck.members))


def _piece_fact(piece: Piece, position: Position) -> PieceFact | None:
    holder, deck = piece.stack or piece, piece.deck
    if (map_name := holder.own_map) is None:
        return None
    # How a player lays out a hand is their own affair.
    point = None if deck is None and position.is_private(map_name) else holder.own_point
    return _fact(sys.intern(piece.type), piece.head, map_name, point, deck)


@lru_cache(maxsize=4096)
def _fact(piece_type: str, head: str, map_name: str, point: Point | None, deck: str | None) -> PieceFact:
    """Most pieces stand still from log to log, so the logs share one fact for each."""
    name, features = _features(piece_type)
    links = split_chain(head) if features else []
    states = tuple(
        (feature, _state(feature[0], field(links, index)))
        for index, feature in features
        if deck is None or feature[0] != "obs"  # A deck turns its cards as it pleases.
    )
    return PieceFact(name, map_name, point, deck, states)


@lru_cache(maxsize=2048)
def _features(piece_type: str) -> tuple[str, tuple[tuple[int, Feature], ...]]:
    piece = Piece("", piece_type)
    seen = Counter[tuple[str, str]]()
    features = []
    for trait in piece.traits(*_SET_BY_PLAYERS):
        kind, name = trait.kind, trait.fields[0] if trait.kind == "PROP" else ""
        if kind in LAYERS:
            spec = layer(kind, trait.spec)
            if spec.follows:
                continue
            kind, name = "layer", spec.name
        features.append((trait.index, (kind, name, seen[kind, name])))
        seen[kind, name] += 1
    return piece.basic_name, tuple(features)


def _state(kind: str, state: str) -> str:
    if kind in ("obs", "hide"):
        return "shown" if state.partition(";")[0] in ("null", "") else "hidden"
    if kind == "layer":
        return state.partition(";")[0]
    return state.removesuffix(".0") if kind == "rotate" else state.strip()

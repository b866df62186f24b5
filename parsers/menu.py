"""A piece's right-click menu, and what each command does to the piece itself.

Only the piece's own traits are followed, and only as far as our expressions reach. What other pieces do is VASSAL's to
run.
"""

from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

import parsers.tokens as tokens
from parsers.destinations import Destination, deck_for, location_for
from parsers.expressions import evaluate, holds
from parsers.naming import Properties
from parsers.piece import Piece, cut_state
from parsers.position import Position
from parsers.traits import Trait, layer

_CTRL = "130"
_MOST_KEYS = 200
_MORE = ("placemark", "replace", "clone", "label", "obs", "hide", "translate", "pivot", "propertysheet", "table")
"""Traits whose commands do more than turn or send away a piece."""


class _Ear(NamedTuple):
    """A key that a trait listens to. `how` tells apart several of one trait."""

    name: str
    key: str
    trait: Trait
    how: str = ""


@dataclass(slots=True)
class Entry:
    name: str
    key: str
    """As VASSAL writes it: `68,130`, or `57400,0,GoHome`."""
    states: dict[int, str] = field(default_factory=dict)
    """New states for the piece's traits, by their indexes."""
    destination: Destination | None = None
    may_send: bool = False
    """Also where we cannot tell the destination."""
    deletes: bool = False
    sets: set[str] = field(default_factory=set)
    """The global properties that it changes."""
    counts: set[str] = field(default_factory=set)
    """Those of them that it adds to, and has not set first. The others are mostly the module's scratch."""
    markers: list[Trait] = field(default_factory=list)
    """The Place Marker traits that it sets off."""
    is_plain: bool = True
    """False where it may also ask a question, copy or replace the piece, or do to it what we cannot tell."""

    @property
    def takes_away(self) -> bool:
        return bool(self.destination or self.deletes)


def menu(piece: Piece, position: Position) -> list[Entry]:
    named = {ear.key: ear.name for ear in reversed(_ears(piece.type)) if ear.name}
    return [press(piece, key, position, name) for key, name in reversed(named.items())]


def press(piece: Piece, key: str, position: Position, name: str = "") -> Entry:
    """Neither the piece nor the position is changed."""
    pressing = _Press(piece, position, Entry(name, key))
    pressing.hear(_key(key))
    return pressing.entry


def changers(trait: Trait) -> Iterator[tuple[str, str, list[str]]]:
    """Of a dynamic or global property: each command's name, its key, and its kind with its arguments."""
    for command in filter(None, tokens.split(tokens.field(trait.fields, 2), ",")):
        name, key, how, *_ = [*tokens.split(command, ":"), "", ""]
        yield name, key, tokens.split(how, ",")


class _Press:
    def __init__(self, piece: Piece, position: Position, entry: Entry) -> None:
        self._first, self._piece, self._position, self.entry = piece, copy(piece), position, entry
        self._keys = 0

    def hear(self, key: str) -> None:
        """As in the engine: from the outside in, and then Trigger Actions from the inside out."""
        self._keys += 1
        ears = [ear for ear in _ears(self._piece.type) if _is_same(ear.key, key)] if self._keys < _MOST_KEYS else []
        for ear in ears:
            if ear.trait.kind != "macro":
                self._act(ear)
        for trait in dict.fromkeys(ear.trait for ear in reversed(ears) if ear.trait.kind == "macro"):
            test, loops = tokens.field(trait.fields, 3), tokens.field(trait.fields, 6) == "true"
            passes = holds(test, self._properties) if test.strip() else True
            if passes is None or loops:
                self._doubt(_keys(trait, 5))
            elif passes:
                for further in _keys(trait, 5):
                    self.hear(further)

    @property
    def _properties(self) -> Properties:
        return Properties(self._piece, self._position)

    def _doubt(self, keys: list[str]) -> None:
        """These keys may or may not be sent. That matters only if they would do something to this piece."""
        trial = _Press(self._piece, self._position, Entry("", ""))
        trial._keys = self._keys
        for key in keys:
            trial.hear(key)
        self._keys, found = trial._keys, trial.entry
        self.entry.sets |= found.sets
        self.entry.counts |= found.counts
        self.entry.may_send |= found.may_send
        self.entry.markers += found.markers
        self.entry.is_plain &= found.is_plain and not (found.states or found.takes_away)

    def _act(self, ear: _Ear) -> None:
        trait, entry = ear.trait, self.entry
        if trait.kind in ("sendto", "return"):
            found = (location_for if trait.kind == "sendto" else deck_for)(trait, self._piece, self._position)
            entry.destination, entry.may_send = found, True
            entry.is_plain &= found is not None
        elif trait.kind == "delete":
            entry.deletes = True
        elif trait.kind == "placemark":
            entry.markers.append(trait)
        elif trait.kind == "setprop":
            name, how = evaluate(trait.fields[0], self._properties) or trait.fields[0], tokens.split(ear.how, ",")[0]
            entry.counts |= {name} - entry.sets if how == "I" or name in ear.how else set()
            entry.sets.add(name)
            entry.is_plain &= how in ("P", "I")
            self._suppose(ear, name)
        elif (state := self._turned(ear, self._piece.state_of(trait))) is None:
            entry.is_plain = False
        else:
            entry.states[trait.index] = state
            if state == self._first.state_of(trait):
                del entry.states[trait.index]
            self._piece.head = cut_state(self._first.state_with(entry.states))[0]

    def _suppose(self, ear: _Ear, name: str) -> None:
        """A command often hands a number on to the next through a global property."""
        values = self._position.values
        for key in [key for key in values if key[1] == name]:
            if (value := self._turned(ear, values[key])) is not None:
                self._position = copy(self._position)
                self._position.values = self._position.values | {key: value}

    def _turned(self, ear: _Ear, state: str) -> str | None:
        trait = ear.trait
        if trait.kind in ("PROP", "setprop"):
            how, value, *_ = [*tokens.split(ear.how, ","), ""]
            given = evaluate(value, self._properties) if how in ("P", "I") else None
            return _increased(trait, state, given) if how == "I" and given is not None else given
        if trait.kind == "markmoved":
            return ear.how or str(state != "true").lower()
        if trait.kind != "emb2":
            return None
        spec = layer(trait.kind, trait.spec)
        level, count = spec.level(state), len(spec.images)
        if ear.how == "reset":
            level = tokens.number(evaluate(tokens.field(trait.fields, 11), self._properties), level)
        elif ear.how == "activate":
            level = -level
        else:
            wraps, further = tokens.field(trait.fields, 17) != "false", abs(level) + int(ear.how)
            level = ((further - 1) % count + 1 if wraps else max(1, min(further, count))) * (1 if level > 0 else -1)
        return f"{level}{''.join(state.partition(';')[1:])}"


def _increased(trait: Trait, state: str, by: str) -> str:
    is_numeric, low, high, wraps, *_ = [*tokens.split(tokens.field(trait.fields, 1), ","), "", "", ""]
    value, least, most = tokens.number(state) + tokens.number(by), tokens.number(low), tokens.number(high, 100)
    if is_numeric != "true" or most < least:
        return str(value)
    return str(least + (value - least) % (most - least + 1) if wraps == "true" else max(least, min(value, most)))


@lru_cache(maxsize=2048)
def _ears(piece_type: str) -> list[_Ear]:
    found = (ear for trait in Piece("", piece_type).all_traits() for ear in _of_trait(trait))
    return [ear._replace(key=key) for ear in found if (key := _key(ear.key))]


def _of_trait(trait: Trait) -> Iterator[_Ear]:
    f = [*trait.fields, *[""] * 30]
    if trait.kind == "macro":
        yield _Ear(f[1], f[2], trait)
        yield from (_Ear("", key, trait) for key in _keys(trait, 4))
    elif trait.kind in ("PROP", "setprop"):
        yield from (_Ear(name, key, trait, tokens.join(how, ",")) for name, key, how in changers(trait))
    elif trait.kind == "emb2":
        spec = layer(trait.kind, trait.spec)
        keys = f[26:29] if tokens.number(f[24]) else [f[n] and f"{ord(f[n][0])},{f[n - 1]}" for n in (2, 5, 8)]
        yield from [_Ear(f[0], keys[0], trait, "activate")] * spec.can_be_off
        turns = (_Ear(f[3], keys[1], trait, "+1"), _Ear(f[6], keys[2], trait, "-1"), _Ear(f[9], f[10], trait, "reset"))
        yield from () if spec.follows else turns
    elif trait.kind == "markmoved":
        yield from (_Ear("", f[n], trait, how) for n, how in ((4, ""), (8, "true"), (10, "false")))
    elif trait.kind in ("label", "obs", "hide"):
        yield _Ear("", f[0], trait)
    elif trait.kind in ("sendto", "return", "delete", *_MORE):
        yield _Ear(f[0], f[1], trait)


def _keys(trait: Trait, index: int) -> list[str]:
    text = tokens.field(trait.fields, index)
    return [key for part in (tokens.split(text, ",") if "," in text else text) if (key := _key(part))]


def _key(text: str) -> str:
    """Old modules give only a letter, which goes with Ctrl."""
    return text if "," in text else f"{ord(text[0])},{_CTRL}" if text else ""


def _is_same(one: str, other: str) -> bool:
    return _stroke(one) == _stroke(other)


@lru_cache(maxsize=4096)
def _stroke(key: str) -> object:
    """A named key goes by its name. Java has two bits for each of Shift, Ctrl, Meta and Alt."""
    code, mask, name = [*key.split(",", 2), "", ""][:3]
    return name or (code, (tokens.number(mask) | tokens.number(mask) >> 6) & 15)

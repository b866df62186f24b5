"""What a module's start-up commands may change as a file opens, before any log has begun.

We follow their key strokes through traits and buttons, and take every condition to hold.
That errs towards excusing a change, never towards accusing a player.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache

from bridge.mail.differences import Difference
from parsers import Module, Piece, Position
from parsers.archive import Element, kind
from parsers.tokens import field as token
from parsers.traits import Trait

_STROKE = re.compile(r"(?<![\d.])(\d+)\\*,(\d+)(?:\\*,((?!\d+\\*,\d)[^,:;\\]+))?")
_RELAYS = {
    "macro": ((2, 4), (5, 7, 8)),
    "globalkey": ((1,), (2,)),
    "globalhotkey": ((1,), (2,)),
    "placemark": ((1,), (7,)),
    "replace": ((1,), (7,)),
}
"""The fields of a trait that it listens to, and those that it sends."""
_EFFECTS = {
    **dict.fromkeys(("emb2", "emb", "PROP", "label", "obs", "hide", "rotate", "propertysheet"), ("changed",)),
    **dict.fromkeys(("sendto", "return", "translate", "pivot"), ("moved", "changed")),
    **dict.fromkeys(("placemark", "clone"), ("added",)),
    "delete": ("removed",),
    "replace": ("removed", "added"),
}
_ANY = "*"


@dataclass(slots=True, frozen=True)
class _Listener:
    hears: frozenset[str]
    sends: frozenset[str]
    effects: frozenset[tuple[str, str]]
    """What may happen, and to which property, deck or kind of piece."""


@dataclass(slots=True)
class Startup:
    effects: set[tuple[str, str]] = field(default_factory=set)
    types: dict[str, str] = field(default_factory=dict)

    def may_explain(self, difference: Difference) -> bool:
        subjects = (_ANY, difference.subject, self.types.get(difference.subject))
        return any((difference.what, subject) in self.effects for subject in subjects)


def follow_startup(module: Module | None, *positions: Position, new_game: bool) -> Startup:
    commands = module.components("StartupGlobalKeyCommand") if module else []
    waiting = [
        stroke
        for command in commands
        if new_game or command.get("whenToApply") != "startOfGameOnly"
        for key in ["globalHotkey" if command.get("hotkeyOrKeyCommand") == "sendHotkey" else "hotkey"]
        for stroke in _strokes(command.get(key, ""))
    ]
    if module is None or not waiting:
        return Startup()
    startup = Startup(types={piece.id: piece.type for position in positions for piece in position.pieces.values()})
    on_move = _strokes(*(game_map.element.get("moveKey", "") for game_map in module.maps.values()))
    listeners = defaultdict(list)
    # A marker may be placed, do its work and delete itself, all between the two positions.
    for piece_type in {*startup.types.values(), *(slot.piece.type for slot in module.catalogue.slots)}:
        for listener in _of_piece(piece_type, on_move):
            for stroke in listener.hears:
                listeners[stroke].append(listener)
    for listener in _of_components(module, on_move):
        for stroke in listener.hears:
            listeners[stroke].append(listener)
    while waiting:
        for listener in listeners.pop(waiting.pop(), []):
            startup.effects |= listener.effects
            waiting += listener.sends
    return startup


@lru_cache(maxsize=2048)
def _of_piece(piece_type: str, on_move: frozenset[str]) -> list[_Listener]:
    found = (_of_trait(trait, piece_type, on_move) for trait in Piece("", piece_type).all_traits())
    return [listener for listener in found if listener and listener.hears]


def _of_trait(trait: Trait, piece_type: str, on_move: frozenset[str]) -> _Listener | None:
    effects = {(what, _ANY if what == "added" else piece_type) for what in _EFFECTS.get(trait.kind, ())}
    if trait.kind in _RELAYS:
        fields = trait.fields
        hears, sends = (_strokes(*(token(fields, n) for n in side)) for side in _RELAYS[trait.kind])
        return _Listener(hears, sends, frozenset(effects))
    if trait.kind == "setprop":
        name = trait.fields[0]
        effects.add(("property", _ANY if "$" in name or "{" in name else name))
    elif trait.kind == "setpieceprop":
        effects.add(("changed", _ANY))
    if not effects:
        return None
    moves = ("moved", piece_type) in effects
    return _Listener(_strokes(trait.spec), on_move if moves else frozenset(), frozenset(effects))


def _of_components(module: Module, on_move: frozenset[str]) -> Iterator[_Listener]:
    for element in module.root.iter("*"):
        name = kind(element)
        if name == "ChangePropertyButton":
            owner = next(element.iterancestors()).get("name", "")
            yield _Listener(_attributes(element, ["hotkey"]), frozenset(), frozenset({("property", owner)}))
        elif name == "DoActionButton":
            sends = _attributes(element, ["hotkeys", "preLoopKey", "postLoopKey"])
            yield _Listener(_attributes(element, ["hotkey"]), sends, frozenset())
        elif name.endswith(("GlobalKeyCommand", "MassKeyCommand")):
            hears = _attributes(element, ["buttonHotkey", "deckHotkey"])
            yield _Listener(hears, _attributes(element, ["hotkey"]), frozenset())
        elif name == "DrawPile" or (name.startswith("Deck") and name.endswith("KeyCommand")):
            pile = next((e for e in (element, *element.iterancestors()) if kind(e) == "DrawPile"), element)
            deck = pile.get("name", "")
            keys = [str(key) for key in element.attrib if "otkey" in str(key)]
            sending = [key for key in keys if "reshuffle" in key or name == "DeckSendKeyCommand"]
            turning = frozenset({("deck_reordered", deck), ("deck_turned", deck)})
            yield _Listener(_attributes(element, keys), frozenset(), turning)
            yield _Listener(_attributes(element, sending), on_move, frozenset({("moved", _ANY)}))


def _attributes(element: Element, keys: Iterable[str]) -> frozenset[str]:
    return _strokes(*(element.get(key, "") for key in keys))


def _strokes(*texts: str) -> frozenset[str]:
    """A named stroke goes by its name; its code differs from one piece to the next."""
    return frozenset(name or f"{code},{mask}" for text in texts for code, mask, name in _STROKE.findall(text))

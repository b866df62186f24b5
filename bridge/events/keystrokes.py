"""Which key strokes a module's traits and buttons listen to, and what they then do."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from parsers import Module, Piece
from parsers.archive import Element, kind
from parsers.tokens import field, split
from parsers.traits import Trait

ANY = "*"
BUTTONS = "buttons"

_STROKE = re.compile(r"(?<![\d.])(\d+)\\*,(\d+)(?:\\*,((?!\d+\\*,\d)[^,:;\\]+))?")
_EFFECTS = {
    **dict.fromkeys(("emb2", "emb", "PROP", "label", "obs", "hide", "rotate", "propertysheet"), ("changed",)),
    **dict.fromkeys(("sendto", "return", "translate", "pivot"), ("moved", "changed")),
    **dict.fromkeys(("placemark", "clone"), ("added",)),
    "delete": ("removed",),
    "replace": ("removed", "added"),
}


class Marked(NamedTuple):
    """The pieces whose property has this value."""

    name: str
    value: str


class Signal(NamedTuple):
    stroke: str
    to: str | Marked
    """A type of piece, `ANY` piece, or the `BUTTONS`."""


class Listener(NamedTuple):
    hears: list[str]
    sends: list[Signal]
    effects: set[tuple[str, str]]
    """What may happen, and to which property, deck or type of piece."""


def of_startup(command: Element) -> list[Signal]:
    if command.get("hotkeyOrKeyCommand") == "sendHotkey":
        return signals(BUTTONS, command.get("globalHotkey", ""))
    return signals(_audience(command.get("target", "")), command.get("hotkey", ""))


@lru_cache(maxsize=2048)
def of_piece(piece_type: str, module: Module) -> list[Listener]:
    return [found for trait in Piece("", piece_type).all_traits() if (found := _of_trait(trait, piece_type, module))]


def _of_trait(trait: Trait, own: str, module: Module) -> Listener | None:
    effects = {(what, ANY if what == "added" else own) for what in _EFFECTS.get(trait.kind, ())}
    if not effects and trait.kind not in ("macro", "globalkey", "globalhotkey", "setprop", "setpieceprop"):
        return None
    f = [*trait.fields, *[""] * 12]
    match trait.kind:
        case "macro":
            return Listener(strokes(f[2], f[4]), signals(own, f[5], f[7], f[8]), effects)
        case "globalkey":
            return Listener(strokes(f[1]), signals(_audience(f[11]), f[2]), effects)
        case "globalhotkey":
            return Listener(strokes(f[1]), signals(BUTTONS, f[2]), effects)
        case "placemark" | "replace":
            return Listener(strokes(f[1]), signals(_placed(trait, module), f[7]), effects)
        case "setprop":
            effects = {("property", f[0] if _is_literal(f[0]) else ANY)}
        case "setpieceprop":
            effects = {("changed", ANY)}
    return Listener(strokes(trait.spec), _on_move(own, module) if ("moved", own) in effects else [], effects)


def of_buttons(module: Module) -> Iterator[Listener]:
    for element in module.root.iter("*"):
        name = kind(element)
        if name == "ChangePropertyButton":
            owner = next(element.iterancestors()).get("name", "")
            yield Listener(_keys(element, ["hotkey"]), [], {("property", owner)})
        elif name == "DoActionButton":
            sends = signals(BUTTONS, *(element.get(key, "") for key in ("hotkeys", "preLoopKey", "postLoopKey")))
            yield Listener(_keys(element, ["hotkey"]), sends, set())
        elif name.endswith(("GlobalKeyCommand", "MassKeyCommand")):
            sends = signals(_audience(element.get("target", "")), element.get("hotkey", ""))
            yield Listener(_keys(element, ["buttonHotkey", "deckHotkey"]), sends, set())
        elif name == "DrawPile" or (name.startswith("Deck") and name.endswith("KeyCommand")):
            pile = next((e for e in (element, *element.iterancestors()) if kind(e) == "DrawPile"), element)
            keys = [key for key in map(str, element.attrib) if "otkey" in key]
            turning = {(what, pile.get("name", "")) for what in ("deck_reordered", "deck_turned")}
            yield Listener(_keys(element, keys), [], turning)
            sending = [key for key in keys if "reshuffle" in key or name == "DeckSendKeyCommand"]
            yield Listener(_keys(element, sending), [], {("moved", ANY)})


def _placed(trait: Trait, module: Module) -> str:
    """Who hears the key that follows Place Marker. A piece of the palette is named too loosely to trust."""
    marker = module.catalogue.marker(trait) if field(trait.fields, 2).startswith("+/") else None
    is_known = marker is not None and any(slot.piece.type == marker.type for slot in module.catalogue.slots)
    return marker.type if marker and is_known else ANY


def _audience(target: str) -> str | Marked:
    """Of a Global Key Command's ways to choose pieces, we trust only a plain Fast Match on a property."""
    is_on, name, value, comparison = (field(split(target, "|"), index) for index in range(10, 14))
    is_plain = (is_on, comparison) == ("true", "EQUALS") and _is_literal(name + value) and value not in ("", "false")
    return Marked(name, value) if is_plain else ANY


def _is_literal(text: str) -> bool:
    return "$" not in text and "{" not in text


def _on_move(to: str, module: Module) -> list[Signal]:
    return signals(to, *(game_map.element.get("moveKey", "") for game_map in module.maps.values()))


def signals(to: str | Marked, *texts: str) -> list[Signal]:
    return [Signal(stroke, to) for stroke in strokes(*texts)]


def _keys(element: Element, attributes: Iterable[str]) -> list[str]:
    return strokes(*(element.get(attribute, "") for attribute in attributes))


def strokes(*texts: str) -> list[str]:
    """A named stroke goes by its name; its code differs from one piece to the next."""
    return [name or f"{code},{mask}" for text in texts for code, mask, name in _STROKE.findall(text)]

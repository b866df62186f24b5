"""The chance in a module beside its dice buttons: `Random()` in an expression, and layers that turn at random."""

import re
import sys
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from bridge.events.keystrokes import strokes
from parsers import Module, Piece
from parsers.archive import kind
from parsers.menu import changers
from parsers.reports import RANDOM, die_sides, patterns
from parsers.tokens import field
from parsers.traits import Trait, layer

_RANDOM_LAYER = re.compile(r";(?:true|false);[^;\t]*;\d+,\d+[^;\t]*;[^;\t]*;(?:true|false);")
_OWN_DICE = re.compile(r"(?i)dice|die(?![a-z])|random|roller")
_MOST_SIDES = 100
_DEEPEST = 6
"""Triggers that set off triggers are followed so far."""


class Report(NamedTuple):
    """One that tells a roll."""

    patterns: list[re.Pattern[str]]
    sides: int | None


class Lot(NamedTuple):
    """A state that chance sets: of the trait at this index, or else of a global property."""

    name: str
    trait: int | None
    sides: int | None
    """None where it is not plainly a die."""
    is_by_hand: bool = False
    """It can also be set otherwise, so that a change may be no roll."""


class Chance(NamedTuple):
    reports: list[Report] = []
    lots: list[Lot] = []
    unfollowed: list[str] = []


def of_piece(piece_type: str) -> Chance:
    return _of_piece(sys.intern(piece_type))


@lru_cache(maxsize=4096)
def _of_piece(piece_type: str) -> Chance:
    if "Random" not in piece_type and not _RANDOM_LAYER.search(piece_type):
        return Chance()
    traits = list(Piece("", piece_type).all_traits())
    found, rolling = Chance([], [], []), dict[str, str]()
    for trait in traits:
        if lot := _lot(trait, traits, rolling):
            found.lots.append(lot)
        elif trait.kind == "report":
            found.reports.extend(_calling(field(trait.fields, 1)))
        elif trait.kind in ("macro", "globalkey", "calcProp", "label") and RANDOM.search(trait.spec):
            found.unfollowed.append("a trait that calls Random()")
    found.reports.extend(_telling(traits, rolling))
    return found


@lru_cache(maxsize=8)
def of_module(module: Module) -> Chance:
    found = Chance([report for text in module.translations for report in _calling(text)], [], [])
    for element in module.root.iter("*"):
        if not str(element.tag).startswith(("VASSAL.", "VASL.")) and _OWN_DICE.search(kind(element)):
            found.unfollowed.append(f"its own code {kind(element)}")
        for key, text in ((str(key), text) for key, text in element.items() if "Random" in text):
            if "format" in key.lower():
                found.reports.extend(_calling(text))
            elif kind(element) == "ChangePropertyButton" and RANDOM.search(text):
                owner = next(element.iterancestors())
                found.lots.append(Lot(owner.get("name", ""), None, _die(text), len(owner) > 1))
            elif RANDOM.search(text):
                found.unfollowed.append(f"Random() in {element.get('name') or kind(element)}")
    return found


def _calling(report_format: str) -> Iterator[Report]:
    if report_format.lstrip().startswith("{") and (sides := die_sides(report_format)):
        yield Report(patterns(report_format), sides[0] if len(sides) == 1 else None)


def _die(expression: str) -> int | None:
    """A toss of two is as often a choice between two sounds."""
    return next((sides for sides in die_sides(expression) if sides and 2 < sides <= _MOST_SIDES), None)


def _lot(trait: Trait, traits: list[Trait], rolling: dict[str, str]) -> Lot | None:
    """Adds each key that rolls a die to `rolling`, with its menu command."""
    f = trait.fields
    if trait.kind == "emb2" and field(f, 19) and not (spec := layer(trait.kind, trait.spec)).follows:
        rolling.update(dict.fromkeys(strokes(f[19]) if field(f, 20) else (), field(f, 20)))
        is_by_hand = not field(f, 20) or any(field(f, key) for key in (5, 8, 10, 27, 28)) or spec.can_be_off
        return Lot(spec.name or "a layer", trait.index, len(spec.images), is_by_hand)
    if trait.kind not in ("PROP", "setprop") or not RANDOM.search(trait.spec):
        return None
    ways = [(name, key, ",".join(how[1:])) for name, key, how in changers(trait)]
    dice = [(name, key, sides) for name, key, text in ways if (sides := _die(text))]
    if not dice and any(other.kind in ("sendto", "translate") and f[0] in other.spec for other in traits):
        return None  # It only keeps pieces from landing on one another.
    rolling.update((stroke, name) for name, key, _ in dice for stroke in strokes(key))
    is_plain = all(re.fullmatch(r'\{?(Random\([\d,]+\)|0?|"")\}?', text.replace(" ", "")) for _, _, text in ways)
    return Lot(f[0], trait.index if trait.kind == "PROP" else None, dice[0][2] if dice else None, not is_plain)


def _telling(traits: list[Trait], rolling: dict[str, str]) -> Iterator[Report]:
    """The reports on a key that rolls, on that of a trigger that sends one, and on those that follow from it."""
    triggers = [[*trait.fields, *[""] * 9] for trait in traits if trait.kind == "macro"]
    after: dict[str, str] = {}
    for f in triggers * min(len(triggers), _DEEPEST) if rolling else ():
        heard, sent = strokes(f[2], f[4]), strokes(f[7], f[5], f[8])
        if first := next((n + 1 for n, stroke in enumerate(sent) if stroke in rolling), 0):
            rolling = rolling | dict.fromkeys(heard, f[1])
        after |= dict.fromkeys(sent[first:] if first or after.keys() & {*heard} else (), "")
    keys = after | rolling
    for trait in (trait for trait in traits if trait.kind == "report"):
        heard, text = strokes(trait.fields[0]), field(trait.fields, 1)
        for command in {keys[stroke] for stroke in heard if stroke in keys}:
            # A report on other keys too tells a roll only by the name of the command.
            if keys.keys() >= {*heard} or (command and "menuCommand" in text):
                known = patterns(text, {"menuCommand": command} if command else {})
                yield Report([one for one in known if _tells_more_than_who(one)], None)


def _tells_more_than_who(pattern: re.Pattern[str]) -> bool:
    return bool(pattern.groupindex.keys() - {"player", "side", "location"})

"""From a line of chat to a declaration or a choice."""

import re
from collections.abc import Mapping
from typing import Any

from bridge.games.toi.declarations import Decision, Shot
from bridge.model.actions import NearMiss
from bridge.model.phrases import SMALL_WORDS, understand
from bridge.model.rulebook import Rulebook
from bridge.model.table import Hex
from bridge.model.vocabulary import Vocabulary
from bridge.text.words import Lexicon, Token, terms

_VERBS = {
    **{"fire": ("firing", "shoot", "concentrated fire", "attack"), "op fire": ("opportunity fire", "opp fire")},
    **{"assault": (), "lose": ("remove", "casualty", "casualties"), "retreat": (), "advance": ()},
}
_KEYWORDS = {
    **{"at": ("on", "vs", "into", "to", "against"), "with": ("+", "supported by", "support"), "from": (), "#": ()},
    **{"suppressive": ("suppress", "suppression", "sup", "supp"), "normal": (), "only": (), "cover": (), "all": ()},
    **{"moving": ("move", "movement", "f m"), "spotter": ("spotted by",)},
}
_STATES = ("wire", "mines", "smoke", "entrenchment", "pillbox", "tank trap")
_SHAPE = re.compile(r"(?i)(?:op fire|fire|assault) +(\S*\d) +at +(\S*\d)(?: .*)?")
_FIRER_STATES = ("wire", "mines")


class Grammar:
    def __init__(self, rules: Rulebook, vocabulary: Vocabulary, hexes: Mapping[str, Hex]) -> None:
        kinds = vocabulary.kinds
        units = [
            (name, [n for n in kinds[name].names if n not in ("truck", "half track")]) for name in rules.under("units")
        ]
        plain = [
            (word, ()) for word in ("squad", "vehicle", "tank", "half-track", "truck", "flamethrower", "anti-tank")
        ]
        ground = [(name, vocabulary.terrain[name]) for name in rules.under("terrain")]
        self._lexicon = Lexicon(
            [
                *terms("hex", ((name, place.names) for name, place in hexes.items())),
                *terms("verb", _VERBS.items()),
                *terms("word", _KEYWORDS.items()),
                *terms("figure", [*vocabulary.figures.items(), ("crew", ())]),
                *terms("unit", [*units, *plain]),
                *terms("state", ((name, kinds[name].names) for name in _STATES)),
                *terms("terrain", ground),
                *terms("side", vocabulary.sides.items()),
                *terms("flag", ((name, ()) for name in rules.under("house"))),
                *terms("filler", ((word, ()) for word in ("in", "hex", "target", "is"))),
                *SMALL_WORDS,
            ]
        )

    def parse(self, text: str, side: str | None) -> Shot | Decision | NearMiss | None:
        said = understand(text, self._lexicon, lambda tokens: _read(tokens, side))
        if said is None and (shaped := _SHAPE.fullmatch(text[:100].strip())):
            for name in shaped.groups():
                if [token.get("hex") is None for token in self._lexicon.scan(name.lower())] != [False]:
                    return NearMiss(hint=f"this map has no hex {name}; did you mean another?", is_typo=True)
        return said


def _read(tokens: list[Token], side: str | None) -> Shot | Decision | None:
    verbs = [verb for token in tokens if (verb := token.get("verb"))]
    if verbs[:1] in (["lose"], ["retreat"], ["advance"]):
        return _decision(tokens, side) if tokens[0].get("verb") else None
    # "fire C3 at F3, suppressive fire" has its verb twice.
    modes = (
        set(verbs) - {"fire"} or set(verbs) or {"fire" for token in tokens[:1] if token.get("word") == "suppressive"}
    )
    if len(modes) != 1 or not modes <= {"fire", "op fire", "assault"}:
        return None
    return _shot(tokens, {"mode": modes.pop(), "side": side})


def _shot(tokens: list[Token], fields: dict[str, Any]) -> Shot | None:
    """Words about a unit go to the hex before them, or to the next one if they follow `at` or `with`."""
    pointers: dict[str, list[dict[str, Any]]] = {"": [], "from": [], "at": [], "with": [], "spotter": []}
    firer: dict[str, Any] = {}
    target: dict[str, Any] = {}
    current: dict[str, Any] = {}
    role = expects = ""
    for token in _with_only_joined(tokens):
        word = token.get("word")
        is_supporter = any(current is pointer for pointer in pointers["with"])
        if expects:
            if not (number := token.text if token.text.isdecimal() else token.get("number")):
                return None
            (current if expects == "number" else fields)[expects], expects = int(number[:2]), ""
        elif token.get("hex"):
            current = {} if "hexes" in current else current
            current["hexes"] = tuple(term.value for term in token.terms if term.category == "hex")
            pointers[role].append(current)
            role = role if role == "with" else ""
        elif word in pointers:
            role, current = word, {}
        elif word in ("#", "cover"):
            expects = "number" if word == "#" else word
        elif word == "only":
            figures = tuple(term.value for term in token.terms if term.category == "figure")
            (current if is_supporter else firer).update(only=figures, most=token.get("number"))
        elif number := token.get("number"):
            current["number"] = int(number)
        elif word in ("suppressive", "moving"):
            fields[word] = True
        elif name := token.get("figure") or token.get("unit"):
            current.setdefault("words", []).append(name)
        elif state := token.get("state"):
            is_firers = is_supporter or any(current is pointer for pointer in (*pointers["from"], *pointers[""][:1]))
            owner = (
                current
                if is_firers and state in (*_FIRER_STATES, "smoke")
                else firer
                if state in _FIRER_STATES
                else target
            )
            owner.setdefault("states", []).append(state)
        elif flag := token.get("flag"):
            fields["flags"] = {*fields.get("flags", ()), flag}
        elif terrain := token.get("terrain"):
            fields["terrain"] = terrain
        elif token.get("side") and not any(pointers.values()) and role != "at":
            fields["side"] = token.get("side")
    if "hexes" not in current:  # `with flamethrower` names no other hex, so it is about the firer.
        firer["words"] = current.get("words", [])
    return None if expects else _with_roles(pointers, firer, target, fields)


def _with_roles(
    pointers: dict[str, list[dict[str, Any]]], firer: dict[str, Any], target: dict[str, Any], fields: dict[str, Any]
) -> Shot | None:
    """A hex with no word before it is the firer; with a firer named, it is the target, or else a supporter."""
    bare, supporters = pointers[""], pointers["with"]
    if not pointers["from"] and (bare or supporters):
        pointers["from"].append((bare or supporters).pop(0))
    if not pointers["at"] and len(bare) == 1:
        pointers["at"].append(bare.pop())
    if len(pointers["from"]) != 1 or len(pointers["at"]) != 1 or len(pointers["spotter"]) > 1:
        return None
    lead = pointers["from"][0]
    lists = {name: [*lead.get(name, ()), *firer.get(name, ())] for name in ("words", "states")}
    named = {"lead": lead | firer | lists, "target": pointers["at"][0] | target, "supporters": [*bare, *supporters]}
    return Shot.model_validate(fields | named | {"spotter": next(iter(pointers["spotter"]), None)})


def _with_only_joined(tokens: list[Token]) -> list[Token]:
    """`2 regulars only` and `only the crew` each become one token."""
    joined: list[Token] = []
    for token in tokens:
        last = joined[-1] if joined else Token("", ())
        if token.get("word") == "only":
            while joined and joined[-1].get("figure"):
                token = token._replace(terms=(*joined.pop().terms, *token.terms))
            if token.get("figure") and len(joined) > 1 and joined[-1].get("number") and not joined[-2].get("word"):
                token = token._replace(terms=(*joined.pop().terms, *token.terms))
        elif (
            last.get("word") == "only"
            and last.terms[0].category == "word"
            and (token.get("figure") or token.get("number"))
        ):
            token = last._replace(terms=(*joined.pop().terms, *token.terms))
        joined.append(token)
    return joined


def _decision(tokens: list[Token], side: str | None) -> Decision | None:
    verb = tokens[0].get("verb")
    figures: list[str] = []
    hexes: list[str] = []
    count = 1
    for token in tokens[1:]:
        if token.get("hex"):
            hexes += [term.value for term in token.terms if term.category == "hex"]
        elif verb == "lose" and (figure := token.get("figure")):
            figures, count = [*figures, *[figure] * count], 1
        elif verb == "lose" and (number := token.get("number")):
            count = min(int(number), 12)
        elif token.get("word") not in ("at", "with", "all", "from") and token.get("unit") != "squad":
            return None
    if (verb == "lose" and not figures) or (verb == "retreat" and not hexes):
        return None
    if figures[-1:] == ["crew"] and figures[-2:-1] in (["machine gun"], ["mortar"]):
        figures.pop()
    everyone = any(token.get("word") == "all" for token in tokens)
    return Decision.model_validate(
        {"verb": verb, "side": side, "figures": figures, "hexes": hexes, "everyone": everyone}
    )

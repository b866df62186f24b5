"""From a line of chat to a declaration or a choice."""

from collections.abc import Mapping
from typing import Any

from bridge.games.abb.declarations import ENEMIES, GERMAN, MODERATES, REDS, RUSSIAN, SENATE, Coordinate, Decision, Order
from bridge.model.actions import NearMiss
from bridge.model.phrases import SMALL_WORDS, understand
from bridge.model.rulebook import Rulebook
from bridge.model.vocabulary import Vocabulary
from bridge.text.words import Lexicon, Token, terms

_KEYWORDS = {
    **{"attack": ("attacking", "atk"), "engage": ("engaging",), "retreat": ("retreating",), "coordinate": ()},
    **{"vs": ("v", "versus", "against"), "with": ("using",), "without": ("leave", "leaving", "no"), "from": ()},
    **{"by train": ("by rail", "via train"), "+": ("plus",), "both": (), "only": (), "cell": ("guards",)},
    **{"capabilities": (), "resources": ("res", "strength")},
}
_FLAGS = {"free": ("event",), "half": (), "bot": ("np",), "alone": (), "coordinated": ()}
_FILLER = ("to", "in", "at", "on", "into", "troops", "let", "them", "all", "for", "province", "town", "command")


class Grammar:
    def __init__(self, rules: Rulebook, vocabulary: Vocabulary, aliases: Mapping[str, str]) -> None:
        self._capabilities = tuple(rules.under("capabilities"))
        spaces = [
            *vocabulary.spaces.items(),
            *((space, (name,)) for name, space in aliases.items() if space in vocabulary.spaces),
        ]
        sides = {REDS: (), SENATE: ("whites",), MODERATES: (), GERMAN: ("germany",), RUSSIAN: ()}
        entries = [
            *terms("word", _KEYWORDS.items()),
            *terms("flag", (_FLAGS | dict.fromkeys(rules.under("house"), ())).items()),
            *terms("space", spaces),
            *terms("side", sides.items()),
            *terms("capability", ((name, vocabulary.kinds[name].names) for name in self._capabilities)),
            *terms("filler", ((word, ()) for word in _FILLER)),
            *SMALL_WORDS,
        ]
        self._lexicon = Lexicon(entries, shortest_abbreviation=2)

    def parse(self, text: str, side: str | None) -> Order | Coordinate | Decision | NearMiss | None:
        return understand(text, self._lexicon, lambda tokens: self._read(tokens, side))

    def _read(self, tokens: list[Token], speaker: str | None) -> Order | Coordinate | Decision | None:
        said = [token.get("word") for token in tokens]
        if said[-1] == "coordinate" and all(token.get("side") for token in tokens[:-1]):
            return Coordinate(side=tokens[0].get("side") or speaker)
        cut = next((n for n, word in enumerate(said) if word in ("engage", "retreat")), len(tokens))
        decision = _decision(tokens[cut:]) if tokens[cut:] else None
        if cut == 0 or (tokens[cut:] and decision is None):
            return decision
        if said[:cut].count("attack") != 1:
            return None
        fields = self._order(tokens[:cut], speaker)
        if fields is None or "space" not in fields:
            return None
        return Order(**{"side": speaker, "decision": decision} | fields)

    def _order(self, tokens: list[Token], speaker: str | None) -> dict[str, Any] | None:
        """`mode` is the last word such as `with` or `from`, and `count` a number that waits for its noun."""
        fields: dict[str, Any] = {}
        mode, count = "", None

        def add(name: str, *values: str) -> None:
            fields[name] = (*fields.get(name, ()), *values)

        for token in tokens:
            word, side, space = token.get("word"), token.get("side"), token.get("space")
            if number := token.get("number"):
                if count is not None or (mode == "+" and "extra" in fields):
                    return None
                if mode == "+":
                    fields["extra"], mode = int(number), ""
                else:
                    count = int(number)
            elif word == "cell" and count is not None:
                fields["cells"], count = count, None
            elif word == "resources":
                fields["extra"], count = fields.get("extra", 0) + (count or 0), None
            elif space:
                if fields.setdefault("origin" if mode == "from" else "space", space) != space:
                    return None
                mode = ""
            elif side and mode == "without":
                mode = ""
            elif side and (mode == "with" or count is not None or (side, speaker) == (RUSSIAN, REDS)):
                fields["allies"], fields["ally_count"], count = side, count, None
            elif side and (mode in ("vs", "attack") or ("space" in fields and side in ENEMIES.get(speaker or "", ()))):
                add("versus", side)
            elif side:
                fields["side"] = side
            elif word == "both":
                add("versus", SENATE, GERMAN)
            elif capability := token.get("capability"):
                add("left" if mode == "without" else "taken", *[capability] * min(count or 1, 9))
                fields["by_train"], count = fields.get("by_train") or (capability == "Train" and not mode), None
            elif word == "capabilities" and mode == "without":
                fields["taken"] = ("Train",)
            elif flag := token.get("flag") or (word == "coordinate" and "coordinated"):
                add("flags", flag)
            elif word == "by train":
                fields["by_train"] = True
            elif word in ("vs", "with", "without", "from", "+", "attack"):
                if mode == "without" and not (fields.get("left") or "taken" in fields):
                    return None  # "No attack in Tampere"
                mode = word
            elif word not in ("only", "cell"):
                return None
        if count is not None and mode == "with" and "cells" not in fields:
            fields["cells"], count = count, None
        if count is not None and "extra" not in fields:  # `attack Tampere 2`: the plus is punctuation too.
            fields["extra"], count = count, None
        if fields.get("taken") == ("Train",) and not any(t.get("word") in ("only", "capabilities") for t in tokens):
            del fields["taken"]  # `with a train` says how they travel, not what stays behind.
        fields["by_train"] = bool(fields.get("by_train") or "origin" in fields)
        return fields if count is None else None


def _decision(tokens: list[Token]) -> Decision | None:
    retreat = tokens[0].get("word") == "retreat"
    numbers = [int(number) for token in tokens if (number := token.get("number"))]
    spaces = [space for token in tokens if (space := token.get("space"))]
    spare = sum(token.get("word") in ("cell", "only") for token in tokens)
    if len(numbers) > 1 or len(spaces) > retreat or 1 + len(numbers) + len(spaces) + spare != len(tokens):
        return None
    return Decision(retreat=retreat, to=next(iter(spaces), None), count=next(iter(numbers), None))

"""What one of a module's names says, in a game's words."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property

from bridge.binding.numbers import SPELT
from bridge.binding.profile import IGNORE, Profile
from bridge.model.vocabulary import Vocabulary
from bridge.text.words import Term, Token, fold

_DECISIVE = ("kind", "figure", "track", "terrain", "scenery", "card", "stranger")
_DENIALS = ("not", "no", "non", "un")
_FACTORS = re.compile(r"(?<![^\W_])\d{1,2}(-\d{1,2}){1,2}(?![^\W_])|^\d+/")
"""What is printed on a counter and counts nothing: its factors, as 4-6-7, or its company, as 2/Rifles."""
_LONGEST_NAME = 200
_LONGEST_WORD = 40


@dataclass(frozen=True)
class Meaning:
    text: str
    tokens: tuple[Token, ...]
    is_given: bool = False
    """By the profile."""

    def all(self, category: str) -> list[str]:
        return list(self._values.get(category, ()))

    def get(self, category: str) -> str | None:
        return next(iter(self._values[category])) if category in self._values else None

    @cached_property
    def _values(self) -> dict[str, dict[str, None]]:
        found: dict[str, dict[str, None]] = {}
        for term in (term for token in self.tokens for term in token.terms):
            found.setdefault(term.category, {})[term.value] = None
        return found

    def plus(self, *tokens: Token) -> "Meaning":
        return Meaning(self.text, (*self.tokens, *tokens), self.is_given)

    @cached_property
    def leftover(self) -> int:
        """The words that we do not know."""
        return sum(not token.terms and len(token.text) > 1 and token.text not in SPELT for token in self.tokens)

    @property
    def is_exact(self) -> bool:
        return not self.leftover and all(token.is_exact for token in self.tokens)

    @property
    def is_image(self) -> bool:
        return self.text.lower().endswith((".png", ".gif", ".jpg", ".jpeg", ".svg"))

    @property
    def is_faint(self) -> bool:
        """It says scenery, but only by words that are filler too, as `Pawn` and `Target` are."""
        return bool(self.get("scenery")) and all(token.get("filler") for token in self.tokens if token.get("scenery"))

    @property
    def is_decisive(self) -> bool:
        return any(map(self._values.__contains__, _DECISIVE))


class Dictionary:
    """A game's vocabulary, with a profile laid over it."""

    def __init__(self, vocabulary: Vocabulary, profile: Profile, hunches: Mapping[str, str]) -> None:
        """`hunches` are guesses at what the names of pieces and faces mean."""
        self.hunches = hunches
        self.vocabulary = vocabulary
        self.profile = profile
        self._known: dict[tuple[str, str], Meaning] = {}
        self._guesses: dict[str, list[Token]] = {}

    def __call__(self, section: str, name: str) -> Meaning:
        if (section, name) not in self._known:
            given = self.profile.meaning(section, name)
            text = _mended(name[:_LONGEST_NAME])
            text = _FACTORS.sub(" ", text) if section == "pieces" else text
            tokens = self._scan_name(text) if given is None else self.scan(given)
            if given is None and section == "pieces" and name in self.hunches:
                tokens += tuple(token._replace(is_exact=False) for token in self.scan(self.hunches[name]))
            self._known[section, name] = Meaning(name, tokens, given is not None)
        return self._known[section, name]

    def scan(self, text: str) -> tuple[Token, ...]:
        if fold(text) == IGNORE:
            return (Token(IGNORE, (Term("scenery", IGNORE),)),)
        tokens: list[Token] = []
        for token in self.vocabulary.lexicon.scan(text):
            if tokens and tokens[-1].text in _DENIALS and token.get("mark"):
                tokens[-1] = Token("none", (Term("filler", "none"),))
            else:
                tokens += [token] if token.terms else self._guess(token)
        return tuple(tokens)

    def side(self, name: str | None) -> str | None:
        """The game's side for a side of the module's roster."""
        sides = self("sides", name).all("side") if name else []
        return sides[0] if len(sides) == 1 else None

    def track(self, meaning: Meaning, sides: list[str]) -> str | None:
        named = meaning.all("track")
        return next((t for side in (*sides, None) for t in named if self.vocabulary.tracks[t].side == side), None)

    def _scan_name(self, name: str) -> tuple[Token, ...]:
        """A remark in brackets, as in `Terror (+1 Polarization)`, does not change what a piece is."""
        head, bracket, remark = name.partition("(")
        if not bracket or not any(map(Meaning(head, self.scan(head)).get, ("kind", "figure", "mark", "terrain"))):
            return self.scan(name)
        tokens, aside = self.scan(name), {t.text for t in self.scan(remark) if not t.terms or t.get("track")}
        return tuple(Token(t.text, (Term("filler", t.text),), False) if t.text in aside else t for t in tokens)

    def _guess(self, unknown: Token) -> list[Token]:
        """A word may be several run together, or misspelt, or have lost its vowels."""
        word, lexicon = unknown.text, self.vocabulary.lexicon
        if word not in self._guesses:
            spelt = self._unglued(word) or (self._respelt(word) if len(word) > 5 else lexicon.contraction(word))
            self._guesses[word] = [t._replace(is_exact=False) for t in lexicon.scan(spelt)] if spelt else [unknown]
        return self._guesses[word]

    def _respelt(self, word: str) -> str | None:
        """People seldom get the first letter wrong, and a position is no opposition."""
        near = get_close_matches(word, [phrase for phrase in self._phrases if phrase[0] == word[0]], 1, 0.86)
        return near[0] if near else None

    def _unglued(self, word: str) -> str | None:
        """`abbredscell` is `abb reds cell`: the fewest known words that make up all of it."""
        fewest: dict[int, list[str]] = {0: []}
        for end in range(2, len(word) + 1) if len(word) <= _LONGEST_WORD else ():
            if cuts := [[*parts, word[start:end]] for start, parts in self._starts(word[:end], fewest)]:
                fewest[end] = min(cuts, key=len)
        parts = fewest.get(len(word), [])
        # Short words alone would make up many an ordinary one.
        return " ".join(parts) if sum(len(part) < 3 for part in parts) < len(parts) - (len(word) > 4) else None

    def _starts(self, text: str, fewest: dict[int, list[str]]) -> Iterator[tuple[int, list[str]]]:
        return ((n, parts) for n, parts in fewest.items() if len(text) - n > 1 and fold(text[n:]) in self._phrases)

    @cached_property
    def _phrases(self) -> frozenset[str]:
        return frozenset(map(fold, self.vocabulary.lexicon.completions(""))) - {""}


def _mended(name: str) -> str:
    """A build file that was saved in the wrong encoding has `HÃ¤me` or `H?me`."""
    with suppress(UnicodeError):
        name = name.encode("cp1252").decode()
    return re.sub(r"(?<=\w)[?\ufffd]+(?=\w)", lambda lost: "a" * len(lost[0]), name)

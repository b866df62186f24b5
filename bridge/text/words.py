"""Reads names and typed lines, whatever their case, accents, punctuation, plurals and abbreviations."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from difflib import get_close_matches
from functools import cache, lru_cache
from typing import NamedTuple

HIDDEN = "a hidden piece"
_WORD = re.compile(r"[A-Z]+s?(?![a-z])|[A-Z]?[a-z]+|\d+|[+#]|[^\W\d_]+")
_POSSESSIVE = re.compile(r"['’][sS]\b")


class Term(NamedTuple):
    category: str
    value: str


class Token(NamedTuple):
    text: str
    terms: tuple[Term, ...]
    """Every meaning of it; none for a word that we do not know."""
    is_exact: bool = True

    def get(self, category: str) -> str | None:
        return next((term.value for term in self.terms if term.category == category), None)


@lru_cache(maxsize=1 << 16)
def words(text: str) -> tuple[str, ...]:
    """`RedsCell_2` gives red, cell, 2. A capital within a word begins a new one."""
    return tuple(_stem(word.casefold()) for word in _WORD.findall(_POSSESSIVE.sub("", unaccented(text))))


def unaccented(text: str) -> str:
    if text.isascii():
        return text
    return "".join(char for char in unicodedata.normalize("NFKD", text) if not unicodedata.combining(char))


@lru_cache(maxsize=1 << 12)
def fold(text: str) -> str:
    """A form of a name that is the same however it is typed."""
    return "".join(words(text.lower()))


def _stem(word: str) -> str:
    word = word.replace("ae", "a") if len(word) > 3 else word
    return word[:-1] if len(word) > 3 and word[-1] == "s" and word[-2] != "s" else word


class Lexicon:
    """Phrases and what they mean. A number is a term of the category `number`."""

    def __init__(self, entries: Iterable[tuple[str, Term]], *, shortest_abbreviation: int = 3) -> None:
        self._terms: dict[str, tuple[Term, ...]] = {}
        self._spelling: dict[str, str] = {}
        self._shortest = shortest_abbreviation
        self._longest = 1
        for phrase, term in entries:
            parts = words(phrase.lower())
            self._longest = max(self._longest, len(parts) + 1)
            key = "".join(parts)
            self._terms[key] = tuple(dict.fromkeys((*self._terms.get(key, ()), term)))
            self._spelling.setdefault(key, phrase)
        self._guesses: dict[str, tuple[Token, ...]] = {}
        self._scanned = lru_cache(maxsize=1 << 10)(lambda text: tuple(self._scan(words(text))))

    def scan(self, text: str) -> list[Token]:
        return list(self._scanned(text))

    @cache  # noqa: B019 - A lexicon lives as long as its game.
    def closest(self, word: str, cutoff: float) -> str | None:
        """The phrase that a misspelt word is nearest to. Never a number: `your` is no slip for `four`."""
        keys = [key for key, meanings in self._terms.items() if len(key) > 3 and meanings[0].category != "number"]
        near = get_close_matches(word, keys, 1, cutoff) if len(word) > 3 else []
        return self._spelling[near[0]] if near else None

    def contraction(self, word: str) -> str | None:
        """The one word that `Elt` or `Ofcr` is short for: its first letter, and some of its consonants."""
        if len(word) < 3 or not word.isalpha() or set(word[1:]) & set("aeiou"):
            return None
        pattern = re.compile(r"\w{0,3}".join(word) + r"\w{0,3}")
        found = {self._terms[key]: name for key, name in self._spelling.items() if pattern.fullmatch(name.lower())}
        return next(iter(found.values())) if len(found) == 1 else None

    def completions(self, word: str) -> list[str]:
        return [self._spelling[key] for key in self._terms if key.startswith(word)]

    def _scan(self, parts: tuple[str, ...]) -> Iterator[Token]:
        start = 0
        while start < len(parts):
            for end in range(min(len(parts), start + self._longest), start, -1):
                if terms := self._terms.get("".join(parts[start:end])):
                    yield Token(" ".join(parts[start:end]), terms)
                    start = end
                    break
            else:
                word = parts[start]
                if word not in self._guesses:
                    self._guesses[word] = self._guess(word)
                yield from self._guesses[word]
                start += 1

    def _guess(self, word: str) -> tuple[Token, ...]:
        if word.isdecimal():
            return (Token(word, (Term("number", word[:9]),)),)
        if len(word) >= self._shortest:
            meanings = {terms for key, terms in self._terms.items() if key.startswith(word)}
            if len(meanings) == 1:
                return (Token(word, meanings.pop(), is_exact=False),)
        for cut in range(2, min(len(word) - 2, 20)):
            first, second = _stem(word[:cut]), word[cut:]
            if first in self._terms and second in self._terms:
                return Token(first, self._terms[first], False), Token(second, self._terms[second], False)
        return (Token(word, ()),)


def terms(category: str, synonyms: Iterable[tuple[str, Iterable[str]]]) -> list[tuple[str, Term]]:
    """Entries for a lexicon. A value is a name of itself."""
    return [(phrase, Term(category, value)) for value, names in synonyms for phrase in (value, *names)]


def listing(items: Iterable[str], joint: str = "and") -> str:
    *rest, last = list(items) or [""]
    return f"{', '.join(rest)} {joint} {last}" if rest else last


def counted(count: int, noun: str, plural: str | None = None) -> str:
    return f"{count} {noun if count == 1 else plural or noun + 's'}"


def listed(items: Sequence[str]) -> str:
    return "; ".join(shortened(items))


def shortened(items: Sequence[str], most: int = 12, rest: str = "and {} more") -> list[str]:
    return [*items[:most], rest.format(len(items) - most)] if len(items) > most else list(items)


def in_natural_order(name: str) -> tuple[str, str]:
    """A key that puts turn-9 before turn-10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(12), name.casefold()), name

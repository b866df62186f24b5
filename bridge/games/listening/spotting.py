"""Spots the words that matter in a line, through plurals, abbreviations and slips of spelling."""

import re
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from bridge.text.words import unaccented

LONGEST_LINE = 1000
"""No declaration is longer, so the rest of a line costs nothing."""
STOPS, PAUSES = ".!?;", ",:()-"
_MARKS = STOPS + PAUSES
_INSIDE_A_NAME = r"(?<=\w.)\d|(?<=\w[.:])[a-z]{1,2}\d"
"""As the stops of `4.12` and `1A.C4` are."""
_TOKEN = re.compile(rf"^\*(?!.*\*)|w/o\b|w/|[^\W\d_]+|\d+|(?<=\s)-(?=\s)|[+#&=>/!?;()]|[.,:](?!{_INSIDE_A_NAME})")
_SHORT_FORMS = {"n't": " not", "'re": " are", "'ll": " will", "'d": " would", "'m": " am", "'ve": " have", "'s": ""}
_SIGNS = {"can't": "cant", "won't": "wont", "let's": "lets", "=>": ">", "→": ">", "@": " at ", "—": ",", "–": "-"}
_MOST_WORDS_IN_A_PHRASE = 6

Tags = Mapping[str, tuple[str, ...]]


class Word(NamedTuple):
    text: str
    tags: Tags
    """What it may mean: `attack`, or `space` with the value `Häme`. Empty for a word that we do not know."""

    def has(self, tag: str, *others: str) -> bool:
        return tag in self.tags or (others != () and not self.tags.keys().isdisjoint(others))

    def value(self, tag: str) -> str | None:
        return self.tags[tag][0] if tag in self.tags else None

    @property
    def number(self) -> int | None:
        return int(self.tags["number"][0]) if "number" in self.tags else None


NO_WORD = Word("", {})


class Spotter:
    def __init__(
        self, entries: Iterable[tuple[str, str, str]], guessable: Iterable[str], doing: Container[str]
    ) -> None:
        """Each entry is a phrase, a tag and a value.

        Only phrases with a `guessable` tag are told from a slip. Those with a `doing` tag begin with a verb.
        """
        self._tags: defaultdict[str, dict[str, tuple[str, ...]]] = defaultdict(dict)
        self._cuts: set[tuple[str, str]] = set()
        """Where phrases have spaces: all that comes before, and the next letter."""
        wanted, singles = set(guessable), set[str]()
        for phrase, tag, value in entries:
            parts = _parts(phrase)
            if len(parts) == 1 or (tag != "verb" and tag in wanted):
                singles.add("".join(parts))
            for key in (parts[0], *(_forms(parts[0]) if len(parts) > 1 and tag in doing else ())):
                for part in parts[1:]:
                    self._cuts.add((key, part[0]))
                    key += part
                if value not in (values := self._tags[key].get(tag, ())):
                    self._tags[key][tag] = (*values, value)
        self._guessable = [key for key, tags in self._tags.items() if key.isalpha() and not wanted.isdisjoint(tags)]
        self._completable = [key for key in self._guessable if key in singles]
        self._guess = lru_cache(maxsize=1 << 14)(self._guess_anew)

    def spot(self, line: str) -> list[Word]:
        """Punctuation stays, as words with the tag `stop` or `pause`."""
        words = list(self._phrases(_tokens(line[:LONGEST_LINE])))
        if all(word.tags for word in words):
            return words
        words = [word if word.tags else Word(word.text, self._guess(word.text)) for word in words]
        # In a sentence, `can` is no Cannon; but a line with no other unknown word may cut any name short.
        cut_short = [word if word.tags else Word(word.text, self._completed(word.text)) for word in words]
        is_terse = all(word.tags for word in cut_short)
        pairs = zip(words, cut_short, strict=True)
        return [short if is_terse or (len(word.text) > 3 and short.has("space")) else word for word, short in pairs]

    def _phrases(self, tokens: list[tuple[str, bool]]) -> Iterator[Word]:
        """The longest first."""
        start = 0
        while start < len(tokens):
            text, end, key = tokens[start][0], start + 1, ""
            found = Word(text, {"stop" if text in STOPS else "pause": (text,)} if text in _MARKS else {})
            for at, (token, is_glued) in enumerate(tokens[start : start + _MOST_WORDS_IN_A_PHRASE], start):
                if token in _MARKS or (key and not self._may_join(key, token, is_glued=is_glued)):
                    break
                is_short = key and len(token) < 3 and token.isalpha()
                begins_hex = is_short and any(t.isdecimal() and glued for t, glued in tokens[at + 1 : at + 2])
                if not begins_hex and (tags := self._inflected(key, token)):
                    found, end = Word(key + token, tags), at + 1
                key += token
            if end == start + 1 and text.isdecimal() and not (len(text) > 2 and found.tags):  # As the hex 0205.
                found = Word(text, {**found.tags, "number": (str(int(text[:3])),)})
            yield found
            start = end

    def _may_join(self, start: str, token: str, *, is_glued: bool) -> bool:
        """`machine gun` may be one word; but `a 3` is no hex."""
        if start in ("a", "i") and token.isdecimal():
            return is_glued
        return (start, token[0]) in self._cuts or min(len(start), len(token)) > 2

    def _inflected(self, start: str, token: str) -> Tags | None:
        if tags := self._tags.get(start + token):
            return tags
        if not token.endswith(("s", "ing", "ed")):
            return None
        for ending, stems in (("s", ("",)), ("es", ("",)), ("ies", ("y",)), ("ing", ("", "e")), ("ed", ("", "e"))):
            if token.endswith(ending) and len(stem := token.removesuffix(ending)) > 1:
                undoubled = [stem[:-1]] if stem[-1] == stem[-2] and ending != "s" else []
                forms = (self._tags.get(start + form) for form in (*(stem + rest for rest in stems), *undoubled))
                if tags := next((t for t in forms if t and "filler" not in t and "number" not in t), None):
                    return {**tags, "inflected": (token,)} | ({"done": (token,)} if ending == "ed" else {})
        return None

    def _guess_anew(self, word: str) -> Tags:
        """A short word is too like other words for more than swapped or doubled letters."""
        if not 3 < len(word) < 30:
            return {}
        from rapidfuzz.distance import OSA
        from rapidfuzz.process import extract

        for form in dict.fromkeys(word.removesuffix(ending) for ending in ("", "s", "es", "ing")):
            near = extract(form, self._guessable, scorer=OSA.distance, score_cutoff=1 + (len(form) > 8), limit=5)
            for key, _, _ in near:
                is_swap = sorted(key) == sorted(form) or _undoubled(key) == _undoubled(form)
                if key[0] == form[0] and len(key) > 3 and (is_swap or (len(key) > 5 and len(form) > 4)):
                    return self._tags[key]
        return {}

    def _completed(self, word: str) -> Tags:
        found = [self._tags[key] for key in self._completable if key.startswith(word)] if len(word) > 1 else []
        return found[0] if found and all(tags == found[0] for tags in found) else {}


def _parts(phrase: str) -> list[str]:
    if phrase.isascii() and phrase.replace(" ", "").isalpha():  # Nearly all are, and there are thousands.
        return phrase.lower().split()
    return [token for token, _ in _tokens(phrase) if token not in _MARKS] or [phrase]


def _forms(verb: str) -> tuple[str, ...]:
    """For the first word of a phrase such as `top up`. A form that does not exist is never typed."""
    return f"{verb}s", f"{verb}es", f"{verb.removesuffix('e')}ing", f"{verb}{verb[-1]}ing"


def _undoubled(word: str) -> str:
    return "".join(letter for letter, _ in groupby(word))


def _tokens(text: str) -> list[tuple[str, bool]]:
    """Each with whether no space stands before it."""
    text = text.casefold().replace("’", "'")
    if not text.replace(" ", "").isalnum():
        for old, new in (*_SIGNS.items(), *_SHORT_FORMS.items()):
            text = text.replace(old, new)
    text = unaccented(text)
    return [(found[0], not text[found.start() - 1].isspace()) for found in _TOKEN.finditer(text)]

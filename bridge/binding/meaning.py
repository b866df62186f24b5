"""What one of a module's names says, in a game's words."""

import re
from dataclasses import dataclass

from bridge.binding.profile import IGNORE, Profile
from bridge.model.vocabulary import Vocabulary
from bridge.model.words import Term, Token, fold

_NUMBERS = {
    **{
        word: value
        for value, word in enumerate(
            ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
        )
    },
    **{"i": 1, "ii": 2, "iii": 3, "iv": 4},
}
_DECISIVE = ("kind", "figure", "track", "terrain", "scenery", "card", "stranger")


@dataclass(frozen=True, slots=True)
class Meaning:
    text: str
    tokens: tuple[Token, ...]
    is_given: bool = False
    """By the profile."""

    def all(self, category: str) -> list[str]:
        values = (term.value for token in self.tokens for term in token.terms if term.category == category)
        return list(dict.fromkeys(values))

    def get(self, category: str) -> str | None:
        return next(iter(self.all(category)), None)

    @property
    def leftover(self) -> int:
        """The words that we do not know."""
        return sum(not token.terms and len(token.text) > 1 and token.text not in _NUMBERS for token in self.tokens)

    @property
    def is_exact(self) -> bool:
        return not self.leftover and all(token.is_exact for token in self.tokens)

    @property
    def is_decisive(self) -> bool:
        return any(term.category in _DECISIVE for token in self.tokens for term in token.terms)


class Dictionary:
    """A game's vocabulary, with a profile laid over it."""

    def __init__(self, vocabulary: Vocabulary, profile: Profile) -> None:
        self.vocabulary = vocabulary
        self.profile = profile
        self._known: dict[tuple[str, str], Meaning] = {}

    def __call__(self, section: str, name: str) -> Meaning:
        if (section, name) not in self._known:
            given = self.profile.meaning(section, name)
            self._known[section, name] = Meaning(
                name, self.scan(name[:200] if given is None else given), given is not None
            )
        return self._known[section, name]

    def scan(self, text: str) -> tuple[Token, ...]:
        if fold(text) == IGNORE:
            return (Token(IGNORE, (Term("scenery", IGNORE),)),)
        lexicon = self.vocabulary.lexicon
        tokens: list[Token] = []
        for token in lexicon.scan(text):
            spelt = None
            if not token.terms:
                spelt = lexicon.closest(token.text, 0.86) if len(token.text) > 5 else lexicon.contraction(token.text)
            tokens += [t._replace(is_exact=False) for t in lexicon.scan(spelt)] if spelt else [token]
        return tuple(tokens)

    def side(self, name: str | None) -> str | None:
        """The game's side for a side of the module's roster."""
        sides = self("sides", name).all("side") if name else []
        return sides[0] if len(sides) == 1 else None

    def track(self, meaning: Meaning, sides: list[str]) -> str | None:
        named = meaning.all("track")
        return next((t for side in (*sides, None) for t in named if self.vocabulary.tracks[t].side == side), None)


def number_in(name: str) -> tuple[str, int] | None:
    """The last number in a name, with the words before it."""
    found = None
    for match in re.finditer(r"\d{1,6}|[^\W\d_]+", name):
        if match[0].isdecimal() or match[0].lower() in _NUMBERS:
            value = int(match[0]) if match[0].isdecimal() else _NUMBERS[match[0].lower()]
            found = fold(name[: match.start()]), value
    return found

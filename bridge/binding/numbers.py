"""The number in the name of a track's box, however it is written."""

import re
from functools import lru_cache
from typing import NamedTuple

from bridge.text.words import fold

_UNITS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_TEENS = ("thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen", "twenty")
_TWENTIES = (*(f"twenty{unit}" for unit in _UNITS[1:10]), "thirty")
_ROMAN = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x")
SPELT = {word: value for value, word in (*enumerate((*_UNITS, *_TEENS, *_TWENTIES)), *enumerate(_ROMAN, 1))}
_WORD = re.compile(rf"(?i)\d{{1,6}}|twenty[ _-](?:{'|'.join(_UNITS[1:10])})\b|[^\W\d_]+")


class Numbered(NamedTuple):
    stem: str
    """The rest of the name, folded."""
    value: int


@lru_cache(maxsize=4096)
def number_in(name: str) -> Numbered | None:
    """The last number in digits; else the last in words."""
    words = [(match, re.sub(r"[ _-]", "", match[0].lower())) for match in _WORD.finditer(name)]
    in_digits = [(match, int(word)) for match, word in words if word.isdecimal()]
    for match, value in reversed(in_digits or [(match, SPELT[word]) for match, word in words if word in SPELT]):
        # What follows a named box's number may be its own: "Polarization 6 (no Moderates)".
        return Numbered(fold(name[: match.start()]) or fold(name[match.end() :].partition("(")[0]), value)
    return None

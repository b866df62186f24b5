"""Dice that were rolled elsewhere, as a player types them: `dice 3`, `dice two`, `dice 1,3,5,6 / 2,5`."""

import re
from collections.abc import Iterable
from typing import NamedTuple

ROLLED_HERE = " (rolled by vassal-bridge, not in VASSAL)"
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_COLOURS = ("black", "white", "red", "green", "blue", "yellow", "grey", "gray")
_LINE = re.compile(r"\W*dic?e(?![a-z])([^?]*?)(?:\([^\d()]{9,}\)\W*)?")
_LONGEST = 300


class Handful(NamedTuple):
    faces: tuple[int, ...]
    colour: str | None
    place: int
    """How many slashes stand before it."""

    def __str__(self) -> str:
        return f"{self.colour or ''} {','.join(map(str, self.faces))}".strip()


def typed_dice(text: str, sides: int | None = None, colours: Iterable[str] = ()) -> tuple[Handful, ...]:
    """Empty for a line that is anything else. Dice of fewer than ten `sides` need nothing between them."""
    match = _LINE.fullmatch(text[:_LONGEST].lower())
    found: list[Handful] = []
    for place, part in enumerate(match[1].split("/") if match else ()):
        found.append(Handful((), None, place))
        for word in re.findall(r"\d+|[^\W\d]+", part):
            if word in _COLOURS or word in colours:
                found.append(Handful((), word, place))
            elif faces := _faces(word, sides):
                found[-1] = found[-1]._replace(faces=found[-1].faces + faces)
            else:
                return ()
    return tuple(handful for handful in found if handful.faces)


def _faces(word: str, sides: int | None) -> tuple[int, ...]:
    if word in _NUMBERS:
        return (_NUMBERS.index(word) + 1,)
    if not word.isascii() or not word.isdecimal():
        return ()
    return tuple(map(int, word)) if sides and sides < 10 else (int(word[:9]),)

"""A module's dice buttons, and the patterns of their reports."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from parsers.archive import Element, children, kind
from parsers.reports import patterns, read
from parsers.tokens import number, split

_STOCK_FORMAT = "** $name$ = $result$ *** &lt;$PlayerName$&gt;"
_LONGEST_FACE = 60


@dataclass(slots=True, frozen=True)
class Die:
    faces: tuple[int, ...]
    """The number on each face."""
    labels: tuple[str, ...] = ()
    """Its name and images, which may tell its colour."""
    words: tuple[str, ...] = ()
    """On each face, where they are no numbers."""


@dataclass(slots=True, frozen=True)
class DiceButton:
    name: str
    labels: tuple[str, ...]
    patterns: list[re.Pattern[str]]
    """Of its report."""
    dice: tuple[Die, ...] = ()
    """Of a symbolic button."""
    sides: int | None = None
    plus: int = 0
    total_only: bool = False
    keeps_some: bool = False
    count: int | None = None
    """How many dice a press rolls; None where it asks."""
    asks: frozenset[str] = frozenset()
    """Which of `nSides` and `plus` a player may change at its prompt."""
    is_text: bool = False

    def read(self, line: str) -> dict[str, str] | None:
        return read(self.patterns, line)


def read_buttons(elements: list[Element]) -> list[DiceButton]:
    return [_symbolic(e) if kind(e) == "SpecialDiceButton" else _plain(e) for e in elements if not _gives_tips(e)]


def _gives_tips(element: Element) -> bool:
    """Random Text is also used for a tip or a quotation of the day, which nobody presses and which decides nothing."""
    faces = split(element.get("faces", ""), ",")
    return len("".join(faces)) > _LONGEST_FACE * len(faces) and not (element.get("text") or element.get("icon"))


def _plain(element: Element) -> DiceButton:
    name = element.get("name", "")
    several = element.get("nDice", "2") != "1" or element.get("prompt") == "true" or number(element.get("addToTotal"))
    is_asked = element.get("prompt") == "true" and element.get("lockDice") != "true"
    is_text, locks = kind(element) == "RandomTextButton", {"nSides": "lockSides", "plus": "lockPlus"}
    return DiceButton(
        name,
        _labels(element),
        patterns(element.get("reportFormat", _STOCK_FORMAT), {"name": name} if name else {}, is_text=is_text),
        sides=None if is_text else number(element.get("nSides"), 6),
        plus=number(element.get("plus")),
        total_only=element.get("reportTotal") == "true" and bool(several),
        # The engine keeps the smallest or largest even where keeping is switched off.
        keeps_some=element.get("keepDice") == "true" or element.get("keepOption") in ("s", "l"),
        asks=frozenset(key for key in locks if element.get("prompt") == "true" and element.get(locks[key]) != "true"),
        is_text=is_text,
        count=None if is_asked else number(element.get("nDice"), 2),
    )


def _symbolic(element: Element) -> DiceButton:
    name = element.get("name", "")
    dice = tuple(_die(child) for child in children(element) if kind(child) == "SpecialDie")
    report = element.get("format", _STOCK_FORMAT.replace("$result$", "[$result1$]"))
    return DiceButton(name, _labels(element), patterns(report, {"name": name} if name else {}), dice, count=len(dice))


def _die(element: Element) -> Die:
    faces = list(children(element))
    numbers = next((n for n in _face_numbers(faces) if len(set(n)) > 1), tuple(range(1, len(faces) + 1)))
    words = tuple(face.get("text", "").strip() for face in faces)
    is_worded = all(words) and next(_face_numbers(faces), None) is None
    return Die(numbers, (element.get("name", ""), *(face.get("icon", "") for face in faces[:1])), words * is_worded)


def _face_numbers(faces: list[Element]) -> Iterator[tuple[int, ...]]:
    """The faces' numbers may stand in their texts, their values, or only their images' names."""
    found = []
    for key in ("text", "value", "icon"):
        digits = [re.findall(r"\d{1,9}", face.get(key, "")) for face in faces]
        found += [tuple(map(int, column)) for column in zip(*digits, strict=False)]
    yield from (numbers for numbers in found if sorted(numbers) == list(range(1, len(faces) + 1)))
    if all(face.get("text", "").strip().isdecimal() for face in faces):
        yield from found[:1]


def _labels(element: Element) -> tuple[str, ...]:
    return tuple(element.get(key, "") for key in ("name", "text", "tooltip", "icon"))


STOCK = (
    DiceButton("", (), patterns(_STOCK_FORMAT)),
    # VASL's dice are a class of its own, so its module shows no format.
    DiceButton(
        "",
        (),
        [re.compile(r"\((?P<button>[\w ]+ [dD][rR])\) (?P<result>[\d,]+) \*\*\*[^<]*<(?P<player>[^>]*)>.*")],
        sides=6,
    ),
)

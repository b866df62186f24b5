"""A module's dice buttons, and the patterns of their reports."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from parsers.archive import Element, children, kind
from parsers.expressions import evaluate
from parsers.tokens import number

_STOCK_FORMAT = "** $name$ = $result$ *** &lt;$PlayerName$&gt;"
NUMBERS = r"-?\d{1,9}(?:, ?-?\d{1,9})*"
_HOLE = "\ue000"  # Marks the properties in a format while it becomes a pattern.
_GROUPS = {"playername": "player", "playerid": "player", "playerside": "side", "name": "button"}


@dataclass(slots=True, frozen=True)
class Die:
    faces: tuple[int, ...]
    """The number on each face."""
    labels: tuple[str, ...] = ()
    """Its name and images, which may tell its colour."""


@dataclass(slots=True, frozen=True)
class DiceButton:
    name: str
    labels: tuple[str, ...]
    pattern: re.Pattern[str] | None
    """Matches its report, once that is unescaped and without its leading stars."""
    dice: tuple[Die, ...] = ()
    """Of a symbolic button."""
    sides: int | None = None
    plus: int = 0
    total_only: bool = False
    keeps_some: bool = False
    count: int | None = None
    """How many dice a press rolls; None where it asks."""


def read_buttons(elements: list[Element]) -> list[DiceButton]:
    return [_symbolic(e) if kind(e) == "SpecialDiceButton" else _plain(e) for e in elements]


def _plain(element: Element) -> DiceButton:
    name = element.get("name", "")
    several = element.get("nDice", "2") != "1" or element.get("prompt") == "true" or number(element.get("addToTotal"))
    is_asked = element.get("prompt") == "true" and element.get("lockDice") != "true"
    return DiceButton(
        name,
        _labels(element),
        _pattern(element.get("reportFormat", _STOCK_FORMAT), name),
        sides=number(element.get("nSides"), 6),
        plus=number(element.get("plus")),
        total_only=element.get("reportTotal") == "true" and bool(several),
        keeps_some=element.get("keepDice") == "true",
        count=None if is_asked else number(element.get("nDice"), 2),
    )


def _symbolic(element: Element) -> DiceButton:
    name = element.get("name", "")
    dice = tuple(_die(child) for child in children(element) if kind(child) == "SpecialDie")
    report = element.get("format", _STOCK_FORMAT.replace("$result$", "[$result1$]"))
    return DiceButton(name, _labels(element), _pattern(report, name), dice, count=len(dice))


def _die(element: Element) -> Die:
    faces = list(children(element))
    numbers = next((n for n in _face_numbers(faces) if len(set(n)) > 1), tuple(range(1, len(faces) + 1)))
    return Die(numbers, (element.get("name", ""), *(face.get("icon", "") for face in faces[:1])))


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


def _pattern(report_format: str, name: str | None) -> re.Pattern[str] | None:
    text = evaluate(report_format, lambda key: name if key == "name" and name else f"{_HOLE}{key}{_HOLE}")
    parts = bare(text or "").split(_HOLE)
    if not any(part.strip() for part in parts[::2]):
        return None
    groups: set[str] = set()
    for index, part in enumerate(parts):
        if index % 2 == 0:
            parts[index] = r"\s*".join(map(re.escape, part.split(" ")))
            continue
        group = _GROUPS.get(part.lower(), part)
        body = NUMBERS if group in ("result", "rawRolls") else ".{0,120}?"
        is_new = group.isidentifier() and group not in groups
        parts[index] = f"(?P<{group}>{body})" if is_new else f"(?:{body})"
        groups.add(group)
    return re.compile("".join(parts))


@lru_cache(maxsize=16)  # Each button is tried on the same line.
def bare(line: str) -> str:
    return " ".join(html.unescape(line[:1000]).lstrip("* ").split())


STOCK = (
    DiceButton("", (), _pattern(_STOCK_FORMAT, None)),
    # VASL's dice are a class of its own, so its module shows no format.
    DiceButton(
        "", (), re.compile(r"\((?P<button>\w+ [dD][rR])\) (?P<result>[\d,]+) \*\*\* <(?P<player>[^>]*)>.*"), sides=6
    ),
)

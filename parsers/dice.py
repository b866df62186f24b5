"""Dice buttons, and the rolls that they leave in a log."""

from __future__ import annotations

import html
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from parsers.archive import Element, children, kind
from parsers.chat import read_talk
from parsers.commands import SetProperty, ShowDice
from parsers.expressions import evaluate
from parsers.tokens import number

if TYPE_CHECKING:
    from parsers.log import Step
    from parsers.module import Module

_STOCK_FORMAT = "** $name$ = $result$ *** &lt;$PlayerName$&gt;"
_NUMBERS = r"-?\d{1,9}(?:, ?-?\d{1,9})*"
_HOLE = "\ue000"  # Marks the properties in a format while it becomes a pattern.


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


@dataclass(slots=True, frozen=True)
class Roll:
    button: str
    faces: tuple[int, ...]
    sides: int | None
    """None unless each number is one fair die, numbered from 1 to this."""
    player: str | None = None
    report: str = ""


def read_buttons(module: Module) -> list[DiceButton]:
    elements = module.components("DiceButton", "InternetDiceButton", "SpecialDiceButton")
    return [_symbolic(e) if kind(e) == "SpecialDiceButton" else _plain(e) for e in elements]


def read_rolls(step: Step, module: Module | None = None) -> list[Roll]:
    """The rolls of one step. An undo's echo is no roll, nor is anything that a player typed."""
    if step.is_undo:
        return []
    buttons = module.dice if module else []
    reports = [line for line in step.chat if line.startswith("*")]
    rolls = [_shown(command, buttons, reports) for command in step.commands if isinstance(command, ShowDice)]
    if rolls:
        return rolls
    values = {command.name: command.value for command in step.commands if isinstance(command, SetProperty)}
    # Buttons may share a format that lacks their name; the property tells which was pressed.
    pressed = [b for b in buttons if not b.dice and f"{b.name}_result" in values]
    for line in reports:
        found = (_reported(button, line, values) for button in (*pressed, *buttons, *_STOCK) if not button.dice)
        rolls += [roll for roll in [next(filter(None, found), None)] if roll]
    return rolls or [_plain_roll(b, values[f"{b.name}_result"], values, None, "".join(reports[:1])) for b in pressed]


def imitates_roll(line: str, module: Module | None = None) -> bool:
    """Whether a typed line is made to look like a dice button's report."""
    talk = read_talk(line)
    if talk is None or not any(char.isdigit() for char in talk.text):
        return False
    for part in re.split(r"(?i)<br\s*/?>|<p>|\n", talk.text):
        for button in (*(module.dice if module else []), *_STOCK):
            match = button.pattern.fullmatch(_bare(part)) if button.pattern else None
            # "I rolled a 5" can fit a chatty format, so a match must also have the look of a report.
            looks_it = match and (match.groupdict().get("player") == talk.speaker or re.search(r"[*=\[<]", part))
            if looks_it:
                return True
    return False


def _shown(command: ShowDice, buttons: Sequence[DiceButton], reports: list[str]) -> Roll:
    button = next((b for b in buttons if b.name == command.button and b.dice), None)
    if button is None or len(button.dice) < len(command.faces):
        return Roll(command.button, tuple(face + 1 for face in command.faces), None, None, "".join(reports[:1]))
    dice = list(zip(button.dice, command.faces, strict=False))
    faces = tuple(die.faces[face] if 0 <= face < len(die.faces) else 0 for die, face in dice)
    kinds = {tuple(sorted(die.faces)) for die, _ in dice}
    sides = next((len(k) for k in kinds if len(kinds) == 1 and k == tuple(range(1, len(k) + 1))), None)
    for line in reports:
        if button.pattern and (match := button.pattern.fullmatch(_bare(line))):
            return Roll(button.name, faces, sides, match.groupdict().get("player"), line)
    return Roll(button.name, faces, sides, None, "".join(reports[:1]))


def _reported(button: DiceButton, line: str, values: dict[str, str]) -> Roll | None:
    match = button.pattern.fullmatch(_bare(line)) if button.pattern else None
    if match is None:
        return None
    parts = match.groupdict()
    singles = ",".join(text for key, text in parts.items() if re.fullmatch(r"result\d+", key) and text.isdecimal())
    stored = values.get(f"{button.name}_result", "")
    result = parts.get("rawRolls") or parts.get("result") or (not button.total_only and stored) or singles or stored
    if not re.fullmatch(_NUMBERS, result):
        return None
    if parts.get("rawRolls") or (singles and result == singles):
        button = DiceButton(button.name, (), None, sides=button.sides, plus=0 if "rawRolls" in parts else button.plus)
    roll = _plain_roll(button, result, values, parts.get("player"), line)
    return Roll(parts.get("button") or roll.button, roll.faces, roll.sides, roll.player, line)


def _plain_roll(button: DiceButton, result: str, values: dict[str, str], player: str | None, line: str) -> Roll:
    numbers = [number(text) for text in result.split(",")]
    if button.total_only:
        counts = re.findall(r"(-?\d{1,9}) x(\d{1,3})", values.get(f"{button.name}_summary", ""))
        if not counts:
            return Roll(button.name, tuple(numbers), None, player, line)
        numbers = [int(face) for face, times in counts for _ in range(int(times))]
    faces = tuple(value - button.plus for value in numbers)
    fair = button.sides and not button.keeps_some and all(1 <= face <= button.sides for face in faces)
    return Roll(button.name, faces, button.sides if fair else None, player, line)


def _plain(element: Element) -> DiceButton:
    name = element.get("name", "")
    several = element.get("nDice", "2") != "1" or element.get("prompt") == "true" or number(element.get("addToTotal"))
    return DiceButton(
        name,
        _labels(element),
        _pattern(element.get("reportFormat", _STOCK_FORMAT), name),
        sides=number(element.get("nSides"), 6),
        plus=number(element.get("plus")),
        total_only=element.get("reportTotal") == "true" and bool(several),
        keeps_some=element.get("keepDice") == "true",
    )


def _symbolic(element: Element) -> DiceButton:
    name = element.get("name", "")
    dice = tuple(_die(child) for child in children(element) if kind(child) == "SpecialDie")
    report = element.get("format", _STOCK_FORMAT.replace("$result$", "[$result1$]"))
    return DiceButton(name, _labels(element), _pattern(report, name), dice)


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
    parts = _bare(text or "").split(_HOLE)
    if not any(part.strip() for part in parts[::2]):
        return None
    groups: set[str] = set()
    for index, part in enumerate(parts):
        if index % 2 == 0:
            parts[index] = r"\s*".join(map(re.escape, part.split(" ")))
            continue
        group = {"playername": "player", "playerid": "player", "name": "button"}.get(part.lower(), part)
        body = _NUMBERS if group in ("result", "rawRolls") else ".{0,120}?"
        is_new = group.isidentifier() and group not in groups
        parts[index] = f"(?P<{group}>{body})" if is_new else f"(?:{body})"
        groups.add(group)
    return re.compile("".join(parts))


def _bare(line: str) -> str:
    return " ".join(html.unescape(line[:1000]).lstrip("* ").split())


_STOCK = (
    DiceButton("", (), _pattern(_STOCK_FORMAT, None)),
    # VASL's dice are a class of its own, so its module shows no format.
    DiceButton(
        "", (), re.compile(r"\((?P<button>\w+ [dD][rR])\) (?P<result>[\d,]+) \*\*\* <(?P<player>[^>]*)>.*"), sides=6
    ),
)

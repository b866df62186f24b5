"""The rolls that dice buttons leave in a log."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from parsers.buttons import NUMBERS, STOCK, DiceButton, bare
from parsers.chat import read_talk
from parsers.commands import SetProperty, ShowDice
from parsers.module import Module
from parsers.steps import Step
from parsers.tokens import number


@dataclass(slots=True, frozen=True)
class Roll:
    button: str
    faces: tuple[int, ...]
    sides: int | None
    """None unless each number is one fair die, numbered from 1 to this."""
    player: str | None = None
    report: str = ""
    side: str | None = None
    """Where the report names it."""


def read_rolls(step: Step, module: Module | None = None) -> list[Roll]:
    """The rolls of one step. An undo's echo is no roll, nor is anything that a player typed."""
    reports = [line for line in step.chat if line.startswith("*")]
    if step.is_undo or not (reports or {ShowDice, SetProperty}.intersection(map(type, step.commands))):
        return []
    buttons = module.dice if module else []
    rolls = [_shown(command, buttons, reports) for command in step.commands if isinstance(command, ShowDice)]
    if rolls:
        return rolls
    values = {command.name: command.value for command in step.commands if isinstance(command, SetProperty)}
    # Buttons may share a format that lacks their name; the property tells which was pressed.
    pressed = [b for b in buttons if not b.dice and f"{b.name}_result" in values]
    for line in reports:
        found = (_reported(button, line, values) for button in (*pressed, *buttons, *STOCK) if not button.dice)
        rolls += [roll for roll in [next(filter(None, found), None)] if roll]
    return rolls or [_plain_roll(b, values[f"{b.name}_result"], values, None, "".join(reports[:1])) for b in pressed]


def imitates_roll(line: str, module: Module | None = None) -> bool:
    """Whether a typed line is made to look like a dice button's report."""
    talk = read_talk(line)
    if talk is None or not re.search(r"\d", talk.text):
        return False
    for part in re.split(r"(?i)<br\s*/?>|<p>|\n", talk.text):
        for button in (*(module.dice if module else []), *STOCK):
            match = button.pattern.fullmatch(bare(part)) if button.pattern else None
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
        if button.pattern and (match := button.pattern.fullmatch(bare(line))):
            return Roll(button.name, faces, sides, match.groupdict().get("player"), line, match.groupdict().get("side"))
    return Roll(button.name, faces, sides, None, "".join(reports[:1]))


def _reported(button: DiceButton, line: str, values: dict[str, str]) -> Roll | None:
    match = button.pattern.fullmatch(bare(line)) if button.pattern else None
    if match is None:
        return None
    parts = match.groupdict()
    singles = ",".join(text for key, text in parts.items() if re.fullmatch(r"result\d+", key) and text.isdecimal())
    stored = values.get(f"{button.name}_result", "")
    result = parts.get("rawRolls") or parts.get("result") or (not button.total_only and stored) or singles or stored
    if not re.fullmatch(NUMBERS, result):
        return None
    if parts.get("rawRolls") or (singles and result == singles):
        button = DiceButton(button.name, (), None, sides=button.sides, plus=0 if "rawRolls" in parts else button.plus)
    roll = _plain_roll(button, result, values, parts.get("player"), line)
    return Roll(parts.get("button") or roll.button, roll.faces, roll.sides, roll.player, line, parts.get("side"))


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

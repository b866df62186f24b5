"""The rolls that buttons leave in a log."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from parsers.buttons import STOCK, DiceButton
from parsers.chat import plain, read_talk
from parsers.commands import SetProperty, ShowDice
from parsers.module import Module
from parsers.reports import NUMBERS, bare
from parsers.steps import Step
from parsers.tokens import number

Parts = dict[str, str]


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
    seen: str = ""
    """What the players saw, where that is not the faces."""
    usual_sides: int | None = None
    """The button's own, where it asks for the sides or a modifier and does not report the answer."""

    @property
    def shown(self) -> str:
        return self.seen or ", ".join(map(str, self.faces))


def read_rolls(step: Step, module: Module | None = None) -> list[Roll]:
    """The rolls of one step. An undo's echo is no roll, nor is anything that a player typed."""
    reports = [line for line in step.chat if line.startswith("*")]
    if step.is_undo or not (reports or {ShowDice, SetProperty}.intersection(map(type, step.commands))):
        return []
    buttons = module.dice if module else []
    rolls = [_shown(command, buttons, reports) for command in step.commands if isinstance(command, ShowDice)]
    settings = [command for command in step.commands if isinstance(command, SetProperty)]
    # A button's properties tell of each press, whatever its report says and in whatever language.
    for index, setting in enumerate(settings):
        for button in (b for b in buttons if setting.name == f"{b.name}_result" and not b.dice):
            values = {later.name: later.value for later in reversed(settings[index:])}
            rolls.append(_pressed(button, values, [line for line in reports if all(r.report != line for r in rolls)]))
            break
    for line in reports if not rolls else ():
        found = (_reported(button, parts, line) for button in (*buttons, *STOCK) if (parts := button.read(line)))
        rolls += [roll for roll in [next(filter(None, found), None)] if roll]
    return rolls


def imitates_roll(line: str, module: Module | None = None) -> bool:
    """Whether a typed line is made to look like a dice button's report."""
    talk = read_talk(line)
    if talk is None or not re.search(r"\d", talk.text):
        return False
    for part in re.split(r"(?i)<br\s*/?>|<p>|\n", talk.text):
        # "I rolled a 5" can fit a chatty format, so a match must also have the signs of a report, or name the speaker.
        has_signs = re.search(r"[*=\[<]", part)
        buttons = (*(module.dice if module else []), *STOCK) if has_signs or talk.speaker in bare(part) else ()
        if any((parts := b.read(part)) and (has_signs or parts.get("player") == talk.speaker) for b in buttons):
            return True
    return False


def _shown(command: ShowDice, buttons: Sequence[DiceButton], reports: list[str]) -> Roll:
    button = next((b for b in buttons if b.name == command.button and b.dice), None)
    dice = list(zip(button.dice, command.faces, strict=False)) if button else []
    if button is None or len(dice) < len(command.faces) or not all(0 <= face < len(die.faces) for die, face in dice):
        return Roll(command.button, tuple(face + 1 for face in command.faces), None, None, "".join(reports[:1]))
    faces = tuple(die.faces[face] for die, face in dice)
    kinds = {tuple(sorted(die.faces)) for die, _ in dice}
    sides = next((len(k) for k in kinds if len(kinds) == 1 and k == tuple(range(1, len(k) + 1))), None)
    line, parts = _report_of(button, reports)
    seen = ", ".join(die.words[face] for die, face in dice) if all(die.words for die, _ in dice) else ""
    return Roll(button.name, faces, sides, parts.get("player"), line, parts.get("side"), seen)


def _report_of(button: DiceButton, reports: list[str]) -> tuple[str, Parts]:
    """In a language that we lack, it is the line that comes with the roll."""
    found = ((line, parts) for known in (button, STOCK[0]) for line in reports if (parts := known.read(line)))
    return next(found, ("".join(reports[:1]) if button.patterns or button.dice else "", {}))


def _pressed(button: DiceButton, values: Parts, reports: list[str]) -> Roll:
    line, parts = _report_of(button, reports)
    parts = parts | {"result": values[f"{button.name}_result"], "button": button.name}
    counts = re.findall(r"(-?\d{1,9}) \D{1,9}?(\d{1,3})", values.get(f"{button.name}_summary", ""))
    parts["each"] = ",".join(face for face, times in counts for _ in range(int(times)))
    return _reported(button, parts, line) or Roll(
        button.name, (), None, parts.get("player"), line, seen=parts["result"]
    )


def _reported(button: DiceButton, parts: Parts, line: str) -> Roll | None:
    singles = ",".join(text for key, text in parts.items() if text.isdecimal() and re.fullmatch(r"result\d+", key))
    result, raw = parts.get("result") or singles or parts.get("rawRolls", ""), parts.get("rawRolls")
    roll = partial(
        Roll, parts.get("button") or button.name, player=parts.get("player"), report=line, side=parts.get("side")
    )
    if button.dice or not result:
        return None
    if button.is_text or not re.fullmatch(NUMBERS, result):
        return roll((), None, seen=plain(result.replace(",", ", "))) if button.is_text else None
    each = raw or ((parts.get("each") or singles) if button.total_only else result)
    plus, sides = 0 if raw else number(parts.get("plus"), button.plus), number(parts.get("nSides"), button.sides or 0)
    faces = tuple(number(text) - plus * bool(each) for text in (each or result).split(","))
    seen = ", ".join(text.strip() for text in result.split(","))
    seen = "" if seen == ", ".join(map(str, faces)) else seen
    if not (each and (raw or not button.keeps_some) and all(1 <= face <= sides for face in faces)):
        return roll(faces, None, seen=seen)
    is_told = button.asks <= {*parts, *["plus"] * bool(raw)}
    return roll(faces, sides, seen=seen) if is_told else roll(faces, None, seen=seen, usual_sides=sides)

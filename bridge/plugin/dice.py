"""Which of the module's buttons roll the dice that are due."""

from bridge.binding.binding import Binding
from bridge.binding.profile import IGNORE
from bridge.model.actions import Pool
from bridge.plugin.wire import Line
from bridge.text.words import fold
from parsers.buttons import DiceButton


def presses(binding: Binding, side: str, pool: Pool, count: int) -> list[Line] | None:
    """As few as will do, of the pool's own colour if there is one. None where no buttons come to just so many."""
    usable = [button for button in binding.module.dice if _is_fair(binding, button)]
    usable.sort(key=lambda button: binding.say.side(button.name) != side)
    for colour in (pool.colour, None):
        buttons = [b for b in usable if not pool.colour or {*binding.button_colours(b, b.count or 1)} == {colour}]
        ways: dict[int, list[Line]] = {0: []}
        for total in range(1, count + 1):
            options: list[list[Line]] = [
                [("roll", b.name, 0), *ways[total - b.count]] for b in buttons if b.count and total - b.count in ways
            ]
            options += ([("roll", button.name, total)] for button in buttons if button.count is None)
            if options:
                ways[total] = min(options, key=len)
        if count in ways:
            return ways[count]
    return None


def _is_fair(binding: Binding, button: DiceButton) -> bool:
    faces = list(range(1, binding.vocabulary.die_sides + 1))
    if fold(binding.profile.meaning("dice", button.name) or "") == IGNORE:
        return False
    if button.dice:
        return all(sorted(die.faces) == faces for die in button.dice)
    return button.sides == len(faces) and not (button.plus or button.keeps_some or button.total_only)

"""How our own chat lines begin. Anyone can put these in a file, so they never excuse a change or a roll."""

import re
from collections.abc import Iterable

from parsers.chat import inert
from parsers.commands import Chat, Command

ANY = "*| Referee"
OVERLAY = ANY + ": "
GIVEN = OVERLAY + "given outside VASSAL: "
"""A declaration or dice from the command line. These are the player's words, and no remark."""
NOTE = ANY + "'s note: "
"""Annotating drops these and writes them anew."""
SEAM = ANY + ", between logs: "
"""Where a joined replay passes from one log to the next."""
CARRIED = ANY + ", from the separate logs: "
"""What a joined replay no longer holds the steps for. A finding's kind follows in brackets."""
CARRIED_FINDING = re.compile(re.escape(CARRIED) + r"\[([a-z_]{1,40})\] (.*)")


def chat(prefix: str, lines: Iterable[str], *, is_bold: bool = False) -> list[Command]:
    return [Chat(f"{prefix}<b>{inert(line)}</b>" if is_bold else prefix + inert(line)) for line in lines]

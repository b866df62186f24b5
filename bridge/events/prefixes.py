"""How our own chat lines begin. Anyone can put these in a file, so they never excuse a change or a roll."""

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
"""Stays, since a joined replay no longer holds what it was worked out from."""


def chat(mark: str, lines: Iterable[str]) -> list[Command]:
    return [Chat(mark + inert(line)) for line in lines]

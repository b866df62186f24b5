"""The chat lines that an overlay adds. No player can type one, since VASSAL puts their name first."""

import html

from parsers.chat import inert
from parsers.commands import Chat

_ANY = "*| Referee"
_OVERLAY = _ANY + ": "
_GIVEN = _OVERLAY + "given outside VASSAL: "


def remark(text: str) -> Chat:
    return Chat(_OVERLAY + inert(text))


def given(text: str) -> Chat:
    """Records a declaration or dice from the command line, so that the overlay can be checked like any log."""
    return Chat(_GIVEN + inert(text))


def is_remark(line: str) -> bool:
    return line.startswith(_ANY)


def given_in(line: str) -> str | None:
    return html.unescape(line.removeprefix(_GIVEN)) if line.startswith(_GIVEN) else None

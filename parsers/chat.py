"""Chat lines: what players typed, and plain text from the rest."""

import html
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from parsers.commands import Player
from parsers.printing import printable

_TYPED = re.compile(r"(?:&lt;|<)(.{0,200}?)(?:&gt;|>)+ -(?: |$)(.*)", re.DOTALL)
_FRAME = " ()[]<>-:,/"
_TAGS = r"a|b|i|u|s|p|br|hr|em|h\d|img|div|span|font|strong|html|t[rdht]|table|t?body|center|small|big|su[bp]|[uo]l|li"
_TAG = rf"(?i)</?(?:{_TAGS})\b[^<>]*>"
_LABEL = r"(?is)<html\b.*?(?:</html>|(?=\)?\Z))"
_IN_LABEL = r"(?is)<(style|script|title)\b.*?(?:</\1>|\Z)|<[^<>]*>"


@dataclass(slots=True, frozen=True)
class Talk:
    speaker: str
    side: str | None
    text: str


def read_talk(line: str, players: Iterable[Player] = ()) -> Talk | None:
    """What a player typed; None for a line that the module wrote."""
    match = _TYPED.fullmatch(line)
    if match is None:
        return None
    return Talk(*_speaker(match[1], tuple([(player.name, player.side) for player in players][::-1])), match[2])


@lru_cache(maxsize=64)
def _speaker(label: str, roster: tuple[tuple[str, str], ...]) -> tuple[str, str | None]:
    """A name and a side. The module's format may add the side to the name, or show the side alone."""
    label = html.unescape(label).lstrip("<")
    named = [(name, side) for name, side in roster if name and name in label]
    exact = [(name, side) for name, side in named if not label.replace(name, "", 1).replace(side, "").strip(_FRAME)]
    exact.sort(key=lambda player: (player[1] not in label, -len(player[0])))
    sided = re.fullmatch(r"(.+?) ?[(\[]([^()\[\]]*)[)\]]", label)
    return next(iter(exact or [p for p in roster if p[1] == label]), (sided[1], sided[2]) if sided else (label, None))


def plain(line: str) -> str:
    """A module's report without its markup."""
    text = html.unescape(re.sub(_TAG, " ", line))
    return " ".join(text.strip().lstrip("*-|!?~` ").rstrip("* ").split())


def as_shown(typed: str) -> str:
    """The words that VASSAL's chat makes of a player's HTML. What it would not act on, as a script, stays as typed."""
    words = re.sub(_TAG, lambda tag: tag[0] if re.search(r"(?i)\son\w+\s*=", tag[0]) else _gap(tag), typed)
    return (typed if words == typed else html.unescape(words)).strip()


def without_markup(name: str) -> str:
    """A label is HTML where it begins so. Any other angle bracket is its own text."""
    return re.sub(_LABEL, lambda found: " ".join(html.unescape(re.sub(_IN_LABEL, _gap, found[0])).split()), name)


def _gap(tag: re.Match[str]) -> str:
    return " " if re.match(r"(?i)</?(br|p|div|t[dhr]|li|h\d)\b", tag[0]) else ""


def inert(text: str) -> str:
    """`text` for an HTML chat line: it shows as itself, and cannot end a command or swallow the next."""
    return html.escape(printable(text), quote=False).replace("\\", "&#92;")

"""Chat lines: what players typed, and plain text from the rest."""

import html
import re
from collections.abc import Iterable
from dataclasses import dataclass

from parsers.commands import Player
from parsers.printing import printable

_TYPED = re.compile(r"(?:&lt;|<)(.{0,200}?)(?:&gt;|>)+ -(?: |$)(.*)", re.DOTALL)
_TAGS = r"a|b|i|u|s|p|br|hr|em|h\d|img|div|span|font|strong|html|t[rdht]|table|t?body|center|small|big|su[bp]|[uo]l|li"
_TAG = re.compile(rf"</?(?:{_TAGS})\b[^<>]*>", re.IGNORECASE)
_LABEL = re.compile(r"(?is)<html\b.*?(?:</html>|(?=\)?\Z))")
_IN_LABEL = re.compile(r"(?is)<(style|script|title)\b.*?(?:</\1>|\Z)|<[^<>]*>")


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
    label = html.unescape(match[1]).lstrip("<")
    roster = list(players)[::-1]
    # The module's format may add the side to the name, or show the side alone.
    named = sorted((p for p in roster if p.name and p.name in label), key=lambda p: -len(p.name))
    exact = [p for p in named if not label.replace(p.name, "", 1).replace(p.side, "").strip(" ()[]<>-:,/")]
    exact.sort(key=lambda p: p.side not in label)
    player = next(iter(exact or [p for p in roster if p.side == label]), None)
    if player:
        return Talk(player.name, player.side, match[2])
    sided = re.fullmatch(r"(.+?) ?[(\[]([^()\[\]]*)[)\]]", label)
    return Talk(sided[1], sided[2], match[2]) if sided else Talk(label, None, match[2])


def plain(line: str) -> str:
    """A module's report without its markup."""
    text = html.unescape(_TAG.sub(" ", line))
    return " ".join(text.strip().lstrip("*-|!?~` ").rstrip("* ").split())


def as_shown(typed: str) -> str:
    """The words that VASSAL's chat makes of a player's HTML. What it would not act on, as a script, stays as typed."""
    words = _TAG.sub(lambda tag: tag[0] if re.search(r"(?i)\son\w+\s*=", tag[0]) else _gap(tag), typed)
    return (typed if words == typed else html.unescape(words)).strip()


def without_markup(name: str) -> str:
    """A label is HTML where it begins so. Any other angle bracket is its own text."""
    return _LABEL.sub(lambda found: " ".join(html.unescape(_IN_LABEL.sub(_gap, found[0])).split()), name)


def _gap(tag: re.Match[str]) -> str:
    return " " if re.match(r"(?i)</?(br|p|div|t[dhr]|li|h\d)\b", tag[0]) else ""


def inert(text: str) -> str:
    """`text` for an HTML chat line: it shows as itself, and cannot end a command or swallow the next."""
    return html.escape(printable(text), quote=False).replace("\\", "&#92;")

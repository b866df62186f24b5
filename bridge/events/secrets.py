"""The one place that removes secrets: passwords, and what or where a hidden piece is."""

import re
from collections.abc import Iterator
from typing import Any, TypeVar

from bridge.text.words import HIDDEN
from parsers import Log, Piece, Position
from parsers.chat import without_markup
from parsers.commands import Player
from parsers.passwords import passwords

NOWHERE = "off the table"
UNSEEN = "somewhere unseen"
MASK = "[password]"

_SHORTEST = 4
"""A shorter password turns up in any text by chance, and masking it there would show what it is."""
_DISTINCT = 8
"""From this length, a password is masked even inside a longer word."""
_A_LINE = 200
_OUR_WORDS = (
    "attack attacks Attack fire Fire hits dice rolls rolled Rolled moves places removes becomes from with step steps "
    "strength resources cell cells squad combat combats Consistent confirmed pending finding findings checked rules "
    "game hidden piece position changed Undo result Available cover range black Odds overlay Referee"
)
"""Those of every report, where a gap would be read at once."""
_SIGNED = re.compile(r"^(?:&lt;|<)([^<>&]{1,60})(?:&gt;|>) - |\*\*\* (?:&lt;|<)([^<>&]{1,60})(?:&gt;|>)$")
_CONTROL = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")

T = TypeVar("T")


class Secrets:
    """Learns the passwords of a game, and keeps them out of whatever is shown."""

    def __init__(self) -> None:
        self._passwords: set[str] = set()
        self._met: set[str] = set()
        self._public: set[str] = set()
        self._pattern: re.Pattern[str] | None = None

    def learn(self, log: Log, position: Position) -> None:
        """Call it for each log, with any position of that log, before scrubbing what came from it."""
        self._met |= passwords(log, position)
        found = {" ".join(_CONTROL.sub(" ", password).split()) for password in self._met}
        self._passwords.update(password for password in found if len(password) >= _SHORTEST)
        names = "\0".join(_names(log, position)) if self._passwords else ""
        self._public.update(p for p in self._passwords if p in names and re.search(_as_word(p), names))
        secret = sorted(self._passwords - self._public, key=lambda password: (-len(password), password))
        patterns = [_loosely(p) if len(p) >= _DISTINCT and not p.isdecimal() else _as_word(p) for p in secret]
        self._pattern = re.compile("|".join([re.escape(MASK), *patterns])) if patterns else None

    def knows(self, found: set[str]) -> bool:
        """Whether a log with these passwords has nothing new to learn from."""
        return found <= self._met

    def scrub(self, text: str) -> str:
        """`text` without passwords, and with a space for each control character but the newline."""
        if not text.isprintable():
            text = _CONTROL.sub(" ", text)
        return self._pattern.sub(MASK, text) if self._pattern else text

    def scrub_all(self, value: T) -> T:
        """A scrubbed copy of JSON-like data. Keys are ours or the module's, so they stay."""
        scrubbed: Any = value
        if isinstance(value, str):
            scrubbed = self.scrub(value)
        elif isinstance(value, dict):
            scrubbed = {key: self.scrub_all(item) for key, item in value.items()}
        elif isinstance(value, list):
            scrubbed = [self.scrub_all(item) for item in value]
        elif isinstance(value, tuple):
            scrubbed = tuple(self.scrub_all(item) for item in value)
        result: T = scrubbed
        return result


def piece_name(piece: Piece, position: Position) -> str:
    if position.is_hidden(piece):
        return HIDDEN
    return " ".join((without_markup(position.name(piece)).strip() or piece.basic_name).split()) or "an unnamed piece"


def place_name(piece: Piece, position: Position) -> str:
    """Where a piece is, as far as every player can see. The map is named unless it is the first."""
    if piece.owner("hide") is not None:
        return UNSEEN
    if piece.map is None:
        return NOWHERE
    if position.is_private(piece.map):
        return piece.map
    location = piece.deck or (position.location(piece) or "").strip()
    if not location or location == "offboard":
        return f"{piece.map} ({piece.point[0]}, {piece.point[1]})"
    is_first = position.module is None or piece.map == next(iter(position.module.maps))
    return location if is_first or location == piece.map else f"{location} ({piece.map})"


def _names(log: Log, position: Position) -> Iterator[str]:
    """What every player sees anyway. Masking a password that is such a name would only give it away."""
    yield _OUR_WORDS
    joining = (command for step in log.record for command in step.commands if isinstance(command, Player))
    for player in (*position.players, *joining):
        yield from (player.name, player.side)
    # An onlooker joins no side, and is known only by what they say and roll.
    yield from ("".join(found) for step in log.record for line in step.chat for found in _SIGNED.findall(line))
    yield from position.boards
    yield from (piece.basic_name for piece in position.pieces.values() if not position.is_hidden(piece))
    if module := position.module:
        yield from (module.name, *module.sides, *module.maps)
        # A password that is a word of a report or a name would show by its gaps.
        yield from (text for element in module.root.iter("*") for text in element.values() if len(text) < _A_LINE)


def _loosely(password: str) -> str:
    return r"\s+".join(map(re.escape, password.split(" ")))


def _as_word(password: str) -> str:
    return rf"(?<![0-9A-Za-z]){_loosely(password)}(?![0-9A-Za-z])"

"""Reads the TOML files that users type, as any editor saves them, and points at the line of a mistake."""

import codecs
import re
import tomllib
from collections.abc import Iterable
from difflib import get_close_matches
from pathlib import Path
from typing import Any, NoReturn

from bridge.text.errors import UsageError
from bridge.text.words import fold

_MAX_BYTES = 1 << 20
_CODE = r"""("(?:[^"\\\n]|\\.)*"|'[^'\n]*'|#.*)|(?<==)(\s*(?i:true|false)\b)|([“”„][^“”\n]*[“”])|[\u00a0\u200b\ufeff]"""


class TypedFile:
    def __init__(self, path: Path, version: int) -> None:
        self.path = path
        self.text = read_text(path)
        try:
            self.data: dict[str, Any] = tomllib.loads(self.text)
        except (tomllib.TOMLDecodeError, RecursionError) as error:
            line = re.search(r"at line (\d+)", str(error))
            number = line[1] if line else len(self.text.splitlines())
            cause = re.sub(r" \(at .*", "", str(error)).lower()
            hint = (
                "give each name once"
                if "overwrite" in cause or "twice" in cause
                else 'write name = "text", or name = 3'
            )
            raise UsageError(f"{path.name}, line {number}: {cause}; {hint}.") from None
        for key in [key for key in self.data if fold(key) == "format"]:
            stated = str(self.data.pop(key)).strip()
            if not stated.isdecimal() or int(stated) < 1:
                self.fail([key], f"the format must be a whole number; write format = {version}")
            if int(stated) > version:
                self.fail([key], f"format {stated} is newer than this tool knows; update vassal-bridge")

    def fail(self, keys: Iterable[str], problem: str) -> NoReturn:
        """Stop at the line where these keys, or a value, follow one another."""
        lines = [fold(re.sub(r"""#[^"']*$""", "", line)) for line in self.text.splitlines()]
        at = 0
        for key in keys:
            at = next((n for n in range(at, len(lines)) if fold(key) in lines[n] and lines[n]), at)
        raise UsageError(f"{self.path.name}, line {at + 1}: {problem}.")

    def choose(self, keys: list[str], known: Iterable[str], what: str) -> str:
        """The known name that the last of `keys` spells."""
        names = {fold(name): name for name in known}
        if (typed := fold(keys[-1])) not in names:
            near = get_close_matches(typed, names, 1)
            hint = f'did you mean "{names[near[0]]}"' if near else "choose from " + ", ".join(names.values())
            self.fail(keys, f'"{keys[-1]}" is not {what}; {hint}')
        return names[typed]

    def table(self, keys: list[str], value: object) -> dict[str, Any]:
        if not isinstance(value, dict):
            self.fail(keys, f"{keys[-1]} must be a table; write [{'.'.join(keys)}] on a line, and its entries below")
        seen: dict[str, str] = {}
        for key in value:
            if seen.setdefault(key.casefold(), key) != key:
                self.fail([*keys, key], f'"{key}" is given twice; keep one')
        return value


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as stream:
            data = stream.read(_MAX_BYTES + 1)
    except OSError as error:
        raise UsageError(f"{path} cannot be read ({error.strerror}); check the name and the folder.") from None
    if len(data) > _MAX_BYTES:
        raise UsageError(f"{path.name} is over 1 MB, so it is no file of ours; choose a .toml file.")
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = data.decode("utf-16", errors="replace")
    else:
        try:
            text = data.decode("utf-8-sig")
        except UnicodeDecodeError:
            text = data.decode("cp1252", errors="replace")  # Notepad's "ANSI".
    text = text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")
    return re.sub(_CODE, _plain, re.sub(r"(?m)^```\w*$", "", text))  # Fences come along from a chat.


def _plain(match: re.Match[str]) -> str:
    """Outside strings and comments, undo what word processors do: capitals, curly quotes, odd spaces."""
    kept, truth, curly = match.groups()
    return kept or (truth or "").lower() or (f'"{curly[1:-1]}"' if curly else " ")

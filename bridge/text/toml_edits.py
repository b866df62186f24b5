"""Changes single values in a TOML file as its user wrote it, and keeps every comment.

tomlkit loses edits under dotted keys, and comments inside lists. So whole statements are swapped, and it only writes.
"""

import re
import tomllib
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import tomlkit

from bridge.text.words import fold

Keys = tuple[str, ...]
_STRING = r""""(?:[^"\\\n]|\\.)*"|'[^'\n]*'"""
_KEY = re.compile(rf"\s*\[?((?:{_STRING}|[^=\]\"'#])+)")
_COMMENT = re.compile(rf"{_STRING}|(#.*)")


class _Statement(NamedTuple):
    text: str
    table: Keys
    """The header that it stands under, or is."""
    keys: Keys
    """In full. Empty for a comment or a blank line."""

    @property
    def is_header(self) -> bool:
        return self.text.lstrip().startswith("[")


def spelt(data: Mapping[str, Any], keys: Keys) -> tuple[Keys, Any]:
    """These keys as the user spelt them, and their value or None."""
    found: list[str] = []
    value: Any = data
    for name in keys:
        table = value if isinstance(value, Mapping) else {}
        found.append(name if name in table else next((key for key in table if fold(key) == fold(name) != ""), name))
        value = table.get(found[-1])
    return tuple(found), value


def with_value(text: str, keys: Keys, value: object) -> str:
    """None removes a value, or a table with all that is in it."""
    data = tomllib.loads(text)
    keys, statements = spelt(data, keys)[0], list(_statements(text))
    lines = [statement.text for statement in statements]
    own = next((n for n, s in enumerate(statements) if s.keys and not s.is_header and _begins(keys, s.keys)), None)
    if own is not None:
        old = statements[own]
        lines[own] = _rewritten(old, _nested(spelt(data, old.keys)[1], keys[len(old.keys) :], value))
    elif value is None:
        lines = [_rewritten(s, None) if _begins(s.keys, keys) else s.text for s in statements]
    elif beside := [n for n, s in enumerate(statements) if s.keys and _has_room(s, keys)]:
        lines.insert(beside[-1] + 1, _line(keys[len(statements[beside[-1]].table) :], value))
    elif len(keys) == 1:
        lines.insert(next((n for n, s in enumerate(statements) if s.keys), len(lines)), _line(keys, value))
    else:
        lines.append(f"\n[{_dotted(keys[:-1])}]\n{_line(keys[-1:], value)}")
    return "".join(lines)


def _statements(text: str) -> Iterator[_Statement]:
    table, held = Keys(), ""
    for line in text.removesuffix("\n").split("\n") if text else ():
        try:
            is_blank = not tomllib.loads(held := f"{held}{line}\n")
        except tomllib.TOMLDecodeError:
            continue
        named = None if is_blank else _KEY.match(held)
        keys = _path(tomllib.loads(f"{named[1]} = 0")) if named else ()
        table = keys if held.lstrip().startswith("[") else table
        yield _Statement(held, table, keys and (keys if keys is table else table + keys))
        held = ""


def _path(data: object) -> Keys:
    return next((key, *_path(inner)) for key, inner in data.items()) if isinstance(data, dict) else ()


def _begins(keys: Keys, start: Keys) -> bool:
    return keys[: len(start)] == start


def _has_room(statement: _Statement, keys: Keys) -> bool:
    """Whether a new value may follow this: it is in the same table, by a header or by dotted keys."""
    parent = statement.keys if statement.is_header else statement.keys[:-1]
    return _begins(keys[:-1], statement.table) and _begins(parent, keys[:-1])


def _nested(old: Any, keys: Keys, value: object) -> object:
    if not keys:
        return value
    table = dict(old) if isinstance(old, dict) else {}
    table[keys[0]] = _nested(table.get(keys[0]), keys[1:], value)
    return {key: inner for key, inner in table.items() if inner is not None}


def _rewritten(old: _Statement, value: object) -> str:
    comments = [comment for comment in _COMMENT.findall(old.text) if comment]
    line = "" if value is None else _line(old.keys[len(old.table) :], value)
    if line and len(comments) == 1 == old.text.count("\n"):
        return f"{line.rstrip()}  {comments[0]}\n"
    return "".join(f"{comment}\n" for comment in comments) + line


def _line(keys: Keys, value: object) -> str:
    return f"{_dotted(keys)} = {_written(value)}\n"


def _written(value: Any) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(_line((key,), inner).rstrip() for key, inner in value.items()) + " }"
    return str(tomlkit.item(value).as_string())


def _dotted(keys: Keys) -> str:
    return ".".join(tomlkit.key(key).as_string() for key in keys)

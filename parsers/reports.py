"""Tells a module's chat lines by the formats that made them."""

import html
import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache

from parsers.expressions import TOKEN

NUMBERS = r"-?\d{1,9}(?:, ?-?\d{1,9})*"
RANDOM = re.compile(r"(?<![A-Za-z])(?:Is)?Random\s*\(([^()]*)")
_HOLE = "\ue000"  # Marks the properties in a format while it becomes a pattern.
_GROUPS = {"playername": "player", "playerid": "player", "playerside": "side", "name": "button"}
_NUMERIC = dict.fromkeys(("result", "rawRolls"), NUMBERS) | dict.fromkeys(("nSides", "plus"), r"-?\d{1,9}")
_LONGEST = 2000


def patterns(report_format: str, known: Mapping[str, str] = {}, *, is_text: bool = False) -> list[re.Pattern[str]]:
    """One for each line that it may give, once that is `bare`. Its properties are groups, but for the `known` ones.

    With `is_text`, the result is words. What `Random()` gives is the group `random`.
    """
    texts = (
        bare(_HOLE.join(_filled(shape, known))).split(_HOLE) for shape in _shapes(report_format.strip()[:_LONGEST])
    )
    return [_pattern(parts, {} if is_text else _NUMERIC) for parts in texts if "".join(parts[::2]).strip()]


def read(known: Iterable[re.Pattern[str]], line: str) -> dict[str, str] | None:
    """The values in a line, if it is one of these reports."""
    for pattern in known:
        if found := pattern.fullmatch(bare(line)):
            return {"": found[0]} | {key: text.strip() for key, text in found.groupdict().items()}
    return None


def die_sides(expression: str) -> list[int | None]:
    """For each call of `Random()` in it, the sides of the die; None where it is not plainly one."""
    calls = (re.fullmatch(r"\s*(?:1\s*\\*,\s*)?(\d{1,4})\s*", found[1]) for found in RANDOM.finditer(expression))
    return [int(call[1]) if call and "IsRandom" not in expression else None for call in calls]


@lru_cache(maxsize=16)  # Each pattern is tried on the same line.
def bare(line: str) -> str:
    return " ".join(html.unescape(line[:_LONGEST]).lstrip("* ").split())


def _pattern(parts: list[str], numeric: Mapping[str, str]) -> re.Pattern[str]:
    """Each stretch from one free text to the next is matched once and for all, so nothing backtracks."""
    stretches, groups = [""], set()
    for index, part in enumerate(parts):
        if index % 2 == 0:
            stretches[-1] += " ?".join(map(re.escape, part.split(" ")))
            continue
        group = _GROUPS.get(part.lower(), part)
        stretches += [""] * (group not in numeric)
        is_new = group.isidentifier() and group not in groups
        stretches[-1] += f"(?{f'P<{group}>' if is_new else ':'}{numeric.get(group, '.*?')})"
        groups.add(group)
    stretches[-1] += r"\Z"
    return re.compile("".join(f"(?>{stretch})" for stretch in stretches))


def _filled(shape: list[str], known: Mapping[str, str]) -> list[str]:
    parts = [shape[0]]
    for name, text in zip(shape[1::2], shape[2::2], strict=True):
        if name in known:
            parts[-1] += known[name] + text
        else:
            parts += [name, text]
    return parts


def _shapes(text: str) -> Iterator[list[str]]:
    """Texts and the names between them, by turns."""
    if not (text.startswith("{") and text.endswith("}")):
        parts = text.split("$")
        yield parts if len(parts) % 2 else [*parts[:-2], "$".join(parts[-2:])]
        return
    shape, term, depth = [""], list[str](), 0
    for token in (*TOKEN.findall(text[1:-1]), ":"):
        depth += (token == "(") - (token == ")")
        if depth or token not in ("+", "?", ":"):
            term.append(token)
            continue
        if len(term) == 1 and term[0].startswith('"'):
            shape[-1] += re.sub(r"\\(.)", r"\1", term[0][1:-1])
        else:
            name = "".join(term).strip("$")
            shape += ["random" if re.fullmatch(r"Random\([\d,]*\)", name) else name if name.isidentifier() else "", ""]
        term = []
        if token != "+":
            yield from [shape] * (token == ":")  # Before a "?" stands a condition.
            shape = [""]

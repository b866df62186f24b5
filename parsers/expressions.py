"""VASSAL's message formats: `$property$` text, and the plain part of its `{BeanShell}` expressions."""

import operator
import re
from collections.abc import Callable
from functools import lru_cache

Lookup = Callable[[str], str | None]
_Value = str | int | bool
_Formula = Callable[[Lookup], _Value]

_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*"|\w+|&&|\|\||[=!<>]=|\S')
_LEVELS = (("||",), ("&&",), ("==", "!="), ("<", ">", "<=", ">="), ("+", "-"), ("*", "/", "%"))
_ON_NUMBERS: dict[str, Callable[[int, int], _Value]] = {
    **{"<": operator.lt, ">": operator.gt, "<=": operator.le, ">=": operator.ge},
    **{"+": operator.add, "-": operator.sub, "*": lambda a, b: (a * b + 2**31) % 2**32 - 2**31},
    **{"/": lambda a, b: int(a / b), "%": lambda a, b: a - b * int(a / b)},
}
_MAX_TEXT = 100_000


def evaluate(text: str, lookup: Lookup) -> str | None:
    """What a format gives; None where it holds an expression that we cannot evaluate."""
    stripped = text.strip()
    if stripped.startswith("{") and stripped.endswith("}"):
        formula = _compile(stripped[1:-1])
        try:
            return _text(formula(lookup)) if formula else None
        except (ValueError, ArithmeticError, RecursionError):
            return None
    if "$" not in text:
        return text
    parts = stripped.split("$")
    for index in range(1, len(parts) - 1, 2):
        value = lookup(parts[index])
        parts[index] = parts[index] if value is None else value
    return "".join(parts)[:_MAX_TEXT]


@lru_cache(maxsize=4096)
def _compile(source: str) -> _Formula | None:
    tokens = ["", *reversed(_TOKEN.findall(source))]
    try:
        formula = _choice(tokens)
    except (ValueError, IndexError, RecursionError):
        return None
    return formula if tokens == [""] else None


def _choice(tokens: list[str]) -> _Formula:
    test = _binary(tokens, 0)
    if tokens[-1] != "?":
        return test
    tokens.pop()
    yes = _choice(tokens)
    _expect(tokens, ":")
    no = _choice(tokens)
    return lambda lookup: yes(lookup) if test(lookup) is True else no(lookup)


def _binary(tokens: list[str], level: int) -> _Formula:
    if level == len(_LEVELS):
        return _atom(tokens)
    left = _binary(tokens, level + 1)
    while tokens[-1] in _LEVELS[level]:
        left = _combine(tokens.pop(), left, _binary(tokens, level + 1))
    return left


def _combine(sign: str, left: _Formula, right: _Formula) -> _Formula:
    def formula(lookup: Lookup) -> _Value:
        a = left(lookup)
        if sign in ("&&", "||"):
            return a if (a is True) == (sign == "||") else right(lookup) is True
        b = right(lookup)
        if sign in ("==", "!="):
            return (_text(a) == _text(b)) == (sign == "==")
        if sign == "+" and (isinstance(a, str) or isinstance(b, str)):
            return (_text(a) + _text(b))[:_MAX_TEXT]
        return _ON_NUMBERS[sign](int(a or 0), int(b or 0))

    return formula


def _atom(tokens: list[str]) -> _Formula:
    token = tokens.pop()
    if token in ("!", "-"):
        inner = _atom(tokens)
        return lambda lookup: inner(lookup) is not True if token == "!" else -int(inner(lookup))
    if token == "(":
        inner = _choice(tokens)
        _expect(tokens, ")")
        return inner
    if token in ("GetProperty", "GetString"):
        name = _atom(tokens)
        return lambda lookup: _typed(lookup(_text(name(lookup))) or "")
    if token.startswith('"') and len(token) > 1:
        string = re.sub(r"\\(.)", r"\1", token[1:-1])
        return lambda _: string
    if token.isdigit() or token in ("true", "false"):
        return lambda _: _typed(token)
    if token.isidentifier():
        return lambda lookup: _typed(lookup(token) or "")
    raise ValueError(token)


def _expect(tokens: list[str], token: str) -> None:
    if tokens.pop() != token:
        raise ValueError(token)


def _typed(text: str) -> _Value:
    if text in ("true", "false"):
        return text == "true"
    return int(text) if len(text) < 10 and text.removeprefix("-").isdecimal() else text


def _text(value: _Value) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)

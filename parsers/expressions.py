"""VASSAL's message formats: `$property$` text, and the plain part of its `{BeanShell}` expressions."""

import operator
import re
from collections.abc import Callable
from functools import lru_cache

Lookup = Callable[[str], str | None]
"""None for a name that nothing defines. It raises `KeyError` for one whose value we cannot tell."""
COUNT = "Count\n"
"""`Count(filter, map)` asks a lookup for this, the filter, a line break and the map."""
_Value = str | int | bool
_Formula = Callable[[Lookup], _Value]

TOKEN = re.compile(r'"(?:[^"\\]|\\.)*"|\$\w+\$|\w+|&&|\|\||[=!<>]=|\S')
_LEVELS = (("||",), ("&&",), ("==", "!="), ("<", ">", "<=", ">="), ("+", "-"), ("*", "/", "%"))
_ON_NUMBERS: dict[str, Callable[[int, int], _Value]] = {
    **{"<": operator.lt, ">": operator.gt, "<=": operator.le, ">=": operator.ge},
    **{"+": operator.add, "-": operator.sub, "*": lambda a, b: (a * b + 2**31) % 2**32 - 2**31},
    **{"/": lambda a, b: int(a / b), "%": lambda a, b: a - b * int(a / b)},
}
_ON_TEXT: dict[str, Callable[..., _Value]] = {
    **{"startsWith": str.startswith, "endsWith": str.endswith, "contains": operator.contains, "equals": operator.eq},
    **{"length": len, "isEmpty": operator.not_, "toUpperCase": str.upper, "toLowerCase": str.lower, "trim": str.strip},
}
_CONDITION = re.compile(r"(!=|<=|>=|>|<|=(?!~))")
_MAX_TEXT = 100_000
_MAX_NAMES = 1_000


def evaluate(text: str, lookup: Lookup) -> str | None:
    """What a format gives; None where it holds an expression that we cannot evaluate."""
    stripped = text.strip()
    try:
        if stripped.startswith("{") and stripped.endswith("}"):
            formula = _compile(stripped[1:-1])
            return _text(formula(lookup)) if formula else None
        if "$" not in text:
            return text
        parts = stripped[:_MAX_TEXT].split("$", _MAX_NAMES)
        for index in range(1, len(parts) - 1, 2):
            value = lookup(parts[index]) if parts[index] else ""
            parts[index] = parts[index] if value is None else value[:_MAX_TEXT]
        return "".join(parts)[:_MAX_TEXT]
    except (KeyError, ValueError, TypeError, ArithmeticError, RecursionError):
        return None


def holds(test: str, lookup: Lookup) -> bool | None:
    """Whether a piece passes a filter, new (`{a == 1}`) or old (`a = 1 && b > 2`); None where we cannot tell."""
    text = evaluate(test, lookup)
    if text is None or "~" in text:
        return None
    if text in ("true", "false"):
        return text == "true"
    return any(all(_compares(part, lookup) for part in either.split("&&")) for either in text.split("||"))


def _compares(condition: str, lookup: Lookup) -> bool:
    name, sign, wanted, *_ = (*(part.strip() for part in _CONDITION.split(condition)), "", "")
    if not sign:
        return True
    value = lookup(name)
    if sign in ("=", "!="):
        return (("null" if value is None else value) == wanted) == (sign == "=")
    a, b = _typed(value or ""), _typed(wanted)
    return isinstance(a, int) and isinstance(b, int) and _ON_NUMBERS[sign](a, b) is True


@lru_cache(maxsize=4096)
def _compile(source: str) -> _Formula | None:
    tokens = ["", *reversed(TOKEN.findall(source))]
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
    no = _after(tokens, ":")
    return lambda lookup: yes(lookup) if test(lookup) is True else no(lookup)


def _binary(tokens: list[str], level: int) -> _Formula:
    if level == len(_LEVELS):
        return _operand(tokens)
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


def _operand(tokens: list[str]) -> _Formula:
    formula = _atom(tokens)
    while tokens[-1] == "." and tokens[-2] in _ON_TEXT:
        tokens.pop()
        formula = _method(_ON_TEXT[tokens.pop()], formula, tokens)
    return formula


def _method(method: Callable[..., _Value], owner: _Formula, tokens: list[str]) -> _Formula:
    _expect(tokens, "(")
    arguments = [owner] if tokens[-1] == ")" else [owner, _choice(tokens)]
    _expect(tokens, ")")
    return lambda lookup: method(*(_text(argument(lookup)) for argument in arguments))


def _atom(tokens: list[str]) -> _Formula:
    token = tokens.pop()
    if token in ("!", "-"):
        inner = _operand(tokens)
        return lambda lookup: inner(lookup) is not True if token == "!" else -int(inner(lookup))
    if token == "(":
        inner = _choice(tokens)
        _expect(tokens, ")")
        return inner
    if token == "If":
        test, yes, no = (_after(tokens, sign) for sign in "(,,")
        _expect(tokens, ")")
        return lambda lookup: yes(lookup) if test(lookup) is True else no(lookup)
    if token in ("GetProperty", "GetString"):
        name = _atom(tokens)
        convert = _typed if token == "GetProperty" else str
        return lambda lookup: convert(lookup(_text(name(lookup))) or "")
    if token == "Count" and tokens[-1] == "(":
        test = _after(tokens, "(")
        where = _after(tokens, ",") if tokens[-1] == "," else lambda _: ""
        _expect(tokens, ")")
        return lambda lookup: int(lookup(f"{COUNT}{test(lookup)}\n{where(lookup)}") or "")
    if token.startswith('"') and len(token) > 1:
        string = re.sub(r"\\(.)", r"\1", token[1:-1])
        return lambda _: string
    if token.isdigit() or token in ("true", "false"):
        return lambda _: _typed(token)
    if (key := token.strip("$")).isidentifier():
        return lambda lookup: _typed(lookup(key) or "")
    raise ValueError(token)


def _after(tokens: list[str], token: str) -> _Formula:
    _expect(tokens, token)
    return _choice(tokens)


def _expect(tokens: list[str], token: str) -> None:
    if tokens.pop() != token:
        raise ValueError(token)


def _typed(text: str) -> _Value:
    if text in ("true", "false"):
        return text == "true"
    return int(text) if len(text) < 10 and text.removeprefix("-").isdecimal() else text


def _text(value: _Value) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)

"""VASSAL's one token scheme, used at every level with another separator."""

from collections.abc import Iterable, Sequence

from parsers.errors import MAX_FIELDS, MAX_NESTING, FileError

_ESCAPES = ["\\" * depth for depth in range(MAX_NESTING + 2)]
_DEEPER = _ESCAPES[1:]


def split(text: str, separator: str) -> list[str]:
    """The tokens of `text`. A backslash escapes the separator and nothing else."""
    parts = _cut(text, separator)
    if "\\" not in text and "'" not in text:
        return parts
    tokens: list[str] = []
    held: list[str] = []
    last = parts.pop()
    for part in parts:
        if part[-1:] == "\\":
            held.append(part[:-1])
        elif held:
            tokens.append(_unquote(separator.join([*held, part])))
            held = []
        else:
            tokens.append(_unquote(part) if part[:1] == "'" else part)
    tokens.append(_unquote(separator.join([*held, last])))
    return tokens


def join(tokens: Iterable[str], separator: str) -> str:
    """The inverse of `split`. As in VASSAL, only the last token may end in a backslash."""
    escaped = "\\" + separator
    return separator.join(
        f"'{token.replace(separator, escaped)}'" if _needs_quotes(token) else token.replace(separator, escaped)
        for token in tokens
    )


def split_chain(text: str) -> list[str]:
    """The links of a piece's type or state, outermost first.

    The tab after link k carries k backslashes; a tab with more lies inside the link.
    Counting them is linear, where unescaping level by level is quadratic.
    """
    parts = _cut(text, "\t")
    last = parts.pop()
    if len(parts) <= MAX_NESTING and _are_links(parts):
        links = [*map(str.removesuffix, parts, _ESCAPES), last]
    else:
        links = _regroup(parts, last)
    if "'" in text and any(link[:1] == "'" for link in links):
        return _split_quoted_chain(text)
    return links


def join_chain(links: Sequence[str]) -> str:
    """The inverse of `split_chain`."""
    if any(link[:1] in ("'", "\\") or "\t" in link for link in links):
        text = links[-1]
        for link in reversed(links[:-1]):
            text = join((link, text), "\t")
        return text
    return "".join(link + "\\" * depth + "\t" for depth, link in enumerate(links[:-1])) + links[-1]


def field(tokens: Sequence[str], index: int, default: str = "") -> str:
    """A token that older files may lack."""
    return tokens[index] if index < len(tokens) else default


def number(text: str | None, default: int = 0) -> int:
    """A 32-bit integer; anything else gives `default`, as in the engine."""
    try:
        value = int(text or "")
    except ValueError:
        return default
    return value if abs(value) < 2**31 else default


def _cut(text: str, separator: str) -> list[str]:
    parts = text.split(separator, MAX_FIELDS)
    if len(parts) > MAX_FIELDS:
        raise FileError(f"A command has more than the limit of {MAX_FIELDS:,} fields; ask for a new copy of the file.")
    return parts


def _are_links(parts: list[str]) -> bool:
    """The common case, told without a loop in Python: each tab has just the backslashes of its place."""
    return not any(map(str.endswith, parts, _DEEPER)) and all(map(str.endswith, parts, _ESCAPES))


def _regroup(parts: list[str], last: str) -> list[str]:
    links: list[str] = []
    held: list[str] = []
    depth = 0
    for part in parts:
        if part.endswith(_DEEPER[depth]):
            held.append(part[: -depth - 1])
            continue
        link = part.removesuffix(_ESCAPES[depth])
        if link[-1:] == "\\":  # Other programs than VASSAL write too few.
            link = link.rstrip("\\")
        if held:
            link = "\t".join([*held, link])
            held = []
        links.append(link)
        depth += 1
        if depth > MAX_NESTING:
            raise FileError(
                f"A piece has more than the limit of {MAX_NESTING:,} traits; ask for a new copy of the file."
            )
    return [*links, "\t".join([*held, last])]


def _split_quoted_chain(text: str) -> list[str]:
    links: list[str] = []
    while len(tokens := split(text, "\t")) > 1 and len(links) <= MAX_NESTING:
        links.append(tokens[0])
        text = tokens[1]
    return [*links, text]


def _unquote(token: str) -> str:
    return token[1:-1] if len(token) > 1 and token[0] == token[-1] == "'" else token


def _needs_quotes(token: str) -> bool:
    return token[:1] == "\\" or token[:1] == token[-1:] == "'"

"""VASSAL's one token scheme, used at every level with another separator."""

from collections.abc import Iterable, Sequence

from parsers.errors import MAX_NESTING, FileError


def split(text: str, separator: str) -> list[str]:
    """The tokens of `text`. A backslash escapes the separator and nothing else."""
    tokens: list[str] = []
    held: list[str] = []
    *parts, last = text.split(separator)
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
    links: list[str] = []
    held: list[str] = []
    depth = 0
    *parts, last = text.split("\t")
    for part in parts:
        bare = part.rstrip("\\")
        if len(part) - len(bare) > depth:
            held.append(part[: -depth - 1])
            continue
        if held:
            bare = "\t".join([*held, bare])
            held = []
        links.append(bare)
        depth += 1
    links.append("\t".join([*held, last]))
    if depth > MAX_NESTING:
        raise FileError(f"A piece has more than {MAX_NESTING} traits, which no module does; ask for a new copy.")
    if text[:1] == "'" or "\t'" in text:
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


def _split_quoted_chain(text: str) -> list[str]:
    links = []
    while len(tokens := split(text, "\t")) > 1 and len(links) <= MAX_NESTING:
        links.append(tokens[0])
        text = tokens[1]
    return [*links, text]


def _unquote(token: str) -> str:
    return token[1:-1] if len(token) > 1 and token[0] == token[-1] == "'" else token


def _needs_quotes(token: str) -> bool:
    return token[:1] == "\\" or token[:1] == token[-1:] == "'"

"""Dice that were rolled elsewhere, as a player types them."""

import re

ROLLED_HERE = " (rolled by vassal-bridge, not in VASSAL)"
_FACES = ("one", "two", "three", "four", "five", "six")
_LINE = re.compile(r"\W*(?:dice|die)\b((?:[1-6]|black|red|[^\w?])*)")


def typed_dice(text: str) -> list[tuple[str | None, list[int]]] | None:
    """The groups of `dice 1,3,5,6 / 2,5`, each with its colour if it names one."""
    text = text.removesuffix(ROLLED_HERE)[:300].lower()
    match = _LINE.fullmatch(re.sub("|".join(_FACES), lambda word: str(_FACES.index(word[0]) + 1), text))
    if match is None:
        return None
    groups: list[tuple[str | None, list[int]]] = []
    for index, part in enumerate(match[1].split("/")):
        for group in re.split("(?=black|red)", part):
            colour = next((name for name in ("black", "red") if name in group), "red" if index and not groups else None)
            groups += [(colour, faces)] if (faces := [int(face) for face in re.findall(r"\d", group)]) else []
    return groups or None

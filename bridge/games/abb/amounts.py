"""What the numbers in an order count: resources, strength, cells or Russians."""

from collections.abc import Sequence
from itertools import takewhile
from typing import Any

from bridge.games.listening.spotting import NO_WORD, Word

AMOUNTS = ("extra", "plus", "total", "paid", "bare", "stray", "strength")
"""From the surest word on what is bought to the least sure. No word says what a `stray` number counts."""
_NEAR = 3
_MOST_WORTH_BUYING = 9


def amounts(clause: Sequence[Word], *, takes_bare: bool) -> dict[str, Any]:
    """`takes_bare` is for a line in which a number with no word beside it can only be the extra."""
    words = [
        word
        for word in _without_wholes(clause)
        if word.tags.keys() - {"filler", "prose", "i", "inflected"} or not word.tags
    ]
    found: dict[str, Any] = {}
    for at, word in enumerate(words):
        before = [*words[max(0, at - _NEAR) : at][::-1], *[NO_WORD] * _NEAR]
        after = [*words[at + 1 : at + 1 + _NEAR], *[NO_WORD] * _NEAR]
        if word.number is None:
            found = _in_words(word, before, after) | found
        elif before[0].has("to") and (before[1].number or 0) > word.number:  # `From 16 to 13`
            found["total"] = (before[1].number or 0) - word.number
        elif before[0].has("to") and before[1].number is not None:
            found["strength"] = word.number
        elif (role := _role(before, after, takes_bare=takes_bare)) and not (after[0].has("to") and after[1].number):
            is_plausible = role not in ("bare", "stray") or word.number <= _MOST_WORTH_BUYING
            found = {role: word.number} | found if is_plausible else found
            found |= {"is_more": True} if after[0].has("more") or before[0].has("more") else {}
    return found


def _without_wholes(clause: Sequence[Word]) -> list[Word]:
    """In `one of the two Russians`, the two count for nothing."""
    kept: list[Word] = []
    for word in clause:
        last = [other for other in kept[-4:] if not other.has("me", "you") and other.text != "the"][-2:]
        is_whole = word.has("number") and len(last) == 2 and last[0].has("number") and last[1].text == "of"
        kept += [] if is_whole or (word.has("me") and kept and kept[-1].text == "of") else [word]
    return kept


def _in_words(word: Word, before: list[Word], after: list[Word]) -> dict[str, int]:
    """`No extras` and `an extra resource`."""
    if not word.has("extra", "buy") or any(other.number for other in (*before[:2], *after[:_NEAR])):
        return {}
    if any(other.has("negation") for other in (*before, after[0])):
        return {"extra": 0}
    return {"extra": 1} if before[0].has("another") or after[0].has("another") else {}


def _role(before: list[Word], after: list[Word], *, takes_bare: bool) -> str | None:
    """The words on either side, the nearest first."""
    noun = after[1] if after[0].has("side", "state") and after[1].has("cell") else after[0]
    is_plus = before[0].has("plus")
    if is_plus and not before[1].has("cell") and (noun.has("side") or noun.value("capability") == "Train"):
        return "plus"
    if after[0].value("side") == "Russian":
        return "ally_count"
    if noun.has("cell"):
        return None if before[0].has("you") or after[0].has("you") else "cells"
    if noun.has("capability", "side", "roll", "uncounted", "you") or (noun.has("attack") and not is_plus):
        return None
    if (after[0].has("plus") and after[1].has("cell", "number")) or before[0].has("minus", "rolled", "have"):
        return None  # A sum, or what is so anyway.
    if after[0].has("or_less") or (before[0].number == 1 and before[1].has("strength")):
        return "strength"
    if (before[0].has("number") or after[0].has("number")) and not (is_plus or after[0].has("extra", "resource")):
        return None  # `1-3 Häme` says what a die picks.
    return _bought(before, after, takes_bare=takes_bare)


def _bought(before: list[Word], after: list[Word], *, takes_bare: bool) -> str | None:
    own = list(takewhile(lambda word: not word.has("number", "space", "plus"), after))
    # `2 extra` and `2 resources more`
    is_further = after[0].has("resource", "strength") and after[1].has("extra", "total", "pay", "to")
    named = after[1] if is_further else after[0]
    is_target = before[0].has("to") or before[0].text.endswith("to")
    is_for_strength = (len(own) == len(after) or after[0].has("pay")) and any(
        word.has("strength", "buy", "extra") for word in own[1:]
    )
    if named.has("extra") or before[0].has("buy", "extra", "more") or (before[1].has("buy") and not is_target):
        return "extra"
    if before[0].has("plus"):
        is_modifier = after[0].has("pay", "from") and after[1].has("cell", "capability", "number")
        return (
            None
            if is_modifier or (before[1].has("equals") and before[2].has("cell", "capability", "side", "number"))
            else "plus"
        )
    if before[0].has("strength") or (
        before[1].has("strength", "buy") and before[0].has("to", "equals", "another", "total")
    ):
        return "strength"
    if named.has("total") or any(word.has("total") for word in before[:2]):
        return "strength" if after[0].has("strength") or after[1].has("strength") else "total"
    if after[0].has("strength"):
        return "bare" if takes_bare and before[0].text != "for" else "strength"
    if is_for_strength or (before[0].has("equals") and any(word.has("extra") for word in before)):
        return "extra"
    if (
        before[0].has("pay")
        or before[1].has("pay")
        or (after[0].has("pay") and after[1].has("uncounted", "attack", "space"))
    ):
        return "paid"
    if (before[0].has("with", "me") or before[0].text == "all") and not after[0].has("resource"):
        return "cells"
    return "bare" if after[0].has("resource") or takes_bare else "stray"

"""What the numbers in an order count: resources, strength, cells or Russians."""

from collections.abc import Sequence
from typing import Any

from bridge.games.listening.spotting import NO_WORD, Word

AMOUNTS = ("extra", "plus", "total", "paid", "bare", "strength")
"""From the surest word on what is bought to the least sure."""


def amounts(clause: Sequence[Word], *, takes_bare: bool) -> dict[str, Any]:
    """`takes_bare` is for a line in which a number with no word beside it can only be the extra."""
    words = [word for word in clause if not word.has("filler") or len(word.tags) > 1]
    found: dict[str, Any] = {}
    for at, word in enumerate(words):
        before = [*words[max(0, at - 3) : at][::-1], NO_WORD, NO_WORD, NO_WORD]
        after = [*words[at + 1 : at + 4], NO_WORD, NO_WORD, NO_WORD]
        if word.number is not None:
            if role := _role(before, after, takes_bare=takes_bare):
                found[role] = word.number
                found |= {"is_more": True} if after[0].text == "more" or before[0].text in ("add", "another") else {}
        elif word.has("extra", "buy") and not any(other.number for other in (*before[:2], *after[:2])):
            if any(other.has("negation") for other in (*before, after[0])):
                found["extra"] = 0
            elif before[0].has("another") or after[0].has("another"):
                found["extra"] = 1
    return found


def _role(before: list[Word], after: list[Word], *, takes_bare: bool) -> str | None:
    """The words on either side, the nearest first."""
    noun = after[1] if after[0].has("side") and after[1].has("cell") else after[0]
    is_plus = before[0].has("plus")
    if is_plus and not before[1].has("cell") and (noun.has("side") or noun.value("capability") == "Train"):
        return "plus"
    if after[0].value("side") == "Russian":
        return "ally_count"
    if noun.has("cell"):
        return "cells"
    if noun.has("capability", "side", "roll", "uncounted") or (noun.has("attack") and not is_plus):
        return None
    if after[0].has("plus") and after[1].has("cell", "number"):
        return None  # It begins a sum.
    if after[0].has("or_less") or (before[0].number == 1 and before[1].has("strength")):
        return "strength"
    if (before[0].has("number") or after[0].has("number")) and not (is_plus or after[0].has("extra", "resource")):
        return None  # `1-3 Häme` says what a die picks.
    return _bought(before, after, takes_bare=takes_bare)


def _bought(before: list[Word], after: list[Word], *, takes_bare: bool) -> str | None:
    # `2 extra` and `2 resources more`
    is_further = after[0].has("resource", "strength") and after[1].has("extra", "total", "pay", "to")
    named = after[1] if is_further else after[0]
    is_target = before[0].has("strength", "to")
    is_for_strength = after[0].has("pay", "to") and after[1].has("strength", "buy") and not after[2].has("number")
    if named.has("extra") or before[0].has("buy", "extra") or (before[1].has("buy") and not is_target):
        return "extra"
    if is_for_strength or (after[0].has("bonus") and after[1].has("resource")):
        return "extra"
    if before[0].has("plus"):
        if after[0].has("bonus") or before[1].has("bonus"):
            return "bonus"
        is_modifier = after[0].has("pay", "from") and after[1].has("cell", "capability", "number")
        return None if is_modifier or before[1].has("equals") else "plus"
    if before[0].has("bonus"):
        return "bonus"
    if before[0].has("strength") or (
        before[1].has("strength", "buy") and before[0].has("to", "equals", "another", "total")
    ):
        return "strength"
    if named.has("total") or any(word.has("total") for word in before[:2]):
        return "strength" if after[0].has("strength") or after[1].has("strength") else "total"
    if after[0].has("strength"):
        return "bare" if takes_bare and before[0].text != "for" else "strength"
    if before[0].has("pay") or before[1].has("pay"):
        return "extra" if any(word.has("strength", "buy") for word in after) else "paid"
    if after[0].has("pay") and after[1].has("uncounted", "attack"):
        return None  # `1 for the space`
    if before[0].has("with") and not after[0].has("resource"):
        return "cells"
    return "bare" if after[0].has("resource") or takes_bare else None

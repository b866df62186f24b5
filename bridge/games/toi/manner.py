"""What a line says of how a unit fires: its mode, on the move, to suppress, with dice from a card."""

from collections.abc import Sequence
from typing import Any

from bridge.games.listening.clauses import Clause
from bridge.games.listening.spotting import NO_WORD, Word


def manner(part: Sequence[Clause], whole: Sequence[Clause], *, is_exact: bool) -> dict[str, Any]:
    """`part` is about this shot, and `whole` is all of the line."""
    said: dict[str, Any] = {}
    has_verb, has_company = any(c.has_verb for c in part), any(c.has("with") for c in part)
    for clause in part:
        words = [NO_WORD, *clause.words, NO_WORD]
        may_move = has_verb and not clause.has("you", "relative", "negation")
        for before, word, after in zip(words, words[1:], words[2:], strict=False):
            tags = word.tags
            if "op_fire" in tags or ("assault" in tags and "mode" not in said):
                said["mode"] = "op fire" if "op_fire" in tags else "assault"
            elif "suppress" in tags or "normal" in tags:
                said.setdefault("suppressive", ("suppress" in tags) != before.has("negation"))
            elif "sup" in tags:  # In `…, D2 supp` it is short for supports.
                is_support = before is words[1] and before.has("hex") and clause is not part[0] and not has_company
                said |= {} if is_support else {"suppressive": True}
            elif "moving" in tags or (is_exact and word.text in ("moving", "movingin")):
                said |= {"moving": True, "is_named_moving": True}
            elif "move" in tags and may_move and (is_exact or not before.has("unit")):
                said["moving"] = True
            elif "cover" in tags and after.number is not None and is_exact:
                said["cover"] = after.number
            elif "house" in tags:
                said["flags"] = frozenset({*said.get("flags", ()), word.value("house")})
            elif "alone" in tags:
                said["is_alone"] = True
            elif "same" in tags:
                said["is_again"] = True
    if "mode" in said and not said.get("is_named_moving"):  # It is the target that moves.
        said.pop("moving", None)
    for clause in (clause for clause in whole if clause.mood != "talk" and clause.has("number")):
        has_card = any(other.has("card", "bonus", "agreed") for other in whole)
        said |= _bonus(clause.words, has_card=has_card, is_exact=is_exact)
    return said


def _bonus(words: Sequence[Word], *, has_card: bool, is_exact: bool) -> dict[str, int]:
    """`+2 dice` for a card that is named; or a bare `+2`, which is no part of a sum."""
    padded = [NO_WORD, NO_WORD, *words, NO_WORD, NO_WORD]
    for at, word in enumerate(padded):
        if (
            word.number
            and not padded[at - 2].has("number", "figure")
            and not padded[at + 1].has("figure", "unit", "hex")
        ):
            is_plus = padded[at - 1].has("plus")
            is_more = is_plus or any(near.has("more", "support", "bonus") for near in padded[at - 2 : at + 3])
            if (is_more and has_card) or (is_plus and is_exact):
                is_red = any(near.has("defence") for near in padded[at + 1 : at + 3])
                return {"red_bonus" if is_red else "bonus": word.number}
    return {}

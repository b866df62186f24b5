"""What an order says of who attacks, who is attacked, who joins in, and how they travel."""

from collections.abc import Sequence
from itertools import pairwise, takewhile
from typing import Any

from bridge.games.abb.declarations import ENEMIES, GERMAN, REDS, RUSSIAN
from bridge.games.listening.spotting import NO_WORD, Word
from bridge.model.table import Table

_LISTS = ("without", "with", "versus")
_MODES = ("without", "negation", "with", "versus", "attack", "space")


def attacker(words: Sequence[Word], speaker: str | None, table: Table) -> dict[str, Any]:
    """A side right before the verb attacks. One further off may also be whom the speaker attacks."""
    words = [word for word in words if word.text not in ("the", "those")]
    verb = next((n for n, word in enumerate(words) if word.has("attack")), len(words))
    spaces = [word.value("space") or "" for word in words if word.has("space")]
    for at, (before, word) in enumerate(pairwise((NO_WORD, *words))):
        side, between = word.value("side"), words[at:verb]
        if (
            side in (None, RUSSIAN)
            or (before.has("number") and side != GERMAN)
            or before.has("with", "versus", "without", "negation", "you")
        ):
            continue
        is_enemy = side in ENEMIES.get(speaker or "", ())
        if at < verb and any(w.has("i", "passive") for w in between) and is_enemy:
            continue
        if at < verb < len(words) and all(w.has("filler", "cell", "bot", "free", "side") for w in between):
            return {"side": side}
        is_there = side == speaker or (side == GERMAN and any(table.at(s, "troop", GERMAN) for s in spaces))
        is_afterthought = all(w.tags and not w.has("versus", "with") for w in words) and before.has("space")
        if is_there if at < verb else is_afterthought and not is_enemy:
            return {"side": side} | ({"may_be_target": True} if is_enemy else {})
    return {}


def company(clause: Sequence[Word], side: str | None, mode: str, *, is_exact: bool) -> tuple[dict[str, Any], str]:
    """`mode` is the last of `with`, `without` and the like, under which a list goes on. Gives the next one too."""
    found: dict[str, Any] = {"origin": start} if (start := origin(clause)) else {}
    first = next((word for word in clause if not word.has("joint", "number", "filler")), NO_WORD)
    mode = mode if first.has("side", "capability", "cell") and mode in _LISTS and all(w.tags for w in clause) else ""
    tail = takewhile(lambda word: not word.has("side", "capability", "capabilities", "extra"), reversed(clause))
    is_one = sum(word.has("side", "capability") for word in clause) == 1 and not any(w.has("attack") for w in clause)
    stays = any(word.has("stays") for word in clause) or (is_one and any(word.has("negation") for word in tail))
    has_number = any(word.has("number") for word in clause)
    for word, after in pairwise((*clause, NO_WORD)):
        mode = next((tag for tag in _MODES if word.has(tag)), mode)
        is_out, named = stays or mode in ("without", "negation"), word.value("side")
        if named == RUSSIAN and side in (REDS, None) and (side or mode == "with"):
            found["allies"] = None if is_out else RUSSIAN
        elif named and (named != side or (is_exact and mode == "versus")):
            is_spared = is_out or (not is_exact and mode != "attack" and clause[-1].has("alone"))
            if mode == "with" and is_exact:
                found["allies"] = named
            elif is_spared:
                found |= {"versus": frozenset(ENEMIES[REDS]) - {named}} if side == REDS else {}
            elif is_exact or (side == REDS and named in ENEMIES[REDS]):
                found["versus"] = found.get("versus", frozenset()) | {named}
        elif word.has("both") and (mode == "versus" or (side in (REDS, None) and (mode == "attack" or not has_number))):
            found["versus"] = frozenset(ENEMIES[REDS])
        elif word.value("capability") == "Train" and after.has("from") and is_exact:
            found["by_train"] = True
        elif capability := word.value("capability"):
            if is_out or (is_exact and mode == "with"):
                key = "left" if is_out else "taken"
                found[key] = (*found.get(key, ()), capability)
            found |= {"has_train": True} if capability == "Train" and not is_out else {}
        elif word.has("capabilities") and is_out:
            found |= {"taken": ("Train",), "is_only": True}
        elif word.has("by_train", "ride"):
            found["by_train" if word.has("by_train") else "has_train"] = True
        elif word.has("only") or (word.has("with") and has_number):
            found |= {"is_part": True} | ({"is_only": True} if word.has("only") else {})
    return found, mode


def origin(clause: Sequence[Word]) -> str | None:
    """`from Häme`, `Häme to Tampere`, or `the Häme train`."""
    words = [NO_WORD, *(word for word in clause if not word.has("filler")), NO_WORD, NO_WORD]
    for before, word, after, further in zip(words, words[1:], words[2:], words[3:], strict=False):
        owns_train = after.value("capability") == "Train" and not before.has("attack", "in", "to")
        if word.has("space") and (
            word.has("origin") or before.has("from") or (after.has("to") and further.has("space")) or owns_train
        ):
            return word.value("space")
    return None

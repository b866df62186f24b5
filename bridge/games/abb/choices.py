"""What an attacker says after the roll: to engage, or to let the defenders retreat."""

from collections.abc import Sequence
from itertools import pairwise

from bridge.games.abb.declarations import Decision
from bridge.games.listening.clauses import Clause, words_of
from bridge.games.listening.spotting import NO_WORD, Word


def is_decision(deeds: Sequence[Clause], *, has_rolled: bool) -> bool:
    """Straight after a roll, `over to Oulu` is one too. A word of attack makes it none, unless no target is named."""
    words = words_of(deeds)
    pairs = [(before, word) for before, word in pairwise((NO_WORD, *words)) if word.has("space")]
    has_target = any(not before.has("to", "from", "retreat") for before, _ in pairs)
    attacks = [word for word in words if word.has("attack")]
    if (attacks and (has_target or not has_rolled)) or any(before.has("versus") for before, _ in pairs):
        return False
    is_sent_off = has_rolled and bool(pairs) and not (has_target or attacks)
    return is_sent_off or any(word.has("engage", "retreat") for word in words)


def decision(deeds: Sequence[Clause], *, is_aside: bool = False) -> Decision | None:
    """Its place and number may follow in further clauses. Beside an attack, only the rules' own words count."""
    words = words_of(deeds)
    verbs = [
        n
        for tag in ("retreat", "engage")
        for n, w in enumerate(words)
        if w.has(tag) and (w.has("decision") or not is_aside)
    ]
    if is_aside and not verbs:
        return None
    verb = words[verbs[0]] if verbs else NO_WORD
    words = words[verbs[0] :] if is_aside else words
    pairs = pairwise((NO_WORD, *words))
    spaces = [word.value("space") for before, word in pairs if word.has("space") and not before.has("from", "negation")]
    is_sent_off = any(before.has("to") and word.has("space") for before, word in pairwise(words))
    retreats = verb.has("retreat") or (is_sent_off and not verb.has("decision"))
    is_plain = all(word.tags for word in words)
    if retreats and not (spaces or is_plain or verb.has("decision")):
        return None
    is_open = any(word.has("or") for word in words) and len(spaces) > 1
    to = spaces[-1] if spaces and retreats and not is_open else None
    return Decision(retreat=retreats, to=to, count=_count(() if is_aside else deeds, words, retreats=retreats))


def _count(deeds: Sequence[Clause], words: Sequence[Word], *, retreats: bool) -> int | None:
    """A number right after the verb; else one near it, unless the talk is of prisoners."""
    said = (pair for clause in deeds if not clause.has("prison") for pair in pairwise(clause.words))
    counts = [word.number for before, word in said if before.has("engage", "count", "only")]
    if not all(word.tags for word in words) and not any(word.has("only") for word in words):
        is_one = sum(word.has("number") for word in words) == 1
        words = words_of(c for c in deeds if (retreats or is_one) and c.has("retreat", "engage", "space"))
    if not any(word.has("prison") for word in words):
        counts += [word.number for word, after in pairwise((*words, NO_WORD)) if not after.has("uncounted", "attack")]
    return next((count for count in counts if count is not None), None)

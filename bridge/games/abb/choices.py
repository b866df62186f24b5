"""What an attacker says after the roll: to engage, or to let the defenders retreat."""

from collections.abc import Sequence
from itertools import pairwise

from bridge.games.abb.declarations import Decision
from bridge.games.listening.clauses import Clause, words_of
from bridge.games.listening.spotting import NO_WORD


def is_decision(deeds: Sequence[Clause], *, has_rolled: bool) -> bool:
    """Straight after a roll, `over to Oulu` is one too. A word of attack makes it none, unless no target is named."""
    words = words_of(deeds)
    pairs = [(before, word) for before, word in pairwise((NO_WORD, *words)) if word.has("space")]
    has_target = any(not before.has("to", "from", "retreat") for before, _ in pairs)
    if any(word.has("attack") and not word.has("engage") for word in words) and (has_target or not has_rolled):
        return False
    if any(word.has("decision") for word in words):
        return True
    if any(word.has("attack") for word in words) and (has_target or not has_rolled):
        return False
    is_sent_off = has_rolled and bool(pairs) and not has_target and not any(word.has("attack") for word in words)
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
    is_one = sum(word.has("number") for word in words) == 1
    own = words_of(c for c in deeds if (retreats or is_one) and c.has("retreat", "engage", "space"))
    said = (pair for clause in deeds if not clause.has("prison") for pair in pairwise(clause.words))
    counts = [word.number for before, word in said if before.has("engage", "count", "only") and not is_aside]
    near = words if is_plain or any(word.has("only") for word in words) else own
    near = [] if any(word.has("prison") for word in near) else near
    counts += [word.number for word, after in pairwise((*near, NO_WORD)) if not after.has("uncounted", "attack")]
    count = next((count for count in counts if count is not None), None)
    is_open = any(word.has("or") for word in words) and len(spaces) > 1
    return Decision(retreat=retreats, to=spaces[-1] if spaces and retreats and not is_open else None, count=count)

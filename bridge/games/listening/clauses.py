"""Cuts a line into clauses, and tells those that do something now from talk and from other business."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

from bridge.games.listening.spotting import NO_WORD, Word

Mood = Literal["deed", "talk", "business"]
_FEW = 4
_DOERS = ("unit", "figure", "side")
_NAMES = ("verb", "business", "space", "hex")


class Clause(NamedTuple):
    words: list[Word]
    mood: Mood
    has_verb: bool

    def has(self, *tags: str) -> bool:
        return has(self.words, *tags)


def words_of(clauses: Iterable[Clause]) -> list[Word]:
    return [word for clause in clauses for word in clause.words]


def remarks(words: Sequence[Word]) -> Iterator[list[Word]]:
    """The line, cut before each `no wait` or `make that`."""
    corrections = (n for n, word in enumerate(words) if word.has("correction"))
    starts = [n for n in corrections if not all(w.has("stop", "pause", "correction") for w in words[max(0, n - 2) : n])]
    for start, end in zip([0, *starts], [*starts, len(words)], strict=True):
        yield list(words[start:end])


def clauses(words: Sequence[Word]) -> Iterator[Clause]:
    """A word with the tag `verb` is one that declares or chooses."""
    sentence: list[Word] = []
    for word in (*words, Word(".", {"stop": (".",)})):
        if word.has("stop"):
            parts = list(_parts(sentence))
            yield from _of_sentence(parts, is_talk=word.text == "?" or _is_talk(parts))
            sentence = []
        else:
            sentence.append(word)


def _parts(sentence: list[Word]) -> Iterator[list[Word]]:
    part: list[Word] = []
    for word, following in zip(sentence, [*sentence[1:], NO_WORD], strict=False):
        is_relative = word.has("relative") and (following.has("done") or not following.has("verb", *_DOERS))
        if is_relative or word.has("pause", "joint"):
            yield from [part] if part else []
            part = []
        part += [] if word.has("pause") else [word]
    yield from [part] if part else []


def _is_talk(parts: Sequence[list[Word]]) -> bool:
    """A question; a dare, as in `step in there and I fire`; or a clause that says only when, as in `next turn, …`."""
    first = next((word for part in parts for word in part if not word.has("joint")), NO_WORD)
    is_threat = any(part[0].text == "and" and not has(part[:2], "verb") for part in parts[1:2])
    is_dare = first.has("dare") and not first.has("inflected") and is_threat and not has(parts[0], "me", "i")
    is_later = any(len(p) <= _FEW and p[-1].has("future") and not has(p, *_NAMES) for p in parts)
    is_undecided = any(has(p, "or") and has(p, "verb") and has(p, "business") for p in parts)
    return any(has(p, "taunt") for p in parts) or is_undecided or first.has("question") or is_dare or is_later


def _of_sentence(parts: Sequence[list[Word]], *, is_talk: bool) -> Iterator[Clause]:
    mood: Mood = "deed"
    is_conditional = has_deed = False
    for part in parts:
        has_verb, own = has(part, "verb"), _mood(part)
        if part[0].has("relative") and part is not parts[0] and not (mood == "business" and own == "deed"):
            yield Clause([word for word in part if not word.has("verb")], "talk" if is_talk else mood, False)
            continue
        mood = own or mood
        # Op Fire is declared at the moment `when` the mover gets there.
        is_iffy = any(w.has("condition") and not (w.has("moment") and has(part, "op_fire")) for w in part)
        is_aside = has(part[:1], "maybe") and not has_verb  # `…, before you get to G4`
        is_void = is_aside or is_talk or is_conditional or is_iffy or has(part, "future")
        yield Clause(part, "talk" if is_void else mood, has_verb)
        mood = "talk" if is_void and has_verb else "deed" if has(part, "new_round") else mood
        is_conditional, has_deed = is_iffy and not has_deed, has_deed or own == "deed"


def _mood(part: list[Word]) -> Mood | None:
    """None for a clause that goes on with the one before."""
    # In `this card lets me attack`, the card is only how.
    is_how = has(part, "verb") and all(word.has("card") for word in part if word.has("business"))
    heads = ("verb",) if is_how else ("verb", "business", "new_round")
    at = next((n for n, word in enumerate(part) if word.has(*heads)), None)
    if at is None:
        return None
    before, head = part[:at], part[at]
    is_offer = head.has("retreat") and not has(before, "i")  # `They can retreat`
    if any(w.has("maybe") and not (is_offer and w.text in ("can", "may")) for w in before) or has(
        before[-_FEW:], "negation"
    ):
        return "talk"
    if not head.has("verb"):
        return "business"
    is_done = all(word.has("done") for word in part if word.has("verb")) and not has(before[-2:], "passive")
    # The attacker may well say `you retreat`.
    subjects = [word for word in before[-3:] if word.has("you", "me", "i")]
    is_anothers = (
        has([w for w in before if not w.has("unit", "figure")][-1:], "pointing")
        and not (head.has("inflected") and has(before[-1:], "unit", "figure"))
    ) or (has(subjects[-1:], "you") and not head.has("retreat"))
    is_comment = not has(before, "i", "side", "hex") and any(a.has("is") and not b.tags for a, b in pairwise(part[at:]))
    return "talk" if is_comment or is_done or is_anothers or has(part, "past", "unreal") else "deed"


def has(words: Iterable[Word], *tags: str) -> bool:
    for word in words:  # Called for every clause, and a generator is slower.
        for tag in tags:
            if tag in word.tags:
                return True
    return False

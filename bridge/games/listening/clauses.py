"""Cuts a line into clauses, and tells those that do something now from talk and from other business."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from bridge.games.listening.spotting import NO_WORD, Word

Mood = Literal["deed", "talk", "business"]
_FEW = 4


class Clause(NamedTuple):
    words: list[Word]
    mood: Mood
    has_verb: bool

    def has(self, *tags: str) -> bool:
        return any(word.has(*tags) for word in self.words)


def words_of(clauses: Iterable[Clause]) -> list[Word]:
    return [word for clause in clauses for word in clause.words]


def remarks(words: Sequence[Word]) -> Iterator[list[Word]]:
    """The line, cut before each `no wait` or `make that`."""
    starts = [
        n for n, word in enumerate(words) if n and word.has("correction") and not is_empty(words[:n][-2:], "correction")
    ]
    for start, end in zip([0, *starts], [*starts, len(words)], strict=True):
        yield list(words[start:end])


def is_empty(words: Sequence[Word], *or_only: str) -> bool:
    return all(word.has("stop", "pause", *or_only) for word in words)


def clauses(words: Sequence[Word]) -> Iterator[Clause]:
    """A word with the tag `verb` is one that declares or chooses."""
    sentence: list[Word] = []
    for word in (*words, Word(".", {"stop": (".",)})):
        if word.has("stop"):
            yield from _of_sentence(sentence, is_asked=word.text == "?")
            sentence = []
        else:
            sentence.append(word)


def _of_sentence(sentence: list[Word], *, is_asked: bool) -> Iterator[Clause]:
    parts = list(_parts(sentence))
    first = next((word for word in sentence if not word.has("pause", "joint")), NO_WORD)
    # A clause that says nothing but when, as in `next turn, …` or `…, I bet`, says it of all the others.
    is_talk = (
        is_asked
        or first.has("question")
        or any(len(p) <= _FEW and p[-1].has("future") and not _names(p) for p in parts)
    )
    mood: Mood = "deed"
    is_conditional = False
    for part in parts:
        has_verb, own = any(word.has("verb") for word in part), _mood(part)
        if part[0].has("relative") and len(parts) > 1 and part is not parts[0]:
            yield Clause([word for word in part if not word.has("verb")], "talk" if is_talk else mood, False)
            continue
        mood = own or mood
        is_iffy = any(word.has("condition") for word in part)
        is_void = is_talk or is_conditional or is_iffy or any(word.has("future") for word in part)
        yield Clause(part, "talk" if is_void else mood, has_verb)
        mood = "talk" if is_void and has_verb else mood
        is_conditional = is_iffy and not any(_mood(earlier) == "deed" for earlier in parts[: parts.index(part)])


def _parts(sentence: list[Word]) -> Iterator[list[Word]]:
    part: list[Word] = []
    for word, following in zip(sentence, [*sentence[1:], NO_WORD], strict=False):
        is_relative = word.has("relative") and bool(part) and not following.has("verb", "unit", "figure", "side")
        if word.has("pause", "joint") or is_relative or (word.has("relative") and part and following.has("done")):
            yield from [part] if part else []
            part = []
        part += [] if word.has("pause") else [word]
    yield from [part] if part else []


def _mood(part: list[Word]) -> Mood | None:
    """None for a clause that goes on with the one before."""
    at = next((n for n, word in enumerate(part) if word.has("verb", "business", "new_round")), None)
    if at is None:
        return None
    # In `this card lets me attack`, the card is only how.
    is_how = (
        part[at].has("card")
        and any(word.has("verb") for word in part)
        and not any(w.has("business") and not w.has("card") for w in part)
    )
    at = next(n for n, word in enumerate(part) if word.has("verb")) if is_how else at
    before, is_verb = part[:at], part[at].has("verb")
    is_unreal = any(word.has("maybe") for word in before) or any(word.has("negation") for word in before[-_FEW:])
    if not is_verb:
        return "talk" if is_unreal else "business"
    is_past = any(word.has("past") for word in part) or all(word.has("done") for word in part if word.has("verb"))
    is_anothers = any(word.has("pointing") for word in before[-1:]) or _is_yours(before, part[at])
    return "talk" if is_unreal or is_past or is_anothers else "deed"


def _is_yours(before: list[Word], verb: Word) -> bool:
    """`Your attack` and `you fire`; but the attacker may well say `you retreat`."""
    subjects = [word for word in before[-3:] if word.has("you", "me") or word.text in ("i", "we")]
    return bool(subjects) and subjects[-1].has("you") and not verb.has("retreat")


def _names(part: list[Word]) -> bool:
    return any(word.has("verb", "business", "space", "hex") for word in part)

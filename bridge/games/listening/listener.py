"""One turn's talk. It remembers what is not yet rolled, so that a later line can amend it or call it off."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count, pairwise
from typing import Any

from bridge.games.listening.clauses import Clause, clauses, has, remarks, words_of
from bridge.games.listening.spotting import Spotter, Word
from bridge.model.actions import Choice, Declaration
from bridge.model.game import AnyGame
from bridge.model.rulebook import Rulebook
from bridge.model.speech import Business, CallOff, Intent, Meaning, NearMiss, RollAgain, SpareDice, Trust
from bridge.model.table import Table

_FEW_UNKNOWN = 2


@dataclass
class Plan:
    """What has been said of one action."""

    subject: object
    """What tells it from another action, such as its space; None while that is not said."""
    said: dict[str, Any] = field(default_factory=dict)
    has_verb: bool = False
    unknown: int = 0
    """The words beside it that we do not know."""
    is_loose: bool = False
    """Not every word of it need be meant as an option."""
    is_aside: bool = False
    """Other business is named beside it, and its verb may be a word of that."""
    number: int = 0


class Listener(ABC):
    def __init__(self, game: AnyGame, spotter: Callable[[Table], Spotter]) -> None:
        self.rules, self.vocabulary, self._spotter = game.rules, game.vocabulary, spotter
        self.side: str | None = None
        self.table: Table
        """Of the line that is being heard."""
        self.is_exact = False
        """What is being heard is terse, and we know every word of it, so each one is meant."""
        self.previous: Plan | None = None
        """The last that was rolled or called off."""
        self._open: list[Plan] = []
        self._numbers = count(1)
        self._has_rolled = False

    @abstractmethod
    def plans(self, deeds: Sequence[Clause], whole: Sequence[Clause]) -> Iterable[Plan | Declaration | NearMiss]:
        """What the clauses that do something say of actions. `whole` also has the talk and the other business."""

    @abstractmethod
    def choices(self, deeds: Sequence[Clause]) -> Iterable[Choice]: ...

    @abstractmethod
    def readings(self, plan: Plan) -> tuple[list[Declaration], int]:
        """The actions on this table that fit it, likeliest first, and how many of the first are as likely."""

    @abstractmethod
    def is_specific(self, plan: Plan) -> bool:
        """Whether it says enough to be a declaration even with no verb."""

    def goes_on(self, old: Plan, new: Plan) -> bool:
        """Whether a line with no word of correction adds to an earlier plan."""
        return None in (old.subject, new.subject) or old.subject == new.subject

    def merged(self, old: Plan, new: Plan, *, is_correction: bool) -> dict[str, Any]:
        return old.said | new.said

    @property
    def is_after_roll(self) -> bool:
        """Dice have fallen, and no further action is declared."""
        return self._has_rolled and not any(plan.has_verb for plan in self._open)

    def rolled(self) -> None:
        """The first dice of an action have fallen."""
        self._has_rolled = True
        self.previous = self._open.pop(0) if self._open else self.previous
        self._open = [plan for plan in self._open if plan.has_verb or self.is_specific(plan)]

    def hear(self, line: str, side: str | None, table: Table) -> list[Meaning]:
        self.side, self.table = side, table
        return [meaning for words in remarks(self._spotter(table).spot(line)) for meaning in self._remark(words)]

    def _remark(self, words: list[Word]) -> Iterator[Meaning]:
        whole = list(clauses(words))
        unknown = sum(not word.tags for word in words)
        self.is_exact = not (unknown or _is_prose(words))
        deeds = [clause for clause in whole if clause.mood == "deed"]
        # With no verb, a place in a line of doubts or denials is only mentioned.
        has_other = any(clause.mood == "business" and clause.has("business") for clause in whole)
        is_mere_mention = not any(c.has_verb for c in deeds) and (has_other or any(c.has_verb for c in whole))
        found = list(self.plans([] if is_mere_mention and not self._open else deeds, whole))
        choices = list(self.choices(deeds))
        plans = [plan for plan in found if isinstance(plan, Plan)]
        denies = bool(whole) and whole[0].words[-1].has("negation") and len(whole[0].words) < 3
        denies = denies or any(one.has("negation") and other.has("space", "hex") for one, other in pairwise(words))
        is_correction = denies or has(words, "correction", "instead", "call_off")
        is_off = has(words, "call_off") or any(_drops(clause, is_correction) for clause in whole)
        if self._open and is_off and not any(plan.subject is not None or plan.said for plan in plans):
            self.previous = self._open.pop()
            yield CallOff(number=self.previous.number)
        if any(clause.mood == "business" for clause in whole):
            yield Business(ends_round=any(clause.has("new_round") for clause in whole if clause.mood == "business"))
        is_declaration = any(plan.has_verb and plan.subject is not None for plan in plans)
        if not is_declaration and (agreement := _agreement(whole, has_rolled=self._has_rolled)):
            yield agreement
            return
        for item in found:
            if isinstance(item, Plan):
                item.unknown, item.is_loose, item.is_aside = unknown, not self.is_exact, has_other
                yield from self._enter(
                    item, is_correction=is_correction and item is plans[0], is_first=item is plans[0]
                )
            else:
                yield item if isinstance(item, NearMiss) else Intent(number=next(self._numbers), readings=(item,))
        yield from (choice.but(is_plain=choice.is_plain and self.is_exact) for choice in choices)

    def _enter(self, new: Plan, *, is_correction: bool, is_first: bool) -> Iterator[Intent]:
        same = (old for old in reversed(self._open) if new.subject is not None and old.subject == new.subject)
        old = next(same, None) or next(
            (o for o in self._open[-1:] if is_first and (is_correction or self.goes_on(o, new))), None
        )
        is_label = old is not None and not new.has_verb and len(self._open) > 1 and old.subject == new.subject
        if old and not (new.said or new.subject is not None):
            return
        if old:
            self._amend(old, new, is_correction=is_correction)
            new = old
        else:
            new.number = next(self._numbers)
            # A mere mention is forgotten once something else is said.
            self._open = [*(plan for plan in self._open if plan.has_verb or not is_first), new]
        if is_label:
            self._open.sort(key=lambda plan: plan is not new)
        readings, ties = self.readings(new)
        if readings and not (new.is_aside and not self.is_specific(new)):
            yield Intent(
                number=new.number, readings=tuple(readings), ties=ties, trust=self._trust(new), is_next=is_label
            )

    def _amend(self, old: Plan, new: Plan, *, is_correction: bool) -> None:
        """A whole declaration in words that we know stands alone."""
        is_whole = new.has_verb and not new.is_loose and self.is_specific(new)
        is_anew = is_whole and self.is_specific(old)
        old.said = new.said if is_anew else self.merged(old, new, is_correction=is_correction)
        old.subject = old.subject if new.subject is None else new.subject
        old.unknown = 0 if is_whole else old.unknown + new.unknown
        old.is_loose, old.is_aside = not is_whole and (old.is_loose or new.is_loose), new.is_aside
        old.has_verb |= new.has_verb

    def _trust(self, plan: Plan) -> Trust:
        if plan.has_verb and self.is_specific(plan) and not (plan.unknown and plan.is_aside):
            return "wordy" if plan.unknown else "plain" if plan.is_loose else "exact"
        if plan.has_verb and plan.subject is not None and not plan.is_aside:
            return "wordy"
        is_terse = plan.has_verb and plan.unknown < _FEW_UNKNOWN
        return "likely" if self.is_specific(plan) or is_terse else "hint"


def entries(
    rules: Rulebook, verbs: Sequence[str], **names: Iterable[tuple[str, Iterable[str]]]
) -> Iterator[tuple[str, str, str]]:
    """For a `Spotter`: the rule data's words by their tags, and by each tag here its names with their synonyms."""
    words = {tag: rules[f"words.{tag}"] for tag in rules.under("words")}
    for tag, pairs in (*names.items(), ("house", [(name, ()) for name in rules.under("house")])):
        for name, synonyms in pairs:
            yield from ((phrase, tag, name) for phrase in (name, *synonyms, *words.get(name, ())))
    for tag, phrases in words.items():
        yield from ((phrase, "number" if tag.isdecimal() else tag, tag) for phrase in phrases)
        yield from ((phrase, "verb", tag) for phrase in phrases if tag in verbs)


def _is_prose(words: Sequence[Word]) -> bool:
    has_sentences = any(w.has("stop") and w.text != ";" and not after.has("stop") for w, after in pairwise(words))
    return has_sentences or has(words, "you") or sum("prose" in word.tags for word in words) > 1


def _drops(clause: Clause, is_correction: bool) -> bool:
    """`No attack after all`, or `a Rally instead`."""
    if clause.mood != "talk":
        return clause.mood == "business" and clause.has("instead")
    is_denied = clause.has_verb and clause.has("negation") and not clause.has("condition", "you")
    return is_denied and (is_correction or not clause.has("space", "hex"))


def _agreement(whole: Sequence[Clause], *, has_rolled: bool) -> RollAgain | SpareDice | None:
    words = words_of(whole)
    is_denied = any(c.has("roll_again") and c.has("negation", "condition") for c in whole)
    is_spelt_out = has(words, "same") and has(words, "roll") and any(word.text == "again" for word in words)
    if (has(words, "roll_again") or is_spelt_out) and not is_denied:
        return RollAgain(is_agreed=has(words, "agreed", "card"))
    for clause in whole if has_rolled else ():
        number = next((word.number for word in reversed(clause.words) if word.number), None)
        if (
            clause.has("first")
            and number
            and (clause.has("count", "only") or len(clause.words) <= 4)
            and not clause.has("ignore")
        ):
            return SpareDice(keep=number)
        if clause.has("last") and clause.has("ignore"):
            return SpareDice(drop=number or 1)
    return None

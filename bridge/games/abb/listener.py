"""From players' words to the attacks and choices that they may mean."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any

from bridge.games.abb.amounts import AMOUNTS, amounts
from bridge.games.abb.attack import Attack, plan_attack
from bridge.games.abb.company import attacker, company, origin
from bridge.games.abb.declarations import ENEMIES, GERMAN, REDS, RUSSIAN, SENATE, Coordinate, Decision, Order
from bridge.games.abb.geography import RAILWAYS, neighbours
from bridge.games.listening.clauses import Clause, words_of
from bridge.games.listening.listener import Listener, Plan, entries
from bridge.games.listening.spotting import NO_WORD, Spotter, Word
from bridge.model.actions import Declaration, Recent
from bridge.model.rulebook import Rulebook
from bridge.model.vocabulary import Vocabulary

_FLAGS = ("free", "half", "bot", "alone", "coordinated")
_AS_SAID = ("versus", "allies", "ally_count", "taken", "left", "decision", "bonus")
_GUESSABLE = ("space", "side", "capability", "verb", "resource", "extra", "strength", "coordinate", "house")


def make_spotter(rules: Rulebook, vocabulary: Vocabulary, aliases: Mapping[str, str]) -> Spotter:
    named = [(space, (name,)) for name, space in aliases.items() if space in vocabulary.spaces]
    found = entries(
        rules,
        ("attack", "engage", "retreat"),
        space=[*vocabulary.spaces.items(), *named],
        # The vocabulary's other words for sides are colours and codes, which suit the names of pieces only.
        side=((side, ()) for side in (REDS, SENATE, "Moderates", GERMAN, RUSSIAN)),
        capability=((name, vocabulary.kinds[name].names) for name in rules.under("capabilities")),
    )
    return Spotter(found, _GUESSABLE)


class OrderListener(Listener):
    def plans(self, deeds: Sequence[Clause], whole: Sequence[Clause]) -> Iterator[Plan | Declaration]:
        words = words_of(deeds)
        has_verb = any(word.has("attack") for word in words)
        if not has_verb and words and words[-1].has("coordinate") and all(w.has("side", "filler") for w in words[:-1]):
            yield Coordinate(side=words[0].value("side") or self.side)
            return
        orders = list(_without_decisions(deeds))
        targets = list(_targets(orders))
        shared = self._flags(whole, has_verb=has_verb)
        if side := attacker([word for clause in orders for word in clause], self.side, self.table):
            shared["side"] = side
        if has_verb and (decision := self._decision(deeds)):
            shared["decision"] = decision
        said = {space: dict(shared) for space in [*filter(None, targets)] or targets[:1]}
        owners, has_begun, mode = list(said), not has_verb, ""
        for clause, space in zip(orders, targets, strict=True):
            owners = [space] if space else owners
            has_begun = has_begun or any(word.has("attack") for word in clause)
            found, mode = company(clause, side or self.side, mode, is_exact=self.is_exact)
            found |= amounts(clause, takes_bare=has_begun and (self.is_exact or (not has_verb and len(clause) == 1)))
            is_each = any(word.has("each") for word in clause) and found.keys() & AMOUNTS
            if len(said) > 1 and not (space or is_each):  # A sum for several spaces says nothing of any one.
                found = {key: value for key, value in found.items() if key not in ("total", "paid")}
            for fields in (said[owner] for owner in (said if is_each else owners)):
                if "versus" in fields and not self.is_exact:  # A later clause may only say who is spared.
                    found.pop("versus", None)
                fields |= {k: fields[k] + v if k in fields and k in ("taken", "left") else v for k, v in found.items()}
                fields |= {"versus": frozenset(ENEMIES[REDS])} if _names_both(words, fields) else {}
        for space, fields in said.items():
            if space or fields or has_verb:
                yield Plan(space, fields | ({"is_one_of_several": True} if len(said) > 1 else {}), has_verb)

    def choices(self, deeds: Sequence[Clause]) -> Iterator[Decision]:
        if not any(clause.has("attack") for clause in deeds) and (decision := self._decision(deeds)):
            yield decision

    def is_specific(self, plan: Plan) -> bool:
        return plan.subject is not None and (plan.has_verb or bool(plan.said.keys() & AMOUNTS))

    def goes_on(self, old: Plan, new: Plan) -> bool:
        return super().goes_on(old, new) and (new.has_verb or new.subject is not None or bool(new.said))

    def merged(self, old: Plan, new: Plan, *, is_correction: bool) -> dict[str, Any]:
        """A new amount replaces all the old ones; `one more` may add to them."""
        if not new.said.keys() & AMOUNTS[:-1] and not (is_correction and "strength" in new.said):
            return old.said | new.said
        said = {key: value for key, value in old.said.items() if key not in (*AMOUNTS, "raised")} | new.said
        earlier = old.said.get("extra", old.said.get("plus", 0))
        is_raised = earlier and new.said.get("is_more") and "extra" in new.said
        return said | {"raised": earlier + new.said["extra"]} if is_raised else said

    def readings(self, plan: Plan) -> tuple[list[Declaration], int]:
        said, side = plan.said, plan.said.get("side", self.side)
        if said.get("is_same") and self.previous and not said.keys() & AMOUNTS:
            said = {key: value for key, value in self.previous.said.items() if key in AMOUNTS} | said
        if plan.subject is not None:
            return list(self._orders(str(plan.subject), side, said, is_exact=not plan.unknown)), 1
        held = dict.fromkeys(u.place for u in self.table.units if u.side == side and u.kind in ("cell", "troop"))
        held = {space: None for space in held if space in self.vocabulary.spaces}
        spaces = [
            s for s in held if plan.has_verb and any(self.table.at(s, None, foe) for foe in ENEMIES.get(side or "", ()))
        ]
        return [next(self._orders(space, side, said, is_exact=False)) for space in spaces], len(spaces)

    def _orders(self, space: str, side: str | None, said: Mapping[str, Any], *, is_exact: bool) -> Iterator[Order]:
        """One for each amount that may be meant."""
        order = self._order(space, side, said, is_exact=is_exact)
        extras = [said[key] for key in ("raised", "extra", "plus") if key in said]
        if said.keys() & AMOUNTS[2:]:
            plain = plan_attack(self.rules, self.table, order, Recent())
            price, strength = (plain.price, [plain.strength]) if isinstance(plain, Attack) else (1, [])
            bases = {"total": [price], "paid": [price, 0], "strength": strength, "bare": [0, price]}
            extras += [said[key] - base for key in bases if key in said for base in bases[key]]
        yield from (order.but(extra=extra) for extra in dict.fromkeys(extras) if extra >= 0)
        if not any(extra >= 0 for extra in extras) or not said.keys() & AMOUNTS[:-1]:
            yield order.but(is_open=not (is_exact and not extras) and not said.get("is_one_of_several"))

    def _order(self, space: str, side: str | None, said: Mapping[str, Any], *, is_exact: bool) -> Order:
        near = (train for s in neighbours(self.rules, space, RAILWAYS) for train in self.table.at(s, "Train", side))
        may_ride = any(near) or (is_exact and ("origin" in said or "Train" not in said.get("taken", ())))
        rides = said.get("has_train") and ("origin" in said or not self.table.at(space, "Train", side))
        by_train = bool(said.get("by_train") or (may_ride and (rides or "origin" in said)))
        fields = {key: said[key] for key in _AS_SAID if key in said}
        if by_train and fields.get("taken") == ("Train",) and not (said.get("by_train") or said.get("is_part")):
            del fields["taken"]  # `With the train` says how they come, not that the guns stay.
        is_part = said.get("is_part") and said.get("cells", 0) < len(self.table.at(space, "cell", side))
        if "cells" in said and (is_exact or by_train or is_part):
            fields["cells"] = said["cells"]
        flags = frozenset(key.removeprefix("flag ") for key in said if key.startswith("flag "))
        start = said.get("origin") if by_train else None
        return Order(space=space, side=side, by_train=by_train, origin=start, flags=flags, **fields)

    def _flags(self, whole: Sequence[Clause], *, has_verb: bool) -> dict[str, Any]:
        words = words_of(clause for clause in whole if clause.mood != "talk")
        flags = {flag for flag in (_FLAGS if self.is_exact else ("free", "bot")) for word in words if word.has(flag)}
        flags.update(word.value("house") or "" for word in words if word.has("house"))
        if has_verb and any(w.has("coordinate") for w in words) and any(w.value("side") == GERMAN for w in words):
            flags.add("coordinated")
        if has_verb and self.is_exact and any(word.text == "event" for word in words):
            flags.add("free")
        found: dict[str, Any] = {f"flag {flag}": True for flag in flags}
        for clause in (c for c in whole if c.mood == "business" and c.has("card") and "free" not in flags):
            given = amounts(clause.words, takes_bare=False)
            found |= {"bonus": bonus} if (bonus := given.get("bonus", given.get("plus", given.get("extra")))) else {}
        return found | ({"is_same": True} if any(word.text == "same" for word in words) else {})

    def _decision(self, deeds: Sequence[Clause]) -> Decision | None:
        """Its place and number may follow in further clauses."""
        words = words_of(deeds)
        starts = [n for tag in ("retreat", "engage") for n, word in enumerate(words) if word.has(tag)]
        if not starts:
            return None
        verb = words[starts[0]]
        words = words[starts[0] :] if any(clause.has("attack") for clause in deeds) else words
        pairs = pairwise((NO_WORD, *words))
        spaces = [word.value("space") for before, word in pairs if word.has("space") and not before.has("from")]
        is_plain = all(word.tags for word in words)
        if verb.has("retreat") and not (spaces or is_plain or verb.text.startswith("retreat")):
            return None
        own = next(clause.words for clause in deeds if any(word is verb for word in clause.words))
        is_limited = is_plain or any(word.has("only") for word in words)
        counts = [word.number for word in (words if is_limited else own if verb.has("retreat") else ())]
        counts += [word.number for before, word in pairwise(words) if before.has("engage", "count")]
        count = next((count for count in counts if count is not None), None)
        to = spaces[-1] if spaces and verb.has("retreat") else None
        return Decision(retreat=verb.has("retreat"), to=to, count=count)


def _names_both(words: Sequence[Word], said: Mapping[str, Any]) -> bool:
    """`Against the Senate and the Germans`, which is two clauses."""
    sides = [word for word in words if not word.has("filler")]
    return "versus" in said and any(
        joint.has("joint", "plus") and {one.value("side"), other.value("side")} == {*ENEMIES[REDS]}
        for one, joint, other in zip(sides, sides[1:], sides[2:], strict=False)
    )


def _targets(orders: Sequence[Sequence[Word]]) -> Iterator[str | None]:
    """For each clause. After the first, a space among unknown words is only mentioned."""
    is_first = True
    for clause in orders:
        pairs = pairwise((NO_WORD, *clause))
        spaces = (word.value("space") for before, word in pairs if not before.has("negation", "pay"))
        space = next((space for space in spaces if space not in (None, origin(clause))), None)
        is_ordered = any(word.has("attack", "number") for word in clause) or sum(not w.tags for w in clause) < 2
        yield space if is_first or is_ordered else None
        is_first = is_first and not space


def _without_decisions(deeds: Sequence[Clause]) -> Iterator[list[Word]]:
    """The clauses up to where a retreat is spoken of, with one space in each."""
    has_verb = any(clause.has("attack") for clause in deeds)
    for clause in deeds:
        part: list[Word] = []
        for word in clause.words:
            is_decision = word.has("retreat", "engage") and not word.has("attack")
            if is_decision and (word.text.startswith(("retreat", "engag")) or not has_verb):
                yield part
                return
            if word.has("space") and any(other.has("space") for other in part) and not origin([*part, word]):
                # In `+1 in Häme +2 in Oulu`, each amount comes first.
                cut = len(part) - 3 * (len(part) > 3 and part[-1].has("in") and part[-3].has("plus"))
                yield part[:cut]
                part = part[cut:]
            part.append(word)
        yield part

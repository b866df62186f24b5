"""From players' words to the attacks and choices that they may mean."""

from collections.abc import Container, Iterator, Mapping, Sequence
from itertools import pairwise, takewhile
from typing import Any

from bridge.games.abb.amounts import AMOUNTS, amounts
from bridge.games.abb.attack import Attack, plan_attack
from bridge.games.abb.choices import decision, is_decision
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
_SHORT = 3
_AS_SAID = ("versus", "allies", "ally_count", "taken", "left", "decision", "bonus")
_GUESSABLE = ("space", "side", "capability", "verb", "resource", "extra", "strength", "coordinate", "house")
_DOING = {"verb", "attack", "engage", "retreat", "buy", "pay", "stays"}


class _OrderSpotter(Spotter):
    def spot(self, line: str) -> list[Word]:
        """`vs` is Varsinais-Suomi only in a line that names no other space."""
        words = super().spot(line)
        if not any(word.has("space") and not word.has("versus") for word in words):
            return words
        return [
            Word(w.text, {t: v for t, v in w.tags.items() if t != "space"}) if w.has("versus") else w for w in words
        ]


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
    return _OrderSpotter(found, _GUESSABLE, _DOING)


class OrderListener(Listener):
    def plans(self, deeds: Sequence[Clause], whole: Sequence[Clause]) -> Iterator[Plan | Declaration]:
        words = words_of(deeds)
        has_verb = any(word.has("attack") for word in words)
        if not has_verb and words and words[-1].has("coordinate") and all(w.has("side", "filler") for w in words[:-1]):
            yield Coordinate(side=words[0].value("side") or self.side)
        elif not is_decision(deeds, has_rolled=self.is_after_roll):
            shared = self._flags(whole, has_verb=has_verb) | attacker(words, self.side, self.table)
            shared |= {"decision": chosen} if has_verb and (chosen := decision(deeds, is_aside=True)) else {}
            said = self._by_space(list(_orders(deeds, self._trains(words))), shared, has_verb=has_verb)
            for space, fields in said.items():
                fields |= {"versus": frozenset(ENEMIES[REDS])} if _names_both(words, fields) else {}
                if space or fields or has_verb:
                    yield Plan(space, fields | ({"is_one_of_several": True} if len(said) > 1 else {}), has_verb)

    def choices(self, deeds: Sequence[Clause]) -> Iterator[Decision]:
        if is_decision(deeds, has_rolled=self.is_after_roll) and (chosen := decision(deeds)):
            yield chosen

    def is_specific(self, plan: Plan) -> bool:
        return plan.subject is not None and (plan.has_verb or bool(plan.said.keys() & {*AMOUNTS} - {"stray"}))

    def goes_on(self, old: Plan, new: Plan) -> bool:
        return super().goes_on(old, new) and (new.has_verb or new.subject is not None or bool(new.said))

    def merged(self, old: Plan, new: Plan, *, is_correction: bool) -> dict[str, Any]:
        """A new amount replaces all the old ones; `one more` may add to them."""
        if not new.said.keys() & (AMOUNTS if is_correction else AMOUNTS[:-2]):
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
            space, is_exact = str(plan.subject), not plan.is_loose
            orders: list[Declaration] = [*self._amounts(space, side, said, is_exact=is_exact)]
            ties = len(orders) if said.keys() & AMOUNTS == {"stray"} else 1
            if said.get("may_be_target"):
                orders += self._amounts(space, self.side, {"versus": frozenset({side})} | said, is_exact=is_exact)
            return orders, ties
        held = dict.fromkeys(u.place for u in self.table.units if u.side == side and u.kind in ("cell", "troop"))
        held = {space: None for space in held if space in self.vocabulary.spaces}
        spaces = [
            s for s in held if plan.has_verb and any(self.table.at(s, None, foe) for foe in ENEMIES.get(side or "", ()))
        ]
        return [next(self._amounts(space, side, said, is_exact=False)) for space in spaces], len(spaces)

    def _amounts(self, space: str, side: str | None, said: Mapping[str, Any], *, is_exact: bool) -> Iterator[Order]:
        """One for each amount that may be meant."""
        order = self._order(space, side, said, is_exact=is_exact)
        extras = [said[key] for key in ("raised", "extra", "plus") if key in said]
        if said.keys() & AMOUNTS[2:]:
            plain = plan_attack(self.rules, self.table, order, Recent())
            price, strength = (plain.price, [plain.strength]) if isinstance(plain, Attack) else (1, [])
            bases = {"total": [price], "paid": [price, 0], "strength": strength, "bare": [0, price], "stray": [0]}
            extras += [said[key] - base for key in bases if key in said for base in bases[key]]
        yield from (order.but(extra=extra) for extra in dict.fromkeys(extras) if extra >= 0)
        if not any(extra >= 0 for extra in extras) or not said.keys() & AMOUNTS[: -2 if is_exact else 2]:
            yield order.but(is_open=not (is_exact and not extras) and not said.get("is_one_of_several"))
        if order.bonus and not extras:  # It may be bought after all, if the payment says so.
            yield order.but(bonus=0, extra=order.bonus)

    def _order(self, space: str, side: str | None, said: Mapping[str, Any], *, is_exact: bool) -> Order:
        near = (train for s in neighbours(self.rules, space, RAILWAYS) for train in self.table.at(s, "Train", side))
        may_ride = any(near) or (is_exact and ("origin" in said or "Train" not in said.get("taken", ())))
        rides = said.get("has_train") and ("origin" in said or not self.table.at(space, "Train", side))
        by_train = bool(said.get("by_train") or (may_ride and (rides or "origin" in said)))
        fields = {key: said[key] for key in _AS_SAID if key in said}
        if by_train and fields.get("taken") == ("Train",) and not (said.get("by_train") or said.get("is_only")):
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
        for clause in (c for c in whole if c.mood != "talk" and c.has("card") and "free" not in flags):
            given = amounts(clause.words, takes_bare=False)
            found |= {"bonus": bonus} if (bonus := given.get("plus", given.get("extra"))) else {}
        return found | ({"is_same": True} if any(word.text == "same" for word in words) else {})

    def _trains(self, words: Sequence[Word]) -> set[str]:
        """Of two spaces in a line about a train, the one where it stands is where it starts."""
        spaces = {word.value("space") or "" for word in words if word.has("space")}
        is_open = _is_about_a_train(words) and len(spaces) == 2 and not any(word.has("from") for word in words)
        return {space for space in spaces if is_open and self.table.at(space, "Train", self.side)}

    def _by_space(
        self, orders: Sequence[Sequence[Word]], shared: dict[str, Any], *, has_verb: bool
    ) -> dict[str | None, dict[str, Any]]:
        """What a clause says is about the space that it names, else the last one named, else all of them."""
        targets = list(_targets(orders))
        said = {space: dict(shared) for space in [*filter(None, targets)] or targets[:1]}
        owners, has_begun, mode = list(said), not has_verb, ""
        for clause, space in zip(orders, targets, strict=True):
            owners = [space] if space else owners
            has_begun = has_begun or any(word.has("attack") for word in clause)
            found, mode = company(clause, shared.get("side", self.side), mode, is_exact=self.is_exact)
            found |= amounts(clause, takes_bare=has_begun and (self.is_exact or (not has_verb and len(clause) == 1)))
            is_each = any(word.has("each") for word in clause) and found.keys() & AMOUNTS
            dropped = ["stray"] * (not has_begun or not (space or (len(clause) <= _SHORT and len(said) == 1)))
            dropped += ["total", "paid"] * (len(said) > 1 and not (space or is_each))  # A sum for several spaces.
            dropped += ["plus", "extra"] * ("bonus" in shared and any(word.has("card") for word in clause))
            for fields in (said[owner] for owner in (said if is_each else owners)):
                # A later clause may only say who is spared.
                for key in found.keys() - {*dropped, *["versus"] * ("versus" in fields and not self.is_exact)}:
                    fields[key] = fields[key] + found[key] if key in fields and key in ("taken", "left") else found[key]
        return said


def _is_about_a_train(words: Sequence[Word]) -> bool:
    return any(word.has("by_train", "ride") or word.value("capability") == "Train" for word in words)


def _names_both(words: Sequence[Word], said: Mapping[str, Any]) -> bool:
    """`Against the Senate and the Germans`, which is two clauses."""
    sides = [word for word in words if not word.has("filler")]
    return "versus" in said and any(
        joint.has("joint", "plus") and {one.value("side"), other.value("side")} == {*ENEMIES[REDS]}
        for one, joint, other in zip(sides, sides[1:], sides[2:], strict=False)
    )


def _targets(orders: Sequence[Sequence[Word]]) -> Iterator[str | None]:
    """For each clause. After the first, a space among unknown words is only mentioned."""
    is_first, has_several = True, sum(word.has("space") for clause in orders for word in clause) > 1
    for clause in orders:
        pairs = pairwise((NO_WORD, *clause))
        spaces = (word.value("space") for before, word in pairs if not before.has("negation", "pay"))
        space = next((space for space in spaces if space not in (None, origin(clause))), None)
        is_spared = any(word.has("without", "stays") for word in takewhile(lambda w: not w.has("space"), clause))
        space = None if is_spared and has_several and not any(word.has("attack") for word in clause) else space
        is_ordered = any(word.has("attack", "number") for word in clause) or sum(not w.tags for w in clause) < 2
        yield space if is_first or is_ordered else None
        is_first = is_first and not space


def _orders(deeds: Sequence[Clause], origins: Container[str]) -> Iterator[list[Word]]:
    """The clauses up to where a retreat is spoken of, with one space in each."""
    words = words_of(deeds)
    # With one space and no train, `out of Turku` says where the enemy is.
    has_journey = sum(word.has("space") for word in words) > 1 or _is_about_a_train(words)
    for clause in deeds:
        part: list[Word] = []
        for word in (word for word in clause.words if has_journey or not word.has("from")):
            if word.has("decision"):
                yield part
                return
            word = Word(word.text, {**word.tags, "origin": ()}) if word.value("space") in origins else word
            if word.has("space") and any(other.has("space") for other in part) and not origin([*part, word]):
                # In `+1 in Häme +2 in Oulu`, each amount comes first.
                cut = len(part) - 3 * (len(part) > 3 and part[-1].has("in") and part[-3].has("plus"))
                yield part[:cut]
                part = part[cut:]
            part.append(word)
        yield part

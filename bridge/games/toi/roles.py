"""Who fires at whom, and who helps, among the units that a line speaks of."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

from bridge.games.listening.clauses import Clause, words_of
from bridge.games.listening.spotting import NO_WORD
from bridge.games.toi.declarations import Pointer
from bridge.games.toi.field import are_enemies, is_a, pointer
from bridge.games.toi.mentions import Mention, Mentions, without_only
from bridge.games.toi.sight import distance
from bridge.model.rulebook import Rulebook
from bridge.model.table import Table, Unit

_FIRERS_STATES = ("wire", "mines")
_AIMED_AT = ("at", "yours")
_pointer = lru_cache(maxsize=1024)(Pointer)  # A game names the same hexes again and again.


def span(table: Table, one: Pointer, other: Pointer) -> int:
    return distance(table.hexes[one.hexes[0]], table.hexes[other.hexes[0]])


class Roles:
    """The words say what they can, and the units' sides say the rest."""

    def __init__(
        self, rules: Rulebook, table: Table, speaker: str | None, clauses: Sequence[Clause], *, is_exact: bool
    ) -> None:
        self._rules, self._table, self._is_exact = rules, table, is_exact
        self._clauses, self._onlies = without_only(clauses)
        found = Mentions(rules, table, self._clauses, is_exact=is_exact)
        self._side = found.acting_side(speaker)
        self._all = [m for m in found.all if (m.hexes or m.words or m.side or m.terrain) and m.role != "beside"]
        self._own = [m for m in self._all if m.role not in _AIMED_AT and self._units(m) and (m.hexes or m.words)]
        # A hex with no unit of the right side is still meant, and the rules then say what is wrong.
        self._empty = [
            m for m in self._all if m.hexes and m.role != "to" and (not m.units or (is_exact and m.role == "at"))
        ]
        vacant = [m for m in self._empty if m.role not in _AIMED_AT and (is_exact or not self._own)]
        self._firers = [m for m in self._all if m in (*self._own, *vacant) and m.role != "spotter"]
        self._lead = min(self._firers, key=self._as_lead, default=None)
        passed = next((m for m in found.all if m.role == "beside" and m.hexes and not self._units(m)), None)
        self._target = min(self._foes(), key=_as_target, default=passed)

    def said(self) -> dict[str, Any]:
        lead, target = self._lead, self._target
        said: dict[str, Any] = {"acting": self._side} if lead or target else {}
        said |= (self._of_lead(lead) if lead else {}) | (self._of_target(target) if target else {})
        supporters = list(self._supporters(said.get("targets", ())))
        for figures, most, place in self._onlies:
            index = next((n for n, helper in enumerate(supporters) if place in helper.hexes), None)
            if index is None:
                said["only"] = {"only": figures, "most": most}
            else:
                supporters[index] = supporters[index].but(only=figures, most=most)
        for spotter in [m for m in self._all if m.role == "spotter" and m.hexes][:1]:
            said["spotter"] = Pointer(hexes=spotter.hexes)
        return said | ({"supporters": supporters} if supporters else {})

    def _units(self, mention: Mention, *, are_foes: bool = False) -> list[Unit]:
        rules, side, is_aimed_at = self._rules, self._side, mention.role in _AIMED_AT
        return [u for u in mention.units if (are_enemies(rules, side, u.side) if u.side else is_aimed_at) == are_foes]

    def _as_lead(self, mention: Mention) -> tuple[bool, ...]:
        is_named = mention.role in ("lead", "from") and bool(mention.hexes)
        is_vague = not mention.hexes and bool(self._units(mention, are_foes=True))
        return not is_named, mention.role == "with", is_vague, _is_placed_elsewhere(mention, self._firers)

    def _foes(self) -> Iterator[Mention]:
        for mention in self._all:
            is_foe = self._units(mention, are_foes=True) and mention.role not in ("from", "mine")
            is_subject = not mention.hexes and mention in self._own and mention.is_before_verb
            is_helper = mention.role == "spotter" or (mention.role == "with" and not (mention.hexes and is_foe))
            is_free = mention is not self._lead and not is_helper and not is_subject
            yield from [mention] if is_free and (is_foe or mention in self._empty) else []

    def _of_lead(self, lead: Mention) -> dict[str, Any]:
        carried = (m for m in self._all if self._is_exact and m.role == "with" and not m.hexes and m not in self._own)
        lead.words += [word for mention in carried for word in mention.words if word not in lead.words]
        lead.states += [state for state in (self._target.states if self._target else ()) if state in _FIRERS_STATES]
        first = next((word for word in words_of(self._clauses) if word.has("move", "verb")), NO_WORD)
        moves_first = not first.has("fire", "suppress", "op_fire", "assault")
        joins = lead.role == "with" or any(clause.has("same") for clause in self._clauses)
        return {"leads": self._pointers(lead, self._units(lead), follows=moves_first), "joins": joins}

    def _of_target(self, target: Mention) -> dict[str, Any]:
        strays = [state for state in self._lead.states if state != "smoke"] if self._lead and self._is_exact else []
        target.states = [state for state in (*target.states, *strays) if state not in _FIRERS_STATES]
        said: dict[str, Any] = {"targets": self._pointers(target, self._units(target, are_foes=True))}
        after = (m for m in self._all[self._all.index(target) + 1 :][:1] if not m.hexes) if target in self._all else ()
        about = self._all if self._is_exact else (target, *after)
        terrain = next((m.terrain for m in about if m.terrain), None)
        if terrain and target.hexes and (self._is_exact or not self._table.hexes[target.hexes[0]].terrain):
            said["terrain"] = terrain
        return said

    def _supporters(self, targets: Sequence[Pointer]) -> Iterator[Pointer]:
        lead = self._lead
        for mention in (m for m in self._firers if lead and m not in (lead, self._target)):
            assert lead is not None
            is_other = mention.hexes != lead.hexes or (mention.role == "with" and lead.role != "lead")
            is_lead = _overlap(mention, lead) and not (self._is_exact and mention.hexes and is_other)
            is_joining = mention.hexes or mention.role == "with" or (mention.is_before_verb and mention.is_joined)
            if is_joining and not is_lead and not _is_placed_elsewhere(mention, self._firers):
                found = self._pointers(mention, self._units(mention))
                yield from sorted(found, key=lambda p: min((span(self._table, p, t) for t in targets), default=0))[:1]

    def _pointers(self, mention: Mention, units: Sequence[Unit], *, follows: bool = False) -> list[Pointer]:
        """`follows` is for a unit that moves before it fires."""
        lacks, is_exact = self._table.lacks, self._is_exact
        states = tuple(state for state in mention.states if is_exact or state in lacks)
        if not mention.hexes:
            return [pointer(self._table, unit).but(states=states, key=unit.key) for unit in units]
        words = (w for w in mention.words if is_exact or w in lacks or any(is_a(self._rules, u, w) for u in units))
        key = units[0].key if follows and len(units) == 1 else None
        return [_pointer(hexes=mention.hexes, number=mention.number, words=tuple(words), states=states, key=key)]


def _as_target(mention: Mention) -> tuple[bool, ...]:
    return not mention.hexes, mention.role not in _AIMED_AT, not mention.units, not mention.words


def _overlap(one: Mention, other: Mention) -> bool:
    return any(unit is same for unit in one.units for same in other.units)


def _is_placed_elsewhere(mention: Mention, others: Sequence[Mention]) -> bool:
    """`The MG`, where the same line also gives its hex."""
    return not mention.hexes and any(other.hexes and _overlap(other, mention) for other in others)

"""From players' words to the shots and choices that they may mean."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import Any

from bridge.games.listening.clauses import Clause, words_of
from bridge.games.listening.listener import Listener, Plan, entries
from bridge.games.listening.spotting import Spotter
from bridge.games.toi.declarations import Decision, Pointer, Shot
from bridge.games.toi.field import are_enemies, fighters, pointer
from bridge.games.toi.manner import manner
from bridge.games.toi.roles import Roles, span
from bridge.model.actions import Declaration
from bridge.model.rulebook import Rulebook
from bridge.model.speech import NearMiss
from bridge.model.table import Hex
from bridge.model.vocabulary import Vocabulary

_STATES = ("wire", "mines", "smoke", "entrenchment", "pillbox", "tank trap")
_CLASSES = ("squad", "vehicle", "tank", "half-track", "truck", "flamethrower", "anti-tank")
_AS_SAID = ("mode", "suppressive", "moving", "cover", "terrain", "spotter", "bonus", "red_bonus", "flags")
_GUESSABLE = ("verb", "figure", "unit", "support", "spot", "retreat", "advance", "state", "house", "move", "cover")
_VERBS = ("fire", "suppress", "op_fire", "assault")
_DOING = {*_VERBS, "verb", "move", "lose", "retreat", "advance", "support", "stays"}
_MOST_READINGS = 40
_MOST_CASUALTIES = 12


def make_spotter(rules: Rulebook, vocabulary: Vocabulary, hexes: Mapping[str, Hex]) -> Spotter:
    # In the name of a piece, `truck` stands for one kind; in talk, for any.
    general = {word for name in _CLASSES for word in (name.replace("-", " "), *rules[f"words.{name}"])}
    kinds = {name: [n for n in kind.names if n not in general] for name, kind in vocabulary.kinds.items()}
    found = entries(
        rules,
        (*_VERBS, "moving"),
        hex=((name, place.names) for name, place in hexes.items()),
        figure=((name, set(names) - general) for name, names in {**vocabulary.figures, "crew": ()}.items()),
        unit=((name, kinds[name] if name not in _CLASSES else ()) for name in (*rules.under("units"), *_CLASSES)),
        state=((name, kinds[name]) for name in _STATES),
        terrain=((name, vocabulary.terrain[name]) for name in rules.under("terrain")),
        side=((name, [n for n in names if len(n) > 3]) for name, names in vocabulary.sides.items()),
    )
    return Spotter(found, _GUESSABLE, _DOING)


class ShotListener(Listener):
    def plans(self, deeds: Sequence[Clause], whole: Sequence[Clause]) -> Iterator[Plan | NearMiss]:
        has_verb = any(clause.has_verb for clause in deeds)
        if miss := _no_such_hex(deeds) if has_verb else None:
            yield miss
            return
        for part in _actions(deeds) if has_verb or not any(map(self._is_else, deeds)) else ():
            said = manner(part, whole, is_exact=self.is_exact)
            taking_part = [clause for clause in part if not _stays_out(clause)]
            said |= Roles(self.rules, self.table, self.side, taking_part, is_exact=self.is_exact).said()
            out = {name for word in words_of(filter(_stays_out, whole)) for name in word.tags.get("hex", ())}
            said |= {"out": out} if out else {}
            if said or has_verb:
                firers = tuple(lead.hexes for lead in said.get("leads", ()))
                yield Plan(firers or ("anyone" if "targets" in said else None), said, has_verb)

    def _is_else(self, clause: Clause) -> bool:
        return clause.has("move", "retreat", "advance") or (clause.has("lose") and any(self.choices([clause])))

    def choices(self, deeds: Sequence[Clause]) -> Iterator[Decision]:
        words = words_of(deeds)
        if any(word.has("verb") and not word.has("lose", "advance", "hit") for word in words):
            return
        if any(word.has("lose") for word in words) and (figures := tuple(f for c in deeds for f in _casualties(c))):
            yield Decision(verb="lose", side=self.side, figures=figures)
        has_assaulted = self.is_after_roll and self.previous and self.previous.said.get("mode") == "assault"
        for at, word in enumerate(words):
            if any(before.has("negation", "maybe", "you") for before in words[max(0, at - 3) : at]):
                continue
            is_driven_off = has_assaulted and word.has("move") and not self._is_attacker()
            hexes = [w.tags["hex"] for w in words[at:] if w.has("hex")]
            if hexes and (word.has("retreat") or is_driven_off):
                yield Decision(verb="retreat", side=self.side, hexes=hexes[-1], is_plain=word.has("retreat"))
                return
            if word.has("advance") or (word.has("move") and has_assaulted):
                going = words_of(clause for clause in deeds if not clause.has("stays", "negation"))
                named = tuple(name for w in going for name in w.tags.get("hex", ()))
                is_all, is_plain = any(w.has("all") for w in going), word.text.startswith("advanc")
                yield Decision(verb="advance", side=self.side, hexes=named, everyone=is_all, is_plain=is_plain)
                return

    def _is_attacker(self) -> bool:
        return not (self.previous and are_enemies(self.rules, self.side, self.previous.said.get("acting")))

    def is_specific(self, plan: Plan) -> bool:
        return "leads" in plan.said and "targets" in plan.said

    def goes_on(self, old: Plan, new: Plan) -> bool:
        """A line with no verb, or with only half of a shot, completes the one before."""
        is_half = not (self.is_specific(new) or (self.is_specific(old) and new.has_verb and "leads" in new.said))
        return is_half or super().goes_on(old, new) or not (old.has_verb and self.is_specific(old))

    def merged(self, old: Plan, new: Plan, *, is_correction: bool) -> dict[str, Any]:
        said = old.said | new.said
        helpers = [*old.said.get("supporters", ()), *new.said.get("supporters", ())]
        if not is_correction and "leads" in old.said and not new.has_verb and "targets" not in new.said:
            said["leads"], new.subject = old.said["leads"], None
            helpers += new.said["leads"][:1] if new.said.get("joins") else []
        leads = {lead.hexes for lead in said.get("leads", ())}
        out = {*new.said.get("out", ()), *(name for h in helpers if "is_alone" in new.said for name in h.hexes)}
        staying = (helper for helper in dict.fromkeys(helpers) if out.isdisjoint(helper.hexes))
        return said | {"supporters": [helper for helper in staying if helper.hexes not in leads or helper.number]}

    def readings(self, plan: Plan) -> tuple[list[Declaration], int]:
        said, side, table = plan.said, plan.said.get("acting", self.side), self.table
        if not (plan.has_verb or "leads" in said or "targets" in said):
            return [], 0
        on_map = (unit for unit in table.units if unit.individual and unit.place in table.hexes)
        units = [] if self.is_specific(plan) else [(u, are_enemies(self.rules, side, u.side)) for u in on_map]
        again = self.previous.said.get("targets") if self.previous and said.get("is_again") else None
        leads = said.get("leads") or [pointer(table, u) for u, is_foe in units if not (is_foe or "fatigued" in u.marks)]
        targets = said.get("targets") or again or [pointer(table, unit) for unit, is_foe in units if is_foe]
        fields = {key: said[key] for key in _AS_SAID if key in said}
        shots = []
        for lead, target in sorted(product(leads, targets), key=lambda pair: span(table, *pair))[:_MOST_READINGS]:
            watchers = fighters(table, lead.hexes[0]) if plan.is_loose or not plan.has_verb else ()
            mode = {"mode": "op fire"} if any("op fire" in unit.marks for unit in watchers) else {}
            lead, helpers = lead.but(**said["only"]) if "only" in said else lead, tuple(said.get("supporters", ()))
            shots.append(Shot(lead=lead, target=target, supporters=helpers, side=side, **mode | fields))
        first = [shot.but(tentative=True) for shot in shots] if len(shots) > 1 else shots
        return [*first, *(other for shot in shots[:1] for other in _second_thoughts(shot, plan))], len(shots)


def _actions(deeds: Sequence[Clause]) -> Iterator[list[Clause]]:
    """A further clause with a verb and two hexes of its own is a further action."""

    def is_whole(clauses: Sequence[Clause]) -> bool:
        return any(clause.has_verb for clause in clauses) and sum(word.has("hex") for word in words_of(clauses)) > 1

    part: list[Clause] = []
    for clause in deeds:
        if part and is_whole([clause]) and is_whole(part):
            yield part
            part = []
        part.append(clause)
    yield part


def _stays_out(clause: Clause) -> bool:
    """`Keep D2 out of it`, `without D2`, `D2 does not fire`."""
    is_shot = clause.has_verb and clause.mood == "deed"
    is_denied = not is_shot and clause.has("stays", "negation", "without") and not clause.has("stack", "at", "cover")
    return is_denied and sum(word.has("hex") for word in clause.words) == 1


def _second_thoughts(shot: Shot, plan: Plan) -> Iterator[Shot]:
    """What the same words may also mean, should the dice say so."""
    if shot.bonus or shot.red_bonus:
        yield shot.but(bonus=0, red_bonus=0)
    if shot.moving and not plan.said.get("is_named_moving"):
        yield shot.but(moving=False)
    if plan.is_loose:
        yield from [shot.but(lead=shot.lead.but(only=(), most=None))] * bool(shot.lead.only)
        yield from [shot.but(supporters=())] * bool(shot.supporters)
        yield from [shot.but(mode="fire")] * (shot.mode == "op fire" and "mode" not in plan.said)
        lead, target = (
            Pointer(hexes=said.hexes, number=said.number, key=said.key) for said in (shot.lead, shot.target)
        )
        bare = shot.but(lead=lead, target=target, terrain=None, bonus=0, red_bonus=0)
        yield from [bare] * (bare != shot)


def _no_such_hex(deeds: Sequence[Clause]) -> NearMiss | None:
    words = words_of(deeds)
    unknown = [at for at, word in enumerate(words[:-1]) if not word.tags]
    if len(unknown) == 1 and sum(word.has("hex") for word in words) == 1:
        name = (words[unknown[0]].text + words[unknown[0] + 1].text).upper()
        if re.fullmatch(r"[A-Z]{1,2}\d+", name):
            return NearMiss(hint=f"this map has no hex {name}; did you mean another?")
    return None


def _casualties(clause: Clause) -> Iterator[str]:
    """In `keep the officer, lose a regular`, only the second is one."""
    if clause.has("you", "maybe", "past"):
        return
    count, is_kept, last = 1, False, None
    for word in clause.words:
        is_lost = word.has("lose") and word is not clause.words[-1] and not clause.has("negation")
        is_kept = not is_lost and (is_kept or word.has("negation", "without", "keep"))
        if (figure := word.value("figure")) and not is_kept and not (figure == "crew" and last):
            yield from [figure] * min(count, _MOST_CASUALTIES)
        count, last = word.number or (2 if word.has("both") else 1 if figure else count), figure

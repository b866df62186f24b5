"""What the dice do: hits, the owners' choices, retreat and advance, fatigue."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice, product
from typing import Literal, NamedTuple

from bridge.games.toi.combat import Combat
from bridge.games.toi.cover import Defense
from bridge.games.toi.declarations import Decision
from bridge.games.toi.field import are_enemies, fighters, vehicle_class
from bridge.games.toi.harm import MOST_WAYS, Harm, casualties, eliminated, follows, marked, shaken, shared
from bridge.games.toi.sight import Ground
from bridge.model.actions import Dice, Effect, Offer, Outcome
from bridge.model.rulebook import Rulebook
from bridge.model.table import AVAILABLE, Change, Move, SetState, Table, Unit
from bridge.text.words import counted

Way = tuple[Harm, ...]
_MOST_OFFERS = 8


class Plan(NamedTuple):
    """One choice in everything that the players may choose."""

    defenders: Way
    attackers: Way = ()
    retreats: tuple[str | None, ...] = ()
    advances: tuple[Unit, ...] = ()


def successes(faces: Sequence[int], needed: int) -> int:
    return sum(face >= needed for face in faces)


def net_hits(rules: Rulebook, black: int, red: Sequence[int], defense: Defense) -> int:
    """Each red 5 or 6 cancels a hit. Thick armor turns one red die into a 6."""
    cancels = successes(red, rules.number("fire.cancels_on"))
    return max(0, black - min(len(red), cancels + defense.thick_armor))


class Results:
    def __init__(self, rules: Rulebook, ground: Ground, combat: Combat, dice: Dice, hit_on: int | None = None) -> None:
        self.rules, self.ground, self.combat, self.dice = rules, ground, combat, dice
        self.is_assault = combat.shot.mode == "assault"
        self.place = combat.places[-1]
        self.hits = self._hits(successes(dice[0], hit_on or combat.facts["hit_on"]))
        self.answer = successes(dice[2], combat.facts["hit_on"]) if self.is_assault else 0
        self.is_won = self.is_assault and self.hits[0] > self.answer

    def outcomes(self, choices: Sequence[Decision]) -> list[Outcome]:
        ways, losses, usual = self._plans(choices)
        named = self._named(choices, attackers=False), self._named(choices, attackers=True)
        retreat, advance = _last(choices, "retreat"), _last(choices, "advance")
        outcomes = [self._outcome(usual, self._defaults(usual, ways, named[0], bool(retreat), advance))]
        if not named[0]:
            outcomes += [self._outcome(usual._replace(defenders=w)).but(chooser="defender") for w in ways[1:6]]
        if not named[1]:
            outcomes += [self._outcome(usual._replace(attackers=w)).but(chooser="attacker") for w in losses[1:4]]
        if self.is_won and not retreat:
            others = (usual._replace(retreats=(place,) * len(usual.defenders)) for place in self.retreats()[1:])
            outcomes += [self._outcome(plan).but(chooser="defender") for plan in others]
        if self.is_won and advance is None:
            groups = dict.fromkeys((self._advancing(Decision(verb="advance")), self.combat.firers))
            outcomes += [self._outcome(usual._replace(advances=group)).but(chooser="attacker") for group in groups]
        return outcomes

    def as_played(self, choices: Sequence[Decision], played: Sequence[Change]) -> Outcome:
        outcome = self._outcome(self._nearest(*self._plans(choices), played))
        return outcome.but(standing="provisional") if choices else outcome

    def offers(self, choices: Sequence[Decision], speaker: str | None) -> Iterator[Offer]:
        """In an assault, the speaker's side tells whose figures a line means."""
        ways, losses, usual = self._plans(choices)
        own, foe = self.combat.side, self.combat.targets[0].side
        if self.is_assault and self.answer and speaker == own:
            yield from _casualties(losses, usual.attackers, "attacker", own)
        else:
            yield from _casualties(ways, usual.defenders, "defender", foe)
        places = self.retreats() if any(harm.after for harm in usual.defenders) else []
        for place in places if len(places) > 1 else ():
            line, is_taken = str(Decision(verb="retreat", hexes=(place,))), place == usual.retreats[0]
            yield Offer(topic="Retreat", line=line, chooser="defender", side=foe, is_taken=is_taken)
        for everyone in (False, True)[: len(self.combat.firers)] if self.is_won else ():
            said = Decision(verb="advance", everyone=everyone)
            is_taken = self._advancing(said) == usual.advances
            yield Offer(topic="Advance", line=str(said), chooser="attacker", side=own, is_taken=is_taken)

    def retreats(self) -> list[str]:
        """Adjacent hexes with no enemy of the defenders, those furthest from the attackers first."""
        if not self.is_won:
            return []
        side, table = self.combat.targets[0].side, self.combat.table
        free = [
            p
            for p in self.ground.around(self.place)
            if not any(are_enemies(self.rules, side, u.side) for u in fighters(table, p))
        ]
        return sorted(free, key=lambda place: -sum(self.ground.distance(place, u.place) for u in self.combat.firers))

    def _plans(self, choices: Sequence[Decision]) -> tuple[list[Way], list[Way], Plan]:
        """The ways for each side to take its hits, and the plan that was said, or else the default."""
        ways = list(self._defenders_ways())
        losses: list[Way] = (
            list(shared(self.rules, self.combat.firers, self.answer, lead_first=True)) if self.is_assault else [()]
        )
        defenders = max(ways, key=lambda way: follows(way, self._named(choices, attackers=False)))
        attackers = max(losses, key=lambda way: follows(way, self._named(choices, attackers=True)))
        said = _last(choices, "retreat")
        to = next(iter([place for place in self.retreats() if said and place in said.hexes] or self.retreats()), None)
        return (
            ways,
            losses,
            Plan(defenders, attackers, (to,) * len(defenders), self._advancing(_last(choices, "advance"))),
        )

    def _hits(self, black: int) -> list[int]:
        return [
            net_hits(self.rules, black, red, d) for d, red in zip(self.combat.defenses, self.dice[1:], strict=False)
        ]

    def _defenders_ways(self) -> Iterator[Way]:
        targets = self.combat.targets
        if self.is_assault:
            return shared(self.rules, sorted(targets, key=lambda unit: unit.kind != "squad"), self.hits[0])
        if self.combat.shot.suppressive:
            return iter([tuple(map(shaken, [self.rules] * len(targets), targets, self.hits))])
        return islice(product(*map(casualties, [self.rules] * len(targets), targets, self.hits)), MOST_WAYS)

    def _named(self, choices: Sequence[Decision], *, attackers: bool) -> tuple[str, ...]:
        """Only in an assault does the attacker lose figures; else whoever speaks, speaks for the defender."""
        mine = [
            choice.figures
            for choice in choices
            if choice.verb == "lose"
            and attackers == (self.is_assault and self.answer > 0 and choice.side == self.combat.side)
        ]
        return mine[-1] if mine else ()

    def _advancing(self, said: Decision | None) -> tuple[Unit, ...]:
        if said is None or not self.is_won:
            return ()
        firers = self.combat.firers
        named = tuple(unit for unit in firers if said.everyone or unit.place in said.hexes)
        alive = next(shared(self.rules, firers, self.answer, lead_first=True))
        return named or tuple(harm.unit for harm in alive if harm.after)[:1]

    def _nearest(self, ways: list[Way], losses: list[Way], usual: Plan, played: Sequence[Change]) -> Plan:
        now = {unit.key: unit for unit in Table(units=(*self.combat.targets, *self.combat.firers)).after(played).units}

        def misfit(way: Way) -> int:
            pairs = ((_make_up(harm.after), _make_up(now.get(harm.unit.key))) for harm in way)
            return sum(2 * (wanted - seen).total() + (seen - wanted).total() for wanted, seen in pairs)

        defenders, attackers = min([usual.defenders, *ways], key=misfit), min([usual.attackers, *losses], key=misfit)
        gone_to = [unit.place if (unit := now.get(harm.unit.key)) else None for harm in defenders]
        chosen = next((place for place in gone_to if place in self.retreats()), usual.retreats[0])
        retreats = tuple(place if place in self.retreats() else chosen for place in gone_to)
        advances = tuple(u for u in self.combat.firers if u.key in now and now[u.key].place == self.place)
        is_taken = self.is_won or not any(harm.after for harm in defenders)
        return Plan(defenders, attackers, retreats, advances if is_taken else ())

    def _defaults(
        self, plan: Plan, ways: list[Way], named: Sequence[str], has_retreat: bool, advance: Decision | None
    ) -> list[str]:
        tips = []
        if len(ways) > 1 and not named:
            other = next((figure for harm in ways[1] for figure in reversed(harm.lost)), "officer")
            tips.append(
                f'The owner may choose other casualties, as with "lose {other}", or swap them in their next log.'
            )
        if len(self.retreats()) > 1 and not has_retreat and any(harm.after for harm in plan.defenders):
            tips.append(f'The defender may choose another hex, as with "retreat to {self.retreats()[1]}".')
        if self.is_won and advance is None:
            tips.append('Nobody advances; "advance" moves the lead squad in, and "advance all" every squad.')
        return tips

    def _outcome(self, plan: Plan, tips: Sequence[str] = ()) -> Outcome:
        effects = [effect for harm in (*plan.defenders, *plan.attackers) for effect in harm.effects]
        if self.is_assault:
            effects += self._after_assault(plan)
        elif self.combat.shot.mode == "op fire":
            effects += self._stopped(plan.defenders[0])
        alive = {harm.unit.key: harm.after for harm in plan.attackers}
        for unit in self.combat.firers:
            if unit.key not in self.combat.stay_fresh and alive.get(unit.key, unit):
                effects += self._fatigue(unit, "assault.fatigue" if self.is_assault else "fire.fatigue")
        gone = {e.change.unit.key for e in effects if isinstance(e.change, Move) and e.change.to == AVAILABLE}
        effects = [e for e in effects if not (isinstance(e.change, SetState) and e.change.unit.key in gone)]
        is_unsure = any(effect.role == "result" and effect.why.evidence == "unconfirmed" for effect in effects)
        is_unsure |= self.is_assault and self.rules.is_unconfirmed("assault.hit_on")
        return self._as_rolled.but(
            name=self._name(plan),
            effects=tuple(effects),
            tips=tuple(tips),
            is_unsure=is_unsure,
        )

    @cached_property
    def _as_rolled(self) -> Outcome:
        """What all choices have in common."""
        return Outcome(
            name="",
            summary=self._summary(),
            hits=sum(self.hits),
            facts={"hits": sum(self.hits)} | ({"defender_hits": self.answer} if self.is_assault else {}),
            reasons=tuple(map(self.rules.reason, self._rules_used())),
            unchecked=self.combat.assumptions if successes(self.dice[0], self.combat.facts["hit_on"]) else (),
        )

    def _rules_used(self) -> Iterator[str]:
        if self.combat.stay_fresh:
            yield "op_fire.machine_guns"
        if self.answer and len(self.combat.firers) > 1:
            yield "assault.lead_first"

    def _after_assault(self, plan: Plan) -> Iterator[Effect]:
        """Beaten defenders retreat: pinned squads become disrupted, and disrupted ones are eliminated."""
        rules = self.rules
        for harm, to in zip(plan.defenders, plan.retreats, strict=True):
            if not self.is_won or (unit := harm.after) is None:
                continue
            if to is None or "disrupted" in unit.marks:
                yield from eliminated(rules, unit, "assault.shaken" if to else "assault.retreat").effects
                continue
            yield Effect(change=Move(unit=unit, to=to), role="result", why=rules.reason("assault.retreat"))
            if "pinned" in unit.marks:
                yield from marked(rules, unit.but(place=to), "pinned", "disrupted", "assault.shaken").effects
            yield from self._fatigue(unit.but(place=to), "assault.fatigue")
        for harm in plan.attackers:
            if harm.after and any(harm.unit.key == unit.key for unit in plan.advances):
                yield Effect(
                    change=Move(unit=harm.unit, to=self.place), role="result", why=rules.reason("assault.advance")
                )

    def _stopped(self, harm: Harm) -> Iterator[Effect]:
        """Casualties do not stop a squad, nor light damage a tank."""
        unit = harm.after
        gained = unit.marks - harm.unit.marks if unit else frozenset()
        if unit and gained and not (gained == {"light damage"} and vehicle_class(self.rules, unit) == "tank"):
            if self.combat.moved_on_to:
                back = Move(unit=unit.but(place=self.combat.moved_on_to), to=self.place)
                yield Effect(change=back, role="result", why=self.rules.reason("op_fire.stops"))
            yield from self._fatigue(unit, "op_fire.stops")

    def _fatigue(self, unit: Unit, rule: str) -> Iterator[Effect]:
        changes = [SetState(unit=unit, off="op fire")] * ("op fire" in unit.marks)
        changes += [SetState(unit=unit, on="fatigued")] * ("fatigued" not in unit.marks)
        return (Effect(change=change, role="upkeep", why=self.rules.reason(rule)) for change in changes)

    def _name(self, plan: Plan) -> str:
        lost = [", ".join(figure for harm in way for figure in harm.lost) for way in (plan.defenders, plan.attackers)]
        to = next((to for harm, to in zip(plan.defenders, plan.retreats, strict=True) if harm.after), None)
        parts = (
            lost[0] and f"lose {lost[0]}",
            lost[1] and f"attacker loses {lost[1]}",
            self.is_won and to and f"retreat to {to}",
            plan.advances and "advance" + " all" * (len(plan.advances) > 1),
        )
        return "; ".join(part for part in parts if part) or "as rolled"

    def _summary(self) -> str:
        pools = zip(self.combat.pools, self.dice, strict=True)
        rolled = "; ".join(f"{pool.name} {','.join(map(str, faces))}" for pool, faces in pools if faces)
        text = f"Rolled {rolled}: " + " and ".join(counted(hits, "hit") for hits in self.hits)
        if self.is_assault:
            text += f" against {self.answer}; the assault {'succeeds' if self.is_won else 'fails'}"
        return text


def _casualties(
    ways: Sequence[Way], taken: Way, chooser: Literal["attacker", "defender"], side: str | None
) -> Iterator[Offer]:
    lines = {str(Decision(verb="lose", figures=tuple(f for harm in way for f in harm.lost))): way for way in ways[::-1]}
    for line, way in list(reversed(lines.items()))[:_MOST_OFFERS] if len(lines) > 1 else ():
        yield Offer(topic="Casualties", line=line, chooser=chooser, side=side, is_taken=way == taken)


def _last(choices: Sequence[Decision], verb: str) -> Decision | None:
    return next((choice for choice in reversed(choices) if choice.verb == verb), None)


def _make_up(unit: Unit | None) -> Counter[str]:
    return Counter([*unit.figures, *unit.marks & {"light damage", "heavy damage"}, unit.kind] if unit else [])

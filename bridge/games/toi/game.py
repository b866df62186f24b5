"""Tide of Iron, as the referee sees it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import combinations, product

from bridge.games.listening.spotting import Spotter
from bridge.games.toi.assault import plan_assault
from bridge.games.toi.combat import Combat
from bridge.games.toi.declarations import Decision, Shot
from bridge.games.toi.field import CREWS, Field, are_enemies, pointer
from bridge.games.toi.fire import plan_fire
from bridge.games.toi.harm import casualties, shaken
from bridge.games.toi.listener import ShotListener, make_spotter
from bridge.games.toi.odds import hit_odds, mean_hits, win_chance
from bridge.games.toi.results import Results, successes
from bridge.games.toi.sight import Ground, smoke_on
from bridge.model.actions import Dice, Illegal, Offer, Outcome, Pick, Recent
from bridge.model.game import Game, Odds, Stake, percent
from bridge.model.refusal import RefusalError
from bridge.model.rulebook import Rulebook
from bridge.model.table import AVAILABLE, Change, Move, SetState, SetTrack, Table, Unit
from bridge.model.vocabulary import Kind, Vocabulary
from bridge.text.words import fold

_DAMAGE = ("light damage", "heavy damage")
_HARMS = ("pinned", "disrupted", *_DAMAGE)
_Reds = tuple[tuple[int, bool], ...]


class TideOfIron(Game[Shot, Combat, Decision]):
    key = "toi"
    odds_of = "hits"
    example = "fire C3 at F3"
    how_to_point = "Click on a firer, and then on its target."
    loses_only_to_dice = True
    calculator = ("black", "red", "hit_on")

    def __init__(self, rules: Rulebook, vocabulary: Vocabulary) -> None:
        units = {
            name: Kind(names=rules[f"units.{name}.names"], sides=(rules[f"units.{name}.side"],), individual=True)
            for name in rules.under("units")
            if name not in vocabulary.kinds
        }
        terrain = {n: rules[f"terrain.{n}.names"] for n in rules.under("terrain") if n not in vocabulary.terrain}
        known = {fold(word) for name, kind in units.items() for word in (name, *kind.names)}
        strangers = tuple(name for name in vocabulary.strangers if fold(name) not in known)
        kinds = vocabulary.kinds | units
        super().__init__(
            rules, vocabulary.extended(kinds=kinds, terrain=vocabulary.terrain | terrain, strangers=strangers)
        )
        self._spotter: tuple[object, Spotter] | None = None
        self._ground: tuple[Table, Ground] | None = None

    def listener(self) -> ShotListener:
        return ShotListener(self, self._spotter_for)

    def _spotter_for(self, table: Table) -> Spotter:
        if self._spotter is None or self._spotter[0] is not table.hexes:
            self._spotter = (table.hexes, make_spotter(self.rules, self.vocabulary, table.hexes))
        return self._spotter[1]

    def action(self, table: Table, said: Shot, recent: Recent, dice: Dice | None = None) -> Combat | Illegal:
        field = Field(self.rules, table, self._ground_of(table), said, recent)
        try:
            return plan_assault(field, dice) if said.mode == "assault" else plan_fire(field, dice)
        except RefusalError as refusal:
            if meant := self._on_its_board(table, refusal.illegal, recent):
                return self.action(table, meant, recent, dice)
            if indoors := self._as_if_indoors(field, dice):
                return indoors
            is_miscounted = refusal.illegal.reason.rule == "fire.dice"
            return refusal.illegal.but(fallbacks=tuple(self._supported(field))) if is_miscounted else refusal.illegal

    def outcomes(self, action: Combat, dice: Dice, choices: Sequence[Decision]) -> list[Outcome]:
        results = self._results(action, dice)
        return results.outcomes(choices) if results else []

    def as_played(
        self, action: Combat, dice: Dice, choices: Sequence[Decision], played: Sequence[Change]
    ) -> list[Outcome]:
        results = Results(self.rules, self._ground_of(action.table), action, dice)
        outcomes = [results.as_played(choices, played)]
        if action.other_hit_on:
            other = Results(self.rules, results.ground, action, dice, action.other_hit_on)
            outcomes += [other.as_played(choices, played).but(standing="doubtful")] * (other.hits != results.hits)
        return outcomes

    def refuse(self, action: Combat, dice: Dice, choices: Sequence[Decision]) -> Illegal | None:
        said = next((choice.hexes for choice in reversed(choices) if choice.verb == "retreat"), ())
        results = self._results(action, dice) if said else None
        if not (results and results.retreats()) or {*said} & {*results.retreats()}:
            return None
        text = f"{said[0]} is not a free hex next to {action.places[-1]}: {self.rules.about('assault.retreat')}"
        reason = self.rules.reason("assault.retreat", text=text)
        return Illegal(title=action.title, reason=reason, places=action.places, is_choice=True)

    def concerns(self, action: Combat, choice: Decision) -> bool:
        is_assault = action.shot.mode == "assault"
        figures = {figure for unit in (*action.targets, *action.firers * is_assault) for figure in unit.figures}
        figures |= {"crew", "regular"} if figures & set(CREWS) else set()
        return {*choice.figures} <= figures if choice.verb == "lose" else is_assault

    def stake(self, action: Combat, change: Change) -> Stake:
        if isinstance(change, SetTrack):
            return None
        if isinstance(change, SetState) and change.off in ("fatigued", "pinned", "disrupted"):
            return "aside"  # Unless the result calls for it, the round is over.
        is_assault = action.shot.mode == "assault"
        unit = change.unit
        if unit.key in [target.key for target in action.targets]:
            is_retreat = is_assault and isinstance(change, Move) and unit.place == action.places[-1]
            return "loss" if _is_harm(change) else "firm" if is_retreat else "maybe"
        if unit.key in [firer.key for firer in action.firers]:
            to = change.to if isinstance(change, Move) else AVAILABLE
            if is_assault:
                return "firm" if _is_harm(change) or to == action.places[-1] else "maybe"
            # Only Fire and Movement leaves the firer a move.
            return "firm" if to != AVAILABLE and not action.shot.moving else "maybe"
        # Harm to the target's neighbour in the stack may be this result, put on the wrong unit.
        if unit.individual and action.places[-1] in (unit.place, isinstance(change, Move) and change.to):
            return "loss" if _is_harm(change) else "aside"
        return None

    def losses(self, changes: Sequence[Change]) -> Iterator[Change]:
        """Not the making up of a squad that has just been placed, nor a disrupted one that recovers to pinned."""
        placed = {c.unit.key for c in changes if isinstance(c, Move) and c.unit.place == AVAILABLE}
        states = [change for change in changes if isinstance(change, SetState)]
        recovered = {change.unit.key for change in states if change.off == "disrupted"}
        mended = [change for change in states if change.on == "pinned" and change.unit.key in recovered]
        # A figure or a damage token may be dragged ahead of its unit, or after it.
        steps = Counter((change.unit.key, change.off, change.on) for change in states)
        loose = (change for change in states if change.figure or change.on in _DAMAGE)
        mended += [c for c in loose if steps[c.unit.key, c.off, c.on] == steps[c.unit.key, c.on, c.off]]
        harms = (change for change in changes if _is_harm(change) and change not in mended)
        return (change for change in harms if not isinstance(change, SetTrack) and change.unit.key not in placed)

    def guesses(self, table: Table, before: Sequence[Change], after: Sequence[Change]) -> Iterator[Shot]:
        """Harm points to the target, and a fresh token of fatigue to the firer."""

        def units(changes: Sequence[Change]) -> list[Unit]:
            found = (table.find(change.unit) for change in changes if not isinstance(change, SetTrack))
            return list({unit.key: unit for unit in found if unit and unit.individual}.values())

        harmed = units([change for change in after if _is_harm(change)])
        spent = units([c for c in (*before[-3:], *after) if isinstance(c, SetState) and c.on == "fatigued"])
        everyone = self._on_the_map(table)
        for target in harmed or (everyone if spent else ()):
            foes = [unit for unit in spent if self._may_fire_at(unit, target)]
            for lead in foes or [unit for unit in everyone if harmed and self._may_fire_at(unit, target)]:
                shot = Shot(lead=pointer(table, lead), target=pointer(table, target), tentative=not (foes and harmed))
                shot = shot.but(mode="op fire") if "op fire" in lead.marks else shot
                help_ = tuple(pointer(table, unit) for unit in foes if unit is not lead)
                for way in dict.fromkeys((shot, shot.but(supporters=help_), shot.but(moving=True))):
                    yield from (way, way.but(suppressive=True))
                    yield way.but(mode="assault", moving=False)

    def odds(self, action: Combat) -> Odds:
        return hit_odds(*self._dice(action))

    def odds_from(self, facts: Mapping[str, int]) -> Odds:
        return hit_odds(facts["black"], facts["hit_on"], ((facts["red"], False),), self.rules.number("fire.cancels_on"))

    def expected_hits(self, action: Combat) -> Fraction:
        return mean_hits(*self._dice(action))

    def outlook(self, action: Combat) -> Iterator[tuple[str, str]]:
        odds = self.odds(action)
        if action.shot.mode == "assault":
            answer = self.odds_from(action.facts | {"black": action.facts["defender_black"], "red": 0})
            yield "The assault succeeds", percent(win_chance(odds, answer))
        yield "A hit or more", percent(1 - odds.get(0, Fraction()))
        yield "Hits, on average", f"{float(self.expected_hits(action)):.2f}"
        if action.shot.mode != "assault" and len(action.targets) == 1:
            fates: defaultdict[str, Fraction] = defaultdict(Fraction)
            for hits, chance in odds.items():
                fates[self._fate(action, hits)] += chance
            yield from ((fate.capitalize(), percent(chance)) for fate, chance in fates.items() if fate)

    def options(self, table: Table) -> Iterator[Shot]:
        ground = self._ground_of(table)
        units = [(unit, pointer(table, unit)) for unit in self._on_the_map(table)]
        for lead, said in units:
            if lead.marks & {"fatigued", "disrupted"}:
                continue
            for target, named in units:
                if self._may_fire_at(lead, target):
                    shot = Shot(
                        lead=said, target=named, side=lead.side, mode="op fire" if "op fire" in lead.marks else "fire"
                    )
                    if "mortar" in lead.figures or not ground.sight(lead.place, target.place).blockers:
                        yield shot
                    if ground.distance(lead.place, target.place) == 1 and named.number in (None, 1):
                        yield shot.but(mode="assault", target=named.but(number=None))

    def variations(self, action: Combat) -> Iterator[Shot]:
        shot, table = action.shot, action.table
        yield shot
        if shot.mode != "assault":
            yield shot.but(suppressive=not shot.suppressive)
        if len({figure in CREWS for figure in action.firers[0].figures}) == 2:
            yield shot.but(lead=shot.lead.but(only=() if shot.lead.only else ("crew",)))
        if shot.cover is not None or any(defense.is_open for defense in action.defenses):
            covers = {self.rules.number(f"terrain.{name}.cover") for name in self.rules.under("terrain")}
            yield from (shot.but(cover=cover) for cover in sorted(covers))
        for index in range(len(shot.supporters)):
            yield shot.but(supporters=shot.supporters[:index] + shot.supporters[index + 1 :])
        for unit in self._on_the_map(table):
            if self._may_fire_at(unit, action.targets[0]) and all(unit.key != firer.key for firer in action.firers):
                yield shot.but(supporters=(*shot.supporters, pointer(table, unit)))

    def pointed_at(self, table: Table, side: str | None, picks: Sequence[Pick]) -> Iterator[Shot]:
        """After a firer, an enemy is its target. A unit by itself has all shots by it, or else at it."""
        last = picks[-1].units
        own = (pick.units for pick in reversed(picks[:-1]) if not (side and self._is_hostile(side, pick.units)))
        firers = next((units for units in own if last and units and self._is_hostile(last[0].side, units)), ())
        if not firers or (side and not self._is_hostile(side, last)):
            named, is_target = {pointer(table, unit) for unit in last}, bool(side) and self._is_hostile(side, last)
            yield from (shot for shot in self.options(table) if (shot.target if is_target else shot.lead) in named)
            return
        for lead, target in product(firers, last):
            shot = Shot(lead=pointer(table, lead), target=pointer(table, target), side=lead.side)
            yield from [shot.but(mode="op fire")] if "op fire" in lead.marks else (shot, shot.but(moving=True))
            if self._ground_of(table).distance(lead.place, target.place) == 1:
                yield shot.but(mode="assault", target=shot.target.but(number=None))

    def offers(self, action: Combat, dice: Dice, choices: Sequence[Decision], side: str | None) -> Iterable[Offer]:
        results = self._results(action, dice)
        return results.offers(choices, side) if results else ()

    def _is_hostile(self, side: str | None, units: Sequence[Unit]) -> bool:
        return any(are_enemies(self.rules, side, unit.side) for unit in units)

    def _on_its_board(self, table: Table, unclear: Illegal, recent: Recent) -> Shot | None:
        """Where boards repeat a hex's name, the only one of those hexes that the rules allow."""
        shots = [shot for shot in unclear.readings if isinstance(shot, Shot)]
        if len({tuple(unit.hexes for unit in (s.lead, s.target, *s.supporters)) for s in shots}) < 2:
            return None
        tried = ((shot, self.action(table, shot, recent)) for shot in shots)
        allowed = [shot for shot, action in tried if isinstance(action, Combat) or action.readings]
        return allowed[0] if len(allowed) == 1 else None

    def _as_if_indoors(self, field: Field, dice: Dice | None) -> Combat | None:
        """A tank has more range and dice against a building, which unknown terrain may be."""
        said, place = field.shot, field.shot.target.hexes[0]
        if said.mode == "assault" or said.terrain or place not in field.table.hexes or field.table.hexes[place].terrain:
            return None
        indoors = Field(self.rules, field.table, field.ground, said.but(terrain="building"), Recent())
        indoors.begun = field.begun
        indoors.assumptions.append(f"{place} is taken for a building, as the shot suggests: its terrain is not known.")
        with suppress(RefusalError):
            combat = plan_fire(indoors, dice)
            return combat if any(reason.rule == "special.concussive" for reason in combat.reasons) else None
        return None

    def _supported(self, field: Field) -> Iterator[Shot]:
        """More dice than were due may be those of supporters that nobody named."""
        friends = [u for u in self._on_the_map(field.table) if not field.is_enemy(u) and "fatigued" not in u.marks]
        friends.sort(key=lambda unit: field.ground.distance(unit.place, field.shot.target.hexes[0]))
        for count in (1, 2):
            for group in combinations([pointer(field.table, unit) for unit in friends[:8]], count):
                yield field.shot.but(supporters=(*field.shot.supporters, *group))

    def _results(self, action: Combat, dice: Dice) -> Results | None:
        """None while dice are due. Red dice are not, where no black one hit."""
        has_hits = successes(dice[0], action.facts["hit_on"]) > 0
        for pool, faces in zip(action.pools, dice, strict=True):
            if len(faces) < pool.count and (has_hits or pool.colour == "black"):
                return None
        return Results(self.rules, self._ground_of(action.table), action, dice)

    def _dice(self, action: Combat) -> tuple[int, int, _Reds, int]:
        reds = tuple((defense.dice, defense.thick_armor) for defense in action.defenses)
        return action.facts["black"], action.facts["hit_on"], reds, self.rules.number("fire.cancels_on")

    def _fate(self, action: Combat, hits: int) -> str:
        target = action.targets[0]
        harm = shaken(self.rules, target, hits) if action.shot.suppressive else casualties(self.rules, target, hits)[0]
        return "eliminated" if harm.after is None else min(harm.after.marks - target.marks, default="")

    def _ground_of(self, table: Table) -> Ground:
        """Only tiles and smoke change the ground, so the lines of sight are kept from table to table."""
        last, ground = self._ground or (table, Ground(self.rules, table))
        if last is not table and (ground.hexes is not table.hexes or ground.smoke != smoke_on(table)):
            ground = Ground(self.rules, table)
        self._ground = table, ground
        return ground

    def _on_the_map(self, table: Table) -> list[Unit]:
        return [unit for unit in table.units if unit.individual and unit.place in table.hexes]

    def _may_fire_at(self, unit: Unit, target: Unit) -> bool:
        return unit.place != target.place and are_enemies(self.rules, unit.side, target.side)


def _is_harm(change: Change) -> bool:
    if isinstance(change, Move):
        return change.to == AVAILABLE and change.unit.individual
    return isinstance(change, SetState) and (change.figure or change.on in _HARMS)


GAME = TideOfIron

"""The battlefield as one action sees it: who is meant, and what they are."""

from collections.abc import Callable, Sequence
from typing import NoReturn

from bridge.games.toi.declarations import Pointer, Shot
from bridge.games.toi.sight import Ground
from bridge.model.actions import Illegal, Reason, Recent
from bridge.model.refusal import RefusalError
from bridge.model.rulebook import Rulebook
from bridge.model.table import Change, Move, SetState, Table, Unit
from bridge.text.words import listing

CREWS = ("machine gun", "mortar")
SPECIALIZATIONS = ("flamethrower", "anti-tank")


def vehicle_class(rules: Rulebook, unit: Unit) -> str | None:
    return None if unit.kind == "squad" else str(rules[f"units.{unit.kind}.class"])


def is_a(rules: Rulebook, unit: Unit, word: str) -> bool:
    if word == "crew":
        return any(figure in CREWS for figure in unit.figures)
    return word in (
        unit.kind,
        vehicle_class(rules, unit),
        unit.kind != "squad" and "vehicle",
        *unit.figures,
        *unit.marks,
    )


def fighters(table: Table, place: str) -> list[Unit]:
    return [unit for unit in table.at(place) if unit.individual]


def are_enemies(rules: Rulebook, one: str | None, other: str | None) -> bool:
    """A unit whose side cannot be read may be anyone's enemy."""
    return not (one and other) or (one != other and not (one in (allies := rules["sides.allies"]) and other in allies))


def pointer(table: Table, unit: Unit) -> Pointer:
    keys = [other.key for other in fighters(table, unit.place)]
    return Pointer(hexes=(unit.place,), number=keys.index(unit.key) + 1 if len(keys) > 1 else None)


def label(unit: Unit) -> str:
    return f"the {unit.name} in {unit.place}"


class Field:
    def __init__(self, rules: Rulebook, table: Table, ground: Ground, shot: Shot, recent: Recent) -> None:
        self.rules, self.table, self.ground, self.shot, self.recent = rules, table, ground, shot, recent
        self.notes: list[str] = []
        self.tips: list[str] = []
        self.assumptions: list[str] = []
        self.stretch: str | None = None
        self.doubt: str | None = None
        self.unknown_side: str | None = None
        self.reasons: list[Reason] = []
        self.begun: list[Change] = []
        self.side: str | None = None
        self.has_dice = False
        self._take_back_early_tokens()

    @property
    def title(self) -> str:
        shot = self.shot
        way = {"fire": "Fire and Movement" if shot.moving else "Fire", "op fire": "Op Fire", "assault": "Assault"}
        kind = "Suppressive " if shot.suppressive else ""
        return f"{kind}{way[shot.mode]} from {shot.lead.hexes[0]} at {shot.target.hexes[0]}"

    def refuse(self, rule: str, fact: str, *, is_absent: bool = False) -> NoReturn:
        text = f"{fact[0].upper()}{fact[1:]}: {self.rules.about(rule)}"
        raise RefusalError(self._illegal(rule, text).but(is_absent=is_absent))

    def is_enemy(self, unit: Unit) -> bool:
        return are_enemies(self.rules, self.side, unit.side)

    def features(self, place: str, said: Pointer) -> set[str]:
        return {*said.states, *[unit.kind for unit in self.table.at(place)]}

    def agreed(self, colour: str) -> list[Reason]:
        """The user's house rules, and a card's bonus."""
        bonus = self.shot.bonus if colour == "black" else self.shot.red_bonus
        card = [Reason(rule="agreed", amount=bonus, text="a bonus, as agreed")] if bonus else []
        return [*self.rules.house_rules(self.shot.flags, colour), *card]

    def has_officer(self, unit: Unit) -> bool:
        return any("officer" in other.figures and other.side == unit.side for other in self.table.at(unit.place))

    def lead(self, is_able: Callable[[Unit], bool]) -> Unit:
        shot = self.shot
        found = self._matching(shot.lead)
        found = [unit for unit in found if not are_enemies(self.rules, shot.side, unit.side) and shot.side] or found
        unit = self._one(shot.lead, [unit for unit in found if is_able(unit)] or found[:1], lambda p: shot.but(lead=p))
        if shot.lead.hexes != (unit.place,):
            self.shot = shot.but(lead=shot.lead.but(hexes=(unit.place,)))
        self.side = unit.side
        return unit

    def supporters(self, lead: Unit, is_able: Callable[[Unit], bool]) -> list[tuple[Unit, Pointer]]:
        """Naming a hex twice takes two of its units."""
        chosen: list[tuple[Unit, Pointer]] = []
        for index, said in enumerate(self.shot.supporters):
            taken = {lead.key, *(unit.key for unit, _ in chosen)}
            found = [u for u in self._matching(said) if u.key not in taken and not (lead.side and self.is_enemy(u))]
            able = [unit for unit in found if is_able(unit)] or found[:1]
            others = self.shot.supporters

            def reading(p: Pointer, index: int = index, others: tuple[Pointer, ...] = others) -> Shot:
                return self.shot.but(supporters=(*others[:index], p, *others[index + 1 :]))

            chosen.append((self._one(said, able[:1] if others[index:].count(said) > 1 else able, reading), said))
        return chosen

    def targets(self) -> list[Unit]:
        """The enemies that the target's words fit, all in one hex."""
        found = [unit for unit in self._matching(self.shot.target) if self.is_enemy(unit)]
        if len({unit.place for unit in found}) != 1:
            self._one(self.shot.target, found, lambda p: self.shot.but(target=p), "enemy unit")
        if self.shot.target.hexes != (found[0].place,):
            self.shot = self.shot.but(target=self.shot.target.but(hexes=(found[0].place,)))
        return found

    def target(self) -> Unit:
        found = self.targets()
        squads = [unit for unit in found if unit.kind == "squad"] if self.shot.suppressive else []
        return self._one(self.shot.target, squads or found, lambda p: self.shot.but(target=p))

    def _illegal(self, rule: str, text: str) -> Illegal:
        named = (self.shot.lead, *self.shot.supporters, self.shot.target)
        # Where boards repeat a name, the hex with a piece that we cannot read may well be the one.
        places = tuple(next(filter(self.table.unknown.get, said.hexes), said.hexes[0]) for said in named)
        return Illegal(title=self.title, reason=self.rules.reason(rule, text=text), places=places, doubt=self.doubt)

    def _matching(self, said: Pointer) -> list[Unit]:
        if found := [unit for unit in self.table.units if unit.key == said.key] if said.key else []:
            return found
        # A specialization that the module has no token for can be given in words.
        given = self.table.lacks.intersection(said.words, SPECIALIZATIONS)
        for place in said.hexes:
            units = fighters(self.table, place)
            for unit in units[said.number - 1 : said.number] if said.number else units:
                unit = unit.but(marks=unit.marks | given) if given and unit.kind == "squad" else unit
                found += [unit] if all(is_a(self.rules, unit, word) for word in said.words) else []
        return found

    def _one(
        self, said: Pointer, found: Sequence[Unit], reading: Callable[[Pointer], Shot], what: str = "unit"
    ) -> Unit:
        if not found:
            such = "such " if said.words or said.number else ""
            self.refuse("fire.target", f"there is no {such}{what} in {said.hexes[0]}", is_absent=True)
        if len(found) > 1:
            pointers = [
                pointer(self.table, unit).but(only=said.only, most=said.most, states=said.states) for unit in found
            ]
            choices = listing((f'"{p}" for the {_described(u)}' for p, u in zip(pointers, found, strict=True)), "or")
            text = f"More than one unit could be meant. Say {choices}"
            raise RefusalError(self._illegal("fire.target", text).but(readings=tuple(map(reading, pointers))))
        return found[0]

    def _take_back_early_tokens(self) -> None:
        """A player may fatigue the firers, or take their Op Fire tokens, before rolling."""
        if not self.recent.changes:
            return
        places = {place for said in (self.shot.lead, *self.shot.supporters) for place in said.hexes}
        tokens = {
            (change.unit.key, change.on): change
            for change in self.recent.changes
            if isinstance(change, SetState) and (change.on == "fatigued" or change.off == "op fire")
            if (unit := self.table.find(change.unit)) and unit.place in places
            if change.on or self.shot.mode == "op fire"
        }
        self.begun = list(tokens.values())
        if self.shot.mode == "assault":  # Or push the assaulting squads into the hex.
            moves = (change for change in self.recent.changes if isinstance(change, Move))
            self.begun += [move for move in moves if move.unit.place in places and move.to in self.shot.target.hexes]
        self.table = self.table.after(change.inverse() for change in self.begun)


def _described(unit: Unit) -> str:
    return f"{unit.name} ({', '.join(unit.figures)})" if unit.figures else unit.name

"""What a roll does: losses or retreat, attrition, prisoners, markers and upkeep."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from bridge.games.abb.attack import Attack, resources
from bridge.games.abb.declarations import GERMAN, MODERATES, SENATE, Decision
from bridge.games.abb.forces import CYLINDER, FIGHTERS
from bridge.games.abb.geography import neighbours, open_railways
from bridge.model.actions import Effect, Outcome, Reason
from bridge.model.rulebook import Rulebook
from bridge.model.table import AVAILABLE, Move, SetState, SetTrack, Unit
from bridge.text.words import counted, listing

PRISON = "Prisoners of War"


def succeeds(rules: Rulebook, strength: int, roll: int) -> bool:
    return roll <= strength and roll < rules.number("roll.fails_from")


def outcome(rules: Rulebook, attack: Attack, roll: int, decision: Decision) -> Outcome:
    key = (roll, decision.retreat, decision.to, decision.count)
    if key not in attack.worked_out:
        attack.worked_out[key] = _Result(rules, attack).of(roll, decision)
    return attack.worked_out[key]


def in_turn(first: Sequence[Unit], second: Sequence[Unit]) -> list[Unit]:
    """One of each in turn; when one kind runs out, the other."""
    return [unit for pair in zip_longest(first, second) for unit in pair if unit]


class _Result:
    def __init__(self, rules: Rulebook, attack: Attack) -> None:
        self.rules, self.attack, self.space = rules, attack, attack.space
        self.effects: list[Effect] = []
        self.optional: list[Effect] = []
        self.reasons: list[Reason] = []
        self.notes: list[str] = []

    def of(self, roll: int, decision: Decision) -> Outcome:
        self._pay_and_ride()
        cells = self._activate()
        affected: list[Unit] = []
        if succeeds(self.rules, self.attack.strength, roll):
            affected = self._affect(
                min(roll if decision.count is None else decision.count, self.attack.reach), decision.to
            )
            self._attrition(affected, cells, decision.retreat)
            if not decision.retreat and sum(unit.kind == "cell" for unit in affected) > 1:
                self._prisoner_taken()
            way = f"the enemy retreats to {decision.to}" if decision.retreat else "engaging"
            summary = f"Rolled {roll}: success, {way}" + (f" only {decision.count}" if decision.count else "")
        else:
            summary = f"Rolled {roll}: the attack fails" + (
                ", as a 6 always does" if roll <= self.attack.strength else ""
            )
        self._clear_markers(decision.to)
        self._mind_control()
        return Outcome(
            name=str(decision),
            summary=summary,
            hits=min(roll, self.attack.reach) if succeeds(self.rules, self.attack.strength, roll) else 0,
            facts={"roll": roll, "affected": len(affected)},
            reasons=tuple(self.reasons),
            effects=tuple(self.effects),
            optional=tuple(self.optional),
            notes=tuple(self.notes),
        )

    def _result(self, unit: Unit, to: str, rule: str) -> None:
        self.effects.append(Effect(change=Move(unit=unit, to=to), role="result", why=self.rules.reason(rule)))

    def _upkeep(self, unit: Unit, to: str, rule: str) -> None:
        self.effects.append(Effect(change=Move(unit=unit, to=to), role="upkeep", why=self.rules.reason(rule)))

    def _pay_and_ride(self) -> None:
        attack = self.attack
        if attack.price and resources(attack.side) in attack.table.tracks:
            why = self.rules.reason("cost.space", text=f"the attack costs {counted(attack.price, 'resource')}")
            self.effects.append(
                Effect(change=SetTrack(track=resources(attack.side), by=-attack.price), role="cost", why=why)
            )
        why = self.rules.reason("train.railway", text="riding the Train")
        self.effects += [Effect(change=Move(unit=unit, to=self.space), role="cost", why=why) for unit in attack.riders]

    def _activate(self) -> list[Unit]:
        """One Inactive attacking cell turns Active, hit or miss. Gives the cells in the order of their loss."""
        cells = [cell.but(place=self.space) for cell in self.attack.attackers.cells]
        inactive = next((cell for cell in cells if "Active" not in cell.marks), None)
        if inactive and self.rules["upkeep.activate"]:
            change = SetState(unit=inactive, on="Active")
            self.effects.append(Effect(change=change, role="upkeep", why=self.rules.reason("upkeep.activate")))
            cells.remove(inactive)
            return [*sorted(cells, key=lambda cell: "Active" not in cell.marks), change.applied_to(inactive)]
        return sorted(cells, key=lambda cell: "Active" not in cell.marks)

    def _affect(self, count: int, retreat_to: str | None) -> list[Unit]:
        """Cell, troop, cell; then administrations. Engaged cells go to Available and to prison in turn."""
        defenders = self.attack.defenders
        cells = sorted(defenders.cells, key=lambda cell: "Active" not in cell.marks)
        affected = [*in_turn(cells, defenders.troops), *defenders.administrations][:count]
        prison = AVAILABLE if PRISON in self.attack.table.lacks else PRISON
        for unit in affected:
            if unit.kind == "troop":
                self._result(unit, AVAILABLE, "result.troops")
            elif unit.kind == "administration":
                is_plain = not defenders.troops and unit is defenders.administrations[0]
                self._result(unit, AVAILABLE, "result.administration" if is_plain else "result.more_administrations")
            elif retreat_to:
                self._result(unit, retreat_to, "result.retreat")
            else:
                is_prisoner = next(n for n, cell in enumerate(cells) if cell is unit) % 2
                self._result(unit, prison if is_prisoner else AVAILABLE, "result.cells")
                if is_prisoner and prison != PRISON:
                    self.notes.append(f"No {PRISON} box was found; move one {unit.name} there by hand.")
        if cells and defenders.troops and len(affected) > 2 * min(len(cells), len(defenders.troops)):
            self.reasons.append(self.rules.reason("result.rest_of_one_kind"))
        if retreat_to:
            link = neighbours(self.rules, self.space)[retreat_to]
            self.reasons.append(self.rules.reason(link))
            if "disputed" in link:
                self.notes.append(f"Sources differ on whether {self.space} and {retreat_to} touch; it is allowed.")
        return affected

    def _attrition(self, affected: list[Unit], cells: list[Unit], is_retreat: bool) -> None:
        """One cell for three enemy cells; then cells and Russians in turn, one for each German."""
        if sum(unit.kind == "cell" for unit in affected) >= self.rules.number("result.attrition_from"):
            if is_retreat or self.attack.side == GERMAN:
                self.reasons.append(self.rules.reason("result.no_attrition"))
            else:
                count = self.rules.number("result.attrition")
                for cell in cells[:count]:
                    self._result(cell, AVAILABLE, "result.attrition")
                cells = cells[count:]
        owed = sum(unit.side == GERMAN for unit in affected) * self.rules.number("result.per_german")
        russians = [troop.but(place=self.space) for troop in self.attack.attackers.troops]
        for unit in in_turn(cells, russians)[:owed]:
            self._result(unit, AVAILABLE, "result.per_german_in_retreat" if is_retreat else "result.per_german")

    def _prisoner_taken(self) -> None:
        """A News marker; and, unless two Terror markers are there already, a Terror marker and Polarization +1."""
        table = self.attack.table
        self._place(Unit(kind="News"), "result.news")
        terror = Unit(kind="Terror", side=SENATE if self.attack.side == GERMAN else self.attack.side)
        if terror.name in table.lacks and terror.kind not in table.lacks:
            terror = terror.but(side=None)
        if len(table.at(self.space, "Terror")) < self.rules.number("result.terror_limit"):
            rises = self._place(terror, "result.german_terror" if self.attack.side == GERMAN else "result.terror_limit")
            if not rises and "Polarization" in table.tracks:
                change = SetTrack(track="Polarization", by=self.rules.number("result.polarization"))
                why = self.rules.reason("result.polarization_without_terror")
                self.optional.append(Effect(change=change, role="result", why=why))
                self.notes.append("Sources differ on whether Polarization then rises; either is accepted.")
        else:
            rises = not self.rules["result.polarization_needs_room"]
            self.notes.append(
                f"{self.space} has no room for more Terror" + ("." if rises else ", so Polarization stays.")
            )
        if not rises:
            return
        if "Polarization" not in table.tracks:
            self.notes.append("Polarization could not be read; raise it by hand.")
            return
        room = self.rules.number("tracks.most_polarization") - table.tracks["Polarization"]
        if (rise := min(self.rules.number("result.polarization"), room)) > 0:
            why = self.rules.reason("result.polarization")
            self.effects.append(Effect(change=SetTrack(track="Polarization", by=rise), role="result", why=why))
        else:
            self.reasons.append(self.rules.reason("tracks.most_polarization"))
            self.notes.append("Polarization is at its highest already.")

    def _place(self, marker: Unit, rule: str) -> bool:
        table = self.attack.table
        in_play = sum(unit.name == marker.name and unit.place != AVAILABLE for unit in table.units)
        pool = self.rules.number(f"pools.{marker.kind}") * (2 if marker.name == "Terror" else 1)
        is_limited = marker.kind in table.limited and marker.name not in table.lacks
        is_out = is_limited and not any(unit.name == marker.name for unit in table.at(AVAILABLE))
        if in_play >= pool or is_out:
            self.reasons += [self.rules.reason("result.none_left"), self.rules.reason(f"pools.{marker.kind}")]
            self.notes.append(f"No {marker.name} marker is left to place.")
            return False
        self._result(marker, self.space, rule)
        return True

    def _clear_markers(self, retreat_to: str | None) -> None:
        """When a side's last cell leaves, its markers go. Capabilities follow a retreat, a Train by open railway."""
        before = self.attack.table
        moves = [move for move in self._moves() if move.unit.kind == "cell"]
        for space, side in dict.fromkeys((move.unit.place, move.unit.side) for move in moves):
            gained = sum((move.to == space) - (move.unit.place == space) for move in moves if move.unit.side == side)
            if len(before.at(space, "cell", side)) + gained > 0:
                continue
            after = before.after(effect.change for effect in self.effects)
            to = retreat_to if space == self.space and side != self.attack.side else None
            # A marker of no colour belongs to the only side that had cells there.
            is_alone = {cell.side for cell in before.at(space, "cell")} <= {side, MODERATES}
            for unit in after.at(space):
                is_own = unit.side == side or (unit.side is None and is_alone and unit in before.at(space))
                is_capability = is_own and f"capabilities.{unit.kind}.strength" in self.rules
                can_go = unit.kind != "Train" or to in open_railways(self.rules, before, space)
                if to and ((is_capability and can_go) or f"held by {side}" in unit.marks):
                    self._upkeep(unit, to, "upkeep.follow")
                elif is_capability or (unit.kind == "Prepared" and unit.side in (side, None)):
                    self._upkeep(unit, AVAILABLE, "upkeep.last_cell")
                elif to and unit.kind == "News":
                    self.notes.append("News that lies on no cell stays; if the retreating side holds it, move it too.")
        if self.attack.side == GERMAN:
            for marker in before.at(CYLINDER, "Coordinate"):
                self._upkeep(marker, AVAILABLE, "coordinate.remove")

    def _mind_control(self) -> None:
        """We have no source for its rule, and many a module leaves its markers to the players."""
        forces = [move for move in self._moves() if move.unit.kind in FIGHTERS]
        places = dict.fromkeys(place for move in forces for place in (move.unit.place, move.to))
        if spaces := [place for place in places if place not in (AVAILABLE, PRISON)]:
            self.notes.append(f"Control is not worked out: it may change in {listing(spaces)}, and scores with it.")

    def _moves(self) -> Iterator[Move]:
        return (effect.change for effect in list(self.effects) if isinstance(effect.change, Move))

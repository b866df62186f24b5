"""Who rides, who attacks and who defends."""

from collections.abc import Sequence
from typing import NoReturn

from bridge.games.abb.declarations import ENEMIES, GERMAN, MODERATES, REDS, RUSSIAN, SENATE, Order
from bridge.games.abb.geography import RAILWAYS, is_sabotaged, neighbours, open_railways
from bridge.games.abb.strength import Force, free_strength
from bridge.model.actions import Illegal, Reason, Recent
from bridge.model.refusal import RefusalError
from bridge.model.rulebook import Rulebook
from bridge.model.table import AVAILABLE, Change, Move, SetState, Table, Unit
from bridge.text.words import counted, listing

CYLINDER = "German cylinder"
FIGHTERS = ("cell", "troop", "administration")
_FORCES = (f"{REDS} cell", f"{SENATE} cell", f"{GERMAN} troop", f"{RUSSIAN} troop")


def enemies(table: Table, space: str, side: str) -> list[Unit]:
    return [unit for unit in table.at(space) if unit.side in ENEMIES[side] and unit.kind in FIGHTERS]


class Forces:
    side: str

    def __init__(self, rules: Rulebook, table: Table, order: Order, recent: Recent) -> None:
        self.rules, self.table, self.order, self.recent = rules, table, order, recent
        self.space = order.space
        self.notes: list[str] = []
        self.tips: list[str] = []
        self.assumptions: list[str] = []
        self.reasons: list[Reason] = []
        self.begun: list[Change] = []
        self._arrived = {unit.key for unit in table.at(self.space)}
        """Who is in the space at the roll. If a ride is taken back, these are the ones that ride again."""
        unfound = listing(name for name in _FORCES if name in table.lacks)
        self.misread = f"We find no piece for {unfound}, so the module may be misread." if unfound else None
        self.doubts: list[str] = [self.misread] if self.misread else []
        """Notes on what could not be read."""
        self.claims: list[Order] = []
        """The order, were a marker of no colour the attacker's."""
        self.is_drawn = False

    def _title(self) -> str:
        side, origin = self.order.side, self.order.origin
        verb = {None: "Attack on", SENATE: "Senate attacks", REDS: "Reds attack", MODERATES: "Moderates attack"}
        return f"{verb.get(side, f'{side}s attack')} {self.space}" + (f" by Train from {origin}" if origin else "")

    def _refuse(self, rule: str, fact: str) -> NoReturn:
        self._stop(self.rules.reason(rule, text=f"{fact}: {self.rules.about(rule)}"))

    def _ask(self, rule: str, question: str, readings: Sequence[Order]) -> NoReturn:
        text = f"{question} Say " + listing((f'"{reading}"' for reading in readings), "or")
        self._stop(self.rules.reason(rule, text=text), readings)

    def _stop(self, reason: Reason, readings: Sequence[Order] = ()) -> NoReturn:
        places = (*filter(None, [self.order.origin]), self.space)
        illegal = Illegal(
            title=self._title(), reason=reason, places=places, readings=tuple(readings), doubt=self.misread
        )
        raise RefusalError(illegal)

    def _take_back_what_is_begun(self) -> None:
        """The player may have ridden in, or turned a cell Active, before rolling."""
        arrivals = [
            change
            for change in self.recent.changes
            if isinstance(change, Move) and change.to == self.space and change.unit.place != AVAILABLE
            if self._may_ride(change.unit)
        ]
        if any(move.unit.kind == "Train" and move in self.recent.latest for move in arrivals):
            self.order = self.order.but(by_train=True)  # The table outranks talk.
        if self.order.by_train:
            origin = self.order.origin or self._origin(arrivals)
            self.order = self.order.but(origin=origin)
            self.begun += [move for move in arrivals if move.unit.place == origin]
        self.begun += [
            change
            for change in self.recent.changes
            if isinstance(change, SetState) and change.on == "Active" and change.unit.side == self.side
            if change.unit.place in (self.space, self.order.origin)
        ][-1:]
        self.table = self.table.after(change.inverse() for change in reversed(self.begun))

    def _may_ride(self, unit: Unit) -> bool:
        is_colourless = unit.side is None and unit.kind in self.rules.under("capabilities")
        return is_colourless or unit.side == self.side or (self.side, unit.side) == (REDS, RUSSIAN)

    def _origin(self, arrivals: Sequence[Move]) -> str:
        ridden = [move.unit.place for move in arrivals if move.unit.kind == "Train"]
        trains = [s for s in neighbours(self.rules, self.space, RAILWAYS) if self._own(s, "Train")]
        usable = [s for s in trains if s in open_railways(self.rules, self.table, self.space) and self._own(s, "cell")]
        origins = ridden[-1:] or usable or trains[:1]
        if not origins:
            self._refuse("train.railway", f"No {self.side} Train is next to {self.space}")
        if len(origins) > 1:
            self._ask("train.railway", "More than one Train could come.", [self.order.but(origin=s) for s in origins])
        return origins[0]

    def _own(self, space: str, kind: str) -> list[Unit]:
        return [u for u in self.table.at(space, kind) if u.side == self.side or (u.side is None and kind == "Train")]

    def _capabilities(self, space: str, sides: Sequence[str]) -> list[Unit]:
        found = [unit for kind in self.rules.under("capabilities") for unit in self.table.at(space, kind)]
        # A marker of no colour belongs to the only side with cells there.
        holders = {cell.side for cell in self.table.at(space, "cell")} - {MODERATES}
        claimed = [unit for unit in found if unit.side is None and unit.kind in (self.order.taken or ())]
        unclaimed = [unit for unit in found if unit.side is None and unit not in claimed]
        for unit in unclaimed if len(holders) > 1 else ():
            self.doubts.append(f"The {unit.kind} in {space} does not show whose it is, so it is left out.")
            if self.side in sides:  # To name one capability is to leave out the others.
                own = [u.kind for u in found if u.side == self.side and u.kind not in self.order.left]
                self.claims.append(self.order.but(taken=(*(self.order.taken or own), unit.kind)))
                self.tips.append(f'If it is the attacker\'s, declare "{self.claims[-1]}".')
        theirs = [*claimed * (self.side in sides), *unclaimed * (holders <= set(sides))]
        return [unit for unit in found if unit.side in sides or unit in theirs]

    def _riders(self) -> list[Unit]:
        """Cells, the Train and any other capabilities move in; one Russian may ride for each Reds cell."""
        origin = self.order.origin or ""
        if self.side == GERMAN or not (train := self._own(origin, "Train")):
            self._refuse("train.railway", f"{origin} holds no {self.side} Train")
        if not (railway := neighbours(self.rules, origin, RAILWAYS).get(self.space)):
            self._refuse("map.railways", f"No railway joins {origin} and {self.space}, going by")
        if is_sabotaged(self.table, origin, self.space):
            self._refuse("train.sabotage", f"Sabotage lies between {origin} and {self.space}")
        self.reasons.append(self.rules.reason(railway, text=f"by the railway from {origin}"))
        if "disputed" in railway:
            self.notes.append(f"Sources differ on whether a railway joins {origin} and {self.space}; it is allowed.")
        cells = self._cells(origin)
        others = self._chosen([unit for unit in self._capabilities(origin, [self.side]) if unit != train[0]])
        if others and self.order.taken is None and not self.order.left:
            self.tips.append(f'All capabilities ride; "without {others[0].kind}" leaves one behind.')
        russians = []
        if self.order.allies == RUSSIAN and self.side == REDS:
            wanted = self.order.ally_count
            room = len(cells) * self.rules.number("train.russians_per_cell")
            russians = self.table.at(origin, "troop", RUSSIAN)[: room if wanted is None else min(wanted, room)]
            if (wanted or 0) > room + len(self.table.at(self.space, "troop", RUSSIAN)):
                self._refuse(
                    "train.russians_per_cell", f"{wanted} Russians cannot ride with {counted(len(cells), 'cell')}"
                )
            self.reasons += [self.rules.reason("train.russians_per_cell")] if russians else []
        return [*cells, *russians, train[0], *others]

    def _chosen(self, capabilities: list[Unit]) -> list[Unit]:
        taken, left = list(self.order.taken or ()), list(self.order.left)
        chosen = []
        for unit in capabilities:
            if unit.kind in left:
                left.remove(unit.kind)
            elif self.order.taken is None or (unit.kind in taken and unit.kind != "Train"):
                chosen.append(unit)
        for kind in {*taken} - {"Train"} - {unit.kind for unit in capabilities}:
            self._refuse("attack.capabilities", f"{self.order.origin or self.space} holds no {self.side} {kind}")
        return chosen

    def _cells(self, space: str) -> list[Unit]:
        cells = sorted(self._own(space, "cell"), key=lambda cell: cell.key not in self._arrived)
        if not cells or self.order.cells == 0:
            self._refuse("attack.forces", f"No {self.side} cell attacks from {space}")
        count = self.order.cells or len(cells)
        if count > len(cells):
            self._refuse("attack.forces", f"{space} holds only {counted(len(cells), f'{self.side} cell')}")
        if "half" in self.order.flags:
            self.reasons.append(self.rules.reason("event.half"))
        if count < len(cells) and not self.order.by_train:
            self.reasons.append(self.rules.reason("attack.part", text=f"{count} of {len(cells)} cells attack"))
        return cells[:count]

    def _attackers(self, riders: list[Unit]) -> Force:
        """Reds may bring Russians in; Senate may not bring Germans. Forces already there join a Train."""
        if self.order.allies and (self.side, self.order.allies) != (REDS, RUSSIAN):
            self._refuse("attack.allies", f"{self.side} cannot attack with {self.order.allies.rstrip('s')}s")
        if self.side == GERMAN:
            return self._germans()
        joins = "alone" not in self.order.flags or not riders
        here = self._capabilities(self.space, [self.side]) if joins else []
        if riders:
            units = [*riders, *(self._own(self.space, "cell") if joins else []), *here]
        else:
            units = [*self._cells(self.space), *self._chosen([u for u in here if u.kind != "Train"])]
            units += [unit for unit in here if unit.kind == "Train" and "Train" not in self.order.left]
        troops = [unit for unit in riders if unit.kind == "troop"]
        if self.order.allies:
            troops = (troops + (self.table.at(self.space, "troop", RUSSIAN) if joins else []))[: self.order.ally_count]
            if len(troops) < (1 if self.order.ally_count is None else self.order.ally_count):
                self._refuse("attack.forces", f"Only {counted(len(troops), 'Russian')} can join")
        cells = tuple(unit for unit in units if unit.kind == "cell")
        capabilities = tuple(unit for unit in units if unit.kind not in FIGHTERS)
        return Force(cells=cells, troops=tuple(troops), capabilities=capabilities)

    def _germans(self) -> Force:
        troops = self.table.at(self.space, "troop", GERMAN)
        if not troops:
            self._refuse("attack.forces", f"{self.space} holds no German troops")
        if self.order.extra > free_strength(self.rules, self.order):
            self._refuse("cost.germans", "Germans cannot buy strength")
        removed = [c for c in self.recent.changes if isinstance(c, Move) and c.unit.place == CYLINDER][-1:]
        self.begun += removed
        self.table = self.table.after(change.inverse() for change in removed)
        if self.table.at(CYLINDER, "Coordinate") or "coordinated" in self.order.flags:
            self.notes.append("The Senate directs this German action, by Coordinate.")
            return Force(troops=tuple(troops))
        self.assumptions.append(
            "Without Coordinate the Germans land or reinforce before they attack; that was not checked."
        )
        held = dict.fromkeys(u.place for u in self.table.units if u.name == "German troop" and u.place != AVAILABLE)
        shared = [s for s in held if any(u.kind != "administration" for u in enemies(self.table, s, GERMAN))]
        self.is_drawn = len(shared) > 1
        if self.is_drawn:
            self.notes.append(f"Without Coordinate the space is drawn at random among {listing(shared)}.")
        return Force(troops=tuple(troops))

    def _defenders(self) -> Force:
        """Reds choose Senate, Germans or both. Reds and Russians defend together."""
        present = enemies(self.table, self.space, self.side)
        versus = self.order.versus
        if MODERATES in (versus or ()) or (not present and self.table.at(self.space, side=MODERATES)):
            self._refuse("attack.moderates", f"The Moderates in {self.space} cannot be attacked")
        if not present:
            self._refuse("attack.forces", f"{self.space} holds no enemy of the {self.side} attackers")
        if versus and not versus & set(ENEMIES[self.side]):
            self._refuse("attack.defenders", f"{listing(sorted(versus))} is no enemy of {self.side}")
        if self.side == REDS:
            if versus is None and len({unit.side for unit in present}) > 1:
                choices = ({SENATE}, {GERMAN}, {SENATE, GERMAN})
                readings = [self.order.but(versus=frozenset(choice)) for choice in choices]
                self._ask("attack.defenders", f"Both Senate and Germans are in {self.space}.", readings)
            present = [unit for unit in present if versus is None or unit.side in versus]
            if not present:
                self._refuse("attack.forces", f"{self.space} holds no {listing(sorted(versus or ()), 'or')} forces")
        cells, troops, administrations = (tuple(u for u in present if u.kind == kind) for kind in FIGHTERS)
        if not cells:
            self.reasons.append(self.rules.reason("attack.without_cells"))
        # The Senate's markers do not help Germans, while the Reds' help all who defend with them.
        owners = [REDS] if self.side != REDS else [SENATE] if cells else []
        if owners and any(marker.side is None for marker in self.table.at(self.space, "Prepared")):
            self.doubts.append("The Prepared marker does not show whose it is, so it counts as the defenders'.")
        return Force(
            cells=cells,
            troops=troops,
            administrations=administrations,
            capabilities=tuple(self._capabilities(self.space, owners)) if owners else (),
            is_prepared=bool(owners) and any(u.side in (*owners, None) for u in self.table.at(self.space, "Prepared")),
        )

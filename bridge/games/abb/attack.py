"""From an order and the table to a legal attack, or to the rule that it breaks."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import combinations, islice, takewhile
from math import ceil

from bridge.games.abb.declarations import GERMAN, MODERATES, REDS, RUSSIAN, SENATE, Order
from bridge.games.abb.forces import Forces
from bridge.games.abb.strength import Force, free_strength, strength
from bridge.model.actions import Action, Illegal, Outcome, Pool, Recent
from bridge.model.refusal import RefusalError
from bridge.model.rulebook import Rulebook, total
from bridge.model.table import Change, Move, SetTrack, Table, Unit
from bridge.text.words import counted

_NO_RIGHT = "The log does not show what gave the right to this attack."


class Attack(Action):
    order: Order
    """With the side and the origin filled in."""
    attackers: Force
    defenders: Force
    riders: tuple[Unit, ...]

    @property
    def reach(self) -> int:
        """The most enemies that it can affect."""
        friends = {cell.key for cell in (*self.table.at(self.space, "cell", self.side), *self.attackers.cells)}
        return min(self.defenders.size, ceil(len(friends) / 2)) if "half" in self.order.flags else self.defenders.size

    @property
    def strength(self) -> int:
        return self.facts["strength"]

    @cached_property
    def worked_out(self) -> dict[object, Outcome]:
        """The referee asks for the same outcomes many times, as it follows the moves."""
        return {}

    @property
    def space(self) -> str:
        return self.order.space


def plan_attack(rules: Rulebook, table: Table, order: Order, recent: Recent) -> Attack | Illegal:
    try:
        return _Plan(rules, table, order, recent).attack()
    except RefusalError as refusal:
        return refusal.illegal


def resources(side: str) -> str:
    return f"{side} resources"


def paid(changes: Sequence[Change], side: str) -> int:
    return -sum(c.by for c in changes if isinstance(c, SetTrack) and c.track == resources(side) and c.by < 0)


class _Plan(Forces):
    def attack(self) -> Attack:
        self.side = self._side()
        self.order = self.order.but(side=self.side)
        self._check_phase()
        self._take_back_what_is_begun()
        riders = self._riders() if self.order.by_train else []
        attackers, defenders = self._attackers(riders), self._defenders()
        riding = sum(unit.kind == "cell" for unit in riders)
        if self.order.is_open and self.side != GERMAN and (surplus := self._paid() - self._cost(riding)) > 0:
            self.order = self.order.but(extra=self.order.extra + surplus)
        vassalage = self.table.tracks.get("Russian Vassalage")
        if vassalage is None and any(troop.side == RUSSIAN for troop in attackers.troops + defenders.troops):
            self.doubts.append("Russian Vassalage could not be read, so Russians count at full strength.")
        sums = strength(self.rules, self.order, attackers, defenders, vassalage)
        cost = self._cost(riding)
        may_bring = self.side == REDS and not self.order.allies and bool(self.table.at(self.space, "troop", RUSSIAN))
        if may_bring:
            self.tips.append('The Russians stay out; "with Russians" brings them in.')
        command = takewhile(lambda earlier: earlier.side == self.side, reversed(self.recent.actions))
        is_repeat = any(earlier.places[-1] == self.space for earlier in command)
        again = f"{self.space} was attacked before in this log; one command attacks a space only once."
        # So that other amounts can be tried on this table, what was paid is back in the purse.
        table = self.table.after([SetTrack(track=resources(self.side), by=paid(self.recent.changes, self.side))])
        return Attack(
            title=self._title(),
            side=self.side,
            places=(*filter(None, [self.order.origin]), self.space),
            pools=(Pool(name="die", count=1),),
            facts={"strength": total(sums), "cost": cost},
            numbers=f"strength {total(sums)}" + (f", for {counted(cost, 'resource')}" if cost else ""),
            purse=resources(self.side),
            price=cost,
            reasons=(*sums, *dict.fromkeys(self.reasons)),
            notes=tuple(dict.fromkeys(self.doubts + self.notes)),
            tips=tuple(dict.fromkeys(self.tips)),
            assumptions=tuple(self.assumptions),
            doubt=next(iter(self.doubts), None),
            begun=tuple(self.begun),
            readings=(*[self.order.but(allies=RUSSIAN)] * may_bring, *self.claims, *self._readings(riders, cost)),
            bought=self.order.extra - free_strength(self.rules, self.order),
            stretch=_NO_RIGHT if self.order.tentative else None,
            repeat=again if is_repeat else None,
            is_drawn=self.is_drawn,
            order=self.order,
            table=table,
            attackers=attackers,
            defenders=defenders,
            riders=tuple(riders),
        )

    def _readings(self, riders: Sequence[Unit], cost: int) -> Iterator[Order]:
        """What was paid before the roll, and who rode, may say more than the words did."""
        surplus = self._paid() - cost
        if surplus > 0 and self.side != GERMAN:
            yield self.order.but(extra=self.order.extra + surplus)
        kinds = [unit.kind for unit in riders]
        counts = [self.order.cells] if self.order.cells else range(kinds.count("cell"), 0, -1)
        optional = [] if self.order.taken else [kind for kind in kinds if kind not in ("cell", "troop", "Train")][:3]
        stays = [left for size in range(len(optional) + 1) for left in combinations(optional, size)]
        others = (self.order.but(cells=count, left=(*self.order.left, *left)) for count in counts for left in stays)
        yield from islice(others, 1, None) if riders else ()

    def _paid(self) -> int:
        """Since the last move that was no part of this attack."""
        changes = self.recent.changes
        moves = [n for n, change in enumerate(changes) if isinstance(change, Move) and change not in self.begun]
        return paid(changes[moves[-1] :] if moves else changes, self.side)

    def _side(self) -> str:
        """The one named, else the speaker's, else the only one possible."""
        if self.order.side == MODERATES:
            self._refuse("attack.moderates", "The Moderates are non-violent")
        if self.order.side == RUSSIAN:
            self._refuse("attack.allies", "Russians attack only with the Reds")
        if self.order.side:
            return self.order.side
        orders = [self.order.but(side=side) for side in (REDS, SENATE, GERMAN)]
        plans = [plan_attack(self.rules, self.table, order, self.recent) for order in orders]
        able = [o for o, plan in zip(orders, plans, strict=True) if isinstance(plan, Attack) or plan.readings]
        able = [o for o in able if o.side != GERMAN] or able
        able = [o for o in able if paid(self.recent.changes, o.side or "")] or able
        if len(able) > 1:
            self._ask("attack.forces", "Either side could attack here.", able)
        present = [o for o in orders if self.table.at(o.origin or self.space, "cell", o.side)]
        return (able or present or orders)[0].side or REDS

    def _check_phase(self) -> None:
        phase = self.table.tracks.get("Phase")
        if phase is None:
            self.assumptions.append("The phase was not checked: attacks are for Phase II.")
        elif phase < self.rules.number("attack.phase") and self.side != GERMAN and "free" not in self.order.flags:
            self._refuse("attack.phase", "The table shows Phase I")

    def _cost(self, riding: int) -> int:
        """One resource a space, one for each point bought, and one for each further three cells on a Train."""
        bought = self.order.extra - free_strength(self.rules, self.order)
        if self.side == GERMAN or "bot" in self.order.flags:
            return 0
        cost = bought
        if "free" not in self.order.flags:
            fare = ceil(riding / self.rules.number("train.cells_per_resource"))
            if riding and self.rules["train.space_pays"]:
                fare -= 1
                self.reasons.append(self.rules.reason("train.space_pays"))
            cost += self.rules.number("cost.space") + fare
        elif bought:
            self.notes.append(f"No event gives more than +{self.order.extra - bought} free, so the rest is paid for.")
        left = self.table.tracks.get(resources(self.side))
        if left is None and cost:
            self.notes.append(f"{resources(self.side)} could not be read; pay {cost} by hand.")
        elif left is not None and cost > (left := left + paid(self.recent.changes, self.side)):
            self._refuse("cost.space", f"This costs {counted(cost, 'resource')}, and {resources(self.side)} are {left}")
        return cost

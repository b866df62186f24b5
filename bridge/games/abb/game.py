"""All Bridges Burning, as the referee sees it."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction

from bridge.games.abb.attack import Attack, paid, plan_attack, resources
from bridge.games.abb.declarations import GERMAN, REDS, RUSSIAN, SENATE, Coordinate, Decision, Order
from bridge.games.abb.forces import CYLINDER, enemies
from bridge.games.abb.geography import BORDERS, RAILWAYS, neighbours, open_railways
from bridge.games.abb.listener import OrderListener, make_spotter
from bridge.games.abb.results import PRISON, outcome, succeeds
from bridge.games.listening.spotting import Spotter
from bridge.model.actions import Action, Dice, Effect, Illegal, Offer, Outcome, Pick, Recent
from bridge.model.game import Game, Odds, Stake, percent
from bridge.model.rulebook import Rulebook
from bridge.model.table import AVAILABLE, Change, Move, SetState, SetTrack, Table, Unit
from bridge.model.vocabulary import Kind, Vocabulary
from bridge.text.words import listing

_FACES = range(1, 7)


class Coordination(Action):
    is_placed: bool


Act = Attack | Coordination


class AllBridgesBurning(Game[Order | Coordinate, Act, Decision]):
    key = "abb"
    odds_of = "enemies affected, at most"
    example = "attack Tampere +2"
    how_to_point = "Click on the space to attack."
    calculator = ("strength",)

    def __init__(self, rules: Rulebook, vocabulary: Vocabulary) -> None:
        added = {
            name: Kind(names=rules[f"capabilities.{name}.names"], sides=(REDS, SENATE), is_optional=True)
            for name in rules.under("capabilities")
            if name not in vocabulary.kinds
        }
        borders = tuple((one, other) for entry in BORDERS for one, other in rules[entry])
        super().__init__(rules, vocabulary.extended(kinds=vocabulary.kinds | added, borders=borders))
        self._spotters: dict[tuple[tuple[str, str], ...], Spotter] = {}

    def listener(self) -> OrderListener:
        return OrderListener(self, self._spotter)

    def _spotter(self, table: Table) -> Spotter:
        if (key := tuple(table.aliases.items())) not in self._spotters:
            self._spotters[key] = make_spotter(self.rules, self.vocabulary, table.aliases)
        return self._spotters[key]

    def action(self, table: Table, said: Order | Coordinate, recent: Recent, dice: Dice | None = None) -> Act | Illegal:
        if isinstance(said, Order):
            return plan_attack(self.rules, table, said, recent)
        title = "Senate coordinates with the Germans"
        if said.side not in (None, SENATE) or table.tracks.get("Phase", 2) < self.rules.number("attack.phase"):
            return Illegal(title=title, reason=self.rules.reason("coordinate.place"))
        begun = tuple(change for change in recent.changes if isinstance(change, Move) and change.to == CYLINDER)[-1:]
        is_placed = bool(table.at(CYLINDER, "Coordinate")) and not begun
        return Coordination(title=title, side=SENATE, table=table, places=(CYLINDER,), begun=begun, is_placed=is_placed)

    def outcomes(self, action: Act, dice: Dice, choices: Sequence[Decision]) -> list[Outcome]:
        if isinstance(action, Coordination):
            place = Move(unit=Unit(kind="Coordinate"), to=CYLINDER)
            effect = Effect(change=place, role="upkeep", why=self.rules.reason("coordinate.place"))
            summary = "The Senate directs the next German action"
            return [Outcome(name="coordinate", summary=summary, effects=() if action.is_placed else (effect,))]
        if not dice[0]:
            return []
        roll = dice[0][0]
        if not succeeds(self.rules, action.strength, roll):
            return [outcome(self.rules, action, roll, Decision())]
        said = None if self.refuse(action, dice, choices) else self._decision(action, choices)
        reach = min(roll, action.reach)
        wanted = said.count if said and said.count is not None and said.count < reach else None
        outcomes = []
        for to in (None, *self._retreats(action)):
            for count in dict.fromkeys([None, *range(1, reach), wanted]):
                result = outcome(self.rules, action, roll, Decision(retreat=bool(to), to=to, count=count))
                fits = (
                    said is None or not action.defenders.cells or (said.retreat == bool(to) and said.to in (None, to))
                )
                if fits and count == wanted:
                    is_open = said is None or (said.retreat and said.to is None)
                    outcomes.append(result.but(chooser="attacker" if is_open else None))
                else:
                    # Some cells gone and no prisoner's markers: the player may just have stopped halfway.
                    is_halfway = fits and count is not None and not any(_is_marker(e.change) for e in result.effects)
                    outcomes.append(result.but(standing="provisional" if is_halfway else "legal"))
        outcomes += [r.but(effects=(*r.effects, *r.optional), standing="legal") for r in outcomes if r.optional]
        if said and (said.count or 0) > roll:
            tip = f'"{said}" is more than the roll: {self.rules.about("roll.up_to")}.'
            outcomes = [result.but(tips=(tip,)) for result in outcomes]
        return sorted(outcomes, key=lambda result: result.standing != "meant")

    def refuse(self, action: Act, dice: Dice, choices: Sequence[Decision]) -> Illegal | None:
        if isinstance(action, Coordination) or not (dice[0] and succeeds(self.rules, action.strength, dice[0][0])):
            return None
        said = self._decision(action, choices)
        if said and said.retreat and action.side == GERMAN:
            rule, fact = "roll.germans_engage", "The enemy cannot be let go"
        elif said and said.to and said.to not in neighbours(self.rules, action.space):
            rule, fact = "result.retreat", f"{said.to} is not adjacent to {action.space}"
        else:
            return None
        reason = self.rules.reason(rule, text=f"{fact}: {self.rules.about(rule)}")
        return Illegal(title=action.title, reason=reason, places=action.places, is_choice=True)

    def stake(self, action: Act, change: Change) -> Stake:
        if isinstance(change, Move) and change.unit.kind == "Coordinate":
            return "maybe"
        if isinstance(action, Coordination):
            return None
        if isinstance(change, SetTrack):
            if change.track == "Polarization":
                return "firm" if change.by > 0 else "maybe"
            return "maybe" if change.track == resources(action.side) else None
        unit = change.unit
        if isinstance(change, SetState):
            return "maybe" if unit.place in action.places else None
        is_defender = any(u.name == unit.name for u in enemies(action.table, action.space, action.side))
        if unit.place == action.space and unit.kind in ("cell", "troop", "administration"):
            is_lost = change.to in (AVAILABLE, PRISON)
            return "loss" if is_defender and is_lost else "firm" if is_defender or is_lost else "maybe"
        if change.to == action.space and unit.place == AVAILABLE and _is_marker(change):
            return "firm"
        if {unit.place, change.to} & {*action.places, PRISON}:
            return "maybe"
        # A defender that moves on from elsewhere may be putting a slip right.
        return "aside" if is_defender else None

    def losses(self, changes: Sequence[Change]) -> Iterator[Change]:
        """Terror removes cells too, but only an attack takes prisoners."""
        return (c for c in changes if isinstance(c, Move) and c.to == PRISON and c.unit.place != AVAILABLE)

    def guesses(self, table: Table, before: Sequence[Change], after: Sequence[Change]) -> Iterator[Order]:
        is_paid = any(_payments(before, after, side) for side in (REDS, SENATE))
        for order in self._orders(table):
            side = order.side or ""
            targets = {unit.name for unit in enemies(table, order.space, side)}
            moves = (change for change in after if isinstance(change, Move) and change.unit.place == order.space)
            has_loss = any(move.unit.name in targets for move in moves)
            payments = _payments(before, after, side)
            for payment in payments:
                yield order.but(extra=max(0, payment - self.rules.number("cost.space")))
            if has_loss and not payments and (side == GERMAN or not is_paid):
                yield order.but(tentative=side != GERMAN)
                for extra in range(self.rules.number("event.free_strength") + 1) if side != GERMAN else ():
                    yield order.but(tentative=True, flags=frozenset({"free"}), extra=extra)

    def odds(self, action: Act) -> Odds:
        return self.odds_from(action.facts) if isinstance(action, Attack) else {}

    def odds_from(self, facts: Mapping[str, int]) -> Odds:
        counts = Counter(roll if succeeds(self.rules, facts["strength"], roll) else 0 for roll in _FACES)
        return {value: Fraction(counts[value], len(_FACES)) for value in sorted(counts)}

    def expected_hits(self, action: Act) -> Fraction:
        size = action.reach if isinstance(action, Attack) else 0
        return sum((min(value, size) * chance for value, chance in self.odds(action).items()), Fraction())

    def outlook(self, action: Act) -> list[tuple[str, str]]:
        if isinstance(action, Coordination):
            return []
        lines = [("Success", percent(1 - self.odds(action).get(0, Fraction())))]
        for decision in (Decision(), *(Decision(retreat=True, to=to) for to in self._retreats(action)[:1])):
            rolls = [outcome(self.rules, action, roll, decision).effects for roll in _FACES]
            changes = [effect.change for effects in rolls for effect in effects if effect.role == "result"]
            moves = [c for c in changes if isinstance(c, Move) and not _is_marker(c)]
            foes = {unit.name for unit in enemies(action.table, action.space, action.side)}
            counts = {
                "enemies removed": sum(m.unit.name in foes and m.to in (AVAILABLE, PRISON) for m in moves),
                "driven off": sum(m.to not in (AVAILABLE, PRISON) for m in moves),
                "own losses": sum(m.unit.name not in foes for m in moves),
                "Polarization": sum(c.by for c in changes if isinstance(c, SetTrack)),
            }
            means = [f"{count / len(_FACES):.2f} {what}" for what, count in counts.items() if count]
            lines.append(
                ("Retreat, on average" if decision.retreat else "Engage, on average", listing(means or ["nothing"]))
            )
        return lines

    def options(self, table: Table) -> Iterator[Order]:
        for order in self._orders(table):
            has_russians = order.side == REDS and table.at(order.space, "troop", RUSSIAN)
            yield order.but(allies=RUSSIAN) if has_russians else order
        for side, origin in dict.fromkeys((u.side, u.place) for u in table.units if u.kind == "Train" and u.side):
            for space in open_railways(self.rules, table, origin):
                yield from _against(table, Order(space=space, side=side, by_train=True, origin=origin))

    def variations(self, action: Act) -> Iterator[Order]:
        if isinstance(action, Coordination):
            return
        order = action.order
        useful = order.extra + self.rules.number("roll.fails_from") - 1 - action.strength
        for extra in range(max(useful, order.extra) + 1):
            yield order.but(extra=extra)
        if action.side == REDS:
            yield order.but(allies=None if order.allies else RUSSIAN, ally_count=None)

    def pointed_at(self, table: Table, side: str | None, picks: Sequence[Pick]) -> list[Order]:
        space = picks[-1].place
        sides = {REDS: (REDS,), SENATE: (SENATE, GERMAN)}.get(side or "", (REDS, SENATE, GERMAN))
        if space not in self.vocabulary.spaces:
            return []
        orders = [o for o in self.options(table) if o.space == space and o.side in sides and not o.by_train]
        trains = (train for near in neighbours(self.rules, space, RAILWAYS) for train in table.at(near, "Train"))
        for own, origin in dict.fromkeys((train.side, train.place) for train in trains if train.side in sides):
            orders += _against(table, Order(space=space, side=own, by_train=True, origin=origin))
        return orders or [Order(space=space, side=own) for own in sides if own != GERMAN]

    def offers(self, action: Act, dice: Dice, choices: Sequence[Decision], side: str | None) -> Iterator[Offer]:
        if isinstance(action, Attack) and succeeds(self.rules, action.strength, dice[0][0]):
            taken, retreats = self.outcomes(action, dice, choices)[0].name, self._retreats(action)
            for way in map(str, [Decision(), *(Decision(retreat=True, to=to) for to in retreats)] * bool(retreats)):
                yield Offer(topic="The enemy", line=way, chooser="attacker", side=action.side, is_taken=way == taken)

    def _orders(self, table: Table) -> Iterator[Order]:
        for space in self.vocabulary.spaces:
            for side in (REDS, SENATE, GERMAN):
                if table.at(space, "troop" if side == GERMAN else "cell", side):
                    yield from _against(table, Order(space=space, side=side))

    def _decision(self, attack: Attack, choices: Sequence[Decision]) -> Decision | None:
        return choices[-1] if choices else attack.order.decision

    def _retreats(self, attack: Attack) -> list[str]:
        """Undisputed neighbours first, and among them where the cells have most friends."""
        if attack.side == GERMAN or not attack.defenders.cells:
            return []
        links = neighbours(self.rules, attack.space)
        side = attack.defenders.cells[0].side
        return sorted(links, key=lambda space: ("disputed" in links[space], -len(attack.table.at(space, "cell", side))))


def _against(table: Table, order: Order) -> Iterator[Order]:
    sides = {unit.side for unit in enemies(table, order.space, order.side or "")}
    if order.side == REDS and len(sides) > 1:
        yield from (order.but(versus=frozenset(versus)) for versus in ({SENATE}, {GERMAN}, {SENATE, GERMAN}))
    elif sides:
        yield order


def _payments(before: Sequence[Change], after: Sequence[Change], side: str) -> list[int]:
    """What may have been paid for a roll, likeliest first. What was paid before pieces were placed was for those."""
    placed = [
        n for n, c in enumerate(before) if isinstance(c, Move) and c.unit.place == AVAILABLE and c.unit.side == side
    ]
    before = before[placed[-1] + 1 :] if placed else before
    others = [n for n, change in enumerate(before) if isinstance(change, Move)]
    last = paid(before[others[-1] :] if others else before, side)
    sums = (last, paid(before, side), paid(after, side), paid([*before, *after], side))
    return [amount for amount in dict.fromkeys(sums) if amount]


def _is_marker(change: Change) -> bool:
    return isinstance(change, Move) and change.unit.kind in ("News", "Terror")


GAME = AllBridgesBurning

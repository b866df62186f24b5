"""What hits do to units: casualties, suppression and damage."""

from collections.abc import Iterator, Sequence
from itertools import islice, product
from typing import NamedTuple

from bridge.games.toi.field import CREWS, vehicle_class
from bridge.model.actions import Effect
from bridge.model.rulebook import Rulebook
from bridge.model.table import AVAILABLE, Move, SetState, Unit

_LADDERS = {
    "suppression": {"disrupted": "disrupted", "pinned": "pinned", None: "steady"},
    "damage": {"heavy damage": "heavy", "light damage": "light", None: "undamaged"},
}
_MOST_HITS = 4
MOST_WAYS = 2_000


class Harm(NamedTuple):
    """What becomes of one unit."""

    unit: Unit
    effects: tuple[Effect, ...] = ()
    lost: tuple[str, ...] = ()
    """The figures hit, in order."""

    @property
    def after(self) -> Unit | None:
        unit = self.unit
        for effect in self.effects:
            if not isinstance(effect.change, SetState):
                return None
            unit = effect.change.applied_to(unit)
        return unit


def capacity(rules: Rulebook, unit: Unit) -> int:
    """The normal hits that eliminate a unit."""
    if unit.kind != "squad":
        return next((hits for hits in range(1, _MOST_HITS) if shaken(rules, unit, hits).after is None), _MOST_HITS)
    crews = sum(figure in CREWS for figure in unit.figures)
    return len(unit.figures) + crews * bool(rules["casualties.crew_becomes_regular"])


def shaken(rules: Rulebook, unit: Unit, hits: int) -> Harm:
    """Suppressive hits on a squad, or any hits on a vehicle, by their tables."""
    if not hits:
        return Harm(unit)
    table = "suppression" if unit.kind == "squad" else "damage"
    state = next(mark for mark in _LADDERS[table] if mark is None or mark in unit.marks)
    entry = f"{table}.{_LADDERS[table][state]}.{min(hits, _MOST_HITS)}"
    if rules[entry] == "heavy damage" and vehicle_class(rules, unit) == "truck":
        return eliminated(rules, unit, entry if rules.is_unconfirmed(entry) else "casualties.truck")
    return (
        eliminated(rules, unit, entry)
        if rules[entry] == "eliminated"
        else marked(rules, unit, state, rules[entry], entry)
    )


def marked(rules: Rulebook, unit: Unit, old: str | None, new: str, rule: str) -> Harm:
    why = rules.reason(rule)
    clear = [Effect(change=SetState(unit=unit, off=old), role="upkeep", why=why)] if old else []
    return Harm(
        unit, (*clear, Effect(change=SetState(unit=unit, on=new), role="result", why=why)) if old != new else ()
    )


def eliminated(rules: Rulebook, unit: Unit, rule: str) -> Harm:
    return Harm(unit, (Effect(change=Move(unit=unit, to=AVAILABLE), role="result", why=rules.reason(rule)),))


def casualties(rules: Rulebook, unit: Unit, hits: int) -> list[Harm]:
    """Each way for the owner to take normal hits, the default first."""
    if unit.kind != "squad":
        return [shaken(rules, unit, hits)]
    if hits >= capacity(rules, unit):
        return [eliminated(rules, unit, "casualties.eliminated")]
    ways = {unit.figures: Harm(unit)}
    for _ in range(hits):
        ways = _one_more(rules, ways)
    return list(ways.values())


def shared(
    rules: Rulebook, units: Sequence[Unit], hits: int, *, lead_first: bool = False
) -> Iterator[tuple[Harm, ...]]:
    """Each way to take hits among several units. The default fills them in order."""
    room = [capacity(rules, unit) for unit in units]
    hits = min(hits, sum(room))
    splits = (split for split in product(*(range(min(hits, r), -1, -1) for r in room)) if sum(split) == hits)
    allowed = (split for split in splits if not lead_first or split[0] == min(hits, room[0]))
    ways = (way for split in allowed for way in product(*map(casualties, [rules] * len(units), units, split)))
    return islice(ways, MOST_WAYS)


def follows(way: Sequence[Harm], named: Sequence[str]) -> int:
    """How many of the figures that the owner named are hit in this way, the earlier named counting for more."""
    lost = [figure for harm in way for figure in harm.lost]
    score = 0
    for index, name in enumerate(named):
        if figure := next((f for f in (CREWS if name == "crew" else (name,)) if f in lost), None):
            lost.remove(figure)
            score += 1 << len(named) - index
    return score


def _one_more(rules: Rulebook, ways: dict[tuple[str, ...], Harm]) -> dict[tuple[str, ...], Harm]:
    """Ways are kept by the figures that survive; the first one to them stands."""
    longer: dict[tuple[str, ...], Harm] = {}
    for figures, way in ways.items():
        for figure in dict.fromkeys([*(f for f in rules["casualties.order"] if f in figures), *figures]):
            is_crew = figure in CREWS
            becomes = "regular" if is_crew and rules["casualties.crew_becomes_regular"] else None
            survivors = sorted([*figures, becomes] if becomes else figures)
            survivors.remove(figure)
            if (key := tuple(survivors)) not in longer:
                why = rules.reason("casualties.crew_becomes_regular" if is_crew else "casualties.figure")
                loss = SetState(unit=way.unit, off=figure, on=becomes, figure=True)
                effects = _without_detour([*way.effects, Effect(change=loss, role="result", why=why)])
                longer[key] = Harm(way.unit, effects, (*way.lost, figure))
    return longer


def _without_detour(effects: list[Effect]) -> tuple[Effect, ...]:
    """A crew that becomes a regular, and a regular that then falls, come to the loss of the crew."""
    changes = [effect.change for effect in effects if isinstance(effect.change, SetState)]
    gain = next((n for n, change in enumerate(changes) if change.on), None)
    loss = next((n for n, change in enumerate(changes) if change.off == "regular"), None)
    if gain is not None and loss is not None:
        effects[gain] = effects[gain].but(change=changes[gain].but(on=None))
        del effects[loss]
    return tuple(effects)

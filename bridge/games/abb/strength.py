"""Who fights, and the strength that they come to."""

from bridge.games.abb.declarations import GERMAN, Order
from bridge.model.actions import Reason
from bridge.model.rulebook import Rulebook, total
from bridge.model.table import Unit, Value
from bridge.text.words import counted


class Force(Value):
    cells: tuple[Unit, ...] = ()
    troops: tuple[Unit, ...] = ()
    administrations: tuple[Unit, ...] = ()
    capabilities: tuple[Unit, ...] = ()
    is_prepared: bool = False

    @property
    def size(self) -> int:
        return len(self.cells) + len(self.troops) + len(self.administrations)


def strength(rules: Rulebook, order: Order, attackers: Force, defenders: Force, vassalage: int | None) -> list[Reason]:
    """Attackers add and defenders subtract, from zero; then resources add; a German attack has at least 2."""
    reasons = []
    if "bot" in order.flags and f"bot.{order.side}" in rules:
        reasons.append(rules.reason(f"bot.{order.side}", rules.number(f"bot.{order.side}"), f"the {order.side} bot"))
    elif len(attackers.cells) >= rules.number("strength.many_cells_from"):
        reasons.append(rules.reason("strength.many_cells", rules.number("strength.many_cells")))
    for force, sign, stance in ((attackers, 1, "attacking"), (defenders, -1, "defending")):
        reasons += _troops(rules, force, sign, stance, vassalage)
        reasons += _capabilities(rules, force, sign, stance)
    if defenders.is_prepared:
        reasons.append(rules.reason("strength.prepared", rules.number("strength.prepared"), "defenders are Prepared"))
    if free := free_strength(rules, order):
        reasons.append(rules.reason("event.free_strength", free, "free strength from an event"))
    if bought := order.extra - free:
        reasons.append(rules.reason("strength.resource", bought * rules.number("strength.resource")))
    reasons += [Reason(rule="agreed", amount=order.bonus, text="a card's bonus, as agreed")] * bool(order.bonus)
    reasons += rules.house_rules(order.flags, "strength")
    short = rules.number("strength.german_least") - total(reasons)
    if order.side == GERMAN and short > 0:
        reasons.append(rules.reason("strength.german_least", short))
    return reasons


def free_strength(rules: Rulebook, order: Order) -> int:
    return min(order.extra, rules.number("event.free_strength")) if "free" in order.flags else 0


def _troops(rules: Rulebook, force: Force, sign: int, stance: str, vassalage: int | None) -> list[Reason]:
    if not force.troops:
        return []
    side = force.troops[0].side
    text = counted(len(force.troops), f"{side} troop") + f" {stance}"
    if side == GERMAN:
        entry = "strength.german"
    else:
        is_low = vassalage is not None and vassalage < rules.number("strength.russian_from")
        entry = "strength.russian_low" if is_low else "strength.russian"
        text += "" if vassalage is None else f", at Vassalage {vassalage}"
    return [rules.reason(entry, sign * len(force.troops) * rules.number(entry), text)]


def _capabilities(rules: Rulebook, force: Force, sign: int, stance: str) -> list[Reason]:
    """Jaeger raises each other friendly capability to 2. The best two count."""
    kinds = sorted((unit.kind for unit in force.capabilities), key=lambda kind: kind != "Jaeger")
    values = []
    for kind in kinds:
        entry, text = f"capabilities.{kind}.strength", kind
        if kinds[0] == "Jaeger" != kind and rules.number("strength.with_jaeger") > rules.number(entry):
            entry, text = "strength.with_jaeger", f"{kind} with Jaeger"
        values.append(rules.reason(entry, sign * rules.number(entry), f"{text} {stance}"))
    values.sort(key=lambda reason: -sign * (reason.amount or 0))
    most = rules.number("strength.most_capabilities")
    return values[:most] + ([rules.reason("strength.most_capabilities")] if len(values) > most else [])

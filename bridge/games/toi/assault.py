"""From a declared assault to its three pools of dice."""

from bridge.games.toi.combat import Combat, as_rolled, counted_defense, in_pool, mind_sides, numbers, red_pool
from bridge.games.toi.cover import against_assault
from bridge.games.toi.field import CREWS, Field, fighters, label, vehicle_class
from bridge.games.toi.firepower import firing, halved
from bridge.model.actions import Dice, Pool, Reason
from bridge.model.rulebook import total
from bridge.model.table import AVAILABLE, Move, Unit

DEFENDERS_BLACK = "defender's black"


def plan_assault(field: Field, dice: Dice | None) -> Combat:
    rules = field.rules
    lead = field.lead(lambda unit: not _unfit(unit) and "fatigued" not in unit.marks)
    supporters = [unit for unit, _ in field.supporters(lead, lambda unit: not _unfit(unit))]
    place = field.targets()[0].place
    defenders = [unit for unit in fighters(field.table, place) if field.is_enemy(unit)]
    _check(field, lead, supporters, defenders)
    mind_sides(field, [lead, *supporters, *defenders])

    black = firing(rules, lead, lead.figures, at_vehicles=False)
    for unit in supporters:
        black += halved(
            rules, firing(rules, unit, unit.figures, at_vehicles=False), "support.half", f"{unit.place} supports"
        )
    flamers = sum("flamethrower" in unit.marks for unit in (lead, *supporters))
    black += [rules.reason("assault.flamethrower", flamers * rules.number("assault.flamethrower"))] if flamers else []
    answer = [line for unit in defenders for line in _answer(field, unit)]
    if "wire" in field.features(lead.place, field.shot.lead):
        own = total(firing(rules, lead, lead.figures, at_vehicles=False))
        black.append(rules.reason("assault.wire", -(own // 2), f"halved: {lead.place} is in wire"))
    if "smoke" in field.features(place, field.shot.target):
        black, answer = (halved(rules, lines, "assault.smoke", "into smoke") for lines in (black, answer))
    black += field.agreed("black")
    defense = against_assault(field, defenders)
    rolled = [len(pool) for pool in dice or ((), (), ())]
    burnt = -min(defense.dice, rules.number("special.flame_cover"))
    # Our sources do not say whether a flamethrower also burns cover away in an assault, so the dice may.
    if flamers and rolled[2] and rolled[1] == defense.dice + burnt:
        defense = defense._replace(reasons=(*defense.reasons, rules.reason("special.flame_cover", burnt)))
    black = as_rolled(field, black, rolled[0], "black") if rolled[0] else black
    defense = counted_defense(field, defense, rolled[1])
    answer = as_rolled(field, answer, rolled[2], DEFENDERS_BLACK) if rolled[2] else answer
    hit_on = rules.number("assault.hit_on")
    pools = (
        Pool(name="black", colour="black", count=max(0, total(black))),
        red_pool(field, defense),
        Pool(name=DEFENDERS_BLACK, colour="black", count=total(answer)),
    )
    return Combat(
        title=field.title,
        side=lead.side or "",
        places=(*(unit.place for unit in (lead, *supporters)), place),
        pools=pools,
        numbers=numbers(pools, hit_on),
        actors=tuple(unit.key for unit in (lead, *supporters)),
        facts={"black": max(0, total(black)), "red": defense.dice, "hit_on": hit_on, "defender_black": total(answer)},
        reasons=(
            *in_pool(black, "black"),
            *in_pool(defense.reasons, "red"),
            *in_pool(answer, DEFENDERS_BLACK),
            rules.reason("assault.hit_on", text=f"both sides hit on {hit_on}+"),
            *[rules.reason("assault.supporters")] * bool(supporters),
        ),
        notes=tuple(field.notes),
        tips=tuple(field.tips),
        assumptions=tuple(field.assumptions),
        stretch=field.stretch,
        doubt=field.unknown_side,
        begun=tuple(field.begun),
        shot=field.shot,
        table=field.table,
        firers=(lead, *supporters),
        defenses=(defense,),
    )


def _unfit(unit: Unit) -> str | None:
    if unit.kind != "squad":
        return "is no squad"
    if set(unit.figures) & set(CREWS):
        return "has a heavy weapon"
    return next((f"is {state}" for state in ("disrupted", "pinned") if state in unit.marks), None)


def _check(field: Field, lead: Unit, supporters: list[Unit], defenders: list[Unit]) -> None:
    place = defenders[0].place
    if field.shot.suppressive:
        field.refuse("assault.lead", "an assault cannot be suppressive")
    if "fatigued" in lead.marks:
        field.refuse("fire.fresh", f"{label(lead)} is fatigued")
    if len(supporters) > field.rules.number("assault.supporters"):
        field.refuse("assault.supporters", f"{len(supporters)} squads are too many")
    if supporters and "smoke" in field.features(place, field.shot.target):
        field.refuse("assault.smoke", f"{place} is in smoke")
    entered = (
        c.to
        for c in field.recent.latest
        if isinstance(c, Move) and c.unit.key == lead.key and c.unit.place != AVAILABLE
    )
    if lead.place in entered and field.features(lead.place, field.shot.lead) & {"wire", "mines"}:
        field.refuse("assault.entered", f"{label(lead)} has just moved there")
    for unit in (lead, *supporters):
        rule = "assault.lead" if unit is lead else "assault.supporters"
        if fault := _unfit(unit):
            field.refuse(rule, f"{label(unit)} {fault}")
        if field.ground.distance(unit.place, place) != 1:
            field.refuse(rule, f"{unit.place} is not adjacent to {place}")
    if any(vehicle_class(field.rules, unit) == "tank" for unit in defenders):
        field.refuse("assault.lead", f"{place} holds a tank")


def _answer(field: Field, unit: Unit) -> list[Reason]:
    """Pinned squads roll half, unless an officer is there; disrupted ones none."""
    rules = field.rules
    if "disrupted" in unit.marks:
        return [rules.reason("assault.defenders", 0, "a disrupted squad")]
    figures = tuple(figure for figure in unit.figures if figure != "mortar")
    lines = firing(rules, unit, figures, at_vehicles=False) if figures or not unit.figures else []
    lines += [rules.reason("assault.mortar", 0)] * (figures != unit.figures)
    if "pinned" in unit.marks and not field.has_officer(unit):
        return halved(rules, lines, "assault.defenders", "pinned")
    return halved(rules, lines, "fire.hindered", "heavily damaged") if "heavy damage" in unit.marks else lines

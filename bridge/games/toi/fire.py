"""From a declared shot to its dice: Concentrated Fire, Fire and Movement, Op Fire and area attacks."""

from collections.abc import Iterator, Sequence
from itertools import islice, product
from typing import NamedTuple

from bridge.games.toi.combat import Combat, as_rolled, counted_defense, in_pool, mind_sides, needed, numbers, red_pool
from bridge.games.toi.cover import against_fire
from bridge.games.toi.declarations import Pointer, Shot
from bridge.games.toi.field import CREWS, Field, fighters, label, vehicle_class
from bridge.games.toi.firepower import Volley, flames, held_back, volleys
from bridge.games.toi.op_fire import catch_the_mover, check_op_fire
from bridge.model.actions import Dice, Pool, Reason
from bridge.model.rulebook import total
from bridge.model.table import AVAILABLE, Move, SetState, SetTrack, Unit
from bridge.text.words import counted, listing

_BANDS = ("range.close", "range.normal", "range.long")
_MOST_READINGS = 20_000


class _Reading(NamedTuple):
    volleys: tuple[Volley, ...]
    band: int
    black: int


def plan_fire(field: Field, dice: Dice | None) -> Combat:
    rules = field.rules
    field.has_dice = bool(dice and dice[0])
    lead = field.lead(lambda unit: _is_ready(field, unit))
    firers = [(lead, field.shot.lead), *field.supporters(lead, lambda unit: _is_ready(field, unit))]
    firing = tuple(unit for unit, _ in firers)
    _mind_the_move(field, firing)
    is_op_fire = field.shot.mode == "op fire"
    moved_on_to = catch_the_mover(field) if is_op_fire else None
    has_mortar = "mortar" in lead.figures and field.shot.mode == "fire" and not field.shot.moving
    has_mortar = has_mortar and {*field.shot.lead.only} <= {"crew", "mortar"}
    target = min(field.targets(), key=lambda unit: unit.kind != "squad") if has_mortar else field.target()
    _check_way(field, firing, target)
    mind_sides(field, firing)
    house = field.agreed("black")
    reading = _best(_readings(field, firers, target), len(dice[0]) - total(house) if dice and dice[0] else None)
    if has_mortar and not reading.volleys[0].is_mortar:
        target = field.target()
    black = [*(line for volley in reading.volleys for line in volley.reasons), *house]
    black = as_rolled(field, black, len(dice[0]), "black") if dice and dice[0] else black
    field.notes += (held := [held_back(volley) for volley in reading.volleys if volley.holds_fire])
    if held and field.shot.tentative:
        field.stretch = "Nothing shows who fired, and the dice fit only if some figures held their fire."
    for volley in reading.volleys:
        _note_sight(field, volley, target)

    is_area = reading.volleys[0].is_mortar
    units = fighters(field.table, target.place) if is_area else [target]
    units = [unit for unit in units if unit.kind == "squad" or not field.shot.suppressive]
    field.reasons += [rules.reason("mortar.area")] if len(units) > 1 else []
    flamed = any(flames(field, volley.unit, target) for volley in reading.volleys)
    defenses = [
        counted_defense(field, against_fire(field, unit, flamed=flamed), len(dice[n]) if dice and n < len(dice) else 0)
        for n, unit in enumerate(units, 1)
    ]
    names = ["red"] if len(units) == 1 else [f"red, for unit #{n}" for n in range(1, len(units) + 1)]
    reds = [red_pool(field, defense, name) for defense, name in zip(defenses, names, strict=True)]
    hit_on = rules.number("mortar.hit_on" if is_area else _BANDS[reading.band])
    count = max(0, total(black))
    pools = (Pool(name="black", colour="black", count=count), *reds)
    range_lines, other_hit_on = _range(field, reading, target)
    return Combat(
        title=field.title,
        side=lead.side or "",
        places=(*(unit.place for unit in firing), target.place),
        pools=pools,
        numbers=numbers(pools, hit_on),
        actors=tuple(unit.key for unit in firing),
        facts={"black": count, "red": sum(pool.count for pool in reds), "hit_on": hit_on},
        reasons=(
            *in_pool(black, "black"),
            *(line for defense, name in zip(defenses, names, strict=True) for line in in_pool(defense.reasons, name)),
            *range_lines,
            *field.reasons,
        ),
        notes=tuple(dict.fromkeys(field.notes)),
        tips=tuple(dict.fromkeys(field.tips)),
        assumptions=tuple(dict.fromkeys(field.assumptions)),
        stretch=field.stretch,
        doubt=field.unknown_side,
        begun=tuple(field.begun),
        readings=tuple(_other_ways(field.shot, lead)),
        shot=field.shot,
        table=field.table,
        firers=firing,
        defenses=tuple(defenses),
        stay_fresh=frozenset(v.unit.key for v in reading.volleys if is_op_fire and set(v.figures) == {"machine gun"}),
        other_hit_on=other_hit_on,
        moved_on_to=moved_on_to,
    )


def _is_ready(field: Field, unit: Unit) -> bool:
    if unit.marks & {"fatigued", "disrupted"} or vehicle_class(field.rules, unit) == "truck":
        return False
    return ("op fire" in unit.marks) == (field.shot.mode == "op fire") or "op fire" in field.table.lacks


def _other_ways(shot: Shot, lead: Unit) -> Iterator[Shot]:
    if shot.mode == "fire" and not shot.moving:
        yield shot.but(mode="op fire") if "op fire" in lead.marks else shot.but(moving=True)


def _mind_the_move(field: Field, firers: Sequence[Unit]) -> None:
    """A unit that moves and then fires makes Fire and Movement, whatever its player calls it."""
    if field.shot.moving or field.shot.mode != "fire" or Move not in map(type, field.recent.changes):
        return
    changes = [change for change in field.recent.changes if not isinstance(change, SetTrack)]
    for unit in firers:
        own = [change for change in changes if change.unit.key == unit.key]
        rested = max((n + 1 for n, c in enumerate(own) if isinstance(c, SetState) and c.off == "fatigued"), default=0)
        moves = [change for change in own[rested:] if isinstance(change, Move)]
        if not moves or moves[0].unit.place in (unit.place, AVAILABLE):
            continue
        others = [c for c in changes if isinstance(c, Move) and c.unit.individual]
        if others[-1] is moves[-1] and moves[-1] in field.recent.latest:
            field.shot = field.shot.but(moving=True)
            field.reasons.append(field.rules.reason("moving.half", text=f"{label(unit)} has just moved"))
        else:
            field.stretch = f"{unit.place} moved earlier in this log, so it fires in full only if a new round began."


def _check_way(field: Field, firers: Sequence[Unit], target: Unit) -> None:
    shot = field.shot
    if target.place == firers[0].place:
        field.refuse("fire.target", "a unit cannot fire into its own hex")
    if shot.suppressive and target.kind != "squad":
        field.refuse("fire.suppressive", f"{label(target)} is a vehicle")
    if shot.moving and (len(firers) > 1 or shot.mode == "op fire"):
        field.refuse("moving.limits", "this is combined fire" if len(firers) > 1 else "this is Op Fire")
    if shot.mode == "op fire":
        check_op_fire(field, firers, target)
    else:
        field.tips += [f'{u.place} is in Op Fire mode; "op fire" says so.' for u in firers if "op fire" in u.marks]


def _halvings(field: Field, unit: Unit, said: Pointer, *, is_lead: bool) -> list[tuple[str, str]]:
    """Why a unit fires at half. Refuses one that cannot fire."""
    shot = field.shot
    if "fatigued" in unit.marks:
        field.refuse("fire.fresh" if is_lead else "fire.fresh_support", f"{label(unit)} is fatigued")
    if not is_lead and (state := min(unit.marks & {"pinned", "disrupted"}, default=None)):
        field.refuse("support.able", f"{label(unit)} is {state}")
    if "disrupted" in unit.marks:
        field.refuse("fire.disrupted", f"{label(unit)} is disrupted")
    if "pinned" in unit.marks and (shot.moving or shot.mode != "fire" or not field.has_officer(unit)):
        field.refuse("fire.pinned", f"{label(unit)} is pinned")
    features = field.features(unit.place, said)
    hindrances = [name for name in ("smoke", "wire", "mines") if name in features]
    causes = [
        *[("support.half", f"{unit.place} supports")] * (not is_lead),
        *[("moving.half", "Fire and Movement")] * shot.moving,
        *[("fire.pinned", "pinned, with an officer")] * ("pinned" in unit.marks),
        *([("fire.hindered", "in " + listing(hindrances))] if hindrances else []),
        *[("fire.hindered", "heavily damaged")] * ("heavy damage" in unit.marks),
    ]
    if len(causes) > 1 and not field.rules["fire.halved_twice"]:
        field.refuse("fire.halved_twice", f"{label(unit)} is halved twice ({'; '.join(text for _, text in causes)})")
    return causes


def _readings(field: Field, firers: Sequence[tuple[Unit, Pointer]], target: Unit) -> Iterator[_Reading]:
    choices = [_legal(field, unit, said, target, is_lead=n == 0) for n, (unit, said) in enumerate(firers)]
    alike = [
        [[(volley, band) for volley, band in legal if volley.is_mortar == is_mortar] for legal in choices]
        for is_mortar in (True, False)
    ]
    if not any(all(lists) for lists in alike):
        field.refuse("mortar.combine", "these units cannot fire together")
    for lists in alike:
        for picked in islice(product(*lists), _MOST_READINGS):
            fired, bands = zip(*picked, strict=True)
            yield _Reading(fired, max(bands), sum(volley.dice for volley in fired))


def _legal(field: Field, unit: Unit, said: Pointer, target: Unit, *, is_lead: bool) -> list[tuple[Volley, int]]:
    """The ways that a unit can fire, with their range bands. The most telling comes first, unless all can fire."""
    legal: list[tuple[Volley, int]] = []
    objections: list[tuple[str, str]] = []
    span = field.ground.distance(unit.place, target.place)
    sight = field.ground.sight(unit.place, target.place)
    for volley in volleys(field, unit, said, target, _halvings(field, unit, said, is_lead=is_lead)):
        band = _band(span, volley)
        if sight.blockers and not (volley.is_mortar and _spotter(field, target)):
            blockers = listing(map(field.ground.describe, sight.blockers))
            rule = "sight.levels" if sight.crosses_levels else "sight.blocked"
            objections.append((rule, f"there is no line of sight from {unit.place} to {target.place}, for {blockers}"))
        elif objection := _objection(field, volley, span, band):
            objections.append(objection)
        else:
            legal.append((volley, band))
        if not (objections or field.has_dice or "mortar" in unit.figures):
            break  # All figures can fire, and no dice say that some held back.
    if not legal:
        rule, fact = objections[0] if objections else ("fire.target", f"{label(unit)} has nothing to fire with")
        field.refuse(rule, fact)
    if objections:
        legal.sort(key=lambda pair: -pair[0].dice * (7 - field.rules.number(_BANDS[pair[1]])))
    return legal


def _objection(field: Field, volley: Volley, span: int, band: int) -> tuple[str, str] | None:
    rules, shot = field.rules, field.shot
    if shot.moving and (band == 2 or set(volley.figures) & set(CREWS)):
        return "moving.limits", "this is long range" if band == 2 else f"{label(volley.unit)} would fire a heavy weapon"
    if volley.is_mortar and shot.mode == "op fire":
        return "mortar.no_op_fire", f"{label(volley.unit)} would fire its mortar"
    if volley.is_mortar and span < rules.number("mortar.least_range"):
        return "mortar.least_range", "the target is too near"
    if span > max(1, volley.range * rules.number("range.long_factor")):
        doubts = [entry for entry in volley.range_rules if rules.is_unconfirmed(entry)]
        fact = f"the target is out of range, {span} hexes from {volley.unit.place}, whose range value is {volley.range}"
        if span <= (volley.range + _unknown_height(field, volley)) * rules.number("range.long_factor"):
            field.doubt = f"It is in range from higher ground, and the terrain in {volley.unit.place} is not known."
        return next(iter(doubts), "range.long_factor"), fact
    return None


def _unknown_height(field: Field, volley: Volley) -> int:
    """What the firer may add to its range value, for all we know of its hex."""
    return 0 if field.ground.hexes[volley.unit.place].terrain else field.rules.number("range.height")


def _best(readings: Iterator[_Reading], rolled: int | None) -> _Reading:
    """The usual reading; or, where other dice were rolled, the firer's best one with so many."""
    usual = next(readings)
    if rolled is None or rolled == usual.black:
        return usual
    return min((r for r in readings if r.black == rolled), key=lambda reading: reading.band, default=usual)


def _spotter(field: Field, target: Unit) -> Unit | None:
    named = field.shot.spotter
    friends = [u for u in field.table.units if u.individual and u.place in field.ground.hexes and not field.is_enemy(u)]
    able = (u for u in friends if "fatigued" not in u.marks and (named is None or u.place in named.hexes))
    return next((unit for unit in able if not field.ground.sight(unit.place, target.place).blockers), None)


def _note_sight(field: Field, volley: Volley, target: Unit) -> None:
    sight = field.ground.sight(volley.unit.place, target.place)
    if sight.blockers and (spotter := _spotter(field, target)):
        field.reasons.append(field.rules.reason("mortar.spotter", text=f"{label(spotter)} spots"))
        sight = field.ground.sight(spotter.place, target.place)
    if sight.crosses_levels:
        field.reasons.append(field.rules.reason("sight.levels"))
    if not sight.is_checked:
        field.assumptions.append("The line of sight was not checked: the terrain on the way is not known.")


def _band(span: int, volley: Volley) -> int:
    return 0 if span <= 1 else 1 if span <= volley.range else 2


def _range(field: Field, reading: _Reading, target: Unit) -> tuple[list[Reason], int | None]:
    """The lines on range; and, where unconfirmed data sets the band, what the dice might need instead."""
    rules = field.rules
    spans = [field.ground.distance(volley.unit.place, target.place) for volley in reading.volleys]
    if reading.volleys[0].is_mortar:
        text = f"{counted(max(spans), 'hex', 'hexes')}: an area attack, hits on {needed(rules.number('mortar.hit_on'))}"
        return [rules.reason("mortar.hit_on", text=text)], None
    best = min(_band(span, volley) for span, volley in zip(spans, reading.volleys, strict=True))
    entry = _BANDS[reading.band]
    text = f"{counted(max(spans), 'hex', 'hexes')}: {rules.about(entry)}, hits on {needed(rules.number(entry))}"
    lines = [rules.reason(entry, text=text)]
    lines += [rules.reason("support.able")] if len(spans) > 1 else []
    if best != reading.band:
        is_known_case = flames(field, reading.volleys[0].unit, target)
        lines.append(rules.reason("range.worst_with_flamethrower" if is_known_case else "range.worst"))
        return lines, None if is_known_case else rules.number(_BANDS[best])
    is_doubtful = any(rules.is_unconfirmed(rule) for volley in reading.volleys for rule in volley.range_rules)
    is_doubtful |= reading.band == 2 and all(
        span <= volley.range + _unknown_height(field, volley)
        for span, volley in zip(spans, reading.volleys, strict=True)
    )
    return lines, rules.number(_BANDS[3 - reading.band]) if is_doubtful and reading.band else None

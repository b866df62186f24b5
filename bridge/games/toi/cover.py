"""The red dice: terrain, what stands in the hex, and armor."""

from collections.abc import Sequence
from typing import NamedTuple

from bridge.games.toi.field import Field
from bridge.model.actions import Reason
from bridge.model.rulebook import total
from bridge.model.table import Unit

_SHELTERS = ("pillbox", "entrenchment")


class Defense(NamedTuple):
    """The red dice of one unit, or of all defenders against an assault."""

    units: tuple[Unit, ...]
    reasons: tuple[Reason, ...]
    is_open: bool
    """The terrain is unknown, so it may be more."""
    thick_armor: bool = False

    @property
    def dice(self) -> int:
        return max(0, total(self.reasons))


def against_fire(field: Field, unit: Unit, *, flamed: bool) -> Defense:
    rules = field.rules
    lines, is_open = _of_hex(field, [unit])
    if unit.kind == "squad":
        friends = [other for other in field.table.at(unit.place) if other.side == unit.side]
        if field.shot.suppressive and field.has_officer(unit):
            lines.append(rules.reason("cover.officer", rules.number("cover.officer")))
        if field.shot.suppressive and (elites := unit.figures.count("elite")):
            lines.append(
                rules.reason("cover.elite", elites * rules.number("cover.elite"), "elites, against suppression")
            )
        if not field.shot.suppressive and any("medic" in other.marks for other in friends):
            lines.append(rules.reason("cover.medic", rules.number("cover.medic")))
    if flamed and total(lines) > 0:
        lines.append(rules.reason("special.flame_cover", -min(total(lines), rules.number("special.flame_cover"))))
    if unit.kind == "squad":
        return Defense((unit,), tuple(lines), is_open)
    armor = rules.number(f"units.{unit.kind}.armor")
    lines.append(rules.reason(f"units.{unit.kind}.armor", armor, f"{unit.kind} armor"))
    if armor and unit.marks & {"light damage", "heavy damage"}:
        entry = "cover.heavy_damage" if "heavy damage" in unit.marks else "cover.damage"
        lines.append(rules.reason(entry, -min(armor, rules.number(entry)), "damage"))
    is_thick = bool(rules[f"units.{unit.kind}.thick_armor"])
    return Defense((unit,), (*lines, *[rules.reason("special.thick_armor")] * is_thick), is_open, is_thick)


def against_assault(field: Field, units: Sequence[Unit]) -> Defense:
    lines, is_open = _of_hex(field, units)
    if any("medic" in unit.marks for unit in units):
        lines.append(field.rules.reason("cover.medic", field.rules.number("cover.medic")))
    return Defense(tuple(units), (*lines, field.rules.reason("assault.cover")), is_open)


def _of_hex(field: Field, units: Sequence[Unit]) -> tuple[list[Reason], bool]:
    rules, shot, place = field.rules, field.shot, units[0].place
    ground = field.ground.hexes[place]
    terrain = shot.terrain or ground.terrain
    lines = []
    if shot.cover is not None:
        lines.append(Reason(rule="terrain.declared", amount=shot.cover, text="cover, as declared"))
    elif terrain:
        lines.append(rules.reason(f"terrain.{terrain}.cover", rules.number(f"terrain.{terrain}.cover"), terrain))
        lines += [rules.reason("cover.hill", hill)] if ground.level and (hill := rules.number("cover.hill")) else []
    if ground.terrain and lines[0].amount != rules.number(f"terrain.{ground.terrain}.cover"):
        field.notes.append(f"The declared cover is used, though {place} is known as {ground.terrain}.")
    squads = [unit for unit in units if unit.kind == "squad"]
    there = field.features(place, shot.target)
    features = ["smoke"] * ("smoke" in there) + ["tank_trap"] * (bool(squads) and "tank trap" in there)
    for index, squad in enumerate(squads):
        said = shot.target.states if index == 0 else ()
        features += [shelter for shelter in _SHELTERS if shelter in (*squad.marks, *said)][:1]
    lines += [rules.reason(f"cover.{name}", rules.number(f"cover.{name}")) for name in features]
    return [*lines, *field.agreed("red")], shot.cover is None and not terrain

"""What is special to Op Fire: who may, how often, and at a unit that has moved on."""

from collections.abc import Sequence

from bridge.games.toi.combat import Combat
from bridge.games.toi.field import Field, fighters, label
from bridge.model.table import Move, SetState, Unit


def catch_the_mover(field: Field) -> str | None:
    """The mover may have been dragged on through the hex before the opponent could interrupt."""
    places = field.shot.target.hexes
    if any(field.is_enemy(unit) for place in places for unit in fighters(field.table, place)):
        return None
    distance = field.ground.distance
    for move in reversed(field.recent.moves):
        mover = field.table.find(move.unit) if isinstance(move, Move) else None
        if (
            isinstance(move, Move)
            and mover
            and field.is_enemy(mover)
            and {move.unit.place, move.to} <= field.ground.hexes.keys()
        ):
            start, end = move.unit.place, move.to
            for place in places:
                if distance(start, place) + distance(place, end) <= distance(start, end) + 1:
                    field.table = field.table.after([Move(unit=mover, to=place)])
                    field.notes.append(
                        f"The {mover.name} now in {mover.place} is fired at as it passes through {place}."
                    )
                    return mover.place
    return None


def check_op_fire(field: Field, firers: Sequence[Unit], target: Unit) -> None:
    field.reasons.append(field.rules.reason("op_fire.mode"))
    for unit in firers:
        if "op fire" in field.table.lacks:
            field.notes.append("The module shows no Op Fire mode, so that was not checked.")
        elif "op fire" not in unit.marks:
            field.refuse("op_fire.mode", f"{label(unit)} is not in Op Fire mode")
    tokens = (change for change in field.recent.changes if isinstance(change, SetState))
    is_refreshed = any(change.off == "fatigued" and change.unit.key == target.key for change in tokens)
    for earlier in () if is_refreshed else reversed(field.recent.actions):
        if not (
            isinstance(earlier, Combat) and earlier.shot.mode == "op fire" and earlier.targets[0].key == target.key
        ):
            break
        # Leaving a fortification draws fire too, with no move that the table shows.
        is_fortified = any(field.table.at(target.place, name) for name in ("entrenchment", "pillbox"))
        if earlier.places[-1] == target.place and not is_fortified:
            field.refuse("op_fire.once", f"{label(target)} was already fired at in this hex")
        for unit in firers:
            if any(unit.key == other.key for other in earlier.firers):
                field.refuse("op_fire.once", f"{label(unit)} already fired at it in this move")

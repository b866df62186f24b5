"""A legal fire or assault, with its dice counted."""

from collections.abc import Sequence

from pydantic import SkipValidation

from bridge.games.toi.cover import Defense
from bridge.games.toi.declarations import Shot
from bridge.games.toi.field import Field
from bridge.model.actions import Action, Pool, Reason
from bridge.model.rulebook import total
from bridge.model.table import Unit, figure_name
from bridge.text.words import counted, listing


class Combat(Action):
    shot: Shot
    firers: tuple[Unit, ...]
    """The lead first."""
    defenses: SkipValidation[tuple[Defense, ...]]
    stay_fresh: frozenset[str] = frozenset()
    other_hit_on: int | None = None
    """Where the range value is unconfirmed, what the dice would need were it off by a band."""
    moved_on_to: str | None = None
    """Where the target of Op Fire has been dragged since."""

    @property
    def targets(self) -> list[Unit]:
        return [unit for defense in self.defenses for unit in defense.units]


def as_rolled(field: Field, lines: Sequence[Reason], rolled: int, what: str, *, is_open: bool = False) -> list[Reason]:
    """The lines of a pool, made to come to the dice that were rolled, if anything leaves room for that."""
    due = max(0, total(lines))
    if rolled == due:
        return list(lines)
    if is_open and rolled > due:
        return [Reason(rule="terrain.rolled", amount=rolled - due, text="cover, going by the red dice"), *lines]
    doubts = [line.rule for line in lines if line.evidence == "unconfirmed"]
    if not doubts:
        field.doubt = _unseen_figures(field) or field.unknown_side
        dice = counted(rolled, f"{what} die", f"{what} dice")
        field.refuse("fire.dice", f"{dice} rolled, where {due} {'is' if due == 1 else 'are'} due")
    field.stretch = f"{rolled} {what} dice were rolled where we count {due}; our figure is unconfirmed, so they stand."
    return [*lines, Reason(rule="dice.as_rolled", amount=rolled - due, evidence="unconfirmed", text="as rolled")]


def _unseen_figures(field: Field) -> str | None:
    """Every module has all sorts of figure, so one that we miss may stand there unread, and bring its dice."""
    unseen = [figure for figure in field.rules.under("figures") if figure_name(figure) in field.table.lacks]
    return f"We find no figure for {listing(unseen)} in the module, so a squad may be misread." if unseen else None


def mind_sides(field: Field, units: Sequence[Unit]) -> None:
    """Some figures are stronger on one side."""
    for place, figure in [(unit.place, figure) for unit in units if unit.side is None for figure in unit.figures]:
        if any(column.endswith("_at_infantry") for column in field.rules.under(f"figures.{figure}")):
            field.unknown_side = f"The {figure} in {place} does not show whose it is, so its dice may be misread."
            field.notes.append(field.unknown_side)


def counted_defense(field: Field, defense: Defense, rolled: int) -> Defense:
    """`rolled` is 0 while red dice are still to come."""
    if not rolled:
        return defense
    if rolled == field.shot.cover and rolled < defense.dice:
        # The player's figure may have had the entrenchment or armor in it already.
        return defense._replace(
            reasons=(Reason(rule="terrain.declared", amount=rolled, text="all cover, as declared"),)
        )
    lines = as_rolled(field, defense.reasons, rolled, "red", is_open=defense.is_open)
    return defense._replace(reasons=tuple(lines), is_open=False)


def red_pool(field: Field, defense: Defense, name: str = "red") -> Pool:
    place = defense.units[0].place
    if any(line.rule == "terrain.rolled" for line in defense.reasons) or defense.is_open:
        field.assumptions.append(f"The cover in {place} was not checked: its terrain is not known.")
    if defense.is_open:
        field.tips.append(f'The terrain in {place} is not known, so it gives no cover; "cover 2" says otherwise.')
    return Pool(name=name, colour="red", count=defense.dice, is_open=defense.is_open)


def numbers(pools: Sequence[Pool], hit_on: int) -> str:
    return ", ".join([*(f"{pool.count} {pool.name}" for pool in pools), f"hits on {needed(hit_on)}"])


def in_pool(lines: Sequence[Reason], name: str) -> list[Reason]:
    return [line.but(pool=name) for line in lines]


def needed(face: int) -> str:
    return str(face) if face == 6 else f"{face}+"

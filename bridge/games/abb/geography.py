"""Which spaces touch, and which a Train can reach."""

from bridge.model.rulebook import Rulebook
from bridge.model.table import Table
from bridge.model.vocabulary import border

RAILWAYS = ("map.railways", "map.disputed_railways")
BORDERS = ("map.railways", "map.roads", "map.disputed_railways", "map.disputed_roads")


def neighbours(rules: Rulebook, space: str, links: tuple[str, ...] = BORDERS) -> dict[str, str]:
    """The spaces next to `space`, each with the rule entry that says so."""
    found: dict[str, str] = {}
    for entry in links:
        for one, other in rules[entry]:
            if space in (one, other):
                found.setdefault(other if one == space else one, entry)
    return found


def is_sabotaged(table: Table, one: str, other: str) -> bool:
    return bool(table.at(border(one, other), "Sabotage"))


def open_railways(rules: Rulebook, table: Table, space: str) -> list[str]:
    return [other for other in neighbours(rules, space, RAILWAYS) if not is_sabotaged(table, space, other)]

"""What players do at the table, as lines for the engine probe."""

import itertools
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple


class Spot(NamedTuple):
    map: str
    x: int
    y: int
    location: str = ""  # what VASSAL must call it; not checked when empty

    @property
    def point(self) -> tuple[int, int]:
        return self.x, self.y

    def shifted(self, dx: int, dy: int) -> "Spot":
        return self._replace(x=self.x + dx, y=self.y + dy)


class Script:
    """One telling of a case: the set-up, then what the pending log holds, then the moves that finish it."""

    def __init__(self, sides: Mapping[str, str], names: Mapping[str, str], misplay: bool) -> None:
        self.names, self.misplay = names, misplay
        self.setup: list[str] = []
        self.declared: list[str] = []
        self.moves: list[str] = []
        self.lines = self.setup
        self.aliases = (f"piece-{number}" for number in itertools.count())
        self.players = dict(zip(sides, ("One", "Two"), strict=True))
        for side, shown in sides.items():
            self.become(side)
            self.do("side", shown)

    def do(self, *words: object) -> None:
        self.lines.append(" | ".join(map(str, words)))

    def become(self, side: str) -> None:
        self.do("player", f"Player {self.players[side]}", f"hunter2-{self.players[side].lower()}")

    def begin(self, side: str) -> None:
        self.become(side)
        self.lines = self.declared
        self.become(side)

    def end_of_pending(self) -> None:
        self.lines = self.moves

    def say(self, text: str) -> None:
        """Places in braces take the module's own names."""
        self.do("chat", text.format_map(self.names))

    def drag(self, piece: str, to: Spot) -> None:
        self.do("move", piece, to.map, to.x, to.y)
        self.expect(piece, to)

    def expect(self, piece: str, at: Spot) -> None:
        if at.location:
            self.do("expect", piece, at.location)

    def newest(self) -> str:
        alias = next(self.aliases)
        self.do("name", alias, "newest")
        return alias


@dataclass
class Case:
    name: str
    play: Callable[[Any], None]
    facts: dict[str, object] = field(default_factory=dict)


def case(status: str = "resolved", **facts: object) -> Callable[[Callable[[Any], None]], Case]:
    """The keywords are the case's entry in cases.json."""
    return lambda play: Case(play.__name__.replace("_", "-"), play, {"status": status, **facts})

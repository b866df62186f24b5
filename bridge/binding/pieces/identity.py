"""What a piece is, in a game's words."""

from typing import Literal, NamedTuple


class Identity(NamedTuple):
    role: Literal["unit", "figure", "token", "tile", "track", "scenery", "unknown"]
    kind: str = ""
    """Of a unit, a figure or a track."""
    side: str | None = None
    marks: frozenset[str] = frozenset()
    """Of a unit or a token; a tile's terrain."""
    figures: tuple[str, ...] | None = None
    """None where the piece has no slots."""
    value: int | None = None
    """The number that a track's marker shows by a layer."""
    is_sure: bool = True
    amount: int = 1
    """How many like units or figures a numbered counter stands for."""

    def __str__(self) -> str:
        if self.role in ("scenery", "unknown"):
            return self.role
        if self.role == "track":
            return self.kind
        return " ".join(filter(None, (self.side, self.kind, *sorted(self.marks))))

    def is_like(self, other: "Identity") -> bool:
        """Whether the two would share a pile."""
        is_same = (self.role, self.kind, self.side) == (other.role, other.kind, other.side)
        return is_same and (self.role != "token" or self.marks == other.marks)


SCENERY = Identity("scenery")
UNKNOWN = Identity("unknown")

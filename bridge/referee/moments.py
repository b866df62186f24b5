"""What was said, rolled and changed at one step. An action claims its share by becoming the `owner`."""

from dataclasses import dataclass, field
from pathlib import Path

from bridge.model.actions import Choice, Declaration, NearMiss
from bridge.model.table import Change, Table


@dataclass(slots=True, eq=False)
class Die:
    face: int
    colour: str | None
    at: int
    click: int
    """The same for dice that were rolled together."""
    is_typed: bool = False
    owner: object = None


@dataclass(slots=True, eq=False)
class Said:
    meaning: Declaration | Choice | NearMiss
    text: str
    at: int
    is_given: bool = False
    """With --declare, not in the chat."""
    owner: object = None


@dataclass(slots=True, eq=False)
class Seen:
    """The smallest change: one piece, one mark, one point of a track."""

    change: Change
    at: int
    handles: frozenset[str] = frozenset()
    """The pieces and properties that showed it."""
    owner: object = None


@dataclass(slots=True, eq=False)
class Moment:
    path: Path
    leg: int
    index: int
    """In the log's record."""
    step: int
    table: Table
    """After it."""
    player: str | None = None
    said: list[Said] = field(default_factory=list)
    dice: list[Die] = field(default_factory=list)
    seen: list[Seen] = field(default_factory=list)
    is_aside: bool = False
    """Talk of other business, or a move of something that is not on our table, such as a card."""
    is_banter: bool = False
    is_remark: bool = False
    is_gap: bool = False
    """It stands for what differs between two logs."""

    def release(self) -> None:
        """Drops every claim, for another hearing."""
        claimed: list[Said | Die | Seen] = [*self.said, *self.dice, *self.seen]
        for part in claimed:
            part.owner = None

"""A step in the game's words: what was said, rolled and changed on the table. Nothing here changes once made."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from bridge.model.actions import Declaration
from bridge.model.records import record
from bridge.model.speech import Intent, Meaning
from bridge.model.table import Change, Table
from bridge.referee.frozen import Frozen


class When(NamedTuple):
    at: int
    """Counts the moments of the game."""
    turn: int
    """Counts its logs."""
    round: int
    path: Path
    entry: int
    """The step's index in the log's record; -1 before the first."""
    step: int
    player: str | None = None
    declared: int = 0
    """The declarations of this turn so far."""
    stirred: int = 0
    """The moments of this turn so far with talk or a change."""
    business: str | None = None
    """The line that named the card, event or other command that is under way."""
    is_gap: bool = False
    """It stands for what differs between two logs."""

    def has_declaration_since(self, earlier: "When") -> bool:
        """In this turn."""
        return self.declared != (earlier.declared if self.turn == earlier.turn else 0)


@record
class Die:
    face: int
    colour: str | None
    when: When
    key: int
    """Tells it from every other die and line of the game."""
    click: int
    """The same for dice that were rolled together."""
    is_typed: bool = False
    is_given: bool = False
    """With --dice, not in the chat."""


@record
class Said:
    meaning: Meaning
    text: str
    when: When
    key: int
    is_given: bool = False
    """With --declare, not in the chat."""

    @property
    def intent(self) -> Intent:
        assert isinstance(self.meaning, Intent)
        return self.meaning

    @property
    def likeliest(self) -> Declaration:
        return self.intent.readings[0]


@record
class Seen:
    """The smallest change: one piece, one mark, one point of a track."""

    change: Change
    when: When
    before: Change | None = None
    after: Change | None = None
    """Around a track's change, the nearest changes of pieces with no word or roll in between."""


@record
class Moment(Frozen):
    when: When
    table: Table
    """After it."""
    said: tuple[Said, ...] = ()
    dice: tuple[Die, ...] = ()
    seen: tuple[Seen, ...] = ()
    odd_rolls: int = 0
    """Rolls of other dice than the game's."""
    has_talk: bool = False
    """Words that mean nothing to us."""
    moves_scenery: bool = False
    is_remark: bool = False
    """A step of an overlay."""
    unseen: tuple[tuple[str, str], ...] = ()
    """The place and name of each piece that changed in a way that our table may not show."""
    lots: Sequence[str] = ()
    """What chance may have set, and we cannot read as dice."""

    @property
    def declarations(self) -> list[Said]:
        return [said for said in self.said if isinstance(said.meaning, Intent)] if self.said else []

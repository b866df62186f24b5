"""What one step says, rolls and changes, and whose it is."""

import html
from typing import NamedTuple

from bridge.events import prefixes
from bridge.events.facts import Change, DeckFact, DeckKey
from bridge.events.typed_dice import Handful
from bridge.model.records import record
from bridge.model.table import Table
from parsers import Position
from parsers.dice import Roll
from parsers.piece import Stack
from parsers.tokens import split


class Line(NamedTuple):
    """A player's words."""

    text: str
    dice: tuple[Handful, ...]
    """Where the line is typed dice."""
    is_given: bool = False
    """On the command line, not in the chat."""


class Draw(NamedTuple):
    deck: str
    picked: bool
    """From inside a deck that has "Draw specific cards", so perhaps by choice."""


@record
class StepEvents:
    index: int
    """In the log's record."""
    number: int
    identity: int | None
    """The same in every log that repeats the step. None where nothing is said, rolled or changed."""
    changes: list[Change]
    reaches: int
    """The fingerprint of the position after it."""
    table: Table | None
    """After it, where we know the game."""
    player: str | None
    side: str | None
    lines: tuple[Line, ...]
    rolls: list[Roll]
    lots: list[str]
    """What it changed that chance may have set."""
    imitates_roll: bool
    draw: Draw | None
    moves_scenery: bool
    """It moves a piece that is not on our table, such as a card."""
    unseen: tuple[tuple[str, str], ...]
    """The place and name of each piece that it changes in a way that our table may not show."""
    is_remark: bool
    """It holds an overlay's words."""
    advised: bool
    """An overlay's step: it follows our remark, and no player has acted since."""
    is_seam: bool
    carried: tuple[tuple[str, str], ...]
    """The kind and message of each finding that a joined replay tells of its logs."""
    undone: bool
    is_undo: bool
    undoes: int | None
    """An index in the record."""

    @property
    def key(self) -> tuple[int | None, int]:
        """This step, in this position."""
        return self.identity, self.reaches

    @property
    def stands(self) -> bool:
        return not (self.undone or self.is_undo)

    @property
    def typed_dice(self) -> str:
        return " / ".join([str(handful) for line in self.lines for handful in line.dice])

    @property
    def has_dice(self) -> bool:
        return bool(self.rolls or self.typed_dice)

    @property
    def matters(self) -> bool:
        return self.has_dice or (bool(self.changes) and self.stands)


def given_lines(chat: list[str]) -> list[str]:
    return [html.unescape(line.removeprefix(prefixes.GIVEN)) for line in chat if line.startswith(prefixes.GIVEN)]


def carried_findings(chat: list[str]) -> tuple[tuple[str, str], ...]:
    return tuple((found[1], html.unescape(found[2])) for found in map(prefixes.CARRIED_FINDING.match, chat) if found)


def draw_in(changes: list[Change], position: Position) -> Draw | None:
    """A card that came from a face-down deck to where someone can look at it."""
    for key, old, new in changes:
        if not (isinstance(key, DeckKey) and isinstance(old, DeckFact) and old.face_down):
            continue
        cards = [position.pieces[card] for card in old.cards if card in position.pieces]
        left = set(new.cards if isinstance(new, DeckFact) else ())
        drawn = [card for card in cards if card.id not in left and not (card.stack and card.stack.face_down)]
        # A pile of like counters has nothing to give away.
        if drawn and len({(card.type, card.slot_id) for card in cards}) > 1:
            may_pick = any(stack.deck == key.name and _lets_players_pick(stack) for stack in position.decks.values())
            return Draw(key.name, picked=may_pick and drawn != cards[-len(drawn) :])
    return None


def _lets_players_pick(deck: Stack) -> bool:
    return split(deck.type, ";")[8:9] == ["true"]

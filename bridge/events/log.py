"""The little that we keep of each file, so that a long game is never in memory at once."""

import re
import sys
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from bridge.events import prefixes
from bridge.events.facts import (
    Change,
    DeckFact,
    DeckKey,
    Meaning,
    PieceFact,
    changes_between,
    fingerprint,
    meaning_of,
    play,
    shift,
)
from bridge.local.modules import mismatch
from parsers import Log, Module, Piece, Position, Step, Talk, read_talk
from parsers.collector import paused
from parsers.commands import MovePiece, ShowDice
from parsers.dice import Roll, imitates_roll, read_rolls
from parsers.piece import Stack
from parsers.tokens import split

_TYPED_DICE = re.compile(r"\s*dic?e\b[\s:=]*((?:black|red|[\d\s,/])*\d)\W*(?:\(.*\))?", re.IGNORECASE)


@dataclass(slots=True, frozen=True)
class Draw:
    deck: str
    picked: bool
    """From inside a deck that has "Draw specific cards", so perhaps by choice."""


@dataclass(slots=True, eq=False)
class Deed:
    """A step in which something is said, rolled or changed."""

    index: int
    number: int
    identity: int
    """The same in every log that repeats the step."""
    changes: list[Change]
    reaches: int
    """The fingerprint of the position after it."""
    player: str | None
    rolls: list[Roll]
    typed_dice: str | None
    imitates_roll: bool
    draw: Draw | None
    advised: bool
    """An overlay's step: it follows our remark, and no player has acted since."""
    joins_logs: bool
    undone: bool
    is_undo: bool
    undoes: int | None
    """An index in the record."""

    @property
    def key(self) -> tuple[int, int]:
        """This step, in this position."""
        return self.identity, self.reaches

    @property
    def has_dice(self) -> bool:
        return bool(self.rolls or self.typed_dice)

    @property
    def matters(self) -> bool:
        return self.has_dice or (bool(self.changes) and not self.undone and not self.is_undo)


@dataclass(slots=True, eq=False)
class Summary:
    path: Path
    module: Module | None
    module_name: str | None
    version: str | None
    mismatch: str | None
    saved_at: float
    length: int
    """Of the record."""
    start: Meaning = field(repr=False)
    starts_at: int
    deeds: list[Deed] = field(repr=False)
    is_joined: bool
    oddities: set[str]
    owners: set[str | None] = field(repr=False)
    """The passwords at work in the file. Only a file with a new one is searched for all its secrets."""

    def fingerprint_after(self, count: int) -> int:
        return self.deeds[count - 1].reaches if count else self.starts_at

    def index_after(self, count: int) -> int:
        """How much of the record is played with the first `count` deeds."""
        return self.deeds[count - 1].index + 1 if count else 0


@paused()
def summarize(log: Log, module: Module | None) -> Summary:
    position = log.saved_position(module)
    start = meaning_of(position)
    starts_at = fingerprint(start.items())
    deeds = _deeds(log, position, dict(start), starts_at)
    return Summary(
        path=log.path,
        module=module,
        module_name=log.module_name,
        version=log.module_version,
        mismatch=mismatch(log, module) if module else None,
        saved_at=log.saved_at or 0,
        length=len(log.record),
        start=start,
        starts_at=starts_at,
        deeds=deeds,
        is_joined=any(line.startswith(prefixes.SEAM) for step in log.record for line in step.chat),
        oddities=position.oddities,
        owners=_owners(log, position),
    )


def _owners(log: Log, position: Position) -> set[str | None]:
    moves = (command for step in log.record for command in step.commands if isinstance(command, MovePiece))
    hiding = (owner for piece in position.pieces.values() for owner in _hidden_by(sys.intern(piece.type), piece.head))
    return {None, *(player.password for player in position.players), *(move.password for move in moves), *hiding}


@lru_cache(maxsize=2048)
def _hidden_by(piece_type: str, head: str) -> tuple[str | None, str | None]:
    piece = Piece.loose(piece_type, head + "null;0;0")
    return piece.owner("obs"), piece.owner("hide")


def _deeds(log: Log, position: Position, meaning: Meaning, reaches: int) -> list[Deed]:
    deeds: list[Deed] = []
    indexes = {step: index for index, step in enumerate(log.record)}
    advised = False
    for step, index in indexes.items():
        changes = play(step.commands, position, meaning)
        if index == len(indexes) - 1:
            # Whatever a command did to pieces that it does not name, the end must be exact.
            changes += changes_between(meaning, meaning_of(position))
        chat = step.chat
        lines = tuple(line for line in chat if not line.startswith(prefixes.ANY) or line.startswith(prefixes.GIVEN))
        shown = tuple((c.button, *c.faces) for c in step.commands if isinstance(c, ShowDice))
        rolls = read_rolls(step, position.module) if lines or shown or changes else []
        talks = [talk for line in lines if (talk := read_talk(line, position.players))]
        player = next(filter(None, [*(t.speaker for t in talks), *(r.player for r in rolls)]), None)
        player = player or _mover(step, position)
        advised = any(line.startswith(prefixes.OVERLAY) for line in chat) or (advised and not player and not rolls)
        if not (changes or lines or shown):
            continue
        reaches += shift(changes)
        identity = hash((lines, shown, _gist(changes)))
        if shown and not lines and (whole := _played_again(step, deeds, log)):
            identity, rolls, player = whole.identity, whole.rolls, whole.player
        deeds.append(
            Deed(
                index=index,
                number=step.number,
                identity=identity,
                changes=changes,
                reaches=reaches,
                player=player,
                rolls=rolls,
                typed_dice=_typed_dice(lines, talks),
                imitates_roll=bool(talks) and any(imitates_roll(line, position.module) for line in lines),
                draw=_draw(changes, position),
                advised=advised,
                joins_logs=any(line.startswith(prefixes.SEAM) for line in chat),
                undone=step.undone,
                is_undo=step.is_undo,
                undoes=indexes[step.undoes] if step.undoes else None,
            )
        )
    return deeds


def _typed_dice(lines: Iterable[str], talks: list[Talk]) -> str | None:
    given = (line.removeprefix(prefixes.GIVEN) for line in lines if line.startswith(prefixes.GIVEN))
    matches = (_TYPED_DICE.fullmatch(text[:300]) for text in (*(talk.text for talk in talks), *given))
    return next((match[1].strip() for match in matches if match), None)


def _played_again(step: Step, deeds: list[Deed], log: Log) -> Deed | None:
    """Of a step that is replayed, undone and replayed again, VASSAL writes only the first command the second time."""
    return next((d for d in reversed(deeds) if d.undone and log.record[d.index].commands[:1] == step.commands), None)


def _gist(changes: list[Change]) -> frozenset[object]:
    """Where things end up. What else is true of them may differ between two logs that hold the same step."""
    return frozenset(
        (key, new.map, new.point, frozenset(new.states) - frozenset(old.states if isinstance(old, PieceFact) else ()))
        if isinstance(new, PieceFact)
        else (key, new)
        for key, old, new in changes
    )


def _mover(step: Step, position: Position) -> str | None:
    """Only a move says whose it is, by password. An undo repeats the password of the move that it takes back."""
    used = {command.password for command in step.commands if isinstance(command, MovePiece)} - {""}
    names = {player.name for player in position.players if player.password in used}
    return names.pop() if len(names) == 1 and not step.is_undo else None


def _draw(changes: list[Change], position: Position) -> Draw | None:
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

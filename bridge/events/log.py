"""One log read into events. They are all that we keep of it, so that a long game is never in memory at once."""

import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import field, replace
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from bridge.binding.binding import Binding
from bridge.binding.table.grouping import Known
from bridge.binding.table.reader import TableReader
from bridge.events import prefixes
from bridge.events.facts import (
    Change,
    Meaning,
    PieceFact,
    changes_between,
    fingerprint,
    is_turned,
    meaning_of,
    play,
    shift,
)
from bridge.events.rolls import RollReader
from bridge.events.speakers import speaker
from bridge.events.steps import Line, StepEvents, carried_findings, draw_in, given_lines
from bridge.events.typed_dice import typed_dice
from bridge.model.records import record
from bridge.model.table import Table
from parsers import Log, Module, Piece, Position, Step, read_talk
from parsers.collector import paused
from parsers.commands import MovePiece, SetBoards, ShowDice
from parsers.dice import imitates_roll
from parsers.passwords import in_commands, owners


@record
class LogEvents:
    path: Path
    reopen: Callable[[], Log] = field(repr=False)
    """For the rare look at whole positions."""
    module: Module | None
    module_name: str | None
    version: str | None
    saved_at: float
    start: Meaning = field(repr=False)
    starts_at: int
    table: Table | None = field(repr=False)
    """At the start, where we know the game."""
    steps: list[StepEvents] = field(repr=False)
    played: list[StepEvents] = field(repr=False)
    """The steps in which something is said, rolled or changed."""
    parts: dict[str, list[Known]] = field(repr=False)
    """By a unit's key, its pieces as they last were."""
    ids: dict[str, set[str]] = field(repr=False)
    """By a unit's key or a track's name, all the pieces that showed it at the start or the end."""
    is_joined: bool
    oddities: set[str]
    unfollowed: set[str]
    """The chance in the module that no log shows."""
    passwords: set[str] = field(repr=False)

    def fingerprint_after(self, count: int) -> int:
        return self.played[count - 1].reaches if count else self.starts_at

    def index_after(self, count: int) -> int:
        """How much of the record it takes to have `count` steps of `played`."""
        return self.played[count - 1].index + 1 if count else 0

    def position_before(self, index: int) -> Position:
        log = self.reopen()
        position = log.saved_position(self.module)
        position.play(command for step in log.record[:index] for command in step.commands)
        return position

    def positions_around(self, indexes: Sequence[int]) -> Iterator[tuple[Position, Position]]:
        """Before and after each of these steps, in rising order. A pair holds only until the next is asked for."""
        if indexes:
            log = self.reopen()
            before, after = log.saved_position(self.module), log.saved_position(self.module)
            for index, step in enumerate(log.record[: indexes[-1] + 1]):
                after.play(step.commands)
                yield from [(before, after)] if index in indexes else []
                before.play(step.commands)


class LogPart(NamedTuple):
    """`file.steps[first:last]`."""

    file: LogEvents
    first: int
    last: int


def read_line(text: str, binding: Binding | None, *, is_given: bool = False) -> Line:
    dice = typed_dice(text, binding.vocabulary.die_sides, binding.vocabulary.dice) if binding else typed_dice(text)
    return Line(text, dice, is_given)


@paused()
def read_events(
    log: Log, module: Module | None, binding: Binding | None = None, reopen: Callable[[], Log] | None = None
) -> LogEvents:
    """With a binding, each step has its table. Without `reopen`, the log stays in memory."""
    return LogReader(log, module, binding, reopen).catch_up()


@lru_cache(maxsize=2048)
def _owners(piece_type: str, head: str) -> list[str]:
    return owners(Piece.loose(piece_type, head + "null;0;0"))


class LogReader:
    """Reads each step once, also of a log that is still growing."""

    def __init__(
        self, log: Log, module: Module | None, binding: Binding | None, reopen: Callable[[], Log] | None = None
    ) -> None:
        self._log, self._binding, self._reopen = log, binding, reopen or (lambda: log)
        self.position = log.saved_position(module)
        self.tables = TableReader(binding, self.position) if binding else None
        self._rolls = RollReader(self.position, binding.vocabulary.die_sides if binding else None)
        self._start = meaning_of(self.position)
        self._meaning = dict(self._start)
        self._starts_at = self._reaches = fingerprint(self._start.items())
        self._table = self.tables.table if self.tables else None
        self._ids = dict(self._named_pieces())
        pieces = self.position.pieces.values()
        self._passwords = {owner for piece in pieces for owner in _owners(sys.intern(piece.type), piece.head)}
        self._indexes: dict[Step, int] = {}
        self._steps: list[StepEvents] = []

    def catch_up(self) -> LogEvents:
        log, read = self._log, len(self._steps)
        for index, step in enumerate(log.record[read:], read):
            self._indexes[step] = index
            self._read(index, step)
        if read and any(step.is_undo for step in log.record[read:]):
            pairs = zip(self._steps, log.record, strict=True)
            self._steps = [old if old.undone == new.undone else replace(old, undone=new.undone) for old, new in pairs]
        for name, later in self._named_pieces():
            self._ids.setdefault(name, set()).update(later)
        self._passwords |= in_commands(log.record[read:], self.position)
        return LogEvents(
            path=log.path,
            reopen=self._reopen,
            module=self.position.module,
            module_name=log.module_name,
            version=log.module_version,
            saved_at=log.saved_at or 0,
            start=self._start,
            starts_at=self._starts_at,
            table=self._table,
            steps=list(self._steps),
            played=[step for step in self._steps if step.identity is not None],
            parts=self.tables.parts if self.tables else {},
            ids=self._ids,
            is_joined=any(step.is_seam for step in self._steps),
            oddities=self.position.oddities,
            unfollowed=self._rolls.unfollowed,
            passwords=self._passwords,
        )

    def _named_pieces(self) -> Iterator[tuple[str, set[str]]]:
        if self.tables:
            yield from ((key, {piece.id for piece, _ in parts}) for key, parts in self.tables.parts.items())
            yield from ((track, {piece.id}) for track, (piece, _) in self.tables.markers.items())

    def _read(self, index: int, step: Step) -> None:
        position, binding, kinds = self.position, self._binding, set(map(type, step.commands))
        changes, touched = play(step.commands, position, self._meaning)
        if step is self._log.record[-1]:
            # Whatever a command did to pieces that it does not name, the end must be exact.
            changes += changes_between(self._meaning, meaning_of(position))
        self._reaches += shift(changes)
        before = self.tables.table if self.tables else None
        if binding and SetBoards in kinds:
            self.tables = TableReader(binding, position)
        elif self.tables and (changes or touched):
            unnamed = [key for key, _, _ in changes if isinstance(key, str) and key not in touched]
            self.tables.update([*touched, *unnamed])
        ours = [line for line in step.chat if line.startswith(prefixes.ANY)] if step.chat else []
        said = tuple([s for s in step.chat if s not in ours or s.startswith(prefixes.GIVEN)] if ours else step.chat)
        shown = tuple([(c.button, *c.faces) for c in step.commands if isinstance(c, ShowDice)])
        rolls, lots = self._rolls.read(step)
        silent = () if said or shown or not rolls else tuple(roll.shown for roll in rolls)
        identity = hash((said, shown or silent, _gist(changes))) if changes or said or shown or silent else None
        talks = [talk for line in said if (talk := read_talk(line, position.players))]
        player, side = speaker(step, position, talks, rolls)
        if shown and not said and (whole := self._played_again(step)):
            identity, rolls, player, side = whole.identity, whole.rolls, whole.player, whole.side
        is_remark = bool(ours) and any(line.startswith(prefixes.OVERLAY) for line in ours)
        lines = [read_line(talk.text, binding) for talk in talks] if talks else []
        lines += [read_line(text, binding, is_given=True) for text in given_lines(ours)] if ours else []
        events = StepEvents(
            index=index,
            number=step.number,
            identity=identity,
            changes=changes,
            reaches=self._reaches,
            table=self.tables.table if self.tables else None,
            player=player,
            side=side,
            lines=tuple(lines),
            rolls=rolls,
            lots=lots,
            imitates_roll=bool(talks) and any(imitates_roll(line, position.module) for line in said),
            draw=draw_in(changes, position),
            moves_scenery=MovePiece in kinds and self._moves_scenery(step),
            unseen=self._unseen(changes, before) if changes else (),
            is_remark=is_remark,
            advised=is_remark or (bool(self._steps) and self._steps[-1].advised and not player and not rolls),
            is_seam=bool(ours) and any(line.startswith(prefixes.SEAM) for line in ours),
            carried=carried_findings(ours) if ours else (),
            undone=step.undone,
            is_undo=step.is_undo,
            undoes=self._indexes[step.undoes] if step.undoes else None,
        )
        self._steps.append(events)

    def _moves_scenery(self, step: Step) -> bool:
        moved = (self.position.pieces.get(c.id) for c in step.commands if isinstance(c, MovePiece))
        return any(self._binding and p and self._binding.identify(p).role in ("scenery", "unknown") for p in moved)

    def _unseen(self, changes: list[Change], before: Table | None) -> tuple[tuple[str, str], ...]:
        """By place and name, the pieces that changed in a way that the table does not show."""
        if self.tables is None or before is None:
            return ()
        table = self.tables.table
        is_doubted = table.unknown or table.guessed
        unread = [found for key, _, _ in changes for found in self.tables.unread(str(key))] if is_doubted else []
        turned = [str(key) for key, old, new in changes if is_turned(old, new)]
        unshown = map(self.tables.unit_named, turned) if turned and before.units == table.units else ()
        return (*unread, *filter(None, unshown))

    def _played_again(self, step: Step) -> StepEvents | None:
        """Of a step that is replayed, undone and replayed, VASSAL writes only the first command the second time."""
        undone = (earlier for earlier in reversed(self._steps) if earlier.undone)
        return next((e for e in undone if self._log.record[e.index].commands[:1] == step.commands), None)


def _gist(changes: list[Change]) -> frozenset[object]:
    """Where things end up. What else is true of them may differ between two logs that hold the same step."""
    return frozenset(
        (key, new.map, new.point, frozenset(new.states) - frozenset(old.states if isinstance(old, PieceFact) else ()))
        if isinstance(new, PieceFact)
        else (key, new)
        for key, old, new in changes
    )

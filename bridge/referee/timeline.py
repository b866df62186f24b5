"""A game's logs as one run of moments: what was said, rolled and changed on the table at each step."""

import html
import re
from collections.abc import Iterable
from pathlib import Path

from bridge.binding.binding import Binding
from bridge.binding.table_reader import Reading, read
from bridge.events import prefixes
from bridge.events.secrets import Secrets
from bridge.events.typed_dice import typed_dice
from bridge.model.actions import Choice, Declaration, NearMiss
from bridge.model.differences import differences
from bridge.model.game import AnyGame
from bridge.model.table import AVAILABLE, Change, Move, SetTrack, Table, Unit
from bridge.referee.moments import Die, Moment, Said, Seen
from bridge.text.words import words
from parsers import Log, Piece, Position, Step, read_talk
from parsers.commands import Chat, MovePiece, ShowDice
from parsers.dice import read_rolls


class Timeline:
    def __init__(self, binding: Binding, game: AnyGame) -> None:
        self._binding, self._game = binding, game
        self.moments: list[Moment] = []
        self.departed: dict[str, list[Piece]] = {}
        """The pieces of each eliminated unit as they last were, should it have to be put back."""
        self.secrets = Secrets()
        self.notes: list[str] = []
        self._reading: Reading | None = None
        self._gone: dict[str, Unit] = {}
        self._aliases: dict[str, str] = {}
        self._side: str | None = None
        self._clicks = 0

    def add(self, log: Log, first: int, last: int) -> None:
        """Add the steps `log.record[first:last]`."""
        position = log.saved_position(self._binding.module)
        self.secrets.learn(log, position)
        for step in log.record[:first]:
            position.play(step.commands)
        start = self._open(log.path, self.moments[-1].leg if self.moments else -1, first - 1, 0, position)
        # A log that repeats the one before and goes on, as an overlay does, is the same log to us.
        start.is_gap = first == 0 or bool(start.seen) or start.leg < 0
        leg = start.leg = start.leg + start.is_gap
        self._side = None if start.is_gap else self._side
        for index, step in enumerate(log.record[first:last], first):
            position.play(step.commands)
            if step.stands:
                self._step(log.path, leg, index, step, position)
            elif step.undone and read_rolls(step, self._binding.module):
                self.notes.append(f"The roll at step {step.number} of {log.path.name} was undone, and does not count.")
        self.notes += sorted(position.oddities - {*self.notes})

    def give(self, text: str) -> bool:
        """Add a line as if it had been typed at the end. False if it means nothing."""
        last = self.moments[-1]
        moment = Moment(last.path, last.leg, last.index, last.step, last.table)
        self.moments.append(moment)
        return self._hear(moment, text, self._side, is_given=True)

    def _open(self, path: Path, leg: int, index: int, step: int, position: Position | None) -> Moment:
        """`position` is None where nothing on it can have changed."""
        moment = Moment(path, leg, index, step, self.moments[-1].table if self.moments else Table())
        if position:
            reading = read(self._binding, position)
            before, old = moment.table, self._reading
            moment.table = self._same_units(before, reading, position)
            self._reading = reading
            for change in differences(before, moment.table, self._gone) if old else ():
                moment.seen.append(Seen(change, len(self.moments), self._handles(change, old, reading)))
                if old and isinstance(change, Move) and change.unit.individual and change.to == AVAILABLE:
                    self._gone[change.unit.key] = change.unit
                    self.departed[change.unit.key] = [piece for piece, _ in old.parts[change.unit.key]]
        self.moments.append(moment)
        return moment

    def _step(self, path: Path, leg: int, index: int, step: Step, position: Position) -> None:
        is_still = all(isinstance(command, Chat | ShowDice) for command in step.commands)
        moment = self._open(path, leg, index, step.number, None if is_still else position)
        for line in step.chat:
            if talk := read_talk(line, position.players):
                moment.player, self._side = talk.speaker, self._binding.say.side(talk.side)
                if not self._hear(moment, talk.text, self._side):
                    moment.is_aside |= any(
                        word.startswith(self._game.other_business) for word in words(talk.text.lower())
                    )
                    moment.is_banter = True
            elif line.startswith(prefixes.ANY):
                moment.is_remark = True
                if line.startswith(prefixes.GIVEN):
                    self._hear(moment, html.unescape(line.removeprefix(prefixes.GIVEN)), self._side, is_given=True)
        for roll in read_rolls(step, self._binding.module):
            if roll.sides == 6 and not self._binding.ignores(roll):
                moment.player = roll.player
                self._add_dice(moment, zip(roll.faces, self._binding.colours(roll), strict=True), is_typed=False)
        passwords = {command.password for command in step.commands if isinstance(command, MovePiece)}
        for player in position.players:
            if (player.name == moment.player and moment.dice) or (player.password and player.password in passwords):
                moment.player, self._side = player.name, self._binding.say.side(player.side)
        if not (moment.seen or moment.dice or moment.is_remark):
            moved = (position.pieces.get(c.id) for c in step.commands if isinstance(c, MovePiece))
            moment.is_aside |= any(
                piece and self._binding.identify(piece).role in ("scenery", "unknown") for piece in moved
            )

    def _hear(self, moment: Moment, line: str, side: str | None, *, is_given: bool = False) -> bool:
        if groups := typed_dice(line):
            for colour, faces in groups:
                self._add_dice(moment, ((face, colour) for face in faces), is_typed=True)
            return True
        parts = self._parse(line, side, moment.table)
        moment.said += [Said(meaning, text, len(self.moments) - 1, is_given) for text, meaning in parts if meaning]
        return any(isinstance(meaning, Declaration | Choice) for _, meaning in parts)

    def _parse(
        self, line: str, side: str | None, table: Table
    ) -> list[tuple[str, Declaration | Choice | NearMiss | None]]:
        """One line may hold several declarations."""
        whole = self._game.parse(line, side, table)
        for cut in (
            () if isinstance(whole, Declaration | Choice) else list(re.finditer(r"[;,.] *| and ", line[:500]))[::-1]
        ):
            rest = line[cut.end() :]
            if isinstance(last := self._game.parse(rest, side, table), Declaration | Choice):
                parts = self._parse(line[: cut.start()], side, table)
                return [*parts, (rest, last)] if all(meaning for _, meaning in parts) else [(line, whole)]
        return [(line, whole)]

    def _add_dice(self, moment: Moment, dice: Iterable[tuple[int, str | None]], *, is_typed: bool) -> None:
        self._clicks += 1
        has_colours = bool(self._game.vocabulary.dice)
        moment.dice += [
            Die(face, colour if has_colours else None, len(self.moments) - 1, self._clicks, is_typed)
            for face, colour in dice
        ]

    def _same_units(self, before: Table, reading: Reading, position: Position) -> Table:
        """A piece that replaces a like one in its place is the same unit, as when a module swaps pieces for states."""
        table = reading.table
        known = {unit.key for unit in before.units}
        present = {self._aliases.get(unit.key, unit.key) for unit in table.units}
        gone = [unit for unit in before.units if unit.key not in present]
        gone = [
            unit for unit in gone if self._reading and self._reading.parts[unit.key][0][0].id not in position.pieces
        ]
        for unit in table.units if gone else ():
            if self._aliases.get(unit.key, unit.key) not in known and (old := next(filter(unit.is_like, gone), None)):
                gone.remove(old)
                self._aliases[unit.key] = old.key
        if not any(unit.key in self._aliases for unit in table.units):
            return table
        reading.parts = {self._aliases.get(key, key): parts for key, parts in reading.parts.items()}
        return table.with_units(unit.but(key=self._aliases.get(unit.key, unit.key)) for unit in table.units)

    def _handles(self, change: Change, *readings: Reading | None) -> frozenset[str]:
        if isinstance(change, SetTrack):
            markers = {r.markers[change.track][0].id for r in readings if r and change.track in r.markers}
            return frozenset({*markers, *self._binding.properties.get(change.track, ())[1:]})
        return frozenset().union(*(reading.piece_ids(change.unit.key) for reading in readings if reading))

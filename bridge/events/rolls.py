"""Every roll of a step, of whatever kind, and whose it is."""

from collections.abc import Iterator
from dataclasses import replace

from bridge.events import chance
from bridge.events.piece_dice import face_of, handful, reported
from parsers import Position, Step, read_talk
from parsers.chat import plain
from parsers.commands import AddPiece, ChangePiece, SetProperty
from parsers.dice import Roll, read_rolls
from parsers.reports import read
from parsers.tokens import field, number, split_chain


class RollReader:
    def __init__(self, position: Position, die_sides: int | None = None) -> None:
        """`position` is kept up by the caller. `die_sides` are the game's, which a prompt is then taken to keep."""
        self._position, self._die_sides = position, die_sides
        self._reports: list[chance.Report] = []
        self._global_lots: dict[str, chance.Lot] = {}
        self._known: dict[int, chance.Chance] = {}
        self.unfollowed: set[str] = set()
        """The chance in this game that no log shows."""
        for piece_type in dict.fromkeys([piece.type for piece in position.pieces.values()]):
            self._learn(chance.of_piece(piece_type))
        if position.module:
            self._learn(chance.of_module(position.module))

    def read(self, step: Step) -> tuple[list[Roll], list[str]]:
        """Once the step is played. Also gives what may have been set by chance, or as well by hand."""
        if step.is_undo:
            return [], []
        for command in step.commands:
            if isinstance(command, AddPiece):
                self._learn(chance.of_piece(command.type))
        rolls = read_rolls(step, self._position.module)
        if not self._known:  # Nothing but buttons rolls in this game.
            return list(map(self._completed, rolls)), []
        lines = (line for line in step.chat if line.startswith("*")) if self._reports else ()
        rolls += filter(None, (self._told(line) for line in lines if all(roll.report != line for roll in rolls)))
        rolls += [] if rolls else self._thrown(step)
        lots = [] if rolls else [(lot, value) for lot, value in self._lots(step) if value.strip("0")]
        dice = [(lot, face) for lot, value in lots if not lot.is_by_hand and (face := face_of(lot, value))]
        # A roll that repeats the face changes nothing, so these say nothing of evenness.
        rolls += (Roll(lot.name, (face,), None) for lot, face in dice)
        return list(map(self._completed, rolls)), [] if rolls else list(dict.fromkeys(lot.name for lot, _ in lots))

    def _learn(self, found: chance.Chance) -> None:
        if any(found) and id(found) not in self._known:
            self._known[id(found)] = found
            self._reports += (report for report in found.reports if report not in self._reports)
            self._global_lots.update((lot.name, lot) for lot in found.lots if lot.trait is None)
            self.unfollowed.update(found.unfollowed)

    def _told(self, line: str) -> Roll | None:
        for report in self._reports:
            if parts := read(report.patterns, line):
                roll = Roll("", (), None, parts.get("player"), line, parts.get("side"))
                if 1 <= (face := number(parts.get("random"))) <= (report.sides or 0):
                    return replace(roll, faces=(face,), sides=report.sides)
                pieces = (p for p in self._position.pieces.values() if report in chance.of_piece(p.type).reports)
                handfuls = [handful([piece], self._position) for piece in pieces]
                return reported(roll, handfuls, self._position) or replace(roll, seen=f'"{plain(line)}"')
        return None

    def _thrown(self, step: Step) -> list[Roll]:
        """Dice that are pieces, made for this roll."""
        made = (self._position.pieces.get(c.id) for c in step.commands if isinstance(c, AddPiece))
        if not (dice := [piece for piece in made if piece and chance.of_piece(piece.type).lots]):
            return []
        thrown = [handful(dice, self._position)]
        reports = (Roll("", (), None, None, line) for line in step.chat if line.startswith("*"))
        found = (reported(report, thrown, self._position) for report in reports)
        return [roll for roll in found if roll][-1:]

    def _lots(self, step: Step) -> Iterator[tuple[chance.Lot, str]]:
        for command in step.commands:
            if isinstance(command, SetProperty) and command.name in self._global_lots:
                yield self._global_lots[command.name], command.value
            elif isinstance(command, ChangePiece) and (piece := self._position.pieces.get(command.id)):
                for lot in chance.of_piece(piece.type).lots if command.old else ():
                    old, new = (field(split_chain(state or ""), lot.trait or 0) for state in (command.old, command.new))
                    if lot.trait is not None and old != new and not self._position.is_hidden(piece):
                        yield lot, new.partition(";")[0]

    def _completed(self, roll: Roll) -> Roll:
        """A report may show the side alone, add it to the name, or be in a language that we lack."""
        players = self._position.players
        if roll.usual_sides and roll.usual_sides == self._die_sides:
            roll = replace(roll, sides=roll.usual_sides)
        if roll.player in [player.name for player in players]:
            return roll
        label = roll.player or roll.side
        talk = read_talk(f"<{label}> - ", players) if label else None
        names = {player.name for player in players if player.name and player.name in plain(roll.report)}
        named = max(names, key=len) if names and all(name in max(names, key=len) for name in names) else None
        return replace(roll, player=named or (talk.speaker if talk else label))

"""One turn's events as moments."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from bridge.events.log import LogPart, read_line
from bridge.events.steps import Line, StepEvents
from bridge.model.differences import differences, join_moves, join_placings, without_detours
from bridge.model.speech import Business, Intent, Meaning, NearMiss, RollAgain, SpareDice
from bridge.model.table import AVAILABLE, Change, Move, SetState, SetTrack, Table, Unit
from bridge.referee.dice import can_open
from bridge.referee.moments import Die, Moment, Said, Seen, When
from bridge.referee.referee import Referee


class Timeline:
    """The first moment is the gap since the turn before. `given` lines count as typed at the end."""

    def __init__(
        self, referee: Referee, before: "Timeline | None", parts: Sequence[LogPart], given: Sequence[str]
    ) -> None:
        self._game, self._binding = referee.game, referee.binding
        self.aliases: dict[str, str] = dict(before.aliases) if before else {}
        """By the key of a piece that replaced another, that of the unit which both are."""
        self._gone: dict[str, Unit] = dict(before._gone) if before else {}
        self._keys: int = before._keys if before else 0
        self._side: str | None = None
        self._listener = self._game.listener()
        self._has_moved = False
        self.moments: list[Moment] = []
        file, first, _ = parts[0]
        first += first < len(file.steps) and file.steps[first].is_seam
        table = file.steps[first - 1].table if first else file.table
        assert table is not None
        last = before.moments[-1] if before else None
        at, turn, round_ = (last.when.at + 1, last.when.turn + 1, last.when.round) if last else (0, 0, 0)
        self._table: Table = last.table if last else table
        self._when = When(at, turn, round_, file.path, first - 1, 0, is_gap=True)
        self._changes = [self._look_at(table)]
        self.moments.append(Moment(self._when, self._table))
        steps = [
            (part.file.path, step)
            for part in parts
            for step in part.file.steps[part.first : part.last]
            if step.stands and not step.is_seam and (step.identity is not None or step.is_remark)
        ]
        self._halves = set(_half_swaps(table, [step for _, step in steps]))
        for path, step in steps:
            self._add(path, step.index, step.number, step)
        for text in given:
            line = read_line(text, self._binding, is_given=True)
            self._add(self._when.path, self._when.entry, self._when.step, None, [line])
        self._place_changes()
        self._forget_mentions()

    def _add(self, path: Path, entry: int, number: int, step: StepEvents | None, given: Sequence[Line] = ()) -> None:
        if step and step.player:
            self._side = self._binding.say.side(step.side)
        table = step.table if step and step not in self._halves else None
        changes = self._look_at(table) if table and table is not self._table else []
        lines = step.lines if step else given
        talk = [(line, self._listener.hear(line.text, self._side, self._table)) for line in lines if not line.dice]
        has_talk = bool(talk) and any(all(map(_is_loose, found)) for _, found in talk)
        is_remark = bool(step and step.is_remark)
        last, player = self._when, step.player if step else None
        stirred = last.stirred + bool(changes or has_talk)
        business = None if is_remark or (talk and self._has_moved) else last.business
        when = When(last.at + 1, last.turn, last.round, path, entry, number, player, last.declared, stirred, business)
        said: tuple[Said, ...] = ()
        if heard := [(meaning, line) for line, found in talk for meaning in found]:
            when = self._after(when, heard)
            said = tuple(Said(meaning, line.text, when, self._key(), line.is_given) for meaning, line in heard)
        self._when = when
        self._has_moved = self._has_moved or any(not isinstance(change, SetTrack) for change in changes)
        dice, odd_rolls = self._dice(when, step, lines) if len(talk) < len(lines) or (step and step.rolls) else ((), 0)
        if dice and any(can_open(self._game, die) for die in dice):
            self._listener.rolled()
        moves_scenery = bool(step and step.moves_scenery) and not (changes or dice or is_remark)
        self._changes.append(changes)
        moment = Moment(when, self._table, said, dice, (), odd_rolls, has_talk, moves_scenery, is_remark)
        is_unread = step and (step.unseen or step.lots)
        self.moments.append(moment.but(unseen=step.unseen, lots=step.lots) if step and is_unread else moment)

    def _after(self, when: When, heard: Sequence[tuple[Meaning, Line]]) -> When:
        """Other business is under way from its name to a declaration, or to the first word after its moves."""
        intents = [meaning for meaning, _ in heard if isinstance(meaning, Intent)]
        for meaning, line in heard:
            if isinstance(meaning, SpareDice):
                self._drop_spare_dice(meaning)
            elif isinstance(meaning, Business):
                self._has_moved = False
                business = when.business if intents else line.text
                when = when._replace(round=when.round + meaning.ends_round, stirred=when.stirred + 1, business=business)
        declared = sum(intent.has_verb for intent in intents)
        return when._replace(declared=when.declared + declared, business=None) if declared else when

    def _dice(self, when: When, step: StepEvents | None, lines: Sequence[Line]) -> tuple[tuple[Die, ...], int]:
        sides, colours = self._game.vocabulary.die_sides, list(self._game.vocabulary.dice)
        clicks: list[tuple[Sequence[int], Iterable[str | None], Line | None]] = []
        for line in lines:
            for handful in line.dice:
                # `dice / 2,5` skips the first colour.
                skipped = colours[handful.place :][:1] if handful.place and handful is line.dice[0] else []
                colour = handful.colour if handful.colour in colours else next(iter(skipped), None)
                clicks.append((handful.faces, [colour] * len(handful.faces), line))
        rolls = [roll for roll in (step.rolls if step else ()) if not self._binding.ignores(roll)]
        clicks += [(roll.faces, self._binding.colours(roll), None) for roll in rolls if roll.sides == sides]
        ours = [click for click in clicks if all(1 <= face <= sides for face in click[0])]
        dice = tuple(
            Die(face, colour if colours else None, when, self._key(), click, bool(line), bool(line and line.is_given))
            for faces, each, line in ours
            for click in [self._key()]
            for face, colour in zip(faces, each, strict=True)
        )
        return dice, len(clicks) - len(ours) + sum(roll.sides != sides for roll in rolls)

    def _drop_spare_dice(self, spare: SpareDice) -> None:
        """Of the latest click that had too many. Its first dice stand, so nobody picks the best."""
        for n in [n for n, moment in enumerate(self.moments) if moment.dice][:-3:-1]:
            dice = self.moments[n].dice
            if 0 < (keep := spare.keep or len(dice) - spare.drop) < len(dice) and (
                spare.keep or can_open(self._game, dice[0])
            ):
                self.moments[n] = self.moments[n].but(dice=dice[:keep])
                return

    def _forget_mentions(self) -> None:
        """Words with no verb are an action only if its first dice come next."""
        is_rolled = False
        for n in reversed(range(len(self.moments))):
            moment = self.moments[n]
            is_rolled = is_rolled or any(can_open(self._game, die) for die in moment.dice)
            if moment.said and is_rolled:
                is_rolled = not any(isinstance(said.meaning, Business) for said in moment.said)
            elif moment.said:
                kept = (said for said in moment.said if not isinstance(said.meaning, Intent) or said.meaning.has_verb)
                self.moments[n] = moment.but(said=tuple(kept))

    def _key(self) -> int:
        self._keys += 1
        return self._keys

    def _look_at(self, table: Table) -> list[Change]:
        before, self._table = self._table, self._renamed(table)
        changes = list(differences(before, self._table, self._gone))
        if len(changes) > 1 and (replaced := dict(_replacements(before, self._table, changes))):
            self.aliases.update(replaced)
            self._table = self._renamed(table)
            changes = list(differences(before, self._table, self._gone))
        for change in changes:
            if isinstance(change, Move) and change.unit.individual and change.to == AVAILABLE:
                self._gone[change.unit.key] = change.unit
        # Shelter and being held are marks that follow from other pieces, and nobody's move.
        marks = self._game.vocabulary.marks
        return [c for c in changes if not isinstance(c, SetState) or c.figure or (c.on or c.off) in marks]

    def _renamed(self, table: Table) -> Table:
        if not self.aliases:
            return table
        units = (u.but(key=self.aliases[u.key]) if u.key in self.aliases else u for u in table.units)
        return table.but(units=tuple(units))

    def _place_changes(self) -> None:
        """Between two words or rolls, a layer's detours are dropped, and a track's change gets its neighbours."""
        starts = [n for n, moment in enumerate(self.moments) if n < 2 or moment.said or moment.dice or moment.has_talk]
        for start, end in zip(starts, [*starts[1:], len(self.moments)], strict=True):
            if not any(self._changes[start:end]):
                continue
            steps = without_detours(self._changes[start:end])
            if boxes := self._game.vocabulary.boxes:
                join_placings(steps, boxes, [name for name, kind in self._game.vocabulary.kinds.items() if kind.stays])
                join_moves(steps, boxes, self._binding.numbered)
            coming = [change for changes in steps for change in changes if not isinstance(change, SetTrack)][::-1]
            before = None
            for n, changes in enumerate(steps, start):
                when, seen = self.moments[n].when, []
                for change in changes:
                    if isinstance(change, SetTrack):
                        seen.append(Seen(change, when, before, coming[-1] if coming else None))
                    else:
                        seen.append(Seen(before := coming.pop(), when))
                self.moments[n] = self.moments[n].but(seen=tuple(seen)) if seen else self.moments[n]


def _is_loose(meaning: object) -> bool:
    return isinstance(meaning, NearMiss | RollAgain | SpareDice) or (
        isinstance(meaning, Intent) and not meaning.has_verb
    )


def _half_swaps(table: Table, steps: Sequence[StepEvents]) -> Iterator[StepEvents]:
    """A player swaps a counter in two steps: one goes and a like one comes, in either order."""
    before, half = table, list[StepEvents]()
    for step in steps:
        last, table = table, step.table or table
        if step.lines or step.rolls:
            before, half = table, []
        elif half and len(table.units) == len(last.units) and table.units == last.units:  # Tuples try lengths last.
            half.append(step)
        elif half and len(table.units) == len(before.units) and _is_swap(before, table):
            yield from half
            before, half = table, []
        else:
            before, half = last, [step] * (len(table.units) != len(last.units))


def _is_swap(before: Table, after: Table) -> bool:
    return any(_replacements(before, after, list(differences(before, after, {}))))


def _replacements(before: Table, after: Table, changes: Sequence[Change]) -> Iterator[tuple[str, str]]:
    """A piece that replaces a like one in its place is the same unit, as when a module swaps pieces for states."""
    moves = [change for change in changes if isinstance(change, Move)]
    come = [move.inverse().unit for move in moves if move.unit.place == AVAILABLE]
    gone = [move.unit for move in moves if move.to == AVAILABLE] if come else []
    stayed = {unit.key for unit in before.units} & {unit.key for unit in after.units} if gone else set()
    for unit in come:
        if unit.key not in stayed and (old := next((u for u in gone if u.is_like(unit) and u.key not in stayed), None)):
            gone.remove(old)
            yield unit.key, old.key

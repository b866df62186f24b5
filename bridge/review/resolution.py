"""What is pending at the end of one save or log, with what the user gave beside it."""

import secrets
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from bridge.events.log import read_line
from bridge.events.typed_dice import ROLLED_HERE
from bridge.events.versions import mismatch
from bridge.model.actions import Action, Outcome
from bridge.model.remarks import Unchecked
from bridge.model.speech import Business
from bridge.model.table import Table
from bridge.referee.referee import Referee
from bridge.referee.ruling import Ruling
from bridge.review.review import Review
from bridge.text.errors import UsageError
from parsers import Log


@dataclass(frozen=True, slots=True)
class Resolution:
    log: Log
    referee: Referee
    review: Review
    said: list[str]
    """The declarations and dice that were given outside the log."""
    notes: list[str]
    overlay: Path | None = None
    """Once it is written."""
    alternative_overlays: Mapping[tuple[int, str], Path] = field(default_factory=dict)
    """By the index in `pending` and the alternative's name."""
    by_hand: Mapping[int, Sequence[str]] = field(default_factory=dict)
    """By a ruling's key, notes on the moves that the overlay could not make."""

    @property
    def pending(self) -> list[Ruling]:
        return [r.but(notes=(*r.notes, *self.by_hand.get(r.key, ()))) for r in self.review.pending]

    @property
    def settled(self) -> list[Ruling]:
        """The actions of this log that leave an overlay nothing to do."""
        pending, paths = {r.key for r in self.review.pending}, {part.file.path for part in self.review.turns[-1].parts}
        return [r for r in self.review.rulings if r.key not in pending and r.when.path in paths]

    @property
    def table(self) -> Table:
        return self.review.turns[-1].moments[-1].table

    @property
    def is_refused(self) -> bool:
        return any(ruling.status in ("illegal", "ambiguous") for ruling in self.pending)

    @property
    def has_undeclared_roll(self) -> bool:
        return _has_undeclared_roll(self.review)

    def choosing(self, ruling: Ruling, alternative: Outcome) -> "Resolution":
        """The same, with an alternative in place of a ruling's default."""
        return replace(self, review=self.review.preview(chosen={ruling.key: alternative.name}), alternative_overlays={})


def resolve(
    log: Log, game: Review, declare: Sequence[str] = (), dice: str | None = None, *, roll: bool = False
) -> Resolution:
    """`game` holds the log, and has a referee."""
    referee, review = game.referee, game.until(log.path)
    assert referee is not None
    said = [" ".join(line.split()) for line in declare]
    said += [] if dice is None else [_typed(dice, referee)]
    review = review.preview(said) if said else review
    for line, moment in zip(said[::-1], review.turns[-1].moments[::-1], strict=False):
        if not (moment.dice or any(not isinstance(heard.meaning, Business) for heard in moment.said)):
            title, example = referee.game.vocabulary.title, referee.game.example
            raise UsageError(f'"{line}" is no declaration of {title}; try one like "{example}".')
    rolled: list[str] = []
    while roll and len(rolled) < len(review.rulings) and (line_of_dice := _roll(review, referee)):
        rolled.append(f"vassal-bridge rolled the {line_of_dice} itself; the opponent cannot check that.")
        said.append(line_of_dice + ROLLED_HERE)
        review = review.preview(said[-1:])
    notes = [*_notes(log, review, referee), *rolled]
    if said and any(ruling.status == "resolved" for ruling in review.pending):
        notes.append("Send the overlay to your opponent: only it records what was given here.")
    return Resolution(log, referee, review, said, notes)


def _typed(dice: str, referee: Referee) -> str:
    line, sides = "dice " + " ".join(dice.lower().split()).removeprefix("dice "), referee.game.vocabulary.die_sides
    handfuls = read_line(line, referee.binding).dice
    if not handfuls or not all(1 <= face <= sides for handful in handfuls for face in handful.faces):
        raise UsageError(
            f'"{dice}" is no roll; give faces from 1 to {sides}, as in --dice 3 or --dice "1,3,5,6 / 2,5".'
        )
    return line


def _notes(log: Log, review: Review, referee: Referee) -> Iterator[str]:
    file, turn = review.files[log.path], review.turns[-1]
    yield from filter(None, [mismatch(log.path.name, file.module_name, file.version, referee.binding.module)])
    for step in file.played:
        if step.undone and step.rolls:
            yield f"The roll at step {step.number} of {log.path.name} was undone, and does not count."
    yield from sorted(file.oddities)
    if any(die.is_given for die in turn.stray):
        yield "Not all of --dice was used: typed dice never override a button, and need an action that waits for them."
    yield from (f"{'Not checked: ' * isinstance(remark, Unchecked)}{remark}" for remark in turn.remarks)
    if referee.game.vocabulary.has_hexes and not turn.setting.table.hexes:
        yield "We find no hexes on the module's boards, so no combat can be checked."
    elif _has_undeclared_roll(review):
        yield f'Declare in the chat before you roll, as in "{referee.game.example}".'


def _has_undeclared_roll(review: Review) -> bool:
    return any(not (die.is_typed or die.when.business) for die in review.turns[-1].stray)


def _roll(review: Review, referee: Referee) -> str | None:
    """The dice that the first waiting action lacks."""
    sides = referee.game.vocabulary.die_sides
    for ruling in review.pending:
        if ruling.status == "needs_dice" and isinstance(ruling.action, Action):
            groups = (
                f"{pool.colour or ''} {','.join(str(secrets.randbelow(sides) + 1) for _ in range(n))}".strip()
                for pool, n in ruling.missing_dice
            )
            return "dice " + " / ".join(groups)
    return None

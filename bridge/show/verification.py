"""The check of a game, for the terminal."""

import sys
from collections.abc import Callable, Iterator
from itertools import groupby, zip_longest

from rich.console import Console, RenderableType
from rich.text import Text

from bridge.model.remarks import Finding, Remark
from bridge.referee.ruling import Ruling
from bridge.review.review import Review
from bridge.review.tally import luck
from bridge.show.summary import KINDS, headline
from bridge.text.words import counted

Say = Callable[..., Text]
_VERDICTS = {"agrees": "green", "differs": "red", "pending": "yellow", "cannot_tell": "yellow"}


def show(game: Review) -> None:
    def say(text: str, style: str = "") -> Text:
        """Text from a file is never read as markup."""
        return Text(game.secrets.scrub(text).replace("\n", " "), style)

    unchecked = game.unchecked if game.referee else []
    sections: dict[str, list[RenderableType]] = {
        "Findings": [line for finding in game.findings for line in _finding(finding, say)],
        "Not checked": [say(f"  {entry}", "yellow") for entry in unchecked],
        "Actions": list(_actions(game, say)),
        "Dice": [*_dice(game, say), *_luck(game, say)],
        "Notes": [say(f"  {note}") for note in game.notes],
    }
    parts: list[RenderableType] = [
        say(headline(game), "bold red" if game.findings else "bold yellow" if unchecked else "bold green"),
        *([say("A slip is the usual cause of a finding, so ask your opponent.")] if game.findings else []),
        say("Order: " + ", ".join(path.name for path in game.survey.order)),
        *(part for title, lines in sections.items() if lines for part in (say(""), say(title, "bold"), *lines)),
    ]
    console = Console(highlight=False, width=None if sys.stdout.isatty() else 120)
    for is_text, group in groupby(parts, key=lambda part: isinstance(part, Text)):  # Each call to print is slow.
        console.print(*group, sep="\n", soft_wrap=is_text)


def _finding(finding: Finding, say: Say) -> Iterator[RenderableType]:
    yield say(f"  {KINDS.get(finding.kind, finding.kind)}: {finding.where}", "red")
    lead, *items = finding.details or [finding.message]
    yield say(f"    {lead}{':' * bool(items)}")
    yield from (say(f"      {item}") for item in items)


def _actions(game: Review, say: Say) -> Iterator[RenderableType]:
    told: set[str] = set()
    for ruling in game.rulings:
        # What holds for every action is said once.
        notes = [
            note
            for note in (*ruling.notes, ruling.doubts)
            if note and note not in told and note not in ruling.unchecked
        ]
        told.update(notes)
        verdict = say(f"  {ruling.verdict.replace('_', ' '):<12}", _VERDICTS[ruling.verdict])
        yield verdict + say(f"{ruling.title} ({Remark('', ruling.when.path, step=ruling.when.step).where})", "default")
        yield from (say(f"{'':14}{note}", "dim") for note in notes)
        if ruling.verdict == "differs" and (ruling.played or ruling.right):
            yield _side_by_side(ruling, say)


def _side_by_side(ruling: Ruling, say: Say) -> RenderableType:
    from rich.padding import Padding
    from rich.table import Table

    table = Table("Played", "By the rules", box=None, padding=(0, 2))
    both = [line for line in ruling.right if line in ruling.played]
    for line in both:
        table.add_row(say(line), say(line))
    apart = ([line for line in side if line not in both] for side in (ruling.played, ruling.right))
    for played, right in zip_longest(*apart, fillvalue="(nothing)"):
        table.add_row(say(played, "red"), say(right, "green"))
    return Padding(table, (0, 0, 0, 12), expand=False)


def _dice(game: Review, say: Say) -> Iterator[RenderableType]:
    for dice in game.survey.dice:
        yield say(f"  {dice.player}: {dice}")
        yield say("    " + ", ".join(f"{face}s: {count}" for face, count in enumerate(dice.counts, 1)), "dim")


def _luck(game: Review, say: Say) -> Iterator[RenderableType]:
    for one in luck(game):
        actions = counted(one.actions, "action")
        yield say(f"  {one.player}: hits {one.actual:g}, against {one.expected:.1f} expected, in {actions}.")

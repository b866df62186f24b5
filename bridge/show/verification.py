"""The check of a game, for the terminal."""

from __future__ import annotations

import sys
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import zip_longest
from typing import TYPE_CHECKING

from bridge.mail.findings import Finding, Remark
from bridge.text.words import counted

if TYPE_CHECKING:
    from rich.console import RenderableType
    from rich.text import Text

    from bridge.local.logs import Progress
    from bridge.mail.verification import Verification
    from bridge.referee.ruling import Ruling

    Say = Callable[..., Text]

KINDS = {
    "position_changed": "Position changed",
    "deck_reordered": "Deck reordered",
    "roll_undone": "Roll undone",
    "draw_undone": "Draw undone",
    "typed_roll": "Typed roll",
    "declared_after_roll": "Declared after the roll",
    "fork": "Two continuations",
    "wrong_result": "Wrong result",
    "illegal_action": "Against the rules",
    "unreadable": "Unreadable",
}
_VERDICTS = {"agrees": "green", "differs": "red", "pending": "yellow", "cannot_tell": "yellow"}


def headline(game: Verification) -> str:
    files = counted(len(game.order), "file")
    if game.findings:
        return f"{counted(len(game.findings), 'finding')} in {files}. A slip is the usual cause, so ask your opponent."
    return f"Consistent: no findings in {files}."


def show(game: Verification) -> None:
    from rich.console import Console
    from rich.text import Text

    def say(text: str, style: str = "") -> Text:
        """Text from a file is never read as markup."""
        return Text(game.secrets.scrub(text).replace("\n", " "), style)

    console = Console(highlight=False, width=None if sys.stdout.isatty() else 120)
    console.print(say("Order: " + ", ".join(path.name for path in game.order)), soft_wrap=True)
    notes = [remark for remark in game.remarks if not isinstance(remark, Finding)]
    sections = {
        "Actions": list(_actions(game, say)),
        "Dice": [*_dice(game, say), *_luck(game, say)],
        "Notes": [line for note in notes for line in _remark(note, say)],
        "Findings": [line for finding in game.findings for line in _remark(finding, say)],
    }
    for heading, parts in sections.items():
        if parts:
            console.print(say(""), say(heading, "bold"), sep="\n")
        for part in parts:
            console.print(part, soft_wrap=isinstance(part, Text))
    console.print(say(""), say(headline(game), "bold red" if game.findings else "bold green"), sep="\n", soft_wrap=True)
    if not game.knows_rules:
        console.print(say("The rules of this game were not checked."))


@contextmanager
def progress_bar() -> Iterator[Progress | None]:
    """On standard error, and only where a person watches."""
    if not sys.stderr.isatty():
        yield None
        return
    from rich import progress
    from rich.console import Console

    columns = (progress.TextColumn("Checking"), progress.BarColumn(), progress.MofNCompleteColumn())
    with progress.Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("", total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)


def _remark(remark: Remark, say: Say) -> Iterator[RenderableType]:
    if not isinstance(remark, Finding):
        yield say(f"  {remark}")
        return
    yield say(f"  {KINDS.get(remark.kind, remark.kind)}: {remark.where}", "red")
    lead, _, items = remark.message.partition(": ")
    if remark.kind == "position_changed" and items:
        yield say(f"    {lead}:")
        yield from (say(f"      {item}") for item in items.removesuffix(".").split("; "))
    else:
        yield say(f"    {remark.message}")


def _actions(game: Verification, say: Say) -> Iterator[RenderableType]:
    told: set[str] = set()
    for ruling in game.rulings:
        # What holds for every action is said once; why one cannot be told, always.
        notes = [n for n in (*ruling.notes, ruling.doubts) if n and (n not in told or ruling.verdict == "cannot_tell")]
        told.update(notes)
        verdict = say(f"  {ruling.verdict.replace('_', ' '):<12}", _VERDICTS[ruling.verdict])
        yield verdict + say(f"{ruling.title} ({Remark('', ruling.path, step=ruling.step).where})", "default")
        yield from (say(f"{'':14}{note}", "dim") for note in notes)
        if ruling.verdict == "differs" and (ruling.played or ruling.right):
            yield _side_by_side(ruling, say)
    if len(game.rulings) > 1:
        verdicts = Counter(ruling.verdict.replace("_", " ") for ruling in game.rulings)
        yield say("  In all: " + ", ".join(f"{verdict} {count}" for verdict, count in verdicts.items()))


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


def _dice(game: Verification, say: Say) -> Iterator[RenderableType]:
    for dice in game.dice:
        yield say(f"  {dice.player}: {dice}")
        yield say("    " + ", ".join(f"{face}s: {count}" for face, count in enumerate(dice.counts, 1)), "dim")


def _luck(game: Verification, say: Say) -> Iterator[RenderableType]:
    for luck in game.luck:
        actions = counted(luck.actions, "action")
        yield say(f"  {luck.player}: hits {luck.actual:g}, against {luck.expected:.1f} expected, in {actions}.")

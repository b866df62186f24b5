"""The check of a game, for the terminal."""

from collections.abc import Iterator
from itertools import zip_longest

from bridge.model.remarks import Finding, Remark
from bridge.referee.ruling import Ruling
from bridge.review.review import Review
from bridge.review.tally import luck
from bridge.show.summary import KINDS, headline
from bridge.show.terminal import Terminal
from bridge.text.words import counted

Line = tuple[int, list[tuple[str, str]]]
"""Its indent, and its texts with their styles."""
_VERDICTS = {"agrees": "green", "differs": "red", "pending": "yellow", "cannot_tell": "yellow"}
_UNDER_TITLE = 14


def show(game: Review) -> None:
    unchecked = game.unchecked if game.referee else []
    sections = {
        "Findings": [line for finding in game.findings for line in _finding(finding)],
        "Not checked": [_line(2, str(entry), "yellow") for entry in unchecked],
        "Actions": list(_actions(game)),
        "Dice": list(_dice(game)),
        "Notes": [_line(2, str(note)) for note in game.notes],
    }
    terminal = Terminal(lambda text: game.secrets.scrub(text).replace("\n", " "))
    terminal.line(headline(game), "bold red" if game.findings else "bold yellow" if unchecked else "bold green")
    if game.findings:
        terminal.line("A slip is the usual cause of a finding, so ask your opponent.")
    terminal.line("Order: " + ", ".join(path.name for path in game.survey.order))
    for title, lines in sections.items():
        for indent, parts in [_line(0, ""), _line(0, title, "bold"), *lines] if lines else ():
            terminal.styled(parts, indent)


def _line(indent: int, text: str, style: str = "") -> Line:
    return indent, [(text, style)]


def _finding(finding: Finding) -> Iterator[Line]:
    yield _line(2, f"{KINDS.get(finding.kind, finding.kind)}: {finding.where}", "red")
    lead, *items = finding.details or [finding.message]
    yield _line(4, lead + ":" * bool(items))
    yield from (_line(6, item) for item in items)


def _actions(game: Review) -> Iterator[Line]:
    told: set[str] = set()
    for ruling in game.rulings:
        verdict, where = ruling.verdict.replace("_", " "), Remark("", ruling.when.path, step=ruling.when.step).where
        yield 2, [(f"{verdict:<12}", _VERDICTS[ruling.verdict]), (f"{ruling.title} ({where})", "")]
        for note in (*ruling.notes, *(() if ruling.unchecked else ruling.remedies), ruling.doubts):
            if note and note not in told and note not in ruling.unchecked:  # What holds for every action is said once.
                told.add(note)
                yield _line(_UNDER_TITLE, note, "dim")
        if ruling.verdict == "differs" and (ruling.played or ruling.right):
            yield from _side_by_side(ruling)


def _side_by_side(ruling: Ruling) -> Iterator[Line]:
    both = [line for line in ruling.right if line in ruling.played]
    apart = ([line for line in side if line not in both] for side in (ruling.played, ruling.right))
    rows = [
        ("Played", "bold", "By the rules", "bold"),
        *((line, "", line, "") for line in both),
        *((played, "red", right, "green") for played, right in zip_longest(*apart, fillvalue="(nothing)")),
    ]
    width = max(len(row[0]) for row in rows) + 4
    return ((_UNDER_TITLE, [(left.ljust(width), one), (right, other)]) for left, one, right, other in rows)


def _dice(game: Review) -> Iterator[Line]:
    for dice in game.survey.dice:
        yield _line(2, f"{dice.player}: {dice}")
        yield _line(4, ", ".join(f"{face}s: {count}" for face, count in enumerate(dice.counts, 1)), "dim")
    yield from (_line(2, line) for line in game.survey.untested)
    for one in luck(game):
        actions = counted(one.actions, "action")
        yield _line(2, f"{one.player}: hits {one.actual:g}, against {one.expected:.1f} expected, in {actions}.")

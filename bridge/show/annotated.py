"""Copies of logs with the referee's remarks as steps. No remark names a file or a step, so a copy's are the same."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from bridge.events import prefixes
from bridge.mail.dice import tally
from bridge.mail.gaps import BEFORE_THIS_LOG
from bridge.model.remarks import Finding, Remark, Unchecked
from bridge.review.review import Review
from bridge.review.turns import turns
from bridge.show.ruling import remarks
from bridge.show.seams import bridge
from bridge.show.summary import headline
from parsers import Log, Step
from parsers.collector import paused
from parsers.commands import Chat, Command
from parsers.writer import NewStep, as_steps, rewrite

_START = -1
Steps = list[Step | NewStep]


def annotated_log(review: Review, log: Log) -> bytes:
    """One log of a game, with what the review of the whole game says of its steps."""
    notes = _Notes(review)
    whole = [r.message for r in review.survey.others if r.path == log.path and r.index is None]
    steps = [*notes.step([headline(review), *whole]), *notes.among(log, 0, len(log.record))]
    return rewrite(log, [*steps, *notes.on_dice()])


@paused()
def annotated_game(review: Review) -> bytes:
    """One replay of the game, with a seam where each log begins."""
    notes, base = _Notes(review), review.parts[0].file.reopen()
    position = base.saved_position(review.module)
    steps: Steps = notes.step([headline(review)])
    opening = {parts[0][:2] for parts in turns(review.parts)}
    for count, part in enumerate(review.parts):
        log = part.file.reopen() if count else base
        played = _commands(log.record[part.first : part.last])
        if count:
            start = log.saved_position(review.module)
            start.play(_commands(log.record[: part.first]))
            commands = bridge(position, start, played)
            begins = part[:2] in opening
            if commands or begins:
                steps.append(
                    [
                        *prefixes.chat(prefixes.SEAM, [review.secrets.scrub(f"{log.path.name} begins here.")] * begins),
                        *commands,
                    ]
                )
        between = notes.among(log, part.first, part.last)
        steps += [as_steps([step])[0] if count and isinstance(step, Step) else step for step in between]
        position.play(played)
    return rewrite(base, [*steps, *notes.carried(), *notes.on_dice()])


class _Notes:
    def __init__(self, review: Review) -> None:
        self._review = review
        self._after: defaultdict[tuple[Path | None, int], list[list[str]]] = defaultdict(list)
        for at, lines in (*self._on_actions(), *self._on_steps()):
            self._after[at] += [lines] if lines else []

    def step(self, lines: Iterable[str]) -> Steps:
        return [prefixes.chat(prefixes.NOTE, map(self._review.secrets.scrub, lines))]

    def among(self, log: Log, first: int, last: int) -> Steps:
        """The steps of a log without its old notes, and with the new."""
        steps: Steps = []
        for index in (_START, *range(max(0, first - 1), last)):
            steps += [] if index < first or _is_note(log.record[index]) else [log.record[index]]
            steps += [step for lines in self._after.pop((log.path, index), ()) for step in self.step(lines)]
        return steps

    def carried(self) -> Steps:
        """What the separate files show, and one replay cannot: forks, dropped steps, files that do not read."""
        review = self._review
        spans = defaultdict(list)
        for file, first, last in review.parts:
            spans[file.path].append(range(first, last))
        lost = [r for r in review.survey.others if r.path and not any(r.index in span for span in spans[r.path])]
        lost += [
            r
            for gap in review.survey.gaps
            if gap.overlay_ends or not spans[gap.path]
            for r in gap.remarks(review.results_in(gap))
        ]
        lines = [f"[{r.kind}] {r}" if isinstance(r, Finding) else str(r) for r in lost]
        return (
            [prefixes.chat(prefixes.CARRIED, map(review.secrets.scrub, lines))]
            if lines and len(review.survey.order) + len(review.unreadable) > 1
            else []
        )

    def on_dice(self) -> Steps:
        review = self._review
        dice = (
            []
            if review.referee
            else tally(step for file, first, last in review.parts for step in file.steps[first:last])
        )
        return self.step(f"{each.player}: {each}" for each in dice) if dice else []

    def _on_steps(self) -> Iterator[tuple[tuple[Path | None, int], list[str]]]:
        review = self._review
        carried = {message for part in review.parts for step in part.file.steps for _, message in step.carried}
        found: list[Remark] = [r for r in review.survey.others if r.index is not None and r.message not in carried]
        found += [remark for turn in review.turns for remark in turn.remarks]
        for gap in (gap for gap in review.survey.gaps if not gap.overlay_ends):
            found += replace(gap, when=BEFORE_THIS_LOG).remarks(review.results_in(gap))
        for remark in found:
            text = f"Not checked: {remark.message}" if isinstance(remark, Unchecked) else remark.message
            yield (remark.path, _START if remark.index is None else remark.index), [text]

    def _on_actions(self) -> Iterator[tuple[tuple[Path | None, int], list[str]]]:
        """Strength and odds before the roll, the result after it, and the verdict after the moves."""
        for ruling in self._review.rulings:
            said, first = remarks(ruling), ruling.when
            is_declared = ruling.declared is not None and ruling.declared.at <= first.at - bool(ruling.rolled)
            before = ruling.declared if ruling.declared and is_declared else first._replace(entry=first.entry - 1)
            roll = ruling.rolled or before
            for when, lines in ((before, said.setup), (roll, said.result), (ruling.ended or roll, said.verdict)):
                yield (when.path, when.entry), lines


def _is_note(step: Step) -> bool:
    return bool(step.commands) and all(isinstance(c, Chat) and c.text.startswith(prefixes.NOTE) for c in step.commands)


def _commands(steps: Iterable[Step]) -> list[Command]:
    return [command for step in steps for command in step.commands]

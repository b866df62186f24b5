"""The game in a running VASSAL, judged step by step from where the logs before it left off."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from itertools import chain
from pathlib import Path

from bridge.events.log import LogEvents, LogPart, LogReader
from bridge.events.steps import StepEvents
from bridge.mail.take_backs import remarks_on
from bridge.model.remarks import Finding, Remark, Unchecked
from bridge.referee.referee import Referee
from bridge.referee.ruling import Ruling
from bridge.referee.turn import Turn, judge
from bridge.review.review import Review
from bridge.review.turns import turns
from parsers import Module
from parsers.live import LiveLog

_LONGEST_TURN = 40
_KEPT = 15
"""In steps. A long log is judged in stretches, so that an answer costs no more late in it."""


class LiveReview(Review):
    """Its turns, rulings and remarks are those since the game was opened. It sees no step before it is played."""

    def __init__(self, module: Module, referee: Referee | None, log: LiveLog, earlier: Review | None) -> None:
        """`earlier` is the game as far as the end of the file that was opened, whose path `log` has."""
        super().__init__(module, referee)
        self.opened = earlier.files[log.path] if earlier else None
        self.follows: Path | None = None
        """The log before that file."""
        self._of_file: list[Remark] = []
        self._of_steps: dict[tuple[int, int], list[Remark]] = {}
        self._own: set[tuple[Path, int]] = set()
        """The steps that were not replayed."""
        self._first: Turn | None = None
        if earlier:
            self.secrets = earlier.secrets
            self._of_file = [remark for remark in earlier.remarks if remark.path == log.path]
            self._first = next((t.previous for t in earlier.turns if t.parts[0].file is self.opened), None)
            self.follows = next((p.file.path for p in reversed(earlier.parts) if p.file is not self.opened), None)
        self._done: list[Turn] = []
        self._logs = self.played = self.total = self.rolls = 0
        self._start(log)

    def begin(self, log: LiveLog) -> None:
        """A further log of the same game, as at Begin Logfile."""
        self.catch_up(self.played, self.total)
        if self._file.played:
            self._done = self.turns
        self._start(log)

    def catch_up(self, played: int, total: int) -> None:
        """Read the steps that were added to the log. So many of the opened file's steps have been `played`."""
        self.played, self.total, old = played, total, self._file.steps
        if len(old) < len(self.log.record):
            self._take(self.reader.catch_up())
            self.rolls += sum(len(step.rolls) for step in self._file.steps[len(old) :])
            indexes = range(len(old), len(self._file.steps))
            self._own.update((self.log.path, index) for index in indexes if index not in self.log.replayed)
            changed = [new for new, was in zip(self._file.steps, old, strict=False) if new is not was]
            for step in (*changed, *self._file.steps[len(old) :]):
                self._remark_on(step)
            while changed and self._cuts and self._cuts[-1][0] > changed[0].index:
                del self._done[self._cuts.pop()[1] :]
            self._forget()
            self._cut()
        vars(self).pop("remarks", None)

    @property
    def is_replaying(self) -> bool:
        return self.played < self.total

    def is_held(self, ruling: Ruling) -> bool:
        """The rest of the opened log may hold its dice or its moves, unless this player has broken in with it."""
        return self.is_replaying and (ruling.when.path, ruling.when.entry) not in self._own

    @cached_property
    def turns(self) -> list[Turn]:
        return [*self._done, *self._judge(self._done, self._cut_at, len(self._file.steps))]

    @cached_property
    def rulings(self) -> list[Ruling]:
        """Of the earlier logs' rulings, only those that are still to be made, or were made here."""
        if not self.turns:
            return []
        start, judged = self.turns[0].moments[0].when.at, [*self.closed, *self.turns[-1].open]
        known = {ruling.key: ruling.findings for ruling in self._first.open} if self._first else {}
        ours = (r for r in judged if r.is_pending or (r.ended or r.when).at > start or r.findings != known.get(r.key))
        return sorted(ours, key=lambda ruling: ruling.when.at)

    @cached_property
    def remarks(self) -> list[Remark]:
        """A result that is being made is no finding yet. Nor is one in a replay, unless the whole file has it too."""
        is_over = self._logs == 1 and not self.is_replaying and len(self.log.record) - 1 in self.log.replayed
        under_way = [ruling for ruling in self.pending if not (is_over or ruling.is_overdue)]
        held = {
            r for ruling in under_way for r in ruling.remarks if isinstance(r, Finding) and r.kind == "wrong_result"
        }
        found = (r for r in chain(*self._of_steps.values(), self._on_combat()) if r not in held)
        scrubbed = (replace(remark, message=self.secrets.scrub(remark.message)) for remark in found)
        whole = {remark.message for remark in self._of_file}
        return [*self._between_files(), *(r for r in scrubbed if r.message in whole or not self.is_replaying)]

    @property
    def unchecked(self) -> list[Unchecked]:
        return [remark for remark in self.remarks if isinstance(remark, Unchecked)]

    def _between_files(self) -> Iterator[Remark]:
        """What only the files show. A fork tells of both ways to their ends."""
        for remark in self._of_file:
            assert self.opened
            step = None if remark.index is None else next(iter(self.opened.steps[remark.index :]), None)
            if isinstance(remark, Finding) and remark.kind == "fork":
                yield from () if self.is_replaying else [remark]
            elif (remark.index is None and not (self.is_replaying and type(remark) is Remark)) or (
                step and (step.is_seam or step.carried) and step.number <= self.played
            ):
                yield remark

    def _start(self, log: LiveLog) -> None:
        self.log, self.reader = log, LogReader(log, self.module, self.binding)
        self._logs += 1
        self._cuts: list[tuple[int, int]] = []
        """Where each stretch ends, and how many turns were done before it."""
        self._take(self.reader.catch_up())
        self._forget()

    def _take(self, file: LogEvents) -> None:
        self._file = file
        if not self.secrets.knows(file.passwords):
            self.secrets.learn(self.log, self.reader.position)

    def _remark_on(self, step: StepEvents) -> None:
        """Undo also steps back in a replay, and that takes back nobody's roll."""
        replayed, later = self.log.replayed, self._file.steps[step.index :] if step.undone else []
        is_stepped_back = step.index in replayed and any(
            s.undoes == step.index and s.index not in replayed for s in later
        )
        self._of_steps.pop((self._logs, step.index), None)
        if not is_stepped_back and (remarks := list(remarks_on(self.log.path, step))):
            self._of_steps[self._logs, step.index] = remarks

    @property
    def _cut_at(self) -> int:
        return self._cuts[-1][0] if self._cuts else 0

    def _judge(self, done: list[Turn], first: int, last: int) -> list[Turn]:
        found: list[Turn] = []
        for parts in turns([LogPart(self._file, first, last)]) if self.referee else ():
            assert self.referee
            found.append(judge(self.referee, next(reversed([*done[-1:], *found]), self._first), parts))
        return found

    def _cut(self) -> None:
        """After a finished result, or far from any; and only where that changes nothing that we would say."""
        steps, first = self._file.steps, self._cut_at
        if self.referee is None or len(steps) - first <= _LONGEST_TURN:
            return
        whole, limit = self.turns[len(self._done) :], len(steps) - _KEPT
        ends = (
            (r.ended or r.rolled or r.when) for r in whole[-1].open if r.when.turn == whole[-1].moments[0].when.turn
        )
        cut = max((end.entry + 1 for end in ends if first <= end.entry < limit), default=limit)
        if steps[cut - 1].stands and all((step.undoes or cut) >= cut for step in steps[cut:]):
            before = self._judge(self._done, first, cut)
            after = self._judge([*self._done, *before], cut, len(steps))
            if _said([*before, *after]) == _said(whole):
                self._cuts.append((cut, len(self._done)))
                self._done = [*self._done, *before]
                self._forget()
                vars(self)["turns"] = [*self._done, *after]


def _said(judged: list[Turn]) -> object:
    rulings = [*(ruling for turn in judged for ruling in turn.closed), *judged[-1].open]
    gists = {(r.when.entry, r.title, r.verdict, *r.findings, *r.unchecked) for r in rulings}
    pending = [r.when.entry for r in judged[-1].open if r.is_pending and (r.to_do or r.status != "resolved")]
    return gists, pending, {remark for turn in judged for remark in turn.remarks}

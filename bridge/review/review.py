"""One game, judged. Every command, the watcher and the page ask a `Review`, and only show what it says."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from copy import copy
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from bridge.events.log import LogEvents, LogPart, read_events
from bridge.events.secrets import Secrets
from bridge.mail.chains import games
from bridge.mail.continuity import Survey, survey_of
from bridge.mail.gaps import Gap
from bridge.mail.order import Order
from bridge.model.remarks import Finding, Remark, Unchecked
from bridge.referee.referee import Referee
from bridge.referee.ruling import Ruling
from bridge.referee.turn import Turn, judge
from bridge.review.turns import Parts, turns
from parsers import Log, Module
from parsers.collector import paused

RULES_UNKNOWN = "The rules of this game were not checked."
_PIECES_IN_A_RESULT = 60


class _WhatIf(NamedTuple):
    """Only `parts`, where they are given; `said` at the end; and `chosen` alternatives, by a ruling's key."""

    parts: list[LogPart] | None = None
    said: Sequence[str] = ()
    chosen: Mapping[int, str] = {}


class Review:
    """Without a referee, only what holds in any game is checked. Remarks are scrubbed; scrub all else by `secrets`."""

    def __init__(self, module: Module | None, referee: Referee | None = None) -> None:
        self.module, self.referee = module, referee
        self.binding = referee.binding if referee else None
        self.secrets = Secrets()
        self.files: dict[Path, LogEvents] = {}
        self.unreadable: dict[Path, str] = {}
        self.is_new_game = False
        """Whether its one file lies among those of other games on the module."""
        self._what_if = _WhatIf()
        self._judged: dict[tuple[Turn | None, Parts], Turn] = {}

    def add(self, log: Log | LogEvents) -> None:
        """In any order. A turn that has been judged is not judged again, unless a log is put before it."""
        file = read_events(log, self.module, self.binding) if isinstance(log, Log) else log
        if not self.secrets.knows(file.passwords):
            opened = file.reopen()
            self.secrets.learn(opened, opened.saved_position(self.module))
        self.files = {**self.files, file.path: file}
        self._forget()

    def remove(self, path: Path) -> None:
        self.files = {other: file for other, file in self.files.items() if other != path}
        self._forget()

    def preview(self, said: Sequence[str] = (), chosen: Mapping[int, str] | None = None) -> "Review":
        """What if these lines were typed at the end, and these alternatives chosen. This review stays as it is."""
        old = self._what_if
        return self._supposing(_WhatIf(self.parts, (*old.said, *said), {**old.chosen, **(chosen or {})}))

    def until(self, path: Path) -> "Review":
        """The game as far as the end of one file, whichever way it went from there."""
        file = self.files[path]
        order = self._order if self._order.parts[-1].file is file else Order([*self.files.values()], file)
        parts = [*order.parts_before(file, _PIECES_IN_A_RESULT), *order.parts_of(file)]
        view = self._supposing(_WhatIf(parts))
        # A table that differs by more than results may be of another game in the same folder.
        cuts = (turn.parts[0] for turn in reversed(view.turns) if turn.is_cut_off)
        cut = next((parts.index(part) for part in cuts if part in parts), 0)
        return self._supposing(_WhatIf(parts[cut:])) if cut else view

    @property
    def parts(self) -> list[LogPart]:
        """The steps that the game went through."""
        return self._what_if.parts or self._order.parts

    def game_of(self, path: Path) -> list[Path]:
        """The files whose positions have something in common with this one's."""
        strangers = {file.path for file in self._order.strangers}
        if path not in strangers:
            return [other for other in self.files if other not in strangers]
        own = next(game for game in games(self._order.strangers) if any(self.files[path] in c.files for c in game))
        return [file.path for chain in own for file in chain.files]

    @cached_property
    def survey(self) -> Survey:
        unreadable = [Finding(error, path, kind="unreadable") for path, error in self.unreadable.items()]
        return survey_of(self._order, self.secrets, unreadable)

    @cached_property
    @paused()
    def turns(self) -> list[Turn]:
        if self.referee is None:
            return []
        *earlier, last = turns(self.parts)
        _, said, chosen = self._what_if
        turn = None
        for parts in earlier if said or chosen else (*earlier, last):
            if (turn, parts) not in self._judged:
                self._judged[turn, parts] = judge(self.referee, turn, parts)
            turn = self._judged[turn, parts]
        turn = judge(self.referee, turn, last, said, chosen) if said or chosen else turn
        found = []
        while turn:
            found.append(turn)
            turn = turn.previous
        return found[::-1]

    @cached_property
    def closed(self) -> list[Ruling]:
        """No further log changes these."""
        return [ruling for turn in self.turns for ruling in turn.closed]

    @cached_property
    def rulings(self) -> list[Ruling]:
        """In the order of play."""
        still_open = self.turns[-1].open if self.turns else []
        return sorted([*self.closed, *still_open], key=lambda ruling: ruling.when.at)

    @property
    def pending(self) -> list[Ruling]:
        """Those for which an overlay has something to say or do."""
        return sorted((r for turn in self.turns[-1:] for r in turn.open if r.is_pending), key=lambda r: r.when.at)

    @cached_property
    def remarks(self) -> list[Remark]:
        """Findings, what was not checked, and notes, as the game went."""
        return self.survey.in_order([*self.survey.remarks(self.results_in), *self._on_combat()])

    def _on_combat(self) -> Iterator[Remark]:
        yield from (remark for turn in self.turns for remark in turn.remarks)
        yield from (remark for ruling in self.rulings for remark in ruling.remarks)

    @property
    def findings(self) -> list[Finding]:
        return [remark for remark in self.remarks if isinstance(remark, Finding)]

    @property
    def unchecked(self) -> list[Unchecked]:
        if self.referee is None:
            return [Unchecked(RULES_UNKNOWN, self.survey.order[0])]
        return [remark for remark in self.remarks if isinstance(remark, Unchecked)]

    @property
    def notes(self) -> list[Remark]:
        return [remark for remark in self.remarks if type(remark) is Remark]

    def results_in(self, gap: Gap) -> Collection[str]:
        """The ids and property names whose change in a gap the rules call for."""
        if gap.overlay_ends is not None:
            # What makes a short overlay credible is a right result in it, never our signature.
            rolls = (ruling.rolled for ruling in self.rulings if _is_made(ruling))
            is_credible = any(at and at.path == gap.path and at.entry < gap.overlay_ends for at in rolls)
            return {difference.subject for difference in gap.unexplained} if is_credible else ()
        turn = self._turns_by_start.get((gap.path, gap.seam.index if gap.seam else None))
        if turn is None or turn.previous is None or self.referee is None:
            return ()
        files, properties = (turn.previous.parts[-1].file, turn.parts[0].file), self.referee.binding.properties
        names = turn.explained | {piece for piece, unit in turn.timeline.aliases.items() if unit in turn.explained}
        ids = (piece for file in files for name in names for piece in file.ids.get(name, ()))
        return {*ids, *(properties[name][1] for name in names if name in properties)}

    @cached_property
    def _turns_by_start(self) -> dict[tuple[Path, int | None], Turn]:
        starts = ((turn, *turn.parts[0][:2]) for turn in reversed(self.turns))
        return {
            (file.path, first if first < len(file.steps) and file.steps[first].is_seam else None): turn
            for turn, file, first in starts
        }

    @cached_property
    def _order(self) -> Order:
        return Order([*self.files.values()])

    def _supposing(self, what_if: _WhatIf) -> "Review":
        view = copy(self)
        view._forget(but="_order")
        view._what_if = what_if
        return view

    def _forget(self, but: str = "") -> None:
        for name, member in vars(Review).items():
            if isinstance(member, cached_property) and name != but:
                vars(self).pop(name, None)


def _is_made(ruling: Ruling) -> bool:
    return ruling.verdict == "agrees" or (
        ruling.verdict == "cannot_tell" and sorted(ruling.played) == sorted(ruling.right) != []
    )

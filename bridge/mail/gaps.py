"""Changes that no step shows: between two files, or as a file opens."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from bridge.events.differences import Difference, differences, in_words
from bridge.events.log import Summary
from bridge.events.startup import follow_startup
from bridge.mail.chains import Moment
from bridge.mail.findings import Finding, Remark, listed
from parsers import Position, read_log

_MOST = 60


@dataclass(slots=True, frozen=True)
class Gap:
    path: Path
    when: str
    """Such as "after the end of turn-1.vlog"."""
    unexplained: list[Difference]
    by_module: list[Difference]
    """The module's start-up commands, or its new version, may have made these."""
    overlay_ends: int | None = None
    """Where the changes run as the file opens: the index of the first step that a player made after that."""

    def remarks(self, results: Collection[str] = ()) -> Iterator[Remark]:
        """`results` has the ids and property names whose change is the result of an action."""
        owed = [d for d in self.unexplained if d.subject in results]
        rest = [d for d in self.unexplained if d.subject not in results]
        if changed := [d for d in rest if d.what != "deck_reordered"]:
            message = f"The position changed {self.when}, with no step to show it: {_listed(changed)}."
            yield Finding(message, self.path, kind="position_changed")
        for deck in sorted(d.subject for d in rest if d.what == "deck_reordered"):
            message = f"The deck {deck} was put in another order {self.when}, with no step to show it."
            yield Finding(message, self.path, kind="deck_reordered")
        if owed and self.overlay_ends:
            message = f"This short overlay came without its log, so these moves run as it opens: {_listed(owed)}."
            yield Remark(message, self.path)
        elif owed:
            yield Remark(f"The result of a roll was made {self.when}, before logging: {_listed(owed)}.", self.path)
        if self.by_module:
            message = f"The module itself may have made these changes {self.when}: {_listed(self.by_module)}."
            yield Remark(message, self.path)


@lru_cache(maxsize=512)
def gap_before(file: Summary, moment: Moment, max_megabytes: int) -> Gap:
    earlier = moment.file
    before = _position(earlier, earlier.index_after(moment.count), max_megabytes)
    after = _position(file, 0, max_megabytes)
    found = differences(before, after)
    startup = follow_startup(file.module if found else None, before, after, new_game=not earlier.deeds)
    updated = earlier.version != file.version
    excused = {d for d in found if startup.may_explain(d) or (updated and d.what == "renamed")}
    number = earlier.deeds[moment.count - 1].number if moment.count else 0
    point = "" if moment.count == len(earlier.deeds) else f"step {number} of " if number else "the start of "
    return Gap(
        file.path,
        f"after {point}{earlier.path.name}",
        unexplained=[d for d in found if d not in excused],
        by_module=[d for d in found if d in excused],
    )


@lru_cache(maxsize=512)
def gap_at_opening(file: Summary, opening: range, max_megabytes: int) -> Gap:
    before, after = (_position(file, index, max_megabytes) for index in (opening.start, opening.stop))
    ends = next((deed.index for deed in file.deeds if deed.number and not deed.advised), file.length)
    return Gap(file.path, "as this file opens", differences(before, after), [], ends)


def _position(file: Summary, index: int, max_megabytes: int) -> Position:
    log = read_log(file.path, max_megabytes=max_megabytes)
    position = log.saved_position(file.module)
    for step in log.record[:index]:
        position.play(step.commands)
    return position


def _listed(found: list[Difference]) -> str:
    return listed(in_words(found), _MOST)

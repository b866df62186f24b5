"""Changes that no step shows: between two files, at a joined replay's seam, or as a file opens."""

from collections.abc import Collection, Iterator
from functools import lru_cache
from pathlib import Path

from bridge.events.differences import Difference, differences, in_words
from bridge.events.log import LogEvents
from bridge.events.steps import StepEvents
from bridge.mail.chains import Waypoint
from bridge.model.records import record
from bridge.model.remarks import Finding, Remark
from bridge.text.words import shortened
from parsers import Position

_MOST = 60
_REMEMBERED = 2000
BEFORE_THIS_LOG = "before this log"


@record
class Gap:
    path: Path
    when: str
    """Such as "after the end of turn-1.vlog"."""
    unexplained: list[Difference]
    by_module: list[Difference]
    """The module's start-up commands, or its new version, may have made these."""
    overlay_ends: int | None = None
    """Where the changes run as the file opens: the index of the first step that a player made after that."""
    seam: StepEvents | None = None

    def remarks(self, results: Collection[str] = ()) -> Iterator[Remark]:
        """`results` has the ids and property names whose change is the result of an action."""
        at = (self.path, self.seam.index if self.seam else None, self.seam.number if self.seam else None)
        owed = [d for d in self.unexplained if d.subject in results]
        rest = [d for d in self.unexplained if d.subject not in results]
        if changed := [d for d in rest if d.what != "deck_reordered"]:
            lead = f"The position changed {self.when}, with no step to show it"
            yield Finding(f"{lead}: {_listed(changed)}.", *at, "position_changed", (lead, *_items(changed)))
        for deck in sorted(d.subject for d in rest if d.what == "deck_reordered"):
            yield Finding(
                f"The deck {deck} was put in another order {self.when}, with no step to show it.", *at, "deck_reordered"
            )
        if owed and self.overlay_ends:
            yield Remark(
                f"This short overlay came without its log, so these moves run as it opens: {_listed(owed)}.", *at
            )
        elif owed:
            yield Remark(f"The result of a roll was made {self.when}, before logging: {_listed(owed)}.", *at)
        if self.by_module:
            yield Remark(f"The module itself may have made these changes {self.when}: {_listed(self.by_module)}.", *at)


@lru_cache(maxsize=_REMEMBERED)
def gap_before(file: LogEvents, follows: Waypoint) -> Gap:
    earlier, count = follows.file, follows.count
    positions = earlier.position_before(earlier.index_after(count)), file.position_before(0)
    number = earlier.played[count - 1].number if count else 0
    point = "" if count == len(earlier.played) else f"step {number} of " if number else "the start of "
    found = _sorted_out(*positions, is_new_game=not earlier.played, is_updated=earlier.version != file.version)
    return Gap(file.path, f"after {point}{earlier.path.name}", *found)


@lru_cache(maxsize=_REMEMBERED)
def gaps_at_seams(file: LogEvents) -> list[Gap]:
    """The step that joins two logs is held to account as their gap would be."""
    seams = [step for step in file.played if step.is_seam and step.changes] if file.is_joined else []
    gaps = []
    for seam, (before, after) in zip(seams, file.positions_around([seam.index for seam in seams]), strict=True):
        found = _sorted_out(before, after, is_new_game=seam is file.played[0], is_updated=True)
        gaps.append(Gap(file.path, BEFORE_THIS_LOG, *found, seam=seam))
    return gaps


@lru_cache(maxsize=_REMEMBERED)
def gap_at_opening(file: LogEvents, opening: range) -> Gap:
    before, after = map(file.position_before, (opening.start, opening.stop))
    ends = next((step.index for step in file.played if step.number and not step.advised), len(file.steps))
    return Gap(file.path, "as this file opens", differences(before, after), [], ends)


def _sorted_out(
    before: Position, after: Position, *, is_new_game: bool, is_updated: bool
) -> tuple[list[Difference], list[Difference]]:
    """The differences that nothing explains, and those that the module may."""
    from bridge.events.triggers import follow_startup  # Most games have no gap.

    found = differences(before, after)
    startup = follow_startup(after.module if found else None, before, after, new_game=is_new_game)
    excused = {d for d in found if startup.may_explain(d) or (is_updated and d.what == "renamed")}
    return [d for d in found if d not in excused], [d for d in found if d in excused]


def _items(found: list[Difference]) -> list[str]:
    return shortened(in_words(found), _MOST)


def _listed(found: list[Difference]) -> str:
    return "; ".join(_items(found))

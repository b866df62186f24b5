"""What the files of a game say of one another, in any module."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from bridge.events.log import LogEvents
from bridge.events.secrets import Secrets
from bridge.events.versions import mismatch
from bridge.mail.dice import Dice, tally, untested
from bridge.mail.gaps import Gap, gap_at_opening, gap_before, gaps_at_seams
from bridge.mail.order import Leg, Order, as_legs
from bridge.mail.take_backs import distinct_steps, remarks_on
from bridge.model.remarks import Finding, Remark
from bridge.text.words import listed
from parsers import Module


@dataclass(slots=True)
class Survey:
    module: Module | None
    order: list[Path]
    """Every readable file."""
    legs: list[Leg]
    dice: list[Dice]
    secrets: Secrets
    gaps: list[Gap] = field(repr=False)
    others: list[Remark] = field(repr=False)
    """The findings and notes that are not about a gap."""
    untested: list[str] = field(default_factory=list)
    """A line for each player who has rolls that `dice` cannot test."""

    @property
    def findings(self) -> list[Finding]:
        return [remark for remark in self.remarks() if isinstance(remark, Finding)]

    @property
    def notes(self) -> list[str]:
        return [str(remark) for remark in self.remarks() if not isinstance(remark, Finding)]

    def remarks(self, results: Callable[[Gap], Collection[str]] = lambda gap: ()) -> list[Remark]:
        """Findings and notes. `results` names the changes in a gap that the rules call for."""
        return self.in_order([*(r for gap in self.gaps for r in gap.remarks(results(gap))), *self.others])

    def in_order(self, remarks: Iterable[Remark]) -> list[Remark]:
        """As the game went, and scrubbed."""
        turns: Mapping[Path | None, int] = {path: turn for turn, path in enumerate(self.order)}
        scrubbed = (replace(remark, message=self.secrets.scrub(remark.message)) for remark in remarks)
        return sorted(scrubbed, key=lambda remark: (turns.get(remark.path, -1), remark.step or 0))


def survey_of(order: Order, secrets: Secrets, unreadable: Sequence[Finding] = ()) -> Survey:
    steps = distinct_steps(order.tree, order.line)
    return Survey(
        module=order.files[0].module,
        order=[file.path for file in (*order.files, *order.joined, *order.strangers)],
        legs=as_legs(order.parts),
        dice=tally(node.step for node in steps),
        untested=untested(node.step for node in steps),
        secrets=secrets,
        gaps=list(_gaps(order)),
        others=[
            *unreadable,
            *_on_files(order.files),
            *order.partings,
            *(remark for node in steps for remark in remarks_on(node.file.path, node.step)),
            *_carried(order),
            *(_on_stranger(file, order.files[0]) for file in order.strangers),
        ],
    )


def _gaps(order: Order) -> Iterator[Gap]:
    yield from (gap_before(chain.files[0], chain.follows) for chain in order.chains if chain.follows)
    for file, first, last in order.parts:
        yield from (gap for gap in gaps_at_seams(file) if gap.seam and first <= gap.seam.index < last)
    for file, trail in order.tree.trails.items():
        opens = file.played and file.played[0].number == 0
        unseen = [node for node in trail[1:] if node.file is file and node.step.number == 0] if opens else []
        # Nothing vouches for the first position anyway, so what runs as it opens is a part of it.
        if file is not order.tree.root.file and any(node.step.changes for node in unseen):
            yield gap_at_opening(file, range(file.index_after(unseen[0].count - 1), unseen[-1].step.index + 1))


def _carried(order: Order) -> Iterator[Finding]:
    for file, first, last in order.parts:
        for step in file.steps[first:last]:
            for kind, message in step.carried:
                yield Finding(message, file.path, step.index, step.number, kind)


def _on_files(order: list[LogEvents]) -> Iterator[Remark]:
    first = order[0]
    if first.module is None:
        yield Remark("The module was not found, so places and dice may be misread; put its .vmod file beside the logs.")
    elif warning := mismatch(first.path.name, first.module_name, first.version, first.module):
        yield Remark(warning)
    if unfollowed := sorted({what for file in order for what in file.unfollowed}):
        yield Remark(f"The module has chance that we cannot follow, so its Undo would pass: {listed(unfollowed)}.")
    version, oddities = None, set[str]()
    for file in order:
        if file.version and version not in (None, file.version):
            yield Remark(f"The module's version changes here, from {version} to {file.version}.", file.path)
        version = file.version or version
        yield from (Remark(oddity, file.path) for oddity in sorted(file.oddities - oddities))
        oddities |= file.oddities


def _on_stranger(file: LogEvents, first: LogEvents) -> Finding:
    message = f"Its position has almost nothing in common with {first.path.name}; if it is another game, move it away."
    return Finding(message, file.path, kind="position_changed")

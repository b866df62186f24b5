"""The way that a game went through its files."""

from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, pairwise
from pathlib import Path

from bridge.events.log import LogEvents, LogPart
from bridge.mail.branches import main_line
from bridge.mail.chains import Chain, games, set_joined_apart
from bridge.mail.gaps import gap_before
from bridge.mail.tree import Node, Tree
from bridge.model.remarks import Remark


@dataclass(slots=True, frozen=True)
class Leg:
    """`record[first:last]` of a log: the steps that are new in it, and that the game went on from."""

    path: Path
    first: int
    last: int


class Order:
    """Of the largest game among the files; or, with `last`, of the game that leads to that file."""

    def __init__(self, files: list[LogEvents], last: LogEvents | None = None) -> None:
        originals, self.joined = set_joined_apart([f for f in files if last is None or not _answers(f, last)])
        found = games([*originals, last] if last else originals)
        self.chains: list[Chain] = next(g for g in found if last is None or any(last in chain.files for chain in g))
        self.strangers = [file for game in found if game is not self.chains for chain in game for file in chain.files]
        self.tree = Tree(self.chains)
        if last:
            end = self.tree.trails[last][-1]
            self.line, self.partings = [*reversed([*end.earlier()]), end], list[Remark]()
        else:
            self.line, self.partings = main_line(self.tree)

    @cached_property
    def files(self) -> list[LogEvents]:
        """By where each ends, or leaves the main line."""
        depths = {node: depth for depth, node in enumerate(self.line)}

        def place(file: LogEvents) -> tuple[int, bool]:
            end = self.tree.trails[file][-1]
            fork = end if end in depths else next(node for node in end.earlier() if node in depths)
            return depths[fork], end is not fork

        return sorted(self.tree.trails, key=place)

    @cached_property
    def parts(self) -> list[LogPart]:
        """A save is a part, of no steps, only where it brings changes that the game went on from."""
        parts = _played(self.line[1:])
        for chain in self.chains:
            save = chain.files[0]
            if not save.played and chain.follows:
                index = next((n for n, part in enumerate(parts) if part.file in chain.files), None)
                if index is not None or self.tree.trails[save][0] is self.line[-1]:
                    parts.insert(len(parts) if index is None else index, LogPart(save, 0, len(save.steps)))
        first = self.tree.root.file
        return parts if len(self.line) > 1 else [LogPart(first, 0, len(first.steps)), *parts]

    def parts_before(self, file: LogEvents, slack: int) -> list[LogPart]:
        """Up to the file's start. A folder may hold unrelated games, so no gap of over `slack` pieces is crossed."""
        chains = {other: chain for chain in self.chains for other in chain.files}
        linked, chain = set(chains[file].files), chains[file]
        while chain.follows and len(gap_before(chain.files[0], chain.follows).unexplained) <= slack:
            chain = chains[chain.follows.file]
            linked.update(chain.files)
        start = self.tree.trails[file][0]
        return _played([node for node in reversed([start, *start.earlier()]) if node.parent and node.file in linked])

    def parts_of(self, file: LogEvents) -> list[LogPart]:
        """All of one file, cut where it stops repeating another."""
        trail = self.tree.trails[file][1:]
        cuts = [file.index_after(count) for count, (a, b) in enumerate(pairwise(trail), 1) if a.file is not b.file]
        return [LogPart(file, *span) for span in pairwise([0, *cuts, len(file.steps)])]


def as_legs(parts: list[LogPart]) -> list[Leg]:
    return [Leg(file.path, first, last) for file, first, last in parts]


def _answers(file: LogEvents, last: LogEvents) -> bool:
    """What starts where it does, and was saved later or repeats it, does not lead up to it."""
    if file.starts_at != last.starts_at:
        return False
    own = [step.identity for step in last.played]
    return file.saved_at > last.saved_at or [step.identity for step in file.played[: len(own)]] == own


def _played(steps: list[Node]) -> list[LogPart]:
    parts = []
    for file, group in groupby(steps, key=lambda node: node.file):
        counts = [node.count for node in group]
        last = len(file.steps) if counts[-1] == len(file.played) else file.index_after(counts[-1])
        parts.append(LogPart(file, file.index_after(counts[0] - 1), last))
    return parts

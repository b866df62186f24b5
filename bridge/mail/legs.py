"""The stretches of logs that a game went through."""

from contextlib import suppress
from itertools import groupby

from bridge.events.log import summarize
from bridge.local.logs import SHELF, gather
from bridge.mail.chains import Chain, games, set_joined_apart
from bridge.mail.findings import Leg
from bridge.mail.gaps import gap_before
from bridge.mail.tree import Node, Tree
from parsers import FileError, Log, Module
from parsers.errors import MAX_MEGABYTES


def legs_of(game: list[Chain], tree: Tree, line: list[Node]) -> list[Leg]:
    """A save is a leg, of no steps, only where it brings changes that the game went on from."""
    legs = _played(line[1:])
    for chain in game:
        save = chain.files[0]
        if not save.deeds and chain.follows:
            paths = {file.path for file in chain.files}
            index = next((n for n, leg in enumerate(legs) if leg.path in paths), None)
            if index is not None or tree.trails[save][0] is line[-1]:
                legs.insert(len(legs) if index is None else index, Leg(save.path, 0, save.length))
    first = tree.root.file
    return legs if len(line) > 1 else [Leg(first.path, 0, first.length), *legs]


def earlier_logs(log: Log, module: Module | None, max_megabytes: int = MAX_MEGABYTES, slack: int = 0) -> list[Leg]:
    """The legs, among the files beside `log`, that lead up to its start, or to within `slack` pieces of it."""
    beside = []
    with suppress(FileError):
        for path in gather([log.path.parent]):
            with suppress(FileError):
                if path.name != log.path.name:
                    beside.append(SHELF.summary(path, max_megabytes, lambda s: s.module is module, lambda _: module))
    if not beside:
        return []
    own = summarize(log, module)
    # What starts here too and was saved later is an answer or a second try, even if it moves nothing.
    beside = [file for file in beside if file.starts_at != own.starts_at or file.saved_at <= own.saved_at]
    game = next(
        game for game in games([*set_joined_apart(beside)[0], own]) if any(own in chain.files for chain in game)
    )
    chains = {file: chain for chain in game for file in chain.files}
    # A folder may hold unrelated games, so we go back only over gaps that the module explains.
    linked, chain = set(chains[own].files), chains[own]
    while chain.follows:
        is_last = chain.files[0] is own
        if len(gap_before(chain.files[0], chain.follows, max_megabytes).unexplained) > slack * is_last:
            break
        chain = chains[chain.follows.file]
        linked.update(chain.files)
    start = Tree(game).trails[own][0]
    line = [node for node in reversed([start, *start.earlier()]) if node.parent and node.file in linked]
    return _played(line)


def _played(steps: list[Node]) -> list[Leg]:
    legs = []
    for file, group in groupby(steps, key=lambda node: node.file):
        counts = [node.count for node in group]
        last = file.length if counts[-1] == len(file.deeds) else file.index_after(counts[-1])
        legs.append(Leg(file.path, file.index_after(counts[0] - 1), last))
    return legs

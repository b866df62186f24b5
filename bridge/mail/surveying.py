"""Checks files as one game, for any module."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from bridge.events.log import Summary
from bridge.events.secrets import Secrets
from bridge.local.logs import Progress, read_all
from bridge.mail.branches import main_line
from bridge.mail.chains import Chain, games, set_joined_apart
from bridge.mail.conduct import distinct_steps, remarks_on
from bridge.mail.dice import Dice, tally
from bridge.mail.findings import Finding, Leg, Remark
from bridge.mail.gaps import Gap, gap_at_opening, gap_before
from bridge.mail.legs import legs_of
from bridge.mail.tree import Node, Tree
from parsers import Module, read_log
from parsers.errors import MAX_MEGABYTES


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


def survey(
    paths: Iterable[Path],
    module_path: Path | None = None,
    max_megabytes: int = MAX_MEGABYTES,
    progress: Progress | None = None,
) -> Survey:
    """Raises `FileError` or `UsageError` where there is nothing to read."""
    files, unreadable = read_all(list(paths), module_path, max_megabytes, progress)
    originals, joined = set_joined_apart(files)
    game, *other_games = games(originals)
    tree = Tree(game)
    line, partings = main_line(tree)
    steps = distinct_steps(tree, line)
    strangers = [file for other in other_games for chain in other for file in chain.files]
    order = _in_order(tree, line)
    return Survey(
        module=order[0].module,
        order=[file.path for file in (*order, *joined, *strangers)],
        legs=legs_of(game, tree, line),
        dice=tally(node.deed for node in steps),
        secrets=_secrets(files, max_megabytes),
        gaps=list(_gaps(game, tree, max_megabytes)),
        others=[
            *unreadable,
            *_on_files(order),
            *partings,
            *(remark for node in steps for remark in remarks_on(node)),
            *(_on_stranger(file, order[0]) for file in strangers),
        ],
    )


def _in_order(tree: Tree, line: list[Node]) -> list[Summary]:
    """By where each file ends, or leaves the main line."""
    depths = {node: depth for depth, node in enumerate(line)}

    def place(file: Summary) -> tuple[int, bool]:
        end = tree.trails[file][-1]
        fork = next(node for node in (end, *end.earlier()) if node in depths) if end not in depths else end
        return depths[fork], end is not fork

    return sorted(tree.trails, key=place)


def _gaps(game: list[Chain], tree: Tree, max_megabytes: int) -> Iterator[Gap]:
    for chain in game:
        if chain.follows:
            yield gap_before(chain.files[0], chain.follows, max_megabytes)
    for file, trail in tree.trails.items():
        unseen = [node for node in trail[1:] if node.file is file and node.deed.number == 0]
        # Nothing vouches for the first position anyway, so what runs as it opens is a part of it.
        if file is not tree.root.file and any(node.deed.changes for node in unseen):
            opening = range(file.index_after(unseen[0].count - 1), unseen[-1].deed.index + 1)
            yield gap_at_opening(file, opening, max_megabytes)


def _secrets(files: list[Summary], max_megabytes: int) -> Secrets:
    secrets = Secrets()
    known: set[str | None] = set()
    for file in files:
        if not file.owners <= known:
            log = read_log(file.path, max_megabytes=max_megabytes)
            secrets.learn(log, log.saved_position(file.module))
            known |= file.owners
    return secrets


def _on_files(order: list[Summary]) -> Iterator[Remark]:
    if order[0].module is None:
        yield Remark("The module was not found, so places and dice may be misread; name it once with --module.")
    elif order[0].mismatch:
        yield Remark(order[0].mismatch)
    version, oddities = None, set[str]()
    for file in order:
        if file.version and version not in (None, file.version):
            yield Remark(f"The module's version changes here, from {version} to {file.version}.", file.path)
        version = file.version or version
        yield from (Remark(oddity, file.path) for oddity in sorted(file.oddities - oddities))
        oddities |= file.oddities


def _on_stranger(file: Summary, first: Summary) -> Finding:
    message = f"Its position has almost nothing in common with {first.path.name}; if it is another game, move it away."
    return Finding(message, file.path, kind="position_changed")

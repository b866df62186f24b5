"""Checks files as one game, for any module."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import groupby
from pathlib import Path

from bridge.errors import UsageError
from bridge.mail.branches import main_line
from bridge.mail.chains import Chain, games
from bridge.mail.conduct import distinct_steps, remarks_on
from bridge.mail.dice import Dice, tally
from bridge.mail.files import Shelf, gather
from bridge.mail.findings import Finding, Leg, Remark
from bridge.mail.gaps import Gap, gap_at_opening, gap_before
from bridge.mail.summary import Summary, summarize
from bridge.mail.tree import Node, Tree
from bridge.modules import find_module, open_module
from bridge.secrets import Secrets
from parsers import FileError, Log, Module, read_log
from parsers.errors import MAX_MEGABYTES

Progress = Callable[[int, int], None]
"""Told how many files are done, and of how many."""

_SHELF = Shelf()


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
    files, unreadable = _read(list(paths), module_path, max_megabytes, progress)
    originals, joined = _set_joined_apart(files)
    game, *other_games = games(originals)
    tree = Tree(game)
    line, partings = main_line(tree)
    steps = distinct_steps(tree, line)
    strangers = [file for other in other_games for chain in other for file in chain.files]
    order = _in_order(tree, line)
    return Survey(
        module=order[0].module,
        order=[file.path for file in (*order, *joined, *strangers)],
        legs=_legs(game, tree, line),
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


def earlier_logs(log: Log, module: Module | None, max_megabytes: int = MAX_MEGABYTES) -> list[Leg]:
    """The legs, among the files beside `log`, that lead up to its start."""
    beside = []
    with suppress(FileError):
        for path in gather([log.path.parent]):
            with suppress(FileError):
                if path.name != log.path.name:
                    beside.append(_SHELF.summary(path, max_megabytes, lambda s: s.module is module, lambda _: module))
    if not beside:
        return []
    own = summarize(log, module)
    # What starts here too and was saved later is an answer or a second try, even if it moves nothing.
    beside = [file for file in beside if file.starts_at != own.starts_at or file.saved_at <= own.saved_at]
    game = next(
        game for game in games([*_set_joined_apart(beside)[0], own]) if any(own in chain.files for chain in game)
    )
    chains = {file: chain for chain in game for file in chain.files}
    # A folder may hold unrelated games, so we go back only over gaps that the module explains.
    linked, chain = set(chains[own].files), chains[own]
    while chain.follows and not gap_before(chain.files[0], chain.follows, max_megabytes).unexplained:
        chain = chains[chain.follows.file]
        linked.update(chain.files)
    start = Tree(game).trails[own][0]
    line = [node for node in reversed([start, *start.earlier()]) if node.parent and node.file in linked]
    return _played(line)


def _read(
    paths: list[Path], module_path: Path | None, max_megabytes: int, progress: Progress | None
) -> tuple[list[Summary], list[Finding]]:
    modules: dict[str | None, Module | None] = {}
    named = open_module(module_path) if module_path else None

    def module_for(log: Log) -> Module | None:
        # One module for all versions of it, so that the same place is always read the same way.
        if log.module_name not in modules:
            modules[log.module_name] = find_module(log, module_path)
        return modules[log.module_name]

    def fits(kept: Summary) -> bool:
        return (
            kept.module is named if named else kept.module_name in modules and kept.module is modules[kept.module_name]
        )

    files, errors = [], {}
    candidates = gather(paths)
    for done, (path, expected) in enumerate(candidates.items(), 1):
        try:
            files.append(_SHELF.summary(path, max_megabytes, fits, module_for))
        except FileError as error:
            if expected:
                errors[path] = error
        if progress:
            progress(done, len(candidates))
    if not files:
        where = ", ".join(map(str, paths))
        raise next(
            iter(errors.values()), UsageError(f"There is no save or log in {where}; name the folder of the logs.")
        )
    return files, [Finding(str(error), path, kind="unreadable") for path, error in errors.items()]


def _set_joined_apart(files: list[Summary]) -> tuple[list[Summary], list[Summary]]:
    """A joined replay adds nothing to its originals, and its bridging steps must not cover their gaps."""
    known = {deed.key for file in files if not file.is_joined for deed in file.deeds}
    joined = [
        file for file in files if file.is_joined and known and all(d.joins_logs or d.key in known for d in file.deeds)
    ]
    return [file for file in files if file not in joined], joined


def _in_order(tree: Tree, line: list[Node]) -> list[Summary]:
    """By where each file ends, or leaves the main line."""
    depths = {node: depth for depth, node in enumerate(line)}

    def place(file: Summary) -> tuple[int, bool]:
        end = tree.trails[file][-1]
        fork = next(node for node in (end, *end.earlier()) if node in depths) if end not in depths else end
        return depths[fork], end is not fork

    return sorted(tree.trails, key=place)


def _played(steps: list[Node]) -> list[Leg]:
    legs = []
    for file, group in groupby(steps, key=lambda node: node.file):
        counts = [node.count for node in group]
        last = file.length if counts[-1] == len(file.deeds) else file.index_after(counts[-1])
        legs.append(Leg(file.path, file.index_after(counts[0] - 1), last))
    return legs


def _legs(game: list[Chain], tree: Tree, line: list[Node]) -> list[Leg]:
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

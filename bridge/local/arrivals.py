"""What the watcher does with each log that arrives."""

from contextlib import nullcontext, suppress
from dataclasses import dataclass, field
from pathlib import Path

from bridge.binding.new_game import set_up
from bridge.binding.table_reader import read
from bridge.local.logs import SHELF, gather
from bridge.local.modules import find_module, open_module, require_module
from bridge.local.resolution import Resolution, Setup, default_path, resolve
from bridge.local.watcher import digest
from bridge.mail.annotation import annotate_log
from bridge.mail.verification import Verification, verify
from bridge.referee import for_module
from bridge.text.errors import UsageError
from parsers import FileError, Log, Module, read_log
from parsers.writer import is_ours, write_atomically


@dataclass(slots=True)
class Desk:
    folder: Path
    setup: Setup
    out: Path | None = None
    short: bool = False
    annotate: bool = False
    _written: dict[Path, bytes] = field(default_factory=dict)

    def prepare(self) -> None:
        """Find a mistake in what was named now, and have the module ready before the first log comes."""
        beside = (path for path in self.folder.glob("*") if path.suffix.lower() == ".vmod")
        for path in [self.setup.module] if self.setup.module else list(beside)[:2]:
            with nullcontext() if self.setup.module else suppress(FileError, UsageError):
                module = open_module(path)
                if referee := for_module(module, self.setup.profile, self.setup.rules):
                    read(referee.binding, set_up(module))

    def is_own(self, log: Log) -> bool:
        """Our output is known by its content, wherever it is copied. An opponent's overlay is not ours."""
        return is_ours(log) and digest(log) in self._written.values()

    def resolve(self, log: Log) -> Resolution | None:
        """None for a game whose rules we do not know. A file of our making never gets an overlay of its own."""
        if for_module(require_module(log, self.setup.module), self.setup.profile, self.setup.rules) is None:
            return None
        resolution = resolve(log, self.setup)
        if not is_ours(log):
            resolution.write(default_path(log, self._out_for(log)), short=self.short)
        return resolution

    def finish(self, resolution: Resolution) -> None:
        """Write the alternatives. They come second, so that the overlay itself is never kept waiting."""
        resolution.write_alternatives(short=self.short)
        for path in filter(None, (resolution.overlay, *resolution.alternative_overlays.values())):
            self._remember(path)

    def check(self, log: Log) -> Verification | None:
        """The game so far that this log belongs to; None if it stands alone and is a save."""
        setup = self.setup
        module = find_module(log, setup.module)
        # What we suggested is no part of the game until a player sends it.
        paths = [
            path
            for path in _same_game(log, module, setup.max_megabytes)
            if path == log.path or path.resolve() not in self._written
        ]
        if len(paths) == 1 and not log.steps:
            return None
        return verify(paths, module.path if module else None, setup.profile, setup.rules, setup.max_megabytes)

    def annotated(self, log: Log, game: Verification | None = None) -> Path | None:
        if not (self.annotate and log.steps) or is_ours(log):
            return None
        setup = self.setup
        game = game or verify([log.path], setup.module, setup.profile, setup.rules, setup.max_megabytes)
        path = default_path(log, self._out_for(log), "annotated")
        write_atomically(path, annotate_log(game, log.path, setup.max_megabytes))
        self._remember(path)
        return path

    def _remember(self, path: Path) -> None:
        self._written[path.resolve()] = digest(read_log(path, max_megabytes=self.setup.max_megabytes))

    def _out_for(self, log: Log) -> Path | None:
        """Subfolders are kept, since logs in two of them may share a name."""
        is_inside = log.path.is_relative_to(self.folder)
        return self.out / log.path.parent.relative_to(self.folder) if self.out and is_inside else self.out


def _same_game(log: Log, module: Module | None, max_megabytes: int) -> list[Path]:
    """A folder may hold many games. Each numbers its pieces by the clock, so the files of one share their ids."""
    own = set(log.saved_position().pieces)
    paths = [log.path]
    with suppress(FileError):
        for path in gather([log.path.parent]):
            with suppress(FileError):
                other = SHELF.summary(path, max_megabytes, lambda known: known.module is module, lambda _: module)
                if path.parent == log.path.parent and path.name != log.path.name and not own.isdisjoint(other.start):
                    paths.append(path)
    return paths

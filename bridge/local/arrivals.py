"""What the watcher does with each log that arrives."""

from contextlib import nullcontext, suppress
from dataclasses import dataclass, field
from pathlib import Path

from bridge.binding.new_game import set_up
from bridge.binding.table.reader import TableReader
from bridge.local.modules import find_module, open_module, require_module
from bridge.local.overlays import default_path, write_alternatives, write_overlay
from bridge.local.reviews import Setup, catch_up
from bridge.local.watcher import digest
from bridge.local.writer import write_atomically
from bridge.review.resolution import Resolution, resolve
from bridge.review.review import Review
from bridge.show.annotated import annotated_log
from bridge.text.errors import UsageError
from parsers import FileError, Log, read_log
from parsers.writer import is_ours

_GAMES_KEPT = 8


@dataclass(slots=True)
class ArrivalHandler:
    folder: Path
    setup: Setup
    out: Path | None = None
    short: bool = False
    annotate: bool = False
    _written: dict[Path, bytes] = field(default_factory=dict)
    _reviews: dict[object, Review] = field(default_factory=dict)

    def prepare(self) -> None:
        """Find a mistake in what was named now, and have the module ready before the first log comes."""
        beside = (path for path in self.folder.glob("*") if path.suffix.lower() == ".vmod")
        for path in [self.setup.module] if self.setup.module else list(beside)[:2]:
            with nullcontext() if self.setup.module else suppress(FileError, UsageError):
                if referee := self.setup.new_review(module := open_module(path)).referee:
                    TableReader(referee.binding, set_up(module))

    def is_own(self, log: Log) -> bool:
        """Our output is known by its content, wherever it is copied. An opponent's overlay is not ours."""
        return is_ours(log) and digest(log) in self._written.values()

    def review(self, log: Log) -> Review:
        """The game so far that this log belongs to. What we suggested is no part of it until a player sends it."""
        new = self.setup.new_review(find_module(log, self.setup.module))
        key = (log.path.parent, new.module, new.binding)
        review = self._reviews[key] = self._reviews.pop(key, new)
        if len(self._reviews) > _GAMES_KEPT:
            del self._reviews[next(iter(self._reviews))]
        names = {path.name for path in self._written}
        catch_up(review, log, self.setup, lambda path: path.name in names and path.resolve() in self._written)
        return review

    def resolve(self, log: Log) -> Resolution | None:
        """None for a game whose rules we do not know. A file of our making never gets an overlay of its own."""
        require_module(log, self.setup.module)
        if (review := self.review(log)).referee is None:
            return None
        resolution = resolve(log, review)
        if not is_ours(log):
            resolution = write_overlay(resolution, default_path(log, self._out_for(log)), short=self.short)
            resolution = write_alternatives(resolution, short=self.short)
        for path in filter(None, (resolution.overlay, *resolution.alternative_overlays.values())):
            self._remember(path)
        return resolution

    def annotated(self, log: Log, review: Review) -> Path | None:
        if not (self.annotate and log.steps) or is_ours(log):
            return None
        path = default_path(log, self._out_for(log), "annotated")
        write_atomically(path, annotated_log(review, log))
        self._remember(path)
        return path

    def _remember(self, path: Path) -> None:
        self._written[path.resolve()] = digest(read_log(path, max_megabytes=self.setup.max_megabytes))

    def _out_for(self, log: Log) -> Path | None:
        """Subfolders are kept, since logs in two of them may share a name."""
        is_inside = log.path.is_relative_to(self.folder)
        return self.out / log.path.parent.relative_to(self.folder) if self.out and is_inside else self.out

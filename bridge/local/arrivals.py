"""What the watcher does with each log that arrives."""

from contextlib import nullcontext, suppress
from dataclasses import dataclass, field
from pathlib import Path

from bridge.binding.new_game import set_up
from bridge.binding.table.reader import TableReader
from bridge.local.claims import as_annotated, first_free
from bridge.local.folders import modules_in
from bridge.local.modules import find_module, open_module, require_module
from bridge.local.overlays import default_path, write_alternatives, write_overlay
from bridge.local.reviews import Setup, catch_up
from bridge.local.watcher import digest
from bridge.local.writer import write_atomically
from bridge.review.resolution import Resolution, resolve
from bridge.review.review import Review
from bridge.show.annotated import annotated_log
from bridge.text.errors import UsageError
from parsers import FileError, Log, Module
from parsers.container import unpack
from parsers.writer import is_ours

_GAMES_KEPT = 8


@dataclass(slots=True)
class ArrivalHandler:
    folder: Path
    setup: Setup
    out: Path | None = None
    short: bool = False
    annotate: bool = False
    dropped: dict[Path, Path] = field(default_factory=dict)
    """Logs that were given by hand, each with the folder whose game it counts for."""
    _written: set[Path] = field(default_factory=set)
    _suggested: set[bytes] = field(default_factory=set)
    """The digest of each file that we made."""
    _reviews: dict[object, Review] = field(default_factory=dict)

    def prepare(self) -> None:
        """Find a mistake in what was named now, and have the module ready before the first log comes."""
        beside: list[Path] = []
        with suppress(OSError):
            beside = modules_in(self.folder)[:2]
        for path in [self.setup.module] if self.setup.module else beside:
            with nullcontext() if self.setup.module else suppress(FileError, UsageError):
                if referee := self.setup.new_review(module := open_module(path)).referee:
                    TableReader(referee.binding, set_up(module))

    def is_own(self, log: Log) -> bool:
        """Our output is known by its content, wherever it is copied. An opponent's overlay is not ours."""
        return is_ours(log) and digest(log) in self._suggested

    def review(self, log: Log, module: Module | None = None) -> Review:
        """The game so far that this log belongs to. What we suggested is no part of it until a player sends it."""
        new = self.setup.new_review(module or find_module(log, self.setup.module))
        home = self.dropped.get(log.path, log.path.parent)
        key = (home, new.module, new.binding)
        review = self._reviews[key] = self._reviews.pop(key, new)
        if len(self._reviews) > _GAMES_KEPT:
            del self._reviews[next(iter(self._reviews))]
        also = [home, *(path for path, folder in self.dropped.items() if folder == home)] if self.dropped else []
        catch_up(review, log, self.setup, lambda path: path.resolve() in self._written, also)
        return review

    def resolve(self, log: Log) -> Resolution | None:
        """None for a game whose rules we do not know. A file of our making never gets an overlay of its own."""
        if (review := self.review(log, require_module(log, self.setup.module))).referee is None:
            return None
        resolution = resolve(log, review)
        if not is_ours(log):
            resolution = write_overlay(resolution, self._out_for(log), short=self.short, is_folder=True)
            resolution = write_alternatives(resolution, short=self.short)
        for path in filter(None, (resolution.overlay, *resolution.alternative_overlays.values())):
            self.remember(path.read_bytes(), path)
        return resolution

    def annotated(self, log: Log, review: Review) -> Path | None:
        if not (self.annotate and log.steps) or is_ours(log):
            return None
        content = annotated_log(review, log)
        path = first_free(default_path(log, self._out_for(log), "annotated"), as_annotated(content))
        write_atomically(path, content)
        self.remember(content, path)
        return path

    def remember(self, content: bytes, path: Path | None = None) -> None:
        self._written.update([path.resolve()] if path else ())
        self._suggested.add(digest(Log(Path(), unpack(content, "The overlay"))))

    def _out_for(self, log: Log) -> Path | None:
        """Subfolders are kept, since logs in two of them may share a name."""
        is_inside = log.path.is_relative_to(self.folder)
        return self.out / log.path.parent.relative_to(self.folder) if self.out and is_inside else self.out

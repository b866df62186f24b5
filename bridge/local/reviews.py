"""From files on this computer to their `Review`."""

import gc
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from bridge.events.log import LogEvents
from bridge.local.logs import events_of, gather, kept_events
from bridge.local.modules import find_module, require_module
from bridge.local.profiles import find_referee, require_referee
from bridge.review.review import Review
from bridge.text.errors import UsageError
from parsers import FileError, Log, Module, read_log
from parsers.collector import paused
from parsers.errors import MAX_MEGABYTES

_MANY_PIECES = 200
Progress = Callable[[int, int], None]
"""Told how many files are done, and of how many."""


@dataclass(frozen=True, slots=True)
class Setup:
    """What every command that reads a game may be told."""

    module: Path | None = None
    profile: Path | None = None
    rules: Path | None = None
    max_megabytes: int = MAX_MEGABYTES
    with_rules: bool = True

    @classmethod
    def of(cls, options: Any) -> "Setup":
        return cls(options.module, options.profile, options.rules, options.max_size)

    def new_review(self, module: Module | None) -> Review:
        return Review(module, find_referee(module, self.profile, self.rules) if module and self.with_rules else None)

    def events(self, path: Path, review: Review, log: Log | None = None) -> LogEvents:
        return events_of(path, review.module, review.binding, self.max_megabytes, log)


@paused()
def review_files(
    paths: Iterable[Path], setup: Setup, progress: Progress | None = None, leave_out: Path | None = None
) -> Review:
    """Files and folders as one game, on the commonest module. Raises `FileError` or `UsageError` if none reads."""
    paths = list(paths)
    candidates = [path for path in gather(paths) if not leave_out or path.resolve() != leave_out.resolve()]
    errors: dict[Path, FileError] = {}
    reviews: dict[str | None, Review] = {}
    files: list[LogEvents] = []
    for done, path in enumerate(candidates, 1):
        try:
            files.append(_read(path, setup, reviews))
            if len(files[-1].start) > _MANY_PIECES:
                gc.collect(0)  # Its position is a megabyte of cycles, which would pile up while the collector rests.
        except FileError as error:
            errors[path] = error
        if progress:
            progress(done, len(candidates))
    if not files:
        where = ", ".join(map(str, paths))
        raise next(
            iter(errors.values()), UsageError(f"There is no save or log in {where}; name the folder of the logs.")
        )
    review = reviews[Counter(file.module_name for file in files).most_common(1)[0][0]]
    review.unreadable = {path: str(error) for path, error in errors.items()}
    for file in files:
        review.add(file)
    for file in {part.file for part in review.parts if part.file.module is not review.module}:
        review.add(setup.events(file.path, review))
    return review


def _read(path: Path, setup: Setup, reviews: dict[str | None, Review]) -> LogEvents:
    """`reviews` has one for each module's name, so that all its versions read a place the same way."""
    if (known := kept_events(path)) and known.module_name in reviews:
        return setup.events(path, reviews[known.module_name])
    log = read_log(path, max_megabytes=setup.max_megabytes)
    if log.module_name not in reviews:
        reviews[log.module_name] = setup.new_review(find_module(log, setup.module))
    return setup.events(path, reviews[log.module_name], log)


def review_around(log: Log, setup: Setup) -> Review:
    """A log of one of our games, with the files of its game that lie beside it."""
    module = require_module(log, setup.module)
    review = Review(module, require_referee(module, setup.profile, setup.rules))
    catch_up(review, log, setup)
    return review


@paused()
def catch_up(
    review: Review,
    log: Log,
    setup: Setup,
    leave_out: Callable[[Path], bool] = lambda path: False,
    also: Iterable[Path] = (),
) -> None:
    """Make a review hold a log and the files of its game that are beside it or among `also`, as they are now."""
    files = [setup.events(log.path, review, log)]
    with suppress(FileError):
        for path in gather([log.path, log.path.parent, *also])[1:]:
            with suppress(FileError):
                files += [] if leave_out(path) else [setup.events(path, review)]
    game = {file.path: file for file in _same_game(files)}
    for path in review.files.keys() - game.keys():
        review.remove(path)
    for file in game.values():
        if review.files.get(file.path) is not file:
            review.add(file)
    for path in review.files.keys() - review.game_of(log.path):
        review.remove(path)
    alike = [file for file in files if file.module_name == log.module_name]
    review.is_new_game = len(review.files) == 1 < len(alike)


def _same_game(files: list[LogEvents]) -> list[LogEvents]:
    """Those of the first one's game. Each game numbers its pieces by the clock, so its files share their ids."""
    own = {key for key in files[0].start if isinstance(key, str)}
    own.update(key for step in files[0].played for key, _, _ in step.changes if isinstance(key, str))
    return [files[0], *(file for file in files[1:] if not own.isdisjoint(file.start))]

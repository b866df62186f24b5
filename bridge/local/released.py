"""The names that `bridge.mail` offers to programs."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from bridge.events.log import read_events
from bridge.local.logs import events_of, gather
from bridge.local.reviews import Progress, Setup, review_files
from bridge.mail.continuity import Survey
from bridge.mail.order import Leg, Order, as_legs
from bridge.model.remarks import Finding
from parsers import FileError, Log, Module
from parsers.errors import MAX_MEGABYTES

__all__ = ["Finding", "Leg", "Survey", "earlier_logs", "survey"]


def survey(
    paths: Iterable[Path],
    module_path: Path | None = None,
    max_megabytes: int = MAX_MEGABYTES,
    progress: Progress | None = None,
) -> Survey:
    """Checks files as one game, without its rules. Raises `FileError` or `UsageError` if there is nothing to read."""
    return review_files(paths, Setup(module_path, max_megabytes=max_megabytes, with_rules=False), progress).survey


def earlier_logs(log: Log, module: Module | None, max_megabytes: int = MAX_MEGABYTES, slack: int = 0) -> list[Leg]:
    """The legs, among the files beside `log`, that lead up to its start, or to within `slack` pieces of it."""
    beside = []
    with suppress(FileError):
        for path in gather([log.path.parent]):
            with suppress(FileError):
                beside += [events_of(path, module, None, max_megabytes)] if path.name != log.path.name else []
    own = read_events(log, module)
    return as_legs(Order(beside, own).parts_before(own, slack))

"""The logs that have reached the live page, from the watched folder or from the player's hand."""

import threading
import time
from dataclasses import dataclass, field, replace
from itertools import count
from pathlib import Path

from bridge.local.arrivals import ArrivalHandler
from bridge.local.modules import find_module, open_module, remember
from bridge.local.watcher import FolderWatcher
from bridge.page.uploads import Uploads, copy_into
from bridge.review.resolution import Resolution
from bridge.text.errors import UsageError
from parsers import FileError, Log, read_log

_KEPT = 12


@dataclass(slots=True, eq=False)
class Arrival:
    number: int
    log: Log
    handler: ArrivalHandler
    home: Path | None
    """For a log that was given to the page: the folder where it belongs, and is not."""
    time: str
    resolution: Resolution | None = None
    lacks_module: bool = False
    problem: str | None = None
    picks: dict[int, str] = field(default_factory=dict)
    """By the key of a ruling, the alternative that was clicked."""


class Inbox:
    """Hold `lock` while using an arrival: the referee and its caches serve one thread at a time."""

    def __init__(self, handler: ArrivalHandler, *, poll: bool) -> None:
        self.handler = handler
        self.lock = threading.RLock()
        self.arrivals: list[Arrival] = []
        """The newest first."""
        self.problems: dict[Path, str] = {}
        """Of the files that could not be read since the last that could."""
        self.version = 0
        self._poll = poll
        self._numbers = count(1)
        self._uploads = Uploads()
        self._modules: dict[str | None, Path] = {}
        self._watcher: FolderWatcher | None = None

    @property
    def folder(self) -> Path | None:
        return self.handler.folder if self._watcher else None

    def watch(self, folder: Path) -> None:
        handler, megabytes = replace(self.handler, folder=folder), self.handler.setup.max_megabytes
        watcher = FolderWatcher(
            folder, self.receive, self._complain, poll=self._poll, max_megabytes=megabytes, skip=handler.out
        )
        with self.lock:
            handler.prepare()
        if self._watcher:
            self._watcher.stop()
        with self.lock:
            self.handler, self._watcher, self.arrivals, self.problems = handler, watcher, [], {}
            self.version += 1
        watcher.start()

    def close(self) -> None:
        if self._watcher:
            self._watcher.stop()
        self._uploads.close()

    def find(self, number: int | None) -> Arrival | None:
        return next((arrival for arrival in self.arrivals if arrival.number == number), None)

    def receive(self, log: Log, home: Path | None = None) -> None:
        with self.lock:
            if home is None and self.handler.is_own(log):
                return
            arrival = Arrival(next(self._numbers), log, self.handler, home, time.strftime("%H:%M"))
            self._resolve(arrival)
            others = (
                other
                for other in self.arrivals
                if other.log.path != log.path and not (other.home and other.log.contents.data == log.contents.data)
            )
            self.arrivals, self.problems = [arrival, *others][:_KEPT], {}
            self.version += 1

    def upload(self, name: str, content: bytes) -> None:
        """Raises `FileError` for what is no save or log."""
        with self.lock:
            stored = read_log(self._uploads.store(name, content), max_megabytes=self.handler.setup.max_megabytes)
            alike = [arrival for arrival in self.arrivals if arrival.log.module_name == stored.module_name]
            home = next((arrival.home or arrival.log.path.parent for arrival in alike), self.handler.folder)
            if module := find_module(Log(home / stored.path.name, stored.contents), self.handler.setup.module):
                remember(module.path)  # It may lie beside the folder, where the copy will not find it.
            path = self._uploads.among(stored.path, home, [arrival.log.path for arrival in alike if arrival.home])
            self.receive(Log(path, stored.contents), home)

    def keep(self, arrival: Arrival) -> None:
        """Put a log that was given to the page with the others, where the watcher finds it."""
        if arrival.home:
            path = copy_into(arrival.home, arrival.log.path)
            self.receive(Log(path, arrival.log.contents))

    def use_module(self, path: Path, wanted_by: Arrival) -> None:
        """Raises `FileError` for what is no module."""
        with self.lock:
            open_module(path)
            remember(path)
            self._modules[wanted_by.log.module_name] = path
            for arrival in self.arrivals:
                if arrival.lacks_module:
                    self._resolve(arrival)
            self.version += 1

    def resolve_again(self) -> None:
        """After a change to a profile or to the rule file."""
        with self.lock:
            for arrival in self.arrivals:
                self._resolve(arrival)
            self.version += 1

    def _resolve(self, arrival: Arrival) -> None:
        arrival.problem = None
        log, setup = arrival.log, self.handler.setup
        setup = replace(setup, module=setup.module or self._modules.get(log.module_name))
        arrival.handler = handler = replace(self.handler, setup=setup)
        try:
            arrival.lacks_module = find_module(log, setup.module) is None
            arrival.resolution = None if arrival.lacks_module else handler.resolve(log)
            if handler.annotate:
                handler.annotated(log, handler.review(log))
        except (FileError, UsageError) as error:
            arrival.problem = str(error)

    def _complain(self, path: Path, message: str) -> None:
        with self.lock:
            self.problems[path] = message
            self.version += 1

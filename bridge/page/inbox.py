"""The logs that have reached the live page, from the watched folder or from the player's hand."""

import threading
import time
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

from bridge.local.arrivals import ArrivalHandler
from bridge.local.modules import find_module, open_module, remember
from bridge.local.watcher import FolderWatcher, digest
from bridge.page.server import without_flags
from bridge.page.uploads import Uploads, copy_into
from bridge.review.resolution import Resolution
from bridge.review.review import Review
from bridge.text.errors import UsageError
from bridge.text.words import in_natural_order
from parsers import FileError, Log, Module, read_log

_KEPT = 12


@dataclass(slots=True, eq=False)
class Arrival:
    number: int
    log: Log
    handler: ArrivalHandler
    time: str
    picks: dict[int, str]
    """By the key of a ruling, the alternative that was clicked."""
    module: Module | None = None
    resolution: Resolution | None = None
    problem: str | None = None

    @property
    def home(self) -> Path | None:
        """For a log that was given to the page: the folder where it belongs, and is not."""
        return self.handler.dropped.get(self.log.path)

    @property
    def age(self) -> tuple[float, tuple[str, str]]:
        """By VASSAL's own date, since copying a folder gives its files new ones in any order."""
        return self.log.saved_at or 0, in_natural_order(self.log.path.name)

    @property
    def is_dealt_with(self) -> bool:
        return self.module is not None and self.problem is None

    def review(self) -> Review:
        return self.handler.review(self.log)


class Inbox:
    """What every tab shows. Hold `lock` while using an arrival: the referee and its caches serve one thread."""

    def __init__(self, handler: ArrivalHandler, *, poll: bool) -> None:
        self.handler = handler
        self.lock = threading.RLock()
        self.arrivals: list[Arrival] = []
        """The newest first."""
        self.shown: Arrival | None = None
        self.problems: dict[Path, str] = {}
        self.version = 0
        """Of the game that is shown."""
        self.clicks = 0
        self._poll = poll
        self._numbers = count(1)
        self._uploads = Uploads()
        self._modules: dict[str | None, Path] = {}
        self._known: dict[Path, bytes] = {}
        """The digest of each log in the folder."""
        self._picks: dict[bytes, dict[int, str]] = {}
        self._is_amid_files = False
        self._watcher: FolderWatcher | None = None

    @property
    def folder(self) -> Path | None:
        return self.handler.folder if self._watcher else None

    def watch(self, folder: Path) -> None:
        handler = replace(self.handler, folder=folder, dropped={})
        watcher = FolderWatcher(
            folder, self, poll=self._poll, max_megabytes=handler.setup.max_megabytes, skip=handler.out
        )
        with self.lock:
            handler.prepare()
        if self._watcher:
            self._watcher.stop()
        with self.lock:
            self.handler, self._watcher, self.arrivals, self.problems, self._known = handler, watcher, [], {}, {}
            self.show(None)
        watcher.start()

    def close(self) -> None:
        if self._watcher:
            self._watcher.stop()
        self._uploads.close()

    def find(self, number: int | None) -> Arrival | None:
        return next((arrival for arrival in self.arrivals if arrival.number == number), None)

    def show(self, arrival: Arrival | None) -> None:
        self.shown = arrival
        self.version += 1

    def arrived(self, log: Log) -> bool:
        with self.lock:
            self.problems.pop(log.path, None)
            if self.handler.is_own(log):
                return True
            if self._known.get(log.path) == (own := digest(log)):
                return self._is_mended(log)
            self._known[log.path] = own
            for twin in [one for one in self.arrivals if one.home and one.log.contents.data == log.contents.data]:
                self.left(twin.log.path)
            arrival = self._add(log)
            is_outdated = self._is_amid_files and self.shown and self.shown.age > arrival.age
            self.show(self.shown if is_outdated and self.shown in self.arrivals else arrival)
            self._is_amid_files = True
            return arrival.is_dealt_with

    def failed(self, path: Path, error: FileError | UsageError) -> None:
        with self.lock:
            self.left(path)
            self.problems[path] = without_flags(error)

    def left(self, path: Path) -> None:
        with self.lock:
            for known in (self.problems, self._known, self.handler.dropped):
                known.pop(path, None)
            self.arrivals = [arrival for arrival in self.arrivals if arrival.log.path != path]
            self.shown = self.shown if self.shown in self.arrivals else next(iter(self.arrivals), None)
            self.resolve_again([self.shown] if self.shown else [])

    def paused(self, is_quiet: bool) -> None:
        self._is_amid_files = not is_quiet

    def upload(self, name: str, content: bytes) -> None:
        """Raises `FileError` for what is no save or log."""
        with self.lock:
            path = self._uploads.store(name, content, self.handler.folder.name)
            log = read_log(path, max_megabytes=self.handler.setup.max_megabytes)
            known = self._known | {one.log.path: digest(one.log) for one in self.arrivals}
            own = digest(log)
            if twin := next((other for other in known if known[other] == own), None):
                log = Log(twin, log.contents)
            else:
                alike = (one for one in self.arrivals if one.log.module_name == log.module_name)
                home = next((one.home or one.log.path.parent for one in alike), self.handler.folder)
                if module := find_module(Log(home / path.name, log.contents), self.handler.setup.module):
                    remember(module.path)  # It may lie beside the folder, where the copy will not find it.
                self.handler.dropped[path] = home
            self.show(self._add(log))

    def keep(self, arrival: Arrival) -> None:
        """Put a log that was given to the page with the others."""
        with self.lock:
            if arrival.home:
                self._is_amid_files = False
                self.arrived(Log(copy_into(arrival.home, arrival.log.path), arrival.log.contents))

    def use_module(self, path: Path, wanted_by: Arrival) -> None:
        """Raises `FileError` for what is no module."""
        with self.lock:
            open_module(path)
            remember(path)
            self._modules[wanted_by.log.module_name] = path
            self.resolve_again()

    def resolve_again(self, arrivals: list[Arrival] | None = None) -> None:
        """After a change to the module, a profile, the rule file or the game's files."""
        with self.lock:
            for arrival in self.arrivals if arrivals is None else arrivals:
                self._resolve(arrival)
            self.version += 1

    def _add(self, log: Log) -> Arrival:
        picks = self._picks.setdefault(digest(log), {})
        arrival = Arrival(next(self._numbers), log, self.handler, time.strftime("%H:%M"), picks)
        self._resolve(arrival)
        others = [other for other in self.arrivals if other.log.path != log.path][: _KEPT - 1]
        self.arrivals = sorted([arrival, *others], key=lambda one: one.age, reverse=True)
        return arrival

    def _is_mended(self, log: Log) -> bool:
        for arrival in (one for one in self.arrivals if one.log.path == log.path):
            before = arrival.module, arrival.problem
            self._resolve(arrival)
            self.version += before != (arrival.module, arrival.problem)
            return arrival.is_dealt_with
        return True

    def _resolve(self, arrival: Arrival) -> None:
        arrival.module = arrival.resolution = arrival.problem = None
        log, setup = arrival.log, self.handler.setup
        setup = replace(setup, module=self._modules.get(log.module_name, setup.module))
        arrival.handler = handler = replace(self.handler, setup=setup)
        try:
            arrival.module = find_module(log, setup.module)
            arrival.resolution = handler.resolve(log) if arrival.module else None
            if handler.annotate:
                handler.annotated(log, arrival.review())
        except (FileError, UsageError) as error:
            arrival.problem = without_flags(error)

import signal
import sys
import time
from pathlib import Path

from bridge.cli.arguments import Options
from bridge.local.arrivals import ArrivalHandler
from bridge.local.reviews import Setup
from bridge.local.settings import overlay_folder
from bridge.local.watcher import FolderWatcher
from bridge.model.remarks import Finding, Remark, Unchecked
from bridge.show.odds import show_save
from bridge.show.summary import headline
from bridge.show.terminal import Terminal, show_resolution
from bridge.text.errors import UsageError
from parsers import FileError, Log, read_log
from parsers.printing import printable


def run(options: Options) -> int:
    arrivals = ArrivalHandler(options.folder, Setup.of(options), options.out, options.short, options.annotate)
    if options.page:
        from bridge.page.live import serve

        return serve(arrivals, options.folder, poll=options.poll)
    arrivals.prepare()
    watcher = FolderWatcher(
        options.folder, _Reporter(arrivals), poll=options.poll, max_megabytes=options.max_size, skip=options.out
    )
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    Terminal().line(
        f"Watching {options.folder}. Overlays go to {options.out or overlay_folder()}. Ctrl+C stops.", "bold"
    )
    try:
        watcher.start()
        while True:
            time.sleep(0.5)  # On Windows, Ctrl+C does not interrupt a wait without end.
    except KeyboardInterrupt:
        watcher.stop()
        Terminal().line("Stopped.")
    return 0


class _Reporter:
    def __init__(self, arrivals: ArrivalHandler) -> None:
        self._arrivals = arrivals
        self._waiting: list[Path] = []
        self._told: set[Remark] = set()

    def arrived(self, log: Log) -> bool:
        if self._arrivals.is_own(log):
            return True
        resolution = self._arrivals.resolve(log)
        Terminal().line(f"\n{time.strftime('%H:%M')}  {printable(log.path.name)}", "bold underline")
        if resolution:
            (show_resolution if log.steps else show_save)(resolution)
        self._waiting.append(log.path)
        return True

    def failed(self, path: Path, error: FileError | UsageError) -> None:
        print(printable(str(error)), file=sys.stderr, flush=True)

    def left(self, path: Path) -> None:
        self._told = {remark for remark in self._told if remark.path != path}

    def paused(self, is_quiet: bool) -> None:
        """A new finding waits until files stop coming: the log that fills a gap may be the next."""
        while self._waiting:
            try:
                log = read_log(self._waiting[0], max_megabytes=self._arrivals.setup.max_megabytes)
            except FileError:
                del self._waiting[0]  # It is being replaced, and will come again.
                continue
            path, *later = self._waiting
            self._waiting = later
            review = self._arrivals.review(log)
            news = [r for r in review.remarks if (r.path == path or r not in self._told) and r.path not in later]
            findings = [remark for remark in news if isinstance(remark, Finding)]
            if findings and not is_quiet:
                self._waiting.insert(0, path)
                return
            self._told.update(news)
            terminal = Terminal(review.secrets.scrub)
            if review.is_new_game:
                terminal.line(f"{path.name} goes on from no other log here, so it is taken for a new game.", "yellow")
            if log.steps or len(review.files) > 1:
                terminal.line(f"The game so far, with {path.name}. {headline(review)}")
            terminal.lines((f"Look at this: {finding}" for finding in findings), "red", 0)
            terminal.lines(
                (f"Not checked: {r}" for r in news if isinstance(r, Unchecked) and r.path != path), "yellow", 0
            )
            if written := self._arrivals.annotated(log, review):
                Terminal().line(f"Annotated: {written}", "bold")

import signal
import sys
import time
from pathlib import Path

from bridge.arrivals import Desk
from bridge.cli.arguments import Options
from bridge.resolving import Setup
from bridge.settings import overlay_folder
from bridge.show.odds import show_save
from bridge.show.terminal import Terminal, show_resolution
from bridge.watching import FolderWatcher
from parsers import Log


def run(options: Options) -> int:
    if options.page:
        from bridge.page.live import serve

        return serve(options)
    desk = Desk(options.folder, Setup.of(options), options.out, options.short, options.annotate)
    desk.prepare()
    watcher = FolderWatcher(
        options.folder,
        lambda log: _receive(desk, log),
        _complain,
        poll=options.poll,
        max_megabytes=options.max_size,
        skip=options.out,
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


def _receive(desk: Desk, log: Log) -> None:
    if desk.is_own(log):
        return
    resolution = desk.resolve(log)
    Terminal().line(f"\n{time.strftime('%H:%M')}  {_printable(log.path.name)}", "bold underline")
    if resolution:
        desk.finish(resolution)
        (show_resolution if log.steps else show_save)(resolution)
    if game := desk.check(log):
        terminal = Terminal(game.secrets.scrub)
        findings = [finding for finding in game.findings if finding.path == log.path]
        terminal.lines((f"Look at this: {finding}" for finding in findings), "red", 0)
        if not findings and len(game.order) > 1:
            terminal.line(f"It is consistent with the game so far ({len(game.order)} files).")
    if path := desk.annotated(log, game):
        Terminal().line(f"Annotated: {path}", "bold")


def _complain(path: Path, message: str) -> None:
    print(_printable(message), file=sys.stderr, flush=True)


def _printable(text: str) -> str:
    return "".join(char if char.isprintable() else " " for char in text)

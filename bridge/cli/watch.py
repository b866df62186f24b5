import signal
import sys
import time
from pathlib import Path

from bridge.cli.arguments import Options
from bridge.local.arrivals import Desk
from bridge.local.resolution import Setup
from bridge.local.settings import overlay_folder
from bridge.local.watcher import FolderWatcher
from bridge.mail.findings import Finding
from bridge.mail.verification import Verification
from bridge.show.odds import show_save
from bridge.show.terminal import Terminal, show_resolution
from parsers import FileError, Log, read_log
from parsers.printing import printable


def run(options: Options) -> int:
    if options.page:
        from bridge.page.live import serve

        return serve(options)
    desk = Desk(options.folder, Setup.of(options), options.out, options.short, options.annotate)
    desk.prepare()
    unchecked: list[Path] = []
    told: set[Finding] = set()
    watcher = FolderWatcher(
        options.folder,
        lambda log: _resolve(desk, log, unchecked),
        _complain,
        poll=options.poll,
        max_megabytes=options.max_size,
        skip=options.out,
        on_quiet=lambda: _check(desk, unchecked, told),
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


def _resolve(desk: Desk, log: Log, unchecked: list[Path]) -> None:
    if desk.is_own(log):
        return
    resolution = desk.resolve(log)
    Terminal().line(f"\n{time.strftime('%H:%M')}  {printable(log.path.name)}", "bold underline")
    if resolution:
        desk.finish(resolution)
        (show_resolution if log.steps else show_save)(resolution)
    unchecked.append(log.path)


def _check(desk: Desk, unchecked: list[Path], told: set[Finding]) -> None:
    """One check of a game serves all its files that came together."""
    games: dict[Path, Verification] = {}
    while unchecked:
        try:
            log = read_log(unchecked.pop(0), max_megabytes=desk.setup.max_megabytes)
        except FileError:
            continue  # It is being replaced, and will come again.
        if game := games.get(log.path) or desk.check(log):
            games.update(dict.fromkeys(game.order, game))
            terminal = Terminal(game.secrets.scrub)
            findings = [finding for finding in game.findings if finding.path == log.path or finding not in told]
            findings = [finding for finding in findings if finding.path not in unchecked]
            told.update(findings)
            terminal.lines((f"Look at this: {finding}" for finding in findings), "red", 0)
            if not findings and len(game.order) > 1:
                terminal.line(f"{log.path.name} is consistent with the game so far ({len(game.order)} files).")
        if path := desk.annotated(log, game):
            Terminal().line(f"Annotated: {path}", "bold")


def _complain(path: Path, message: str) -> None:
    print(printable(message), file=sys.stderr, flush=True)

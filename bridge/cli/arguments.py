"""The commands and their flags. argparse, because typer's import alone outlasts the reading of most logs."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from bridge.cli.windows import expanded, unquoted
from bridge.local.settings import is_packaged
from parsers.errors import MAX_MEGABYTES

Options = argparse.Namespace


def parse(argv: Sequence[str]) -> Options:
    parser = argparse.ArgumentParser(
        prog="vassal-bridge",
        description="A referee beside VASSAL. With no command, it opens its page in your browser.",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="store_const", const="version", dest="asked", help="show the version")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    def command(name: str, purpose: str, *, reads_games: bool = True) -> argparse.ArgumentParser:
        sub = commands.add_parser(name, help=purpose, description=purpose, allow_abbrev=False)
        sub.set_defaults(module=None, profile=None, rules=None, max_size=MAX_MEGABYTES, json=False)
        if reads_games:
            group = sub.add_argument_group("found without being named, where they can be")
            group.add_argument("--module", type=Path, metavar="M.vmod", help="the game's module")
            group.add_argument("--profile", type=Path, metavar="P.toml", help="corrections to the binding")
            group.add_argument("--rules", type=Path, metavar="R.toml", help="your own rule values and house rules")
            sub.add_argument("--max-size", type=_count, default=MAX_MEGABYTES, metavar="MB", help="limit on a file")
        return sub

    def flag(sub: argparse.ArgumentParser, name: str, purpose: str) -> None:
        sub.add_argument(name, action="store_true", help=purpose)

    def out(sub: argparse.ArgumentParser, purpose: str, *, required: bool = False) -> None:
        sub.add_argument("-o", "--out", type=Path, required=required, help=purpose)

    demo = command("demo", "resolve a bundled attack and a bundled fire", reads_games=False)
    demo.add_argument("folder", type=Path, nargs="?", metavar="DIR", help="where to leave the files")

    resolve = command("resolve", "resolve what is pending in a log, and write the overlay")
    resolve.add_argument("file", type=Path, metavar="FILE")
    out(resolve, "the overlay's file")
    resolve.add_argument("--dice", metavar="D", help='dice rolled elsewhere: "3", or "1,3,5,6 / 2,5"')
    flag(resolve, "--roll", "roll the missing dice here")

    watch = command("watch", "resolve and check every save and log that appears in a folder")
    watch.add_argument("folder", type=Path, metavar="DIR")
    out(watch, "the folder for overlays")
    flag(watch, "--poll", "look again and again, for shared and cloud folders")
    flag(watch, "--page", "show the game live in the browser")
    flag(watch, "--annotate", "also write an annotated copy of each log")

    verify = command("verify", "check saves and logs, or folders of them, as one game")
    annotate = command("annotate", "copy logs into one replay, with the referee's remarks as steps")
    out(annotate, "the annotated log", required=True)
    report = command("report", "write the game as one page that needs no VASSAL")
    out(report, "the page's file", required=True)

    odds = command("odds", "exact odds of the pending action, of every legal one, or from numbers")
    odds.add_argument("file", type=Path, nargs="?", metavar="FILE")
    odds.add_argument("--side", help="rank this side's actions only")
    odds.add_argument("--strength", type=int, metavar="N", help="All Bridges Burning, without a file")
    odds.add_argument("--black", type=_count, metavar="N", help="Tide of Iron, without a file: attack dice")
    odds.add_argument("--red", type=_count, default=0, metavar="N", help="defense dice")
    odds.add_argument("--hit-on", type=int, choices=(4, 5, 6), default=5, help="close, normal or long range")

    inspect = command("inspect", "show a position of any module, by place")
    inspect.add_argument("file", type=Path, metavar="FILE")
    inspect.add_argument("--step", type=_count, metavar="N", help="after this many steps")

    transcript = command("transcript", "tell a log of any module in plain words")
    transcript.add_argument("file", type=Path, metavar="FILE")
    flag(transcript, "--markdown", "as Markdown")

    bind = command("bind", "show what a module calls things, and write a profile to fill in", reads_games=False)
    bind.add_argument("module", type=Path, metavar="MODULE")
    bind.add_argument("--profile", type=Path, metavar="P.toml", help="the profile to start from")
    bind.add_argument("--rules", type=Path, metavar="R.toml", help="your own rule values and units")
    out(bind, "the profile's file")
    flag(bind, "--edit", "finish the profile in the browser")

    plugin = command("plugin", "put the referee into VASSAL, take it out, or see how it stands", reads_games=False)
    # VASSAL starts `serve`.
    plugin.add_argument("step", choices=("install", "uninstall", "status", "serve"), metavar="install|uninstall|status")

    for sub in (verify, annotate, report):
        sub.add_argument("paths", type=Path, nargs="+", metavar="PATH")
    for sub in (resolve, odds):
        sub.add_argument("--declare", action="append", default=[], metavar="TEXT", help="as if typed in the chat")
    for sub in (resolve, watch):
        flag(sub, "--short", "an overlay that opens at the last position, with our steps alone")
    for sub in (demo, resolve, verify, odds, inspect, bind):
        flag(sub, "--json", "print one JSON object")

    options = parser.parse_args(list(unquoted(argv)))
    if "paths" in options:
        options.paths = [found for path in options.paths for found in expanded(path)]
    if getattr(options, "file", None) and len(found := expanded(options.file)) == 1:
        options.file = found[0]
    options.command = options.asked or options.command
    if options.command is None:
        # A double-click may bring no terminal.
        if not (is_packaged() or (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty())):
            parser.print_help(sys.stderr)
            parser.exit(2)
        options.command = "start"
    return options


def _count(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number of 0 or more")
    return int(text)

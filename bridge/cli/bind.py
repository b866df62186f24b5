import json
from dataclasses import asdict
from pathlib import Path

from bridge.binding.profile_template import profile_text
from bridge.binding.summary import Match, Summary, summarize
from bridge.cli.arguments import Options
from bridge.events.secrets import Secrets
from bridge.local.modules import open_module, remember
from bridge.local.profiles import Binder, find_profile, find_referee, require_referee
from bridge.local.writer import write_atomically
from bridge.show.terminal import Terminal
from bridge.text.errors import UsageError


def run(options: Options) -> int:
    module = open_module(options.module)
    out: Path | None = options.out
    if out and out.exists() and (out.is_dir() or out.suffix.lower() != ".toml"):
        raise UsageError(f"{out} is there already and is no profile; give -o a name that ends in .toml.")
    source = options.profile or (out if out and out.exists() else find_profile(module))
    binder = Binder.of(module, out or source, options.rules)
    referee = (find_referee if options.edit else require_referee)(module, source, options.rules)
    remember(options.module)
    path, is_new = binder.path, not binder.path.exists()  # A profile that exists holds the user's work and comments.
    if is_new:
        write_atomically(path, profile_text(module, referee.binding if referee else None).encode())
    if options.edit or referee is None:
        from bridge.page.editor import edit

        return edit(binder)
    summary = summarize(referee.binding)
    title = referee.game.vocabulary.title
    if options.json:
        found = {"matched": list(map(asdict, summary.matched)), "guessed": list(map(asdict, summary.guessed))}
        unknown = {"pieces": list(summary.unmatched_pieces), "places": summary.unmatched_zones}
        print(json.dumps({"game": title, **found, "unmatched": unknown, "lacks": summary.lacks, "profile": str(path)}))
        return 0
    terminal = Terminal(Secrets().scrub)
    terminal.line(f"{module.name} {module.version} is {title}.", "bold")
    _show(terminal, summary)
    terminal.line(f"{'Wrote a profile to fill in' if is_new else 'The profile was left as it is'}: {path}", "bold")
    terminal.lines(filter(None, [binder.why_unused]), "yellow", 0)
    terminal.line("`vassal-bridge bind --edit` does that in the browser.")
    return 0


def _show(terminal: Terminal, summary: Summary) -> None:
    for title, style, lines in (
        ("Matched", "green", _grouped(summary.matched)),
        ("Guessed", "yellow", _grouped(summary.guessed)),
        ("Pieces not recognised", "yellow", list(summary.unmatched_pieces)),
        ("Lacks", "red", summary.lacks),
    ):
        terminal.line(f"{title}:" if lines else f"{title}: nothing", f"bold {style}")
        terminal.lines(lines)
    terminal.line(f"{summary.scenery} pieces are taken for cards and scenery.")


def _grouped(matches: list[Match]) -> list[str]:
    names: dict[tuple[str, str], list[str]] = {}
    for match in matches:
        names.setdefault((match.section, match.meaning), []).append(match.name)
    return [f"{meaning} ({section}): {', '.join(like)}" for (section, meaning), like in names.items()]

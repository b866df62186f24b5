import json
from pathlib import Path

from bridge.cli.arguments import Options
from bridge.local.overlays import write_overlay
from bridge.local.reviews import Setup, review_around
from bridge.local.settings import overlay_folder
from bridge.local.writer import write_atomically
from bridge.review.resolution import resolve
from bridge.show.ruling import resolution_json
from bridge.show.terminal import Terminal, show_resolution
from bridge.text.errors import UsageError
from parsers import read_log

_GAMES = (("abb/abb-stand-in.vmod", "abb/engage.vlog"), ("toi/toi-stand-in.vmod", "toi/normal.vlog"))


def run(options: Options) -> int:
    folder: Path = options.folder or overlay_folder().with_name("demo")
    terminal = Terminal()
    results = []
    for names in _GAMES:
        module, path = (_copy(name, folder) for name in names)
        log = read_log(path)
        resolution = write_overlay(resolve(log, review_around(log, Setup(module))), folder, is_folder=True)
        results.append(resolution_json(resolution))
        if not options.json:
            terminal.line(
                f"{resolution.referee.game.vocabulary.title}, on a stand-in module: {path.name}", "bold underline"
            )
            show_resolution(resolution)
            terminal.line()
    if options.json:
        print(json.dumps({"games": results}))
    else:
        terminal.line(
            f"To see it played, open a module from {folder} in VASSAL, load its overlay, and press Step Forward."
        )
    return 0


def _copy(name: str, folder: Path) -> Path:
    """The build puts these files in the wheel; a checkout has them among its fixtures."""
    package = Path(__file__).parents[1]
    source = next(
        place / name for place in (package / "demo_files", package.with_name("fixtures")) if (place / name).exists()
    )
    target = folder / source.name
    if not target.exists():
        write_atomically(target, source.read_bytes())
    elif not target.is_file() or target.read_bytes() != source.read_bytes():
        raise UsageError(f"{target} is in the demo's way; name an empty folder.")
    return target

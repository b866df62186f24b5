import json
from pathlib import Path

from bridge.cli.arguments import Options
from bridge.local.demo import demo_folder, lay_out
from bridge.local.overlays import write_overlay
from bridge.local.reviews import Setup, review_around
from bridge.review.resolution import resolve
from bridge.show.ruling import resolution_json
from bridge.show.terminal import Terminal, show_resolution
from parsers import read_log


def run(options: Options) -> int:
    folder: Path = options.folder or demo_folder()
    terminal = Terminal()
    results = []
    for module, path in lay_out(folder):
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

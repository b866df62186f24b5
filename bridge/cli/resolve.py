import json

from bridge.cli.arguments import Options
from bridge.local.overlays import write_alternatives, write_overlay
from bridge.local.reviews import Setup, review_around
from bridge.review.resolution import resolve
from bridge.show.ruling import resolution_json
from parsers import read_log


def run(options: Options) -> int:
    log = read_log(options.file, max_megabytes=options.max_size)
    resolution = resolve(log, review_around(log, Setup.of(options)), options.declare, options.dice, roll=options.roll)
    is_folder = bool(options.out and options.out.is_dir())
    resolution = write_overlay(resolution, options.out, short=options.short, is_folder=is_folder)
    resolution = write_alternatives(resolution, short=options.short)
    if resolution.has_undeclared_roll:
        resolution.notes.append("A declaration that the chat lacks can be given with --declare.")
    if options.json:
        print(json.dumps(resolution_json(resolution)))
        return int(resolution.is_refused)
    from bridge.show.odds import show_save
    from bridge.show.terminal import show_resolution

    if log.steps or resolution.pending:
        show_resolution(resolution)
    else:
        show_save(resolution)
    return int(resolution.is_refused)

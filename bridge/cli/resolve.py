import json

from bridge.cli.arguments import Options
from bridge.local.overlays import default_path, write_alternatives, write_overlay
from bridge.local.reviews import Setup, review_around
from bridge.local.writer import refuse_inputs
from bridge.review.resolution import resolve
from bridge.show.ruling import resolution_json
from parsers import read_log


def run(options: Options) -> int:
    log = read_log(options.file, max_megabytes=options.max_size)
    resolution = resolve(log, review_around(log, Setup.of(options)), options.declare, options.dice, roll=options.roll)
    out = options.out
    path = default_path(log, out) if out is None or out.is_dir() else out
    refuse_inputs(path, [options.profile, options.rules])
    resolution = write_alternatives(write_overlay(resolution, path, short=options.short), short=options.short)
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

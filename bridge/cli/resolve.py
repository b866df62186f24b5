import json

from bridge.cli.arguments import Options
from bridge.local.resolution import Setup, default_path, resolve
from parsers import read_log


def run(options: Options) -> int:
    log = read_log(options.file, max_megabytes=options.max_size)
    resolution = resolve(log, Setup.of(options), options.declare, options.dice, roll=options.roll)
    out = options.out
    resolution.write(default_path(log, out) if out is None or out.is_dir() else out, short=options.short)
    resolution.write_alternatives(short=options.short)
    if options.json:
        print(json.dumps(resolution.as_json()))
        return int(resolution.is_refused)
    from bridge.show.odds import show_save
    from bridge.show.terminal import show_resolution

    if log.steps or resolution.pending:
        show_resolution(resolution)
    else:
        show_save(resolution)
    return int(resolution.is_refused)

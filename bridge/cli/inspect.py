import json
import sys

from bridge.cli.arguments import Options
from bridge.events.secrets import Secrets
from bridge.local.modules import find_module, warnings
from bridge.show.position import as_data, as_text
from bridge.text.words import counted
from parsers import read_log


def run(options: Options) -> int:
    log = read_log(options.file, max_megabytes=options.max_size)
    module = find_module(log, options.module)
    position = log.position(module, options.step)
    secrets = Secrets()
    secrets.learn(log, position)
    for warning in (*warnings(log, module), *sorted(position.oddities)):
        print(secrets.scrub(warning), file=sys.stderr)
    steps = len(log.steps)
    if options.json:
        print(json.dumps(secrets.scrub_all({"steps": steps, **as_data(position)})))
        return 0
    when = f"after step {steps if options.step is None else options.step} of {steps}" if steps else "a save"
    title = f"{log.path.name}, {when}: {counted(len(position.pieces), 'piece')}"
    print("\n".join(secrets.scrub(line).replace("\n", " ") for line in (title, *as_text(position))))
    return 0

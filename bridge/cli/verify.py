import json

from bridge.cli.arguments import Options
from bridge.mail.verification import verify
from bridge.show.verification import progress_bar, show


def run(options: Options) -> int:
    with progress_bar() as progress:
        game = verify(options.paths, options.module, options.profile, options.rules, options.max_size, progress)
    if options.json:
        print(json.dumps(game.as_json()))
    else:
        show(game)
    return 1 if game.findings else 0

from bridge.cli.arguments import Options
from bridge.local.logs import gather
from bridge.mail.annotation import annotate_game
from bridge.mail.verification import verify
from bridge.show.verification import headline, progress_bar
from bridge.text.errors import UsageError
from parsers.writer import write_atomically


def run(options: Options) -> int:
    with progress_bar() as progress:
        game = verify(options.paths, options.module, options.profile, options.rules, options.max_size, progress)
    inputs = [*gather(options.paths), options.profile, options.rules, game.module.path if game.module else None]
    if options.out.exists() and any(path and path.exists() and path.samefile(options.out) for path in inputs):
        raise UsageError(
            f"{options.out.name} is one of the files to read, which we never change; give -o another name."
        )
    write_atomically(options.out, annotate_game(game, options.profile, options.rules, options.max_size))
    for line in (f"Wrote {options.out}; open it in VASSAL and press Step Forward.", headline(game)):
        print(game.secrets.scrub(line))
    return 0

from bridge.cli.arguments import Options
from bridge.cli.progress import progress_bar
from bridge.local.reviews import Setup, review_files
from bridge.local.writer import refuse_inputs, write_atomically
from bridge.show.annotated import annotated_game
from bridge.show.summary import headline
from parsers.collector import paused


@paused()
def run(options: Options) -> int:
    with progress_bar() as progress:
        review = review_files(options.paths, Setup.of(options), progress)
    module = review.module.path if review.module else None
    refuse_inputs(options.out, [*review.files, *review.unreadable, module, options.profile, options.rules])
    write_atomically(options.out, annotated_game(review))
    print(headline(review))
    print(review.secrets.scrub(f"Wrote {options.out}; open it in VASSAL and press Step Forward."))
    return 0

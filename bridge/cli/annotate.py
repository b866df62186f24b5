from contextlib import suppress
from pathlib import Path

from bridge.cli.arguments import Options
from bridge.cli.progress import progress_bar
from bridge.local.claims import as_annotated, claimed, is_annotated, refuse_inputs
from bridge.local.reviews import Setup, review_files
from bridge.local.writer import write_atomically
from bridge.show.annotated import annotated_game
from bridge.show.summary import headline
from parsers import FileError, read_log


def run(options: Options) -> int:
    out: Path = options.out
    refuse_inputs(out, options.paths)
    with progress_bar() as progress:
        review = review_files(options.paths, Setup.of(options), progress, leave_out=_last_output(out))
    content = annotated_game(review)
    write_atomically(claimed(out, as_annotated(content), "our annotated log of this game"), content)
    print(headline(review))
    print(review.secrets.scrub(f"Wrote {options.out}; open it in VASSAL and press Step Forward."))
    return 0


def _last_output(out: Path) -> Path | None:
    """It may lie among the logs, and is not one of them."""
    with suppress(FileError):
        return out if is_annotated(read_log(out)) else None
    return None

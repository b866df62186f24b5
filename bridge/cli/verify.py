import json

from bridge.cli.arguments import Options
from bridge.cli.progress import progress_bar
from bridge.local.reviews import Setup, review_files
from bridge.show.summary import review_json


def run(options: Options) -> int:
    with progress_bar() as progress:
        review = review_files(options.paths, Setup.of(options), progress)
    if options.json:
        print(json.dumps(review_json(review)))
    else:
        from bridge.show.verification import show

        show(review)
    return 1 if review.findings else 0

from bridge.cli.arguments import Options
from bridge.cli.progress import progress_bar
from bridge.local.claims import claimed
from bridge.local.reviews import Setup, review_files
from bridge.local.writer import write_atomically
from bridge.page.report import is_report_of, report
from bridge.show.summary import headline
from bridge.text.errors import UsageError


def run(options: Options) -> int:
    if options.out.suffix.lower() not in (".html", ".htm"):
        raise UsageError(f"A browser would not open {options.out.name}; give -o a name that ends in .html.")
    with progress_bar() as progress:
        review = review_files(options.paths, Setup.of(options), progress)
    path = claimed(options.out, lambda old: is_report_of(old, review), "our report of this game")
    write_atomically(path, report(review).encode())
    print(headline(review))
    print(f"Wrote {options.out}; open it in a browser, or send it on.")
    return 0

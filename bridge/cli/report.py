from bridge.cli.arguments import Options
from bridge.local.logs import gather
from bridge.local.resolution import Setup
from bridge.mail.verification import verify
from bridge.page.report import report
from bridge.show.verification import headline, progress_bar
from bridge.text.errors import UsageError
from parsers.writer import write_atomically


def run(options: Options) -> int:
    if options.out.suffix.lower() not in (".html", ".htm"):
        raise UsageError(f"A browser would not open {options.out.name}; give -o a name that ends in .html.")
    if options.out.resolve() in (path.resolve() for path in gather(options.paths)):
        raise UsageError(f"{options.out.name} is to be read, so it cannot be the page; give -o another name.")
    with progress_bar() as progress:
        game = verify(options.paths, options.module, options.profile, options.rules, options.max_size, progress)
    write_atomically(options.out, report(game, Setup.of(options)).encode())
    print(f"Wrote {options.out}; open it in a browser, or send it on.")
    print(headline(game))
    return 0

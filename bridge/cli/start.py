from pathlib import Path

from bridge.cli.arguments import Options, parse
from bridge.local.settings import load_settings
from bridge.page.live import serve


def run(_: Options) -> int:
    options = parse(["watch", ".", "--page"])
    remembered = load_settings().folder
    options.folder = Path(remembered) if remembered and Path(remembered).is_dir() else None
    return serve(options)

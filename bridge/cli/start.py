from pathlib import Path

from bridge.cli.arguments import Options
from bridge.local.arrivals import ArrivalHandler
from bridge.local.reviews import Setup
from bridge.local.settings import load_settings
from bridge.page.live import serve


def run(_: Options) -> int:
    remembered = load_settings().folder
    return serve(
        ArrivalHandler(Path(), Setup()), Path(remembered) if remembered and Path(remembered).is_dir() else None
    )

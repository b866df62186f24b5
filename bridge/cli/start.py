from pathlib import Path

from bridge.cli.arguments import Options
from bridge.local import plugin
from bridge.local.arrivals import ArrivalHandler
from bridge.local.reviews import Setup
from bridge.local.settings import load_settings
from bridge.page.live import serve
from bridge.page.running import announce, first_start
from bridge.page.server import open_browser


def run(_: Options) -> int:
    with first_start() as running:
        if running:
            print(f"vassal-bridge is running already: {running}", flush=True)
            open_browser(running).join(5)
            return 0
        plugin.mend()
        remembered = load_settings().folder
        folder = Path(remembered) if remembered and Path(remembered).is_dir() else None
        return serve(ArrivalHandler(Path(), Setup()), folder, on_start=announce)

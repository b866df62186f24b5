"""The demo's two games."""

from pathlib import Path

from bridge.local.settings import overlay_folder
from bridge.local.writer import write_atomically
from bridge.text.errors import UsageError

_GAMES = (("abb/abb-stand-in.vmod", "abb/engage.vlog"), ("toi/toi-stand-in.vmod", "toi/normal.vlog"))


def demo_folder() -> Path:
    return overlay_folder().with_name("demo")


def lay_out(folder: Path) -> list[tuple[Path, Path]]:
    """Each game's module and log."""
    return [(_copy(module, folder), _copy(log, folder)) for module, log in _GAMES]


def _copy(name: str, folder: Path) -> Path:
    """The build puts these files in the wheel; a checkout has them among its fixtures."""
    package = Path(__file__).parents[1]
    source = next(
        place / name for place in (package / "demo_files", package.with_name("fixtures")) if (place / name).exists()
    )
    target = folder / source.name
    if not target.exists():
        write_atomically(target, source.read_bytes())
    elif not target.is_file() or target.read_bytes() != source.read_bytes():
        raise UsageError(f"{target} is in the demo's way; name an empty folder.")
    return target

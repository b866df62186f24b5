"""The user's own folders, and what we remember between runs."""

import json
import os
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path

from parsers.errors import FileError

FORMAT = 1
_HOME = "VASSAL_BRIDGE_HOME"


@dataclass
class Settings:
    modules: list[str] = field(default_factory=list)
    """Used before, the latest first."""
    folder: str | None = None
    """The one that the page watches."""
    format: int = FORMAT


def settings_folder() -> Path:
    if home := os.environ.get(_HOME):
        return Path(home)
    import platformdirs

    return platformdirs.user_config_path("vassal-bridge", appauthor=False)


def overlay_folder() -> Path:
    """Not under Documents, which sync clients often share."""
    return Path(os.environ.get(_HOME) or Path.home() / "vassal-bridge") / "overlays"


def own_rules_path() -> Path:
    return settings_folder() / "rules.toml"


def own_rules() -> Path | None:
    return path if (path := own_rules_path()).is_file() else None


def load_settings() -> Settings:
    return _stored() or Settings()


def save_settings(settings: Settings) -> None:
    """Remembering is a convenience, so a folder that cannot be written is no error."""
    from bridge.local.writer import write_atomically

    path = settings_folder() / "settings.json"
    with suppress(FileError, OSError):
        if path.exists() and _stored() is None:
            path.replace(path.with_name("settings.unreadable.json"))
        if settings.format <= FORMAT:  # A later release's settings hold more than we could write back.
            write_atomically(path, json.dumps(asdict(settings), indent=1).encode())


def _stored() -> Settings | None:
    try:
        data = json.loads((settings_folder() / "settings.json").read_bytes())
        folder = data.get("folder")
        return Settings([str(path) for path in data.get("modules", [])], folder and str(folder), int(data["format"]))
    except (OSError, ValueError, OverflowError, TypeError, KeyError, AttributeError):
        return None

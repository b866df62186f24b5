"""The user's own folders, and what we remember between runs."""

import json
import os
import sys
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from functools import cache
from itertools import count
from pathlib import Path

from parsers.errors import FileError
from parsers.printing import printable

FORMAT = 1
_NOT_OURS_TO_WRITE = FORMAT + 1
_HOME = "VASSAL_BRIDGE_HOME"


@dataclass
class Settings:
    modules: list[str] = field(default_factory=list)
    """Used before, the latest first."""
    folder: str | None = None
    """The one that the page watches."""
    format: int = FORMAT


def is_packaged() -> bool:
    """Whether this is the program that needs no Python."""
    return getattr(sys, "frozen", False)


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
    """A damaged file is told of and set aside, since no command needs it."""
    path = settings_folder() / "settings.json"
    try:
        data = json.loads(path.read_bytes())
        folder = data.get("folder")
        return Settings([str(name) for name in data.get("modules", [])], folder and str(folder), int(data["format"]))
    except (FileNotFoundError, NotADirectoryError):
        return Settings()
    except OSError as error:
        _tell(f"{path} cannot be opened ({error.strerror}), so your modules and folder are not remembered.")
    except (ValueError, OverflowError, TypeError, KeyError, AttributeError, RecursionError):
        names = (path.with_name(f"settings.unreadable{number or ''}.json") for number in count())
        with suppress(OSError):
            aside = path.rename(next(name for name in names if not name.exists()))
            _tell(f"{path} is damaged, and is kept as {aside.name}; choose your module and folder again.")
            return Settings()
        _tell(f"{path} is damaged; delete it, and choose your module and folder again.")
    return Settings(format=_NOT_OURS_TO_WRITE)


def save_settings(settings: Settings) -> None:
    """Remembering is a convenience, so a folder that cannot be written stops no command."""
    from bridge.local.writer import write_atomically

    try:
        if settings.format <= FORMAT:  # A later release's settings hold more than we could write back.
            write_atomically(settings_folder() / "settings.json", json.dumps(asdict(settings), indent=1).encode())
    except FileError as error:
        _tell(f"Your module and folder will not be remembered: {error}")


@cache
def _tell(message: str) -> None:
    """Once."""
    print(printable(message), file=sys.stderr)

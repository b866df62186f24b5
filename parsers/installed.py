"""What the VASSAL on this computer remembers."""

import os
import re
import sys
from pathlib import Path

from parsers.tokens import split


def recent_modules() -> list[Path]:
    """The modules in the list of VASSAL's Module Manager."""
    try:
        text = (settings_folder() / "prefs" / "V_Global").read_bytes().decode(errors="replace")
    except OSError:
        return []
    lists = re.findall(r"(?m)^(?:Recent)?Modules\s*=(.*?)\r?$", text)
    return [Path(split(entry, ";")[0]) for value in lists for entry in split(unescape(value), ",") if entry]


def settings_folder() -> Path:
    places = {
        "win32": Path(os.environ.get("APPDATA", ""), "VASSAL"),
        "darwin": Path.home() / "Library" / "Application Support" / "VASSAL",
    }
    return places.get(sys.platform, Path.home() / ".VASSAL")


def global_extensions() -> Path:
    return settings_folder() / "ext"


def unescape(value: str) -> str:
    """A value of a Java properties file, whose escapes are UTF-16."""
    text = re.sub(r"\\(?:u([0-9a-fA-F]{4})|(.))", lambda m: chr(int(m[1], 16)) if m[1] else m[2], value)
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")

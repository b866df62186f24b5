"""This computer's folders, for choosing one by clicks. A browser's own dialog never tells a page the path."""

import os
import string
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import platformdirs

from parsers.installed import recent_modules


@dataclass(frozen=True, slots=True)
class Listing:
    folder: Path
    folders: list[Path]
    modules: list[Path]
    logs: int
    problem: str | None = None


def listing(folder: Path) -> Listing:
    try:
        folder = folder.expanduser().resolve()
        entries = sorted(folder.iterdir(), key=lambda path: path.name.casefold())
    except (OSError, ValueError, RuntimeError):
        return Listing(folder, [], [], 0, f"{folder} cannot be opened; choose another folder.")
    paths = [path for path in entries if path.name.isprintable() and path.name[0] not in ".$"]
    return Listing(
        folder,
        [path for path in paths if _is_folder(path)],
        [path for path in paths if path.suffix.lower() in (".vmod", ".mod")],
        sum(path.suffix.lower() in (".vlog", ".vsav") for path in paths),
    )


def shortcuts() -> list[Path]:
    """Where players keep things: the usual folders, those of VASSAL's modules, and the drives of Windows."""
    usual = (platformdirs.user_documents_path(), platformdirs.user_downloads_path(), platformdirs.user_desktop_path())
    drives = (Path(f"{letter}:\\") for letter in string.ascii_uppercase[2:] if os.name == "nt")
    places = (Path.home(), *usual, *(module.parent for module in recent_modules()[:5]), *drives)
    return [place for place in dict.fromkeys(places) if _is_folder(place)]


def _is_folder(path: Path) -> bool:
    with suppress(OSError):
        return path.is_dir()
    return False

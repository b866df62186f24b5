"""Logs that are given to the page. They stay out of the watched folder, which a sync client may share."""

import re
import tempfile
from itertools import count
from pathlib import Path

from bridge.local.writer import write_atomically


class Uploads:
    def __init__(self) -> None:
        self._root = tempfile.TemporaryDirectory(prefix="vassal-bridge-", ignore_cleanup_errors=True)

    def store(self, name: str, content: bytes, game: str) -> Path:
        """In a folder of its own, named as the game's, since its overlay is filed by that."""
        plain = re.sub(r'[<>:"|?*\x00-\x1f]', "_", re.split(r"[/\\]", name)[-1])[-100:].strip(". ")
        path = Path(tempfile.mkdtemp(dir=self._root.name), game or "game", plain or "log.vlog")
        write_atomically(path, content)
        return path

    def close(self) -> None:
        self._root.cleanup()


def copy_into(folder: Path, path: Path) -> Path:
    """Never over another file, and not again if it is there."""
    content = path.read_bytes()
    names = (folder / (path.name if n == 1 else f"{path.stem} ({n}){path.suffix}") for n in count(1))
    copy = next(name for name in names if not name.exists() or (name.is_file() and name.read_bytes() == content))
    if not copy.exists():
        write_atomically(copy, content)
    return copy

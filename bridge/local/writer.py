"""The one way that we write a file."""

import errno
import os
import tempfile
import threading
from collections.abc import Callable
from os import PathLike
from pathlib import Path

from parsers.errors import FileError

_CURES: dict[int | None, str] = {
    errno.ENOSPC: "make room on the disk",
    errno.EACCES: "close any program that holds it, or choose another place for it",
}


def write_checked(path: Path, text: str, check: Callable[[Path], object]) -> None:
    """The file is left alone if `check` raises on a trial copy."""
    with tempfile.TemporaryDirectory() as folder:
        write_atomically(trial := Path(folder, path.name), text.encode())
        check(trial)
    write_atomically(path, text.encode())


def write_atomically(path: str | PathLike[str], content: bytes, *, is_private: bool = False) -> None:
    """Nobody ever sees half of the file, or a temporary one with a log's ending."""
    path = Path(path)
    partial = path.with_name(f".vassal-bridge-{os.getpid()}-{threading.get_ident()}.part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            partial.touch(0o600 if is_private else 0o666)
            with partial.open("wb") as stream:
                stream.write(content)
                stream.flush()
                os.fsync(stream.fileno())  # Else a power cut could leave an empty file in the old one's place.
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        cure = _CURES.get(error.errno, "choose another place for it")
        raise FileError(f"{path} cannot be written ({error.strerror}); {cure}.") from None

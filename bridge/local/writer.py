"""The one way that we write a file."""

import os
import tempfile
from collections.abc import Callable, Iterable
from os import PathLike
from pathlib import Path

from bridge.text.errors import UsageError
from parsers.errors import FileError


def refuse_inputs(out: Path, inputs: Iterable[Path | None]) -> None:
    if out.exists() and any(path and path.exists() and path.samefile(out) for path in inputs):
        raise UsageError(f"{out.name} is one of the files to read, which we never change; give -o another name.")


def write_checked(path: Path, text: str, check: Callable[[Path], object]) -> None:
    """The file is left alone if `check` raises on a trial copy."""
    with tempfile.TemporaryDirectory() as folder:
        write_atomically(trial := Path(folder, path.name), text.encode())
        check(trial)
    write_atomically(path, text.encode())


def write_atomically(path: str | PathLike[str], content: bytes) -> None:
    """Nobody ever sees half of the file, or a temporary one with a log's ending."""
    path = Path(path)
    partial = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            partial.write_bytes(content)
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise FileError(f"{path} cannot be written ({error.strerror}); choose another place for it.") from None

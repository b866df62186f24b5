"""The one way that we write a file."""

import os
from collections.abc import Iterable
from os import PathLike
from pathlib import Path

from bridge.text.errors import UsageError
from parsers.errors import FileError


def refuse_inputs(out: Path, inputs: Iterable[Path | None]) -> None:
    if out.exists() and any(path and path.exists() and path.samefile(out) for path in inputs):
        raise UsageError(f"{out.name} is one of the files to read, which we never change; give -o another name.")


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

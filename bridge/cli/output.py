"""Standard output that no reader can break."""

import errno
import io
import os
from collections.abc import Callable
from typing import Any, TextIO

from parsers.errors import FileError


class Output:
    """When the reader leaves, as `head` does, the command goes on unheard and ends with its usual status."""

    def __init__(self, stream: TextIO | None) -> None:
        self._stream = stream or open(os.devnull, "w")  # noqa: PTH123, SIM115 (a program without a console has none)
        if isinstance(self._stream, io.TextIOWrapper):
            self._stream.reconfigure(errors="backslashreplace")  # A Windows console may lack a player's letters.

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        self._try(lambda: self._stream.write(text))
        return len(text)

    def flush(self) -> None:
        self._try(self._stream.flush)

    def _try(self, action: Callable[[], object]) -> None:
        try:
            action()
        except OSError as error:
            os.dup2(os.open(os.devnull, os.O_WRONLY), self._stream.fileno())  # Else Python complains as it exits.
            if error.errno not in (errno.EPIPE, errno.EINVAL, errno.EIO):  # A closed pipe, on Windows too, or window.
                raise FileError(f"The output cannot be written ({error.strerror}); send it elsewhere.") from None

"""What the shells of Windows leave to the program."""
# ruff: noqa: PTH110, PTH112, PTH207  # Path raises on names that Windows does not allow.

import glob
import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from bridge.text.words import in_natural_order


def unquoted(arguments: Iterable[str]) -> Iterator[str]:
    """A backslash at the end of a quoted folder escapes the quote, which then swallows the rest of the line."""
    for argument in arguments:
        folder, quote, rest = argument.partition('"')
        if quote and rest[:1] in ("", " ") and os.path.isdir(folder) and not os.path.exists(argument):
            yield from (folder, *rest.split())
        else:
            yield argument


def expanded(path: Path) -> list[Path]:
    """What a name with wildcards matches; else the name itself."""
    if os.path.exists(path) or not {"*", "?"} & set(str(path)):
        return [path]
    found = glob.glob(str(path).replace("[", "[[]"))
    return [Path(name) for name in sorted(found, key=in_natural_order)] or [path]

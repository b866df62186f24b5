"""Makes the editor's changes in a profile's file, and leaves the rest of it as the user wrote it."""

import re
import tempfile
from collections.abc import Callable, Iterable, MutableMapping
from pathlib import Path
from typing import Annotated, Any

import tomlkit
from pydantic import BaseModel, StringConstraints
from tomlkit.items import Array

from bridge.binding.binding import Binding
from bridge.binding.places.hexes import unpadded
from bridge.binding.profile import SECTIONS, read_profile
from bridge.local.writer import write_atomically
from bridge.page.terrain import CLEAR, zoned_terrain
from bridge.text.toml_files import read_text
from bridge.text.words import fold

_Table = MutableMapping[str, Any]
_Section = Annotated[str, StringConstraints(pattern=f"^({'|'.join(SECTIONS)})$")]


class Edits(BaseModel, extra="forbid"):
    names: dict[_Section, dict[str, str]] = {}
    """By section and name, a meaning; an empty one leaves the name to be worked out."""
    terrain: dict[str, dict[str, list[str]]] = {}
    """By board and hex, its terrain and its level."""


def rebound(binding: Binding, path: Path) -> Binding:
    """With the profile as it is now. Raises `UsageError` for a mistake in it."""
    return Binding(binding.module, binding.vocabulary, read_profile(path))


def save(binding: Binding, path: Path, edits: Edits) -> None:
    """Raises `UsageError`, and leaves the file alone, if the result would be no good profile."""
    binding = rebound(binding, path)
    document = tomlkit.parse(read_text(path))
    for section, meanings in edits.names.items():
        entries = _table(document, section)
        for name, meaning in meanings.items():
            entries[_key(entries, name)] = meaning
    for board, hexes in edits.terrain.items():
        lists = _table(_table(document, "terrain"), board)
        zoned = zoned_terrain(binding, board)
        for name, ground in hexes.items():
            # What a profile leaves out is clear, unless one of the module's zones says otherwise.
            wanted = {*ground} - {CLEAR} or ({CLEAR} if zoned.get(name) else set())
            _paint(lists, name, wanted, lambda typed: {*binding.say("terrain", typed).all("terrain")})
    content = tomlkit.dumps(document).encode()
    with tempfile.TemporaryDirectory() as folder:
        write_atomically(trial := Path(folder, path.name), content)
        rebound(binding, trial)
    write_atomically(path, content)


def _paint(lists: _Table, name: str, wanted: set[str], meaning: Callable[[str], set[str]]) -> None:
    missing = set(wanted)
    for typed in list(lists):
        for index, entry in reversed(list(enumerate(_entries(lists[typed])))):
            if unpadded(fold(entry)) != unpadded(fold(name)):
                continue
            if meaning(typed) <= wanted:
                missing -= meaning(typed)
            else:
                _remove(lists, typed, index)
    for terrain in sorted(missing):
        typed = next((typed for typed in lists if meaning(typed) == {terrain}), terrain.replace(" ", "_"))
        _array(lists, typed).append(name)


def _remove(lists: _Table, typed: str, index: int) -> None:
    """In a list of several lines, tomlkit drops the comment beside an entry with the entry."""
    hexes = _array(lists, typed)
    before = re.findall(r"#.*", hexes.as_string())
    del hexes[index]
    for lost in (comment for comment in before if comment not in hexes.as_string()):
        hexes.add_line(comment=lost[1:].strip())
        hexes.add_line(indent="")


def _entries(hexes: str | Iterable[object]) -> list[str]:
    """A user may have written them as one text."""
    return re.findall(r"[^,;\s][^,;]*", hexes) if isinstance(hexes, str) else list(map(str, hexes))


def _array(lists: _Table, typed: str) -> Array:
    if not isinstance(lists.get(typed), Array):
        lists[typed] = [entry.strip() for entry in _entries(lists.get(typed, ""))]
    hexes: Array = lists[typed]
    return hexes


def _table(parent: _Table, name: str) -> _Table:
    if (key := _key(parent, name)) not in parent:
        parent[key] = {}
    table: _Table = parent[key]
    return table


def _key(table: _Table, name: str) -> str:
    """As the user spelt it."""
    return name if name in table else next((key for key in table if fold(key) == fold(name) != ""), name)

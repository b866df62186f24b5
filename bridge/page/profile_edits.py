"""Makes the editor's changes in a profile's file, and leaves the rest of it as the user wrote it."""

import re
import tomllib
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Annotated, Any

from pydantic import BaseModel, StringConstraints

from bridge.binding.binding import Binding
from bridge.binding.places.hexes import unpadded
from bridge.binding.profile import FORMAT, SECTIONS
from bridge.local.profiles import Binder
from bridge.local.writer import write_checked
from bridge.page.terrain import CLEAR, zoned_terrain
from bridge.text.errors import UsageError
from bridge.text.toml_edits import spelt, with_value
from bridge.text.toml_files import read_text
from bridge.text.words import fold
from parsers.piece import Point

_Section = Annotated[str, StringConstraints(pattern=f"^({'|'.join(SECTIONS)})$")]


class Edits(BaseModel, extra="forbid"):
    names: dict[_Section, dict[str, str]] = {}
    """By section and name, a meaning; an empty one leaves the name to be worked out."""
    terrain: dict[str, dict[str, list[str]]] = {}
    """By board and hex, its terrain and its level."""
    outlines: dict[str, dict[str, list[Point]]] = {}
    """By board, and place or track; with no point, it is erased."""


def save(binder: Binder, edits: Edits) -> None:
    """Raises `UsageError`, and leaves the file alone, if the result would be no good profile."""
    if (referee := binder.referee()) is None:
        raise UsageError("Choose the module's game first.")
    text = binder.text()
    for section, meanings in edits.names.items():
        for name, meaning in meanings.items():
            text = with_value(text, (section, name), meaning)
    for board, hexes in edits.terrain.items():
        old = spelt(tomllib.loads(text), ("terrain", board))[1] or {}
        lists = _painted(referee.binding, board, {typed: _entries(names) for typed, names in old.items()}, hexes)
        for typed, names in lists.items():
            text = text if names == _entries(old.get(typed, ())) else with_value(text, ("terrain", board, typed), names)
        if not any(lists.values()):  # Else the whole board would count as clear.
            text = with_value(text, ("terrain", board), None)
    for board, drawn in edits.outlines.items():
        for name, points in drawn.items():
            text = with_value(text, ("outlines", board, name), [*map(list, points)] or None)
    write_checked(binder.path, text, binder.referee)


def choose_game(binder: Binder, game: str) -> None:
    """What the profile says in another game's words stays in it, as comments."""
    with suppress(UsageError, tomllib.TOMLDecodeError):
        write_checked(binder.path, with_value(binder.text(), ("game",), game), binder.referee)
        return
    old = "".join(f"# {line}\n" for line in read_text(binder.path).splitlines()) if binder.path.exists() else ""
    text = f"format = {FORMAT}\n\n# Before the game was changed:\n{old}"
    write_checked(
        binder.path, with_value(with_value(text, ("module",), binder.module.name), ("game",), game), binder.referee
    )


def _painted(
    binding: Binding, board: str, lists: dict[str, list[str]], hexes: Mapping[str, list[str]]
) -> dict[str, list[str]]:
    def meaning(typed: str) -> set[str]:
        return {*binding.say("terrain", typed).all("terrain")}

    zoned = zoned_terrain(binding, board)
    for name, ground in hexes.items():
        # What a profile leaves out is clear, unless one of the module's zones says otherwise.
        wanted = {*ground} - {CLEAR} or ({CLEAR} if zoned.get(name) else set())
        missing = set(wanted)
        for typed, names in lists.items():
            others = [other for other in names if unpadded(fold(other)) != unpadded(fold(name))]
            if others != names and meaning(typed) <= wanted:
                missing -= meaning(typed)
            else:
                lists[typed] = others
        for terrain in sorted(missing):
            typed = next((typed for typed in lists if meaning(typed) == {terrain}), terrain.replace(" ", "_"))
            lists.setdefault(typed, []).append(name)
    return lists


def _entries(hexes: str | Iterable[Any]) -> list[str]:
    """A user may have written them as one text."""
    return (
        [name.strip() for name in re.findall(r"[^,;\s][^,;]*", hexes)]
        if isinstance(hexes, str)
        else list(map(str, hexes))
    )

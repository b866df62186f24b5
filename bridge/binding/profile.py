"""A profile: what a user tells us about a module, because we cannot work it out."""

from collections.abc import Iterable
from pathlib import Path
from typing import NoReturn

from pydantic import SkipValidation

from bridge.games import folders, shipped_vocabulary
from bridge.model.table import Value
from bridge.text.errors import UsageError
from bridge.text.toml_files import TypedFile
from bridge.text.words import fold
from parsers.piece import Point

FORMAT = 1
IGNORE = "ignore"
NO_GAME = "none"
SECTIONS = ("pieces", "places", "tracks", "dice", "sides")
_FARTHEST = 10**6


class Profile(Value, arbitrary_types_allowed=True):
    game: str | None = None
    module: str | None = None
    names: dict[str, dict[str, str]] = {}
    """By section: what the module calls a thing, and what it is in the game's words."""
    terrain: dict[str, dict[str, tuple[str, ...]]] = {}
    """By board and terrain: hexes, as that board numbers them."""
    outlines: dict[str, dict[str, tuple[Point, ...]]] = {}
    """By board, and place or track: points, in that board's pixels."""
    file: SkipValidation[TypedFile | None] = None

    def meaning(self, section: str, name: str) -> str | None:
        entries = self.names.get(section, {})
        if name in entries or not entries or not name.strip():
            return entries.get(name)
        return next((meaning for key, meaning in entries.items() if fold(key) == fold(name) != ""), None)

    def fail(self, keys: list[str], problem: str) -> NoReturn:
        if self.file:
            self.file.fail(keys, problem)
        raise UsageError(problem + ".")


def spelling_of(board: str, typed: Iterable[str]) -> str | None:
    """Of the boards that a profile names, the one that is this."""
    return next((name for name in typed if fold(name) == fold(board)), None)


def read_profile(path: Path) -> Profile:
    file = TypedFile(path, FORMAT)
    fields: dict[str, object] = {"file": file}
    names: dict[str, dict[str, str]] = {}
    for key, value in file.data.items():
        section = file.choose([key], ("game", "module", "terrain", "outlines", *SECTIONS), "a part of a profile")
        if section in (*names, *fields):
            file.fail([key], f"{key} is given twice; keep one")
        if read := {"terrain": _hexes, "outlines": _points}.get(section):
            boards = file.table([key], value)
            fields[section] = {board: read(file, [key, board], lists) for board, lists in boards.items()}
        elif section in SECTIONS:
            entries = {name: _text(file, [key, name], meaning) for name, meaning in file.table([key], value).items()}
            names[section] = {name: meaning for name, meaning in entries.items() if meaning}
        elif section == "module":
            fields[section] = _text(file, [key], value)
        elif title := _text(file, [key], value):
            games = {name: game for game in folders() for name in (shipped_vocabulary(game).title, game)}
            games[NO_GAME] = NO_GAME
            fields[section] = games[file.choose([key, title], games, "a game that we know")]
    return Profile.model_validate(fields | {"names": names})


def _text(file: TypedFile, keys: list[str], value: object) -> str:
    if not isinstance(value, str):
        file.fail(keys, f'both sides of the = go in quotes, as in "{keys[-1]}" = "text"')
    return value.strip()


def _hexes(file: TypedFile, keys: list[str], lists: object) -> dict[str, tuple[str, ...]]:
    found = {}
    for terrain, hexes in file.table(keys, lists).items():
        hexes = hexes.replace(";", ",").split(",") if isinstance(hexes, str) else hexes
        if not isinstance(hexes, list) or not all(isinstance(name, str | int) for name in hexes):
            file.fail([*keys, terrain], f'{terrain} must be a list of hexes, such as ["C3", "C4"]')
        found[terrain] = tuple(str(name).strip() for name in hexes if str(name).strip())
    return found


def _points(file: TypedFile, keys: list[str], lists: object) -> dict[str, list[Point]]:
    def is_point(point: object) -> bool:
        return isinstance(point, list) and [type(at) is int and abs(at) < _FARTHEST for at in point] == [True, True]

    for name, points in (found := file.table(keys, lists)).items():
        if not isinstance(points, list) or not all(map(is_point, points)):
            file.fail([*keys, name], f"{name} must be a list of points in whole pixels, such as [[10, 20], [90, 20]]")
    return {name: points for name, points in found.items() if points}

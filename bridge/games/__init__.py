"""Each game's folder has `rules.toml`, `vocabulary.toml`, `words.toml`, and `game.py` with its class as `GAME`."""

import tomllib
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

from bridge.games.overrides import overridden
from bridge.model.game import AnyGame
from bridge.model.rulebook import Entry, Rulebook, flatten
from bridge.model.vocabulary import Vocabulary


def folders() -> dict[str, Path]:
    """By each game's key."""
    return {path.parent.name: path.parent for root in __path__ for path in sorted(Path(root).glob("*/rules.toml"))}


@cache
def shipped_rules(key: str) -> Rulebook:
    """With the words that players use, as entries under `words`."""
    vocabulary = shipped_vocabulary(key)
    names = (vocabulary.sides, vocabulary.kinds, vocabulary.figures, vocabulary.spaces, vocabulary.terrain)
    words: dict[str, list[str]] = {name: [] for section in names for name in section}
    for folder in (Path(__file__).with_name("listening"), folders()[key]):
        for tag, phrases in _read(folder / "words.toml").items():
            words[tag] = [*words.get(tag, ()), *phrases]
    said = {f"words.{tag}": Entry(value=phrases, evidence="table", is_added_to=True) for tag, phrases in words.items()}
    return Rulebook(dict(flatten(_read(folders()[key] / "rules.toml"))) | said)


@cache
def shipped_vocabulary(key: str) -> Vocabulary:
    return Vocabulary(**_read(folders()[key] / "vocabulary.toml"))


def game_class(key: str) -> type[AnyGame]:
    found: type[AnyGame] = import_module(f"bridge.games.{key}.game").GAME
    return found


def load_game(key: str, overrides: Path | None = None) -> AnyGame:
    """A game, with the user's own rule file laid over its rule data."""
    rules = overridden(overrides, {k: shipped_rules(k) for k in folders()})[key] if overrides else shipped_rules(key)
    return game_class(key)(rules, shipped_vocabulary(key))


def _read(path: Path) -> dict[str, Any]:
    return tomllib.loads(path.read_text("utf-8"))

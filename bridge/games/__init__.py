"""The games. Each folder has `rules.toml`, `vocabulary.toml`, and a `game.py` whose `GAME` is its class."""

import tomllib
from functools import cache
from importlib import import_module
from pathlib import Path

from bridge.games.overrides import overridden
from bridge.model.game import AnyGame
from bridge.model.rulebook import Rulebook, flatten
from bridge.model.vocabulary import Vocabulary

_FOLDER = Path(__file__).parent
KEYS = sorted(path.parent.name for path in _FOLDER.glob("*/rules.toml"))


@cache
def shipped_rules(key: str) -> Rulebook:
    return Rulebook(dict(flatten(tomllib.loads((_FOLDER / key / "rules.toml").read_text("utf-8")))))


@cache
def shipped_vocabulary(key: str) -> Vocabulary:
    return Vocabulary(**tomllib.loads((_FOLDER / key / "vocabulary.toml").read_text("utf-8")))


def load_game(key: str, overrides: Path | None = None) -> AnyGame:
    """A game, with the user's own rule file laid over its rule data."""
    rules = (
        overridden(overrides, {name: shipped_rules(name) for name in KEYS})[key] if overrides else shipped_rules(key)
    )
    game: AnyGame = import_module(f"bridge.games.{key}.game").GAME(rules, shipped_vocabulary(key))
    return game

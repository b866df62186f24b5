"""The games. Each folder has `rules.toml`, `vocabulary.toml`, and a `game.py` whose `GAME` is its class."""

import tomllib
from functools import cache
from importlib import import_module
from pathlib import Path

from bridge.games.overrides import overridden
from bridge.model.game import AnyGame
from bridge.model.rulebook import Rulebook, flatten
from bridge.model.vocabulary import Vocabulary


def folders() -> dict[str, Path]:
    """By each game's key."""
    return {path.parent.name: path.parent for root in __path__ for path in sorted(Path(root).glob("*/rules.toml"))}


@cache
def shipped_rules(key: str) -> Rulebook:
    return Rulebook(dict(flatten(tomllib.loads((folders()[key] / "rules.toml").read_text("utf-8")))))


@cache
def shipped_vocabulary(key: str) -> Vocabulary:
    return Vocabulary(**tomllib.loads((folders()[key] / "vocabulary.toml").read_text("utf-8")))


def game_class(key: str) -> type[AnyGame]:
    found: type[AnyGame] = import_module(f"bridge.games.{key}.game").GAME
    return found


def load_game(key: str, overrides: Path | None = None) -> AnyGame:
    """A game, with the user's own rule file laid over its rule data."""
    rules = overridden(overrides, {k: shipped_rules(k) for k in folders()})[key] if overrides else shipped_rules(key)
    return game_class(key)(rules, shipped_vocabulary(key))

"""Refuses a profile that says what the game or the module has no word for."""

from collections.abc import Callable
from difflib import get_close_matches

from bridge.binding.dictionary import Dictionary, Meaning
from bridge.binding.places.hexes import painted
from bridge.binding.profile import IGNORE, spelling_of
from bridge.text.words import fold
from parsers import Module

_CATEGORIES = {
    "pieces": ("kind", "figure", "mark", "track", "terrain", "side", "filler"),
    "places": ("place", "pool", "terrain"),
    "tracks": ("track",),
    "sides": ("side",),
}


def check_profile(module: Module, say: Dictionary, colour: Callable[[str], str | None]) -> None:
    for section, entries in say.profile.names.items():
        for name, text in entries.items():
            meaning = say(section, name)
            is_known = (colour(text) or fold(text) == "any") if section == "dice" else _fits(say, section, meaning)
            if not is_known and fold(text) != IGNORE:
                problem = f'"{text}" means nothing under [{section}] in {say.vocabulary.title}'
                say.profile.fail([section, name], f"{problem}; {_hint(say, meaning)}")
    _check_boards(module, say)


def _fits(say: Dictionary, section: str, meaning: Meaning) -> bool:
    if meaning.get("track") and not say.track(meaning, meaning.all("side")):
        return False
    return not meaning.leftover and any(map(meaning.get, _CATEGORIES[section]))


def _hint(say: Dictionary, meaning: Meaning) -> str:
    near = (say.vocabulary.lexicon.closest(token.text, 0.6) for token in meaning.tokens if not token.terms)
    return next((f'did you mean "{word}"' for word in near if word), "`vassal-bridge bind` lists the words")


def _check_boards(module: Module, say: Dictionary) -> None:
    """A profile may also serve a version of the module with more boards, so only a slip is refused."""
    for board in module.boards:
        painted(board, say)  # It refuses an unknown terrain or hex.
    for section, named in (("terrain", say.profile.terrain), ("outlines", say.profile.outlines)):
        others = [board.name for board in module.boards if spelling_of(board.name, named) is None]
        for name in (name for name in named if all(fold(name) != fold(board.name) for board in module.boards)):
            for near in get_close_matches(name, others, 1, 0.85):
                say.profile.fail([section, name], f'the module has no board "{name}"; did you mean "{near}"')

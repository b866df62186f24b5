"""Finds a module's profile and the user's rule file, and makes its referee of them."""

import re
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from bridge.binding.detect import detect
from bridge.binding.elimination import bind
from bridge.binding.profile import Profile, read_profile
from bridge.games import folders, load_game, shipped_vocabulary
from bridge.local.settings import own_rules, settings_folder
from bridge.referee.referee import Referee
from bridge.text.errors import UsageError
from bridge.text.toml_files import read_text
from bridge.text.words import fold, listing
from parsers import Module


class Binder(NamedTuple):
    """A module with the profile that is being edited, which need not exist yet."""

    module: Module
    path: Path
    rules: Path | None = None

    @classmethod
    def of(cls, module: Module, named: Path | None, rules: Path | None) -> "Binder":
        found = named or find_profile(module)
        return cls(module, found if found and not is_shipped(found) else own_profile(module), rules)

    def referee(self, trial: Path | None = None) -> Referee | None:
        return find_referee(self.module, trial or (self.path if self.path.exists() else None), self.rules)

    def text(self) -> str:
        if self.path.exists():
            return read_text(self.path)
        from bridge.binding.profile_template import profile_text

        referee = self.referee()
        return profile_text(self.module, referee.binding if referee else None)

    @property
    def why_unused(self) -> str | None:
        """Unless it is named each time."""
        found = find_profile(self.module)
        if (found and found.resolve() == self.path.resolve()) or self.path == own_profile(self.module):
            if found is None or found.resolve() == self.path.resolve() or is_shipped(found):
                return None
            return f"{self.path} is not used, since {found} comes first; remove that one."
        place = found if found and not is_shipped(found) else own_profile(self.module)
        return f"{self.path} is used only where --profile names it. To have it used always, save it as {place}."


def find_referee(module: Module, profile: Path | None = None, rules: Path | None = None) -> Referee | None:
    """None for a module of another game. The profile and the user's rule file are found if they are not named."""
    profile, rules = profile or find_profile(module), rules or own_rules()
    stamps = tuple(path.stat().st_mtime_ns if path and path.exists() else None for path in (profile, rules))
    return _referee(module, profile, rules, stamps)


def require_referee(module: Module, profile: Path | None = None, rules: Path | None = None) -> Referee:
    if referee := find_referee(module, profile, rules):
        return referee
    raise UsageError(
        f'"{module.name}" does not look like {listing((shipped_vocabulary(key).title for key in folders()), "or")}; '
        "inspect, transcript, verify and report work for any module, and bind --edit lets you say which it is."
    )


def find_profile(module: Module) -> Path | None:
    """Beside the module under its name; else among the user's, or ours, by the module's title."""
    if (beside := module.path.with_suffix(".toml")).is_file():
        return beside
    for path in (*sorted(own_profile(module).parent.glob("*.toml")), *_shipped()):
        with suppress(UsageError):
            # Read loosely, so that a profile with a mistake is found and the mistake is shown.
            stated = re.search(r"""(?im)^\s*module\s*=\s*(["'])(.*)\1""", read_text(path))
            if path == own_profile(module) or (stated and fold(stated[2]) == fold(module.name) != ""):
                return path
    return None


def own_profile(module: Module) -> Path:
    """Where the user's profile for a module goes unless they say otherwise."""
    name = re.sub(r"\W+", "-", module.name).strip("-").lower()[:80]
    return settings_folder() / "profiles" / f"{name or 'module'}.toml"


def is_shipped(path: Path) -> bool:
    return path in _shipped()


def _shipped() -> list[Path]:
    return [path for folder in folders().values() for path in sorted(folder.glob("profiles/*.toml"))]


@lru_cache(maxsize=4)
def _referee(module: Module, profile_path: Path | None, rules: Path | None, stamps: object) -> Referee | None:
    profile = read_profile(profile_path) if profile_path else Profile()
    if (key := detect(module, profile)) is None:
        return None
    game = load_game(key, rules)
    return Referee(game, bind(module, game.vocabulary, profile))

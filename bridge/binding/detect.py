"""Which of our games a module is, if any."""

import re

from bridge.binding.binding import Binding
from bridge.binding.places.lattice import board_hexes
from bridge.binding.profile import NO_GAME, Profile
from bridge.games import folders, shipped_vocabulary
from bridge.model.vocabulary import Sign
from bridge.text.words import words
from parsers import Module


def detect(module: Module, profile: Profile) -> str | None:
    """The profile's game; else the one in the module's title; else the one whose map and pieces it has."""
    if profile.game:
        return None if profile.game == NO_GAME else profile.game
    title = " ".join(words(module.name.lower()))
    for key in folders():
        full, *short = (" ".join(words(name)) for name in shipped_vocabulary(key).titles)
        if full in title or (
            any(re.match(rf"{name}\b", title) for name in short) and _shows(module, key, leniently=True)
        ):
            return key
    return next((key for key in folders() if _shows(module, key, leniently=False)), None)


def _shows(module: Module, key: str, *, leniently: bool) -> bool:
    vocabulary = shipped_vocabulary(key)
    if vocabulary.has_hexes and not any(any(board_hexes(board)) for board in module.boards):
        return False
    binding = Binding(module, vocabulary, Profile())

    def holds(sign: Sign) -> bool:
        if set(sign.of) <= vocabulary.spaces.keys():
            names = (element.get("name", "") for element in module.components("Zone", "Region"))
            found = {t.get("place") for name in names for t in vocabulary.lexicon.scan(name) if t.is_exact}
        else:
            found = {*binding.properties}
            for slot, identity in binding.slots:
                layers = (binding.identify.possible(slot.piece, category) for category in ("mark", "figure"))
                found |= {identity.kind, *identity.marks}.union(*layers) if identity.role != "unknown" else set()
        return len(found & {*sign.of}) >= sign.at_least

    return (any if leniently else all)(map(holds, vocabulary.signs))

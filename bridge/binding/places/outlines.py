"""The zones that a profile draws, for spaces, boxes and tracks that a module has only painted on its board."""

import math
from collections.abc import Iterator, Sequence
from difflib import get_close_matches

from bridge.binding.profile import Profile, spelling_of
from bridge.model.table import AVAILABLE
from bridge.model.vocabulary import Vocabulary
from bridge.text.words import fold
from parsers.boards import Board, Zone
from parsers.piece import Point

_FEWEST_CORNERS = 3


def drawable(vocabulary: Vocabulary) -> dict[str, int | None]:
    """By name: a track's count of boxes, or None for a place."""
    if vocabulary.has_hexes:
        return {}
    places = (*vocabulary.spaces, *vocabulary.boxes, *(f"{side} {AVAILABLE}" for side in vocabulary.sides))
    return dict.fromkeys(places) | {name: track.top + 1 for name, track in vocabulary.tracks.items() if track.top}


def outlines(board: Board, profile: Profile, vocabulary: Vocabulary) -> dict[str, tuple[Point, ...]]:
    """By the game's names: a place's corners, or the middle of each of a track's boxes."""
    if (key := spelling_of(board.name, profile.outlines)) is None:
        return {}
    counts, found = drawable(vocabulary), dict[str, tuple[Point, ...]]()
    names = {fold(name): name for name in counts}
    for typed, points in profile.outlines[key].items():
        keys = ["outlines", key, typed]
        if (name := names.get(fold(typed))) is None:
            near = (f'; did you mean "{names[near]}"' for near in get_close_matches(fold(typed), names, 1))
            profile.fail(keys, f'"{typed}" is nothing to outline in {vocabulary.title}{next(near, "")}')
        # A box too few would shift every number after it.
        if (count := counts[name]) and not len(points) == len({*points}) == count:
            profile.fail(keys, f"{name} needs a point in each box from 0 to {count - 1}, and has {len({*points})}")
        if len({*points}) < _FEWEST_CORNERS:
            profile.fail(keys, f"{name} needs at least {_FEWEST_CORNERS} corners")
        found[name] = points
    return found


def drawn_zones(board: Board, profile: Profile, vocabulary: Vocabulary) -> Iterator[Zone]:
    for name, points in outlines(board, profile, vocabulary).items():
        yield from _boxes(name, points) if name in vocabulary.tracks else [Zone.drawn(name, points)]


def _boxes(track: str, middles: Sequence[Point]) -> Iterator[Zone]:
    for number, (x, y) in enumerate(middles):
        half = math.ceil(min(math.dist((x, y), other) for other in middles if other != (x, y)) / 2)
        corners = [(x - half, y - half), (x + half, y - half), (x + half, y + half), (x - half, y + half)]
        yield Zone.drawn(f"{track} {number}", corners)

"""Plane geometry on a map's pixels."""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import product

from parsers.piece import Point

_RINGS = 12


def to_outline(point: Point, corners: Sequence[Point]) -> float:
    """The distance to a polygon's edge, from inside or outside."""
    return min(_to_segment(point, a, b) for a, b in zip(corners, [*corners[1:], corners[0]], strict=True))


def free_spot(anchor: Point, size: int, taken: Sequence[Point], fits: Callable[[Point], bool]) -> Point | None:
    """The nearest spot to `anchor`, in rows and columns with it, where a piece lies inside and covers no other.

    In a crowded place pieces overlap more and more, rather than spill over its border.
    """
    for step, margin in ((size + 6, size // 2), (size * 2 // 3, size // 3), (size // 3, 0), (size // 8, 0)):
        step = max(step, 2)
        for x, y in _around(anchor, step):
            is_free = all(max(abs(x - a), abs(y - b)) >= step * 0.9 for a, b in taken)
            if is_free and all(fits((x + a, y + b)) for a, b in ((0, 0), *product((-margin, margin), repeat=2))):
                return x, y
    return None


def _around(anchor: Point, step: int) -> Iterator[Point]:
    cells = sorted(
        product(range(-_RINGS, _RINGS + 1), repeat=2), key=lambda c: (c[0] ** 2 + 1.5 * c[1] ** 2, -c[1], -c[0])
    )
    return ((anchor[0] + column * step, anchor[1] + row * step) for column, row in cells)


def _to_segment(point: Point, a: Point, b: Point) -> float:
    dx, dy = b[0] - a[0], b[1] - a[1]
    along = ((point[0] - a[0]) * dx + (point[1] - a[1]) * dy) / (dx * dx + dy * dy or 1)
    along = min(1.0, max(0.0, along))
    return math.dist(point, (a[0] + along * dx, a[1] + along * dy))

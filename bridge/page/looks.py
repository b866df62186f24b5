"""How a piece is drawn: its images and labels, or a named chip where the module has no image for it."""

import math
import re
import textwrap
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from bridge.binding.places.hexes import turn_of
from bridge.page.pictures import Gallery, Picture
from bridge.text.words import HIDDEN
from parsers import Piece, Position
from parsers.chat import plain
from parsers.expressions import evaluate
from parsers.naming import piece_property, shown_layers
from parsers.piece import Point
from parsers.tokens import field, number, split
from parsers.traits import LAYERS, Trait, layer

_EDGES = {"t": -1, "l": -1, "b": 1, "r": 1}
_HUES = {"red": 2, "orange": 28, "yellow": 52, "green": 115, "blue": 212, "purple": 280}


@dataclass(frozen=True, slots=True)
class Part:
    picture: Picture
    offset: Point
    angle: float
    """Degrees clockwise."""


@dataclass(frozen=True, slots=True)
class Label:
    text: str
    at: Point
    size: int
    colour: str
    halo: str


@dataclass(frozen=True, slots=True)
class Look:
    name: str
    size: Point
    parts: tuple[Part, ...] = ()
    labels: tuple[Label, ...] = ()
    is_chip: bool = False
    is_hidden: bool = False

    @property
    def words(self) -> list[str]:
        return textwrap.wrap(self.name, 9, max_lines=3, placeholder="…")

    @property
    def hue(self) -> int:
        """Pieces of one side tend to share their first word."""
        words = re.findall(r"[^\W\d]+", self.name.lower()) or [""]
        return next((_HUES[word] for word in words if word in _HUES), zlib.crc32(words[0].encode()) % 360)


class Wardrobe:
    """Numbers each different look once."""

    def __init__(self, gallery: Gallery, chip: int, scrub: Callable[[str], str] = str) -> None:
        self.looks: dict[Look, int] = {}
        self._gallery, self._chip, self._scrub = gallery, chip, scrub

    def back(self, size: Point | None = None) -> int:
        """One back for all hidden pieces: even a size or a mask's image could tell one from another."""
        return self._number(Look(HIDDEN, size or (self._chip, self._chip), is_hidden=True))

    def face(self, piece: Piece, name: str, position: Position | None = None) -> int:
        """Only for a piece that every player may see."""
        images = list(_images(piece, position))
        parts = tuple(Part(found, at, turn) for image, at, turn in images if (found := self._gallery.picture(image)))
        is_chip = not parts and (bool(images) or piece.stacks)
        reach = [[2 * abs(part.offset[axis]) + part.picture.size[axis] for part in parts] for axis in (0, 1)]
        size = (max(reach[0]), max(reach[1])) if parts else (self._chip * is_chip,) * 2
        labels = () if is_chip else (self._label(trait, piece, position, size) for trait in piece.traits("label"))
        return self._number(Look(self._scrub(name), size, parts, tuple(filter(None, labels)), is_chip))

    def _number(self, look: Look) -> int:
        return self.looks.setdefault(look, len(self.looks))

    def _label(self, trait: Trait, piece: Piece, position: Position | None, size: Point) -> Label | None:
        text = evaluate(piece.state_of(trait).strip(), lambda name: piece_property(piece, name, position)) or ""
        text = self._scrub(plain(text) if text.lower().startswith("<html") else text).strip()[:60]
        fields = trait.fields
        height = max(1, min(number(field(fields, 2), 10), 200))
        width = len(text) * height * 0.55

        def along(edge: int, justified: int, whole: int, own: float) -> int:
            side, lean = (_EDGES.get(field(fields, index), 0) for index in (edge, justified))
            return round(side * whole / 2 + number(field(fields, edge + 1)) - lean * own / 2)

        at = along(7, 10, size[0], width), along(5, 9, size[1], height)
        return Label(text, at, height, _colour(field(fields, 4)), _colour(field(fields, 3))) if text else None


def follows_properties(piece: Piece) -> bool:
    """Whether its look may change although no command names it."""
    texts = (piece.state_of(trait) for trait in piece.traits("label"))
    return any("$" in text or "{" in text for text in texts) or any(
        layer(trait.kind, trait.spec).follows for trait in piece.traits(*LAYERS)
    )


def _images(piece: Piece, position: Position | None) -> Iterator[tuple[str, Point, float]]:
    """From the bottom up. An image turns with each Can Rotate trait that it lies inside."""

    def angle(index: float) -> float:
        return round(-sum(turn_of(piece, trait) for trait in piece.traits("rotate") if trait.index < index), 1) % 360

    if piece.basic_field(2).strip():
        yield piece.basic_field(2), (0, 0), angle(math.inf)
    for trait, spec, level in shown_layers(piece, position):
        if level > 0 and (image := field(spec.images, level - 1)).strip():
            yield image, spec.offset, angle(trait.index)


def _colour(text: str) -> str:
    channels = [str(number(channel)) for channel in split(text, ",")[:3]]
    return f"rgb({' '.join(channels)})" if len(channels) == 3 else "none"

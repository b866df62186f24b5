"""Plain pictures, so that no publisher's art is needed."""

import io
import zlib
from collections.abc import Iterable, Sequence

from PIL import Image, ImageDraw, ImageFont

Point = tuple[int, int]
Outline = tuple[str, Sequence[Point]]


def png(image: Image.Image) -> bytes:
    out = io.BytesIO()
    image.save(out, "PNG", optimize=True)
    return out.getvalue()


def counter(name: str) -> bytes:
    # A Mat holds only the pieces that are dropped within its picture.
    side = 64 if "base" in name.lower() else 24
    shade = zlib.crc32(name.encode()).to_bytes(4, "big")[:3]
    image = Image.new("P", (side, side))
    image.putpalette([*(128 + part // 2 for part in shade), 0, 0, 0])
    ImageDraw.Draw(image).rectangle((0, 0, side - 1, side - 1), outline=1)
    return png(image)


def board(size: Point, outlines: Iterable[Outline]) -> bytes:
    image = Image.new("1", size, 1)
    draw = ImageDraw.Draw(image)
    for label, points in outlines:
        draw.polygon(list(points), outline=0)
        centre = [sum(axis) // len(points) for axis in zip(*points, strict=True)]
        draw.text(centre, label, fill=0, anchor="mm", font=ImageFont.load_default(12))
    return png(image)

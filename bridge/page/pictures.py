"""A module's images, scaled down to fit in a page."""

import base64
import io
import warnings
from dataclasses import dataclass
from functools import lru_cache

from PIL import Image

from parsers import FileError, Module
from parsers.piece import Point

BUDGET = 8_000_000
"""Characters for all of a page's images. The rest of 15 MB is for a long game's steps."""
_LONGEST_SIDE = 2600
_SHRINKINGS = (1.0, 0.7, 0.5, 0.35, 0.2, 0.1)
_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP")


@dataclass(frozen=True, slots=True)
class Picture:
    """Known by its number, since an image's name may say more than the image shows."""

    number: int
    size: Point


class Gallery:
    """The images that a page uses, and no others."""

    def __init__(self, module: Module | None) -> None:
        self._module = module
        self._used: dict[str, Picture] = {}

    def picture(self, name: str, *, unless_blank: bool = False) -> Picture | None:
        """None for an image that the module lacks, or that cannot be read."""
        if self._module is None or not name.strip():
            return None
        source, is_blank = _encoded(self._module, name, _SHRINKINGS[0])
        if not source or (is_blank and unless_blank) or (size := self._module.images.size(name)) is None:
            return None
        return self._used.setdefault(name, Picture(len(self._used), size))

    def sources(self) -> list[tuple[Picture, str]]:
        """Each as a data address, as sharp as the budget allows."""
        sources: dict[Picture, str] = {}
        for shrinking in _SHRINKINGS:
            sources = {picture: _encoded(self._module, name, shrinking)[0] for name, picture in self._used.items()}
            if sum(map(len, sources.values())) <= BUDGET:
                break
        while sum(map(len, sources.values())) > BUDGET:  # Drawings in SVG do not shrink.
            del sources[max(sources, key=lambda picture: len(sources[picture]))]
        return list(sources.items())


@lru_cache(maxsize=4096)
def _encoded(module: Module, name: str, shrinking: float) -> tuple[str, bool]:
    """The address, empty where there is none, and whether the image is all of one colour."""
    try:
        data = module.images.read(name) or b""
        if name.lower().endswith(".svg"):
            # Shown as an image, a drawing runs no script and loads nothing.
            return _address("svg+xml", data) if 0 < len(data) < BUDGET // 4 else "", False
        image = _scaled(data, shrinking)
    except (FileError, OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return "", False
    out = io.BytesIO()
    is_flat = image.getcolors(256) is not None
    image.save(out, "WEBP", lossless=is_flat, quality=30 if is_flat else 78, method=2)
    return _address("webp", out.getvalue()), image.getcolors(1) is not None


def _scaled(data: bytes, shrinking: float) -> Image.Image:
    with warnings.catch_warnings(action="ignore"):  # Real boards are large enough for Pillow to warn.
        image: Image.Image = Image.open(io.BytesIO(data), formats=_FORMATS)
    wanted = max(8, round(min(max(image.size), _LONGEST_SIDE) * shrinking))
    image.draft(None, (wanted, wanted))
    image = image.convert("RGBA" if image.has_transparency_data else "RGB")
    image.thumbnail((wanted, wanted))
    return image


def _address(form: str, data: bytes) -> str:
    return f"data:image/{form};base64,{base64.b64encode(data).decode()}"

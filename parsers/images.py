"""The images in a module and its extensions."""

import io
import re
import struct
import threading
import zipfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO

from lxml import etree

from parsers.archive import open_file, reading
from parsers.piece import Point

_MAX_BYTES = 200 << 20
_SVG_HEAD = 1 << 18
_JPEG_FRAMES = set(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}
_PIXELS_PER = {"": 1, "px": 1, "pt": 96 / 72, "pc": 16, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96}


class Images:
    """Reads on demand, and holds no file open after that."""

    def __init__(self, entries: dict[str, tuple[Path, str]]) -> None:
        self.entries = entries
        self._open: tuple[ExitStack, dict[Path, zipfile.ZipFile]] | None = None
        self._lock = threading.RLock()
        self._sizes: dict[str, Point | None] = {}

    def read(self, name: str) -> bytes | None:
        return self.read_entry(found[1]) if (found := self._find(name)) else None

    def read_entry(self, name: str) -> bytes:
        path, entry = self.entries[name]
        with self._archive(path) as archive, archive.open(entry) as stream:
            return stream.read(_MAX_BYTES)

    @contextmanager
    def held_open(self) -> Iterator[None]:
        """For reading many: each archive is opened once."""
        with self._lock, ExitStack() as stack:
            outer, self._open = self._open, self._open or (stack, {})
            try:
                yield
            finally:
                self._open = outer

    @contextmanager
    def _archive(self, path: Path) -> Iterator[zipfile.ZipFile]:
        with self.held_open(), reading(path):
            assert self._open
            stack, archives = self._open
            if path not in archives:
                archives[path] = stack.enter_context(zipfile.ZipFile(stack.enter_context(open_file(path))))
            yield archives[path]

    def size(self, name: str) -> Point | None:
        if name not in self._sizes:
            self.measure([name])
        return self._sizes[name]

    def measure(self, names: list[str]) -> None:
        """Learn many sizes with one opening of each archive."""
        wanted = {name: self._find(name) for name in names if name not in self._sizes}
        self._sizes.update(dict.fromkeys(wanted))
        for path in {found[0] for found in wanted.values() if found}:
            with self._archive(path) as archive:
                for name, found in wanted.items():
                    if found and found[0] == path:
                        self._sizes[name] = _size(archive, found[1])

    def _find(self, name: str) -> tuple[Path, str] | None:
        # Old modules leave `.gif` off the name.
        return self.entries.get(f"images/{name}") or self.entries.get(f"images/{name}.gif")


def _size(archive: zipfile.ZipFile, entry: str) -> Point | None:
    if entry.lower().endswith(".svg"):
        return _svg_size(archive, entry)
    with archive.open(entry) as stream:
        head = stream.read(24)
        if head.startswith(b"\x89PNG") and len(head) == 24:  # The common case, without the cost of importing Pillow.
            width, height = struct.unpack(">II", head[16:])
            return width, height
        if head.startswith(b"GIF8") and len(head) == 24:
            width, height = struct.unpack("<HH", head[6:10])
            return width, height
        if head.startswith(b"\xff\xd8"):  # Pillow also refuses to open the largest boards.
            stream.seek(2)
            return _jpeg_size(stream)
        from PIL import Image

        try:
            return Image.open(io.BytesIO(head + stream.read(_MAX_BYTES))).size
        except (OSError, Image.DecompressionBombError):
            return None


def _jpeg_size(stream: IO[bytes]) -> Point | None:
    while len(head := stream.read(4)) == 4 and head[0] == 0xFF:
        body = stream.read(max(int.from_bytes(head[2:]) - 2, 0))
        if head[1] in _JPEG_FRAMES and len(body) >= 5:
            height, width = struct.unpack(">HH", body[1:5])
            return width, height
    return None


def _svg_size(archive: zipfile.ZipFile, entry: str) -> Point | None:
    """From its first tag alone, since a drawing may be of any size."""
    with archive.open(entry) as stream:
        parser = etree.XMLPullParser(["start"], resolve_entities=False, no_network=True, recover=True)
        parser.feed(stream.read(_SVG_HEAD))
    if (root := next((element for _, element in parser.read_events()), None)) is None:
        return None
    box = [_pixels(part, 0) for part in root.get("viewBox", "").replace(",", " ").split()[2:]]
    whole = box if len(box) == 2 else [0, 0]
    width, height = (
        _pixels(root.get(key, ""), full) or full for key, full in zip(("width", "height"), whole, strict=True)
    )
    width, height = width or height, height or width
    return (int(width + 0.5), int(height + 0.5)) if width and height else None


def _pixels(length: str, whole: float) -> float:
    match = re.fullmatch(r"\s*(\d{1,9}\.?\d*)\s*([a-z%]*)\s*", length)
    return float(match[1]) * (whole / 100 if match[2] == "%" else _PIXELS_PER.get(match[2], 0)) if match else 0

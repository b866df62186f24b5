"""Zip and XML reading that fails with our own error, and within the limits."""

import errno
import io
import lzma
import struct
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from lxml import etree

from parsers.errors import MAX_XML_ELEMENTS, MAX_XML_MEGABYTES, FileError, IncompleteFileError, LockedFileError

Element = etree._Element

_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, lzma.LZMAError, struct.error),
    *(EOFError, NotImplementedError, RuntimeError, ValueError, OverflowError, OSError),
)


@contextmanager
def opened(path: Path) -> Iterator[io.BufferedReader]:
    """The file at `path`. Whatever damage turns up while it is open becomes a `FileError`."""
    with open_file(path) as stream, reading(path):
        yield stream


def open_file(path: Path) -> io.BufferedReader:
    if path.is_dir():
        raise FileError(f"{path.name or path} is a folder; name a file in it.")
    try:
        return path.open("rb")
    except OSError as error:
        if error.errno in (errno.ENOENT, errno.ENOTDIR, errno.EINVAL):  # The last is a name that Windows forbids.
            raise FileError(f"There is no file {path}; check the name and the folder.") from None
        raise LockedFileError(
            f"{path.name} cannot be opened ({error.strerror}); close the program that holds it and try again."
        ) from None


@contextmanager
def reading(path: Path) -> Iterator[None]:
    try:
        yield
    except _DAMAGE:
        raise IncompleteFileError(f"{path.name} is damaged or cut short; download or ask for it again.") from None


def read_xml(archive: zipfile.ZipFile, entry: str, owner: str, *, entities_are_harmless: bool = False) -> Element:
    """The root of an XML entry, with entities and the network off. Only drawing programs declare entities."""
    with archive.open(entry) as stream:
        return parse_xml(stream.read((MAX_XML_MEGABYTES << 20) + 1), entry, owner, entities_are_harmless)


def parse_xml(data: bytes, entry: str, owner: str, entities_are_harmless: bool = False) -> Element:
    limit = MAX_XML_MEGABYTES << 20
    elements = data.count(b"<") - data.count(b"</")
    if len(data) > limit or elements > MAX_XML_ELEMENTS or data.count(b"=") > 4 * MAX_XML_ELEMENTS:
        raise FileError(
            f"{entry} in {owner} is over the limit of {MAX_XML_MEGABYTES} MB and {MAX_XML_ELEMENTS:,} XML elements, "
            "which no real module reaches; get a new copy."
        )
    try:
        root = etree.fromstring(data, etree.XMLParser(resolve_entities=False, no_network=True, load_dtd=False))
    except etree.XMLSyntaxError as error:
        raise FileError(
            f"{entry} in {owner} is broken or too deeply nested XML (line {error.lineno}); get a new copy."
        ) from None
    subset = root.getroottree().docinfo.internalDTD
    if subset is not None and subset.entities() and not entities_are_harmless:
        raise FileError(f"{entry} in {owner} declares XML entities, which VASSAL never writes; get a new copy.")
    return root


def kind(element: Element) -> str:
    """A component's class without its package: `Zone`, `PieceSlot`."""
    return element.tag.rpartition(".")[2] if isinstance(element.tag, str) else ""


def children(element: Element) -> Iterator[Element]:
    """A component's own components, looking through the editor's folders."""
    for child in element:
        if kind(child).endswith(("SubFolder", "Folder")):
            yield from children(child)
        elif kind(child):
            yield child

"""From the bytes of a save or log, in any of its forms, to its commands and metadata; and back."""

import binascii
import io
import lzma
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache, lru_cache
from pathlib import Path
from typing import IO

from parsers.archive import opened, parse_xml
from parsers.errors import MAX_COMMAND_MEGABYTES, MAX_MEGABYTES, FileError, IncompleteFileError, too_large

_GAME = "savedGame"
_BEGIN = b"begin_save"
_METADATA = ("savedata", "moduledata")
_CHUNK = 1 << 18
_MAX_METADATA = 1 << 20
_KEY = 0x5A  # VASSAL picks one at random; a fixed one makes equal games equal in bytes.


@dataclass(slots=True)
class Contents:
    """The decoded commands, and the metadata entries as they were."""

    data: bytes
    entries: dict[str, bytes] = field(default_factory=dict)
    facts: dict[str, str] = field(default_factory=dict)
    """The metadata's values, by `entry/tag`."""


def read_contents(path: Path, max_megabytes: int) -> Contents:
    with opened(path) as stream:
        return _read(stream, path.name, max_megabytes, wrapped=False)


def unpack(content: bytes, name: str) -> Contents:
    """What `pack` made."""
    return _read(io.BytesIO(content), name, MAX_MEGABYTES, wrapped=True)


def pack(data: bytes, entries: dict[str, bytes]) -> bytes:
    """A file in the form that every VASSAL reads."""
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        game = b"!VCSK%02x" % _KEY + binascii.hexlify(data.translate(_xor_table(_KEY)))
        for name, content in {_GAME: game, **entries}.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED, compresslevel=3)
    return out.getvalue()


def _read(stream: IO[bytes], name: str, max_megabytes: int, *, wrapped: bool) -> Contents:
    magic = stream.read(2)
    stream.seek(0)
    if not magic:
        raise IncompleteFileError(
            f"{name} is empty, as when VASSAL runs out of memory at End Logfile; record or save it again."
        )
    if not b"PK".startswith(magic):
        return Contents(_decode(stream, name, max_megabytes))
    with zipfile.ZipFile(stream) as archive:
        names = archive.namelist()
        if names.count(_GAME) > 1:
            raise FileError(f"{name} holds two games under one name, and VASSAL shows only one; ask for a new copy.")
        if _GAME not in names:
            if wrapped:
                raise FileError(f"{name} is a zip that holds no VASSAL game; unpack it and look for the log.")
            with archive.open(_only_log(archive, name, max_megabytes)) as inner:
                return _read(inner, name, max_megabytes, wrapped=True)
        with archive.open(_GAME) as game:
            contents = Contents(_decode(game, name, max_megabytes))
        for entry in _METADATA:
            if entry in names:
                _add_metadata(contents, archive, entry, name)
        return contents


def _add_metadata(contents: Contents, archive: zipfile.ZipFile, entry: str, name: str) -> None:
    if archive.getinfo(entry).file_size > _MAX_METADATA:
        raise FileError(f"{entry} in {name} is over the limit of 1 MB for metadata; ask for a new copy.")
    with archive.open(entry) as stream:
        contents.entries[entry] = stream.read(_MAX_METADATA)
    contents.facts.update(_facts(entry, contents.entries[entry]))


@lru_cache(maxsize=4)  # All logs of a game say the same of their module.
def _facts(entry: str, data: bytes) -> dict[str, str]:
    try:
        root = parse_xml(data, entry, "")
    except FileError:
        return {}  # VASSAL too plays a game whose metadata it cannot parse.
    return {f"{entry}/{child.tag!s}": child.text or "" for child in root if not child.get("lang")}


def _only_log(archive: zipfile.ZipFile, name: str, max_megabytes: int) -> zipfile.ZipInfo:
    files = [
        info
        for info in archive.infolist()
        if not info.filename.endswith(("/", ".DS_Store")) and not info.filename.startswith("__MACOSX/")
    ]
    if any(info.filename in ("buildFile", "buildFile.xml") for info in files):
        cause = f"{name} is a module, not a save or log"
        raise FileError(f"{cause}; give it with --module, and name a log.", plain=f"{cause}; choose a log.")
    logs = [info for info in files if info.filename.lower().endswith((".vlog", ".vsav", ".sav", ".log"))] or files
    if len(logs) != 1:
        raise FileError(f"{name} is a zip of {len(files)} files, not one VASSAL game; unpack it and name one log.")
    if logs[0].file_size > max_megabytes << 20:
        raise _too_large(name, max_megabytes)
    return logs[0]


def _decode(stream: IO[bytes], name: str, max_megabytes: int) -> bytes:
    out, has_begun = io.BytesIO(), False
    for chunk in _chunks(stream, name):
        out.write(chunk)
        if out.tell() > max_megabytes << 20:
            raise _too_large(name, max_megabytes)
        if not has_begun and out.tell() > MAX_COMMAND_MEGABYTES << 20 and not (has_begun := _BEGIN in out.getvalue()):
            break  # A film in a zip need not be read to its end.
    data = out.getvalue()
    if _BEGIN not in data:
        raise FileError(f"{name} is {_what_else(data)}.")
    return data.removeprefix(b"\xef\xbb\xbf")


def _chunks(stream: IO[bytes], name: str) -> Iterator[bytes]:
    header = stream.read(4)
    header = b"!" + header if header in (b"VOBS", b"VOXZ") else header + stream.read(1)  # Drafts differ in the "!".
    if header == b"!VCSK":
        table = _xor_table(int(stream.read(2), 16))
        while chunk := stream.read(_CHUNK):
            yield binascii.unhexlify(chunk.rstrip()).translate(table)
    elif header in (b"!VOBS", b"!VOXZ"):
        table = _xor_table(int(stream.read(1).hex(), 16))
        chunks = (chunk.translate(table) for chunk in iter(lambda: stream.read(_CHUNK), b""))
        yield from chunks if header == b"!VOBS" else _expand_xz(chunks)
    elif header.startswith(b"!V") and len(header) == 5:
        while stream.read(_CHUNK) and stream.tell() < 1 << 26:
            pass  # A flipped bit can look like a new header; the zip's checksum tells them apart.
        raise FileError(f"{name} was written by a newer VASSAL than this tool knows; update vassal-bridge.")
    else:
        yield header
        yield from iter(lambda: stream.read(_CHUNK), b"")


def _expand_xz(chunks: Iterator[bytes]) -> Iterator[bytes]:
    xz = lzma.LZMADecompressor(memlimit=1 << 28)
    for chunk in chunks:
        yield xz.decompress(chunk, _CHUNK)
        while not xz.needs_input and not xz.eof:
            yield xz.decompress(b"", _CHUNK)
    if not xz.eof:
        raise EOFError


@cache
def _xor_table(key: int) -> bytes:
    return bytes(byte ^ key for byte in range(256))


def _too_large(name: str, max_megabytes: int) -> FileError:
    return too_large(f"{name} decodes to more than the limit of {max_megabytes} MB")


def _what_else(data: bytes) -> str:
    start = data[:2000].removeprefix(b"\xef\xbb\xbf").lstrip().lower()
    if start.startswith((b"http://", b"https://", b"[internetshortcut]")):
        return "a link, not the log itself; open the link in a browser and download the file"
    if start.startswith(b"<") or b"<html" in start:
        return "a web page, not the log itself; download the file again with the page's download button"
    return "not a VASSAL save or log; choose the .vlog or .vsav file that VASSAL wrote"

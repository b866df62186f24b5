"""A module's build file, with its extensions merged in."""

from __future__ import annotations

import re
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from parsers.archive import Element, children, kind, opened, read_xml
from parsers.boards import Board, Map
from parsers.errors import FileError
from parsers.images import Images
from parsers.installed import global_extensions, unescape
from parsers.tokens import field, split

if TYPE_CHECKING:
    from parsers.buttons import DiceButton
    from parsers.slots import Catalogue

_BUILD_FILES = ("buildFile.xml", "buildFile")
_TRANSLATION = re.compile(r"(Module|Extension)_\w+\.properties")
_NAME_KEYS = ("name", "mapName", "entryName")


class Module:
    def __init__(self, path: Path, root: Element, images: Images, extensions: Sequence[str] = ()) -> None:
        self.path = path
        self.extensions = extensions
        self.name = root.get("name", "")
        self.version = root.get("version", "").strip()  # As VASSAL does for its logs.
        self.root = root
        self.images = images
        self.maps: dict[str, Map] = {}
        self.map_names: dict[str, str] = {}
        """A map's name, by any id that a file may use for it."""
        self._components: dict[str, list[Element]] = {}
        for element in root.iter("*"):
            self._components.setdefault(kind(element), []).append(element)
        for index, element in enumerate(self._map_elements()):
            name = element.get("mapName") or f"Map{index}"
            self.maps.setdefault(name, Map(element, name, images.size))
            self.map_names.setdefault(f"Map{index}", name)
            self.map_names[name] = name

    def components(self, *kinds: str) -> list[Element]:
        """The build file's elements of these classes."""
        return [element for name in kinds for element in self._components.get(name, ())]

    @cached_property
    def boards(self) -> list[Board]:
        return [board for game_map in self.maps.values() for board in game_map.boards.values()]

    @cached_property
    def sides(self) -> list[str]:
        return [entry.text or "" for roster in self.components("PlayerRoster") for entry in roster.iter("entry")]

    @cached_property
    def properties(self) -> dict[tuple[str, str], str]:
        """Global properties with their first values, by container and name."""
        kinds = [name for name in self._components if name.endswith(("GlobalProperty", "ZoneProperty", "ioProperty"))]
        tags = {str(element.tag) for element in self.components(*kinds)}
        found: dict[tuple[str, str], str] = {}
        for element in self.root.iter(*tags) if tags else ():
            key = (_container(element), element.get("name", ""))
            found.pop(key, None)
            found[key] = element.get("initialValue", "")
        return found

    @cached_property
    def constants(self) -> dict[str, str]:
        """The names that no game changes: the module's messages, and its preferences at their defaults."""
        kinds = [name for name in self._components if name.endswith(("Preference", "TranslatableMessage"))]
        found = {e.get("name", ""): e.get("default", e.get("initialValue", "")) for e in self.components(*kinds)}
        return {**found, "ModuleName": self.name, "ModuleVersion": self.version}

    @cached_property
    def dice(self) -> list[DiceButton]:
        from parsers.buttons import read_buttons

        return read_buttons(
            self.components("DiceButton", "InternetDiceButton", "SpecialDiceButton", "RandomTextButton")
        )

    @cached_property
    def translations(self) -> list[str]:
        """The texts that players of other languages see in place of the module's own."""
        files = (self.images.read_entry(name) for name in self.images.entries if _TRANSLATION.fullmatch(name))
        lines = (line for data in files for line in data.decode(errors="replace").splitlines())
        return [unescape(re.split(r"(?<!\\)=", line, maxsplit=1)[-1]) for line in lines]

    @cached_property
    def catalogue(self) -> Catalogue:
        """Every piece that the module can make."""
        from parsers.slots import Catalogue

        return Catalogue(self.path.name, self.components)

    def _map_elements(self) -> Iterator[Element]:
        # Custom map classes have any name, but they all hold a board picker.
        parents = (picker.getparent() for picker in self.components("BoardPicker"))
        tags = {str(e.tag) for e in (*parents, *self.components("Map", "PrivateMap", "PlayerHand")) if e is not None}
        return (e for e in self.root.iter(*tags) if e.get("mapName") is not None or len(e)) if tags else iter(())


def read_module(path: str | PathLike[str]) -> Module:
    """Read a `.vmod`, and its extensions. Raises `FileError`."""
    path = Path(path)
    entries: dict[str, tuple[Path, str]] = {}
    root = _read_build_file(path, entries)
    if kind(root) == "ModuleExtension":
        raise FileError(f"{path.name} is an extension; name its module, and keep it in the module's _ext folder.")
    module_name, extensions = root.get("name", ""), []
    for file in extension_files(path):
        own: dict[str, tuple[Path, str]] = {}
        with suppress(FileError):  # VASSAL skips what is no extension, and one that is for another module.
            extension = _read_build_file(file, own)
            is_for_it = extension.get("anyModule") == "true" or extension.get("module", module_name) == module_name
            if kind(extension) == "ModuleExtension" and is_for_it:
                _extend(root, extension)
                entries = own | entries
                extensions.append(file.stem)
    return Module(path, root, Images(entries), extensions)


def extension_files(module: Path) -> list[Path]:
    """In VASSAL's order: those for every module, and then its own."""
    files: list[Path] = []
    for folder in (global_extensions(), module.with_name(module.stem + "_ext")):
        with suppress(OSError, ValueError):
            files += (file for file in sorted(folder.iterdir()) if file.is_file() and not file.name.startswith("."))
    return files


def read_identity(path: Path) -> tuple[str, str]:
    """A module's name and version, without reading all of it where it has metadata."""
    with opened(path) as stream, zipfile.ZipFile(stream) as archive:
        if "moduledata" in archive.namelist() and any(name in archive.namelist() for name in _BUILD_FILES):
            data = read_xml(archive, "moduledata", path.name)
            names = (name.text or "" for name in data.findall("name") if not name.get("lang"))
            return next(names, ""), data.findtext("version", "").strip()
    root = _read_build_file(path, {})
    return root.get("name", ""), root.get("version", "").strip()


def follow_path(start: Element, path: str) -> Element | None:
    """The component that a path such as `Map:Main/BoardPicker` names. The right class stands in for a lost name."""
    return _follow(start, split(path, "/") if path else [])


def _follow(parent: Element, steps: list[str]) -> Element | None:
    if not steps:
        return parent
    tag, *rest = split(steps[0], ":")
    like = [child for child in (*parent, *children(parent)) if child.tag == tag]
    named = [child for child in like if field(rest, 0) in (child.get(key) for key in _NAME_KEYS)]
    found = (_follow(child, steps[1:]) for child in dict.fromkeys(named or like))
    return next((element for element in found if element is not None), None)


def _read_build_file(path: Path, entries: dict[str, tuple[Path, str]]) -> Element:
    with opened(path) as stream:
        if stream.read(2) != b"PK":
            raise FileError(f"{path.name} is not a VASSAL module; choose the .vmod file that you open in VASSAL.")
        with zipfile.ZipFile(stream) as archive:
            names = archive.namelist()
            entry = next((name for name in _BUILD_FILES if name in names), None)
            if entry is None:
                raise FileError(f"{path.name} has no build file, so it is no module; choose the game's .vmod file.")
            for name in names:
                entries.setdefault(name, (path, name))
            return read_xml(archive, entry, path.name)


def _extend(root: Element, extension: Element) -> None:
    for element in list(children(extension)):
        target = follow_path(root, element.get("target", ""))
        if kind(element) == "ExtensionElement" and target is not None:
            target.extend(list(element.iterchildren("*"))[:1])


def _container(element: Element) -> str:
    zone = ""
    for ancestor in element.iterancestors():
        if kind(ancestor) == "Zone":
            zone = ":" + ancestor.get("name", "")
        elif ancestor.get("mapName") is not None:
            return ancestor.get("mapName", "") + zone
    return "Module"

"""The module's definitions of pieces, and new pieces made from them."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from parsers.archive import Element, kind
from parsers.commands import AddPiece, decode
from parsers.errors import MAX_NESTING, FileError
from parsers.piece import Piece
from parsers.tokens import field, join, join_chain, split, split_chain
from parsers.traits import Trait

Source = Literal["palette", "start", "deck", "marker"]
_Links = list[tuple[str, str]]


@dataclass(slots=True, frozen=True, eq=False)
class Slot:
    id: str
    name: str
    source: Source
    """A palette, an at-start stack, a deck, or a Place Marker or Replace trait."""
    piece: Piece
    """With its prototypes expanded."""
    prototypes: tuple[str, ...]
    folders: tuple[str, ...]
    """The names of what holds it, innermost first: the stack or deck, panels, tabs."""
    holder: Element | None = None
    """The at-start stack or deck."""
    map: str | None = None

    @property
    def is_laid_out(self) -> bool:
        """It is on the table when a game begins. Players bring in the others."""
        return self.holder is not None


class Catalogue:
    def __init__(self, file_name: str, components: Callable[..., list[Element]]) -> None:
        self._file_name, self._components = file_name, components
        self._prototypes = {e.get("name", ""): e.text or "" for e in components("PrototypeDefinition")}
        self._expanded: dict[str, tuple[_Links, list[str]]] = {}

    @cached_property
    def slots(self) -> list[Slot]:
        slots = [slot for e in self._components("PieceSlot", "CardSlot") if (slot := self._read_slot(e))]
        seen: set[str] = set()
        for slot in slots:  # The list grows as we go, since a marker may place markers.
            slots.extend(self._markers(slot, seen))
        return slots

    @cached_property
    def by_id(self) -> dict[str, Slot]:
        return {slot.id: slot for slot in reversed(self.slots) if slot.id}

    def marker(self, trait: Trait) -> Piece | None:
        """What a Place Marker or Replace trait makes: a piece of its own, or one that it names in the palette."""
        definition = field(trait.fields, 2)
        if definition.startswith("+/"):
            return made[0] if (made := self._make(definition, field(trait.fields, 9))) else None
        return next((slot.piece for slot in self.slots if slot.name and definition.endswith(f":{slot.name}")), None)

    def _read_slot(self, element: Element) -> Slot | None:
        made = self._make(element.text or "", element.get("gpid", ""))
        if made is None:
            return None
        ancestors = list(element.iterancestors())[:-1]
        holder = next((a for a in ancestors if kind(a).endswith(("SetupStack", "DrawPile"))), None)
        source: Source = "palette" if holder is None else "deck" if kind(holder).endswith("DrawPile") else "start"
        folders = tuple(name for a in ancestors if (name := a.get("entryName") or a.get("name")))
        map_name = next((a.get("mapName") for a in ancestors if a.get("mapName")), None)
        return Slot(element.get("gpid", ""), element.get("entryName", ""), source, *made, folders, holder, map_name)

    def _markers(self, slot: Slot, seen: set[str]) -> Iterator[Slot]:
        if "placemark;" not in slot.piece.type and "replace;" not in slot.piece.type:
            return
        for trait in slot.piece.traits("placemark", "replace"):
            definition, slot_id = field(trait.fields, 2), field(trait.fields, 9)
            if definition.startswith("+/") and definition not in seen:
                seen.add(definition)
                if made := self._make(definition, slot_id):
                    yield Slot(slot_id, "", "marker", *made, (trait.fields[0],))

    def _make(self, definition: str, slot_id: str) -> tuple[Piece, tuple[str, ...]] | None:
        links, prototypes = self._expand(definition, ())
        if not links:
            return None
        types, states = zip(*links, strict=True)
        basic = join(("null", "0", "0", slot_id, "0"), ";")
        return Piece.loose(join_chain(types), join_chain([*states[:-1], basic])), tuple(prototypes)

    def _expand(self, definition: str, within: tuple[str, ...]) -> tuple[_Links, list[str]]:
        command = decode(definition.lstrip())
        if not isinstance(command, AddPiece):
            return [], []
        links: _Links = []
        used: list[str] = []
        states = split_chain(command.state)
        for index, link in enumerate(split_chain(command.type)):
            if link.startswith("prototype;"):
                name = split(link, ";")[1]
                inner, inner_used = self._prototype(name, within)
                links += inner[:-1]
                used = list(dict.fromkeys([*used, name, *inner_used]))
            elif not link.startswith("cmt;"):
                links.append((link, field(states, index)))
            if len(links) > MAX_NESTING or len(within) > 100:
                raise FileError(
                    f"{self._file_name} nests prototypes past the limit of {MAX_NESTING} traits "
                    "or 100 levels; get a new copy of the module."
                )
        return links, used

    def _prototype(self, name: str, within: tuple[str, ...]) -> tuple[_Links, list[str]]:
        if name in within:
            return [], []
        if name not in self._expanded:
            self._expanded[name] = self._expand(self._prototypes.get(name, ""), (*within, name))
        return self._expanded[name]

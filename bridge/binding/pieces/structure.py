"""How a module is built around a piece: what it is made from, where it starts and returns to, and what it keeps."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cached_property

from bridge.binding.dictionary import Dictionary, Meaning
from bridge.binding.pieces.switches import choices
from bridge.binding.places.areas import is_for_losses
from parsers import Module, Piece, Position
from parsers.archive import Element
from parsers.boards import Layout
from parsers.destinations import deck_name, location_for
from parsers.expressions import evaluate
from parsers.naming import Properties, shown_layers
from parsers.piece import Point
from parsers.slots import Slot
from parsers.tokens import field, split

_FEWEST_CARDS = 8
_SMALLEST_POOL = 5
_MOST_COLOURS = 4
_BY_PLACE = re.compile("LocationName|CurrentZone")
_SERIAL = re.compile(r"(?<=\w)[ _#-]+\d{1,3}$")
_HEX = re.compile(r"\b[A-Z]{1,2}\d{1,2}\b")
Look = tuple[str, ...]


class Structure:
    """A tie is a name that a piece may share with others: of a prototype, a deck or pile, or a Marker's value."""

    def __init__(self, module: Module, dictionary: Dictionary) -> None:
        self._say, self._slots = dictionary, module.catalogue.slots
        self._bare, self._properties = Position(module), {name for _, name in module.properties}
        self._packs: dict[Element, bool] = {}
        self._looks: dict[Slot, Look] = {}
        self._returns: dict[tuple[str, str], list[tuple[str, bool]]] = {}

    def look(self, slot: Slot) -> Look:
        """What tells one definition from another to the eye."""
        if slot not in self._looks:
            self._looks[slot] = tuple(images(slot.piece)) or (slot.piece.basic_name,)
        return self._looks[slot]

    def ties(self, slot: Slot) -> list[str]:
        """Its prototypes, what holds it, and the decks that it returns to."""
        decks = (name for name, is_deck in self._homes(slot) if is_deck)
        return [
            tie
            for tie in dict.fromkeys((*slot.prototypes, *slot.folders[:1], *decks))
            if not self._is_its_hex(tie, slot)
        ]

    def sharers(self, tie: str) -> int:
        """How many different pieces have it."""
        return self._sharers[tie]

    def is_widespread(self, tie: str) -> bool:
        """More pieces have it than one sort has colours."""
        return self._sharers[tie] > _MOST_COLOURS

    def is_own(self, tie: str, slot: Slot) -> bool:
        """No other piece has it. A list in the palette is no part of a piece, and does not count."""
        return self._sharers[tie] == 1 and (slot.is_laid_out or tie in slot.prototypes or tie not in slot.folders)

    def box(self, slot: Slot) -> Meaning | None:
        """The side's box that it starts in, or else the only one that it returns to."""
        if start := self._start_box(slot):
            return start
        boxes = [box for name, _ in self._homes(slot) if not is_for_losses(name) and (box := self._as_box(name))]
        return boxes[0] if len({box.get("side") for box in boxes}) == 1 else None

    def pool(self, slot: Slot) -> Meaning | None:
        """The box in which it starts, if it is the commonest piece there."""
        box = self._start_box(slot)
        return box if box and self._pools.get(box.text) == self.look(slot) else None

    def keeps(self, slot: Slot) -> list[str]:
        """The global properties that it is the marker of. One that many pieces keep is the module's scratch."""
        return [name for name in self._follows(slot) if self._followers[name] <= _MOST_COLOURS]

    def telling(self, name: str, slot: Slot) -> str:
        """The part of a name that says what the piece is. `Panzer 3` is a Panzer, if `Panzer 2` looks the same."""
        stem = _SERIAL.sub("", name)
        is_serial = stem != name and len(self._series.get((stem, self.look(slot)), ())) > 1
        if self._is_its_hex(name, slot):
            return ""
        return stem if is_serial and not self._say("pieces", name).is_given else name

    def is_in_a_pack(self, slot: Slot) -> bool:
        """A pool holds copies of a few pieces that we know; a pack of cards holds many titles that we do not."""
        if slot.holder is None or slot.source != "deck" or len(slot.holder) < _FEWEST_CARDS:
            return False
        if slot.holder not in self._packs:
            pack = [other for other in self._slots if other.holder is slot.holder]
            titles = {self.look(s): self._say("pieces", s.piece.basic_name or s.piece.basic_field(2)) for s in pack}
            is_varied = len(titles) > 0.75 * len(pack)
            has_backs = all(card.piece.traits("obs") for card in pack)
            strange = sum(not (title.is_exact and title.is_decisive) for title in titles.values())
            self._packs[slot.holder] = is_varied and strange > len(titles) * (0.2 if has_backs else 0.6)
        return self._packs[slot.holder]

    def _follows(self, slot: Slot) -> list[str]:
        """The global properties that say where it goes, or that it sets by where it lies."""
        piece = slot.piece
        is_alone = slot.source == "start" and self._copies[slot.piece.type] == 1
        if not is_alone or ("setprop;" not in piece.type and "sendto;" not in piece.type):
            return []
        ways = [trait.fields for trait in piece.traits("sendto")]
        # A property in a pixel's place may only be an offset that many pieces share.
        named, anywhere = ({*re.findall(r"\w+", " ".join(" ".join(f[first:]) for f in ways))} for first in (14, 2))
        setters = piece.traits("setprop")
        own = [t.fields[0] for t in setters if t.fields[0] in anywhere or _BY_PLACE.search(field(t.fields, 2))]
        own = [evaluate(name, Properties(piece, None)) or name for name in own]
        return [name for name in dict.fromkeys((*own, *sorted(named))) if name in self._properties]

    def _is_its_hex(self, name: str, slot: Slot) -> bool:
        """Some modules lay a piece in every hex. The one in M4 is no Sherman."""
        if not ((found := _HEX.match(name)) and (start := self._start(slot))):
            return False
        layout, point = start
        return found[0] in _HEX.findall(layout.location(point)) and not self._say("pieces", name).is_given

    def _homes(self, slot: Slot) -> list[tuple[str, bool]]:
        """Where its own commands send it: each place's name, and whether that is a deck."""
        piece = slot.piece
        if (piece.type, piece.head) not in self._returns:
            has_any = "return;" in piece.type or "sendto;" in piece.type
            self._returns[piece.type, piece.head] = list(self._sent_to(piece)) if has_any else []
        return self._returns[piece.type, piece.head]

    def _sent_to(self, piece: Piece) -> Iterator[tuple[str, bool]]:
        yield from ((name, True) for trait in piece.traits("return") if (name := deck_name(trait, piece, self._bare)))
        for map_name, point in filter(None, (location_for(t, piece, self._bare) for t in piece.traits("sendto"))):
            if layout := self._bare.layout(map_name):
                yield (layout.piles[point], True) if point in layout.piles else (_around(layout, point), False)

    def _start(self, slot: Slot) -> tuple[Layout, Point] | None:
        if slot.holder is None or (layout := self._bare.layout(slot.map)) is None:
            return None
        return layout, layout.start_point(slot.holder)

    def _start_box(self, slot: Slot) -> Meaning | None:
        return self._as_box(_around(*start)) if (start := self._start(slot)) else None

    def _as_box(self, place: str) -> Meaning | None:
        name = self._say("places", place)
        return name if len(name.all("side")) == 1 and not any(map(name.get, ("place", "scenery", "track"))) else None

    @cached_property
    def _sharers(self) -> Counter[str]:
        uses = {(tie, self.look(slot)) for slot in self._slots for tie in (*self.ties(slot), *markers(slot.piece))}
        return Counter(tie for tie, _ in uses)

    @cached_property
    def _followers(self) -> Counter[str]:
        return Counter(name for slot in self._slots for name in self._follows(slot))

    @cached_property
    def _copies(self) -> Counter[str]:
        return Counter(slot.piece.type for slot in self._slots)

    @cached_property
    def _series(self) -> dict[tuple[str, Look], set[str]]:
        found: dict[tuple[str, Look], set[str]] = {}
        for slot in self._slots:
            if _SERIAL.search(name := slot.piece.basic_name or slot.name):
                found.setdefault((_SERIAL.sub("", name), self.look(slot)), set()).add(name)
        return found

    @cached_property
    def _pools(self) -> dict[str, Look]:
        """By a side's box, the look of the piece that fills it."""
        boxed = ((self._start_box(slot), slot) for slot in self._slots)
        counts = Counter((box.text, self.look(slot)) for box, slot in boxed if box)
        return {box: look for (box, look), count in reversed(counts.most_common()) if count >= _SMALLEST_POOL}


def images(piece: Piece) -> list[str]:
    """Those that it shows, from the bottom up."""
    layers = (field(layer.images, level - 1) for _, layer, level in shown_layers(piece) if level > 0)
    return [image for image in (piece.basic_field(2), *layers) if image.strip()]


def is_fixed(piece: Piece) -> bool:
    """Whether Does Not Stack keeps it from being moved."""
    return any("n" in trait.fields[0] or field(trait.fields, 1) == "V" for trait in piece.traits("immob"))


def markers(piece: Piece) -> list[str]:
    """The values of its Markers and of the properties that no command changes; but of `isCell = true`, the name."""
    pairs = [
        pair
        for trait in piece.traits("mark")
        for pair in zip(split(trait.spec, ","), split(piece.state_of(trait), ","), strict=False)
    ]
    constants = [piece.state_of(trait) for trait in piece.traits("PROP") if len(choices(trait)) < 2]
    flags = (re.sub(r"(?i)^is_?", "", name) for name, value in pairs if value.lower() in ("true", "yes"))
    return [*(value for _, value in pairs), *constants, *flags]


def _around(layout: Layout, point: Point) -> str:
    zone = layout.zone(point)
    return zone.name if zone else layout.map.name

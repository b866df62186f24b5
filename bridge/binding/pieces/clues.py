"""Everything about a piece that a person would look at to tell what it is."""

import re
from collections import Counter
from functools import cached_property
from typing import NamedTuple

from bridge.binding.dictionary import Dictionary, Meaning
from bridge.binding.pieces.amounts import Amount, amount_of
from bridge.binding.pieces.switches import Switch, Switches, choices
from parsers import Module, Piece
from parsers.archive import Element
from parsers.expressions import evaluate
from parsers.naming import Properties, shown_layers
from parsers.slots import Slot
from parsers.tokens import field, split

OBLONG = 1.2
_FEWEST_CARDS = 8
_SMALLEST_POOL = 5
_MOST_COLOURS = 4
_BY_PLACE = re.compile("LocationName|CurrentZone")
_SERIAL = re.compile(r"(?<=\w)[ _#-]+\d{1,3}$")
_MIXED = re.compile(r"(?i)[&/,+]|\band\b")


class Clues(NamedTuple):
    names: list[Meaning]
    """Its name, image, label, palette entry and markers; the most telling first."""
    shared: list[Meaning]
    """Its prototypes, and the stack, deck or list that holds it. These may name other pieces too."""
    widespread: frozenset[str]
    """Such names as are shared by many different pieces."""
    around: list[Meaning]
    """The tabs further out, the box that it starts in, the sides that own it. These tell only a side."""
    switches: list[Switch]
    pool: Meaning | None
    """The box in which it starts, if it is the commonest piece there."""
    keeps: list[Meaning]
    """The global properties that it is the marker of: it goes where they say, or sets them by where it lies."""
    is_card: bool
    is_fixed: bool
    is_placed: bool
    """Players bring it into play, from the palette or by a command."""
    is_visible: bool
    amount: Amount | None

    @property
    def has_blank_back(self) -> bool:
        return self.amount is None and any(switch.is_blank for switch in self.switches)

    def unread(self, *, is_wary: bool, shown_only: bool = False) -> list[str]:
        """The names on its switches that may be figures or marks."""
        counting = self.amount.switch.trait if self.amount and self.amount.switch else -1
        found = (
            name.text
            for switch in self.switches
            for face, name in switch.unread(is_wary=is_wary and switch.trait != counting).items()
            if face == switch.face or not shown_only
        )
        return list(dict.fromkeys(found))

    @property
    def given(self) -> list[Meaning]:
        return [clue for clue in (*self.names, *self.shared) if clue.is_given]


class Inspector:
    def __init__(self, module: Module, dictionary: Dictionary) -> None:
        self._module, self._say = module, dictionary
        self._switches = Switches(dictionary)
        self._card_decks: dict[Element, bool] = {}
        self._looks: dict[Slot, tuple[str, ...]] = {}

    def clues(self, piece: Piece, slot: Slot | None) -> Clues:
        labels = [piece.state_of(trait) for trait in piece.traits("label")]
        labels = [re.sub(r"<[^<>]*>", " ", text) for text in labels if not re.search(r"[${]", text)]
        own, entry = (self._unnumbered(name, slot) for name in (piece.basic_name, slot.name if slot else ""))
        names = self._read(own, piece.basic_field(2), *labels, entry, *_markers(piece))
        shared = self._read(*slot.prototypes, *slot.folders[:1]) if slot else []
        shared = [clue for clue in shared if not (clue.get("card") and _MIXED.search(clue.text))]
        folders = self._read(*(name for name in slot.folders[1:] if not _MIXED.search(name))) if slot else []
        box = self._start_box(slot) if slot else None
        owners = (split(field(trait.fields, 0), ",") for trait in piece.traits("restrict"))
        around = [*folders, *self._read(*(sides[0] for sides in owners if len(sides) == 1)), *filter(None, [box])]
        pool = box if slot and box and self._pools.get(box.text) == self._look(slot) else None
        switches = self._switches.of(piece)
        if len(switches) == 1 and switches[0].is_back:
            names = self._with_front(names)
        if pool or self._is_usual([*names, *shared, *filter(None, (switch.shown for switch in switches))]):
            switches = self._switches.with_only_mark(switches)
        elif names and len(marks := names[0].all("mark")) == 1 and not names[0].is_decisive:
            switches = self._switches.with_other_side(switches, marks[0])
        lists = [clue.text.lower() for clue in (*shared, *folders) if _says_card(clue)]
        is_listed = any("card" in text or not self._is_a_counter(piece, names) for text in lists)
        is_card = is_listed or any(map(_says_card, names)) or self._is_in_a_pack(slot)
        is_alone = slot is not None and slot.source == "start" and self._copies[slot.piece.type] == 1
        keeps = [self._say("tracks", name) for name in _kept(piece, self._property_names)] if is_alone else []
        return Clues(
            names=names,
            shared=shared,
            widespread=self._widespread,
            around=around,
            switches=switches,
            pool=pool,
            keeps=keeps,
            is_card=is_card,
            is_fixed=is_fixed(piece),
            is_placed=slot is not None and not slot.is_laid_out,
            is_visible=bool(labels or images(piece)),
            amount=amount_of(piece, self._say.vocabulary.slots),
        )

    def _is_a_counter(self, piece: Piece, names: list[Meaning]) -> bool:
        """A square piece with just the name of one of ours is no card, though it is listed under `Events`."""
        if not (names and names[0].is_exact and names[0].get("kind")):
            return False
        sizes = [size for size in map(self._module.images.size, images(piece)) if size]
        return bool(sizes) and all(max(size) < OBLONG * min(size) for size in sizes)

    def _look(self, slot: Slot) -> tuple[str, ...]:
        """What tells one definition from another to the eye."""
        if slot not in self._looks:
            self._looks[slot] = tuple(images(slot.piece)) or (slot.piece.basic_name,)
        return self._looks[slot]

    def _unnumbered(self, name: str, slot: Slot | None) -> str:
        """`Panzer 3` is only the third Panzer, where `Panzer 1` and `Panzer 2` look the same."""
        stem = _SERIAL.sub("", name)
        is_serial = slot and stem != name and len(self._series.get((stem, self._look(slot)), ())) > 1
        return stem if is_serial and not self._say("pieces", name).is_given else name

    @cached_property
    def _series(self) -> dict[tuple[str, tuple[str, ...]], set[str]]:
        found: dict[tuple[str, tuple[str, ...]], set[str]] = {}
        for slot in self._module.catalogue.slots:
            name = slot.piece.basic_name or slot.name
            if _SERIAL.search(name):
                found.setdefault((_SERIAL.sub("", name), self._look(slot)), set()).add(name)
        return found

    def _read(self, *names: str) -> list[Meaning]:
        return [self._say("pieces", name) for name in names if name.strip()]

    def _with_front(self, names: list[Meaning]) -> list[Meaning]:
        """A token that is named for what its two sides share, as `Damage` is, has the first of them on its front."""
        if not names or names[0].leftover or any(name.is_decisive or name.get("mark") for name in names):
            return names
        words = {*names[0].all("filler")}
        fronts = (a for a, b in self._say.vocabulary.two_sided if words.intersection(a.split(), b.split()))
        return [names[0].plus(*self._say.scan(next(fronts, ""))), *names[1:]]

    def _is_usual(self, clues: list[Meaning]) -> bool:
        """Whether nothing says that it is other than its side's usual piece."""
        kinds = next((clue.all("kind") for clue in clues if clue.is_decisive), None)
        if kinds is None:
            return any(clue.get("side") for clue in clues)
        return bool(kinds) and all(self._say.vocabulary.kinds[kind].is_default for kind in kinds)

    def _start_box(self, slot: Slot) -> Meaning | None:
        if slot.holder is None or slot.map not in self._module.maps:
            return None
        layout = self._module.maps[slot.map or ""].layout()
        zone = layout.zone(layout.start_point(slot.holder))
        name = self._say("places", zone.name if zone else layout.map.name)
        is_box = len(name.all("side")) == 1 and not (name.get("place") or name.get("scenery") or name.get("track"))
        return name if is_box else None

    @cached_property
    def _copies(self) -> Counter[str]:
        return Counter(slot.piece.type for slot in self._module.catalogue.slots)

    @cached_property
    def _property_names(self) -> set[str]:
        return {name for _, name in self._module.properties}

    @cached_property
    def _widespread(self) -> frozenset[str]:
        slots = self._module.catalogue.slots
        uses = {(name, self._look(slot)) for slot in slots for name in (*slot.prototypes, *slot.folders[:1])}
        return frozenset(name for name, count in Counter(name for name, _ in uses).items() if count > _MOST_COLOURS)

    @cached_property
    def _pools(self) -> dict[str, tuple[str, ...]]:
        """By a side's box, the look of the piece that fills it."""
        boxed = ((self._start_box(slot), slot) for slot in self._module.catalogue.slots)
        counts = Counter((box.text, self._look(slot)) for box, slot in boxed if box)
        return {box: look for (box, look), count in reversed(counts.most_common()) if count >= _SMALLEST_POOL}

    def _is_in_a_pack(self, slot: Slot | None) -> bool:
        """A pool holds copies of a few pieces that we know; a pack of cards holds many titles that we do not."""
        if slot is None or slot.holder is None or slot.source != "deck" or len(slot.holder) < _FEWEST_CARDS:
            return False
        if slot.holder not in self._card_decks:
            pack = [other for other in self._module.catalogue.slots if other.holder is slot.holder]
            titles = {self._look(s): self._say("pieces", s.piece.basic_name or s.piece.basic_field(2)) for s in pack}
            is_varied = len(titles) > 0.75 * len(pack)
            has_backs = all(card.piece.traits("obs") for card in pack)
            strange = sum(not (title.is_exact and title.is_decisive) for title in titles.values())
            self._card_decks[slot.holder] = is_varied and strange > len(titles) * (0.2 if has_backs else 0.6)
        return self._card_decks[slot.holder]


def images(piece: Piece) -> list[str]:
    """Those that it shows, from the bottom up."""
    layers = (field(layer.images, level - 1) for _, layer, level in shown_layers(piece) if level > 0)
    return [image for image in (piece.basic_field(2), *layers) if image.strip()]


def is_fixed(piece: Piece) -> bool:
    """Whether Does Not Stack keeps it from being moved."""
    return any("n" in trait.fields[0] or field(trait.fields, 1) == "V" for trait in piece.traits("immob"))


def _says_card(name: Meaning) -> bool:
    """`cardMarkers` is a layer for the markers that lie above the cards."""
    return bool(name.get("card")) and "marker" not in name.all("filler")


def _kept(piece: Piece, names: set[str]) -> list[str]:
    if "setprop;" not in piece.type and "sendto;" not in piece.type:
        return []
    ways = [trait.fields for trait in piece.traits("sendto")]
    # A property in a pixel's place may only be an offset that many pieces share.
    named, anywhere = ({*re.findall(r"\w+", " ".join(" ".join(f[first:]) for f in ways))} for first in (14, 2))
    setters = piece.traits("setprop")
    own = [t.fields[0] for t in setters if t.fields[0] in anywhere or _BY_PLACE.search(field(t.fields, 2))]
    own = [evaluate(name, Properties(piece, None)) or name for name in own]
    return [name for name in dict.fromkeys((*own, *sorted(named))) if name in names]


def _markers(piece: Piece) -> list[str]:
    """Their values; but of `isCell = true`, the name."""
    pairs = [
        pair
        for trait in piece.traits("mark")
        for pair in zip(split(trait.spec, ","), split(piece.state_of(trait), ","), strict=False)
    ]
    constants = [piece.state_of(trait) for trait in piece.traits("PROP") if len(choices(trait)) < 2]
    flags = (re.sub(r"(?i)^is_?", "", name) for name, value in pairs if value.lower() in ("true", "yes"))
    return [*(value for _, value in pairs), *constants, *flags]

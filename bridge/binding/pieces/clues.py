"""Everything about a piece that a person would look at to tell what it is."""

import re
from typing import NamedTuple

from bridge.binding.dictionary import Dictionary, Meaning
from bridge.binding.pieces.amounts import Amount, amount_of
from bridge.binding.pieces.structure import Structure, images, is_fixed, markers
from bridge.binding.pieces.switches import Switch, Switches
from parsers import Module, Piece
from parsers.slots import Slot
from parsers.tokens import field, split

OBLONG = 1.2
_MIXED = re.compile(r"(?i)[&/,+]|\band\b")


class Clues(NamedTuple):
    names: list[Meaning]
    """Its name, image, label and palette entry, and the markers that few others have; the most telling first."""
    ties: list[Meaning]
    """Its prototypes, what holds it, the decks that it returns to and its other markers; the least shared first."""
    own: frozenset[str]
    """The ties that no other piece has."""
    widespread: frozenset[str]
    """The ties that many different pieces have."""
    around: list[Meaning]
    """The tabs further out, the sides that own it, the box that it starts in or returns to. These tell only a side."""
    switches: list[Switch]
    pool: Meaning | None
    """The box in which it starts, if it is the commonest piece there."""
    keeps: list[Meaning]
    """The global properties that it is the marker of."""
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
        return [clue for clue in (*self.names, *self.ties) if clue.is_given]


class Inspector:
    def __init__(self, module: Module, dictionary: Dictionary) -> None:
        self._module, self._say = module, dictionary
        self._switches, self._structure = Switches(dictionary), Structure(module, dictionary)

    def clues(self, piece: Piece, slot: Slot | None) -> Clues:
        structure = self._structure
        labels = [piece.state_of(trait) for trait in piece.traits("label")]
        labels = [re.sub(r"<[^<>]*>", " ", text) for text in labels if not re.search(r"[${]", text)]
        own, entry = piece.basic_name, ""
        if slot:
            own, entry = structure.telling(own, slot), structure.telling(slot.name, slot)
        marked = markers(piece)
        common = list(filter(structure.is_widespread, marked))
        names = self._read(own, piece.basic_field(2), *labels, entry, *(name for name in marked if name not in common))
        ties = self._read(*sorted((*common, *(structure.ties(slot) if slot else ())), key=structure.sharers))
        ties = [tie for tie in ties if not (tie.get("card") and _MIXED.search(tie.text))]
        folders = self._read(*(name for name in slot.folders[1:] if not _MIXED.search(name))) if slot else []
        owners = (split(field(trait.fields, 0), ",") for trait in piece.traits("restrict"))
        around = [*folders, *self._read(*(sides[0] for sides in owners if len(sides) == 1))]
        box, pool = (structure.box(slot), structure.pool(slot)) if slot else (None, None)
        switches = self._switches.of(piece)
        if len(switches) == 1 and switches[0].is_back:
            names = self._with_front(names)
        if pool or self._is_usual([*names, *ties, *filter(None, (switch.shown for switch in switches))]):
            switches = self._switches.with_only_mark(switches)
        elif names and len(marks := names[0].all("mark")) == 1 and not names[0].is_decisive:
            switches = self._switches.with_other_side(switches, marks[0])
        lists = [clue.text.lower() for clue in (*ties, *folders) if _says_card(clue)]
        is_listed = any("card" in text or not self._is_a_counter(piece, names) for text in lists)
        return Clues(
            names=names,
            ties=ties,
            own=frozenset(tie.text for tie in ties if slot and structure.is_own(tie.text, slot)),
            widespread=frozenset(tie.text for tie in ties if structure.is_widespread(tie.text)),
            around=[*around, box] if box else around,
            switches=switches,
            pool=pool,
            keeps=[self._say("tracks", name) for name in structure.keeps(slot)] if slot else [],
            is_card=is_listed or any(map(_says_card, names)) or bool(slot and structure.is_in_a_pack(slot)),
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


def _says_card(name: Meaning) -> bool:
    """`cardMarkers` is a layer for the markers that lie above the cards."""
    return bool(name.get("card")) and "marker" not in name.all("filler")

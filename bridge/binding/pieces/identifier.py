"""Tells what each piece of a module is, and remembers it."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from itertools import combinations, product
from statistics import median

from bridge.binding.dictionary import Dictionary
from bridge.binding.pieces.clues import OBLONG, Clues, Inspector
from bridge.binding.pieces.identity import SCENERY, Identity
from bridge.binding.pieces.recognition import recognise
from bridge.binding.pieces.structure import images
from parsers import Module, Piece
from parsers.slots import Slot

Wanted = Callable[[Identity], bool]
States = dict[int, str]
"""New states for a piece's traits, by their indexes."""
_AMOUNTS = {"amount", "figure"}
_OVERSIZE = 3
_USUAL_SIZE = 50
_Key = tuple[str, str, str]


class Identifier:
    def __init__(self, module: Module, dictionary: Dictionary) -> None:
        self._module, self._say = module, dictionary
        self._inspector = Inspector(module, dictionary)
        self._known: dict[_Key, Identity] = {}
        self._examined: dict[_Key, tuple[Clues, Identity]] = {}

    def __call__(self, piece: Piece, slot: Slot | None = None) -> Identity:
        key = _key(piece, slot)
        if key not in self._known:
            clues, identity = self._examine(piece, slot)
            is_exempt = identity.role in ("scenery", "tile") or identity.value is not None or clues.given
            self._known[key] = identity if is_exempt or not self._is_oversize(piece, identity) else SCENERY
        return self._known[key]

    def slot(self, piece: Piece) -> Slot | None:
        """Another version of the module may have given the same id to another piece."""
        slot = self._module.catalogue.by_id.get(piece.slot_id)
        return slot if slot and _basics(slot.piece) == _basics(piece) else self._by_look.get(_basics(piece))

    @cached_property
    def _by_look(self) -> dict[tuple[str, str], Slot]:
        """Old modules have no ids."""
        slots = [slot for slot in self._module.catalogue.slots if not slot.id]
        counts = Counter(_basics(slot.piece) for slot in slots)
        return {_basics(slot.piece): slot for slot in slots if counts[_basics(slot.piece)] == 1}

    def label(self, piece: Piece, slot: Slot | None = None) -> str:
        """What a user would call the piece in a profile."""
        slot = slot or self.slot(piece)
        names = (piece.basic_name, slot and slot.name, *images(piece), *(slot.folders if slot else ()))
        return next((name.strip() for name in names if name and name.strip()), "an unnamed piece")

    def size(self, piece: Piece) -> int:
        return max((max(self._module.images.size(image) or (0,)) for image in images(piece)), default=0)

    @cached_property
    def usual_size(self) -> int:
        """Of a fighting piece. Those that are named beyond doubt are asked first, since a card may sound like one."""
        slots, kinds = self._module.catalogue.slots, self._say.vocabulary.kinds
        found = [(slot.piece, self._examine(slot.piece, slot)[1]) for slot in slots]
        self._module.images.measure([image for p, known in found if known.role != "scenery" for image in images(p)])
        sizes = [
            (size, known.is_sure)
            for piece, known in found
            if known.role == "unit" and (kinds[known.kind].individual or kinds[known.kind].has_box)
            if (size := self.size(piece))
        ]
        return int(median([size for size, is_sure in sizes if is_sure] or [size for size, _ in sizes] or [_USUAL_SIZE]))

    def possible(self, piece: Piece, category: str, slot: Slot | None = None) -> set[str]:
        """The marks, sides, kinds or figures that a piece can be turned to."""
        return {value for switch in self.clues(piece, slot).switches for value in switch.values(category)}

    def clues(self, piece: Piece, slot: Slot | None = None) -> Clues:
        return self._examine(piece, slot)[0]

    def turnings(self, piece: Piece, wanted: Wanted, topics: Iterable[str]) -> Iterator[States]:
        """Each way to make the piece what is wanted by turning no switch, one or two, of those on these topics."""
        slot = self.slot(piece)
        clues = self.clues(piece, slot)
        switches = [switch for switch in clues.switches if any(map(switch.values, topics))]
        # Players empty the last slot first.
        switches.sort(key=lambda switch: -int((switch.title and switch.title.get("number")) or 0))
        switches += [clues.amount.switch] if clues.amount and clues.amount.switch and {*topics} & _AMOUNTS else []
        options = {switch.trait: switch.states for switch in switches if switch.trait is not None}

        def unread(one: Piece) -> set[str]:
            """A face that we cannot read would pass for a blank."""
            return {*self.clues(one, slot).unread(is_wary=False, shown_only=True)}

        for traits in (chosen for count in range(3) for chosen in combinations(options, count)):
            for values in product(*(options[trait] for trait in traits)):
                states = dict(zip(traits, values, strict=True))
                if wanted(self(turned := piece.variant(states), slot)) and unread(turned) <= unread(piece):
                    yield states

    def _is_oversize(self, piece: Piece, identity: Identity) -> bool:
        """Cards, mats and charts are, whatever they are called. What is square, and no guess, may be larger."""
        sizes = (self._module.images.size(image) or (0, 0) for image in images(piece))
        short, long = sorted(max(sizes, key=max, default=(0, 0)))
        is_marker = identity.is_sure and long < short * OBLONG
        return long > _OVERSIZE * (1 + is_marker) * self.usual_size

    def _examine(self, piece: Piece, slot: Slot | None) -> tuple[Clues, Identity]:
        key = _key(piece, slot)
        if key not in self._examined:
            clues = self._inspector.clues(piece, slot or self.slot(piece))
            self._examined[key] = clues, recognise(clues, self._say)
        return self._examined[key]


def _key(piece: Piece, slot: Slot | None) -> _Key:
    return piece.type, piece.head, piece.slot_id if slot is None else slot.id or f"{slot.name}{slot.folders}"


def _basics(piece: Piece) -> tuple[str, str]:
    return piece.basic_name, piece.basic_field(2)

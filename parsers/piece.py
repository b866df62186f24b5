"""Pieces, and the stacks and decks that hold them."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from operator import attrgetter

from parsers.tokens import field, join, join_chain, number, split, split_chain
from parsers.traits import Trait

Point = tuple[int, int]


class Placed:
    """What can lie on a map."""

    __slots__ = ("id", "listed", "own_map", "own_point", "type")

    def __init__(self, piece_id: str, piece_type: str) -> None:
        self.id = piece_id
        self.type = piece_type
        self.own_map: str | None = None
        self.own_point: Point = (0, 0)
        self.listed = 0
        """Its turn in the drawing order of its map; 0 if it is not on one by itself."""


class Stack(Placed):
    __slots__ = ("deck", "face_down", "members")

    def __init__(self, piece_id: str, piece_type: str) -> None:
        super().__init__(piece_id, piece_type)
        self.members: list[Piece] = []
        """From the bottom up."""
        self.deck = field(split(piece_type, ";"), 13, "Deck") if piece_type.startswith("deck;") else None
        self.face_down = False

    @property
    def state(self) -> str:
        ids = [member.id for member in self.members]
        rest = ids if self.deck is None else [str(self.face_down).lower(), *filter(None, [join(ids, ",")])]
        return join((self.own_map or "null", *map(str, self.own_point), *rest), ";")


class Piece(Placed):
    """A piece. Its traits are parsed only when asked for: a large game has a million of them."""

    __slots__ = ("_links", "_states", "basic_state", "head", "stack")

    def __init__(self, piece_id: str, piece_type: str) -> None:
        super().__init__(piece_id, piece_type)
        self.stack: Stack | None = None
        self.head = ""
        """The chain of states without its last link, as the file has it."""
        self.basic_state = ""
        self._links: dict[str, list[Trait]] | None = None
        self._states: tuple[str, list[str]] | None = None

    @property
    def map(self) -> str | None:
        return (self.stack or self).own_map

    @property
    def point(self) -> Point:
        return (self.stack or self).own_point

    @property
    def deck(self) -> str | None:
        return self.stack.deck if self.stack else None

    @property
    def states(self) -> list[str]:
        """The traits' states, outermost first, without the position."""
        if self._states is None or self._states[0] is not self.head:
            self._states = (self.head, split_chain(self.head + self.basic_state)[:-1])
        return self._states[1]

    @property
    def state(self) -> str:
        """The whole state as VASSAL would save it now."""
        return self.state_with({})

    def state_with(self, changed: dict[int, str]) -> str:
        """The whole state, with other states for the traits at these indexes."""
        basic = join((self.map or "null", *map(str, self.point), *split(self.basic_state, ";")[3:]), ";")
        return join_chain([*(changed.get(n, state) for n, state in enumerate(self.states)), basic])

    def variant(self, changed: dict[int, str]) -> Piece:
        """A copy on no map, with other states for the traits at these indexes."""
        copy = Piece.loose(self.type, self.state_with(changed))
        copy._links = self._links
        return copy

    @classmethod
    def loose(cls, piece_type: str, state: str) -> Piece:
        piece = cls("", piece_type)
        piece.head, piece.basic_state = cut_state(state)
        return piece

    def traits(self, *kinds: str) -> list[Trait]:
        """The traits of these kinds, outermost first."""
        if not _COMMON.issuperset(kinds):
            return [trait for trait in self.all_traits() if trait.kind in kinds]
        if self._links is None:
            self._links = _common_traits(self.type)
        if len(kinds) == 1:
            return self._links.get(kinds[0], [])
        return sorted((trait for kind in kinds for trait in self._links.get(kind, ())), key=_INDEX)

    def all_traits(self) -> Iterator[Trait]:
        for index, link in enumerate(split_chain(self.type)):
            kind, _, spec = link.partition(";")
            yield Trait(index, kind, spec)

    def state_of(self, trait: Trait) -> str:
        return field(self.states, trait.index)

    @property
    def basic_name(self) -> str:
        for trait in self.traits("basicName"):
            return trait.fields[0]
        return self.basic_field(3)

    def basic_field(self, index: int) -> str:
        """Of the innermost link: 2 is the image, 3 the name."""
        basic = self.traits("piece")
        return field(basic[-1].fields, index) if basic else ""

    @property
    def slot_id(self) -> str:
        """The `gpid` of the module's definition that the piece came from."""
        return field(split(self.basic_state, ";"), 3)

    @property
    def persistent(self) -> dict[str, str]:
        pairs = split(self.basic_state, ";")[5:]
        return dict(zip(pairs[::2], pairs[1::2], strict=False))

    def owner(self, kind: str) -> str | None:
        """The password that holds a mask (`obs`) or invisibility (`hide`)."""
        for trait in self.traits(kind):
            state = self.state_of(trait)
            owner = split(state, ";")[0] if kind == "obs" else state
            if owner not in ("null", "false") and trait.index < len(self.states):
                return owner
        return None

    @property
    def stacks(self) -> bool:
        """False for a mat, and for a piece with Does Not Stack."""
        outermost = self.traits("immob", "mat")[:1]
        return all(trait.kind == "immob" and field(trait.fields, 2)[:1] == "L" for trait in outermost)


@lru_cache(maxsize=1024)  # Each log has the pieces of the one before.
def _common_traits(piece_type: str) -> dict[str, list[Trait]]:
    found: dict[str, list[Trait]] = {}
    for index, link in enumerate(split_chain(piece_type)):
        kind, _, spec = link.partition(";")
        kind = kind if kind in _COMMON else _stands_for(kind)
        if kind in _COMMON:
            found.setdefault(kind, []).append(Trait(index, kind, spec))
    return found


@lru_cache(maxsize=256)
def _stands_for(kind: str) -> str:
    """A module's own trait that sounds as if it conceals, as VASL's does, is taken for a mask."""
    is_mask = re.search(r"(?i)conceal(?!ment)|obs(?!erv|tac)|hid[de]|mask|invis|blind|secret|fog", kind)
    return "obs" if is_mask and kind != "hideCmd" else kind  # That is VASSAL's own Restrict Commands.


def cut_state(state: str) -> tuple[str, str]:
    """A chain of states as all but its last link, and that link."""
    cut = state.rfind("\t") + 1
    last = state[cut:]
    if last.count(";") >= 2 and last[-1] != "'":
        return state[:cut], last
    *links, last = split_chain(state)
    return join_chain([*(link.strip("'") for link in links), ""]), last.replace("\t", " ")


@lru_cache(maxsize=512)  # Most pieces lie where they lay in the log before.
def place_in(state: str) -> tuple[str, Point, Sequence[str]]:
    """The map, the point and the further fields of a basic piece's, stack's or deck's state."""
    fields = split(state, ";")
    return fields[0], (number(field(fields, 1)), number(field(fields, 2))), tuple(fields[3:])


_COMMON = frozenset(
    ("piece", "basicName", "emb2", "emb", "label", "obs", "hide", "mark", "PROP", "calcProp", "immob", "rotate")
) | {"restrict", "mat", "locmsg", "matPiece", "propertysheet", "table"}
_INDEX = attrgetter("index")

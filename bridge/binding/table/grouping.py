"""Which figures and tokens in a place belong to which unit."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field

from bridge.binding.binding import Binding
from bridge.binding.pieces.identity import Identity
from parsers import Piece

Known = tuple[Piece, Identity]


@dataclass(slots=True, eq=False)
class Group:
    parts: list[Known]
    """The base, vehicle or counter, and then what lies on it. In a module without bases, a figure comes first."""
    kind: str
    shelter: str | None = None

    @property
    def piece(self) -> Piece:
        return self.parts[0][0]

    @property
    def main(self) -> Identity:
        return self.parts[0][1]

    @property
    def side(self) -> str | None:
        return next((part.side for _, part in self.parts if part.side and part.role != "token"), None)

    @property
    def figures(self) -> tuple[str, ...]:
        loose = [part.kind for _, part in self.parts if part.role == "figure" for _ in range(part.amount)]
        return tuple(sorted([*(self.main.figures or ()), *loose]))

    @property
    def marks(self) -> frozenset[str]:
        return frozenset(filter(None, [self.shelter])).union(*(part.marks for _, part in self.parts))


@dataclass(slots=True, eq=False)
class Grouping:
    """Of the pieces in one place, given from the bottom up."""

    binding: Binding
    known: list[Known]
    groups: list[Group] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)
    """What could not be made part of a unit, by name."""

    def __post_init__(self) -> None:
        kinds = self.binding.vocabulary.kinds
        units = [(piece, known) for piece, known in self.known if known.role == "unit"]
        tokens = [pair for pair in self.known if pair[1].role == "token"]
        self.groups = [
            Group([(piece, known)], known.kind)
            for piece, known in units
            if kinds[known.kind].individual or (tokens and kinds[known.kind].is_default)
        ]
        for piece, figure in (pair for pair in self.known if pair[1].role == "figure"):
            self._add_figure(piece, figure)
        self._drop_bare_bases()
        self.groups.sort(key=lambda group: self._height(group.piece))
        for piece, token in tokens:
            # Like counters lie in one heap, and each takes one token of a sort.
            free = (g for g in self.groups if kinds[g.kind].individual or not token.marks <= g.marks)
            if group := self._owner(piece, free):
                group.parts.append((piece, token))
            else:
                self.unread.append(f"{self.binding.identify.label(piece)}, on no unit")
        for piece, shelter in (pair for pair in units if kinds[pair[1].kind].shelters):
            if group := self._owner(piece, (g for g in self.groups if self._is_squad(g) and g.shelter is None)):
                group.shelter = shelter.kind
        for group in filter(self._is_overfull, self.groups):
            self.unread.append(f"{self.binding.identify.label(group.piece)}, with more figures than a base holds")

    def _add_figure(self, piece: Piece, figure: Identity) -> None:
        squads = filter(self._is_squad, self.groups)
        bases = [group for group in squads if group.main.figures is None or figure.kind in self.binding.attached]
        if base := self._owner(piece, (b for b in bases if figure.side is None or b.side in (None, figure.side))):
            base.parts.append((piece, figure))
        elif self.binding.has_bases:
            self.unread.append(f"{self.binding.identify.label(piece)}, on no base")
        elif self.binding.identify.clues(piece).has_blank_back:  # Then it is a whole squad, of unknown make-up.
            self.unread.append(self.binding.identify.label(piece))
        else:
            self.groups.append(Group([(piece, figure)], self.binding.vocabulary.squad))

    def _drop_bare_bases(self) -> None:
        """A base without figures is no unit; but in a module without figures, it is a squad that we cannot read."""
        for group in [group for group in self.groups if self._is_squad(group) and not group.figures]:
            self.groups.remove(group)
            if not group.main.is_sure or (group.main.figures is None and not self.binding.has_figures):
                self.unread.append(self.binding.identify.label(group.piece))

    def _is_overfull(self, group: Group) -> bool:
        vocabulary = self.binding.vocabulary
        return sum(map(vocabulary.width, group.figures)) > vocabulary.slots

    def _is_squad(self, group: Group) -> bool:
        return self.binding.vocabulary.kinds[group.kind].has_figures

    def _height(self, piece: Piece) -> int:
        return [other for other, _ in self.known].index(piece)

    def _owner(self, piece: Piece, groups: Iterable[Group]) -> Group | None:
        """Its mat, else the nearest unit, and in a stack the one under it."""
        if len(groups := list(groups)) < 2:
            return next(iter(groups), None)
        mats = {piece.state_of(trait) for trait in piece.traits("matPiece")}

        def remoteness(group: Group) -> tuple[bool, float, bool, int]:
            above = self._height(group.piece) - self._height(piece)
            return group.piece.id not in mats, math.dist(group.piece.point, piece.point), above > 0, abs(above)

        return min(groups, key=remoteness)

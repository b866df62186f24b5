"""What a piece is, going by everything that a person would look at."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from statistics import median
from typing import Literal

from bridge.binding.meaning import Dictionary, Meaning, number_in
from parsers import Module, Piece
from parsers.naming import shown_layers
from parsers.slots import Slot
from parsers.tokens import field, split
from parsers.traits import Layer

_SLOTS_IN_A_BASE = 4
_OVERSIZE = 3
_USUAL_SIZE = 50
_EMPTY = ("empty", "none", "blank", "vacant", "dead")


@dataclass(frozen=True, slots=True)
class Identity:
    role: Literal["unit", "figure", "token", "tile", "track", "scenery", "unknown"]
    kind: str = ""
    """Of a unit, a figure or a track."""
    side: str | None = None
    marks: frozenset[str] = frozenset()
    """Of a unit or a token; a tile's terrain."""
    figures: tuple[str, ...] | None = None
    """None where the piece has no slots."""
    value: int | None = None
    """The number that a track's marker shows by a layer."""
    is_sure: bool = True

    def __str__(self) -> str:
        if self.role in ("scenery", "unknown"):
            return self.role
        if self.role == "track":
            return self.kind
        return " ".join(filter(None, (self.side, self.kind, *sorted(self.marks))))


class Identifier:
    def __init__(self, module: Module, dictionary: Dictionary) -> None:
        self._module = module
        self._say = dictionary
        self._kinds = dictionary.vocabulary.kinds
        self._known: dict[tuple[str, str, str], Identity] = {}
        self._by_name: dict[tuple[str, str, str], Identity] = {}
        self._levels: dict[Layer, list[Meaning]] = {}

    def __call__(self, piece: Piece, slot: Slot | None = None) -> Identity:
        key = (piece.type, piece.head, piece.slot_id if slot is None else slot.id or slot.name)
        if key not in self._known:
            slot = slot or self.slot(piece)
            identity = self._named(piece, slot)
            is_given = any(clue.is_given for clue in self._clues(piece, slot))
            if (
                identity.role not in ("scenery", "tile")
                and not is_given
                and self.size(piece) > _OVERSIZE * self.usual_size
            ):
                identity = Identity("scenery")  # Cards, mats and charts, whatever they are called.
            self._known[key] = identity
        return self._known[key]

    def slot(self, piece: Piece) -> Slot | None:
        """Another version of the module may have given the same id to another piece."""
        slot = self._module.catalogue.by_id.get(piece.slot_id)
        is_same = slot and (slot.piece.basic_name, slot.piece.basic_field(2)) == (
            piece.basic_name,
            piece.basic_field(2),
        )
        return slot if is_same else None

    def label(self, piece: Piece, slot: Slot | None = None) -> str:
        """What a user would call the piece in a profile."""
        slot = slot or self.slot(piece)
        names = (piece.basic_name, slot and slot.name, *self.images(piece), *(slot.folders if slot else ()))
        return next((name.strip() for name in names if name and name.strip()), "an unnamed piece")

    def images(self, piece: Piece) -> list[str]:
        layers = (field(layer.images, level - 1) for _, layer, level in shown_layers(piece) if level > 0)
        return [image for image in (piece.basic_field(2), *layers) if image.strip()]

    def size(self, piece: Piece) -> int:
        return max((max(self._module.images.size(image) or (0,)) for image in self.images(piece)), default=0)

    @cached_property
    def usual_size(self) -> int:
        slots = self._module.catalogue.slots
        self._module.images.measure([image for slot in slots for image in self.images(slot.piece)])
        units = [(identity, s) for s in slots if (identity := self._named(s.piece, s)).role == "unit"]
        main = [
            s for identity, s in units if self._kinds[identity.kind].individual or self._kinds[identity.kind].has_box
        ]
        return int(median([size for slot in main if (size := self.size(slot.piece))] or [_USUAL_SIZE]))

    def possible(self, piece: Piece, category: str) -> set[str]:
        """The marks or sides that a piece's layers can show."""
        return {
            value
            for _, layer, _ in shown_layers(piece)
            for level in self.levels(layer)
            for value in level.all(category)
        }

    def unread_levels(self, piece: Piece, *, shown_only: bool = False) -> list[str]:
        """The levels of a squad's slots that show something, but no figure that we know."""
        slots = [(self.levels(layer), level) for _, layer, level in shown_layers(piece)]
        slots = [(levels, level) for levels, level in slots if any(meaning.get("figure") for meaning in levels)]
        meanings = (
            m for levels, level in slots for m in (levels[max(0, level - 1) : max(0, level)] if shown_only else levels)
        )
        return list(
            dict.fromkeys(
                m.text for m in meanings if m.leftover and not m.get("figure") and m.get("filler") not in _EMPTY
            )
        )

    def levels(self, layer: Layer) -> list[Meaning]:
        """What each level of a layer says: by its name, else its image, else the name of the layer."""
        if layer not in self._levels:
            texts = [(field(layer.level_names, n).strip("+ "), image) for n, image in enumerate(layer.images)]
            own = [self._telling(name, image, f"{layer.name} {name}" if name else "") for name, image in texts]
            whole = self._say("pieces", layer.name)
            if whole.get("mark") and not any(meaning.get("mark") for meaning in own):
                first = 0 if layer.can_be_off and any(texts[0]) else 1
                own = [Meaning(m.text, m.tokens + whole.tokens) if n >= first else m for n, m in enumerate(own)]
            self._levels[layer] = own
        return self._levels[layer]

    def _telling(self, name: str, image: str, with_layer: str) -> Meaning:
        named, pictured = self._say("pieces", name), self._say("pieces", image)
        if named.is_given or pictured.is_given:
            return named if named.is_given else pictured
        if not (named.get("mark") or named.get("figure")):
            joined = self._say("pieces", with_layer)
            spanning = tuple(token for token in joined.tokens if " " in token.text and token.get("mark"))
            named = Meaning(name, named.tokens + spanning)
        # The image adds only what the name leaves unsaid.
        said = {term.category for token in named.tokens for term in token.terms}
        added = (
            t for t in pictured.tokens if not name or (t.terms and said.isdisjoint(term.category for term in t.terms))
        )
        return Meaning(name or image, (*named.tokens, *added))

    def _named(self, piece: Piece, slot: Slot | None) -> Identity:
        key = (piece.type, piece.head, slot.id or slot.name if slot else "")
        if key not in self._by_name:
            self._by_name[key] = self._identify(piece, slot)
        return self._by_name[key]

    def _clues(self, piece: Piece, slot: Slot | None) -> list[Meaning]:
        """Apart from layers; the most telling first."""
        values = [text for trait in piece.traits("mark", "PROP") for text in split(piece.state_of(trait), ",")]
        own = (piece.basic_name, piece.basic_field(2))
        names = (*own, slot.name, *values, *slot.prototypes, *slot.folders[:1]) if slot else (*own, *values)
        clues = [self._say("pieces", name) for name in names if name.strip()]
        return sorted(clues, key=lambda clue: not clue.is_given)

    def _identify(self, piece: Piece, slot: Slot | None) -> Identity:
        layers = [(self.levels(layer), level, layer) for _, layer, level in shown_layers(piece)][::-1]
        slots = [(levels, level) for levels, level, _ in layers if any(m.get("figure") for m in levels)]
        shown = [levels[level - 1] for levels, level, _ in layers if level > 0]
        plain = [meaning for meaning in shown if not (len(slots) > 1 and meaning.get("figure"))]
        fixed = self._clues(piece, slot)
        given = [clue for clue in fixed if clue.is_given]
        clues = [*given, *(m for m in plain if not (m.get("scenery") and fixed and fixed[0].is_decisive)), *fixed]
        folders = [self._say("pieces", name) for name in slot.folders[1:]] if slot else []
        sides = [side for clue in (*clues, *shown, *folders) for side in clue.all("side")]
        marks = frozenset(mark for meaning in shown for mark in meaning.all("mark")[:1])
        if not given and any(clue.get("card") for clue in (*clues, *folders)):
            return Identity("scenery")
        if len(slots) > 1 and not any(clue.get("scenery") for clue in given):
            figures = [figure for levels, level in slots if level > 0 for figure in _figures(levels[level - 1])]
            kind = next(name for name, kind in self._kinds.items() if kind.has_figures)
            return Identity("unit", kind, next(iter(sides), None), marks, self._within_a_base(figures))
        is_token = bool(marks) and not any(clue.get("kind") or clue.get("figure") for clue in clues[: len(plain) + 2])
        lead = next((clue for clue in clues if clue.is_decisive or clue.get("mark")), None)
        if lead and lead in plain and not lead.is_decisive and not is_token:
            lead = next((clue for clue in clues if clue.is_decisive), lead)
        identity = self._by_clue(lead, sides, marks, clues) if lead else None
        if identity and lead and lead.leftover and identity.role != "tile":
            # A word too many may make it another thing altogether, as in "Train Station".
            is_sideless = identity.role == "unit" and identity.side is None and self._kinds[identity.kind].sides
            if is_fixed(piece) or is_sideless or (not lead.tokens[-1].terms and identity.side is None):
                identity = None
        if identity and identity.role == "track":
            dials = (
                levels[level - 1]
                for levels, level, layer in layers
                if level > 0 and len(levels) > 1 and not layer.follows
            )
            return replace(identity, value=next((found[1] for dial in dials if (found := number_in(dial.text))), None))
        if identity and identity.role == "unit" and self._kinds[identity.kind].has_figures and slots:
            levels, level = slots[0]
            return replace(identity, figures=self._within_a_base(_figures(levels[level - 1]) if level > 0 else []))
        return identity or self._unnamed(piece, clues, sides, marks)

    def _by_clue(self, lead: Meaning, sides: list[str], marks: frozenset[str], clues: list[Meaning]) -> Identity | None:
        is_first = not any(clue.leftover for clue in clues[: clues.index(lead)][:1])
        is_sure = lead.is_given or (lead.is_exact and is_first)
        if lead.get("stranger"):
            return Identity("unknown")
        if lead.get("scenery") or lead.get("card"):
            return Identity("scenery")
        if lead.get("track"):
            track = self._say.track(lead, sides)
            return Identity("track", track, is_sure=is_sure) if track else Identity("scenery")
        if lead.leftover > 1 or (lead.get("place") and not lead.get("kind")):
            return None
        kinds = lead.all("kind")
        if terrain := (not kinds and lead.all("terrain")):
            return Identity("tile", marks=frozenset(terrain), is_sure=is_sure)
        if figures := (not kinds and not lead.get("mark") and _figures(lead)):
            return Identity("figure", figures[0], next(iter(sides), None), is_sure=is_sure)
        if not kinds:
            own = lead.all("mark")
            pictured = [mark for clue in clues for mark in clue.all("mark") if len(clue.all("mark")) == 1]
            return Identity(
                "token", marks=marks or frozenset((own if len(own) == 1 else pictured or own)[:1]), is_sure=is_sure
            )
        specific = [token.get("kind") or "" for token in lead.tokens if [t.category for t in token.terms] == ["kind"]]
        identity = self._unit([*specific, *kinds], sides, is_ambiguous=not specific and len(kinds) > 1)
        own_marks = next((clue.all("mark") for clue in clues if clue.get("kind") and clue.get("mark")), [])
        return identity and replace(identity, marks=marks | {*own_marks}, is_sure=is_sure and identity.is_sure)

    def _unit(self, kinds: list[str], sides: list[str], *, is_ambiguous: bool) -> Identity | None:
        for side in sides:
            for name in kinds:
                if side in self._kinds[name].sides or self._kinds[name].has_figures:
                    return Identity("unit", name, side)
        kind = self._kinds[kinds[0]]
        if kind.is_default or is_ambiguous:
            default = next((n for s in sides for n, k in self._kinds.items() if k.is_default and s in k.sides), None)
            return Identity("unit", default, sides[0], is_sure=False) if default else None
        return Identity(
            "unit", kinds[0], kind.sides[0] if len(kind.sides) == 1 or (kind.individual and kind.sides) else None
        )

    def _unnamed(self, piece: Piece, clues: list[Meaning], sides: list[str], marks: frozenset[str]) -> Identity:
        """No name says what it is. A bare side means that side's usual piece; what cannot move is scenery."""
        if is_fixed(piece) or not self.images(piece) or any(clue.get("place") for clue in clues[:2]):
            return Identity("scenery")
        if clues and clues[0].get("side") and not clues[0].leftover:
            default = next(
                (name for name, kind in self._kinds.items() if kind.is_default and sides[0] in kind.sides), None
            )
            if default:
                return Identity("unit", default, sides[0], marks, is_sure=False)
        return Identity("unknown")

    def _within_a_base(self, figures: list[str]) -> tuple[str, ...]:
        """A module may show a crew in both of its slots."""
        wide = Counter(figure for figure in figures if figure in self._say.vocabulary.wide_figures)
        if len(figures) + wide.total() > _SLOTS_IN_A_BASE and all(count % 2 == 0 for count in wide.values()):
            figures = [*(Counter(figures) - Counter({figure: count // 2 for figure, count in wide.items()})).elements()]
        return tuple(sorted(figures))


def is_fixed(piece: Piece) -> bool:
    """Whether Does Not Stack keeps it from being moved."""
    return any("n" in trait.fields[0] or field(trait.fields, 1) == "V" for trait in piece.traits("immob"))


def _figures(meaning: Meaning) -> list[str]:
    """`Elite Infantry` and `Infantry, elite` are one elite; `3 Regulars` is three."""
    if meaning.get("filler") in _EMPTY:
        return []
    counted = list(_counted(meaning))
    return counted or sorted(meaning.all("figure"), key=lambda figure: figure == "regular")[:1]


def _counted(meaning: Meaning) -> Iterator[str]:
    if meaning.tokens and meaning.tokens[0].get("number"):
        for number, token in zip(meaning.tokens, meaning.tokens[1:], strict=False):
            count = int(number.get("number") or 0)
            yield from filter(None, [token.get("figure")] * (count if count <= _SLOTS_IN_A_BASE else 0))

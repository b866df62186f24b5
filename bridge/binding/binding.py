"""A module, bound to a game: what it calls things, and what it can show."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from bridge.binding.dictionary import Dictionary
from bridge.binding.pieces.identifier import Identifier
from bridge.binding.pieces.identity import Identity
from bridge.binding.pieces.structure import images
from bridge.binding.places.areas import Areas
from bridge.binding.places.geometry import free_spot
from bridge.binding.places.hexes import HexMap
from bridge.binding.places.outlines import drawn_zones
from bridge.binding.profile import IGNORE, Profile
from bridge.binding.profile_check import check_profile
from bridge.binding.tracks.boxes import Tracks
from bridge.model.table import AVAILABLE, Change, Move, SetState, Unit, figure_name
from bridge.model.vocabulary import Vocabulary
from bridge.text.words import Lexicon, fold, terms
from parsers import Module, Piece, Position
from parsers.buttons import DiceButton
from parsers.dice import Roll
from parsers.piece import Point
from parsers.slots import Slot

_STRIDE = 60
_SUMS = {"count", "total"}
"""A piece of such a name only keeps a tally, but a property may be the track itself."""


class Sighting(NamedTuple):
    place: str
    identity: Identity
    unread: tuple[str, ...] = ()
    """Its name if we do not know it, else those of its faces that we cannot read."""
    guess: str | None = None


@dataclass(frozen=True, slots=True)
class Geography:
    """Of one way to lay the boards."""

    areas: Areas
    hexes: HexMap | None
    tracks: Tracks
    sightings: dict[object, Sighting | None] = field(default_factory=dict)
    groupings: dict[object, tuple[list[tuple[Unit, list[int]]], list[str]]] = field(default_factory=dict)
    """By the pieces in a place: its units, each with the indexes of its pieces, and what is part of none."""

    def place(self, map_name: str | None, point: Point) -> str:
        return (self.hexes or self.areas).place(map_name, point)

    def is_spare(self, map_name: str | None, point: Point) -> bool:
        """Out of play for certain: no space that we failed to find can be here."""
        return self.place(map_name, point) == AVAILABLE and not self.areas.may_be_unbound(map_name, point)

    def centre(self, place: str) -> tuple[str, Point] | None:
        if self.hexes and place in self.hexes.spots:
            return self.hexes.spots[place]
        if not (areas := self.areas.of(place)):
            return None
        map_name, middle = areas[0].map, areas[0].centre  # A town may lie in the middle of its province.
        return map_name, free_spot(middle, _STRIDE, [], lambda point: self.place(map_name, point) == place) or middle


class Binding:
    def __init__(
        self, module: Module, vocabulary: Vocabulary, profile: Profile, hunches: Mapping[str, str] | None = None
    ) -> None:
        self.module = module
        self.vocabulary = vocabulary
        self.profile = profile
        self.say = Dictionary(vocabulary, profile, hunches or {})
        self.identify = Identifier(module, self.say)
        self._colours = Lexicon(terms("colour", vocabulary.dice.items()))
        self._presses: dict[tuple[str, int], list[str | None]] = {}
        self._geographies: dict[tuple[int, ...], Geography] = {}
        check_profile(module, self.say, self.colour)
        drawn = ((board, [*drawn_zones(board, profile, vocabulary)]) for board in module.boards if profile.outlines)
        self._outlined = {board: board.with_zones(zones) for board, zones in drawn if zones}

    def geography(self, position: Position) -> Geography:
        layouts = [
            layout for name in self.module.maps if position.is_on_view(name) and (layout := position.layout(name))
        ]
        key = tuple(map(id, layouts))  # A map keeps its layouts, so these stay their own.
        if key not in self._geographies:
            hexes = HexMap(self.module, layouts, self.say) if self.vocabulary.has_hexes else None
            layouts = [layout.swapping(self._outlined) for layout in layouts]
            self._geographies[key] = Geography(Areas(layouts, self.say, self._packs), hexes, Tracks(layouts, self.say))
        return self._geographies[key]

    @cached_property
    def slots(self) -> list[tuple[Slot, Identity]]:
        """The module's definitions that are more than scenery."""
        found = ((slot, self.identify(slot.piece, slot)) for slot in self.module.catalogue.slots)
        return [(slot, identity) for slot, identity in found if identity.role != "scenery"]

    @cached_property
    def _packs(self) -> set[str]:
        """The decks that start with cards, and with no piece of ours."""
        ours = {slot.holder for slot, known in self.slots if known.role != "unknown"}
        dealt = (slot.holder for slot in self.module.catalogue.slots if slot.source == "deck")
        return {deck.get("name", "") for deck in dealt if deck is not None and deck not in ours}

    @cached_property
    def has_figures(self) -> bool:
        """Whether figures are pieces of their own."""
        return any(known.role == "figure" for _, known in self.slots)

    @cached_property
    def has_bases(self) -> bool:
        """Whether there is a piece for such figures to stand on."""
        units = (known for _, known in self.slots if known.role == "unit")
        return any(self.vocabulary.kinds[unit.kind].has_figures and unit.figures is None for unit in units)

    @cached_property
    def numbered(self) -> frozenset[str]:
        """The kinds of which one counter may stand for several."""
        return frozenset(known.kind for slot, known in self.slots if self.identify.clues(slot.piece, slot).amount)

    @cached_property
    def attached(self) -> frozenset[str]:
        """The figures that no squad's own piece can show, so that they join one as a piece of their own."""
        squads = [(slot.piece, known.figures) for slot, known in self.slots if known.figures is not None]
        shown = (figure for piece, own in squads for figure in (*own, *self.identify.possible(piece, "figure")))
        return frozenset(self.vocabulary.figures).difference(shown)

    @cached_property
    def properties(self) -> dict[str, tuple[str, str]]:
        """The global properties that are tracks: those that a track's marker keeps, and else by their names."""
        found: dict[str, tuple[str, str]] = {}
        for slot, marker in (pair for pair in self.slots if pair[1].role == "track"):
            names = {meaning.text for meaning in self.identify.clues(slot.piece, slot).keeps}
            kept = [key for key in self.module.properties if key[1] in names]
            if len(kept) == 1 and not self.say("tracks", kept[0][1]).is_given:
                found.setdefault(marker.kind, kept[0])
        meanings = {key: self.say("tracks", key[1]) for key in self.module.properties}
        for key, name in sorted(meanings.items(), key=lambda pair: (not pair[1].is_given, len(pair[1].tokens))):
            is_other = name.leftover or name.get("kind") or name.get("number") or {*name.all("scenery")} - _SUMS
            holder = self.say("places", key[0].rpartition(":")[2])
            track = None if is_other else self.say.track(name, name.all("side") or holder.all("side"))
            if track and (name.is_given or track not in found):
                found[track] = key
        return found

    @cached_property
    def lacks(self) -> frozenset[str]:
        """The units, figures and marks that no definition can show."""
        shown: set[str] = set()
        for slot, identity in self.slots:
            figures = {identity.kind, *(identity.figures or ()), *self.identify.possible(slot.piece, "figure")}
            shown |= set(map(figure_name, figures))
            if identity.role in ("unit", "token"):
                shown |= identity.marks | self.identify.possible(slot.piece, "mark")
            if identity.role == "unit":
                sides = {identity.side, *self.identify.possible(slot.piece, "side")}
                kinds = {identity.kind, *self.identify.possible(slot.piece, "kind")}
                shown |= {f"{side} {kind}" if side else kind for side in sides for kind in kinds}
        names = (f"{side} {name}".strip() for name, kind in self.vocabulary.kinds.items() for side in ("", *kind.sides))
        return frozenset({*names, *self.vocabulary.marks, *map(figure_name, self.vocabulary.figures)} - shown)

    @cached_property
    def endless(self) -> frozenset[Slot]:
        """The definitions that players take copies of. Among them is the only one of a sort, if it has Clone."""
        laid_out = [(slot, known) for slot, known in self.slots if slot.is_laid_out]
        masters = (
            slot
            for slot, known in laid_out
            if slot.piece.traits("clone") and sum(known.is_like(other) for _, other in laid_out) == 1
        )
        return frozenset({*masters, *(slot for slot, _ in self.slots if not slot.is_laid_out)})

    @cached_property
    def loners(self) -> frozenset[Slot]:
        """A side's usual pieces come in numbers. One alone that looks unlike the rest, as a turn cylinder, is none."""
        units = (pair for pair in self.slots if pair[1].role == "unit")
        looks = {s: (k.kind, k.side, *images(s.piece)) for s, k in units if self.vocabulary.kinds[k.kind].is_default}
        counts = Counter(looks.values())
        many = {slot: look[:2] for slot, look in looks.items() if slot in self.endless or counts[look] > 1}
        return frozenset(slot for slot, look in looks.items() if slot not in many and look[:2] in many.values())

    @cached_property
    def limited(self) -> frozenset[str]:
        """The kinds that only wait in piles and decks, each piece of one side for good."""
        units = [(slot, identity) for slot, identity in self.slots if identity.role == "unit"]
        unseen = {name for name, game_map in self.module.maps.items() if not game_map.is_on_view}
        endless = {unit.kind for slot, unit in units if slot in self.endless or slot.map in unseen}
        two_sided = {unit.kind for slot, unit in units if len(self.identify.possible(slot.piece, "side")) > 1}
        return frozenset({unit.kind for _, unit in units} - endless - two_sided)

    def unread_faces(self, piece: Piece, slot: Slot | None = None, *, shown_only: bool = False) -> list[str]:
        """While we miss a figure or a condition, any switch of unknown name may show it."""
        if self.identify(piece, slot).role not in ("unit", "figure", "token"):
            return []
        return self.identify.clues(piece, slot).unread(is_wary=self._misses_any, shown_only=shown_only)

    @cached_property
    def _misses_any(self) -> bool:
        """Of the figures and conditions, which every module has."""
        conditions = [*chain(*self.vocabulary.two_sided)] or self.vocabulary.marks
        return not self.lacks.isdisjoint((*conditions, *map(figure_name, self.vocabulary.figures)))

    def is_strange(self, identity: Identity) -> bool:
        """Unknown; or scenery by so faint a word that it may be a piece which we have not found."""
        is_faint = identity.role == "scenery" and not identity.is_sure
        return identity.role == "unknown" or (is_faint and (self._misses_any or self._misses_a_unit))

    @cached_property
    def _misses_a_unit(self) -> bool:
        """Of those that every module has. A guess does not count, and a marker of no colour serves all sides."""
        sure = {(known.kind, known.side) for _, known in self.slots if known.is_sure}
        return any(
            {(name, side), (name, None)}.isdisjoint(sure)
            for name, kind in self.vocabulary.kinds.items()
            if not (kind.is_optional or kind.has_figures)
            for side in kind.sides[: 1 if kind.individual else None] or [None]
        )

    def guess(self, piece: Piece) -> str | None:
        """What we take a piece for, where the evidence is slight."""
        identity = self.identify(piece)
        if identity.is_sure:
            return None
        for switch in self.identify.clues(piece).switches:
            if switch.shown and (mark := self.say.hunches.get(switch.shown.text)):
                return f"the back of {self.identify.label(piece)} for {mark}"
        count = f"{identity.amount} × " * (identity.amount != 1)
        return f"{self.identify.label(piece)} for {count}{identity}"

    def can_show(self, change: Change) -> bool:
        if isinstance(change, SetState):
            return change.figure or change.on not in self.lacks
        return not (isinstance(change, Move) and change.unit.place == AVAILABLE and change.unit.name in self.lacks)

    def colours(self, roll: Roll) -> list[str | None]:
        """Of each die; None where the button serves for any colour."""
        if (press := (roll.button, len(roll.faces))) not in self._presses:
            known = (button for button in self.module.dice if button.name == roll.button)
            button = next(known, DiceButton(roll.button, (roll.button,), []))
            self._presses[press] = self.button_colours(button, len(roll.faces))
        return self._presses[press]

    def button_colours(self, button: DiceButton, count: int) -> list[str | None]:
        if given := self.profile.meaning("dice", button.name):
            return [self.colour(given)] * count
        each = [self.colour(*die.labels) for die in button.dice] if self._has_coloured_dice else []
        whole = self.colour(*button.labels[: None if self._has_coloured_dice else -1])
        each = each if len(set(each)) > 1 or whole is None else []
        return [each[n] if n < len(each) else whole for n in range(count)]

    @cached_property
    def _has_coloured_dice(self) -> bool:
        """Where every picture of a die is red, red means nothing."""
        pictured = (
            each for button in self.module.dice for each in (button.labels, *(die.labels for die in button.dice))
        )
        return len({self.colour(*labels) for labels in pictured} - {None}) > 1

    def colour(self, *labels: str) -> str | None:
        for label in labels:
            if len(found := {colour for token in self._colours.scan(label) if (colour := token.get("colour"))}) == 1:
                return found.pop()
        return None

    def ignores(self, roll: Roll) -> bool:
        return fold(self.profile.meaning("dice", roll.button) or "") == IGNORE

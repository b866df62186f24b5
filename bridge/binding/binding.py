"""A module, bound to a game: what it calls things, and what it can show."""

from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property

from bridge.binding.areas import Areas
from bridge.binding.hexes import HexMap, painted
from bridge.binding.identity import Identifier, Identity
from bridge.binding.meaning import Dictionary
from bridge.binding.profile import IGNORE, Profile
from bridge.binding.tracks import Tracks
from bridge.model.table import AVAILABLE, Change, Move, SetState
from bridge.model.vocabulary import Vocabulary
from bridge.model.words import Lexicon, fold, terms
from parsers import Module, Position
from parsers.dice import DiceButton, Roll
from parsers.piece import Point
from parsers.slots import Slot


@dataclass(frozen=True, slots=True)
class Geography:
    """Of one way to lay the boards."""

    areas: Areas
    hexes: HexMap | None
    tracks: Tracks

    def place(self, map_name: str | None, point: Point) -> str:
        return (self.hexes or self.areas).place(map_name, point)


class Binding:
    def __init__(self, module: Module, vocabulary: Vocabulary, profile: Profile) -> None:
        self.module = module
        self.vocabulary = vocabulary
        self.profile = profile
        self.say = Dictionary(vocabulary, profile)
        self.identify = Identifier(module, self.say)
        self._colours = Lexicon(terms("colour", vocabulary.dice.items()))
        self._geographies: dict[tuple[int, ...], Geography] = {}
        self._check_profile()

    def geography(self, position: Position) -> Geography:
        layouts = [
            layout for name in self.module.maps if not position.is_private(name) and (layout := position.layout(name))
        ]
        key = tuple(map(id, layouts))  # A map keeps its layouts, so these stay their own.
        if key not in self._geographies:
            hexes = HexMap(self.module, layouts, self.say) if self.vocabulary.has_hexes else None
            self._geographies[key] = Geography(Areas(layouts, self.say), hexes, Tracks(layouts))
        return self._geographies[key]

    @cached_property
    def slots(self) -> list[tuple[Slot, Identity]]:
        """The module's definitions that are more than scenery."""
        found = ((slot, self.identify(slot.piece, slot)) for slot in self.module.catalogue.slots)
        return [(slot, identity) for slot, identity in found if identity.role != "scenery"]

    @cached_property
    def properties(self) -> dict[str, tuple[str, str]]:
        """The global properties that are tracks."""
        found: dict[str, tuple[str, str]] = {}
        for key in self.module.properties:
            meaning = self.say("tracks", key[1])
            is_plain = not (meaning.leftover or meaning.get("scenery") or meaning.get("kind") or meaning.get("number"))
            if is_plain and (track := self.say.track(meaning, meaning.all("side"))):
                found[track] = key if meaning.is_given else found.get(track, key)
        return found

    @cached_property
    def lacks(self) -> frozenset[str]:
        """The units and marks that no definition can show."""
        shown: set[str] = set()
        for slot, identity in self.slots:
            if identity.role in ("unit", "token"):
                shown |= identity.marks | self.identify.possible(slot.piece, "mark")
            if identity.role == "unit":
                sides = {identity.side, *self.identify.possible(slot.piece, "side")}
                kinds = {identity.kind, *self.identify.possible(slot.piece, "kind")}
                shown |= {f"{side} {kind}" if side else kind for side in sides for kind in kinds}
        names = (f"{side} {name}".strip() for name, kind in self.vocabulary.kinds.items() for side in ("", *kind.sides))
        return frozenset({*names, *self.vocabulary.marks} - shown)

    @cached_property
    def limited(self) -> frozenset[str]:
        """The kinds that only wait in piles and decks, each piece of one side for good."""
        units = [(slot, identity) for slot, identity in self.slots if identity.role == "unit"]
        free = (
            i.kind
            for s, i in units
            if s.source in ("palette", "marker") or len(self.identify.possible(s.piece, "side")) > 1
        )
        return frozenset({identity.kind for _, identity in units} - {*free})

    def can_show(self, change: Change) -> bool:
        if isinstance(change, SetState):
            return change.figure or change.on not in self.lacks
        return not (isinstance(change, Move) and change.unit.place == AVAILABLE and change.unit.name in self.lacks)

    def colours(self, roll: Roll) -> list[str | None]:
        """Of each die; None where the button serves for any colour."""
        known = (button for button in self.module.dice if button.name == roll.button)
        return self.button_colours(next(known, DiceButton(roll.button, (roll.button,), None)), len(roll.faces))

    def button_colours(self, button: DiceButton, count: int) -> list[str | None]:
        if given := self.profile.meaning("dice", button.name):
            return [self.colour(given)] * count
        each = [self.colour(*die.labels) for die in button.dice]
        whole = self.colour(*button.labels)
        each = each if len(set(each)) > 1 or whole is None else []
        return [each[n] if n < len(each) else whole for n in range(count)]

    def colour(self, *labels: str) -> str | None:
        for label in labels:
            if len(found := {colour for token in self._colours.scan(label) if (colour := token.get("colour"))}) == 1:
                return found.pop()
        return None

    def ignores(self, roll: Roll) -> bool:
        return fold(self.profile.meaning("dice", roll.button) or "") == IGNORE

    def _check_profile(self) -> None:
        wanted = {
            "pieces": ("kind", "figure", "mark", "track", "terrain", "side", "filler"),
            "places": ("place", "pool", "terrain"),
            "tracks": ("track",),
            "sides": ("side",),
        }
        for section, entries in self.profile.names.items():
            for name, text in entries.items():
                meaning = self.say(section, name)
                if section == "dice":
                    is_known: object = self.colour(text) or fold(text) == "any"
                else:
                    is_known = not meaning.leftover and any(meaning.get(category) for category in wanted[section])
                    is_known = is_known and (not meaning.get("track") or self.say.track(meaning, meaning.all("side")))
                if not is_known and fold(text) != IGNORE:
                    near = next(
                        filter(
                            None, (self.vocabulary.lexicon.closest(t.text, 0.6) for t in meaning.tokens if not t.terms)
                        ),
                        None,
                    )
                    hint = f'did you mean "{near}"' if near else "`vassal-bridge bind` lists the words"
                    self.profile.fail(
                        [section, name], f'"{text}" means nothing under [{section}] in {self.vocabulary.title}; {hint}'
                    )
        boards = [board for game_map in self.module.maps.values() for board in game_map.boards.values()]
        for board in boards:
            painted(board, self.say)
        names = [fold(board.name) for board in boards]
        for name in (name for name in self.profile.terrain if fold(name) not in names):
            # A profile may also serve a version of the module with more boards, so only a slip is refused.
            unpainted = [board.name for board in boards if painted(board, self.say) is None]
            for near in get_close_matches(name, unpainted, 1, 0.85):
                self.profile.fail(["terrain", name], f'the module has no board "{name}"; did you mean "{near}"')

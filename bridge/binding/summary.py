"""What a binding matched, what it guessed, and what it lacks."""

from dataclasses import dataclass, field

from bridge.binding.binding import Binding, Geography
from bridge.binding.new_game import set_up
from bridge.binding.places.hexes import painted, terrain_of
from bridge.binding.places.lattice import board_hexes
from bridge.binding.profile import IGNORE
from bridge.binding.table.reader import TableReader
from bridge.model.table import AVAILABLE, figure_name
from bridge.text.words import fold, listing
from parsers.slots import Slot


@dataclass(frozen=True, slots=True)
class Match:
    section: str
    """Of a profile."""
    name: str
    meaning: str


@dataclass(slots=True)
class Summary:
    matched: list[Match] = field(default_factory=list)
    guessed: list[Match] = field(default_factory=list)
    lacks: list[str] = field(default_factory=list)
    unmatched_pieces: dict[str, Slot] = field(default_factory=dict)
    """By the name that a profile gives them."""
    unmatched_zones: list[str] = field(default_factory=list)
    scenery: int = 0
    boards: dict[str, bool] = field(default_factory=dict)
    """Those with hexes, and whether their terrain is known."""
    choices: dict[str, list[str]] = field(default_factory=dict)
    """By section: the meanings that a user may give."""

    def add(self, match: Match, *, is_sure: bool = True) -> None:
        if match not in (*self.matched, *self.guessed):
            (self.matched if is_sure else self.guessed).append(match)


def summarize(binding: Binding) -> Summary:
    summary = Summary(choices=_choices(binding))
    position = set_up(binding.module)
    _pieces(binding, summary)
    _places(binding, binding.geography(position), summary)
    reading = TableReader(binding, position)
    for track, entry in binding.vocabulary.tracks.items():
        if track in reading.markers:
            marker = reading.markers[track][0]
            summary.add(
                Match("pieces", binding.identify.label(marker), track), is_sure=reading.markers[track][1].is_sure
            )
        elif track in reading.table.tracks:
            summary.add(Match("tracks", binding.properties[track][1], track))
        elif not entry.is_optional:
            summary.lacks.append(f"the {track} track")
    for side in binding.module.sides:
        if meaning := binding.say.side(side):
            summary.add(Match("sides", side, meaning))
    _dice(binding, summary)
    return summary


def _pieces(binding: Binding, summary: Summary) -> None:
    for slot in binding.module.catalogue.slots:
        name, identity = binding.identify.label(slot.piece, slot), binding.identify(slot.piece, slot)
        if binding.is_strange(identity):
            summary.unmatched_pieces.setdefault(name, slot)
        elif identity.role == "scenery":
            summary.scenery += 1
        else:
            summary.add(Match("pieces", name, str(identity)), is_sure=identity.is_sure)
        summary.unmatched_pieces.update(dict.fromkeys(binding.unread_faces(slot.piece, slot), slot))
    listed = {match.name for match in summary.guessed}
    summary.guessed += [Match("pieces", *hunch) for hunch in binding.say.hunches.items() if hunch[0] not in listed]
    vocabulary = binding.vocabulary
    for name, kind in vocabulary.kinds.items():
        missing = [f"{side} {name}" for side in kind.sides if f"{side} {name}" in binding.lacks]
        if kind.is_optional or kind.has_figures or name not in binding.lacks:
            continue
        if len(missing) == len(kind.sides):
            summary.lacks.append(f"a piece for {name}")
        elif not kind.individual:
            summary.lacks += [f"a piece for {unit}" for unit in missing]
    summary.lacks += [f"a token or layer for {mark}" for mark in vocabulary.marks if mark in binding.lacks]
    summary.lacks += [f"a figure for {name}" for name in vocabulary.figures if figure_name(name) in binding.lacks]


def _places(binding: Binding, geography: Geography, summary: Summary) -> None:
    if binding.vocabulary.has_hexes:
        for board in binding.module.boards:
            zones = {zone.name: terrain_of(zone, binding.say) for zone in board.zones}
            if any(board_hexes(board)):
                summary.boards[board.name] = painted(board, binding.say) is not None or any(zones.values())
            for name, terrain in zones.items():
                if terrain:
                    summary.add(Match("places", name, " ".join(terrain)))
                elif name not in summary.unmatched_zones:
                    summary.unmatched_zones.append(name)
        if unknown := [name for name, is_known in summary.boards.items() if not is_known]:
            summary.lacks.append(
                f"the terrain of {listing(unknown)}, so sight is not checked, "
                "and cover comes from the declaration or the red dice"
            )
        summary.lacks += [] if summary.boards else ["a board with a hex grid"]
        return
    for area in geography.areas.all:
        meaning = " ".join([*area.name.all("side")[:1], area.place]) if area.place == AVAILABLE else area.place
        summary.add(Match("places", area.name.text, meaning), is_sure=area.name.is_exact or area.place == AVAILABLE)
    names = dict.fromkeys(geography.areas.unmatched)
    summary.unmatched_zones = [name for name in names if not any(char.isdigit() for char in name) and fold(name)]
    vocabulary = binding.vocabulary
    summary.lacks += [
        f"a zone for {place}" for place in (*vocabulary.spaces, *vocabulary.boxes) if not geography.areas.of(place)
    ]


def _dice(binding: Binding, summary: Summary) -> None:
    usable = [b for b in binding.module.dice if b.sides == 6 or (b.dice and all(len(die.faces) == 6 for die in b.dice))]
    for button in usable:
        given = binding.profile.meaning("dice", button.name)
        colours = dict.fromkeys(binding.button_colours(button, max(1, len(button.dice))))
        summary.add(Match("dice", button.name, given or " and ".join(colour or "any" for colour in colours)))
    summary.lacks += [] if usable else ['a button for six-sided dice; players can type "dice 3" in the chat']


def _choices(binding: Binding) -> dict[str, list[str]]:
    vocabulary = binding.vocabulary
    present = {identity.side for _, identity in binding.slots}
    # Most modules have the first two sides alone, and the others would only lengthen the lists.
    main_sides = [
        side for n, side in enumerate(vocabulary.sides) if n < 2 or side in present or not vocabulary.has_hexes
    ]
    units = [
        f"{side} {name}".strip()
        for name, kind in vocabulary.kinds.items()
        for side in kind.sides or (main_sides if kind.has_figures else [""])
        if side in ("", *main_sides)
    ]
    figures = [f"{side} {figure}".strip() for figure in vocabulary.figures for side in ("", *main_sides)]
    marks = (
        list(vocabulary.marks)
        if vocabulary.has_hexes
        else [f"Active {unit}" for unit in units if unit.endswith(" cell")]
    )
    boxes = [] if vocabulary.has_hexes else [f"{side} {AVAILABLE}" for side in main_sides]
    return {
        "pieces": [*units, *figures, *marks, *vocabulary.terrain, *vocabulary.tracks, IGNORE],
        "places": [*vocabulary.spaces, *vocabulary.boxes, *boxes, *vocabulary.terrain, IGNORE],
        "tracks": [*vocabulary.tracks, IGNORE],
        "dice": [*vocabulary.dice, "any", IGNORE],
        "sides": [*main_sides, IGNORE],
        "terrain": list(vocabulary.terrain),
    }

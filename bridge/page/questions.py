"""What the editor asks about a module: each name, with a picture of the piece or the place where there is one."""

from collections.abc import Iterator
from dataclasses import dataclass

from bridge.binding.binding import Binding
from bridge.binding.profile import SECTIONS
from bridge.binding.summary import Summary
from bridge.page.looks import Wardrobe
from bridge.page.maps import outline, regions
from parsers import Piece
from parsers.grids import Box
from parsers.naming import shown_layers
from parsers.slots import Slot
from parsers.tokens import field

_AROUND_A_REGION = 40


@dataclass(frozen=True, slots=True)
class Whereabouts:
    board: int
    box: Box
    outline: str


@dataclass(frozen=True, slots=True)
class Question:
    name: str
    given: str
    """What the profile says."""
    guess: str
    """What was worked out."""
    look: int | None
    where: Whereabouts | None


@dataclass(frozen=True, slots=True)
class Group:
    title: str
    is_urgent: bool
    questions: list[Question]


def questions(binding: Binding, summary: Summary, wardrobe: Wardrobe) -> dict[str, list[Group]]:
    """By section of a profile. A name is asked about once, in the first group that has it."""
    slots = [(binding.identify.label(slot.piece, slot), slot) for slot in binding.module.catalogue.slots]
    namesakes: dict[str, dict[str, Slot]] = {}
    for name, slot in slots:
        if image := slot.piece.basic_field(2).strip():
            namesakes.setdefault(name, {}).setdefault(image, slot)
    pieces = {image: slot.piece for images in namesakes.values() for image, slot in images.items()}
    pieces |= {name: slot.piece for name, slot in reversed(slots)}
    pieces |= {name: _showing(slot.piece, name) for name, slot in summary.unmatched_pieces.items()}
    places = dict(_places(binding))
    unmatched = {"pieces": list(summary.unmatched_pieces), "places": summary.unmatched_zones}
    rest = {
        "pieces": sorted({name for name, _ in slots}),
        "places": list(places),
        "tracks": [name for _, name in binding.module.properties] if binding.vocabulary.tracks else [],
        "dice": [button.name for button in binding.module.dice],
        "sides": binding.module.sides,
    }

    def question(section: str, name: str, guess: str) -> Question:
        look = wardrobe.face(pieces[name], name) if section == "pieces" and name in pieces else None
        where = places.get(name) if section == "places" else None
        return Question(name, binding.profile.meaning(section, name) or "", guess, look, where)

    def ask(section: str, name: str, guess: str) -> list[Question]:
        """Pieces that share a name but not an image may be two things, so each is asked about by its image."""
        if section != "pieces" or len(namesakes.get(name, ())) < 2 or binding.profile.meaning(section, name):
            return [question(section, name, guess)]
        return [
            question(section, image, guess and str(binding.identify(s.piece, s)))
            for image, s in namesakes[name].items()
        ]

    found: dict[str, list[Group]] = {}
    for section in SECTIONS:
        asked = {""}
        for title, is_urgent, guesses in (
            ("Not recognised", True, dict.fromkeys(unmatched.get(section, ()), "")),
            ("Guessed", True, {match.name: match.meaning for match in summary.guessed if match.section == section}),
            ("Set in the profile", True, dict.fromkeys(binding.profile.names.get(section, ()), "")),
            ("Recognised", False, {match.name: match.meaning for match in summary.matched if match.section == section}),
            ("Taken for no part of a fight", False, dict.fromkeys(rest[section], "")),
        ):
            every = (one for name, guess in guesses.items() if name not in asked for one in ask(section, name, guess))
            if new := {one.name: one for one in every if one.name not in asked}:
                found.setdefault(section, []).append(Group(title, is_urgent, list(new.values())))
            asked.update(guesses, new)
    return found


def _showing(piece: Piece, name: str) -> Piece:
    """The piece, turned to the level of a layer that has this name."""
    for trait, layer, _ in shown_layers(piece):
        for index, image in enumerate(layer.images):
            if name in (image, field(layer.level_names, index).strip("+ ")):
                return piece.variant({trait.index: str(index + 1)})
    return piece


def _places(binding: Binding) -> Iterator[tuple[str, Whereabouts]]:
    for index, board in enumerate(binding.module.boards):
        for (x, y), name in regions(board).items():
            left, top, right, bottom = box = (
                x - _AROUND_A_REGION,
                y - _AROUND_A_REGION,
                x + _AROUND_A_REGION,
                y + _AROUND_A_REGION,
            )
            yield name, Whereabouts(index, box, outline([(left, y), (x, top), (right, y), (x, bottom)]))
        yield from (
            (zone.name, Whereabouts(index, zone.box, outline(zone.corners))) for zone in board.zones if zone.corners
        )

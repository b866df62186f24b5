"""A piece's switches: the layers and dynamic properties that players turn."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

from bridge.binding.dictionary import Dictionary, Meaning
from bridge.binding.pieces.faces import (
    TOPICS,
    Faces,
    commands,
    counted_figures,
    figure_in,
    is_strange,
    what_it_turns,
    without_figure,
)
from parsers import Piece, Position
from parsers.expressions import evaluate
from parsers.menu import changers, menu
from parsers.naming import Properties, shown_layers
from parsers.tokens import field, number, split
from parsers.traits import Layer, Trait

_OFF = ("", "0", "false", "no", "n", "off", "none")
_HIGHEST_TALLY = 50


@dataclass(frozen=True)
class Switch:
    most: int
    """The figures that a base can hold."""
    faces: tuple[Meaning, ...]
    face: int | None
    """The one that is shown; None for a layer that is off."""
    trait: int | None
    """The index of the trait whose state turns it; None where the piece itself has no say."""
    states: tuple[str, ...] = ()
    can_be_off: bool = False
    is_layer: bool = True
    title: Meaning | None = None

    @property
    def shown(self) -> Meaning | None:
        return None if self.face is None else self.faces[self.face]

    def values(self, category: str) -> set[str]:
        return {value for face in self.faces for value in face.all(category)}

    @cached_property
    def is_slot(self) -> bool:
        """Faces that all show one figure are a choice of its side or its pose, and not of figure."""
        is_one = len({tuple(figure_in(face)) for face in self.faces}) == 1 and not (self.counts or self.can_be_off)
        is_other = len(self.values("figure")) == 1 and len(self.values("side")) > 1
        return bool(self.values("figure")) and not (is_other or (is_one and len(self.faces) > 1))

    def unread(self, *, is_wary: bool) -> dict[int, Meaning]:
        """By a face's index, a name that may be of a figure or a mark: beside known ones, or if wary, anywhere."""
        if self.is_slot:
            return self._without_figure
        is_choice = any(len(self.values(topic)) > 1 for topic in ("side", "kind"))
        if len(self.states) < 2 or is_choice or not (is_wary or self.values("mark")):
            return {}
        unmarked = [n for n, face in enumerate(self.faces) if not face.get("mark")]
        titles = [self.title] if self.title and len(unmarked) == len(self.faces) else []
        later = unmarked if self.can_be_off else unmarked[1:]  # The first is its blank.
        return {n: name for n in later for name in (*titles, self.faces[n]) if is_strange(name)}

    @cached_property
    def _without_figure(self) -> dict[int, Meaning]:
        silent = without_figure(self.faces, can_be_off=self.can_be_off)
        return {n: face for n, face in enumerate(self.faces) if face in silent}

    @cached_property
    def counts(self) -> bool:
        """A number counts figures only where faces differ in it: `3 Regulars`, but not `3_officer.png`."""
        pairs = {(figure, int(face.get("number") or -1)) for face in self.faces for figure in figure_in(face)}
        is_pose = {number for _, number in pairs} == {-1, 2} and self.faces[-1].is_image  # As `regular-2.png`.
        return len(pairs) > len(dict(pairs)) and all(number <= self.most for _, number in pairs) and not is_pose

    @property
    def figures(self) -> list[str]:
        if self.shown is None:
            return []
        return counted_figures(self.shown, self.most) if self.counts else figure_in(self.shown)

    @property
    def is_blank(self) -> bool:
        """Players can turn it, and none of its faces tells us anything."""
        return self.is_layer and len(self.states) > 1 and not any(map(self.values, TOPICS))

    @property
    def is_back(self) -> bool:
        """One picture that is shown or not."""
        return len(self.faces) == 1 if self.can_be_off else len(self.faces) == 2 and not self.faces[0].text

    @property
    def is_tally(self) -> bool:
        return not self.is_layer and len(self.faces) > _HIGHEST_TALLY


class Switches:
    def __init__(self, dictionary: Dictionary) -> None:
        self._say, self._most = dictionary, dictionary.vocabulary.slots
        self._faces = Faces(dictionary)
        self._layers: dict[tuple[str, int, int, str], Switch] = {}
        self._commanded: dict[str, list[tuple[int, int, str]]] = {}

    def of(self, piece: Piece) -> list[Switch]:
        """From the top down."""
        switches = self._as_named(piece)
        if piece.type not in self._commanded:
            self._commanded[piece.type] = list(self._by_commands(piece, switches))
        for index, face, mark in self._commanded[piece.type]:
            if index < len(switches) and face < len(faces := switches[index].faces):
                faces = (*faces[:face], faces[face].plus(*self._say.scan(mark)), *faces[face + 1 :])
                switches[index] = replace(switches[index], faces=faces)
        return switches

    def _by_commands(self, piece: Piece, switches: list[Switch]) -> Iterator[tuple[int, int, str]]:
        """A face that says nothing is named by the menu command that leads to it: its switch, itself, and the mark."""
        shown = {mark for switch in switches for mark in switch.values("mark")}
        for index, switch in enumerate(switches):
            silent = [n for n, face in enumerate(switch.faces) if not any(map(face.get, TOPICS))]
            if switch.trait is None or len(silent) < 2 - switch.can_be_off or len(switch.states) < 2:
                continue
            plain = piece.variant({switch.trait: min(switch.states, key=number)})
            for entry in menu(plain, Position()):
                marks = self._say("pieces", what_it_turns(entry.name)).all("mark")
                if len(marks) == 1 and marks[0] not in shown and switch.trait in entry.states:
                    turned = self._as_named(plain.variant(entry.states))[index : index + 1]
                    yield from ((index, s.face, marks[0]) for s in turned if s.face is not None and s.face in silent)

    def _as_named(self, piece: Piece) -> list[Switch]:
        properties = {trait.fields[0]: trait for trait in piece.traits("PROP")}
        layers = []
        for trait, layer, level in reversed([*shown_layers(piece)]):
            key = (piece.type, trait.index, level, piece.state_of(trait))  # Squads differ in few of their layers.
            if key not in self._layers:
                self._layers[key] = self._layer(piece, trait, layer, level, properties)
            layers.append(self._layers[key])
        # A property that a layer puts into words or pictures must not be read twice.
        pictured = {switch.trait for switch in layers if any(map(switch.values, TOPICS))}
        unpictured = (trait for trait in properties.values() if trait.index not in pictured)
        others = (self._tally(piece, trait) or self._property(piece, trait) for trait in unpictured)
        return [*layers, *filter(None, others), *self._moved(piece)]

    def _moved(self, piece: Piece) -> Iterator[Switch]:
        """Mark When Moved, where its command says a mark of the game, or its picture has that very word."""
        for trait in piece.traits("markmoved") if "markmoved;" in piece.type else ():
            command, picture = (self._say("pieces", field(trait.fields, n)) for n in (3, 0))
            is_pictured = any(token.text == token.get("mark") for token in picture.tokens)
            if (marked := picture if is_pictured else command).get("mark"):
                faces, states = (self._say("pieces", ""), marked), ("false", "true")
                yield Switch(
                    self._most, faces, int(piece.state_of(trait) == "true"), trait.index, states, is_layer=False
                )

    def with_only_mark(self, switches: list[Switch]) -> list[Switch]:
        """In a game of one mark, a piece that has two faces and no word for them bears the mark on its second."""
        marks = list(self._say.vocabulary.marks)
        layers = (switch for switch in switches if switch.is_layer and switch.trait is not None)
        flips = [
            switch for switch in layers if len(switch.faces) + switch.can_be_off == 2 and len(switch.values("side")) < 2
        ]
        if len(marks) != 1 or len(flips) != 1 or any(switch.values("mark") for switch in switches):
            return switches
        *first, second = flips[0].faces
        flip = replace(flips[0], faces=(*first, second.plus(*self._say.scan(marks[0]))))
        return [flip if switch is flips[0] else switch for switch in switches]

    def with_other_side(self, switches: list[Switch], mark: str) -> list[Switch]:
        """The game's tokens are printed on both sides, so one with a wordless back bears the other mark there."""
        other = next((b for pair in self._say.vocabulary.two_sided for a, b in (pair, pair[::-1]) if a == mark), None)
        backs = [s for s in switches if s.is_back and s.values("mark") <= {mark}]
        if other is None or len(backs) != 1 or len(switches) != 1:
            return switches
        *front, back = backs[0].faces
        return [replace(backs[0], faces=(*front, Meaning(back.text, self._say.scan(other))))]

    def _layer(self, piece: Piece, trait: Trait, layer: Layer, level: int, properties: dict[str, Trait]) -> Switch:
        faces, face = self._faces.of(trait, layer), level - 1 if level > 0 else None
        front = piece.basic_field(2).rpartition(".")[0]
        is_back = front and len(faces) == 1 and layer.images[0].startswith(front) and not any(layer.level_names)
        if is_back and not faces[0].is_given:
            # The counter's back, whose image repeats its name, holds no further figure.
            faces = (Meaning(faces[0].text, tuple(token for token in faces[0].tokens if not token.get("figure"))),)
        title = self._say("pieces", layer.name or layer.follows or next(filter(None, commands(trait, layer)), ""))
        if not layer.follows:
            rest = "".join(piece.state_of(trait).partition(";")[1:])
            levels = (*[-abs(level)] * layer.can_be_off, *range(1, len(faces) + 1))
            states = tuple(f"{n}{rest}" for n in levels)
            return Switch(self._most, faces, face, trait.index, states, layer.can_be_off, title=title)
        names = (layer.follows.strip("{$} "), *layer.follows.split('"')[1::2], *re.findall(r"\w+", layer.follows))
        named = (properties[name] for name in names if name in properties)
        source = max(named, key=lambda trait: any(changers(trait)), default=None)
        if source is None:
            return Switch(self._most, faces, face, None)
        numbers = map(str, range(layer.first_value, layer.first_value + len(faces)))
        states = tuple(dict.fromkeys((*choices(source), *numbers, "0")))
        return Switch(self._most, faces, face, source.index, states, title=title)

    def _tally(self, piece: Piece, trait: Trait) -> Switch | None:
        """A track that is a number on a piece, as on a dial or a player's dashboard."""
        title, state = self._say("pieces", trait.fields[0]), piece.state_of(trait)
        is_track = (title.get("track") and not title.leftover) or self._say("pieces", piece.basic_name).get("track")
        if not (is_track and state.isdecimal() and any(how in ("I", "R") for _, _, (how, *_) in changers(trait))):
            return None
        values = tuple(dict.fromkeys((*map(str, range(_HIGHEST_TALLY + 1)), state)))
        named = [token for token in title.tokens if token.get("track") or token.get("side")]
        faces = tuple(self._say("pieces", value).plus(*named) for value in values)
        return Switch(self._most, faces, values.index(state), trait.index, values, is_layer=False)

    def _property(self, piece: Piece, trait: Trait) -> Switch | None:
        if len(choices(trait)) < 2 or _is_worked_out(trait):
            return None
        title, state = trait.fields[0], piece.state_of(trait)
        values = tuple(dict.fromkeys((*choices(trait), state)))
        faces = [self._faces.named(value, "", title) for value in values]
        named = self._say("pieces", title)
        if figure_in(named) and named.leftover < 2 and not named.get("mark") and all(map(str.isdecimal, values)):
            faces = [Meaning(n, self._say.scan(f"{n} {figure_in(named)[0]}" if int(n) else "none")) for n in values]
        elif not any(face.get("mark") for face in faces):
            worded = [self._faces.named(_labels_for(piece, trait, value), "", title) for value in values]
            faces = worded if len({face.get("mark") for face in worded}) > 1 else faces
        if not any(face.get("mark") for face in faces):
            marks = [token for token in named.tokens if token.get("mark")]
            faces = [face if face.text.lower() in _OFF else face.plus(*marks) for face in faces]
        return Switch(self._most, tuple(faces), values.index(state), trait.index, values, is_layer=False, title=named)


def choices(trait: Trait) -> list[str]:
    """The values that a dynamic property's commands can give it."""
    is_numeric, low, high, *_ = [*split(field(trait.fields, 1), ","), "", ""]
    values: list[str] = []
    for _, _, (how, *rest) in changers(trait):
        if how == "P":
            values += [value.strip('{}" ') for value in rest[:1]]
        elif how == "E":
            values += [value.strip('{}" ') for options in rest[1:] for value in split(options, ",")]
        elif how == "I" and is_numeric == "true" and re.fullmatch(r"\d,\d", f"{low},{high}"):
            values += map(str, range(int(low), int(high) + 1))
    if values and all(re.search(r"[!?=+-]", value) for value in values):  # A toggle, such as {1 - Pinned}.
        return ["0", "1"] if is_numeric == "true" else ["false", "true"]
    return list(dict.fromkeys(values))


def _is_worked_out(trait: Trait) -> bool:
    """The module's own scratch, such as a name for its reports: a command sets it from other properties."""
    given = (value for _, _, (how, *values) in changers(trait) if how == "P" for value in values[:1])
    no_properties = dict[str, str]().__getitem__
    return any(trait.fields[0] not in value and evaluate(value, no_properties) is None for value in given)


def _labels_for(piece: Piece, trait: Trait, value: str) -> str:
    """What the text labels that follow a dynamic property say at one of its values."""
    labels = [label for label in piece.traits("label") if trait.fields[0] in piece.state_of(label)]
    with suppress(KeyError):
        return " ".join(Properties(piece.variant({trait.index: value}), None).label(label) for label in labels)
    return ""

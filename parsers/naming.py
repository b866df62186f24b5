"""A piece's properties, and the name and images that follow from them."""

from collections.abc import Callable, Iterator
from typing import Protocol

from parsers.expressions import evaluate, holds
from parsers.module import Module
from parsers.piece import Piece, Stack
from parsers.tokens import field, number, split
from parsers.traits import LAYERS, Layer, Trait, layer


class Surroundings(Protocol):
    """What a piece's properties may ask of the position that holds it."""

    module: Module | None
    values: dict[tuple[str, str], str]
    decks: dict[str, Stack]

    def zone(self, piece: Piece) -> str | None: ...

    def location(self, piece: Piece) -> str | None: ...


class Properties:
    """Looks names up as the engine does: in the traits from the outside in, then the zone, the map, the module."""

    def __init__(self, piece: Piece, position: Surroundings | None) -> None:
        self._piece = piece
        self._position = position
        self._known: dict[str, str | None] = {}
        self._untold: set[str] = set()

    def __call__(self, name: str) -> str | None:
        """Raises `KeyError` for a value that needs more of BeanShell than we have."""
        if name not in self._known:
            self._known[name] = None  # Ends a definition that refers to itself.
            try:
                value = self._own(name) if len(self._known) < 100 else None
                self._known[name] = self._inherited(name) if value is None else value
            except KeyError:
                self._untold.add(name)
        if name in self._untold:
            raise KeyError(name)
        return self._known[name]

    def get(self, name: str) -> str | None:
        try:
            return self(name)
        except KeyError:
            return None

    def level(self, trait: Trait) -> int:
        spec = layer(trait.kind, trait.spec)
        level = spec.level(self._piece.state_of(trait))
        if not spec.follows:
            return level
        value = evaluate(spec.follows if spec.follows[0] in "{$" else f'{{GetProperty("{spec.follows}")}}', self)
        if value is None or (value and not value.lstrip("-").isdecimal()):
            return level
        followed = max(1, min(number(value, spec.first_value) - spec.first_value + 1, len(spec.images)))
        return followed if level > 0 else -followed

    def label(self, trait: Trait) -> str:
        if (text := evaluate(self._piece.state_of(trait).strip(), self)) is None:
            raise KeyError(trait.spec)
        return text

    def _own(self, name: str) -> str | None:
        piece = self._piece
        stem, _, suffix = name.rpartition("_")
        for trait in piece.traits("mark", "PROP", "calcProp", "label", "emb2", "locmsg"):
            if (stem if trait.kind == "emb2" else name) not in trait.spec:
                continue
            if trait.kind == "mark" and name in (keys := split(trait.spec, ",")):
                return field(split(piece.state_of(trait), ","), keys.index(name))
            if trait.kind == "PROP" and trait.fields[0] == name:
                return piece.state_of(trait)
            if trait.kind == "locmsg" and trait.fields[0] == name:
                return field(trait.fields, 2)
            if trait.kind == "calcProp" and trait.fields[0] == name:
                value = evaluate("{" + field(trait.fields, 1).strip().removeprefix("{").removesuffix("}") + "}", self)
                if value is None:
                    raise KeyError(name)
                return value
            if trait.kind == "label" and field(trait.fields, 15) == name:
                return self.label(trait)
            if trait.kind == "emb2" and "_" in name and (spec := layer(trait.kind, trait.spec)).name == stem:
                return _layer_property(spec, self.level(trait), suffix)
        return piece.basic_name if name == "BasicName" else piece.persistent.get(name)

    def _inherited(self, name: str) -> str | None:
        piece, position = self._piece, self._position
        if position is None:  # Many a piece looks otherwise in the palette, and in play is what counts.
            return "in play" if name == "CurrentMap" else None
        if name in _WHERE:
            return _WHERE[name](piece, position) or ""
        containers = (f"{piece.map}:{position.zone(piece) or ''}", piece.map or "", "Module")
        for container in containers:
            if (container, name) in position.values:
                return position.values[container, name]
        if position.module and name in position.module.constants:
            return position.module.constants[name]
        return _deck_count(name, piece.map, position) if "_" in name else None


_WHERE: dict[str, Callable[[Piece, Surroundings], str | None]] = {
    "LocationName": lambda piece, position: position.location(piece),
    "CurrentZone": lambda piece, position: position.zone(piece),
    "CurrentMap": lambda piece, _: piece.map,
    "CurrentX": lambda piece, _: str(piece.point[0]),
    "CurrentY": lambda piece, _: str(piece.point[1]),
    "DeckName": lambda piece, _: piece.deck,
}


def _deck_count(name: str, map_name: str | None, position: Surroundings) -> str | None:
    """A deck tells its map how many cards it has, and how many of them pass each of its filters."""
    for deck in position.decks.values():
        if deck.own_map != map_name or not name.startswith(f"{deck.deck}_"):
            continue
        wanted = name.removeprefix(f"{deck.deck}_")
        if wanted == "numPieces":
            return str(len(deck.members))
        fields = split(deck.type, ";")
        for entry in split(field(fields, 22), ",") if field(fields, 23) == "true" else ():
            label, _, test = entry.partition(":")
            if label.strip() == wanted:
                passed = [holds(test.strip(), Properties(card, None)) for card in deck.members]
                if None in passed:
                    raise KeyError(name)
                return str(passed.count(True))
    return None


def piece_property(piece: Piece, name: str, position: Surroundings | None = None) -> str | None:
    return Properties(piece, position).get(name)


def shown_name(piece: Piece, position: Surroundings | None = None) -> str:
    properties = Properties(piece, position)
    name = piece.basic_name
    for trait in reversed(piece.traits("label", *LAYERS)):
        if trait.kind == "label":
            name = _labelled(name, trait, piece, properties)
        elif any((spec := layer(trait.kind, trait.spec)).level_names):
            name = spec.rename(name, properties.level(trait))
    return name


def shown_layers(piece: Piece, position: Surroundings | None = None) -> Iterator[tuple[Trait, Layer, int]]:
    """Each layer with its level, from the bottom up. The level counts from 1, and is negative when off."""
    properties = Properties(piece, position)
    for trait in reversed(piece.traits(*LAYERS)):
        yield trait, layer(trait.kind, trait.spec), properties.level(trait)


def _labelled(name: str, trait: Trait, piece: Piece, properties: Properties) -> str:
    fields = trait.fields
    name_format = field(fields, 11, "$pieceName$ ($label$)").replace("$PieceName$", "$pieceName$")
    if name_format == "$pieceName$" or not (piece.state_of(trait).strip() or field(fields, 17) == "true"):
        return name

    def lookup(key: str) -> str | None:
        return name if key == "pieceName" else properties.label(trait) if key == "label" else properties(key)

    shown = evaluate(name_format, lookup)
    return name if shown is None else shown


def _layer_property(spec: Layer, level: int, suffix: str) -> str | None:
    return {
        "Level": str(level),
        "Active": str(level > 0).lower(),
        "Name": field(spec.level_names, abs(level) - 1).strip("+") if level > 0 else "",
        "Image": field(spec.images, level - 1) if level > 0 else "",
    }.get(suffix)

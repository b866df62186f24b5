"""A piece that stands for several: a numbered counter, or a squad with a strength."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from bridge.binding.pieces.switches import Switch, choices
from parsers import Piece
from parsers.menu import changers
from parsers.naming import shown_layers
from parsers.tokens import field

_HOW_MANY = re.compile(
    r"(?i)strength|steps?\b|size|count\b|amount|quantity|qty|figures|blocks|manpower|\b(str|men|hp)\b"
)
_LOST = re.compile(r"(?i)hits|loss|casualt|wounds")
_MORE = re.compile(r"(?i)increase|add|more|\+")
_ALONE = re.compile(r"\W*[x×]? ?(\d{1,2}) ?[x×]?\W*")
_IN_A_NAME = re.compile(r"^(\d{1,2}) ?[x×]? \D*s$|\b[x×] ?(\d{1,2})\b|^(\d{1,2}) ?[x×]\b")
_MOST = 30


class Amount(NamedTuple):
    now: int
    switch: Switch | None = None
    """What changes it."""
    is_strength: bool = False
    """Of a whole unit, and no mere count of like pieces."""
    has_zero: bool = False


def amount_of(piece: Piece, slots: int) -> Amount | None:
    """`slots` is a full squad's strength, from which losses count down."""
    for trait, amounts in (*_properties(piece, slots), *_layers(piece), *_labels(piece)):
        if (now := amounts.get(piece.states[trait] if trait < len(piece.states) else "")) is not None:
            spec = next(each.spec for each in piece.all_traits() if each.index == trait)
            switch = Switch(slots, (), None, trait, tuple(amounts), is_layer=False)
            is_strength = bool(re.search(r"(?i)strength|step", spec) or _LOST.search(spec))
            return Amount(now, switch, is_strength, 0 in amounts.values() and not is_strength)
    named = _IN_A_NAME.search(piece.basic_name)
    return Amount(int("".join(named.groups("")))) if named else None


def _properties(piece: Piece, slots: int) -> Iterator[tuple[int, dict[str, int]]]:
    """Each trait, with the amount in each of its states."""
    for trait in piece.traits("PROP"):
        title = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", trait.fields[0])
        is_open = any(how in ("I", "R") for _, _, (how, *_) in changers(trait))
        values = [int(value) for value in choices(trait) if value.isdecimal()] or range((_MOST + 1) * is_open)
        if _LOST.search(title) and slots:
            yield trait.index, {str(value): slots - value for value in values if value <= slots}
        elif _HOW_MANY.search(title):
            yield trait.index, {str(value): value for value in values}


def _layers(piece: Piece) -> Iterator[tuple[int, dict[str, int]]]:
    for trait, layer, _ in shown_layers(piece):
        names = [field(layer.level_names, n) for n in range(len(layer.images))]
        command = field(trait.fields, 3)
        adds_itself = command.startswith("+") and command[1:].strip().lower() in piece.basic_name.lower().split()
        is_titled = adds_itself or _HOW_MANY.search(" ".join((layer.name, *names, command)))
        if is_titled or _MORE.search(command):
            texts = (name or image for name, image in zip(names, layer.images, strict=True))
            found = [re.search(r"(\d{1,2})\D*$", text) if is_titled else _ALONE.fullmatch(text) for text in texts]
        else:
            found = [_ALONE.fullmatch(name) if re.search("[x×]", "".join(names)) else None for name in names]
        # A single piece often shows no number.
        numbers = [int(match[1]) if match else 1 if level == 0 else -1 for level, match in enumerate(found)]
        if len(numbers) < 2 or sorted({*numbers} - {0}) != [*range(1, max(numbers) + 1)]:
            continue
        if not layer.follows:
            rest = "".join(piece.state_of(trait).partition(";")[1:])
            yield trait.index, {f"{level}{rest}": number for level, number in enumerate(numbers, 1)}
        for source in (other for other in piece.traits("PROP") if other.fields[0] == layer.follows.strip("{$} ")):
            yield source.index, {str(value): number for value, number in enumerate(numbers, layer.first_value)}


def _labels(piece: Piece) -> Iterator[tuple[int, dict[str, int]]]:
    """A bare number may as well name the piece, unless the label's command says otherwise."""
    for trait in piece.traits("label"):
        text = piece.state_of(trait)
        if (found := _ALONE.fullmatch(text)) and (re.search("[x×]", text) or _HOW_MANY.search(field(trait.fields, 1))):
            yield trait.index, {text.replace(found[1], str(number)): number for number in range(1, _MOST + 1)}

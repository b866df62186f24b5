"""Dice that a module builds of pieces. Their faces count once a report has shown them to the players."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from bridge.events import chance
from parsers import Piece, Position
from parsers.chat import plain
from parsers.dice import Roll
from parsers.tokens import field, number

_NUMBER = r"(?i)(?<![\w.])\d{1,3}(?!\w| ?dic?e\b)"
_PICTURED = r"(?i)(?<!\d)(\d{1,2})\.(?:png|gif|jpe?g|svg)"


def face_of(lot: chance.Lot, state: str) -> int | None:
    face = number(state.partition(";")[0])
    return face if 1 <= face <= (lot.sides or 0) else None


def handful(pieces: Sequence[Piece], position: Position) -> Roll | None:
    """What these pieces show now, if they are like dice."""
    dice = [
        (lot.sides, face)
        for piece in pieces
        for lot in sorted(chance.of_piece(piece.type).lots, key=lambda lot: (len(lot.name), lot.name))
        if (face := face_of(lot, _state(lot, piece, position)))
    ]
    names = {piece.basic_name.rstrip("0123456789 #") for piece in pieces}
    if not len({sides for sides, _ in dice}) == len(names) == 1:
        return None
    return Roll(names.pop(), tuple(face for _, face in dice), dice[0][0])


def reported(told: Roll, handfuls: Iterable[Roll | None], position: Position) -> Roll | None:
    """The handful whose faces stand together in a report's words or pictures. "Player 6 rolls 1 die" shows none."""
    words = plain(told.report)
    for name in filter(None, (told.player, *(player.name for player in position.players))):
        words = words.replace(name, "", 1)
    texts = (*re.findall(_NUMBER, words), "0", *re.findall(_PICTURED, told.report))
    numbers = list(map(int, texts))
    found = {
        end: dice
        for dice in filter(None, handfuls)
        for end in range(len(dice.faces), len(numbers) + 1)
        if sorted(numbers[end - len(dice.faces) : end]) == sorted(dice.faces)
    }
    if not found:
        return None
    dice = found[max(found)]
    return replace(told, button=dice.button, faces=dice.faces, sides=dice.sides)


def _state(lot: chance.Lot, piece: Piece, position: Position) -> str:
    return position.properties.get(lot.name, "") if lot.trait is None else field(piece.states, lot.trait)

"""The position of a new game, so that a module can be examined without a save."""

from parsers import Module, Position
from parsers.commands import AddPiece, MovePiece, Spot


def set_up(module: Module) -> Position:
    """With the pieces of the at-start stacks. Decks are left out, and so are their secrets."""
    position = Position(module)
    for number, slot in enumerate(module.catalogue.slots):
        if slot.source == "start" and slot.holder is not None and (layout := position.layout(slot.map)):
            spot = Spot(slot.map, *layout.start_point(slot.holder))
            position.play(
                [AddPiece(str(number), slot.piece.type, slot.piece.state), MovePiece(str(number), spot, spot)]
            )
    return position

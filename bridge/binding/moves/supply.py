"""Where a piece that enters play comes from."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from bridge.binding.binding import Binding
from bridge.binding.pieces.identifier import States, Wanted
from bridge.binding.places.areas import is_for_losses
from bridge.binding.table.grouping import Known
from bridge.model.table import AVAILABLE, Table
from bridge.text.words import words
from parsers import Piece, Position


class Source(NamedTuple):
    piece: Piece
    """One on the table; or, without an id, one of the module's definitions."""
    states: States
    """What must be turned on it first."""


def sources(binding: Binding, position: Position, table: Table, wanted: Wanted, like: Piece | None) -> Iterator[Source]:
    """Spare pieces and the palette, as they are and then turned; then the dead; last, a copy of what starts in a pile.

    Guesses come last. Where a module has them in several colours, those named most as `like` is come first.
    """
    own = _words(like) if like else set()
    spare, dead = list[Known](), list[Known]()
    for piece, known in _spare(binding, position, table):
        (dead if is_for_losses(f"{piece.map} {position.location(piece)}") else spare).append((piece, known))
    endless = [(slot.piece, known) for slot, known in binding.slots if slot in binding.endless]
    counted = [(slot.piece, known) for slot, known in binding.slots if slot not in binding.endless]
    for pieces in (spare, endless, dead, counted):
        pieces.sort(key=lambda pair: (not pair[1].is_sure, -len(own & _words(pair[0]))))
    for pieces in (spare + endless, dead, counted):
        yield from (Source(piece, {}) for piece, known in pieces if wanted(known))
        yield from _turned(binding, pieces, wanted)


def spare_like(binding: Binding, position: Position, piece: Piece) -> Piece | None:
    """One that the players, or a prepared game, have put out of play. Of several piles, the largest is meant."""
    identity, is_spare = binding.identify(piece), binding.geography(position).is_spare
    kind = binding.vocabulary.kinds.get(identity.kind)
    if kind is None or kind.individual or kind.rides_on or kind.on_border:  # The last two are in play outside spaces.
        return None
    seen = (p for p in position.pieces.values() if position.is_on_view(p.map) and not position.is_covered(p))
    like = [p for p in seen if binding.identify(p).is_like(identity) and is_spare(p.map, p.point)]
    like = [spare for spare in like if binding.identify.slot(spare) not in binding.loners]
    piles = Counter(spare.map for spare in like)
    return max(like, key=lambda spare: piles[spare.map], default=None)


def _words(piece: Piece) -> set[str]:
    return {word for word in words(f"{piece.basic_name} {piece.basic_field(2)}") if word.isalpha()}


def _spare(binding: Binding, position: Position, table: Table) -> list[Known]:
    """The top of a pile first."""
    is_spare = binding.geography(position).is_spare
    in_play = {unit.key for unit in table.units if unit.place != AVAILABLE}
    seen = (p for p in position.pieces.values() if position.is_on_view(p.map) and not p.owner("hide"))
    spare = [piece for piece in seen if piece.id not in in_play and is_spare(piece.map, piece.point)]
    counts = Counter(map(binding.identify.slot, spare))

    def is_master(piece: Piece) -> bool:
        """The only one of its sort, which players clone. A prepared game may have laid it out from the palette."""
        slot = binding.identify.slot(piece)
        if slot is None or slot not in binding.endless:
            return False
        return slot.is_laid_out or (counts[slot] == 1 and bool(piece.traits("clone")))

    spare = [piece for piece in spare if not is_master(piece)]
    return [(piece, binding.identify(piece)) for piece in sorted(spare, key=position.height, reverse=True)]


def _turned(binding: Binding, pieces: list[Known], wanted: Wanted) -> Iterator[Source]:
    tried: set[tuple[str, str]] = set()
    for piece, known in pieces:
        if known.role in ("unit", "token", "figure") and not known.figures and (piece.type, piece.head) not in tried:
            tried.add((piece.type, piece.head))
            turnings = binding.identify.turnings(piece, wanted, ("side", "kind", "mark", "figure", "amount"))
            yield from (Source(piece, states) for states in turnings)

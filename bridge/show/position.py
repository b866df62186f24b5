"""A position of any module, in the engine's terms."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from bridge.events.secrets import UNSEEN, piece_name, place_name
from bridge.text.words import counted, in_natural_order
from parsers import Piece, Position


def as_data(position: Position) -> dict[str, object]:
    """Not yet scrubbed. Hidden pieces are only counted."""
    shown = [piece for piece in position.pieces.values() if not position.is_hidden(piece)]
    return {
        "hidden": len(position.pieces) - len(shown),
        "properties": position.properties,
        "pieces": [
            {
                "id": piece.id,
                "basic_name": piece.basic_name,
                "name": position.name(piece),
                "map": piece.map,
                "x": piece.point[0],
                "y": piece.point[1],
                "zone": position.zone(piece),
                "location": position.location(piece),
                "deck": piece.deck,
            }
            for piece in sorted(shown, key=lambda piece: (len(piece.id), piece.id))
        ],
    }


def as_text(position: Position) -> Iterator[str]:
    """Lines by map and place, not yet scrubbed. They are sorted by name, since any other order may be a secret."""
    places: defaultdict[str, defaultdict[str, list[Piece]]] = defaultdict(lambda: defaultdict(list))
    unseen = 0
    for piece in position.pieces.values():
        if (place := place_name(piece, position)) == UNSEEN:
            unseen += 1
        else:
            heading = piece.map or "On no map"
            places[heading][place.removesuffix(f" ({heading})").replace(f"{heading} (", "(", 1)].append(piece)
    order = {name: index for index, name in enumerate(position.module.maps if position.module else ())}
    for heading in sorted(places, key=lambda name: (order.get(name, len(order)), name)):
        yield from ("", heading)
        for place, pieces in sorted(places[heading].items(), key=lambda item: in_natural_order(item[0])):
            whole_map = place == heading or pieces[0].map is None
            yield f"  {'' if whole_map else place + ': '}{_listed(pieces, position)}"
    if unseen:
        yield from ("", f"Invisible: {counted(unseen, 'piece')}")
    if properties := position.properties:
        yield from ("", "Properties", *(f"  {name} = {value}" for name, value in sorted(properties.items())))


def _listed(pieces: list[Piece], position: Position) -> str:
    names = Counter(piece_name(piece, position) for piece in pieces if not position.is_hidden(piece))
    parts = [name if names[name] == 1 else f"{names[name]} × {name}" for name in sorted(names, key=in_natural_order)]
    hidden = len(pieces) - names.total()
    return ", ".join([*parts, counted(hidden, "hidden piece")] if hidden else parts)

"""What each track stands at, and which piece marks it."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from bridge.binding.binding import Binding
from bridge.binding.numbers import number_in
from bridge.binding.pieces.identity import Identity
from bridge.binding.pieces.structure import is_fixed
from bridge.binding.table.grouping import Known
from bridge.binding.tracks.boxes import Box
from parsers import Piece, Position


def read_scores(
    binding: Binding, position: Position, pieces: Sequence[Known]
) -> tuple[dict[str, int], dict[str, Known]]:
    """A marker on a track says more than a property, which the module may only derive from it."""
    tracks = binding.geography(position).tracks
    numbers = {track: number_in(position.values[key]) for track, key in binding.properties.items()}
    values = {track: number.value for track, number in numbers.items() if number}
    markers: dict[str, Known] = {}
    for piece, marker in sorted((pair for pair in pieces if pair[1].role == "track"), key=lambda p: not p[1].is_sure):
        box = tracks.box(piece.map, piece.point)
        is_read = box and (binding.vocabulary.tracks[marker.kind].top or not box.is_counted)  # Phases begin with I.
        value = box.value if box and is_read else marker.value
        if value is not None and marker.kind not in markers:
            values[marker.kind], markers[marker.kind] = value, (piece, marker)
    if binding.vocabulary.tracks.keys() - markers.keys():
        for track, piece, value in _pawns(binding, position, pieces):
            if track not in markers and values.get(track, value) == value:
                values[track], markers[track] = value, (piece, Identity("track", track, is_sure=False))
    return values, markers


def guessed_scores(binding: Binding, position: Position, markers: Mapping[str, Known]) -> dict[str, tuple[str, ...]]:
    """Where the numbers are only painted on the board, and no profile vouches for the marker."""
    box_at, found = binding.geography(position).tracks.box, dict[str, tuple[str, ...]]()
    for track, (piece, _) in markers.items():
        is_guess = (
            (box := box_at(piece.map, piece.point)) and box.is_counted and not binding.identify.clues(piece).given
        )
        found[track] = ("a track with painted numbers for one that starts with 0 at its top left",) if is_guess else ()
    return found


def _pawns(binding: Binding, position: Position, pieces: Sequence[Known]) -> Iterator[tuple[str, Piece, int]]:
    """A pawn says little of itself; but the only loose piece that fits a track is its marker."""
    geography = binding.geography(position)
    found: defaultdict[str, list[tuple[Piece, int]]] = defaultdict(list)
    for piece, known in pieces:
        box = geography.tracks.box(piece.map, piece.point)
        if box is None or geography.areas.at(piece.map, piece.point):
            continue
        is_usual = known.role == "unit" and binding.vocabulary.kinds[known.kind].is_default
        if not (is_usual or known.role in ("unknown", "scenery")) or is_fixed(piece) or position.is_covered(piece):
            continue
        if track := _track_of(binding, piece, box):
            found[track].append((piece, box.value))
    return ((track, *pawns[0]) for track, pawns in found.items() if len(pawns) == 1)


def _track_of(binding: Binding, pawn: Piece, box: Box) -> str | None:
    """The track that its box names; on a track without a name, the only one that its side has."""
    place, name = binding.say("places", box.name), binding.say("pieces", binding.identify.label(pawn))
    if (name.leftover and name.get("side")) or {*name.all("scenery")} - {"pawn"}:
        return None
    if place.get("track"):
        return binding.say.track(place, [*place.all("side"), *name.all("side")])
    own = [key for key, track in binding.vocabulary.tracks.items() if track.side in name.all("side")]
    return own[0] if len(own) == 1 and not place.get("scenery") else None

"""Does to pieces what a player's hand does, with all that the engine notes of it."""

from typing import NamedTuple

from bridge.binding.pieces.identifier import States
from bridge.binding.pieces.structure import images
from parsers import Piece, Position
from parsers.commands import AddPiece, ChangePiece, Command, MovePiece, RemovePiece, Spot
from parsers.menu import Entry, press
from parsers.tokens import join, join_chain, split
from parsers.traits import Trait

_NO_MAT = "noMat"


class Press(NamedTuple):
    """A key for a piece. The deeds after it say what should come of that."""

    id: str
    key: str


Deed = Command | Press


class Hand:
    """Plays each command on its position at once, so that the next sees it."""

    def __init__(self, position: Position) -> None:
        self._position = position
        self.commands: list[Command] = []
        """For a log to replay, which fires no trigger."""
        self.deeds: list[Deed] = []
        """The same for a running VASSAL, which keeps its own notes."""
        self.keys: list[tuple[Piece, str]] = []
        """What VASSAL would have sent to pieces on the way."""
        self.unsure: list[Piece] = []
        """Those that such a key may do more to than we can tell."""
        self.unplaced: list[Trait] = []
        """The Place Marker traits that the keys would have set off."""
        self.unset: set[str] = set()
        """The global properties that they would have set."""
        self.touched: list[str] = []

    def play(self, command: Command, *, is_deed: bool = True) -> None:
        self.touched += self._position.touched_by(command)
        self._position.play([command])
        self.commands.append(command)
        self.deeds += [command] * is_deed

    def choose(self, piece: Piece, entry: Entry) -> None:
        """From its menu. Sending or deleting the piece is left to the caller."""
        self.deeds.append(Press(piece.id, entry.key))
        self.keys.append((piece, entry.key))
        self.unplaced += entry.markers
        self.unset |= entry.sets
        self.turn(piece, entry.states)

    def turn(self, piece: Piece, states: States, *, is_deed: bool = True) -> None:
        if states:
            self.play(ChangePiece(piece.id, piece.state_with(states), piece.state), is_deed=is_deed)

    def add(self, model: Piece, piece_id: str, spot: Spot | None = None) -> Piece:
        """At its spot from the start: after Undo and Step Forward, VASSAL logs only a step's first command."""
        new = model.variant({})
        if spot:
            new.own_map, new.own_point = spot.map, (spot.x, spot.y)
        self.play(AddPiece(piece_id, model.type, new.state))
        return self._position.pieces[piece_id]

    def remove(self, piece: Piece) -> None:
        self._put_on(piece, None)
        for cargo in self._cargo(piece):
            self._put_on(cargo, None)
        self.play(RemovePiece(piece.id))

    def move(self, piece: Piece, to: Spot, *, is_dragged: bool = True) -> None:
        assert self._position.module
        game_map, old = self._position.module.maps[to.map or ""], self._position.spot(piece)
        is_new = old.map is None or (old.map, old.x, old.y) == (to.map, to.x, to.y)
        whence, marks = self._whence(piece), {trait.index: "true" for trait in piece.traits("markmoved")}
        self.play(MovePiece(piece.id, to, old))
        if not is_new:
            is_marked = is_dragged and game_map.element.get("markMoved") != "Never"
            self.play(
                ChangePiece(piece.id, _noted(piece, marks if is_marked else {}, whence), piece.state), is_deed=False
            )
        self._put_on(piece, self._mat_under(piece))
        if key := game_map.element.get("moveKey"):
            self.keys.append((piece, key))
            answer = press(piece, key, self._position)
            if answer.is_plain and not (answer.takes_away or answer.markers):
                self.turn(piece, answer.states, is_deed=False)
            else:
                self.unsure.append(piece)

    def _whence(self, piece: Piece) -> dict[str, str]:
        position, layout = self._position, self._position.layout(piece.map)
        placed = layout.board_at(piece.point) if layout else None
        return {
            "OldX": str(piece.point[0]),
            "OldY": str(piece.point[1]),
            "OldMap": piece.map or "",
            "OldBoard": placed.board.name if placed else "",
            "OldZone": position.zone(piece) or "",
            "OldLocationName": position.location(piece) or "",
            "OldDeckName": piece.deck or "",
        }

    def _mat_under(self, piece: Piece) -> Piece | None:
        if not piece.traits("matPiece") or piece.deck:
            return None
        assert self._position.module
        sizes, (x, y) = self._position.module.images.size, piece.point
        under = []
        for mat in (
            other for other in self._position.pieces.values() if other.map == piece.map and other.traits("mat")
        ):
            width, height = max(filter(None, map(sizes, images(mat))), default=(0, 0))
            dx, dy = abs(x - mat.point[0]), abs(y - mat.point[1])
            under += [(dx + dy, mat)] if mat is not piece and dx <= width / 2 and dy <= height / 2 else []
        return min(under, key=lambda pair: pair[0])[1] if under else None

    def _cargo(self, mat: Piece) -> list[Piece]:
        ids = (piece_id for trait in mat.traits("mat") for piece_id in split(mat.state_of(trait), ";")[1:])
        return [self._position.pieces[piece_id] for piece_id in ids if piece_id in self._position.pieces]

    def _put_on(self, cargo: Piece, mat: Piece | None) -> None:
        """A mat lists its cargo, and the cargo names its mat."""
        for trait in cargo.traits("matPiece")[:1]:
            if (old := self._position.pieces.get(cargo.state_of(trait))) is mat:
                continue
            self.turn(cargo, {trait.index: mat.id if mat else _NO_MAT})
            for each, gained in ((old, []), (mat, [cargo.id])):
                if each:
                    ids = [*(other.id for other in self._cargo(each) if other is not cargo), *gained]
                    self.turn(each, {own.index: join([str(len(ids)), *ids], ";") for own in each.traits("mat")})


def _noted(piece: Piece, states: States, properties: dict[str, str]) -> str:
    """The piece's whole state, with these among its persistent properties."""
    kept = piece.persistent | properties
    basic = (piece.map or "null", *map(str, piece.point), piece.slot_id, str(len(kept)))
    links = (states.get(index, state) for index, state in enumerate(piece.states))
    return join_chain([*links, join([*basic, *(text for pair in kept.items() for text in pair)], ";")])

"""Plays games on a module without VASSAL, and writes their logs as VASSAL would."""

from dataclasses import replace

from bridge.binding.moves.writer import Writer
from bridge.binding.new_game import set_up
from bridge.binding.table.reader import TableReader
from bridge.local.modules import open_module
from bridge.local.profiles import find_referee
from bridge.model.table import AVAILABLE, Move, SetState, SetTrack, Unit
from bridge.review.review import Review
from parsers import Position, read_log
from parsers.commands import AddPiece, Chat, MovePiece, ShowDice, Spot, encode
from parsers.container import pack
from tests.cases import ABB, TOI

PLAYERS = {
    ABB: {"Reds": "Player One", "Senate": "Player Two"},
    TOI: {"Americans": "Player One", "Germans": "Player Two"},
}


def to_do(ruling, role=None):
    """What an overlay would do, in words."""
    return sorted(str(effect.change) for effect in ruling.to_do if role in (None, effect.role))


class Game:
    """What is done before the first `begin` is the set-up."""

    def __init__(self, module, folder, like=None):
        """`like` is the stand-in that a changed module was made from."""
        self.path, self.folder, self._like = module, folder, like or module
        self.module = open_module(module)
        self.referee = find_referee(self.module)
        self.position = set_up(self.module)
        self.logs = []
        self.player = "Player One"
        self._texts, self._squads = [], 9000

    @property
    def table(self):
        return TableReader(self.referee.binding, self.position).table

    def put(self, place, name, count=1):
        """Pieces of All Bridges Burning, such as "Reds cell"."""
        side, _, kind = name.rpartition(" ")
        for _ in range(count):
            spare = [unit for unit in self.table.at(AVAILABLE) if unit.name == name]
            self.make(Move(unit=spare[0] if spare else Unit(kind=kind, side=side or None), to=place))
        return self

    def track(self, name, value):
        by = value - self.table.tracks[name]
        return self.make(SetTrack(track=name, by=by)) if by else self

    def place(self, entry, point, map_name):
        """A piece from the palette, dropped on top of whatever is at a point."""
        slot = next(slot for slot in self.module.catalogue.slots if slot.name == entry)
        self._squads += 100
        below = self.position.lying_at(map_name, point)
        spot = Spot(map_name, *point, below[-1].id if below else None)
        new = str(self._squads)
        return self.step([AddPiece(new, slot.piece.type, slot.piece.state), MovePiece(new, spot, Spot(None, 0, 0))])

    def deploy(self, hex_name, *entries):
        """Pieces of Tide of Iron, from the bottom up."""
        map_name, point = self.referee.binding.geography(self.position).hexes.spots[hex_name]
        for entry in entries:
            self.place(entry, point, map_name)
        return self

    def mark(self, hex_name, on=None, off=None, number=1, figure=False):
        unit = [unit for unit in self.table.at(hex_name) if unit.individual][number - 1]
        return self.make(SetState(unit=unit, on=on, off=off, figure=figure))

    def move(self, start, name, to, count=1):
        for _ in range(count):
            self.make(Move(unit=next(unit for unit in self.table.at(start) if unit.name == name), to=to))
        return self

    def make(self, *changes):
        for change in changes:
            self._log(Writer(self.referee.binding, self.position, {}).write(change))
        return self

    def say(self, text):
        return self._log([Chat(f"&lt;{self.player}&gt; - {text}")])

    def roll(self, *faces, red=False):
        if self._like == ABB:
            report = (
                f'* Grey Die = <img src="d6-{faces[0]}-grey.png" width="14" height="14">  (Rolled by {self.player})'
            )
            return self._log([ShowDice("Grey Die", [faces[0] - 1]), Chat(report)])
        button = "Defense Dice" if red else "Attack Dice"
        return self._log([Chat(f"*** {button} = {','.join(map(str, faces))} *** &lt;{self.player}&gt;")])

    def begin(self, player=None):
        self.player = player or self.player
        position = self.position
        stacks = {id(piece.stack): piece.stack for piece in position.pieces.values() if piece.stack}.values()
        self._texts = [
            "begin_save",
            *(encode(AddPiece(piece.id, piece.type, piece.state)) for piece in position.pieces.values()),
            *(encode(AddPiece(f"s{stack.members[0].id}", stack.type, stack.state)) for stack in stacks),
            *(f"PLAYER\thunter2-{side}\t{name}\t{side}" for side, name in PLAYERS[self._like].items()),
            "end_save",
        ]
        self.position = Position(self.module)
        self.position.load(self._texts)
        return self

    def end(self):
        path = self.folder / f"turn-{len(self.logs) + 1}.vlog"
        entries = {
            "savedata": f"<data><dateSaved>{1000 * len(self.logs) + 1000}</dateSaved></data>".encode(),
            "moduledata": f"<data><name>{self.module.name}</name><version>1.0</version></data>".encode(),
        }
        path.write_bytes(pack("\x1b".join(self._texts).encode(), entries))
        self.logs.append(path)
        return path

    def follow(self, overlay):
        """Go on from the end of another file."""
        self.position = read_log(overlay).position(self.module)
        return self

    def review(self):
        review = Review(self.module, self.referee)
        for path in self.logs:
            review.add(read_log(path))
        return review

    def rulings(self):
        return self.review().rulings

    def ruling(self):
        """Ends the log, and gives the ruling on its last action."""
        self.end()
        return self.rulings()[-1]

    def step(self, commands):
        self.position.play(commands)
        return self._log(commands)

    def _log(self, commands):
        side = next(side for side, name in PLAYERS[self._like].items() if name == self.player)
        commands = [replace(c, password=f"hunter2-{side}") if isinstance(c, MovePiece) else c for c in commands]
        texts = [f"SHOW_RESULTS\t{c.button}\t{c.faces[0]}" if isinstance(c, ShowDice) else encode(c) for c in commands]
        self._texts.append("\\\x1b".join("LOG\t" + text for text in texts))
        return self

"""Times `verify` on long games: python -m benchmarks.verifying [CORPUS]

Each game is made of random drags, from a real save of a real module.
"""

import argparse
import itertools
import os
import random
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.timing import best_of, floor, ours
from parsers import Log, Piece, Position, read_log, read_module
from parsers.commands import AddPiece, Chat, Command, MovePiece, Spot, encode
from parsers.container import Contents
from parsers.log import ESC
from parsers.piece import Point
from parsers.tokens import join
from parsers.writer import extend

GAMES = {"nevsky": 5, "red-dust-rebellion": 12}
"""The most that 100 logs may take, as a multiple of the floor."""
STEPS = 45
_IDS = itertools.count(2 * 10**12, 1000)  # Stacks get new ids in each session.


def saved(position: Position, like: Log) -> Log:
    """What Save Game would make of `position`, with the boards and metadata of `like`."""
    rest = like.contents.data[: like.steps_offset].split(ESC)
    stacks = dict.fromkeys([*(piece.stack for piece in position.pieces.values()), *position.decks.values()])
    texts = [
        "begin_save",
        *(encode(AddPiece(piece.id, piece.type, piece.state)) for piece in position.pieces.values()),
        *(encode(AddPiece(s.id if s.deck else str(next(_IDS)), s.type, s.state)) for s in stacks if s),
        *(join(("PLAYER", player.password, player.name, player.side), "\t") for player in position.players),
        *(command.rstrip(b"\\").decode() for command in rest if b"BoardPicker\t" in command[:100]),
        *(f"GlobalProperty\t;{join((name, value, owner), ';')}" for (owner, name), value in position.values.items()),
        "end_save",
    ]
    return Log(like.path, Contents(ESC.join(text.encode() for text in texts), like.contents.entries))


def drag(piece: Piece, point: Point, position: Position, password: str) -> list[Command]:
    """A move to an empty point, as VASSAL logs it."""
    move = MovePiece(piece.id, Spot(piece.map, *point), position.spot(piece), password)
    stack = AddPiece(str(next(_IDS)), "stack", join((piece.map or "null", *map(str, point), piece.id), ";"))
    return [move, *([stack] if piece.stacks else []), Chat(f"* A piece moves to {point} *")]


def record_game(start: Log, position: Position, folder: Path, count: int) -> Iterator[Path]:
    chance = random.Random(1)
    password = position.players[0].password
    for _ in range(count):
        log, steps = saved(position, start), []
        for _ in range(STEPS):
            piece = chance.choice([piece for piece in position.pieces.values() if piece.map and not piece.deck])
            point = (chance.randrange(3000), chance.randrange(3000))
            steps.append(drag(piece, point, position, password))
            position.play(steps[-1])
        path = folder / f"{chance.getrandbits(32):08x}.vlog"
        path.write_bytes(extend(log, steps))
        yield path


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    corpus = os.environ.get("VASSAL_CORPUS")
    parser.add_argument("corpus", type=Path, nargs="?" if corpus else None, default=corpus)
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    print(
        f"{'game':20}{'logs':>5}{'seconds':>9}{'CPU':>7}{'floor':>7}{'ratio':>7}{'limit':>7}{'ms a log':>10}{'MB':>6}"
    )
    for name, limit in GAMES.items():
        module = options.corpus / name / "module.vmod"
        start = read_log(options.corpus / name / "game" / "turn-1.vlog")
        with tempfile.TemporaryDirectory() as folder:
            logs = list(record_game(start, start.position(read_module(module)), Path(folder), 100))
            for count in (10, 50, 100):
                files = sorted(logs[:count])
                commands = {"ours": ours("verify", *files, "--module", module), "floor": floor(*files)}
                cost, least = best_of(options.runs, commands).values()
                print(
                    f"{name:20}{count:5}{cost.seconds:9.2f}{cost.cpu_seconds:7.2f}{least.seconds:7.2f}"
                    f"{cost.seconds / least.seconds:7.1f}{limit if count == 100 else '':7}"
                    f"{1000 * cost.seconds / count:10.1f}{cost.peak_bytes / 1e6:6.0f}"
                )


if __name__ == "__main__":
    main()

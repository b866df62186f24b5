"""Times the referee on a long game of Tide of Iron: python -m benchmarks.long_game

The game is generated: 60 logs of 5 fires each, about 45 pieces, every result made by hand.
"""

import argparse
import os
import random
import shutil
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from benchmarks.timing import best_of, floor, ours
from benchmarks.verifying import saved
from bridge.binding.moves.writer import Writer
from bridge.binding.table.reader import TableReader
from bridge.local.modules import open_module
from bridge.local.profiles import require_referee
from bridge.model.actions import Action, Recent
from bridge.model.table import Change, SetState, Table
from parsers import read_log
from parsers.commands import AddPiece, Chat, MovePiece, RemovePiece, Spot
from parsers.writer import NewStep, extend

FIXTURES = Path(__file__).parents[1] / "fixtures" / "toi"
MODULE = FIXTURES / "toi-stand-in.vmod"
LOGS, FIRES, SQUADS = 60, 5, 36
SIDES = {"American": "Player One", "German": "Player Two"}
KINDS = ("Rifle Squad", "Rifle Squad", "Elite Squad", "Command Squad", "Machine Gun Squad")


class Battle:
    """Each log clears its side's fatigue, brings in what has been lost, and fires."""

    def __init__(self) -> None:
        self._rng, self._module, self._like = random.Random(1), open_module(MODULE), read_log(FIXTURES / "normal.vlog")
        self._referee = require_referee(self._module)
        self._position = self._like.saved_position(self._module)
        self._position.play([RemovePiece(piece_id) for piece_id in self._position.pieces])
        self._last_id = 10**12
        self._steps: list[NewStep] = []
        for side in SIDES:
            self._reinforce(side)

    def log(self, number: int) -> bytes:
        side, player = list(SIDES.items())[number % 2]
        log, self._steps = saved(self._position, self._like), []
        log.contents.entries = log.contents.entries | {
            "savedata": b"<data><dateSaved>%d000</dateSaved></data>" % (number + 1)
        }
        self._position = log.saved_position(self._module)
        self._say(player, "Status Phase")
        self._make([SetState(unit=u, off="fatigued") for u in self._table().units if u.side == side and u.marks])
        self._reinforce(side)
        for _ in range(FIRES):
            self._fire(side, player)
        return extend(log, self._steps)

    def _fire(self, side: str, player: str) -> None:
        game, table = self._referee.game, self._table()
        shots = [shot for shot in game.options(table) if shot.side == side and shot.mode == "fire"]
        self._rng.shuffle(shots)
        action = next(a for shot in shots if isinstance(a := game.action(table, shot, Recent()), Action))
        self._say(player, str(action.shot))  # type: ignore[attr-defined]
        dice = tuple(tuple(self._rng.randint(1, 6) for _ in range(pool.count)) for pool in action.pools)
        for button, faces in zip(("Attack Dice", "Defense Dice"), dice, strict=True):
            self._steps += [[Chat(f"*** {button} = {','.join(map(str, faces))} *** &lt;{player}&gt;")]] * bool(faces)
        self._make([effect.change for effect in game.outcomes(action, dice, [])[0].effects])

    def _reinforce(self, side: str) -> None:
        table, hexes = self._table(), self._referee.binding.geography(self._position).hexes
        assert hexes is not None
        free = [name for name in hexes.spots if not table.at(name)]
        for name in self._rng.sample(free, SQUADS // 2 - sum(unit.side == side for unit in table.units)):
            entry = f"{side} {self._rng.choice(KINDS)}"
            piece = next(slot.piece for slot in self._module.catalogue.slots if slot.name == entry)
            self._last_id += 1000
            key, spot = str(self._last_id), Spot(hexes.spots[name][0], *hexes.spots[name][1])
            self._steps.append([AddPiece(key, piece.type, piece.state), MovePiece(key, spot, Spot(None, 0, 0))])
            self._position.play(self._steps[-1])

    def _make(self, changes: list[Change]) -> None:
        self._last_id += 1000
        writer = Writer(self._referee.binding, self._position, {}, self._last_id)
        self._steps += [writer.write(change) for change in changes]

    def _say(self, player: str, text: str) -> None:
        self._steps.append([Chat(f"&lt;{player}&gt; - {text}")])

    def _table(self) -> Table:
        return TableReader(self._referee.binding, self._position).table


def record(folder: Path, count: int) -> list[Path]:
    battle, paths = Battle(), [folder / f"turn-{number + 1}.vlog" for number in range(count)]
    for number, path in enumerate(paths):
        path.write_bytes(battle.log(number))
    return paths


def one_more_log(logs: list[Path], later: list[Path], scratch: Path) -> float:
    """From a log's arrival to the line on the game so far, beside all of `logs`: the median of several."""
    (folder := scratch / "watched").mkdir()
    for log in logs:
        shutil.copy(log, folder)
    command, times = ours("watch", folder, "--module", MODULE), []
    environment = {**os.environ, "VASSAL_BRIDGE_HOME": str(scratch)}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as watch:
        assert watch.stdout is not None
        checks = (line for line in watch.stdout if line.startswith("The game so far"))
        for _ in logs:
            next(checks)
        for log in later:
            time.sleep(1)
            start = time.perf_counter()
            shutil.copy(log, folder)
            next(checks)
            times.append(time.perf_counter() - start)
        watch.terminate()
    return statistics.median(times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=7, help="the best of this many counts")
    runs = parser.parse_args().runs
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        (scratch / "logs").mkdir()
        logs = record(scratch / "logs", 10 * LOGS)
        print(f"{'logs':>5}{'verify':>9}{'floor':>8}{'÷ floor':>9}{'annotate ÷ verify':>19}{'peak MB':>9}")
        for count in (LOGS, 5 * LOGS, 10 * LOGS):
            commands = {
                "floor": floor(*logs[:count]),
                "verify": ours("verify", *logs[:count], "--module", MODULE),
                "annotate": ours("annotate", *logs[:count], "--module", MODULE, "-o", scratch / "out.vlog"),
            }
            least, verify, annotate = best_of(runs if count == LOGS else 2, commands).values()
            ratios = f"{verify.seconds / least.seconds:9.1f}{annotate.seconds / verify.seconds:19.2f}"
            print(f"{count:5}{verify.seconds:9.2f}{least.seconds:8.3f}{ratios}{verify.peak_bytes / 1e6:9.0f}")
            if count == LOGS:
                seconds = one_more_log(logs[:LOGS], logs[LOGS : LOGS + 5], scratch)
                print(f"      one more log while watching: {seconds:.3f} s, {seconds / verify.seconds:.3f} of verify")


if __name__ == "__main__":
    main()

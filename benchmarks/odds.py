"""Times `odds`: python -m benchmarks.odds"""

import random
import tempfile
from pathlib import Path

from benchmarks.timing import best_of, ours
from bridge.binding.places.lattice import board_hexes
from parsers import read_log, read_module
from parsers.commands import AddPiece, MovePiece, RemovePiece, Spot
from parsers.writer import NewStep, rewrite

FIXTURES = Path(__file__).parents[1] / "fixtures"
RUNS = 7
UNITS = 40


def scenario(path: Path, module_path: Path, units: int) -> Path:
    """So many squads and vehicles, half of each side, on random hexes of the stand-in's boards."""
    module, log, rng = read_module(module_path), read_log(FIXTURES / "toi" / "normal.vlog"), random.Random(1)
    position = log.saved_position(module)
    layout = position.layout(next(iter(module.maps)))
    assert layout is not None
    points = sorted({placed.to_map(centre) for placed in layout.boards for _, centre, _ in board_hexes(placed.board)})
    steps: list[NewStep] = [[RemovePiece(piece_id)] for piece_id in position.pieces]
    for number, point in enumerate(rng.sample(points, units)):
        side = ("American", "German")[number % 2]
        piece = rng.choice([slot.piece for slot in module.catalogue.slots if side in slot.piece.states])
        spot = Spot(layout.map.name, *point)
        steps.append([AddPiece(str(number), piece.type, piece.state), MovePiece(str(number), spot, spot)])
    path.write_bytes(rewrite(log, [[command for step in steps for command in step]]))
    return path


def main() -> None:
    module = FIXTURES / "toi" / "toi-stand-in.vmod"
    with tempfile.TemporaryDirectory() as name:
        small, large = (scenario(Path(name, f"{units}.vlog"), module, units) for units in (2, UNITS))
        print(f"All shots of {UNITS} units, less the same command on 2 (limit: the command's start-up)")
        for flags in ([], ["--json"]):
            commands = {
                "small": ours("odds", small, "--module", module, *flags),
                "large": ours("odds", large, "--module", module, *flags),
            }
            costs = best_of(RUNS, commands | {"start": ours("odds", "--black", "1", *flags)})
            shots, start = costs["large"].seconds - costs["small"].seconds, costs["start"].seconds
            print(f"  odds {' '.join(flags):6}: shots {shots:.3f} s, start-up {start:.3f} s, ratio {shots / start:.2f}")


if __name__ == "__main__":
    main()

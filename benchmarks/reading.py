"""`inspect --json` against the floor and against pywargame, and its growth with the size of a file.

python -m benchmarks.reading --corpus DIR [--vsavdump PATH]
"""

import argparse
import os
import re
import sys
import tempfile
from pathlib import Path

from benchmarks.timing import Command, Cost, best_of, floor, ours
from parsers import read_log
from parsers.container import pack
from parsers.log import ESC

FILES = ("paths-of-glory/DeluxeHistorical10-8.vsav", "napoleonics/CCNv4_Tutorial.vlog")
SCALES = (1, 5, 10)
_ID = re.compile(rb"(?<![0-9])1[0-9]{12}(?![0-9])")  # VASSAL makes ids from the clock.


def enlarge(source: Path, times: int, target: Path) -> int:
    """Writes a game with `times` copies of every piece and step, under ids of their own. Gives its decoded size."""
    log = read_log(source)
    position, steps = log.contents.data[: log.steps_offset], log.contents.data[log.steps_offset :]
    first, last = position.index(ESC + b"+/"), position.index(ESC, position.rindex(ESC + b"+/") + 1)

    def copies(part: bytes) -> bytes:
        return b"".join(_ID.sub(rb"%d\g<0>" % copy, part) if copy else part for copy in range(times))

    data = position[:first] + copies(position[first:last]) + position[last:] + copies(steps)
    target.write_bytes(pack(data, log.contents.entries))
    return len(data)


def compare(file: Path, vsavdump: Path | None, runs: int, cpu: bool) -> None:
    commands: dict[str, Command] = {
        "floor": floor(file),
        "floor, streaming": floor(file, streaming=True),
        "inspect --json": ours("inspect", file, "--json"),
    }
    costs = best_of(runs, commands)
    if vsavdump:
        costs |= best_of(min(runs, 2), {"vsavdump.py": [vsavdump, file]})
    print(f"\n{file.name:<28}{'seconds':>9}{'× floor':>9}{'× streaming':>13}{'peak MB':>9}")
    for name, cost in costs.items():
        plain, lean = (_time(cost, cpu) / _time(costs[key], cpu) for key in ("floor", "floor, streaming"))
        print(f"  {name:<26}{_time(cost, cpu):>9.3f}{plain:>9.1f}{lean:>13.1f}{cost.peak_bytes / 1e6:>9.0f}")


def grow(file: Path, runs: int, cpu: bool) -> None:
    print(f"\n{file.name:<28}{'decoded MB':>11}{'seconds':>9}{'ms per MB':>11}{'peak ÷ decoded':>16}")
    with tempfile.TemporaryDirectory() as folder:
        for times in SCALES:
            larger = Path(folder, file.name)
            size = enlarge(file, times, larger)
            command = ours("inspect", larger, "--json", "--module", file.with_name("module.vmod"))
            cost = best_of(min(runs, 3), {"inspect": command})["inspect"]
            seconds = _time(cost, cpu)
            figures = f"{size / 1e6:>11.1f}{seconds:>9.2f}{seconds * 1e9 / size:>11.1f}{cost.peak_bytes / size:>16.1f}"
            print(f"  × {times:<24}{figures}")


def _time(cost: Cost, cpu: bool) -> float:
    return cost.cpu_seconds if cpu else cost.seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--corpus", type=Path, default=os.environ.get("VASSAL_CORPUS"), help="or VASSAL_CORPUS")
    parser.add_argument(
        "--vsavdump",
        type=Path,
        default=os.environ.get("VSAVDUMP"),
        help="bin/vsavdump.py in an environment with Python 3.12 and pywargame 0.8.0; or VSAVDUMP",
    )
    parser.add_argument("--runs", type=int, default=7, help="the best of this many counts")
    parser.add_argument("--cpu", action="store_true", help="CPU time in place of the clock's, for a busy machine")
    options = parser.parse_args()
    if options.corpus is None:
        parser.error("name the folder of real files with --corpus")
    if options.vsavdump is None:
        print("pywargame is left out; name it with --vsavdump.", file=sys.stderr)
    for name in FILES:
        compare(options.corpus / name, options.vsavdump, options.runs, options.cpu)
    for name in FILES:
        grow(options.corpus / name, options.runs, options.cpu)


if __name__ == "__main__":
    main()

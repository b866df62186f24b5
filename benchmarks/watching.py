"""Times `watch`, alone and beside 20,000 other files and a zip of 400 MB: python -m benchmarks.watching (Linux)"""

import os
import re
import shutil
import statistics
import subprocess
import tempfile
import time
import zipfile
from pathlib import Path
from typing import NamedTuple

from benchmarks.timing import best_of, ours

FIXTURES = Path(__file__).parents[1] / "fixtures"
RUNS = 9
IDLE_SECONDS = 30


class Watch(NamedTuple):
    arrival: float
    """The median, from the last byte of a log to its overlay."""
    idle_share: float
    peak_megabytes: float


def clutter(folder: Path) -> None:
    for number in range(20_000):
        path = folder / f"download-{number}{('.pdf', '.jpg', '.txt', '.docx', '')[number % 5]}"
        path.write_bytes(os.urandom(200))
        os.utime(path, (1, 1))
    with zipfile.ZipFile(folder / "film.zip", "w") as archive, archive.open("film.mp4", "w") as film:
        for _ in range(400):
            film.write(os.urandom(1 << 20))


def watch(log: Path, folder: Path, idle_seconds: float) -> Watch:
    shutil.copy(next(log.parent.glob("*.vmod")), folder)
    with tempfile.TemporaryDirectory() as home:
        command, environment = ours("watch", folder, "--out", home), {**os.environ, "VASSAL_BRIDGE_HOME": home}
        with subprocess.Popen(command, stdout=subprocess.DEVNULL, env=environment) as process:
            try:
                times = [_arrival(log, folder / f"{run}.vlog", Path(home)) for run in range(RUNS + 1)][1:]
                before = _cpu_seconds(process.pid)
                time.sleep(idle_seconds)
                share = (_cpu_seconds(process.pid) - before) / idle_seconds
                peak = re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())[0]
            finally:
                process.terminate()
    return Watch(statistics.median(times), share, int(peak) / 1024)


def _arrival(log: Path, path: Path, overlays: Path) -> float:
    path.write_bytes(log.read_bytes())
    start = time.perf_counter()
    while not (overlays / f"{path.stem}.overlay.vlog").exists():
        if time.perf_counter() - start > 60:
            raise RuntimeError(f"no overlay came for {log}")
        time.sleep(0.001)
    seconds = time.perf_counter() - start
    time.sleep(1)
    return seconds


def _cpu_seconds(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def main() -> None:
    for log in (FIXTURES / "abb" / "engage.vlog", FIXTURES / "toi" / "combined.vlog"):
        with tempfile.TemporaryDirectory() as empty, tempfile.TemporaryDirectory() as full:
            cold = best_of(RUNS, {"": ours("resolve", log)})[""].seconds
            clutter(Path(full))
            alone, crowded = watch(log, Path(empty), 1), watch(log, Path(full), IDLE_SECONDS)
        print(f"{log.parent.name}: an arrival ÷ a cold resolve {alone.arrival / cold:.2f} (limit 0.5)")
        print(f"  in the full folder: an arrival ÷ one in the empty {crowded.arrival / alone.arrival:.2f} (limit 2)")
        print(f"  idle {crowded.idle_share:.2%} of a core (limit 1%), {crowded.peak_megabytes:.0f} MB (limit 150)")


if __name__ == "__main__":
    main()

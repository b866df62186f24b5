"""What the benchmarks share: whole commands measured as processes, and the floor."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

Command = Sequence[str | Path]

_FLOOR = """
import binascii, sys, zipfile
for name in sys.argv[1:]:
    with zipfile.ZipFile(name) as archive:
        data = archive.read("savedGame")
    key = int(data[5:7], 16)
    binascii.unhexlify(data[7:]).translate(bytes(byte ^ key for byte in range(256)))
"""
_STREAMING_FLOOR = """
import binascii, sys, zipfile
for name in sys.argv[1:]:
    with zipfile.ZipFile(name) as archive, archive.open("savedGame") as game:
        key = int(game.read(7)[5:], 16)
        table = bytes(byte ^ key for byte in range(256))
        while chunk := game.read(1 << 18):
            binascii.unhexlify(chunk).translate(table)
"""
# A child starts with its parent's peak memory on its account, so a small process starts and measures the command.
_METER = """
import os, subprocess, sys, time
start = time.perf_counter()
child = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL)
_, status, usage = os.wait4(child.pid, 0)
print(os.waitstatus_to_exitcode(status), time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss)
"""


@dataclass(slots=True, frozen=True)
class Cost:
    seconds: float
    cpu_seconds: float
    peak_bytes: int


def floor(*files: Path, streaming: bool = False) -> Command:
    """A bare Python process that only unzips and de-obfuscates these files. Streaming, it keeps nothing either."""
    return [sys.executable, "-c", _STREAMING_FLOOR if streaming else _FLOOR, *files]


def ours(*arguments: str | Path) -> Command:
    """`vassal-bridge` with these arguments."""
    return [sys.executable, "-m", "bridge", *arguments]


def measure(command: Command, *, statuses: Collection[int] = (0,)) -> Cost:
    """One run, with nothing remembered from earlier ones. Needs Linux or macOS."""
    with tempfile.TemporaryDirectory() as home:
        environment = {**os.environ, "VASSAL_BRIDGE_HOME": home}
        environment.pop("PYTHONDONTWRITEBYTECODE", None)  # An installed copy has its bytecode.
        meter: Command = [sys.executable, "-S", "-c", _METER, *command]
        result = subprocess.run(meter, env=environment, capture_output=True, text=True, check=False)
    status, *figures = result.stdout.split() or ["-1"]
    if int(status) not in statuses:
        raise RuntimeError(f"{' '.join(map(str, command))} ended with status {status}:\n{result.stderr[-2000:]}")
    return Cost(float(figures[0]), float(figures[1]), int(figures[2]) * (1 if sys.platform == "darwin" else 1024))


def best_of(runs: int, commands: Mapping[str, Command], *, statuses: Collection[int] = (0,)) -> dict[str, Cost]:
    """The least times and the greatest memory of each command. They take turns, so that noise falls on all alike."""
    rounds = [{name: measure(command, statuses=statuses) for name, command in commands.items()} for _ in range(runs)]
    return {
        name: Cost(
            min(costs[name].seconds for costs in rounds),
            min(costs[name].cpu_seconds for costs in rounds),
            max(costs[name].peak_bytes for costs in rounds),
        )
        for name in commands
    }

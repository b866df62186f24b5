"""Times the plugin: python -m benchmarks.plugin

Its answers need no VASSAL. How long a module takes to open is timed where VASSAL_CLASSPATH names one.
"""

import os
import random
import shutil
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.long_game import FIXTURES, LOGS, MODULE, record
from benchmarks.timing import best_of, ours
from bridge.plugin.wire import PROTOCOL, Line, encode
from parsers import read_log
from parsers.container import pack

_PROBE = Path(__file__).parents[1] / "tests" / "engine" / "EngineProbe.java"
_OPENINGS = 15


def answers(opened: Path, played: list[Path], home: str) -> Iterator[float]:
    """The seconds from each step to its answer. All of `played` follow the position of `opened`, as one log."""
    with subprocess.Popen(
        ours("plugin", "serve"), stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=_environment(home)
    ) as child:

        def ask(*lines: Line) -> float:
            assert child.stdin and child.stdout
            start = time.perf_counter()
            child.stdin.write(b"".join(map(encode, (*lines, ("ask", 1, "Player One", "", 0, 0)))))
            child.stdin.flush()
            answer = list(iter(child.stdout.readline, b"end\n"))
            assert encode(("view", 1, "trouble")) not in answer
            return time.perf_counter() - start

        ask(
            ("module", PROTOCOL, str(MODULE)),
            ("open", read_log(opened).contents.data.decode(), opened.name),
            ("near", str(opened)),
        )
        for number, step in enumerate((step for path in played for step in read_log(path).steps), 1):
            yield ask(("step", number, "false", step.raw.decode().replace("LOG\t", "")))


def openings(module: Path, classpath: str, scratch: Path) -> tuple[float, float]:
    """The least seconds from VASSAL's start to its open window: without the plugin, and with it."""
    homes = [scratch / "plain", scratch / "plugged"]
    subprocess.run(ours("plugin", "install"), env=_environment(str(homes[1])), check=True, stdout=subprocess.DEVNULL)
    subprocess.run(["javac", "-nowarn", "-proc:none", "-cp", classpath, "-d", scratch, _PROBE], check=True)
    times: dict[Path, list[float]] = {home: [] for home in homes}
    for home in (home for _ in range(_OPENINGS) for home in random.sample(homes, 2)):
        start = time.perf_counter()
        java = ["java", f"-Duser.home={home}", "-cp", f"{scratch}{os.pathsep}{classpath}", "EngineProbe", str(module)]
        subprocess.run(java, stdin=subprocess.DEVNULL, capture_output=True, check=True)
        times[home].append(time.perf_counter() - start)
    return min(times[homes[0]]), min(times[homes[1]])


def _environment(home: str) -> dict[str, str]:
    return {**os.environ, "HOME": home, "VASSAL_BRIDGE_HOME": home}


def _save_before(log: Path) -> Path:
    opened = read_log(log)
    log.with_suffix(".vsav").write_bytes(pack(opened.contents.data[: opened.steps_offset], opened.contents.entries))
    log.unlink()
    return log.with_suffix(".vsav")


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        scratch, fire = Path(name), FIXTURES / "normal.vlog"
        cold = best_of(7, {"": ours("resolve", fire, "-o", scratch / "out.vlog")})[""].seconds
        logs = record(scratch, LOGS + 3)
        rows = {}
        for label, first, last in (("early", 0, 3), (f"after {LOGS} logs", LOGS, LOGS + 3), ("", 0, LOGS)):
            (folder := scratch / f"{first}-{last}").mkdir()
            copies = [Path(shutil.copy(log, folder)) for log in logs[: first + 1]]
            rows[label] = list(answers(_save_before(copies[-1]), logs[first:last], name))
        whole = rows.pop("")
        rows[f"the last 75 of {len(whole)} steps in one log"] = whole[-75:]
        print(f"A cold resolve takes {cold:.3f} s. An answer to a step, in ms and as a share of that:")
        for label, times in rows.items():
            median, slow = statistics.median(times), statistics.quantiles(times, n=20)[-1]
            print(
                f"  {label}: median {median * 1000:.1f}, {median / cold:.3f}; 95% {slow * 1000:.1f}, {slow / cold:.3f}"
            )
        if classpath := os.environ.get("VASSAL_CLASSPATH"):
            plain, plugged = openings(MODULE, classpath, scratch)
            print(f"A module opens in {plain:.2f} s, and with the plugin in {plugged:.2f} s: {plugged / plain:.3f}.")


if __name__ == "__main__":
    main()

"""Plays a folder's cases in one launch of VASSAL."""

import copy
import json
import os
import subprocess
import tempfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .buildfile import Module
from .script import Case, Script

PROBE = Path(__file__).parents[1] / "engine" / "EngineProbe.java"


@dataclass
class Suite:
    module: Module | Path  # one to write, or one that exists
    table: Callable[[Any, bool], Script]
    habits: object
    cases: Sequence[Case]

    def tell(self, case: Case, misplay: bool = False) -> Script:
        script = self.table(copy.deepcopy(self.habits), misplay)
        case.play(script)
        return script


def actions(suite: Suite, case: Case, folder: Path, start: Path) -> Iterator[str]:
    """Every log of a case begins from one save, so that its pieces have the same ids in all of them."""
    script = suite.tell(case)

    def log(suffix: str, moves: list[str]) -> list[str]:
        return [f"load | {start}", f"log | {folder / case.name}{suffix}", *script.declared, *moves, "endlog"]

    yield from ("new", *script.setup, f"save | {start}", *log(".vlog", []))
    if script.moves:
        yield from (*log(".played.vlog", script.moves), f"dump | {folder / case.name}.after.json")
    if "misplay_is" in case.facts:
        yield from log(".misplayed.vlog", suite.tell(case, misplay=True).moves)


def record(suite: Suite, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    module = suite.module
    if isinstance(module, Module):
        module.write(folder / "module.vmod")
        module = folder / "module.vmod"
    with tempfile.TemporaryDirectory() as home:
        lines = [line for case in suite.cases for line in actions(suite, case, folder, Path(home, "start.vsav"))]
        java = ["java", f"-Duser.home={home}", "-cp", os.environ["VASSAL_CLASSPATH"], str(PROBE), str(module)]
        run = subprocess.run(
            ["xvfb-run", "-a", *java], input="\n".join(lines), capture_output=True, encoding="utf-8", check=False
        )
    # VASSAL only warns of a trait that it cannot read or a place that it cannot find.
    if run.returncode or "Bad Data" in run.stdout + run.stderr:
        raise SystemExit(f"{folder.name}: the probe failed\n{run.stdout[-2000:]}{run.stderr[-4000:]}")
    facts = {case.name: case.facts for case in suite.cases}
    (folder / "cases.json").write_text(json.dumps(facts, indent=1, ensure_ascii=False) + "\n", encoding="utf-8")

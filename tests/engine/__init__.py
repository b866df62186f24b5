"""Drives a real VASSAL, where VASSAL_CLASSPATH names one."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest

CLASSPATH = os.environ.get("VASSAL_CLASSPATH")
needs_engine = pytest.mark.skipif(not CLASSPATH, reason="VASSAL_CLASSPATH is not set")


def play(module, *lines, home=None, may_ask=False, path=None):
    """Runs the probe's actions, each a tuple of words. Fails on an error, and on a dialog unless `may_ask`.

    VASSAL takes its settings, and so the plugin, from `home`, and runs with `path` as its PATH. Gives the dialogs.
    """
    script = "".join(" | ".join(map(str, line)) + "\n" for line in lines)
    screen = ["xvfb-run", "-a", "-s", "-screen 0 1400x900x24"] if shutil.which("xvfb-run") else []
    with tempfile.TemporaryDirectory() as empty:
        probe = Path(__file__).with_name("EngineProbe.java")
        java = ["java"] if path is None else ["env", f"PATH={path}", shutil.which("java")]
        command = [*screen, *java, f"-Duser.home={home or empty}", "-cp", CLASSPATH, probe, module]
        result = subprocess.run(command, input=script, capture_output=True, encoding="utf-8", timeout=600)
    assert result.returncode in (0, 3 * may_ask), (result.stdout + result.stderr)[-3000:]
    return {line.replace(str(home or empty), "~") for line in result.stderr.splitlines() if line.startswith("DIALOG ")}

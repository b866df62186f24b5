"""Drives a real VASSAL, where VASSAL_CLASSPATH names one."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest

CLASSPATH = os.environ.get("VASSAL_CLASSPATH")
needs_engine = pytest.mark.skipif(not CLASSPATH, reason="VASSAL_CLASSPATH is not set")


def play(module, *lines):
    """Runs the probe's actions, each a tuple of words. Fails on an error, and on any dialog."""
    script = "".join(" | ".join(map(str, line)) + "\n" for line in lines)
    screen = ["xvfb-run", "-a"] if shutil.which("xvfb-run") else []
    with tempfile.TemporaryDirectory() as home:
        probe = Path(__file__).with_name("EngineProbe.java")
        command = [*screen, "java", f"-Duser.home={home}", "-cp", CLASSPATH, probe, module]
        result = subprocess.run(command, input=script, capture_output=True, encoding="utf-8", timeout=600)
    assert result.returncode == 0, (result.stdout + result.stderr)[-3000:]

"""Builds the program for this system, tries it, and zips it: python packaging/build.py"""

import os
import platform
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
FOLDER = ROOT / "dist" / "vassal-bridge"
_SYSTEMS = {"win32": "windows", "darwin": "macos"}


def try_program() -> None:
    """With no Python to be found, and away from the user's own settings."""
    with tempfile.TemporaryDirectory() as home:
        places = dict.fromkeys(("HOME", "USERPROFILE", "APPDATA", "VASSAL_BRIDGE_HOME"), home)
        for command in ("--version", "demo demo", "report demo/engage.vlog -o game.html", "plugin install"):
            words = [str(FOLDER / "vassal-bridge"), *command.split()]
            subprocess.run(words, cwd=home, env=os.environ | places | {"PATH": ""}, capture_output=True, check=True)


def zip_program() -> Path:
    system = _SYSTEMS.get(sys.platform, sys.platform)
    path = FOLDER.with_name(f"vassal-bridge-{system}-{platform.machine().lower()}.zip")
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for file in sorted(FOLDER.rglob("*")):
            name = file.relative_to(FOLDER.parent).as_posix()
            if file.is_symlink():  # As a link, or each library would be there twice.
                link = zipfile.ZipInfo(name)
                link.external_attr = file.lstat().st_mode << 16
                archive.writestr(link, str(file.readlink()))
            else:
                archive.write(file, name)
    return path


if __name__ == "__main__":
    spec = ROOT / "packaging" / "vassal-bridge.spec"
    subprocess.run([sys.executable, "-m", "PyInstaller", "--noconfirm", "--log-level=WARN", spec], cwd=ROOT, check=True)
    try_program()
    print(zip_program())

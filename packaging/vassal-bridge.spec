"""Builds dist/vassal-bridge/, with the licences of what it holds. `python packaging/build.py` also zips it."""

import subprocess
import sys
import tomllib
from pathlib import Path

from PyInstaller.utils.hooks import copy_metadata

sys.path.insert(0, SPECPATH)
from licences import write_licences

ROOT = Path(SPECPATH).parent
files = [
    path.relative_to(ROOT)
    for package in ("bridge", "parsers")
    for path in sorted((ROOT / package).rglob("*.*"))
    if not {"__pycache__", "java"} & {*path.relative_to(ROOT).parts}
]
wheel = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["hatch"]["build"]["targets"]["wheel"]
data = {**{path: path for path in files if path.suffix != ".py"}, **wheel["force-include"]}

analysis = Analysis(
    [str(ROOT / "packaging" / "program.py")],
    pathex=[str(ROOT)],
    datas=[(str(ROOT / source), str(Path(target).parent)) for source, target in data.items()]
    + copy_metadata("vassal-bridge"),
    # Commands and games are imported by name.
    hiddenimports=[
        ".".join(path.with_suffix("").parts).removesuffix(".__init__")
        for path in files
        if path.suffix == ".py" and path.stem not in ("__main__", "build")
    ],
    # What our libraries use if it is there, and we do not need.
    excludes=[
        *("tkinter", "readline", "curses", "sqlite3", "unittest", "pydoc_data", "setuptools", "pkg_resources"),
        *("numpy", "mypy", "hypothesis", "pytest", "IPython", "yaml", "PIL._avif", "PIL.ImageQt", "PIL.ImageTk"),
        *("bs4", "cssselect", "lxml.html", "lxml.objectify", "lxml.isoschematron"),
    ],
)
program = EXE(
    PYZ(analysis.pure),
    analysis.scripts,
    exclude_binaries=True,
    name="vassal-bridge",
    # Commands need a console. Java gives its children none, and a double-click puts it out of the way.
    hide_console="minimize-early" if sys.platform == "win32" else None,
    upx=False,
)
COLLECT(program, analysis.binaries, analysis.datas, name="vassal-bridge", upx=False)
folder = Path(DISTPATH, "vassal-bridge")
if sys.platform == "linux":  # Python's own files alone, since stripping breaks the libraries that wheels bring.
    own = [*folder.glob("_internal/libpython*"), *folder.glob("_internal/**/lib-dynload/*.so")]
    subprocess.run(["strip", "--strip-debug", *own], check=True)
write_licences(
    folder / "licences",
    [Path(source) for _, source, _ in (*analysis.pure, *analysis.binaries) if source and Path(source).is_file()],
)

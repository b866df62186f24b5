"""Gathers the licences of what the packaged program holds."""

import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from importlib.metadata import distributions
from pathlib import Path

_LICENCE = re.compile(r"(?i)licen[cs]e|copying|notice|authors")


def write_licences(folder: Path, held: list[Path]) -> None:
    """`held` are the files that went into the program."""
    files = {path.resolve() for path in held}
    ours = ("vassal-bridge", Path(__file__).parents[1] / "LICENSE")
    for owner, licence in (ours, *_of_python(), *_of_packages(files), *_of_system_libraries(files)):
        (folder / owner).mkdir(parents=True, exist_ok=True)
        with (folder / owner / licence.name).open("ab") as out:  # A package may have several of one name.
            out.write(licence.read_bytes())


def _of_python() -> Iterator[tuple[str, Path]]:
    places = (Path(sys.base_prefix), Path(sysconfig.get_path("stdlib")))
    if not (found := [path for place in places for path in place.glob("LICENSE*")]):
        raise SystemExit("This Python has no licence file, so the program cannot be passed on; build with another.")
    yield from (("Python", path) for path in found)


def _of_packages(held: set[Path]) -> Iterator[tuple[str, Path]]:
    for package in distributions():
        files = {file: Path(str(file.locate())).resolve() for file in package.files or ()}
        if package.name != "vassal-bridge" and (package.name.lower() == "pyinstaller" or held & {*files.values()}):
            licences = [
                path for file, path in files.items() if ".dist-info" in str(file) and _LICENCE.search(str(file))
            ]
            if not licences:
                raise SystemExit(f"{package.name} came without its licence; install another release of it.")
            yield from ((package.name, path) for path in licences)


def _of_system_libraries(held: set[Path]) -> Iterator[tuple[str, Path]]:
    """On Windows and macOS, Python's own licence covers the libraries that it brings."""
    for library in held if shutil.which("dpkg-query") else ():
        if ".so" in library.suffixes and library.is_relative_to("/usr/lib"):
            found = subprocess.run(["dpkg-query", "-S", f"*/{library.name}"], capture_output=True, text=True)
            package = found.stdout.partition(":")[0]
            if (licence := Path("/usr/share/doc", package, "copyright")).is_file():
                yield package, licence

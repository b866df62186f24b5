"""Builds the plugin from `java/`, with a JDK of 11 or later: python -m bridge.plugin.build"""

import hashlib
import re
import subprocess
import tempfile
import zipfile
from pathlib import Path

from bridge.local.plugin import BUILT, DIGEST

SOURCE = Path(__file__).with_name("java")
_ENTRIES = {
    "extensiondata": '<data version="1"><version>1</version><extra1/><extra2/><VassalVersion>3.7.0</VassalVersion>'
    "<description>The referee of vassal-bridge</description><universal>true</universal></data>",
    "buildFile.xml": '<VASSAL.build.module.ModuleExtension anyModule="true" version="1" vassalVersion="3.7.0">'
    '<VASSAL.build.module.ExtensionElement target=""><vassalbridge.RefereePlugin/>'
    "</VASSAL.build.module.ExtensionElement></VASSAL.build.module.ModuleExtension>",
}
_TYPE = re.compile(r"(?ms)^((?:abstract )?class|interface) ([\w.]+)\.(\w+)( .*?\})$(?=\n\n|\n\Z)")


def source_digest() -> str:
    texts = (
        *_ENTRIES.values(),
        *(path.read_text("utf-8") for path in sorted(SOURCE.iterdir(), key=lambda path: path.name)),
    )
    return hashlib.sha256("\0".join(texts).encode()).hexdigest()


def classes(folder: Path, classpath: str | None = None) -> dict[str, bytes]:
    """Compiled in `folder`, against VASSAL's own classes or else our declarations of them."""
    sources = sorted(SOURCE.glob("*.java"))
    against = ["-cp", classpath] if classpath else _declare(folder)
    options = ("--release", "11", "-encoding", "UTF-8", "-proc:none", "-d", folder)
    subprocess.run(["javac", *options, *against, *sources], check=True)
    return {f"vassalbridge/{path.name}": path.read_bytes() for path in sorted(folder.glob("vassalbridge/*.class"))}


def _declare(folder: Path) -> list[str]:
    types, files = _TYPE.findall((SOURCE / "declarations.txt").read_text("utf-8")), []
    imports = "".join(f"import {package}.{name};" for _, package, name, _ in types)
    for sort, package, name, body in types:
        if sort != "interface":
            body = re.sub(r"(?m)^  (?!public|protected)", "  public native ", body)
        files.append(folder / f"{name}.java")
        files[-1].write_text(f"package {package}; {imports}\npublic {sort} {name}{body}", "utf-8")
    return list(map(str, files))


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        entries: dict[str, str | bytes] = {**_ENTRIES, DIGEST: source_digest(), **classes(Path(folder))}
    with zipfile.ZipFile(BUILT, "w") as archive:
        for name, content in entries.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)


if __name__ == "__main__":
    main()

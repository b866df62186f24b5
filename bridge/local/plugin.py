"""Puts the plugin among VASSAL's settings, with how to start this Python."""

import io
import json
import sys
import zipfile
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from bridge.local.settings import is_packaged
from bridge.local.writer import write_atomically
from parsers import FileError
from parsers.installed import settings_folder

_PACKAGE = Path(__file__).resolve().parents[1]
BUILT = _PACKAGE / "plugin" / "referee.vmdx"
DIGEST = "source.sha256"
_SETUP = "vassal-bridge.properties"
_PLAY_ON = "Your game and your log are safe, and you can play on by hand."
REINSTALL = "Close VASSAL and start vassal-bridge, which will install the plugin again."
_WORDS = {
    "title": "Referee",
    "starting": "The referee is starting…",
    "restart": "Start the referee again",
    "missing": f"vassal-bridge is no longer where it was when the plugin was installed. {REINSTALL} {_PLAY_ON}",
    "stopped": f"The referee has stopped. Start it again. If it keeps stopping: {REINSTALL} {_PLAY_ON}",
    "nonsense": f"The referee's answer made no sense. Start it again. If that does not help: {REINSTALL} {_PLAY_ON}",
    "slow": f"The referee is taking long to answer. Wait for it, or start it again. {_PLAY_ON}",
}
"""What the panel says where Python cannot."""


class Status(NamedTuple):
    is_installed: bool
    is_ready: bool
    text: str
    program: Path | None = None


def installed_path() -> Path:
    return settings_folder() / "plugins" / "vassal-bridge.vmdx"


def install(command: list[str] | None = None) -> Path:
    """`command` starts the referee, and is by default this Python."""
    values = {f"command.{index}": word for index, word in enumerate(command or _own_command())}
    # Python looks for packages where it starts, so that must not be a folder of VASSAL's choosing.
    values |= {"folder": str(_PACKAGE.parent), **_WORDS}
    content = io.BytesIO(BUILT.read_bytes())
    with zipfile.ZipFile(content, "a") as archive:  # JSON's escapes are also those of Java's properties.
        archive.writestr(_SETUP, "".join(f"{key}={json.dumps(value)[1:-1]}\n" for key, value in values.items()))
    try:
        write_atomically(installed_path(), content.getvalue())
    except FileError as error:
        raise _locked("written", str(error.__context__)) from None
    return installed_path()


def mend() -> None:
    """After the program was moved or replaced. Where that fails, `status` goes on saying what to do."""
    found = status()
    is_another_copy = is_packaged() and found.program != Path(sys.executable)
    if found.is_installed and (is_another_copy or not found.is_ready):
        with suppress(FileError):
            install()


def uninstall() -> bool:
    """False if it was not installed."""
    try:
        installed_path().unlink()
    except (FileNotFoundError, NotADirectoryError):
        return False
    except OSError as error:
        raise _locked("removed", error.strerror) from None
    return True


def status() -> Status:
    path = installed_path()
    if not path.exists():
        return Status(False, False, "The plugin is not installed.")
    try:
        with zipfile.ZipFile(path) as archive, zipfile.ZipFile(BUILT) as built:
            is_current = archive.read(DIGEST) == built.read(DIGEST)
            pairs = (line.partition("=") for line in archive.read(_SETUP).decode().splitlines())
            setup = {key: json.loads(f'"{value}"') for key, _, value in pairs}
        program, folder = Path(setup["command.0"]), Path(setup["folder"])
    except (OSError, KeyError, ValueError, zipfile.BadZipFile):
        return Status(True, False, f"The plugin in {path} is damaged; install it again.")
    if not (program.exists() and folder.exists()):
        return Status(True, False, f"The plugin in {path} starts {program}, which is gone; install it again.")
    if not is_current:
        return Status(True, False, f"The plugin in {path} is of another release; install it again.")
    return Status(True, True, f"The plugin is installed in {path}, and starts {program}.", program)


def _own_command() -> list[str]:
    return [sys.executable, *([] if is_packaged() else ["-m", "bridge"]), "plugin", "serve"]


def _locked(verb: str, why: str | None) -> FileError:
    return FileError(f"{installed_path()} cannot be {verb} ({why}); close VASSAL, and try again.")

"""One page at a time: a second start finds the first."""

import json
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from urllib.parse import urlsplit

from filelock import FileLock, Timeout

from bridge.local.settings import settings_folder
from bridge.local.writer import write_atomically
from bridge.page.server import HOST
from bridge.text.errors import UsageError
from parsers import FileError

_PATIENCE_SECONDS = 30


@contextmanager
def first_start() -> Iterator[str | None]:
    """Gives the address of the page that runs; or None, and keeps later starts out. Another copy is asked to quit."""
    lock, address = FileLock(settings_folder() / "running.lock"), None
    give_up = time.monotonic() + _PATIENCE_SECONDS
    while not (_acquired(lock) or (address := _running())):
        if time.monotonic() > give_up:
            raise UsageError("vassal-bridge is running already, and does not answer; close its window and start again.")
        time.sleep(0.2)
    try:
        yield address
    finally:
        if lock.is_locked:
            with suppress(OSError):
                _note().unlink()
            lock.release()


def announce(address: str) -> None:
    with suppress(FileError):
        note = {"format": 1, "address": address, "program": _program()}
        write_atomically(_note(), json.dumps(note).encode(), is_private=True)


def _acquired(lock: FileLock) -> bool:
    try:
        lock.acquire(blocking=False)
    except Timeout:
        return False
    except (OSError, NotImplementedError):
        pass  # Where nothing can be locked, two pages are better than none.
    return True


def _running() -> str | None:
    with suppress(OSError, ValueError, KeyError, TypeError, HTTPException):
        note = json.loads(_note().read_bytes())
        port, path = urlsplit(note["address"]).port, urlsplit(note["address"]).path
        method, route = ("GET", "version") if note["program"] == _program() else ("POST", "quit")
        with closing(HTTPConnection(HOST, port, timeout=5)) as page:
            page.request(method, path + route, headers={"Origin": f"http://{HOST}:{port}"})
            return f"http://{HOST}:{port}{path}" if (page.getresponse().status, method) == (200, "GET") else None
    return None


def _note() -> Path:
    return settings_folder() / "running.json"


def _program() -> str:
    """Another copy, or a newer one in the same place, gives another."""
    return f"{sys.executable} {Path(sys.executable).stat().st_mtime_ns}"

"""Finds the file that a running VASSAL has opened, and the logs before it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from bridge.events.facts import fingerprint, meaning_of
from bridge.local.logs import gather
from bridge.local.reviews import Setup, catch_up
from bridge.local.settings import load_settings
from bridge.review.review import Review
from parsers import FileError, Log, read_log


def find_opened(live: Log, review: Review, near: Sequence[Path], steps: int) -> Log | None:
    """VASSAL tells only its name, that of `live`. `near` has files and folders that it has used, the latest last."""
    starts_at = fingerprint(meaning_of(live.saved_position(review.module)).items())
    for path in _candidates(live.path.name, near, is_log=bool(steps)):
        with suppress(FileError):
            file = Setup().events(path, review)
            is_as_long = max((step.number for step in file.steps), default=0) == steps
            # The engine mends an old file as it opens, so its position may differ a little.
            if is_as_long and (file.starts_at == starts_at or (steps and path.name == live.path.name)):
                return read_log(path)
    return None


def game_until(opened: Log, review: Review, near: Sequence[Path]) -> Review:
    """An opponent's log often lies in Downloads, and the earlier ones elsewhere."""
    catch_up(
        review, opened, Setup(), also=[path for path in (*near, *_watched()) if path.is_file() or path in _watched()]
    )
    return review.until(opened.path)


def _candidates(name: str, near: Sequence[Path], *, is_log: bool) -> Iterator[Path]:
    folders = [path for path in (*near, *_watched()) if path.is_dir()]
    yield from (path for path in reversed(near) if path.name == name and path.is_file())
    yield from (folder / name for folder in folders if (folder / name).is_file())
    with suppress(FileError):
        yield from gather(folders if is_log else [])


def _watched() -> list[Path]:
    return [Path(folder) for folder in [load_settings().folder] if folder]

"""Where overlays go, and writing them."""

import re
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from bridge.local.settings import overlay_folder
from bridge.local.writer import refuse_inputs, write_atomically
from bridge.review.resolution import Resolution
from bridge.show.overlay import overlay
from bridge.text.errors import UsageError
from parsers import FileError, Log, read_log
from parsers.writer import is_ours

_OTHER_CHOICES = "other choices"


def write_overlay(resolution: Resolution, path: Path, *, short: bool = False) -> Resolution:
    refuse_inputs(
        path,
        [resolution.referee.binding.module.path, resolution.log.path, *(p.file.path for p in resolution.review.parts)],
    )
    if (made := overlay(resolution, short=short)) is None:
        return resolution
    write_atomically(path, made.content)
    return replace(resolution, overlay=path, by_hand=made.by_hand)


def write_alternatives(resolution: Resolution, *, short: bool = False) -> Resolution:
    """One, in a folder beside the overlay, for each alternative that is the attacker's to choose."""
    written, main, pending = {}, resolution.overlay, resolution.pending
    for index, ruling in enumerate(pending):
        for alternative in (outcome for outcome in ruling.alternatives if outcome.chooser == "attacker"):
            if main and (made := overlay(resolution.choosing(ruling, alternative), short=short)):
                name = file_words(f"{index + 1} " * (len(pending) > 1) + alternative.name.replace(";", ","))
                path = main.parent / _OTHER_CHOICES / main.with_stem(f"{main.stem} ({name})").name
                path = written[index, alternative.name] = _unclaimed(path)
                write_atomically(path, made.content)
    return replace(resolution, alternative_overlays=written)


def file_words(text: str) -> str:
    return re.sub(r"[^\w ,-]+", "", text)


def default_path(log: Log, folder: Path | None = None, kind: str = "overlay") -> Path:
    """Logs of two games often share a name, so their overlays go to folders named as theirs are."""
    folder = folder or overlay_folder() / (log.path.resolve().parent.name or "game")
    stem = log.path.stem if log.path.suffix.lower() == ".vlog" else log.path.name
    return _unclaimed(folder / f"{stem}.{kind}.vlog")


def _unclaimed(path: Path) -> Path:
    """We replace only what we wrote; a player may have saved their own log under this name."""
    for count in range(1, 1000):
        candidate = path if count == 1 else path.with_stem(f"{path.stem} {count}")
        with suppress(FileError):
            if not candidate.exists() or is_ours(read_log(candidate)):
                return candidate
    raise UsageError(f"{path} and its like are taken; choose another place with -o.")

"""Where overlays go, and writing them."""

import re
from dataclasses import replace
from pathlib import Path

from bridge.local.claims import as_overlay_of, claimed, first_free, refuse_inputs
from bridge.local.settings import overlay_folder
from bridge.local.writer import write_atomically
from bridge.review.resolution import Resolution
from bridge.show.overlay import overlay
from parsers import Log

_OTHER_CHOICES = "other choices"


def write_overlay(
    resolution: Resolution, out: Path | None, *, short: bool = False, is_folder: bool = False
) -> Resolution:
    """`out` is the file, or a folder to choose a name in."""
    if (made := overlay(resolution, short=short)) is None:
        return resolution
    log, claim = resolution.log, as_overlay_of(resolution.log)
    if out is None or is_folder:
        path = first_free(default_path(log, out), claim)
    else:
        refuse_inputs(out, [part.file.path for part in resolution.review.parts])
        path = claimed(out, claim, f"our overlay of {log.path.name}")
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
                path = written[index, alternative.name] = first_free(path, as_overlay_of(resolution.log))
                write_atomically(path, made.content)
    return replace(resolution, alternative_overlays=written)


def file_words(text: str) -> str:
    return re.sub(r"[^\w ,-]+", "", text)


def default_path(log: Log, folder: Path | None = None, kind: str = "overlay") -> Path:
    """Logs of two games often share a name, so their overlays go to folders named as theirs are."""
    folder = folder or overlay_folder() / (log.path.resolve().parent.name or "game")
    stem = log.path.stem if log.path.suffix.lower() == ".vlog" else log.path.name
    return folder / f"{stem}.{kind}.vlog"

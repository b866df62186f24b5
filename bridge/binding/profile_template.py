"""A commented profile to fill in."""

import textwrap
from collections.abc import Iterable, Iterator

import tomlkit

from bridge.binding.binding import Binding
from bridge.binding.profile import FORMAT, SECTIONS
from bridge.binding.summary import Summary, summarize
from parsers import Module
from parsers.printing import printable

_ABOUT = {
    "pieces": "A piece, by its name, image, palette entry or a layer's level, and what it is.",
    "places": "A zone, region, deck or map window, and what it is.",
    "tracks": "A global property, and the track that it holds.",
    "dice": "A dice button, and its colour.",
    "sides": "A side that players join, and its side in the game.",
}


def profile_text(module: Module, binding: Binding | None) -> str:
    """What the binding's profile says stays in force; all that was worked out is a comment."""
    lines = _lines(binding, summarize(binding)) if binding else (f"format = {FORMAT}", _entry("module", module.name))
    return "\n".join(lines) + "\n"


def _lines(binding: Binding, summary: Summary) -> Iterator[str]:
    yield from _comment(
        "A profile for vassal-bridge. Lines that begin with # do nothing: "
        "to correct one, remove its # and change what is right of the =."
    )
    yield from (f"format = {FORMAT}", _entry("game", binding.vocabulary.title), _entry("module", binding.module.name))
    for lack in summary.lacks:
        yield from _comment(f"Lacking: {lack}.")
    for section in SECTIONS:
        if section == "tracks" and not binding.vocabulary.tracks:
            continue
        given = binding.profile.names.get(section, {})
        unmatched = {"pieces": list(summary.unmatched_pieces), "places": summary.unmatched_zones}.get(section, [])
        yield from (
            "",
            f"[{section}]",
            *_comment(f"{_ABOUT[section]} Choose from: {', '.join(summary.choices[section])}."),
        )
        yield from (_entry(name, meaning) for name, meaning in given.items())
        for title, entries in (
            ("Not recognised", [(name, "") for name in unmatched]),
            ("Guessed", [(match.name, match.meaning) for match in summary.guessed if match.section == section]),
            ("Matched", [(match.name, match.meaning) for match in summary.matched if match.section == section]),
        ):
            lines = [f"# {_entry(name, meaning)}" for name, meaning in entries if name not in given]
            yield from (f"# {title}:", *lines) if lines else ()
    yield from _terrain(binding, summary)
    for board, drawn in binding.profile.outlines.items():
        yield from ("", f"[outlines.{_key(board)}]", *(_entry(name, [*map(list, ps)]) for name, ps in drawn.items()))


def _terrain(binding: Binding, summary: Summary) -> Iterator[str]:
    if summary.boards:
        yield ""
        yield from _comment(
            "Terrain, by each board's own hex names. "
            "A board with a table counts as known, and its other hexes as clear."
        )
    for board, lists in binding.profile.terrain.items():
        yield from ("", f"[terrain.{_key(board)}]", *(_entry(terrain, list(hexes)) for terrain, hexes in lists.items()))
    for board in (board for board in summary.boards if board not in binding.profile.terrain):
        kinds = [terrain.replace(" ", "_") for terrain in summary.choices["terrain"] if terrain != "clear"]
        yield from ("", f"# [terrain.{_key(board)}]", *(f"# {_entry(terrain, [])}" for terrain in kinds))


def _entry(name: str, value: str | list[str] | list[list[int]]) -> str:
    return f"{_key(name)} = {tomlkit.item(value).as_string()}"


def _key(name: str) -> str:
    return tomlkit.key(name).as_string()


def _comment(text: str) -> Iterable[str]:
    return textwrap.wrap(printable(text), 110, initial_indent="# ", subsequent_indent="# ")

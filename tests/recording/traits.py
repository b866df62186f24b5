"""Piece definitions as VASSAL's editor writes them. Shares no code with the parsers that it is used to test."""

from collections.abc import Sequence
from typing import NamedTuple


class Trait(NamedTuple):
    type: str
    state: str = ""


def join(separator: str, *tokens: object) -> str:
    return separator.join(str(token).replace(separator, "\\" + separator) for token in tokens)


def key(letter: str) -> str:
    """Ctrl and that letter or digit."""
    return f"{ord(letter)},130" if letter else ""


def piece(name: str = "", image: str = "", *traits: Trait) -> str:
    """Traits are given outermost first."""
    kind, state = join(";", "piece", "", "", image, name), "null;0;0;;0"
    for trait in reversed(traits):
        kind, state = join("\t", trait.type, kind), join("\t", trait.state, state)
    return join("/", "+", "null", kind, state)


def prototype(name: str) -> Trait:
    return Trait(join(";", "prototype", name))


def marker(**values: str) -> Trait:
    return Trait(join(";", "mark", ",".join(values)), ",".join(values.values()))


def delete(menu: str = "Delete") -> Trait:
    return Trait(join(";", "delete", menu, key("D"), ""))


def scenery() -> Trait:
    """Does Not Stack: moved only when selected with Shift."""
    return Trait("immob;i;I;R;")


def layer(
    name: str,
    levels: Sequence[tuple[str, str]],
    *,
    step: tuple[str, str] = ("", ""),
    toggle: tuple[str, str] = ("", ""),
    reset: tuple[str, str] = ("", ""),
    level: int = 1,
    offset: tuple[int, int] = (0, 0),
    follows: str = "",
) -> Trait:
    """Levels are (image, name), commands are (menu text, key). A layer with a toggle is off at a negative level."""
    images, names = (join(",", *column) for column in zip(*levels, strict=True))
    commands = (toggle[0], 128, "", step[0], 128, "", "", 128, "", reset[0], key(reset[1]), 1, "false")
    following = ("true" if follows else "false", follows, 0 if follows else 1)
    keys = (1, "false" if toggle[0] else "true", key(toggle[1]), key(step[1]), "", "", "1.0")
    fields = (*commands, *offset, images, names, "true", name, "", "", *following, *keys)
    return Trait(join(";", "emb2", *fields), str(level))


def palette_path(window: str, tab: str, entry: str) -> str:
    widget = "VASSAL.build.widget"
    steps = (f"{widget}.TabWidget:{window}", f"{widget}.ListWidget:{tab}", f"{widget}.PieceSlot:{entry}")
    return "/".join((f"VASSAL.build.module.PieceWindow:{window}", *steps))


def place_marker(
    menu: str, letter: str, what: str, gpid: int, offset: tuple[int, int] = (0, 0), kind: str = "placemark", then=""
) -> Trait:
    """`what` is a whole piece, or the path of a palette entry. `then` is a letter for the new piece."""
    after = then and key(then)
    return Trait(join(";", kind, menu, key(letter), what, "null", *offset, "false", after, "", gpid, 0, "false"))


def replace(menu: str, letter: str, what: str, gpid: int) -> Trait:
    return place_marker(menu, letter, what, gpid, kind="replace")


def send_to(menu: str, map_name: str, x: int, y: int) -> Trait:
    fields = (menu, key("R"), map_name, "", x, y, "", "", 0, 0, 0, 0, "", "L", "", "", "", "")
    return Trait(join(";", "sendto", *fields), ";;")


def return_to_deck(menu: str, deck: str) -> Trait:
    return Trait(join(";", "return", menu, key("R"), "", "Select destination", "", 2, "false", deck))


def mask(image: str) -> Trait:
    return Trait(join(";", "obs", key("F"), image, "Flip", "B", "?", "side:", "Peek", "", "false"), "null;")


def mat(name: str) -> Trait:
    return Trait(join(";", "mat", name, ""), "0")


def cargo() -> Trait:
    return Trait("matPiece;;true;0;0;;", "noMat")


def trigger(menu: str, letter: str, *sent: str, when: str = "") -> Trait:
    """`sent` are letters."""
    return Trait(join(";", "macro", "", menu, key(letter), when, "", join(",", *map(key, sent)), "false"))


def changing(name: str, value: object, *ways: tuple[str, str, str], top: int = 100, kind: str = "PROP") -> Trait:
    """A property with no menu. Each way is a letter, P to set or I to add, and the value."""
    commands = join(",", *(join(":", "", key(letter), join(",", how, by)) for letter, how, by in ways))
    return Trait(join(";", kind, name, f"true,0,{top},false", commands), str(value))


def report(letter: str, text: str) -> Trait:
    return Trait(join(";", "report", join(",", key(letter)), text, "", "", ""), "-1")

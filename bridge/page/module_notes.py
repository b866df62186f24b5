"""A small file that a player can send us when their module binds badly: its structure, and our guesses."""

import io
import json
import re
import zipfile
from copy import deepcopy
from dataclasses import asdict

from lxml import etree

from bridge.binding.binding import Binding
from bridge.binding.pieces.structure import images
from bridge.binding.summary import summarize
from parsers import Module
from parsers.archive import kind
from parsers.commands import AddPiece, decode
from parsers.passwords import owners
from parsers.piece import Piece

FORMAT = 1
_PROSE = ("Documentation", "ChartWindow", "HtmlChart", "NotesWindow", "GamePieceImageDefinitions")


def module_notes(module: Module, binding: Binding | None) -> bytes:
    """No image, chart or help text goes in; only the images' sizes, which binding goes by."""
    named = [image for slot in module.catalogue.slots for image in images(slot.piece)]
    named += [board.image for board in module.boards]
    module.images.measure(named)
    notes: dict[str, object] = {"format": FORMAT, "images": {name: module.images.size(name) for name in named}}
    if binding:
        summary = summarize(binding)
        notes |= {"game": binding.vocabulary.title, "profile": binding.profile.names, "lacks": summary.lacks}
        notes |= {"matched": list(map(asdict, summary.matched)), "guessed": list(map(asdict, summary.guessed))}
        notes |= {"unknown": [*summary.unmatched_pieces, *summary.unmatched_zones]}
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("notes.json", json.dumps(notes, indent=1))
        archive.writestr("structure.xml", _structure(module))
    return out.getvalue()


def _structure(module: Module) -> bytes:
    """A piece that its author left masked holds the author's password."""
    root = deepcopy(module.root)
    defined = (decode(element.text or "") for element in module.components("PrototypeDefinition"))
    pieces = [Piece.loose(command.type, command.state) for command in defined if isinstance(command, AddPiece)]
    secret = {owner for piece in (*pieces, *(slot.piece for slot in module.catalogue.slots)) for owner in owners(piece)}
    # Each level of nesting puts backslashes before the separators in it.
    loose = (r"\\*".join(map(re.escape, word)) for word in sorted(secret - {*module.sides}, key=len, reverse=True))
    password = re.compile(rf"(?<!\w)(?:{'|'.join(loose) or '(?!)'})(?!\w)")
    for element in list(root.iter("*")):
        if kind(element) in _PROSE and (parent := element.getparent()) is not None:
            parent.remove(element)
        for key, value in element.items():
            if key == "description" or "password" in key.lower() or "base64," in value:
                del element.attrib[key]
        element.text = element.text and re.sub(r"base64,[\w+/=\\]+", "", password.sub("null", element.text))
    return etree.tostring(root, encoding="utf-8")

"""Small saves, logs and modules, built without the code under test."""

import io
import json
import lzma
import os
import zipfile
from pathlib import Path
from xml.sax.saxutils import quoteattr

import pytest
from PIL import Image

FIXTURES = Path(__file__).parents[2] / "fixtures"
CORPUS = Path(os.environ["VASSAL_CORPUS"]) if os.environ.get("VASSAL_CORPUS") else None
needs_corpus = pytest.mark.skipif(CORPUS is None, reason="VASSAL_CORPUS is not set")

_PACKAGES = {
    "": "GameModule",
    "module.": "Map PrivateMap PlayerHand PlayerRoster DiceButton SpecialDiceButton SpecialDie SpecialDieFace Chatter "
    "ModuleExtension ExtensionElement PieceWindow PrototypesContainer PrototypeDefinition BasicCommandEncoder",
    "module.folder.": "MapSubFolder DeckSubFolder",
    "module.properties.": "GlobalProperties GlobalProperty ZoneProperty GlobalTranslatableMessage",
    "module.map.": "BoardPicker DrawPile SetupStack StackMetrics LayeredPieceCollection HighlightLastMoved PieceMover",
    "module.map.boardPicker.": "Board",
    "module.map.boardPicker.board.": "HexGrid SquareGrid ZonedGrid RegionGrid Region",
    "module.map.boardPicker.board.mapgrid.": "Zone HexGridNumbering SquareGridNumbering",
    "widget.": "PieceSlot ListWidget",
}
TAGS = {name: f"VASSAL.build.{package}{name}" for package, names in _PACKAGES.items() for name in names.split()}


def xml(kind, /, *children, **attributes):
    values = {key: str(value).lower() if isinstance(value, bool) else str(value) for key, value in attributes.items()}
    listed = "".join(f" {key}={quoteattr(value)}" for key, value in values.items())
    return f"<{TAGS.get(kind, kind)}{listed}>{''.join(children)}</{TAGS.get(kind, kind)}>"


def zone(name, left, top, right, bottom, *children, **attributes):
    path = f"{left},{top};{right},{top};{right},{bottom};{left},{bottom}"
    return xml("Zone", *children, name=name, path=path, **{"locationFormat": "$name$", **attributes})


def board(*children, name="Board", width=1000, height=1000, **attributes):
    return xml("Board", *children, name=name, width=width, height=height, **attributes)


def game_map(*children, boards=None, name="Main", kind="Map", **attributes):
    return xml(kind, xml("BoardPicker", *(boards or [board()])), *children, mapName=name, **attributes)


def image(width, height, form="PNG", **options):
    out = io.BytesIO()
    Image.new("L", (width, height)).save(out, form, **options)
    return out.getvalue()


def zipped(entries, method=zipfile.ZIP_DEFLATED):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        for name, content in entries.items():
            archive.writestr(zipfile.ZipInfo(name), content, method)
    return out.getvalue()


def metadata(name, version):
    return (
        f'<data version="1"><version>{version}</version><VassalVersion>3.7.0</VassalVersion><name>{name}</name></data>'
    )


def write_module(path, *components, name="Game", version="1", images=None):
    root = xml("GameModule", xml("BasicCommandEncoder"), *components, name=name, version=version, VassalVersion="3.7.0")
    pictures = {f"images/{key}": content for key, content in (images or {}).items()}
    return write(path, zipped({"buildFile.xml": root, "moduledata": metadata(name, version), **pictures}))


def write_extension(path, additions, images=None):
    """`additions` are pairs of a target's path and a component."""
    elements = (xml("ExtensionElement", component, target=target) for target, component in additions)
    root = xml("ModuleExtension", *elements, module="Game", moduleVersion="1", anyModule=True, extensionId="ext")
    pictures = {f"images/{key}": content for key, content in (images or {}).items()}
    return write(path, zipped({"buildFile.xml": root, "extensiondata": metadata("Game", "1"), **pictures}))


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
    return path


def nest(tokens, separator):
    """Nests tokens level by level, as the engine does."""
    text = tokens[-1]
    for token in reversed(tokens[:-1]):
        text = sequence([token, text], separator)
    return text


def sequence(tokens, separator):
    escaped = [(token, token.replace(separator, "\\" + separator)) for token in tokens]
    return separator.join(f"'{new}'" if old[:1] == "\\" or old[:1] == old[-1:] == "'" else new for old, new in escaped)


def state(*states, at=(0, 0), on="Main"):
    return nest([*states, f"{on};{at[0]};{at[1]};;0"], "\t")


def piece(piece_id, name="Unit", *traits, at=(0, 0), on="Main"):
    """`traits` are pairs of a type and a state, outermost first."""
    piece_type = nest([*(trait for trait, _ in traits), f"piece;;;;{name}"], "\t")
    return sequence(["+", str(piece_id), piece_type, state(*(now for _, now in traits), at=at, on=on)], "/")


def stack(stack_id, *members, at=(0, 0), on="Main"):
    return f"+/{stack_id}/stack/" + ";".join(map(str, (on, *at, *members)))


def deck_state(*cards, at=(0, 0), on="Main", face_down=True):
    return f"{on};{at[0]};{at[1]};{str(face_down).lower()};{','.join(map(str, cards))}".rstrip(";")


def deck(deck_id, name, *cards, counts="", **where):
    spec = f"deck;true;0,0,0;40;40;Always;Always;true;true;true;;;;{name};;;;false;false;;;10;{counts};true"
    return f"+/{deck_id}/{spec}/{deck_state(*cards, **where)}"


def change(piece_id, new, old=None):
    return sequence(["D", str(piece_id), new, *filter(None, [old])], "/")


def move(piece_id, to, *, under="null", on="Main", password="", start=(0, 0), start_on="Main"):
    return f"M/{piece_id}/{on}/{to[0]}/{to[1]}/{under}/{start_on}/{start[0]}/{start[1]}/null/{password}"


def layer(name, *level_names, level=1, follows=""):
    images, names = ",".join(["none.png"] * len(level_names)), ",".join(level_names)
    spec = f"emb2;;2;;Up;2;;;2;;;;1;false;0;0;{images};{names};true;{name};;;{str(bool(follows)).lower()};{follows};1"
    return spec + ";1;true", str(level)


def label(text, name_format="$pieceName$ ($label$)"):
    return f"label;;;10;0,0,0;;t;0;c;0;b;c;{name_format};Dialog;0;0;", text


def mask(owner="null"):
    return "obs;70,130;;Mask;B;?;player:", f"{owner};"


def invisible(owner="null"):
    return "hide;73,130;Hide;;player:", owner


def undo(*commands):
    return ["UNDO\ttrue", *commands, "UNDO\tfalse"]


def game(position=(), steps=()):
    """The decoded bytes of a file. A step is a command or a list of them."""
    listed = [[step] if isinstance(step, str) else step for step in steps]
    logged = [nest([f"LOG\t{command}" for command in step], "\x1b").replace("\x1b", "\\\x1b") for step in listed]
    return "\x1b".join(["begin_save", *position, "end_save", *logged]).encode()


def obfuscated(data, form="!VCSK", key=0xA7):
    plain = lzma.compress(data, preset=0) if form == "!VOXZ" else data
    mixed = plain.translate(bytes(byte ^ key for byte in range(256)))
    return form.encode() + (b"%02x" % key + mixed.hex().encode() if form == "!VCSK" else bytes([key]) + mixed)


def write_log(path, position=(), steps=(), *, module=("Game", "1")):
    about = {"savedata": metadata(*module), "moduledata": metadata(*module)} if module else {}
    return write(path, zipped({"savedGame": obfuscated(game(position, steps)), **about}))


def disagreements(position, dump_path, keys=None):
    """Where a position differs from the engine probe's dump, as (id, key, ours, the engine's)."""
    dumped = {entry["id"]: entry for entry in json.loads(dump_path.read_text(encoding="utf-8"))["pieces"]}
    found = [(piece_id, "id", None, piece_id) for piece_id in dumped.keys() - position.pieces.keys()]
    for piece_id, held in position.pieces.items():
        if (entry := dumped.get(piece_id)) is None:
            found.append((piece_id, "id", piece_id, None))
            continue
        ours = {
            **{"map": held.map, "x": held.point[0], "y": held.point[1], "deck": held.deck},
            **{"hidden": position.is_hidden(held), "basic_name": held.basic_name},
            **{"zone": position.zone(held), "location": position.location(held)},
            "index": held.stack and (held.stack.members.index(held) if held in held.stack.members else -1),
            "name": entry["name"] if entry["hidden"] else position.name(held),
        }
        found += [(piece_id, key, ours[key], entry[key]) for key in keys or ours if ours[key] != entry[key]]
    return found

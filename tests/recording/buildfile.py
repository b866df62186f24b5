"""A module's build file, component by component, and the .vmod that holds it."""

import itertools
import re
import zipfile
from collections.abc import Iterable, Sequence
from pathlib import Path

from lxml import etree

from . import images
from .images import Outline, Point

Element = etree._Element
GRID = "module.map.boardPicker.board"
MAP_PARTS = (
    "ForwardToKeyBuffer Scroller ForwardToChatter MenuDisplayer MapCenterer StackExpander PieceMover KeyBufferer"
)


def add(parent: Element, tag: str, content: str | None = None, /, **attributes: object) -> Element:
    values = {name: str(value).lower() if isinstance(value, bool) else str(value) for name, value in attributes.items()}
    child = etree.SubElement(parent, f"VASSAL.build.{tag}", values)
    child.text = content
    return child


def zone(grid: Element, name: str, outline: Sequence[Point], shown: str = "$name$", inherit: bool = False) -> Element:
    path = ";".join(f"{x},{y}" for x, y in outline)
    return add(grid, f"{GRID}.mapgrid.Zone", name=name, path=path, locationFormat=shown, useParentGrid=inherit)


def regions(parent: Element, points: dict[str, Point]) -> None:
    grid = add(parent, f"{GRID}.RegionGrid", snapto=True, visible=False)
    for name, (x, y) in points.items():
        add(grid, f"{GRID}.Region", name=name, originx=x, originy=y)


def rectangle(x: int, y: int, width: int, height: int) -> list[Point]:
    return [(x, y), (x + width, y), (x + width, y + height), (x, y + height)]


class Module:
    def __init__(self, title: str, version: str, sides: Sequence[str], player_format: str = "$PlayerName$") -> None:
        self.root = etree.Element(
            "VASSAL.build.GameModule", name=title, version=version, VassalVersion="3.7.26", nextPieceSlotId="9000"
        )
        self.boards: dict[str, bytes] = {}
        self.gpids = itertools.count(1)
        for part in ("BasicCommandEncoder", "Documentation", "Chatter"):
            add(self.root, f"module.{part}")
        roster = add(self.root, "module.PlayerRoster", buttonText="Retire")
        for side in sides:
            etree.SubElement(roster, "entry").text = side
        options = {"autoReport": "Always", "chatterHTMLSupport": "Always", "playerIdFormat": player_format}
        add(self.root, "module.GlobalOptions", **options)
        self.properties = add(self.root, "module.properties.GlobalProperties")
        self.prototypes = add(self.root, "module.PrototypesContainer")
        self.tabs: dict[str, Element] = {}

    def prototype(self, name: str, definition: str) -> None:
        add(self.prototypes, "module.PrototypeDefinition", definition, name=name)

    def map(self, name: str, *, stacking: bool, padding: Point = (0, 0), layers: str = "") -> Element:
        moved = "$pieceName$ moves $previousLocation$ &rarr; $location$"
        formats = {"moveWithinFormat": moved, "moveToFormat": moved, "createFormat": "$pieceName$ placed in $location$"}
        edges = {"edgeWidth": padding[0], "edgeHeight": padding[1]}
        window = add(self.root, "module.Map", mapName=name, markMoved="Never", **edges, **formats)
        add(window, "module.map.BoardPicker")
        add(window, "module.map.StackMetrics", disabled=not stacking, exSepX=6, exSepY=18, unexSepX=2, unexSepY=4)
        for part in MAP_PARTS.split():
            add(window, f"module.map.{part}")
        if layers:
            add(window, "module.map.LayeredPieceCollection", property="Layer", layerOrder=layers)
        return window

    def board(self, window: Element, name: str, size: Point, outlines: Iterable[Outline]) -> Element:
        self.boards[f"{name}.png"] = images.board(size, outlines)
        return add(window[0], "module.map.boardPicker.Board", name=name, image=f"{name}.png")

    def slot(self, parent: Element, entry: str, definition: str, tag: str = "PieceSlot") -> str:
        """Returns the probe's name for the slot."""
        gpid = next(self.gpids)
        add(parent, f"widget.{tag}", definition, entryName=entry, gpid=gpid, width=24, height=24)
        return f"slot:{gpid}"

    def palette(self, tab: str, entry: str, definition: str) -> str:
        if not self.tabs:
            window = add(self.root, "module.PieceWindow", name="Pieces", text="Pieces", hidden=True)
            self.tabs[""] = add(window, "widget.TabWidget", entryName="Pieces")
        if tab not in self.tabs:
            self.tabs[tab] = add(self.tabs[""], "widget.ListWidget", entryName=tab)
        return self.slot(self.tabs[tab], entry, definition)

    def at_start(self, parent: Element, name: str, at: Point, definitions: Iterable[str]) -> list[str]:
        stack = add(parent, "module.map.SetupStack", name=name, x=at[0], y=at[1], useGridLocation=False)
        return [self.slot(stack, "", definition) for definition in definitions]

    def deck(self, parent: Element, name: str, at: Point, definitions: Iterable[str], down: bool = False) -> list[str]:
        options = {"faceDown": "Always" if down else "Never", "shuffle": "Never", "draw": True, "color": "0,0,0"}
        pile = add(parent, "module.map.DrawPile", name=name, x=at[0], y=at[1], width=24, height=24, **options)
        return [self.slot(pile, "", definition, "CardSlot") for definition in definitions]

    def plain_dice(self, name: str, report: str, **options: object) -> None:
        defaults = {"nDice": 1, "nSides": 6, "plus": 0, "prompt": False, "reportTotal": False}
        add(self.root, "module.DiceButton", name=name, text=name, reportFormat=report, **defaults | options)

    def symbolic_dice(self, name: str, report: str, faces: Sequence[tuple[str, str, int]], count: int = 1) -> None:
        """Faces are (image, text, value)."""
        shown = {"resultChatter": True, "resultButton": False, "resultWindow": False}
        button = add(self.root, "module.SpecialDiceButton", name=name, text=name, format=report, **shown)
        for _ in range(count):
            die = add(button, "module.SpecialDie", format="$result$")
            for icon, text, value in faces:
                add(die, "module.SpecialDieFace", icon=icon, text=text, value=value)

    def write(self, path: Path) -> None:
        build = etree.tostring(self.root, encoding="UTF-8", xml_declaration=True, pretty_print=True)
        data = etree.Element("data", version="1")
        for field in ("version", "VassalVersion", "name"):
            etree.SubElement(data, field).text = self.root.get(field)
        entries = {"buildFile.xml": build, "moduledata": etree.tostring(data, encoding="UTF-8", xml_declaration=True)}
        for name in sorted(set(re.findall(r'(?<=[;,"])[\w -]+\.png', build.decode()))):
            entries[f"images/{name}"] = self.boards.get(name) or images.counter(name)
        with zipfile.ZipFile(path, "w") as archive:
            for name, content in entries.items():
                # A fixed date, so that a module that has not changed keeps its bytes.
                archive.writestr(zipfile.ZipInfo(name, (2026, 1, 1, 0, 0, 0)), content, zipfile.ZIP_DEFLATED)

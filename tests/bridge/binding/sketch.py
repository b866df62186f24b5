"""A position and its log, written without VASSAL and without the binder."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from parsers import read_module
from parsers.container import pack
from tests.recording.buildfile import Module
from tests.recording.traits import Trait, join, piece


class Look(NamedTuple):
    """How an author shows one piece."""

    name: str = ""
    image: str = ""
    traits: tuple[Trait, ...] = ()
    entry: str = ""
    tab: str = "Pieces"

    @property
    def definition(self):
        return piece(self.name, self.image, *self.traits)

    def having(self, *traits):
        return self._replace(traits=(*traits, *self.traits))


@dataclass
class Thing:
    definition: str
    slot: str
    map: str = ""
    point: tuple[int, int] = (0, 0)
    deck: str | None = None


@dataclass
class Box:
    """A module, and the pieces that it has when a game begins."""

    module: Module
    start: list[tuple[object, Thing]] = field(default_factory=list)
    palette: dict[object, str] = field(default_factory=dict)
    decks: dict[str, tuple[str, tuple[int, int], bool]] = field(default_factory=dict)
    images: dict[str, bytes] = field(default_factory=dict)

    def offer(self, key, look):
        self.palette[key] = self.module.palette(look.tab, look.entry or look.name, look.definition)[5:]

    def lay(self, window, name, point, looks, deck=False, down=False):
        """`looks` are (key, look)."""
        definitions, map_name = [look.definition for _, look in looks], window.get("mapName")
        if deck:
            slots = self.module.deck(window, name, point, definitions, down)
        else:
            slots = self.module.at_start(window, name, point, definitions)
        for element, (_, look) in zip(window[-1], looks, strict=True):
            element.set("entryName", look.entry or look.name)
        point = (point[0] + int(window.get("edgeWidth")), point[1] + int(window.get("edgeHeight")))
        if deck:
            self.decks[name] = (map_name, point, down)
        for slot, (key, look) in zip(slots, looks, strict=True):
            self.start.append((key, Thing(look.definition, slot[5:], map_name, point, name if deck else None)))

    def write(self, path):
        self.module.boards |= self.images
        self.module.write(path)
        return path


class Sketch:
    def __init__(self, box, path):
        self.box, self.module = box, read_module(path)
        self.things = [Thing(**vars(thing)) for _, thing in box.start]
        self.spare = defaultdict(list)
        for (key, _), thing in zip(box.start, self.things, strict=True):
            self.spare[key].append(thing)
        self.values = dict(self.module.properties)

    def put(self, key, map_name, point, look=None):
        """From the pile or deck that has one, else from the palette."""
        thing = self.spare[key].pop() if self.spare[key] else Thing("", self.box.palette[key])
        self.things = [*(other for other in self.things if other is not thing), thing]
        thing.definition = look.definition if look else thing.definition
        thing.map, thing.point, thing.deck = map_name, point, None

    def write(self, path, sides, steps=()):
        """The first side is the one that speaks and rolls, as Ann."""
        # Without SETUP_STACK, VASSAL would set up a new game on top of this one.
        texts, held = ["begin_save", "SETUP_STACK\t"], defaultdict(list)
        for name, game_map in self.module.maps.items():
            only = f"{name}BoardPicker\t{next(iter(game_map.boards))}\t0\t0"
            texts.append(game_map.element.findtext("*/setup") or only)
        for number, thing in enumerate(self.things, 1000):
            made, _ = self.module.catalogue._make(thing.definition, thing.slot)
            made.own_map, made.own_point = thing.map, thing.point
            texts.append(join("/", "+", number, made.type, made.state))
            if thing.deck or (made.stacks and self.module.maps[thing.map].stacking):
                held[thing.deck or (thing.map, *thing.point)].append(str(number))
        for number, (name, (map_name, point, down)) in enumerate(self.box.decks.items()):
            kind = f"deck;true;0,0,0;24;24;{'Always' if down else 'Never'};Never;false;false;false;;;;{name}"
            state = join(";", map_name, *point, str(down).lower(), *filter(None, [",".join(held.pop(name, []))]))
            texts.append(join("/", "+", f"deck{number}", kind, state))
        texts += [join("/", "+", f"s{ids[0]}", "stack", join(";", *at, *ids)) for at, ids in held.items()]
        texts += [f"GlobalProperty\t;{name};{value};{owner}" for (owner, name), value in self.values.items()]
        texts += [f"PLAYER\thunter2-{name}\t{name}\t{side}" for name, side in zip(("Ann", "Bo"), sides, strict=True)]
        texts += ["end_save", *("\\\x1b".join(f"LOG\t{command}" for command in step) for step in steps)]
        data = f"<data><name>{self.module.name}</name><version>1</version></data>".encode()
        path.write_bytes(pack("\x1b".join(texts).encode(), {"moduledata": data}))
        return path


def said(text):
    return [f"CHAT&lt;Ann&gt; - {text}"]


def tally(position, place):
    """What stands where, whichever of several like pieces or slots it is."""
    pieces = Counter()
    for each in position.pieces.values():
        where, is_in_play = place(position, each)
        states = sorted("off" if re.fullmatch(r"-\d+", state) else state for state in each.states if is_in_play)
        pieces[where, each.basic_name, each.basic_field(2), each.type, *states] += 1
    return pieces + Counter(position.values.items())

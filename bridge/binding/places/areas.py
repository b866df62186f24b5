"""Which of a module's zones, regions, decks and windows are which of a game's spaces and boxes."""

import math
import re
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from bridge.binding.dictionary import Dictionary, Meaning
from bridge.binding.places.geometry import to_outline
from bridge.model.table import AVAILABLE
from bridge.model.vocabulary import border
from parsers.boards import Layout, PlacedBoard, Zone
from parsers.grids import Grid, RegionGrid
from parsers.piece import Point

_LOSSES = re.compile(r"(?i)elimin|\belim|casualt|\bdead|\bkill|\bkia\b|destroy|\bloss|\blost\b|grave|boneyard|morgue")
_GONE = re.compile(r"(?i)out.?of.?(play|game)|\boop\b|from (the )?game|perm")
_LATER = re.compile(r"(?i)unavail|not avail|reinforc")
_MOST_WITHIN = 2


def is_for_losses(name: str) -> bool:
    return bool(_LOSSES.search(name))


def is_for_later(name: str) -> bool:
    return bool(_LATER.search(name))


def is_set_aside(name: str) -> bool:
    """For pieces that are not in the game yet, or never will be again."""
    return is_for_later(name) or bool(_GONE.search(name))


@dataclass(frozen=True, slots=True, eq=False)
class Area:
    place: str
    name: Meaning
    map: str
    centre: Point
    outline: tuple[Point, ...] = ()
    """Empty for a region, a deck or a window."""
    is_deck: bool = False

    @property
    def is_main(self) -> bool:
        """Pieces may land in `Tampere`, but not in `Tampere Control`."""
        return not self.name.get("scenery")


class Areas:
    def __init__(self, layouts: Sequence[Layout], dictionary: Dictionary, packs: Container[str]) -> None:
        """`packs` are the decks that hold cards, and so are no box for pieces."""
        self._say = dictionary
        self._layouts = {layout.map.name: layout for layout in layouts}
        self._by_source: dict[tuple[str, object], Area] = {}
        self._at: dict[tuple[str, Point], Area | None] = {}
        self.unmatched: list[str] = []
        named = (dictionary("places", part[1]).all("place") for layout in layouts for part in _named_parts(layout))
        self._alone = {places[0] for places in named if len(places) == 1}
        for layout in layouts:
            for source, name, centre, outline in _named_parts(layout):
                meaning = self._meaning(source, name)
                is_deck = isinstance(source, tuple) and source[0] == "deck"
                if is_deck and name in packs and not meaning.is_given:
                    continue
                if place := self._place(meaning):
                    self._by_source[layout.map.name, source] = Area(
                        place, meaning, layout.map.name, centre, outline, is_deck
                    )
                elif source != "window":
                    self.unmatched.append(name)
        for key in [key for key, area in self._by_source.items() if self._is_frame(key[1], area)]:
            self.unmatched.append(self._by_source.pop(key).name.text)

    @cached_property
    def aliases(self) -> dict[str, str]:
        return {area.name.text: area.place for area in self.all if area.is_main}

    @cached_property
    def unbound(self) -> list[str]:
        """The spaces for which we find no zone."""
        return [space for space in self._say.vocabulary.spaces if not self.of(space)]

    def may_be_unbound(self, map_name: str | None, point: Point) -> bool:
        if not self.unbound or self.at(map_name, point):
            return False
        return any(area.map == map_name and area.place in self._say.vocabulary.spaces for area in self.all)

    @property
    def all(self) -> list[Area]:
        return list(self._by_source.values())

    def of(self, place: str, side: str | None = None) -> list[Area]:
        """The best for a piece of this side to land in comes first."""
        areas = (area for area in self.all if area.place == place)
        return sorted(areas, key=lambda a: (not a.is_main, a.name.get("side") not in (side, None), len(a.name.tokens)))

    def box(self, side: str | None, kind: str, in_use: Area | None = None) -> Area | None:
        """Of several that are named for the side, the one in which its spares lie."""
        boxes = [area for area in self.of(AVAILABLE) if side in area.name.all("side")]
        boxes.sort(key=lambda box: (is_set_aside(box.name.text), is_for_losses(box.name.text), box is not in_use))
        fitting = [box for box in boxes if kind in box.name.all("kind")]
        return next(iter(fitting or [box for box in boxes if not box.name.get("kind")]), None)

    def for_losses(self, side: str | None) -> Area | None:
        """Where the module keeps a side's casualties."""
        areas = [area for area in self.of(AVAILABLE) if is_for_losses(area.name.text)]
        own = (area for area in areas if side in area.name.all("side"))
        return next(own, None) or next((area for area in areas if not area.name.get("side")), None)

    def place(self, map_name: str | None, point: Point) -> str:
        area = self.at(map_name, point)
        return area.place if area else AVAILABLE

    def at(self, map_name: str | None, point: Point) -> Area | None:
        if map_name not in self._layouts:
            return None
        if (map_name, point) not in self._at:
            sources = self._sources(self._layouts[map_name], point)
            self._at[map_name, point] = next(filter(None, (self._by_source.get((map_name, s)) for s in sources)), None)
        return self._at[map_name, point]

    def nearest_border(self, map_name: str, point: Point) -> str:
        """A marker on the map belongs to the border nearest to it."""
        here = self.at(map_name, point)
        spaces = self._say.vocabulary.spaces
        if here and here.place not in spaces:
            return here.place
        areas = {area.place: area for space in spaces for area in self.of(space)[:1] if area.map == map_name}
        pairs = [(areas[a], areas[b]) for a, b in self._say.vocabulary.borders if a in areas and b in areas]
        pairs = [pair for pair in pairs if here is None or here.place in (pair[0].place, pair[1].place)]
        if not pairs:
            return AVAILABLE
        gap, one, other = min((_to_border(point, here, a, b), a.place, b.place) for a, b in pairs)
        # Outside every space it may lie in the gap between two, or in a pile far away.
        span = math.dist(areas[one].centre, areas[other].centre)
        return border(one, other) if here or gap < span / 6 else AVAILABLE

    def _meaning(self, source: object, name: str) -> Meaning:
        """The zone `russian` is no box where it reports itself as "Russian Vassalage 2"."""
        meaning = self._say("places", name)
        match source:
            case (_, Zone() as zone) if not meaning.is_given:
                reported = self._say("places", re.sub(r"\$\w+\$|\{.*", " ", zone.location_format))
                return meaning.plus(*(token for token in reported.tokens if token.get("track")))
        return meaning

    def _is_frame(self, source: object, area: Area) -> bool:
        """A zone around several spaces is none of them, whatever it is called."""
        match source:
            case ((int(x), int(y)), Zone() as zone) if not area.name.is_given:
                others = (other for other in self.all if other.map == area.map and other.place != area.place)
                within = {o.place for o in others if zone.contains((o.centre[0] - x, o.centre[1] - y))}
                return len(within & self._say.vocabulary.spaces.keys()) > _MOST_WITHIN
        return False

    def _place(self, meaning: Meaning) -> str | None:
        places = meaning.all("place")
        if meaning.get("scenery") == "ignore" or meaning.get("track") or meaning.get("card"):
            return AVAILABLE if meaning.is_given else None
        if len(places) == 2 and {*places} <= self._say.vocabulary.spaces.keys():
            # "Häme - Tampere" is the town, and no border, where nothing else is.
            homeless = [place for place in places if place not in self._alone and not meaning.is_given]
            return homeless[0] if len(homeless) == 1 else border(*places)
        if len(places) == 1 and meaning.leftover < 2:
            return places[0]
        is_box = meaning.get("pool") or (meaning.get("side") and not meaning.leftover and not meaning.get("scenery"))
        return AVAILABLE if is_box or is_for_losses(meaning.text) else None

    def _sources(self, layout: Layout, point: Point) -> Iterator[object]:
        """What may name a point, the most particular first."""
        if point in layout.piles:
            yield "deck", point
            if not self._say("places", layout.piles[point]).get("place"):
                return
        if placed := layout.board_at(point):
            local = placed.to_board(point)
            zones = [zone for zone in placed.board.zones if zone.contains(local)]
            for zone in zones:
                name = self._say("places", zone.name)
                regions = [*_region(placed, zone.grid if zone is zones[0] else None, local)]
                within = (self._by_source.get((layout.map.name, region)) for region in regions)
                spaces = self._say.vocabulary.spaces.keys() - name.all("place")
                # A town may be a region in its province's zone.
                yield from regions if any(area and area.place in spaces for area in within) else ()
                yield placed.corner, zone
                yield from regions
                if name.get("track") or (name.get("scenery") and not name.get("place")):
                    return
            if not zones:
                yield from _region(placed, placed.board.grid, local)
        yield "window"


def _region(placed: PlacedBoard, grid: Grid | None, local: Point) -> Iterator[object]:
    if isinstance(grid, RegionGrid):
        yield placed.corner, grid.nearest(local)


def _named_parts(layout: Layout) -> Iterator[tuple[object, str, Point, tuple[Point, ...]]]:
    for point, name in layout.piles.items():
        yield ("deck", point), name, point, ()
    for placed in layout.boards:
        for zone in placed.board.zones:
            if zone.corners:
                yield (
                    (placed.corner, zone),
                    zone.name,
                    placed.to_map(inside(zone)),
                    tuple(map(placed.to_map, zone.corners)),
                )
        for grid in (placed.board.grid, *(zone.grid for zone in placed.board.zones)):
            for point, name in grid.regions.items() if isinstance(grid, RegionGrid) else ():
                yield (placed.corner, point), name, placed.to_map(point), ()
    for placed in layout.boards[:1]:
        width, height = placed.board.size
        yield "window", layout.map.name, placed.to_map((width // 2, height // 2)), ()


def inside(zone: Zone) -> Point:
    """The middle of a zone; or, where it bends around its middle, the nearest point within."""
    left, top, right, bottom = zone.box
    middle = ((left + right) // 2, (top + bottom) // 2)
    if zone.contains(middle):
        return middle
    samples = (
        (left + (right - left) * a // 12, top + (bottom - top) * b // 12) for a in range(1, 12) for b in range(1, 12)
    )
    return min(filter(zone.contains, samples), key=lambda point: math.dist(point, middle), default=middle)


def _to_border(point: Point, here: Area | None, one: Area, other: Area) -> float:
    """A town lies within its province, so their border is the town's outline."""
    if not (one.outline and other.outline):
        return math.dist(point, ((one.centre[0] + other.centre[0]) / 2, (one.centre[1] + other.centre[1]) / 2))
    small, large = sorted((one, other), key=_extent)
    if here and here.place == small.place and _extent(small) * 2 < _extent(large) and _is_within(small, large):
        return to_outline(point, small.outline)
    return max(to_outline(point, area.outline) for area in (one, other) if here is None or area.place != here.place)


def _extent(area: Area) -> int:
    xs, ys = zip(*area.outline, strict=True)
    return int((max(xs) - min(xs)) * (max(ys) - min(ys)))


def _is_within(small: Area, large: Area) -> bool:
    xs, ys = zip(*large.outline, strict=True)
    return bool(min(xs) <= small.centre[0] <= max(xs) and min(ys) <= small.centre[1] <= max(ys))

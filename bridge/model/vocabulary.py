"""A game's nouns, and the many things that modules and players call them."""

from functools import cached_property

from bridge.model.table import Value
from bridge.text.words import Lexicon, Term, terms


class Kind(Value):
    names: tuple[str, ...] = ()
    sides: tuple[str, ...] = ()
    """Those that have it. With just one, a piece need not say so."""
    individual: bool = False
    has_figures: bool = False
    is_default: bool = False
    """What a piece is that names nothing but one of its sides."""
    is_optional: bool = False
    """A module does well without it."""
    has_box: bool = False
    """Out of play it waits in its side's box."""
    stays: bool = False
    """A result places it, and it does not move from space to space."""
    on_border: bool = False
    shelters: bool = False
    """It gives its name, as a mark, to the one squad inside."""
    is_held: bool = False
    """Lying on a side's piece gives it the mark `held by` that side."""
    rides_on: str | None = None
    """In play it lies on a piece of this name, which is then also the name of its place."""


class Track(Value):
    names: tuple[str, ...] = ()
    side: str | None = None
    top: int = 0
    """The number in its last box, where it counts from 0."""
    is_optional: bool = False


class Sign(Value):
    """A module shows the game if, for every sign, it has at least so many of these."""

    of: tuple[str, ...]
    at_least: int


class Vocabulary(Value):
    title: str
    titles: tuple[str, ...]
    signs: tuple[Sign, ...]
    has_hexes: bool = False
    sides: dict[str, tuple[str, ...]]
    kinds: dict[str, Kind]
    marks: dict[str, tuple[str, ...]] = {}
    two_sided: tuple[tuple[str, str], ...] = ()
    """The marks that share a token."""
    mark_of_acting: str | None = None
    """The one that any unit gets in every round."""
    figures: dict[str, tuple[str, ...]] = {}
    slots: int = 0
    """Of a base that holds figures."""
    plain_figure: str | None = None
    """Its names also stand in those of other figures, as `Infantry` in `Elite Infantry`."""
    wide_figures: tuple[str, ...] = ()
    """Those that fill two slots of a base."""
    spaces: dict[str, tuple[str, ...]] = {}
    boxes: dict[str, tuple[str, ...]] = {}
    """Places that are no spaces."""
    borders: tuple[tuple[str, str], ...] = ()
    tracks: dict[str, Track] = {}
    terrain: dict[str, tuple[str, ...]] = {}
    die_sides: int = 6
    dice: dict[str, tuple[str, ...]] = {}
    """The colours, first the one that an action begins with. None where an action is one die of any colour."""
    strangers: tuple[str, ...] = ()
    """Pieces that only sound like ours."""
    general: tuple[str, ...] = ()
    """Names of a kind that other units share, so that they tell it only where nothing more is said."""
    scenery: tuple[str, ...] = ()
    """A name with one of these is no part of a fight."""
    filler: tuple[str, ...] = ()

    @property
    def squad(self) -> str:
        """The kind that holds figures, in a game that has them."""
        return next(name for name, kind in self.kinds.items() if kind.has_figures)

    def width(self, figure: str) -> int:
        """The slots of a base that it fills."""
        return 1 + (figure in self.wide_figures)

    def extended(self, **changes: object) -> "Vocabulary":
        """A copy with a lexicon of its own."""
        return Vocabulary.model_validate({name: getattr(self, name) for name in Vocabulary.model_fields} | changes)

    @cached_property
    def lexicon(self) -> Lexicon:
        tracks = [(name, Term("track", key)) for key, track in self.tracks.items() for name in track.names]
        return Lexicon(
            [
                *terms("side", self.sides.items()),
                *terms("kind", ((name, kind.names) for name, kind in self.kinds.items())),
                *terms("mark", ((mark, _in_either_order([mark, *names])) for mark, names in self.marks.items())),
                *terms("figure", self.figures.items()),
                *terms("plain figure", (pair for pair in self.figures.items() if pair[0] == self.plain_figure)),
                *terms("place", (self.spaces | self.boxes).items()),
                *terms("terrain", self.terrain.items()),
                *tracks,
                *terms("stranger", ((name, ()) for name in self.strangers)),
                *terms("scenery", ((name, ()) for name in (*self.scenery, *_SCENERY))),
                *terms("card", [("card", _CARDS)]),
                *terms("pool", [("available", _POOLS)]),
                *terms("filler", ((name, ()) for name in (*self.filler, *_FILLER))),
            ]
        )


def border(one: str, other: str) -> str:
    """The name of the place between two spaces."""
    return "–".join(sorted((one, other)))


def _in_either_order(names: list[str]) -> list[str]:
    """Files are named to sort well: `dmg-lt`."""
    return [*names, *(" ".join(name.split()[::-1]) for name in names if name.count(" ") == 1)]


_CARDS = ("event", "propaganda", "crd")
_POOLS = (
    "forces",
    "force pool",
    "pool",
    "supply",
    "reserve",
    "stock",
    "avail",
    "out of play",
    "deck",
    "tray",
    "eliminated",
    "casualties",
)
_SCENERY = ("button", "label", "chart", "table", "aid", "tally", "count", "total", "reminder", "help", "legend", "mask")
_FILLER = (
    *("marker", "token", "counter", "piece", "unit", "mkr", "tok", "ctr", "cntr", "chit", "wood", "icon", "info"),
    *("img", "image", "new", "proto"),
    *("png", "gif", "jpg", "jpeg", "svg", "small", "large", "front", "back", "side", "state", "status", "copy"),
    *("the", "of", "and", "a", "b", "c", "d", "x", "v", "+", "#", "box", "zone", "area", "space", "track", "pile"),
    *("none", "empty", "blank", "normal", "off", "on", "true", "false", "left", "right", "type", "current", "value"),
)

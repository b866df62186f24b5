"""The moves of All Bridges Burning, made in whatever way a module has for them."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from ..script import Script, Spot
from ..supplies import Supply

START = {"Reds": 5, "Senate": 5, "Moderates": 5, "Russians": 3, "Germans": 3, "Polarization": 3}
POOLS = {"Reds": 20, "Senate": 20, "Moderates": 6, "Germans": 6, "Russians": 6, "administration": 3}


@dataclass
class Marker:
    piece: str
    spots: dict[int, Spot]

    def set(self, script: Script, old: int, new: int) -> None:
        script.drag(self.piece, self.spots[new])


@dataclass
class Buttons:
    label: str

    def set(self, script: Script, old: int, new: int) -> None:
        for _ in range(abs(new - old)):
            script.do("button", f"{self.label} {'+' if new > old else '-'}")


@dataclass
class Habits:
    sides: dict[str, str]
    names: dict[str, str]
    spots: dict[str, Spot]
    supplies: dict[str, Supply]
    tracks: dict[str, Marker | Buttons]
    die: str
    activate: str
    spread: int = 18  # pixels between the pieces in a space; 0 where they are stacked
    anchors: dict[str, str] = field(default_factory=dict)  # by space, the piece whose menu places markers


class Table(Script):
    def __init__(self, habits: Habits, misplay: bool) -> None:
        super().__init__(habits.sides, habits.names, misplay)
        self.habits = habits
        self.pieces: dict[tuple[str, str], list[str]] = defaultdict(list)
        self.arrivals: Counter[str] = Counter()
        self.tracks = START | {"Phase": 2}

    def free_spot(self, place: str) -> Spot:
        row, column = divmod(self.arrivals[place], 6)
        self.arrivals[place] += 1
        return self.habits.spots[place].shifted(column * self.habits.spread, row * self.habits.spread)

    def put(self, place: str, *kinds: str, **counts: int) -> None:
        for kind in (*Counter(counts).elements(), *kinds):
            piece = self.habits.supplies[kind].take(self, self.free_spot(place), self.habits.anchors.get(place, ""))
            self.pieces[place, kind].append(piece)

    def move(self, origin: str, place: str, *kinds: str, **counts: int) -> None:
        for kind in (*Counter(counts).elements(), *kinds):
            piece = self.pieces[origin, kind].pop()
            self.drag(piece, self.free_spot(place))
            self.pieces[place, kind].append(piece)

    def remove(self, place: str, *kinds: str, **counts: int) -> None:
        for kind in (*Counter(counts).elements(), *kinds):
            self.habits.supplies[kind].give_back(self, self.pieces[place, kind].pop())

    def activate(self, place: str, side: str) -> None:
        """The Active cell stays in the space: later losses fall on the others."""
        self.do("menu", self.pieces[place, side].pop(), self.habits.activate)

    def set(self, **values: int) -> None:
        for track, value in values.items():
            self.habits.tracks[track].set(self, self.tracks[track], value)
            self.tracks[track] = value

    def pay(self, side: str, cost: int) -> None:
        self.set(**{side: self.tracks[side] - cost})

    def terrorise(self, place: str, side: str) -> None:
        """All that follows a prisoner, where nothing has run out."""
        self.put(place, "News", f"{side} Terror")
        self.set(Polarization=self.tracks["Polarization"] + 1)

    def roll(self, face: int) -> None:
        self.do("roll", self.habits.die, face)

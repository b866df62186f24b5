"""Where a module keeps the pieces that are not in play, and how they go back."""

from dataclasses import dataclass, field

from .script import Script, Spot


@dataclass
class Palette:
    entry: str
    menu: str = "Delete"

    def take(self, script: Script, to: Spot, beside: str = "") -> str:
        alias = next(script.aliases)
        script.do("place", alias, self.entry, to.map, to.x, to.y)
        script.expect(alias, to)
        return alias

    def give_back(self, script: Script, piece: str) -> None:
        script.do("menu", piece, self.menu)


@dataclass
class PlaceMarker:
    """Made from the menu of the piece `beside` which it is wanted."""

    command: str
    menu: str = "Delete"

    def take(self, script: Script, to: Spot, beside: str = "") -> str:
        script.do("menu", beside, self.command)
        alias = script.newest()
        script.expect(alias, to)
        return alias

    def give_back(self, script: Script, piece: str) -> None:
        script.do("menu", piece, self.menu)


@dataclass
class Pile:
    """A deck or at-start pieces. They go back by their menu where they have one, and else by hand."""

    homes: dict[str, Spot]
    menu: str = ""
    taken: set[str] = field(default_factory=set)

    def take(self, script: Script, to: Spot, beside: str = "") -> str:
        piece = next(piece for piece in reversed(self.homes) if piece not in self.taken)
        self.taken.add(piece)
        script.drag(piece, to)
        return piece

    def give_back(self, script: Script, piece: str) -> None:
        self.taken.remove(piece)
        if self.menu:
            script.do("menu", piece, self.menu)
            script.expect(piece, self.homes[piece])
        else:
            script.drag(piece, self.homes[piece])


Supply = Palette | PlaceMarker | Pile

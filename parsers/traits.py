"""The traits of a piece that say what it is and how it looks."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from parsers.tokens import field, number, split


@dataclass(slots=True, unsafe_hash=True)  # Not frozen, which would triple the cost of making one.
class Trait:
    """One link of a piece's type. `index` is its place in the chain, and so in the chain of states."""

    index: int
    kind: str
    spec: str

    @property
    def fields(self) -> list[str]:
        return split(self.spec, ";")


class Layer(NamedTuple):
    name: str
    images: tuple[str, ...]
    level_names: tuple[str, ...]
    offset: tuple[int, int]
    can_be_off: bool
    follows: str = ""
    """The property or expression that sets the level, if players do not."""
    first_value: int = 1

    def level(self, state: str) -> int:
        """From 1; negative when the layer is off."""
        return max(-len(self.images), min(number(state.partition(";")[0], -1), len(self.images)))

    def rename(self, name: str, level: int) -> str:
        """`name` as this level shows it: a `+` in the level's name stands for the name so far."""
        level_name = field(self.level_names, level - 1) if level > 0 else ""
        if not level_name:
            return name
        first, *rest = split(level_name, "+")
        if not rest:
            return first
        return first + name if first else name + rest[0]


LAYERS = ("emb2", "emb")


@lru_cache(maxsize=4096)
def layer(kind: str, spec: str) -> Layer:
    """The layer that a trait of one of the kinds in `LAYERS` defines."""
    f = split(spec, ";")
    if kind == "emb":
        levels = [split(level, ",") for level in f[8:]]
        images, names = (tuple(field(level, n) for level in levels) for n in (0, 1))
        return Layer("", images, names, (number(field(f, 6)), number(field(f, 7))), bool(f[0].partition(";")[0]))
    return Layer(
        name=field(f, 18),
        images=tuple(split(field(f, 15), ",")),
        level_names=tuple(split(field(f, 16), ",")),
        offset=(number(field(f, 13)), number(field(f, 14))),
        can_be_off=field(f, 25) == "false" if number(field(f, 24)) else bool(field(f, 2)),
        follows=field(f, 22) if field(f, 21) == "true" else "",
        first_value=number(field(f, 23), 1),
    )

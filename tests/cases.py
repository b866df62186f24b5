"""The recorded cases in fixtures/, and positions in a form that can be compared by meaning."""

import json
import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import pytest

from parsers import read_log, read_module
from parsers.naming import shown_layers

FIXTURES = Path(__file__).parents[1] / "fixtures"
ABB = FIXTURES / "abb" / "abb-stand-in.vmod"
TOI = FIXTURES / "toi" / "toi-stand-in.vmod"


@dataclass(frozen=True)
class Case:
    folder: Path
    name: str
    expected: dict

    @property
    def module(self):
        return next(path for folder in (self.folder, self.folder.parent) for path in folder.glob("*.vmod"))

    def file(self, ending=".vlog"):
        return self.folder / (self.name + ending)


CASES = [
    Case(path.parent, name, expected)
    for path in sorted(FIXTURES.rglob("cases.json"))
    for name, expected in json.loads(path.read_text("utf-8")).items()
]


def cases(ending=".vlog"):
    """Parametrizes a test over the cases that have such a file."""
    chosen = [case for case in CASES if case.file(ending).exists()]
    return pytest.mark.parametrize("case", chosen, ids=lambda c: f"{c.folder.relative_to(FIXTURES)}/{c.name}")


def standing(path, module):
    """What stands where after a log, with the images that tell nameless pieces apart."""
    position = read_log(path).position(read_module(module))
    pieces = []
    for piece in position.pieces.values():
        layers = [layer.images[level - 1] for _, layer, level in shown_layers(piece, position) if level > 0]
        name = position.name(piece).strip() or " ".join(sorted([piece.basic_field(2), *layers]))
        pieces.append((name, piece.map, position.location(piece)))
    return _by_meaning(pieces), position.properties


def dumped(path):
    """The same, from the engine's own dump."""
    dump = json.loads(Path(path).read_text("utf-8"))
    return _by_meaning((p["name"], p["map"], p["location"]) for p in dump["pieces"]), dump["properties"]


def but_stale(position, resolved):
    """Without what the overlay of `resolved`, the JSON of resolve, names as stale."""
    notes = (note for action in resolved["actions"] for note in action["notes"])
    lists = (found[1] for note in notes if (found := re.search(r"may be stale: (.*)\.$", note)))
    names = {name for text in lists for name in re.split(", | and ", text)}
    sorts = tuple(name.split()[1] for name in names if name.startswith("each "))  # As "Control" in "Häme Control".
    pieces = {key: n for key, n in position[0].items() if key[0] not in names and not str(key[-1]).endswith(sorts)}
    return pieces, {name: value for name, value in position[1].items() if name not in names}


def exactly(path):
    """An engine's dump, piece by piece."""
    dump = json.loads(Path(path).read_text("utf-8"))
    return {p["id"]: (p["name"], p["map"], p["x"], p["y"], p["deck"]) for p in dump["pieces"]}, dump["properties"]


def _by_meaning(pieces):
    """Which cell turned Active does not matter, so it is counted apart from where the cells are."""
    counts = Counter()
    for name, map_name, location in pieces:
        counts[re.sub(r"(?i)^active |,? \(?(in)?active\)?$", "", name), map_name, location] += 1
        counts["Active"] += bool(re.search(r"(?i)\bactive\b", name))
    return +counts

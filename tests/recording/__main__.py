"""python -m tests.recording [FOLDER…], where a FOLDER is one of those below; all of them by default."""

import sys
from importlib import import_module
from pathlib import Path

from .recorder import record

FIXTURES = Path(__file__).resolve().parents[2] / "fixtures"
SUITES = {
    "abb/more": "abb.stand_in",
    "modules/abb-decks": "abb.decks",
    "modules/abb-properties": "abb.properties",
    "modules/abb-nameless": "abb.nameless",
    "modules/abb-regions": "abb.regions",
    "toi/more": "toi.stand_in",
    "modules/toi-layers": "toi.layers",
    "modules/toi-figures": "toi.figures",
    "modules/toi-mats": "toi.mats",
    "modules/toi-decks": "toi.decks",
}

if __name__ == "__main__":
    for folder in sys.argv[1:] or SUITES:
        if folder not in SUITES:
            raise SystemExit(f"{folder} is not one of: {', '.join(SUITES)}")
        record(import_module(f".{SUITES[folder]}", __package__).suite(), FIXTURES / folder)
        print("recorded", folder)

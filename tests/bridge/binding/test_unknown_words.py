"""An author may call anything by a word that we do not know. Then we are still right, or we say what we cannot read.

One word at a time is made nonsense, or a word that is often scenery, in a module and its logs. With VASSAL_FUZZ set,
that is done to every style.
"""

import os
import re
import zipfile

import pytest

from parsers import read_log, read_module
from parsers.container import pack, unpack

from .abb import Abb
from .sketch import tally
from .test_styles import STYLES, resolved
from .toi import Toi, loose

WORDS = {
    "abb": "cell troop admin cannon jaeger train commander prepared terror news active senate reds germans russians "
    "polarization resources vassalage prisoners available helsinki tampere häme pohjanmaa",
    "toi": "regular elite officer machine squad sherman panzer pinned disrupted fatigued light heavy entrenchment "
    "woods rough hill german american",
}
FAINT = {"abb": "Pawn", "toi": "Support"}
USUAL = {
    "abb-plain": Abb(),
    "toi-loose-figures": Toi(loose()),
    **{name: STYLES[name] for name in ("toi-a-layer-for-each-condition", "toi-a-count-for-each-figure")},
}
TRIED = USUAL | STYLES if os.environ.get("VASSAL_FUZZ") else USUAL
SAYS_SO = re.compile(r"Not recognised|By a guess|by hand|has no piece for|could not be read|does not show whose")


def renamed(path, word, other, folder):
    """A copy of a module or a log. The chat stays as it is."""

    def change(data):
        pattern = rf"(CHAT[^\x1b]*)|(?i:{word})"
        return re.sub(pattern, lambda found: found[1] or other, data.decode()).encode()

    if path.suffix == ".vlog":
        contents = unpack(path.read_bytes(), path.name)
        (folder / path.name).write_bytes(pack(change(contents.data), contents.entries))
    else:
        with zipfile.ZipFile(path) as old, zipfile.ZipFile(folder / path.name, "w") as new:
            for name in old.namelist():
                data = old.read(name)
                new.writestr(change(name.encode()).decode(), change(data) if name.startswith("buildFile") else data)
    return folder / path.name


def names(log, module, style):
    return tally(read_log(log).position(read_module(module)), style.place)


@pytest.mark.parametrize("is_scenery", [False, True])
@pytest.mark.parametrize("name", TRIED)
def test_an_unknown_word_brings_no_silent_mistake_and_no_accusation(name, is_scenery, cli, tmp_path):
    other = FAINT[name[:3]] if is_scenery else "Qzxwv"
    style, faults = TRIED[name], []
    cases = [(log, overlay) for log, overlay, _ in resolved(style, cli, tmp_path)]
    for word in WORDS[name[:3]].split():
        (folder := tmp_path / word).mkdir()
        module = renamed(tmp_path / "module.vmod", word, other, folder)
        for log, played in cases:
            (alone := folder / log.stem / "played").mkdir(parents=True)
            log, played = renamed(log, word, other, alone.parent), renamed(played, word, other, alone)
            ours = alone / "ours.vlog"
            if (verified := cli("verify", played, "--module", module, "--json")).status == 1:
                faults.append(f"{word}, {log.stem}: {verified.json['findings']}")
            found = cli("resolve", log, "--module", module, "-o", ours, "--json")
            is_wrong = ours.exists() and names(ours, module, style) != names(played, module, style)
            if is_wrong and not SAYS_SO.search(str([action["notes"] for action in found.json["actions"]])):
                faults.append(f"{word}, {log.stem}: wrong in silence")
    assert not faults, "\n".join(faults)

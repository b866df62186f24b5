"""Seeded damage to everything that we parse. The only failure allowed is our own error.

VASSAL_FUZZ=100 runs a hundred times as many seeds.
"""

import json
import os
import random
import re
import zipfile

import pytest

from bridge.binding.table.reader import TableReader
from bridge.events.log import read_line
from bridge.local.profiles import find_referee
from bridge.local.settings import load_settings
from parsers import FileError, read_log, read_module, read_talk
from parsers.chat import as_shown, plain, without_markup
from parsers.container import pack
from parsers.expressions import evaluate, holds
from parsers.installed import recent_modules, settings_folder
from tests.cases import CASES, FIXTURES
from tests.parsers.build import zipped

SCALE = int(os.environ.get("VASSAL_FUZZ", "1"))
FIRST = FIXTURES / "released" / "9e6f124"
ODD = [
    *("", "-1", "0", "99999999999999999999", "1e999", "nan", "null", "true", "²", "٣", "騎", "x" * 300, "0.0001"),
    *("\\", ";", ",", "/", "\t", "\x1b", "\n", "$", "{", "}", "(", ")", '"', "'", "<", "&", "[", "]", "=", "+", "|"),
]
GAMES = [(case.module, case.file(".played.vlog")) for case in CASES if case.file(".played.vlog").exists()]
GAMES += [
    (module, log)
    for module in sorted(FIXTURES.glob("field-files/*/*.vmod"))
    for log in sorted(module.parent.glob("*.v[ls]??"))
]


def seeds(count, *once_failed):
    numbers = sorted({*range(count * SCALE), *once_failed})
    return pytest.mark.parametrize("chance", [random.Random(seed) for seed in numbers], ids=numbers)


def damaged(text, chance, times=3):
    """Tokens are swapped for odd ones or for others of the text, doubled or dropped."""
    tokens = re.findall(r"\w+|\W", text) or [""]
    for _ in range(chance.randint(1, times)):
        at = chance.randrange(len(tokens))
        tokens[at] = chance.choice([chance.choice(ODD), chance.choice(ODD), chance.choice(tokens), tokens[at] * 2, ""])
    return "".join(tokens)


def flipped(content, chance):
    content = bytearray(content)
    for _ in range(chance.randint(1, 4)):
        content[chance.randrange(len(content))] = chance.randrange(256)
    return bytes(content[: chance.choice([None, None, chance.randrange(len(content))])])


def entries(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@pytest.fixture
def survives(cli, tmp_path):
    def run(log, module, *flags):
        for command in (["inspect"], ["resolve", "-o", tmp_path], ["report", "-o", tmp_path / "page.html"]):
            result = cli(*command, log, "--module", module, *flags, may_leak=True)
            assert result.status in (0, 1) or (result.status == 2 and result.err.strip())

    return run


@seeds(12)
def test_the_commands_of_a_log(chance, survives, tmp_path):
    module, path = chance.choice(GAMES)
    log = read_log(path)
    parts = log.contents.data[: log.steps_offset].decode(), log.contents.data[log.steps_offset :].decode()
    data = (damaged(parts[0], chance, 60) + damaged(parts[1], chance, 8)).encode()
    (log_path := tmp_path / "a.vlog").write_bytes(pack(data, log.contents.entries))
    survives(log_path, module)


@seeds(12)
def test_the_build_file_of_a_module(chance, survives, tmp_path):
    def value(found):
        text = damaged(found[0], chance) if chance.random() < rate else found[0]
        return re.sub(r'[<"\x1b]|&(?!#?\w+;)', "", text)

    module, log = chance.choice(GAMES)
    files, rate = entries(module), chance.choice([0.01, 0.05, 0.3])
    name = next(name for name in files if name.startswith("buildFile"))
    files[name] = re.sub(r'(?<==")[^"]*(?=")|(?<=>)\+/[^<]*', value, files[name].decode().split("?>")[-1]).encode()
    (tmp_path / "m.vmod").write_bytes(zipped(files))
    survives(log, tmp_path / "m.vmod")


@seeds(4, 41, 96)
def test_the_images_of_a_module(chance, survives, tmp_path):
    module, log = chance.choice(GAMES)
    files = {
        name: flipped(data, chance) if "images/" in name and data else data for name, data in entries(module).items()
    }
    (tmp_path / "m.vmod").write_bytes(zipped(files))
    survives(log, tmp_path / "m.vmod")


@seeds(4)
def test_the_bytes_of_a_zip(chance, tmp_path):
    errors = 0
    for _ in range(10):
        for read, path in zip((read_module, read_log), chance.choice(GAMES), strict=True):
            (tmp_path / "file").write_bytes(flipped(path.read_bytes(), chance))
            try:
                read(tmp_path / "file")
            except FileError as error:
                errors += "; " in str(error)
    assert errors


@seeds(10)
def test_profiles_and_rule_files(chance, cli, tmp_path):
    game, log = chance.choice([("abb", "engage"), ("toi", "normal")])
    flag, name = chance.choice([("--profile", f"{game}-profile.toml"), ("--rules", "rules.toml")])
    text = re.sub(r"(?m)^#.*\n", "", (FIRST / name).read_text("utf-8"))
    (tmp_path / name).write_text(damaged(text, chance, 2), "utf-8")
    run = cli("resolve", FIXTURES / game / f"{log}.vlog", flag, tmp_path / name)
    assert run.status in (0, 1) or (run.status, bool(run.err.strip())) == (2, True)


@seeds(3)
def test_our_settings_and_vassals(chance, home):
    (preferences := settings_folder() / "prefs" / "V_Global").parent.mkdir(parents=True)
    for _ in range(20):
        (home / "settings.json").write_text(damaged(json.dumps({"modules": ["a"], "format": 1}), chance), "utf-8")
        preferences.write_text(damaged("RecentModules=C\\:\\\\a.vmod,/b\\u00e4.vmod;x\n", chance), "utf-8")
        assert all(str(name) for name in (*filter(None, load_settings().modules), *recent_modules()))


@seeds(3)
def test_expressions(chance):
    for _ in range(300):
        text = damaged(
            chance.choice(['{If(A > 2 && !B, "x" + A / 2, -A % 3)}', "A = 3 || B != x", "$A$ of $B$"]), chance
        )
        assert isinstance(evaluate(text, {"A": "3"}.get), str | None)
        assert holds(text, {"A": "3"}.get) in (True, False, None)


@seeds(4)
def test_chat(chance):
    case = chance.choice([case for case in CASES if case.file().exists()])
    referee, log = find_referee(read_module(case.module)), read_log(case.file())
    table = TableReader(referee.binding, log.saved_position(referee.binding.module)).table
    lines = [line for step in log.steps for line in step.chat] + ["<Ann> - dice 1,3 / red 2", "<Ann> - <b>lose 2</b>"]
    for _ in range(100):
        line = damaged(chance.choice(lines), chance)
        talk = read_talk(line)
        assert all(isinstance(read(line), str) for read in (plain, as_shown, without_markup))
        heard = read_line(talk.text if talk else line, referee.binding)
        assert None not in referee.game.listener().hear(heard.text, None, table)

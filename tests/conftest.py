import json
from dataclasses import dataclass

import pytest
from hypothesis import settings

from bridge.cli import main
from tests.cases import ABB, TOI
from tests.playing import Game

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """No test sees the real user's settings, overlays or VASSAL."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("VASSAL_BRIDGE_HOME", str(folder))
    for name in ("HOME", "USERPROFILE", "APPDATA"):
        monkeypatch.setenv(name, str(folder))
    return folder


@pytest.fixture
def abb(tmp_path):
    return Game(ABB, tmp_path).track("Reds resources", 10).track("Senate resources", 10)


@pytest.fixture
def toi(tmp_path):
    return Game(TOI, tmp_path)


@dataclass
class Run:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def cli(capsys):
    """Runs a command in this process. No output may ever hold a fixture player's password, unless damage moved it."""

    def run(*arguments, may_leak=False):
        status = main([str(argument) for argument in arguments])
        result = Run(status, *capsys.readouterr())
        assert may_leak or "hunter2" not in result.out + result.err
        return result

    return run


@pytest.fixture
def hame(abb):
    return abb.put("Häme", "Senate cell", 3).put("Häme", "Reds cell", 4)


@pytest.fixture
def train(abb):
    return abb.put("Häme", "Senate cell", 5).put("Häme", "Senate Train").put("Tampere", "Reds cell", 3)


@pytest.fixture
def duel(toi):
    return toi.deploy("C3", "American Rifle Squad").deploy("F3", "German Command Squad")


@pytest.fixture
def field(toi):
    """No cover."""
    return toi.deploy("C10", "American Rifle Squad").deploy("F10", "German Rifle Squad")

import pytest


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

"""A game is one folder. This one has other dice than ours, and its defender rolls first."""

import re

import pytest

import bridge.games
from bridge.model.table import AVAILABLE
from parsers.commands import Chat
from tests.bridge.binding.test_binding import changed
from tests.cases import ABB, FIXTURES, standing
from tests.playing import Game

TOYS = FIXTURES.parent / "tests" / "toy_games"
BUTTON = '<VASSAL.build.module.DiceButton name="{}" nSides="8" reportFormat="** $name$ = $result$ ***" />'
END = "</VASSAL.build.GameModule>"


@pytest.fixture
def snow(tmp_path, monkeypatch):
    monkeypatch.setattr(bridge.games, "__path__", [*bridge.games.__path__, str(TOYS)])
    buttons = BUTTON.format("Guard") + BUTTON.format("Thrust")
    module = changed(ABB, tmp_path / "duel.vmod", ("All Bridges Burning", "Duel in the Snow"), (END, buttons + END))
    game = Game(module, tmp_path, like=ABB)
    return game.put("Häme", "Reds cell", 2).put("Häme", "Senate cell").begin("Player Two")


def duel(game, guard, *thrust):
    game.say("right, I challenge you in Hame")
    for button, faces in (("Guard", [guard]), ("Thrust", thrust)):
        game.step([Chat(f"*** {button} = {','.join(map(str, faces))} ***")])
    return game


@pytest.mark.parametrize(("guard", "verdict"), [(7, "agrees"), (8, "differs")])
def test_it_is_verified(snow, cli, guard, verdict):
    duel(snow, guard, 1, 7).move("Häme", "Reds cell", AVAILABLE).end()
    [action] = cli("verify", snow.folder, "--module", snow.path, "--json").json["actions"]
    assert (action["title"], action["dice"], action["verdict"]) == ("Duel in Häme", [[guard], [1, 7]], verdict)


def test_it_is_resolved(snow, cli):
    overlay = cli("resolve", duel(snow, 3, 8, 8).end(), "--module", snow.path, "--json").json["overlay"]
    assert standing(overlay, snow.path)[0]["Reds Cell", "Main Map", "Häme"] == 1


def test_nothing_outside_its_folder_names_a_game():
    sources = (path for path in (FIXTURES.parent / "bridge").rglob("*.py") if path.parent.parent.name != "games")
    assert [path.name for path in sources if re.search(r"games\.(abb|toi)\b", path.read_text("utf-8"))] == []

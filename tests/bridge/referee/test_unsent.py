"""A player follows our overlay, begins a new log, and does not send the overlay."""

import pytest

from bridge.model.table import AVAILABLE
from tests.bridge.referee.moves import hit, polarize, resolve, verify


def follow(cli, game, log, *options):
    return game.follow(resolve(cli, game, log, *options)["overlay"])


def check(cli, game, first):
    result = verify(cli, game, first, game.begin("Player One").say("My turn.").end())
    return [finding["kind"] for finding in result["findings"]], [action["verdict"] for action in result["actions"]]


@pytest.mark.parametrize("second", ["engage", "retreat"])
@pytest.mark.parametrize("faces", [(1, 1), (2, 3), (3, 3), (2, 1)])
@pytest.mark.parametrize("defenders", [1, 3])
def test_a_retreat_into_the_next_attack(hame, cli, defenders, faces, second):
    hame.put("Tampere", "Senate cell", 4).put("Tampere", "Reds cell", defenders).begin("Player Two")
    hame.say("attack Häme +2").roll(faces[0]).say("retreat to Tampere").say("attack Tampere +2").roll(faces[1])
    first = hame.say("engage" if second == "engage" else "retreat to Häme").end()
    assert check(cli, follow(cli, hame, first), first) == ([], ["agrees", "agrees"])


def test_a_further_loss_beside_two_such_attacks_is_found(hame, cli):
    hame.put("Tampere", "Senate cell", 4).put("Tampere", "Reds cell").begin("Player Two")
    first = hame.say("attack Häme +2").roll(2).say("retreat to Tampere").say("attack Tampere +2").roll(3).end()
    assert check(cli, follow(cli, hame, first).move("Häme", "Reds cell", AVAILABLE), first)[0]


@pytest.mark.parametrize("face", "123456")
def test_an_attack_with_dice_from_elsewhere(hame, cli, face):
    first = hame.begin("Player Two").say("attack Häme +2").end()
    assert check(cli, follow(cli, hame, first, "--dice", face), first) == ([], ["cannot_tell"])


@pytest.mark.parametrize("dice", ["1 1 1 1", "5 1 2 3", "6 5 5 1", "6 6 6 6"])
@pytest.mark.parametrize("mode", ["", " suppressive"])
def test_fire_with_dice_from_elsewhere(field, cli, mode, dice):
    first = field.begin().say(f"fire C10 at F10{mode}").end()
    assert check(cli, follow(cli, field, first, "--dice", dice), first) == ([], ["cannot_tell"])


@pytest.mark.parametrize("more", ["loss", "polarization", "elsewhere"])
def test_what_no_roll_calls_for_is_found(hame, cli, more):
    first = hame.begin("Player Two").say("attack Häme +1").end()
    follow(cli, hame, first, "--dice", "2")
    if more == "loss":
        hame.move("Häme", "Reds cell", AVAILABLE)
    elif more == "polarization":
        polarize(hame)
    else:
        hame.put("Oulu", "Senate cell")
    assert check(cli, hame, first)[0] == ["position_changed"]


def test_suppressive_fire_excuses_no_casualty(field, cli):
    first = field.begin().say("fire C10 at F10 suppressive").end()
    assert check(cli, hit(field, "F10"), first)[0] == ["position_changed"]

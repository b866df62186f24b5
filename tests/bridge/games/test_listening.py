"""What players say, over one line or several."""

import json
import os
import random

import pytest

from bridge.games import load_game
from bridge.model.table import AVAILABLE
from tests.bridge.games import test_abb, test_toi
from tests.cases import ABB, FIXTURES
from tests.talk import heard

TABLES = {"abb": test_abb.table(), "toi": test_toi.table()}


def declared(game):
    game.end()
    return [ruling.declaration for ruling in game.rulings()]


@pytest.mark.parametrize("key", TABLES)
def test_released_lines_keep_their_meaning_and_so_does_each_hint(key):
    game, rows = load_game(key), json.loads((FIXTURES / "released" / "9e6f124" / "lines.json").read_text("utf-8"))
    pairs = [(line, meaning) for its_game, line, meaning in rows if its_game == key]
    assert len(pairs) > 100
    assert [(line, str(heard(game, line, None, TABLES[key]))) for line, _ in pairs] == pairs
    hints = [meaning for _, meaning in pairs if "crew only" not in meaning]  # That may come back in another order.
    assert [str(heard(game, hint, None, TABLES[key])) for hint in hints] == hints


@pytest.mark.parametrize(
    ("lines", "extra"),
    [
        (["Hitting Häme, buying it up to 4"], 3),
        (["Dropping 5 resources in total to attack Häme"], 4),
        (["hame attack, 1 for the space and 2 for the bonus"], 2),
        (["I go 10 -> 7 resources to attack Häme"], 2),
        (["Häme gets attacked, and I'll top it up by one"], 1),
        (["Attack in Häme, I boost the strength by three"], 3),
        (["Leaving Tampere be, time to clear the Reds out of Häme, attacking with 4 extra"], 4),
        (["I attack Häme", "paying 2 extra"], 2),
        (["attacking in Häme, 2 extra", "you know what, add one more"], 3),
        (["attack Häme +3", "no wait, make that +1"], 1),
        (["attack Tampere +2", "*hame not tampere"], 2),
        (["attack Tampere +2", "scratch that", "attack Häme +1"], 1),
    ],
)
def test_what_is_bought(hame, lines, extra):
    hame.begin("Player Two")
    for line in lines:
        hame.say(line)
    assert declared(hame.roll(6)) == [f"Senate attack Häme +{extra}"]


@pytest.mark.parametrize(
    "line",
    [
        "Should I attack Häme?",
        "Attacking Häme would be suicide",
        "Put one more cell in Häme and I attack it",
        "go on then, attack Häme, I dare you",
        "that attack on Häme was lucky",
        "the Senate is not attacking Häme",
        "you can attack Häme",
        "event, bank raid. die for how much I get",
    ],
)
def test_talk_beside_a_die_is_no_attack(hame, line):
    assert declared(hame.begin("Player Two").say(line).roll(1)) == []


def test_a_number_that_no_word_explains_is_asked_about_unless_the_payment_tells(hame):
    ruling = hame.begin("Player Two").say("attack Häme mumble 2").roll(3).ruling()
    assert ruling.status == "ambiguous"
    assert 'Say "Senate attack Häme +2" or "Senate attack Häme"' in ruling.reasons[0].text
    hame.logs.clear()
    assert declared(hame.begin().say("attack Häme mumble 2").track("Senate resources", 7).roll(3)) == [
        "Senate attack Häme +2"
    ]


@pytest.mark.parametrize(("line", "is_agreed"), [("misclick, reroll as agreed", True), ("hm, reroll", False)])
def test_a_roll_made_again_counts_and_says_whether_it_was_agreed(hame, line, is_agreed):
    hame.begin("Player Two").say("attack Häme").track("Senate resources", 9).roll(6).say(line)
    ruling = hame.roll(1).move("Häme", "Reds cell", AVAILABLE).ruling()
    assert (ruling.dice, ruling.verdict, bool(ruling.unchecked)) == (((1,),), "agrees", not is_agreed)
    assert any("as agreed" in note for note in ruling.notes) == is_agreed


def test_a_cards_bonus_is_shown_as_agreed(field):
    ruling = field.begin().say("C10 fires at F10, +2 dice from my card").roll(1, 1, 1, 1, 1, 1).ruling()
    assert (ruling.action.facts["black"], any("agreed" in reason.text for reason in ruling.reasons)) == (6, True)


def test_spare_dice_are_dropped_by_a_word(field):
    ruling = field.begin().say("fire C10 at F10").roll(1, 1, 1, 1, 6).say("oops, first four count").ruling()
    assert (ruling.dice[0], ruling.verdict) == ((1, 1, 1, 1), "agrees")


def test_cover_from_the_attack_button_is_shown_as_agreed(duel):
    ruling = duel.begin().say("fire C3 at F3").roll(6, 5, 1, 1).say("cover:").roll(5, 1).ruling()
    assert (ruling.dice, any("as agreed" in note for note in ruling.notes)) == (((6, 5, 1, 1), (5, 1)), True)


def test_a_casualty_taken_after_a_reminder_is_no_finding(field):
    field.begin().say("fire C10 at F10").roll(6, 1, 1, 1).end()
    field.begin("Player Two").say("my go").end()
    field.begin("Player One").say("you still owe me a man").end()
    assert field.rulings()[0].findings
    assert field.begin("Player Two").mark("F10", off="regular", figure=True).ruling().verdict == "agrees"


def test_a_user_adds_words_of_another_language(hame, cli, tmp_path):
    rules = tmp_path / "rules.toml"
    rules.write_text('[abb.words]\nattack = ["hyökkään"]\nextra = "lisää"\n"Häme" = ["Hämeeseen"]\n', "utf-8")
    log = hame.begin("Player Two").say("hyökkään Hämeeseen, 2 lisää").roll(6).say("attack Tampere").end()
    actions = cli("resolve", log, "--module", ABB, "--rules", rules, "--json").json["actions"]
    assert [action["declaration"] for action in actions] == ["Senate attack Häme +2", "Senate attack Tampere"]


@pytest.mark.parametrize("key", TABLES)
@pytest.mark.parametrize("word", ["attack Häme, ", "fire C3 at E3 and ", "x", "9", "no wait ", "(", "ä\u0301"])
def test_only_the_start_of_an_endless_line_is_heard(key, word):
    listen = load_game(key).listener
    assert listen().hear(word * 1_000_000, None, TABLES[key]) == listen().hear(word * 1000, None, TABLES[key])


@pytest.mark.parametrize("key", TABLES)
def test_no_jumble_of_known_words_breaks_the_referee(key, hame, toi):
    game = hame if key == "abb" else toi.deploy("C3", "American Rifle Squad").deploy("F3", "German Command Squad")
    rules, rng = game.referee.game.rules, random.Random(1)
    lists = [found for tag in rules.under("words") if (found := rules[f"words.{tag}"])]
    lists += [["Häme", "Tampere", "C3", "F3", "D2", "+2", "1", "attack", "fire", ",", ".", "#2", "Senate", "MG"]] * 60
    for _ in range(int(os.environ.get("SEEDED_GAMES", 12))):
        game.begin(rng.choice(["Player One", "Player Two"]))
        for _ in range(20):
            game.say(" ".join(rng.choice(rng.choice(lists)) for _ in range(rng.randint(1, 9))))
            if rng.random() < 0.3:
                game.roll(*(rng.randint(1, 6) for _ in range(4)))
        game.end()
    assert any(ruling.status == "resolved" for ruling in game.rulings())


@pytest.mark.parametrize("line", ["Actually keep C11 out of it", "without C11", "no wait, C10 fires alone"])
def test_a_supporter_is_withdrawn(field, line):
    field.deploy("C11", "American Rifle Squad").begin().say("C10 fires at F10 with C11 supporting").say(line)
    assert declared(field.roll(1, 1, 1, 1)) == ["fire C10 at F10"]


def test_black_dice_that_were_right_are_not_rolled_again_unnoticed(duel):
    ruling = (
        duel.begin().say("fire C3 at F3").roll(1, 1, 1, 1).say("reroll").roll(6, 6, 1, 1).roll(1, 1, red=True).ruling()
    )
    assert "does not show that the opponent agreed" in " ".join(ruling.notes)


def test_a_die_that_was_missed_is_added_in_a_later_log(field):
    field.begin().say("fire C10 at F10").roll(1, 1, 1).end()
    field.begin("Player Two").say("you get one more").end()
    assert field.begin("Player One").roll(6).ruling().dice[0] == (1, 1, 1, 6)


@pytest.mark.parametrize("name", ["1A.{}", "North:{}", "4B-{}", "12a {}"])
def test_a_hex_may_be_named_with_its_board(name):
    plain = test_toi.table(C4="US rrrr", C6="DE rrrr")
    table = plain.but(
        hexes={name.format(key): each for key, each in plain.hexes.items()},
        units=tuple(unit.but(place=name.format(unit.place)) for unit in plain.units),
    )
    firer, target = name.format("C4"), name.format("C6")
    assert str(heard(load_game("toi"), f"{firer} fires at {target}.", None, table)) == f"fire {firer} at {target}"

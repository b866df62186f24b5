"""The rules of Attack and Coordinate, line by line."""

from fractions import Fraction

import pytest

from bridge.games import load_game
from bridge.model.actions import Illegal, Recent
from bridge.model.table import AVAILABLE, Move, SetTrack, Table, Unit
from bridge.model.vocabulary import border
from tests.talk import heard

GAME = load_game("abb")
TRACKS = {"Reds resources": 10, "Senate resources": 10, "Russian Vassalage": 3, "Polarization": 3}


def table(tracks=(), **spaces):
    """`Häme="4 Senate cell, Senate Train"`."""
    units = []
    for place, text in spaces.items():
        for entry in text.split(", "):
            words = entry.split()
            count = int(words.pop(0)) if words[0].isdigit() else 1
            side = words[0] if len(words) > 1 else None
            units += [Unit(kind=words[-1], side=side, place=place, key=str(len(units) + n)) for n in range(count)]
    return Table(units=units, tracks=TRACKS | dict(tracks))


def attack(position, text, side=None):
    return GAME.action(position, heard(GAME, text, side, position), Recent())


def result(position, text, roll, choice=None, role="result"):
    action = attack(position, text)
    choices = [heard(GAME, choice, None, position)] if choice else []
    outcome = GAME.outcomes(action, ((roll,),), choices)[0]
    return [str(effect.change) for effect in outcome.effects if effect.role == role]


def test_example_four_senate_against_four_reds_and_an_administration():
    position = table(Häme="4 Senate cell, 4 Reds cell, Reds administration")
    assert attack(position, "Senate attack Häme +4").facts == {"strength": 5, "cost": 5}
    assert result(position, "Senate attack Häme +4", 3) == [
        "Reds cell from Häme to Available",
        "Reds cell from Häme to Prisoners of War",
        "Reds cell from Häme to Available",
        "Senate cell from Häme to Available",
        "News placed in Häme",
        "Senate Terror placed in Häme",
        "Polarization +1",
    ]


def test_example_jaeger_raises_one_other_capability():
    position = table(Häme="3 Senate cell, Senate Cannon, Senate Train, Senate Jaeger, 4 Reds cell")
    assert attack(position, "Senate attack Häme").strength == 5
    assert sum(line.startswith("Reds cell") for line in result(position, "Senate attack Häme", 5)) == 4


def test_example_a_german_costs_a_reds_cell():
    position = table(Häme="3 Reds cell, 2 Russian troop, Reds Train, Reds Cannon, German troop")
    assert attack(position, "Reds attack Häme with Russians").strength == 5
    assert result(position, "Reds attack Häme with Russians", 5) == [
        "German troop from Häme to Available",
        "Reds cell from Häme to Available",
    ]


def test_example_senate_bot_pays_nothing_and_has_no_bonus_for_three_cells():
    position = table(Häme="3 Senate cell, Senate Train, Reds cell, Reds Prepared")
    assert attack(position, "Senate bot attack Häme").facts == {"strength": 6, "cost": 0}


@pytest.mark.parametrize(
    ("units", "text", "strength"),
    [
        ("6 Reds cell, 3 Senate cell", "Reds attack Häme", 1),
        ("6 Reds cell, Senate cell", "Reds attack Häme with 2 cells", 0),
        ("4 Reds cell, Senate cell", "Reds attack Häme free half +2", 3),
        ("Reds cell, Senate cell", "Reds bot attack Häme", 5),
        ("Reds cell, Reds Commander, Reds Cannon, Reds Train, Senate cell", "Reds attack Häme", 2),
        ("Reds cell, Senate cell, Senate Jaeger, Senate Cannon, Senate Prepared", "Reds attack Häme", -6),
        ("Reds cell, Senate cell, Senate Jaeger, Senate Prepared, German troop", "Reds attack Häme vs Germans", -2),
        ("Reds cell, Senate cell, Senate Cannon, German troop", "Reds attack Häme vs Senate", -1),
        ("Reds cell, Senate cell, Senate Cannon, German troop", "Reds attack Häme vs both", -3),
        ("Reds cell, 2 Russian troop, Senate cell", "Reds attack Häme", 0),
        ("Reds cell, 2 Russian troop, Senate cell", "Reds attack Häme with 1 Russian", 2),
        ("Senate cell, German troop, Reds cell, Russian troop", "Senate attack Häme", -2),
        ("3 German troop, Senate cell, Senate Jaeger, Reds cell, Reds Cannon", "German attack Häme", 5),
        ("German troop, Reds cell, 2 Russian troop", "German attack Häme", 2),
    ],
)
def test_strength(units, text, strength):
    assert attack(table(Häme=units), text).strength == strength


@pytest.mark.parametrize(("vassalage", "strength"), [(0, 2), (1, 2), (2, 4), (6, 4)])
def test_russians_follow_their_vassalage(vassalage, strength):
    position = table({"Russian Vassalage": vassalage}, Häme="Reds cell, 2 Russian troop, Senate cell")
    assert attack(position, "Reds attack Häme with Russians").strength == strength


@pytest.mark.parametrize(
    ("units", "text", "rule"),
    [
        ("Reds cell, Moderates cell", "Reds attack Häme", "attack.moderates"),
        ("Reds cell, Moderates cell", "Moderates attack Häme", "attack.moderates"),
        ("Russian troop, Senate cell", "Reds attack Häme with Russians", "attack.forces"),
        ("Reds cell", "Reds attack Häme", "attack.forces"),
        ("2 Reds cell, Senate cell", "Reds attack Häme with 3 cells", "attack.forces"),
        ("Senate cell, German troop, Reds cell", "Senate attack Häme with Germans", "attack.allies"),
        ("Senate cell, Reds cell", "Senate attack Häme +10", "cost.space"),
        ("German troop, Reds cell", "German attack Häme +1", "cost.germans"),
        ("Senate cell, Reds cell", "Senate attack Häme by train", "train.railway"),
    ],
)
def test_an_illegal_attack_names_its_rule(units, text, rule):
    refusal = attack(table(Häme=units), text)
    assert (refusal.reason.rule, refusal.readings) == (rule, ())


def test_phase_one_is_refused_only_where_the_module_shows_it():
    units = "Senate cell, Reds cell"
    assert attack(table({"Phase": 1}, Häme=units), "Senate attack Häme").reason.rule == "attack.phase"
    assert attack(table({"Phase": 2}, Häme=units), "Senate attack Häme").notes == ()
    assert "phase was not checked" in attack(table(Häme=units), "Senate attack Häme").assumptions[0]


def test_the_attacker_is_the_one_named_else_the_speaker_else_the_only_one():
    both = table(Häme="Senate cell, Reds cell")
    assert attack(both, "Reds attack Häme", "Senate").side == "Reds"
    assert attack(both, "attack Häme", "Senate").side == "Senate"
    assert len(attack(both, "attack Häme").readings) == 2
    assert attack(table(Häme="Senate cell, Reds administration"), "attack Häme").side == "Senate"


def test_a_marker_of_no_colour_is_the_only_sides_or_is_named():
    assert attack(table(Häme="Senate cell, Cannon, Russian troop"), "Senate attack Häme").strength == -1
    action = attack(table(Häme="Senate cell, Cannon, Reds cell"), "Senate attack Häme")
    assert (action.strength, bool(action.doubt), "Cannon in Häme" in action.notes[0]) == (0, True, True)


def test_reds_must_choose_between_senate_and_germans():
    refusal = attack(table(Häme="Reds cell, Senate cell, German troop"), "Reds attack Häme")
    assert '"Reds attack Häme vs both"' in refusal.reason.text


@pytest.mark.parametrize(("cells", "cost"), [(1, 1), (3, 1), (4, 2), (6, 2), (7, 3)])
def test_each_resource_moves_three_cells(cells, cost):
    position = table(Häme="7 Senate cell, Senate Train", Tampere="Reds cell")
    assert attack(position, f"Senate attack Tampere by train with {cells} cells").price == cost


@pytest.mark.parametrize(
    ("words", "riders", "strength"),
    [
        ("", ["cell", "cell", "Train", "Cannon", "Commander"], 3),
        ("without Cannon", ["cell", "cell", "Train", "Commander"], 3),
        ("with 1 cell and Cannon", ["cell", "Train", "Cannon"], 2),
        ("with train only", ["cell", "cell", "Train"], 2),
        ("with 1 cell and Russians, no capabilities", ["cell", "troop", "Train"], 3),
        ("alone", ["cell", "cell", "Train", "Cannon", "Commander"], 2),
    ],
)
def test_what_rides_the_train_and_who_joins_it(words, riders, strength):
    position = table(
        Häme="2 Reds cell, 2 Russian troop, Reds Train, Reds Cannon, Reds Commander", Tampere="Reds cell, Senate cell"
    )
    action = attack(position, f"Reds attack Tampere by train from Häme {words}")
    assert ([unit.kind for unit in action.riders], action.strength) == (riders, strength)


def test_a_train_needs_an_open_railway():
    train = "Senate cell, Senate Train"
    sabotaged = table(Häme=train, Tampere="Reds cell", **{border("Häme", "Tampere"): "Sabotage"})
    assert attack(sabotaged, "Senate attack Tampere by train").reason.rule == "train.sabotage"
    road = table(Karelia=train, Mikkeli="Reds cell")
    assert attack(road, "Senate attack Mikkeli from Karelia").reason.rule == "map.railways"
    disputed = attack(table(Turku=train, Uusimaa="Reds cell"), "Senate attack Uusimaa by train")
    assert any("Sources differ" in note for note in disputed.notes)


def test_cells_and_troops_go_in_turn_and_administrations_last():
    position = table(Häme="Senate cell, Reds cell, 2 Russian troop, 2 Reds administration")
    gone = [line.split(" from")[0] for line in result(position, "Senate attack Häme +9", 5)]
    assert gone == ["Reds cell", "Russian troop", "Russian troop", "Reds administration", "Reds administration"]


def test_each_german_costs_a_cell_and_a_russian_in_turn_even_in_a_retreat():
    position = table(Häme="2 Reds cell, 2 Russian troop, Senate cell, 3 German troop")
    lost = result(position, "Reds attack Häme vs both with Russians +7", 4, "retreat to Mikkeli")
    assert lost[0] == "Senate cell from Häme to Mikkeli"
    assert [line.split(" from")[0] for line in lost[4:]] == ["Reds cell", "Russian troop", "Reds cell"]


def test_only_the_attacking_part_takes_losses():
    position = table(Häme="3 Reds cell, 2 German troop")
    assert result(position, "Reds attack Häme with 1 cell +6", 2).count("Reds cell from Häme to Available") == 1


def test_germans_suffer_no_attrition_and_place_the_senates_terror():
    lost = result(table(Häme="2 German troop, 3 Reds cell"), "German attack Häme", 3)
    assert "Senate Terror placed in Häme" in lost
    assert not any(line.startswith("German") for line in lost)


@pytest.mark.parametrize(
    ("tracks", "spaces", "markers"),
    [
        ({}, {"Häme": "Reds Terror, Senate Terror"}, ["News placed in Häme"]),
        ({}, {"Oulu": "5 Senate Terror"}, ["News placed in Häme"]),
        ({}, {"Oulu": "2 News"}, ["Senate Terror placed in Häme", "Polarization +1"]),
        ({"Polarization": 10}, {}, ["News placed in Häme", "Senate Terror placed in Häme"]),
    ],
)
def test_markers_and_tracks_at_their_limits(tracks, spaces, markers):
    fighters = ", ".join(filter(None, ["Senate cell, 3 Reds cell", spaces.get("Häme")]))
    assert result(table(tracks, **spaces | {"Häme": fighters}), "Senate attack Häme +2", 2)[2:] == markers


def test_markers_go_with_the_last_cell_or_follow_its_retreat():
    position = table(Karelia="Senate cell, Reds cell, Reds Train, Reds Cannon, Reds Prepared")
    assert result(position, "Senate attack Karelia +6", 1, "retreat to Mikkeli", "upkeep")[1:] == [
        "Reds Train from Karelia to Available",
        "Reds Cannon from Karelia to Mikkeli",
        "Reds Prepared from Karelia to Available",
    ]
    assert "Reds Train from Karelia to Kuopio" in result(
        position, "Senate attack Karelia +6", 1, "retreat to Kuopio", "upkeep"
    )


def test_a_miss_still_costs_and_turns_a_cell_active():
    position = table(Häme="Senate cell, Reds cell")
    effects = [result(position, "Senate attack Häme +6", 6, role=role) for role in ("cost", "result", "upkeep")]
    assert effects == [[str(SetTrack(track="Senate resources", by=-7))], [], ["Senate cell in Häme is marked Active"]]


@pytest.mark.parametrize(
    ("text", "choice", "rule"),
    [
        ("Senate attack Häme +3", "retreat to Oulu", "result.retreat"),
        ("German attack Häme", "retreat to Mikkeli", "roll.germans_engage"),
    ],
)
def test_an_illegal_choice_names_its_rule(text, choice, rule):
    position = table(Häme="Senate cell, German troop, 3 Reds cell")
    refusal = GAME.refuse(attack(position, text), ((2,),), [heard(GAME, choice, None, position)])
    assert refusal.reason.rule == rule


def test_coordinate_is_placed_used_and_removed():
    position = table(Häme="German troop, Reds cell", Oulu="German troop, Reds cell")
    assert any("at random among Häme and Oulu" in note for note in attack(position, "German attack Häme").notes)
    assert isinstance(attack(position, "coordinate", "Reds"), Illegal)
    placing = GAME.outcomes(attack(position, "coordinate", "Senate"), (), [])[0]
    position = position.after(effect.change for effect in placing.effects)
    assert not any("at random" in note for note in attack(position, "German attack Häme").notes)
    assert result(position, "German attack Häme", 6, role="upkeep") == [
        f"Coordinate from German cylinder to {AVAILABLE}"
    ]


@pytest.mark.parametrize("strength", range(-1, 8))
def test_odds_equal_brute_force(strength):
    rolls = [roll if roll <= strength and roll != 6 else 0 for roll in range(1, 7)]
    assert GAME.odds_from({"strength": strength}) == {value: Fraction(rolls.count(value), 6) for value in rolls}


@pytest.mark.parametrize(
    ("text", "understood"),
    [
        ("ATTACK tampere +2!", "attack Tampere +2"),
        ("I attack Tam, + 2", "attack Tampere +2"),
        ("+2 attack Tampere", "attack Tampere +2"),
        ("attack Kuopion lääni", "attack Kuopio"),
        ("att varsinais suomi", "attack Varsinais-Suomi"),
        ("attack Uusimaa with Russians vs both", "attack Uusimaa vs both with Russians"),
        ("attack Uusimaa against Senate and Germans", "attack Uusimaa vs both"),
        ("attack Tampere with four cells from Hame by train", "attack Tampere by train from Häme with 4 cells"),
        ("Senate attack Viipuri free +2", "Senate attack Viipuri free +2"),
        ("Germans attack Karelia", "German attack Karelia"),
        ("Engage 2.", "engage 2"),
        ("retreat 2 to HAME", "retreat 2 to Häme"),
    ],
)
def test_declarations_however_they_are_typed(text, understood):
    assert str(heard(GAME, text, None, Table())) == understood


@pytest.mark.parametrize(
    "text",
    ["Nice attack!", "I will attack Tampere next turn", "attack", "no retreat, no surrender", "Tampere +2", "ok"],
)
def test_talk_is_no_declaration(text):
    assert heard(GAME, text, None, Table()) is None


@pytest.mark.parametrize(
    ("text", "meant"), [("attack Tampare +2", "attack Tampere +2"), ("atack Turku", "attack Turku")]
)
def test_a_slip_of_the_keys_is_understood(text, meant):
    assert str(heard(GAME, text, None, Table())) == meant


def test_card_40_caps_the_enemys_losses_and_not_the_attackers():
    position = table(Häme="3 Reds cell, 5 Senate cell")
    assert attack(position, "Reds attack Häme free half +2").strength == 3
    moves = result(position, "Reds attack Häme free half +2", 3)
    assert [move for move in moves if "cell" in move] == [
        "Senate cell from Häme to Available",
        "Senate cell from Häme to Prisoners of War",
    ]


def test_with_no_terror_marker_left_polarization_may_rise_or_not():
    position = table(Häme="3 Senate cell, 2 Reds cell", Oulu="2 Senate Terror", Turku="3 Senate Terror")
    outcomes = GAME.outcomes(attack(position, "Senate attack Häme +1"), ((2,),), [])
    whole = [o for o in outcomes if o.name == "engage"]
    assert ["Polarization +1" in [str(effect.change) for effect in o.effects] for o in whole] == [False, True]


def test_markers_of_no_colour_in_a_space_of_both_sides():
    position = table(Häme="2 Senate cell, Reds cell, Cannon, Prepared")
    assert [attack(position, f"Senate attack Häme +3{more}").strength for more in ("", " with Cannon")] == [1, 2]
    assert "Prepared from Häme to Available" in result(position, "Senate attack Häme +3", 1, role="upkeep")


def test_the_line_that_claims_a_cannon_of_no_colour_keeps_the_jaeger():
    position = table(Häme="2 Senate cell, Reds cell, Senate Jaeger, Cannon")
    unsure = attack(position, "Senate attack Häme +1")
    assert attack(position, unsure.tips[0].split('"')[1]).strength == 5
    assert [GAME.action(position, reading, Recent()).strength for reading in unsure.readings] == [5]


def test_a_train_of_no_colour_may_ride_in_before_the_roll():
    position = table(Häme="Senate cell, Train, Cannon, Reds cell")
    moves = tuple(Move(unit=unit.but(place="Pohjanmaa"), to="Häme") for unit in position.units[:3])
    said = heard(GAME, "Senate attack Häme by train from Pohjanmaa", None, position)
    assert GAME.action(position, said, Recent(changes=moves, latest=moves)).strength == 2


def test_the_cells_that_rode_in_before_the_roll_are_the_riders():
    position = table(Pohjanmaa="2 Senate cell", Häme="2 Senate cell, Senate Train, Reds cell")
    position = position.but(units=[u.but(marks=frozenset(["Active"] * (u.place == "Häme"))) for u in position.units])
    moves = tuple(Move(unit=unit.but(place="Pohjanmaa"), to="Häme") for unit in position.units[2:5])
    said = heard(GAME, "Senate attack Häme by train from Pohjanmaa with 2 cells", None, position)
    action = GAME.action(position, said, Recent(changes=moves, latest=moves))
    assert [cell.marks for cell in action.attackers.cells] == [{"Active"}] * 2


def test_a_marker_of_no_colour_goes_with_the_only_side_that_had_cells_there():
    position = table(Häme="2 German troop, Reds cell, Cannon")
    assert result(position, "German attack Häme", 1, role="upkeep") == ["Cannon from Häme to Available"]
    position = table(Häme="Reds cell, Cannon", Tampere="3 Senate cell, Train")
    upkeep = result(position, "Senate attack Häme by train +2", 1, "retreat to Uusimaa", role="upkeep")
    assert upkeep[1:] == ["Cannon from Häme to Uusimaa"]

"""The rules of fire and assault, line by line."""

import pytest

from bridge.games import load_game
from bridge.model.actions import Illegal, Recent
from bridge.model.speech import NearMiss
from bridge.model.table import Hex, Move, SetState, Table, Unit
from tests.talk import heard

GAME = load_game("toi")
FIGURES = {"r": "regular", "e": "elite", "o": "officer", "g": "machine gun", "m": "mortar"}
FEATURES = ("smoke", "wire", "mines", "tank trap")


def table(terrain=(), **places):
    """`A1="US rrrr pinned; DE Tiger; smoke"`. Column A is a straight line: A4 is three hexes from A1."""
    ground = dict(terrain)
    hexes = {}
    for q, column in enumerate("ABCDE"):
        for row in range(1, 20):
            kind, _, level = ground.get(f"{column}{row}", "clear").partition("@")
            hexes[f"{column}{row}"] = Hex(q=q, r=row - q // 2, terrain=kind or None, level=int(level or 0))
    units = []
    for place, text in places.items():
        for entry in text.split("; "):
            if entry in FEATURES:
                units.append(Unit(kind=entry, place=place))
                continue
            side, what, *marks = (word.replace("_", " ") for word in entry.split())
            figures = tuple(sorted(FIGURES[letter] for letter in what)) if what.islower() else ()
            side = {"US": "American", "DE": "German"}[side]
            kind = "squad" if figures else what
            key = str(len(units))
            units.append(
                Unit(kind=kind, side=side, place=place, figures=figures, marks=marks, key=key, individual=True)
            )
    return Table(units=units, hexes=hexes)


def fire(position, text, dice=None):
    return GAME.action(position, heard(GAME, text, None, position), Recent(), dice)


def numbers(position, text, dice=None):
    facts = fire(position, text, dice).facts
    return facts["black"], facts["red"], facts["hit_on"]


def result(position, text, dice, *choices, role="result"):
    action = fire(position, text)
    dice = (*dice, *[()] * (len(action.pools) - len(dice)))
    outcome = GAME.outcomes(action, dice, [heard(GAME, choice, None, position) for choice in choices])[0]
    return [str(effect.change).split(" ", 1)[1] for effect in outcome.effects if effect.role == role]


def hits(count, dice):
    return (6,) * count + (1,) * (dice - count)


def test_example_from_the_article():
    position = table({"A4": "woods"}, A1="US rrrr", A4="DE rrrr")
    assert numbers(position, "fire A1 at A4") == (4, 2, 5)
    assert result(position, "fire A1 at A4", ((1, 3, 5, 6), (2, 5))) == ["squad in A4 loses one regular"]
    assert result(position, "fire A1 at A4 suppressive", ((1, 3, 5, 6), (2, 5))) == ["squad in A4 is marked pinned"]


@pytest.mark.parametrize(
    ("terrain", "places", "text", "expected"),
    [
        # The examples of the rules page.
        ({}, {"A1": "US eeee", "A4": "DE r"}, "fire A1 at A4 moving", (4, 0, 5)),
        ({"A2": "rough"}, {"A1": "US r", "A2": "DE SdKfz_251"}, "fire A1 at A2", (1, 2, 4)),
        ({}, {"A1": "US g", "B1": "US g", "A4": "DE r"}, "fire A1 at A4 with B1", (5, 0, 5)),
        ({}, {"A1": "US g", "B1": "US g", "A4": "DE Opel_Blitz"}, "fire A1 at A4 with B1", (3, 0, 5)),
        ({}, {"A1": "DE g", "B1": "DE g", "A4": "US r"}, "fire A1 at A4 with B1", (6, 0, 5)),
        (
            {"A4": "woods"},
            {"A3": "US rr flamethrower", "A1": "US rr", "A4": "DE r"},
            "fire A3 at A4 with A1",
            (5, 0, 5),
        ),
        ({}, {"A3": "US rrrr", "A4": "DE r entrenchment"}, "assault A3 at A4", (4, 2, 4)),
        ({}, {"A3": "US rrrr", "A4": "DE r entrenchment; DE r entrenchment"}, "assault A3 at A4", (4, 4, 4)),
        # Range.
        ({}, {"A1": "US r", "A5": "DE r"}, "fire A1 at A5", (1, 0, 5)),
        ({}, {"A1": "US r", "A6": "DE r"}, "fire A1 at A6", (1, 0, 6)),
        ({}, {"A1": "US r", "A9": "DE r"}, "fire A1 at A9", (1, 0, 6)),
        ({"A1": "clear@1"}, {"A1": "US r", "A6": "DE r"}, "fire A1 at A6", (1, 0, 5)),
        ({}, {"A1": "US grr", "A6": "DE r"}, "fire A1 at A6", (5, 0, 6)),
        ({}, {"A1": "US grr", "A6": "DE r"}, "fire A1 at A6 crew only", (3, 0, 5)),
        ({}, {"A1": "US grr", "A10": "DE r"}, "fire A1 at A10", (3, 0, 6)),
        ({}, {"A1": "US rrrr", "A8": "US rrr", "A7": "DE r"}, "fire A8 at A7 with A1", (5, 0, 6)),
        # Halving.
        ({}, {"A1": "US rrr", "A3": "DE r"}, "fire A1 at A3 moving", (2, 0, 5)),
        ({}, {"A1": "US grr", "A3": "DE r"}, "fire A1 at A3 moving", (1, 0, 5)),
        ({}, {"A1": "US rrrr pinned; US o", "A3": "DE r"}, "fire A1 #1 at A3", (2, 0, 5)),
        ({}, {"A1": "US rrrr; smoke", "A3": "DE r"}, "fire A1 at A3", (2, 0, 5)),
        ({}, {"A1": "US rrrr; mines", "A3": "DE r"}, "fire A1 at A3", (2, 0, 5)),
        ({}, {"A1": "US rrrr", "A3": "DE r"}, "fire A1 at A3 in wire", (2, 0, 5)),
        ({}, {"A1": "DE Tiger heavy_damage", "A3": "US r"}, "fire A1 at A3", (3, 0, 5)),
        ({}, {"A1": "US rrr flamethrower", "A2": "DE r"}, "fire A1 at A2 moving", (3, 0, 4)),
        # Cover and armor.
        ({"A3": "building"}, {"A1": "US r", "A3": "DE r; smoke; tank trap"}, "fire A1 at A3", (1, 6, 5)),
        ({}, {"A1": "US r", "A3": "DE r pillbox; DE e"}, "fire A1 at A3 #1", (1, 6, 5)),
        ({}, {"A1": "US r", "A3": "DE r pillbox; DE e"}, "fire A1 at A3 elite", (1, 0, 5)),
        ({}, {"A1": "US r", "A3": "DE ee; DE o medic"}, "fire A1 at A3 #1 suppressive", (1, 3, 5)),
        ({}, {"A1": "US r", "A3": "DE ee; DE o medic"}, "fire A1 at A3 #1", (1, 1, 5)),
        ({}, {"A1": "US r", "A2": "DE Tiger light_damage; tank trap"}, "fire A1 at A2", (1, 5, 4)),
        ({}, {"A1": "US r", "A2": "DE Tiger light_damage heavy_damage"}, "fire A1 at A2", (1, 5, 4)),
        ({"A2": "woods"}, {"A1": "US r flamethrower", "A2": "DE Tiger"}, "fire A1 at A2", (3, 6, 4)),
        ({"A3": ""}, {"A1": "US r", "A3": "DE r entrenchment"}, "fire A1 at A3 cover 1", (1, 3, 5)),
        ({"A3": ""}, {"A1": "US r", "A3": "DE r"}, "fire A1 at A3 in woods, entrenched", (1, 4, 5)),
        # Special weapons.
        ({}, {"A1": "US rr anti-tank", "A4": "DE Panzer_IV"}, "fire A1 at A4", (5, 4, 5)),
        ({"A9": "building"}, {"A1": "US Sherman", "A9": "DE r"}, "fire A1 at A9", (9, 3, 5)),
        ({}, {"A1": "US M3A1", "A3": "DE r pillbox"}, "fire A1 at A3", (4, 6, 5)),
        ({}, {"A1": "US mrr", "A9": "DE r"}, "fire A1 at A9 suppressive", (4, 0, 5)),
        ({}, {"A1": "US mrr", "A2": "DE r"}, "fire A1 at A2", (2, 0, 4)),
        ({"A3": "woods"}, {"A1": "US m", "A5": "US r", "A6": "DE r"}, "fire A1 at A6", (2, 0, 5)),
        (
            {},
            {"A3": "US rrrr flamethrower", "A5": "US rrr fatigued", "A4": "DE r"},
            "assault A3 at A4 with A5",
            (8, 0, 4),
        ),
    ],
)
def test_dice(terrain, places, text, expected):
    assert numbers(table(terrain, **places), text) == expected


@pytest.mark.parametrize(
    ("terrain", "places", "text", "rule"),
    [
        ({}, {"A1": "US r", "A10": "DE r"}, "fire A1 at A10", "range.long_factor"),
        ({"A2": "woods"}, {"A1": "US r", "A3": "DE r"}, "fire A1 at A3", "sight.blocked"),
        ({}, {"A1": "US r", "A2": "smoke", "A3": "DE r"}, "fire A1 at A3", "sight.blocked"),
        ({}, {"A1": "US r", "A3": "US r"}, "fire A1 at A3", "fire.target"),
        ({}, {"A1": "US GMC", "A3": "DE r"}, "fire A1 at A3", "fire.target"),
        ({}, {"A1": "US r fatigued", "A3": "DE r"}, "fire A1 at A3", "fire.fresh"),
        ({}, {"A1": "US r pinned", "A3": "DE r"}, "fire A1 at A3", "fire.pinned"),
        ({}, {"A1": "US o pinned", "A3": "DE r"}, "fire A1 at A3 moving", "fire.pinned"),
        ({}, {"A1": "US o disrupted", "A3": "DE r"}, "fire A1 at A3", "fire.disrupted"),
        ({}, {"A1": "US r; wire", "A3": "DE r"}, "fire A1 at A3 moving", "fire.halved_twice"),
        ({}, {"A1": "US r", "A2": "DE Tiger"}, "fire A1 at A2 suppressive", "fire.suppressive"),
        ({}, {"A1": "US r", "A6": "DE r"}, "fire A1 at A6 moving", "moving.limits"),
        ({}, {"A1": "US g", "A3": "DE r"}, "fire A1 at A3 moving", "moving.limits"),
        ({}, {"A1": "US r", "A2": "US r", "A3": "DE r"}, "fire A1 at A3 moving with A2", "moving.limits"),
        ({}, {"A1": "US r", "A2": "US o pinned", "A3": "DE r"}, "fire A1 at A3 with A2", "support.able"),
        ({}, {"A1": "US r", "A2": "US r fatigued", "A3": "DE r"}, "fire A1 at A3 with A2", "fire.fresh_support"),
        ({}, {"A1": "US r", "A3": "DE r"}, "op fire A1 at A3", "op_fire.mode"),
        ({}, {"A1": "US m op_fire", "A3": "DE r"}, "op fire A1 at A3", "mortar.no_op_fire"),
        ({}, {"A1": "US m", "A2": "DE r"}, "fire A1 at A2", "mortar.least_range"),
        ({}, {"A1": "US m", "A2": "US r", "A4": "DE r"}, "fire A1 at A4 with A2", "mortar.combine"),
        ({"A3": "woods"}, {"A1": "US m", "A5": "US r fatigued", "A6": "DE r"}, "fire A1 at A6", "sight.blocked"),
        ({}, {"A1": "US gr", "A2": "DE r"}, "assault A1 at A2", "assault.lead"),
        ({}, {"A1": "US r", "A3": "DE r"}, "assault A1 at A3", "assault.lead"),
        ({}, {"A1": "US r", "A2": "DE r; DE Tiger"}, "assault A1 at A2", "assault.lead"),
        ({}, {"A1": "US r", "A2": "DE r", "A3": "US r pinned"}, "assault A1 at A2 with A3", "assault.supporters"),
        (
            {},
            {"A1": "US r", "A2": "DE r", "A3": "US r; US r; US r"},
            "assault A1 at A2 with A3, A3, A3",
            "assault.supporters",
        ),
    ],
)
def test_an_illegal_shot_names_its_rule(terrain, places, text, rule):
    refusal = fire(table(terrain, **places), text)
    assert (refusal.reason.rule, refusal.readings) == (rule, ())


def test_a_stacked_hex_needs_its_unit_named():
    position = table(A1="US rrrr; US grr", A3="DE r; DE Tiger")
    assert (
        '"A1 #2" for the American squad (machine gun, regular, regular)' in fire(position, "fire A1 at A3").reason.text
    )
    assert numbers(position, "fire A1 mg at A3 #1") == (5, 0, 5)
    assert numbers(position, "fire A1 #2 at A3 tank") == (4, 6, 6)


def test_the_dice_rolled_choose_the_firers_best_reading():
    position = table(A1="US grr", A3="DE Opel_Blitz")
    assert numbers(position, "fire A1 at A3", ((1, 1), ())) == (2, 0, 5)
    assert numbers(position, "fire A1 at A3", ((1, 1, 1), ())) == (3, 0, 6)
    assert fire(position, "fire A1 at A3", ((1,) * 5, ())).reason.rule == "fire.dice"


def test_unknown_terrain_takes_its_cover_from_the_red_dice():
    position = table({"A2": "", "A3": ""}, A1="US r", A3="DE r")
    assert numbers(position, "fire A1 at A3", ((6,), (1, 1, 1))) == (1, 3, 5)
    assert any("sight was not checked" in note for note in fire(position, "fire A1 at A3").assumptions)


@pytest.mark.parametrize(
    ("target", "ends"),
    [
        ("rrrr", ["pinned", "pinned", "disrupted", "eliminated"]),
        ("rrrr pinned", ["disrupted", "disrupted", "eliminated", "eliminated"]),
        ("rrrr disrupted", ["eliminated"] * 4),
    ],
)
def test_suppression(target, ends):
    position = table(A1="US rrrr", A3=f"DE {target}")
    found = [result(position, "fire A1 at A3 suppressive", (hits(count, 4),))[0] for count in (1, 2, 3, 4)]
    assert [line.split()[-1] for line in found] == ends


@pytest.mark.parametrize(
    ("target", "ends"),
    [
        ("SdKfz_251", ["light damage", "light damage", "heavy damage", "eliminated"]),
        ("SdKfz_251 light_damage", ["heavy damage", "heavy damage", "eliminated", "eliminated"]),
        ("SdKfz_251 heavy_damage", ["eliminated"] * 4),
        ("Opel_Blitz", ["light damage", "light damage", "eliminated", "eliminated"]),
    ],
)
def test_damage(target, ends):
    position = table(A1="US rrrr", A2=f"DE {target}")
    red = (1,) * fire(position, "fire A1 at A2").facts["red"]
    found = [result(position, "fire A1 at A2", (hits(count, 4), red))[0] for count in (1, 2, 3, 4)]
    assert all(line.endswith(end) for line, end in zip(found, ends, strict=True)), found


def test_thick_armor_turns_one_red_die_into_a_six():
    position = table(A1="US rrrr", A2="DE Tiger")
    assert result(position, "fire A1 at A2", (hits(1, 4), (1,) * 6)) == []
    assert result(position, "fire A1 at A2", (hits(2, 4), (1,) * 6)) == ["Tiger in A2 is marked light damage"]


@pytest.mark.parametrize(
    ("target", "count", "choice", "lost"),
    [
        ("oer", 2, [], ["loses one regular", "loses one elite"]),
        ("oer", 2, ["lose officer, regular"], ["loses one regular", "loses one officer"]),
        ("go", 2, [], ["loses one officer", "loses one machine gun and gains one regular"]),
        ("ge", 2, ["lose crew, regular"], ["loses one machine gun"]),
        ("g", 2, [], ["eliminated"]),
    ],
)
def test_casualties_are_the_owners_choice(target, count, choice, lost):
    found = result(table(A1="US rrrr", A3=f"DE {target}"), "fire A1 at A3", (hits(count, 4),), *choice)
    assert [line.removeprefix("squad in A3 ") for line in found] == lost


def test_each_unit_under_a_mortar_rolls_its_own_red_dice():
    position = table({"A5": "rough"}, A1="US m", A5="DE rr; DE ee entrenchment")
    assert [pool.count for pool in fire(position, "fire A1 at A5").pools] == [2, 1, 3]
    assert result(position, "fire A1 at A5", ((6, 1), (5,), (1, 1, 1))) == ["squad in A5 loses one elite"]


@pytest.mark.parametrize(
    ("firer", "target", "words", "upkeep"),
    [
        ("rrrr", "rrrr", "", ["squad in A1 is no longer marked op fire", "squad in A1 is marked fatigued"]),
        ("g", "rrrr", "", []),
        ("g", "rrrr", "suppressive", ["squad in A2 is marked fatigued"]),
        ("g", "Opel_Blitz", "", ["Opel Blitz in A2 is marked fatigued"]),
        ("g", "Panzer_IV", "", []),
    ],
)
def test_who_is_fatigued_by_op_fire(firer, target, words, upkeep):
    position = table(A1=f"US {firer} op_fire", A2=f"DE {target}")
    facts = fire(position, f"op fire A1 at A2 {words}").facts
    dice = (hits(1, facts["black"]), (1,) * facts["red"])
    assert result(position, f"op fire A1 at A2 {words}", dice, role="upkeep") == upkeep


@pytest.mark.parametrize(
    ("defenders", "dice"),
    [("DE rrr pinned", 2), ("DE rro pinned", 3), ("DE rrr disrupted; DE g", 4), ("DE r; DE SdKfz_251", 5)],
)
def test_what_defenders_roll_in_an_assault(defenders, dice):
    assert fire(table(A1="US rrrr", A2=defenders), "assault A1 at A2").facts["defender_black"] == dice


def test_an_assault_is_won_only_with_more_hits():
    position = table(A1="US rrrr", B1="US rr", A2="DE rrrr")
    said = "assault A1 at A2 with B1"
    tie = result(position, said, ((4, 1, 1, 1, 1), (), (4, 1, 1, 1)), "advance")
    assert tie == ["squad in A2 loses one regular", "squad in A1 loses one regular"]
    won = result(position, said, ((4, 1, 1, 1, 1), (), (1, 1, 1, 1)), "retreat to B2", "advance B1")
    assert won == ["squad in A2 loses one regular", "squad from A2 to B2", "squad from B1 to A2"]


def test_a_retreat_disrupts_the_pinned_and_eliminates_the_disrupted():
    position = table(A1="US rrrr", A2="DE rr pinned; DE r disrupted")
    assert result(position, "assault A1 at A2", (hits(1, 4), (), (1,)), "retreat to A3") == [
        "squad in A2 loses one regular",
        "squad from A2 to A3",
        "squad in A3 is marked disrupted",
        "squad in A2 eliminated",
    ]


def test_a_retreat_goes_to_a_free_adjacent_hex():
    position = table(A1="US rrrr", A2="DE rr")
    action, dice = fire(position, "assault A1 at A2"), (hits(1, 4), (), (1, 1))
    for place in ("A1", "A4"):
        assert isinstance(GAME.refuse(action, dice, [heard(GAME, f"retreat to {place}", None, position)]), Illegal)


@pytest.mark.parametrize(
    ("text", "understood"),
    [
        ("FIRE c3 AT e3.", "fire C3 at E3"),
        ("fire C3 at E3 supresive", "fire C3 at E3 suppressive"),
        ("fire c3 -> e3", "fire C3 at E3"),
        ("suppressive fire at E3 from C3", "fire C3 at E3 suppressive"),
        ("fire C3 at E3 with D2, D3 supp", "fire C3 at E3 suppressive with D2, D3"),
        ("fire and movement C3 at E3", "fire C3 at E3 moving"),
        ("fire B3 at B5 cover 2, crew only", "fire B3 crew only at B5 cover 2"),
        ("fire C3 mg at E3 #2", "fire C3 machine gun at E3 #2"),
        ("fire Sherman in C3 at the Tiger in E3", "fire C3 Sherman at E3 Tiger"),
        ("opportunity fire E10 at D8", "op fire E10 at D8"),
        ("assault C3 at C4 with D3", "assault C3 at C4 with D3"),
        ("lose officer, 2 regulars", "lose officer, regular, regular"),
        ("Retreat to c5", "retreat to C5"),
        ("advance!", "advance"),
    ],
)
def test_declarations_however_they_are_typed(text, understood):
    assert str(heard(GAME, text, None, table())) == understood


@pytest.mark.parametrize("text", ["fire at will", "I might fire C3 at E3 later", "under fire in C3", "I lose", "fire!"])
def test_talk_is_no_declaration(text):
    assert heard(GAME, text, None, table()) is None


def test_a_hex_that_the_map_lacks_is_pointed_out():
    miss = heard(GAME, "fire C3 at Z9", None, table())
    assert isinstance(miss, NearMiss)
    assert "no hex Z9" in miss.hint


@pytest.mark.parametrize("target", ["A3", "A9", "A15"])
def test_an_area_attack_hits_on_five_at_any_range(target):
    assert fire(table(A1="US mrr", **{target: "DE rrrr"}), f"fire A1 at {target}").facts["hit_on"] == 5


@pytest.mark.parametrize(
    ("attacker", "defender", "dice"),
    [
        ("US rrrr", "DE mrr", (4, 0, 2)),
        ("US rrrr", "DE mm", (4, 0, 0)),
        ("US rrrr", "DE rrrr flamethrower", (4, 0, 4)),
        ("US rrrr", "DE rrrr medic", (4, 1, 4)),
        ("US rrrr medic", "DE rrrr", (4, 0, 4)),
        ("US rrr; wire", "DE rrrr", (2, 0, 4)),
        ("US rrrr; smoke", "DE rrrr", (4, 0, 4)),
        ("US rrrr", "DE rrr; smoke", (2, 2, 2)),
    ],
)
def test_the_assault_rulings_of_the_faqs(attacker, defender, dice):
    assert tuple(pool.count for pool in fire(table(A1=attacker, A2=defender), "assault A1 at A2").pools) == dice


def test_an_assault_into_smoke_has_no_support():
    position = table(A1="US rrrr", B1="US rrrr", A2="DE rrrr; smoke")
    assert fire(position, "assault A1 at A2 with B1").reason.rule == "assault.smoke"


@pytest.mark.parametrize("feature", ["wire", "mines"])
def test_a_squad_that_has_just_entered_wire_or_mines_cannot_assault(feature):
    position = table(A2=f"US rrrr; {feature}", A3="DE rrrr")
    move = Move(unit=position.units[0].but(place="A1"), to="A2")
    said = heard(GAME, "assault A2 at A3", None, position)
    assert GAME.action(position, said, Recent(changes=(move,), latest=(move,))).reason.rule == "assault.entered"


@pytest.mark.parametrize(
    ("entry", "evidence"),
    [
        *((f"units.Sherman.{name}", "second-hand") for name in ("armor", "at_infantry", "at_vehicles")),
        *((name, "rules") for name in ("units.Tiger.at_vehicles", "figures.elite.at_vehicles", "mortar.least_range")),
        *((name, "rules") for name in ("op_fire.mode", "op_fire.once", "assault.supporters", "assault.defenders")),
        *((name, "rules") for name in ("assault.cover", "assault.fatigue")),
    ],
)
def test_what_is_attested(entry, evidence):
    assert GAME.rules.entries[entry].evidence == evidence


def test_of_two_hexes_of_one_name_the_one_in_range_is_meant_and_else_we_ask():
    def at_either(other):
        position = table(A1="US rr", A4="DE rr", **{other: "DE rrrr"})
        said = heard(GAME, "fire A1 at A4", None, position)
        return GAME.action(position, said.but(target=said.target.but(hexes=(other, "A4"))), Recent())

    assert at_either("A19").targets[0].place == "A4"
    assert at_either("A6").reason.text.startswith("More than one unit could be meant")


@pytest.mark.parametrize(("mark", "losses"), [("light damage", 0), ("pinned", 1)])
def test_a_damage_token_that_is_dragged_after_its_vehicle_is_no_new_damage(mark, losses):
    (unit,) = table(A1="DE Tiger").units
    changes = [SetState(unit=unit, off=mark), Move(unit=unit, to="A2"), SetState(unit=unit, on=mark)]
    assert len(list(GAME.losses(changes))) == losses

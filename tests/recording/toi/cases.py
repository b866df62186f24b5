"""Attacks, and the moves that the rules ask for after them. Terrain is that of hexes.TERRAIN."""

from ..script import case
from .table import Table

US, GERMAN = "American", "German"
COMMAND = ("officer", "elite", "regular", "regular")


@case(black=4, red=2, hit_on=5, hits=3)
def casualties(t: Table) -> None:
    firer, target = t.squad(US, "C3"), t.squad(GERMAN, "F3", COMMAND)
    t.begin(US)
    t.say("fire {C3} at {F3}")
    t.roll("5665", "25")
    t.end_of_pending()
    t.lose(target, "regular", "regular", "elite")
    t.fatigue(firer)


@case(black=6, red=2, hit_on=5, hits=1)
def pinned(t: Table) -> None:
    firer = t.squad(GERMAN, "B2", ("mg", "regular", "regular"))
    target = t.squad(US, "B5", ("officer", "regular", "regular"))
    t.begin(GERMAN)
    t.say("fire {B2} at {B5} suppressive")  # red: 1 rough, 1 officer
    t.roll("142653", "61")
    t.end_of_pending()
    t.mark(target, "Pinned")
    t.fatigue(firer)


@case(black=6, red=0, hit_on=6, hits=1)
def disrupted_from_afar(t: Table) -> None:
    firer, support, target = t.squad(US, "G1"), t.squad(US, "G2", ("regular",) * 3), t.squad(GERMAN, "G7")
    t.mark(target, "Pinned")
    t.begin(US)
    t.say("fire {G1} at {G7} suppressive with {G2}")  # both at long range
    t.roll("552614")
    t.end_of_pending()
    t.mark(target, "Disrupted", instead_of="Pinned")
    t.fatigue(firer, support)


@case(black=10, red=3, hit_on=5, hits=1)
def damaged_again(t: Table) -> None:
    firer, target = t.vehicle("Panzer IV", "A5"), t.vehicle("Sherman", "A9")
    t.mark(target, "Light Damage")
    t.begin(GERMAN)
    t.say("fire {A5} at {A9}")  # red: armor 4, less 1 for the damage
    t.roll("1234561234", "362")
    t.end_of_pending()
    t.mark(target, "Heavy Damage", instead_of="Light Damage")
    t.fatigue(firer)


@case(black=6, red=0, hit_on=4, hits=2)
def eliminated(t: Table) -> None:
    firer = t.squad(GERMAN, "D3", ("elite", "elite", "regular", "regular"))
    target = t.squad(US, "E3", ("regular", "regular"))
    t.mark(target, "Pinned")
    t.fatigue(target)
    t.begin(GERMAN)
    t.say("fire {D3} at {E3}")
    t.roll("413243")
    t.end_of_pending()
    t.eliminate(target)
    t.fatigue(firer)


@case("illegal", mentions="sight")
def behind_woods(t: Table) -> None:
    t.squad(US, "D4")
    t.squad(GERMAN, "D7")
    t.begin(US)
    t.say("fire {D4} at {D7}")


@case("needs_dice", black=8, red=3, hit_on=5)
def no_roll_yet(t: Table) -> None:
    t.squad(US, "H5", ("elite",) * 4)
    t.squad(GERMAN, "H2")
    t.begin(US)
    t.say("fire {H5} at {H2}")  # a building


@case("needs_dice", black=2, red=2, hit_on=5)
def declared_cover(t: Table) -> None:
    t.squad(US, "C3")
    t.squad(GERMAN, "F3")
    t.begin(US)
    t.say("fire {C3} at {F3} moving cover 2")


@case(black=4, red=0, hit_on=5, hits=2)
def crew_hit(t: Table) -> None:
    firer, target = t.squad(US, "E5"), t.squad(GERMAN, "E7", ("mg", "regular"))
    t.begin(US)
    t.say("fire {E5} at {E7}")
    t.roll("6154")
    t.end_of_pending()
    t.lose(target, "regular", "mg")
    t.fatigue(firer)


@case(black=8, red=0, hit_on=4, hits=3, note="the defenders score 1 hit")
def assault_and_advance(t: Table) -> None:
    lead, defender = t.squad(US, "C3", ("elite",) * 4), t.squad(GERMAN, "C4")
    t.begin(US)
    t.say("assault {C3} at {C4}")
    t.roll("41526132")
    t.roll("1243")
    t.become(GERMAN)
    t.say("retreat to {C5}")
    t.become(US)
    t.say("advance")
    t.end_of_pending()
    t.lose(defender, "regular", "regular", "regular")
    t.lose(lead, "elite")
    t.move(defender, "C5")
    t.move(lead, "C4")
    t.fatigue(lead, defender)


@case(black=6, red=0, hit_on=4, hits=2, note="the defenders score 1 hit", misplay_is="the attacker takes no loss")
def assault_with_support(t: Table) -> None:
    lead, support, defender = t.squad(US, "C3"), t.squad(US, "D3"), t.squad(GERMAN, "C4")
    t.begin(US)
    t.say("assault C3 at C4 with D3")
    t.roll("412632")
    t.roll("1523")
    t.become(GERMAN)
    t.say("retreat to C5")
    t.end_of_pending()
    t.lose(defender, "regular", "regular")
    if not t.misplay:
        t.lose(lead, "regular")
    t.move(defender, "C5")
    t.fatigue(lead, support, defender)


@case(black=4, red=2, hit_on=4, hits=1, note="the defenders score 2 hits, and hold")
def assault_repulsed(t: Table) -> None:
    lead, defender = t.squad(GERMAN, "G5"), t.squad(US, "G6")
    t.mark(defender, "Entrenchment")
    t.begin(GERMAN)
    t.say("assault G5 at G6")
    t.roll("4613", "52")
    t.roll("4252")
    t.end_of_pending()
    t.lose(defender, "regular")
    t.lose(lead, "regular", "regular")
    t.fatigue(lead)


@case(black=4, red=1, hit_on=5, hits=1, note="the machine gun stays in Op Fire; the pinned target is fatigued")
def op_fire_pins(t: Table) -> None:
    t.mark(t.squad(GERMAN, "F11", ("mg",)), "Op Fire")
    target = t.squad(US, "F7")
    t.begin(US)
    t.move(target, "F8")
    t.become(GERMAN)
    t.say("op fire F11 at F8 suppressive")
    t.roll("2634", "3")
    t.end_of_pending()
    t.mark(target, "Pinned")
    t.fatigue(target)


@case(black=3, red=0, hit_on=5, hits=2, note="casualties fatigue nobody, and only the machine gun fired")
def op_fire_casualties(t: Table) -> None:
    t.mark(t.squad(US, "A6", ("mg", "regular", "regular")), "Op Fire")
    target = t.squad(GERMAN, "A10")
    t.begin(GERMAN)
    t.move(target, "A9")
    t.become(US)
    t.say("op fire A6 at A9 crew only")
    t.roll("561")
    t.end_of_pending()
    t.lose(target, "regular", "regular")


@case(
    black=2,
    hit_on=5,
    note="2 red dice for each squad, from the bottom of the stack: 1 hit on the first, 2 on the second",
)
def mortar(t: Table) -> None:
    firer = t.squad(US, "C3", ("mortar", "regular", "regular"))
    lower, upper = t.squad(GERMAN, "F3"), t.squad(GERMAN, "F3", ("elite",) * 4)
    t.begin(US)
    t.say("fire C3 at F3 crew only")
    t.roll("56", "51")
    t.roll(red="23")
    t.end_of_pending()
    t.lose(lower, "regular")
    t.lose(upper, "elite", "elite")
    t.fatigue(firer)


@case(black=4, red=2, hit_on=5, hits=2)
def lose_officer(t: Table) -> None:
    firer, target = t.squad(US, "C3"), t.squad(GERMAN, "F3", COMMAND)
    t.begin(US)
    t.say("fire C3 at F3")
    t.roll("5261", "14")
    t.become(GERMAN)
    t.say("lose officer, regular")
    t.end_of_pending()
    t.lose(target, "officer", "regular")
    t.fatigue(firer)


@case(black=9, red=3, hit_on=5, hits=2, note="needs the terrain: H2 is a building")
def tank_at_building(t: Table) -> None:
    firer, target = t.vehicle("Sherman", "B2"), t.squad(GERMAN, "H2")
    t.begin(US)
    t.say("fire B2 at H2")  # six hexes, within a range of 5 + 3
    t.roll("512534612", "263")
    t.end_of_pending()
    t.lose(target, "regular", "regular")
    t.fatigue(firer)


@case(black=8, red=6, hit_on=5, hits=2, misplay_is="thick armor is forgotten, and the Tiger is heavily damaged")
def tiger(t: Table) -> None:
    firer, target = t.vehicle("Sherman", "A5"), t.vehicle("Tiger", "A9")
    t.begin(US)
    t.say("fire A5 at A9")
    t.roll("56156234", "123452")
    t.end_of_pending()
    t.mark(target, "Heavy Damage" if t.misplay else "Light Damage")
    t.fatigue(firer)


@case(black=8, red=4, hit_on=5, hits=1)
def entrenched_in_smoke(t: Table) -> None:
    firer, target = t.squad(GERMAN, "G3", ("elite",) * 4), t.squad(US, "G6")
    t.mark(target, "Entrenchment")
    t.mark(target, "Smoke")
    t.begin(GERMAN)
    t.say("fire G3 at G6")
    t.roll("15263541", "5162")
    t.end_of_pending()
    t.lose(target, "regular")
    t.fatigue(firer)


@case(black=3, red=2, hit_on=5, hits=1, misplay_is="the squad at the bottom of the stack takes the hit")
def stacked(t: Table) -> None:
    t.squad(US, "C3")
    firer = t.squad(US, "C3", ("mg",))
    lower = t.squad(GERMAN, "F3")
    t.mark(lower, "Pinned")
    upper = t.squad(GERMAN, "F3", ("elite",) * 4)
    t.begin(US)
    t.say("fire C3 mg at F3 #2")
    t.roll("625", "53")
    t.end_of_pending()
    if t.misplay:
        t.lose(lower, "regular")
    else:
        t.lose(upper, "elite")
    t.fatigue(firer)

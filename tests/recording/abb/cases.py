"""Attacks, and the moves that the rules ask for after them. Each comment sums the strength."""

from ..script import case
from .table import Table


@case(strength=4)
def prisoner(t: Table) -> None:
    t.put("Tampere", Senate=4, Reds=3, administration=1, Moderates=1)
    t.begin("Senate")
    t.say("attack {Tampere} +3")  # 1 for three cells, 3 bought
    t.roll(2)
    t.end_of_pending()
    t.pay("Senate", 4)
    t.activate("Tampere", "Senate")
    t.remove("Tampere", Reds=1)
    t.move("Tampere", "prison", Reds=1)
    t.terrorise("Tampere", "Senate")


@case(strength=4)
def attrition(t: Table) -> None:
    t.put("Häme", "Reds Cannon", Reds=4, Senate=4)
    t.begin("Reds")
    t.say("attack {Häme} +2")  # 1 for three cells, 1 Cannon, 2 bought
    t.roll(3)
    t.say("engage")
    t.end_of_pending()
    t.pay("Reds", 3)
    t.activate("Häme", "Reds")
    t.remove("Häme", Senate=2, Reds=1)
    t.move("Häme", "prison", Senate=1)
    t.terrorise("Häme", "Reds")


@case(strength=3)
def last_cell(t: Table) -> None:
    t.put("Viipuri", "Jaeger", "Reds Prepared", "Reds Cannon", Senate=3, Reds=2)
    t.begin("Senate")
    t.say("attack {Viipuri} +3")  # 1 for three cells, 2 Jaeger, -2 Prepared, -1 Cannon, 3 bought
    t.roll(2)
    t.say("engage")
    t.end_of_pending()
    t.pay("Senate", 4)
    t.activate("Viipuri", "Senate")
    t.remove("Viipuri", Reds=1)
    t.move("Viipuri", "prison", Reds=1)
    t.remove("Viipuri", "Reds Prepared", "Reds Cannon")
    t.terrorise("Viipuri", "Senate")


@case(strength=3)
def train(t: Table) -> None:
    t.put("Pohjanmaa", "Senate Train", "Senate Cannon", Senate=5)
    t.put("Häme", Reds=2)
    t.begin("Senate")
    t.say("attack {Häme} by train from {Pohjanmaa} with 3 cells")  # 1 for three cells, 1 Train, 1 Cannon
    t.roll(1)
    t.end_of_pending()
    t.pay("Senate", 1)
    t.move("Pohjanmaa", "Häme", "Senate Train", "Senate Cannon", Senate=3)
    t.activate("Häme", "Senate")
    t.remove("Häme", Reds=1)


@case("illegal", mentions="sabotage")
def sabotaged_railway(t: Table) -> None:
    t.put("Pohjanmaa", "Senate Train", Senate=3)
    t.put("Häme", Reds=2)
    t.put("Häme/Pohjanmaa", "Sabotage")
    t.begin("Senate")
    t.say("attack {Häme} by train from {Pohjanmaa} with 3 cells")


@case(strength=3)
def weak_russians(t: Table) -> None:
    t.set(Russians=1)
    t.put("Uusimaa", Reds=2, Russians=2, Senate=3)
    t.begin("Reds")
    t.say("attack {Uusimaa} with Russians +1")  # 1 for each Russian, 1 bought
    t.roll(2)
    t.say("retreat to {Mikkeli}")
    t.end_of_pending()
    t.pay("Reds", 2)
    t.activate("Uusimaa", "Reds")
    t.move("Uusimaa", "Mikkeli", Senate=2)


@case(strength=4)
def germans(t: Table) -> None:
    t.put("Karelia", Germans=3, Reds=3, Russians=1)
    t.begin("Senate")
    t.say("German attack {Karelia}")  # 2 for each German, -2 Russian
    t.roll(3)
    t.end_of_pending()
    t.remove("Karelia", Reds=1, Russians=1)
    t.move("Karelia", "prison", Reds=1)
    t.terrorise("Karelia", "Senate")


@case(strength=3)
def administration(t: Table) -> None:
    t.put("Helsinki", Senate=3, Reds=1, administration=1)
    t.begin("Senate")
    t.say("attack {Helsinki} +2")  # 1 for three cells, 2 bought
    t.roll(2)
    t.end_of_pending()
    t.pay("Senate", 3)
    t.activate("Helsinki", "Senate")
    t.remove("Helsinki", Reds=1, administration=1)


@case(strength=2)
def miss(t: Table) -> None:
    t.set(Reds=12)
    t.put("Kuopio", "Commander", "Senate Prepared", Reds=3, Senate=2)
    t.begin("Reds")
    t.say("attack {Kuopio} +2")  # 1 for three cells, 1 Commander, -2 Prepared, 2 bought
    t.roll(3)
    t.end_of_pending()
    t.pay("Reds", 3)
    t.activate("Kuopio", "Reds")


@case("illegal", mentions="phase")
def phase_one(t: Table) -> None:
    t.set(Phase=1)
    t.put("Turku", Reds=3, Senate=1)
    t.begin("Reds")
    t.say("attack {Turku}")


@case(
    strength=2, actions=2, note="the first attack takes the last News and Senate Terror; the numbers are the second's"
)
def markers_run_out(t: Table) -> None:
    t.set(Senate=4)
    t.put("Oulu", "News", "Senate Terror", "Senate Terror", Senate=1)
    t.put("Vaasa", "Senate Terror", "Senate Terror")
    for town in ("Tampere", "Viipuri"):
        t.put(town, Senate=3, Reds=3)
    t.begin("Senate")
    for town in ("Tampere", "Viipuri"):
        t.say(f"attack {town} +1")  # 1 for three cells, 1 bought
        t.roll(2)
        t.say("engage")
    t.end_of_pending()
    t.pay("Senate", 4)
    for town in ("Tampere", "Viipuri"):
        t.activate(town, "Senate")
        t.remove(town, Reds=1)
        t.move(town, "prison", Reds=1)
    t.terrorise("Tampere", "Senate")


@case("illegal", mentions="resource", actions=2, note="the first attack is legal, and leaves too little for the second")
def resources_run_out(t: Table) -> None:
    t.set(Reds=3)
    for town in ("Turku", "Vaasa"):
        t.put(town, Reds=3, Senate=2)
    t.begin("Reds")
    t.say("attack Turku +1")
    t.roll(5)
    t.say("attack Vaasa +1")


@case(strength=3)
def part_of_force(t: Table) -> None:
    t.put("Tampere", Senate=5, Reds=2)
    t.begin("Senate")
    t.say("attack Tampere with 2 cells +3")  # 3 bought, and nothing for the three cells that stay out
    t.roll(1)
    t.end_of_pending()
    t.pay("Senate", 4)
    t.activate("Tampere", "Senate")
    t.remove("Tampere", Reds=1)


@case(strength=5, misplay_is="both cells go to Available, and no prisoner is taken")
def engage_two(t: Table) -> None:
    t.put("Turku", Reds=3, Senate=4)
    t.begin("Reds")
    t.say("attack Turku +4")  # 1 for three cells, 4 bought
    t.roll(4)
    t.say("engage 2")
    t.end_of_pending()
    t.pay("Reds", 5)
    t.activate("Turku", "Reds")
    if t.misplay:
        t.remove("Turku", Senate=2)
        return
    t.remove("Turku", Senate=1)
    t.move("Turku", "prison", Senate=1)
    t.terrorise("Turku", "Reds")


@case(strength=3)
def free_attack(t: Table) -> None:
    t.set(Senate=0)
    t.put("Viipuri", Senate=3, Reds=4)
    t.begin("Reds")
    t.say("Senate attack Viipuri free +2")  # 1 for three cells, 2 free
    t.roll(3)
    t.end_of_pending()
    t.activate("Viipuri", "Senate")
    t.remove("Viipuri", Reds=2, Senate=1)
    t.move("Viipuri", "prison", Reds=1)
    t.terrorise("Viipuri", "Senate")


@case(strength=6, note="the module has no German cylinder, so Coordinate lies in the German Forces box")
def coordinated_germans(t: Table) -> None:
    t.put("German box", "Coordinate")
    t.put("Karelia", Germans=3, Reds=4)
    t.put("Uusimaa", Germans=1, Reds=1)
    t.begin("Senate")
    t.say("German attack Karelia")  # 2 for each German
    t.roll(3)
    t.end_of_pending()
    t.remove("Karelia", Reds=2)
    t.move("Karelia", "prison", Reds=1)
    t.terrorise("Karelia", "Senate")
    t.remove("German box", "Coordinate")


@case(strength=2)
def retreat_with_capabilities(t: Table) -> None:
    t.set(Reds=8)
    t.put("Häme", "Senate Cannon", "Senate Train", "Senate Prepared", Reds=3, Senate=2)
    t.begin("Reds")
    t.say("attack Häme +5")  # 1 for three cells, -1 Cannon, -1 Train, -2 Prepared, 5 bought
    t.roll(2)
    t.say("retreat to Pohjanmaa")
    t.end_of_pending()
    t.pay("Reds", 6)
    t.activate("Häme", "Reds")
    t.move("Häme", "Pohjanmaa", "Senate Cannon", "Senate Train", Senate=2)
    t.remove("Häme", "Senate Prepared")


@case(strength=3, misplay_is="the cells retreat to Kuopio, two spaces away, and not to the space declared")
def retreat_off_the_railway(t: Table) -> None:
    t.put("Uusimaa", "Reds Cannon", "Reds Train", Senate=3, Reds=2)
    t.begin("Senate")
    t.say("attack Uusimaa +4")  # 1 for three cells, -1 Cannon, -1 Train, 4 bought
    t.roll(2)
    t.say("retreat to Varsinais-Suomi")
    t.end_of_pending()
    t.pay("Senate", 5)
    t.activate("Uusimaa", "Senate")
    t.move("Uusimaa", "Kuopio" if t.misplay else "Varsinais-Suomi", "Reds Cannon", Reds=2)
    t.remove("Uusimaa", "Reds Train")


@case(strength=3, note="three capabilities, of which two count; Polarization is already 10")
def at_the_limits(t: Table) -> None:
    t.set(Polarization=10, Reds=1)
    t.put("Mikkeli", "Reds Cannon", "Reds Train", "Commander", Reds=6, Senate=3)
    t.begin("Reds")
    t.say("attack Mikkeli")  # 1 for three cells, 2 for capabilities
    t.roll(2)
    t.end_of_pending()
    t.pay("Reds", 1)
    t.activate("Mikkeli", "Reds")
    t.remove("Mikkeli", Senate=1)
    t.move("Mikkeli", "prison", Senate=1)
    t.put("Mikkeli", "News", "Reds Terror")


@case(strength=3, misplay_is="two cells are lost for the two Germans, and no Russian")
def two_germans_removed(t: Table) -> None:
    t.put("Uusimaa", Reds=3, Russians=2, Germans=2)
    t.begin("Reds")
    t.say("attack Uusimaa with Russians +2")  # 1 for three cells, 2 for each Russian, -2 for each German, 2 bought
    t.roll(2)
    t.end_of_pending()
    t.pay("Reds", 3)
    t.activate("Uusimaa", "Reds")
    t.remove("Uusimaa", "Reds" if t.misplay else "Russians", Germans=2, Reds=1)

"""Ways in which an author might build Tide of Iron."""

import io
import math

from PIL import Image, ImageDraw

from tests.recording.buildfile import GRID, add, rectangle, regions, zone
from tests.recording.toi.hexes import DY
from tests.recording.traits import Trait, changing, layer, scenery, trigger

from .looks import choice, dynamic, image, label, serial
from .sketch import Look
from .toi import CONDITIONS, FIGURES, GERMAN, LAYOUT, MAP, US, Toi, loose, plain, slots, tokens, two_sided

DEUTSCH = {
    US: "Amerikaner",
    GERMAN: "Deutsche",
    "regular": "Schütze",
    "elite": "Elite",
    "officer": "Offizier",
    "machine gun": "Maschinengewehr",
    "mortar": "Mörser",
    "pinned": "Niedergehalten",
    "disrupted": "Zerrüttet",
    "fatigued": "Erschöpft",
    "op fire": "Gelegenheitsfeuer",
    "light damage": "Leicht beschädigt",
    "heavy damage": "Schwer beschädigt",
    "entrenchment": "Schützengraben",
}
PAIRS = (CONDITIONS[:2], CONDITIONS[2:4], CONDITIONS[4:6])


def switches(conditions, vehicle):
    own = (*PAIRS[2 * vehicle], *PAIRS[1])
    return [
        layer(
            name.title(), [(serial(name), "")], toggle=(name.title(), "ABCE"[n]), level=1 if name in conditions else -1
        )
        for n, name in enumerate(own)
    ]


def menus(conditions, vehicle):
    own = (*PAIRS[2 * vehicle], *PAIRS[1])
    return [
        layer(
            "", [(serial(name), "")], toggle=(f"Mark {name.title()}", "ABCE"[n]), level=1 if name in conditions else -1
        )
        for n, name in enumerate(own)
    ]


def state_words(conditions, vehicle):
    pairs = (("Condition", PAIRS[2 * vehicle]), ("Mode", PAIRS[1]))
    return [
        dynamic(name, next((each for each in conditions if each in pair), "OK"), ["OK", *pair]) for name, pair in pairs
    ]


def worded_by_labels(conditions, vehicle):
    """The property is a number, and a text label says what it means."""
    traits = []
    for name, (one, two) in (("Hull", PAIRS[2 * vehicle]), ("Act", PAIRS[1])):
        text = f'{{{name} == 1 ? "{one}" : {name} == 2 ? "{two}" : ""}}'
        traits += [label(text), dynamic(name, (one in conditions) + 2 * (two in conditions), [0, 1, 2])]
    return traits


def following(conditions, vehicle):
    """Layers that follow properties with a blank in their names."""
    traits = []
    for name, pair in (("Hull value", PAIRS[2 * vehicle]), ("Act value", PAIRS[1])):
        value = (pair[0] in conditions) + 2 * (pair[1] in conditions)
        levels = [("", ""), *((f"{each}.png", "") for each in pair)]
        traits += [dynamic(name, value, [0, 1, 2]), layer("", levels, follows=f'{{GetProperty("{name}")}}')]
    return traits


def with_scratch(conditions, vehicle):
    """The module keeps a name for its reports, and the figure that was hit last."""
    name = changing("Told", "German Officer Squad", ("W", "P", '{"<b>" + BasicName + "</b>"}'))
    hit = changing("Hit", "OFF", ("X", "P", "ELT"), ("Y", "P", "OFF"), ("Z", "P", '{Crews > 0 ? "MG" : "REG"}'))
    return [name, hit, *switches(conditions, vehicle)]


def long_tile(angle):
    """Two hexes long, with the case's hex as its second."""

    def tile(terrain):
        turn = math.radians(60 * angle)
        offset = (round(DY / 2 * math.sin(turn)), -round(DY / 2 * math.cos(turn)))
        rotor = Trait("rotate;6;93,130;91,130;Rotate CW;Rotate CCW;;;", str(angle))
        return Look(f"{terrain.title()} 2-hex", f"{terrain}2.png", (scenery(), rotor)), offset

    return tile


def long_pictures(box, window):
    picture = Image.new("RGBA", (120, 2 * DY))
    for y in (DY // 2, DY * 3 // 2):
        ImageDraw.Draw(picture).regular_polygon((60, y, 60), 6, fill="green")
    picture.save(data := io.BytesIO(), "PNG")
    box.images |= {f"{terrain}2.png": data.getvalue() for terrain in ("woods", "rough", "hill")}


def without_numbering(box, window):
    for numbering in list(window.iter(f"VASSAL.build.{GRID}.mapgrid.HexGridNumbering")):
        numbering.getparent().remove(numbering)


def glued(text):
    return image("toi" + text.replace(" ", "").lower() + "2")


def counts(side, figures, title=lambda kind: kind.title() + "s"):
    layers = [
        layer(
            title(kind),
            [(f"n{n}.png", "") for n in range(5)],
            step=(kind, str(k)),
            level=figures.count(kind) + 1,
        )
        for k, kind in enumerate(FIGURES)
    ]
    return [(side, plain(f"{side} Squad").having(*layers), (0, 0))]


def counted_by_properties(side, figures):
    counters = [dynamic(kind.title() + "s", figures.count(kind), [*"01234"]) for kind in FIGURES]
    return [(side, plain(f"Infantry Squad ({side})").having(*counters), (0, 0))]


def side_layer(side, figures):
    [(key, look, at)] = slots(base=lambda side: Look("Squad", "base.png"), level=lambda s, f: (f"{f}.png", f"+ {f}"))(
        side, figures
    )
    return [(key, look.having(choice("Nation", ["American Infantry", "German Infantry"], f"{side} Infantry")), at)]


def denied(conditions, vehicle):
    own = (*PAIRS[2 * vehicle], *PAIRS[1])
    return [
        layer(
            "",
            [("", f"+ not {name}"), (serial(name), f"+ {name}")],
            step=("x", "ABCE"[n]),
            level=1 + (name in conditions),
        )
        for n, name in enumerate(own)
    ]


def by_triggers(conditions, vehicle):
    """Only the names of the commands say what the numbers and pictures mean."""
    traits = []
    for name, letters, pair in (("A", "UVW", PAIRS[2 * vehicle]), ("B", "XYZ", PAIRS[1])):
        value = (pair[0] in conditions) + 2 * (pair[1] in conditions)
        traits += [
            trigger(word.title(), chr(ord(k) - 10), k) for word, k in zip(("Clear", *pair), letters, strict=True)
        ]
        traits.append(changing(name, value, *((k, "P", str(n)) for n, k in enumerate(letters))))
        traits.append(layer("", [("", ""), *((serial(word), "") for word in pair)], follows=name))
    return traits


def fatigued_by_moving(conditions, vehicle):
    moved = Trait("markmoved;a.png;0;0;Mark Fatigued;77,130", str("fatigued" in conditions).lower())
    return [moved, *(trait for trait in switches(conditions, vehicle) if "Fatigued" not in trait.type)]


def posed(side, kind):
    poses = [(f"{kind}-{side}.png", ""), (f"{kind}-{side}-2.png", "")]
    return Look(f"{side} {kind}", "", (layer("Pose", poses, step=("Kneel", "K")),))


def drawn_hexes(as_regions, form="{}"):
    """No hex grid: a zone or a region for each hex."""

    def extra(box, window):
        boards = window.iter("VASSAL.build.module.map.boardPicker.Board")
        for down, board in enumerate(list(boards)):
            spots = {name: spot.point for name, spot in LAYOUT.spots(MAP).items() if (int(name[1:]) > 6) == down}
            centres = {form.format(name): (x, y - down * 6 * DY) for name, (x, y) in spots.items()}
            board[:] = []
            if as_regions:
                regions(board, centres)
                continue
            zones = add(board, f"{GRID}.ZonedGrid")
            for name, (x, y) in centres.items():
                zone(zones, name, rectangle(x - 20, y - 20, 40, 40))

    return extra


def wordless_backs(condition):
    pair = next((pair for pair in PAIRS if condition in pair), None)
    if pair is None:
        return tokens()(condition)
    back = layer("", [(f"{pair[0]}-r.png", "")], toggle=("Flip", "F"), level=1 if condition == pair[1] else -1)
    return pair, plain(pair[0]).having(back)


STYLES = {
    "a-zone-for-each-hex": Toi(extra=drawn_hexes(as_regions=False)),
    "a-region-for-each-hex": Toi(extra=drawn_hexes(as_regions=True)),
    "regions-named-for-their-board": Toi(extra=drawn_hexes(as_regions=True, form="Board 1A - {}")),
    "tokens-with-wordless-backs": Toi(token=wordless_backs),
    "conditions-set-by-triggers": Toi(state=by_triggers),
    "fatigued-by-moving": Toi(state=fatigued_by_moving),
    "figures-with-two-poses": Toi(loose(figure=posed)),
    "another-language": Toi(
        loose(DEUTSCH),
        token=tokens(DEUTSCH),
        sides=("Amerikaner", "Deutsche"),
        title="Tide of Iron DE",
        tile=lambda terrain: (
            plain({"woods": "Wald", "rough": "Unwegsam", "hill": "Hügel"}[terrain]).having(scenery()),
            (0, 0),
        ),
    ),
    "glued-images": Toi(
        slots(
            level=lambda side, figure: (glued(side + figure).image, ""),
            base=lambda side: glued(side + "base"),
            empty=("blank.png", ""),
            title="",
        ),
        glued,
        tokens(show=glued),
        tile=lambda terrain: (glued(terrain).having(scenery()), (0, 0)),
    ),
    "conditions-named-by-their-commands": Toi(state=menus),
    "conditions-as-properties": Toi(state=state_words),
    "conditions-worded-by-labels": Toi(state=worded_by_labels),
    "layers-that-follow-properties": Toi(state=following),
    "scratch-properties": Toi(state=with_scratch),
    "no-numbering": Toi(extra=without_numbering),
    "a-count-for-each-figure": Toi(counts),
    "counts-named-by-their-commands": Toi(lambda side, figures: counts(side, figures, lambda kind: "")),
    "a-property-for-each-figure": Toi(counted_by_properties),
    "initials-for-figures": Toi(
        slots(
            {"regular": "R", "elite": "E", "officer": "O", "machine gun": "MG", "mortar": "M"},
            level=lambda s, f: (serial(s + f), f"+{f}"),
        )
    ),
    "shortened-figures": Toi(
        slots(
            {"regular": "Reg", "elite": "El", "officer": "Off", "machine gun": "MG", "mortar": "Mor"},
            level=lambda s, f: (f"{s}_{f}.png", f"+ {f}"),
            empty=("blank.png", ""),
        )
    ),
    "shortened-in-images": Toi(slots({"officer": "off"}, level=lambda s, f: (f"{s}_{f}.png", ""), empty=None)),
    "off-for-an-empty-slot": Toi(slots(empty=("", "Off"))),
    "wordy-tokens": Toi(
        token=tokens(
            {
                "pinned": "Pinned Condition Token",
                "disrupted": "Squad Disrupted",
                "fatigued": "Activation Token (Fatigued)",
                "op fire": "Op-Fire Mode",
                "light damage": "Vehicle Damage - Light",
                "heavy damage": "Vehicle Damage - Heavy",
                "entrenchment": "Entrenchment (Cover 2)",
            }
        )
    ),
    "tiles-with-roads": Toi(tile=lambda t: (plain(f"{t} with road").having(scenery()), (0, 0))),
    "a-side-called-infantry": Toi(side_layer),
    "levels-that-deny": Toi(state=denied),
    "two-sided-tokens": Toi(
        token=two_sided(PAIRS, lambda word: (f"{word}.png", ""), lambda pair: " / ".join(pair).title()),
        token_decks=True,
    ),
    "a-layer-for-each-condition": Toi(state=switches),
    "turned-tiles-of-two-hexes": Toi(tile=long_tile(1), extra=long_pictures),
}

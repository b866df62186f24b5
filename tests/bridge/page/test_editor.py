import io
import json
import math
import tomllib
import zipfile
from itertools import chain

import pytest

from bridge.local.profiles import Binder, find_referee
from bridge.page.editor import routes
from parsers import read_log, read_module
from tests.bridge.binding.test_outlines import outline, painted
from tests.bridge.binding.test_styles import STYLES, resolved
from tests.bridge.page.pages import Visitor, texts
from tests.parsers import build as b

PROFILE = """\
# Ann's profile
game = "Tide of Iron"

[Pieces]  # from the box
gizmo = "smoke"  # or is it wire?

[terrain.north]  # checked twice
forest = [
    "b02",  # by the farm
    "C03",
]
rough = "A1, A2"  # the quarry
"""


@pytest.fixture
def module(tmp_path):
    numbering = b.xml("HexGridNumbering", hType="A", hOff=0, vLeading=1, stagger=False)
    hexes = b.xml("HexGrid", numbering, dx=87, dy=100, x0=50, y0=50)
    zones = (
        b.zone("Woods", 0, 500, 100, 600, useParentGrid=True),
        b.zone("Sector Q", 400, 0, 600, 200, useParentGrid=True),
    )
    board = b.board(b.xml("ZonedGrid", hexes, *zones), name="North", width=600, height=600)
    pieces = {"gizmo.png": "Gizmo", "one.png": "Widget", "two.png": "Widget", "thing.png": "Thing"}
    slots = (
        b.xml("PieceSlot", f"+/null/piece;;;{image};{name}/null;0;0;{n}", entryName=name, gpid=n)
        for n, (image, name) in enumerate(pieces.items())
    )
    images = dict.fromkeys(pieces, b.image(50, 50))
    return b.write_module(tmp_path / "m.vmod", b.game_map(boards=[board]), b.xml("PieceWindow", *slots), images=images)


@pytest.fixture
def profile(module):
    return b.write(module.with_suffix(".toml"), PROFILE.encode())


@pytest.fixture
def visitor(module, profile):
    return Visitor(routes(Binder(read_module(module), profile)))


def grounds(visitor):
    hexes = visitor.read().find_class("hex")
    found = {one.get("data-name"): f"{one.get('data-terrain')} {one.get('data-level')}".strip() for one in hexes}
    return {name: ground for name, ground in found.items() if ground != "clear"}


def test_saving_keeps_comments_and_spellings(visitor, profile):
    assert grounds(visitor) == {"B02": "woods", "C03": "woods", "A01": "rough", "A02": "rough", "A06": "woods"}
    paint = {"B02": ["building", "level 1"], "A01": ["woods"], "C03": ["woods", "level 1"], "A06": ["clear"]}
    edits = {"names": {"pieces": {"Gizmo": "wire"}, "places": {"Sector Q": "ignore"}}, "terrain": {"North": paint}}
    assert visitor.post("save", json=edits).status_code == 200
    assert grounds(visitor) == {"B02": "building level 1", "C03": "woods level 1", "A01": "woods", "A02": "rough"}
    text = profile.read_text()
    comments = [line[line.index("#") :] for line in PROFILE.splitlines() if "#" in line]
    assert [comment for comment in comments if comment not in text] == []
    saved = tomllib.loads(text)
    assert (saved["Pieces"], saved["terrain"]["north"]["forest"]) == ({"gizmo": "wire"}, ["C03", "A01"])


def test_what_was_typed_meanwhile_stays(visitor, profile):
    visitor.read()
    profile.write_text(profile.read_text() + 'stream = ["D04"]\n')
    visitor.post("save", json={"terrain": {"North": {"E04": ["stream"]}}})
    assert tomllib.loads(profile.read_text())["terrain"]["north"]["stream"] == ["D04", "E04"]


@pytest.mark.parametrize(
    "edits",
    [
        {"names": {"pieces": {"Thing": "unicorn"}}},
        {"names": {"game": {"a": "b"}}},
        {"terrain": {"North": {"Z99": ["woods"]}}},
        {"terrain": {"North": {"D04": ["lava"]}}},
        {"terrain": {"North": {"D04": ["woods", "rough"]}}},
        ["no edits"],
    ],
)
def test_a_mistake_leaves_the_file_alone(visitor, profile, edits):
    before = profile.read_bytes()
    assert visitor.post("save", json=edits).status_code == 400
    assert profile.read_bytes() == before


def test_pieces_of_one_name_are_asked_about_by_their_images(visitor):
    def unrecognised():
        return visitor.read().xpath("//section[@id='pieces']/details[1]//select/@data-name")

    assert unrecognised() == ["one.png", "two.png", "Thing"]
    visitor.post("save", json={"names": {"pieces": {"one.png": "Sherman", "two.png": "Tiger"}}})
    assert unrecognised() == ["Thing"]


def test_painting_and_naming_in_the_browser(page, launch, module, profile):
    page.goto(launch("bind", module, "--edit")[1])
    page.get_by_role("button", name="Stream").click()
    page.locator("[data-name=E02]").drag_to(page.locator("[data-name=E03]"))
    page.click("[data-name=F05]")
    page.get_by_role("button", name="Undo").click()
    page.get_by_role("button", name="Hill, level 2").click()
    page.hover("[data-name=E03]")
    page.focus(".board")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Space")
    page.get_by_role("button", name="Pieces").click()
    page.get_by_label("Thing").select_option("pinned")
    page.get_by_role("button", name="Zones").click()
    page.get_by_label("Sector Q").select_option("No part of a fight")
    page.get_by_role("button", name="Save").click()
    page.get_by_text("Saved.", exact=True).wait_for()

    saved = tomllib.loads(profile.read_text())
    assert (saved["terrain"]["north"]["stream"], saved["terrain"]["north"]["level_2"]) == (["E02", "E03"], ["E04"])
    assert (saved["Pieces"]["Thing"], saved["places"]) == ("pinned", {"Sector Q": "ignore"})
    assert page.get_by_label("Sector Q").input_value() == "ignore"


def test_erasing_all_paint_makes_the_terrain_unknown_again(visitor, profile):
    erased = {name: ["clear"] for name in ("B02", "C03", "A01", "A02")}
    visitor.post("save", json={"terrain": {"North": erased}})
    assert "terrain" not in tomllib.loads(profile.read_text()) and "# by the farm" in profile.read_text()


def test_any_module_can_be_given_a_game_or_none(module, cli):
    visitor = Visitor(routes(Binder.of(read_module(module), None, None)))
    assert visitor.read().xpath("//select[@name='game']/option[@selected]/@value") == ["none"]
    for game, key in (("Tide of Iron", "toi"), ("All Bridges Burning", "abb"), ("none", None)):
        assert visitor.post("which-game", data={"game": game}).status_code == 303
        referee = find_referee(read_module(module))
        assert (referee and referee.game.key, visitor.read().find_class("problem")[1:]) == (key, [])
        visitor.post("save", json={"names": {"pieces": {"Thing": "pinned"}}})


def test_a_profile_that_would_go_unused_says_so(module, tmp_path):
    elsewhere = b.write(tmp_path / "elsewhere.toml", b'game = "Tide of Iron"')
    assert "only where --profile" in texts(Visitor(routes(Binder(read_module(module), elsewhere))).read(), "problem")[0]


@pytest.mark.parametrize("name", ["toi-a-side-called-infantry", "abb-dynamic-properties", "toi-two-sided-tokens"])
def test_confirming_every_guess_changes_no_result(name, cli, tmp_path):
    def overlays():
        return [[step.commands for step in read_log(o).steps] for _, o, _ in resolved(STYLES[name], cli, tmp_path)]

    before = overlays()
    binder = Binder.of(read_module(tmp_path / "module.vmod"), None, None)
    visitor = Visitor(routes(binder))
    asked = visitor.read().xpath("//section[@id='pieces']//select")
    guesses = {one.get("data-name"): one[0].text.partition(" (worked out)") for one in asked}
    names = {piece: guess.replace("scenery", "ignore") for piece, (guess, is_guess, _) in guesses.items() if is_guess}
    assert names and visitor.post("save", json={"names": {"pieces": names}}).text == ""
    assert overlays() == before


def test_the_file_to_send_us_has_the_structure_and_no_art_or_password(tmp_path):
    masked = b.piece("null", "Spy", b.mask("open sesame"))
    window = b.xml("PieceWindow", b.xml("PieceSlot", masked, entryName="Spy", gpid=1))
    images = {"art.png": b.image(50, 50)}
    path = b.write_module(tmp_path / "m.vmod", b.game_map(), window, name="Tide of Iron", images=images)
    sent = Visitor(routes(Binder.of(read_module(path), None, None))).get("module-notes").data
    with zipfile.ZipFile(io.BytesIO(sent)) as archive:
        assert archive.namelist() == ["notes.json", "structure.xml"]
        assert json.loads(archive.read("notes.json"))["game"] == "Tide of Iron"
        assert b"Spy" in archive.read("structure.xml") and b"sesame" not in archive.read("structure.xml")


def test_a_pinch_zooms_and_paints_nothing(page, launch, module, profile):
    page.goto(launch("bind", module, "--edit")[1])
    box, before = page.locator("[data-name=D03]").bounding_box(), page.get_attribute(".board", "viewBox")
    touch = page.context.new_cdp_session(page)
    for kind, gaps in (("Start", [-10]), ("Start", [-10, 10]), ("Move", [-40, 40]), ("Move", [-90, 90]), ("End", [])):
        points = [{"x": box["x"] + 40 + gap, "y": box["y"] + 40, "id": n} for n, gap in enumerate(gaps)]
        touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    page.wait_for_timeout(200)
    assert float(page.get_attribute(".board", "viewBox").split()[2]) < float(before.split()[2])
    assert page.get_by_role("button", name="Save").is_disabled()
    assert page.locator(".hex[data-terrain=woods]").count() == 3


def test_outlining_in_the_browser(page, launch, tmp_path):
    def click(*points):
        for point in points:
            page.mouse.click(*on_screen(point))

    def on_screen(point):
        script = (
            "(svg, [x, y]) => { const p = new DOMPoint(x, y).matrixTransform(svg.getScreenCTM()); return [p.x, p.y] }"
        )
        return page.locator(".board").evaluate(script, list(point))

    def save():
        page.get_by_role("button", name="Save").click()

    corners, boxes = [(200, 200), (600, 200), (400, 500)], [(100 + 100 * n, 100) for n in range(7)]
    outline(module := painted(tmp_path), {"Turku": corners})
    page.goto(launch("bind", module, "--edit")[1])
    page.get_by_role("button", name="Outlines").click()
    subject = page.get_by_label("What to outline")
    subject.select_option("Turku")
    page.get_by_role("button", name="Erase it").click()
    subject.select_option("Vaasa")
    click(*corners, (900, 300))
    page.get_by_role("button", name="Undo").click()
    page.locator(".board").drag_to(page.locator("#outlines .maps"))  # A drag adds no corner.
    subject.select_option("Russian Vassalage")
    click(*boxes[:-1])
    save()
    page.get_by_text("Nothing was saved.").wait_for()
    page.get_by_text("Click the middle of box 6.").wait_for()
    click(boxes[-1])
    save()
    page.get_by_text("Saved.", exact=True).wait_for()

    saved = tomllib.loads(module.with_suffix(".toml").read_text())["outlines"]["Board"]
    assert list(saved) == ["Vaasa", "Russian Vassalage"]
    assert max(map(math.dist, chain(*saved.values()), corners + boxes)) < 5
    assert (len(saved["Vaasa"]), page.locator(".outlines polygon").count()) == (3, 1)

import tomllib

import pytest

from bridge.local.profiles import Binder
from bridge.page.editor import routes
from parsers import read_module
from tests.bridge.page.pages import Visitor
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
    return b.write(module.with_suffix(".toml"), PROFILE.replace("C03", "C03").encode())


@pytest.fixture
def visitor(module, profile):
    return Visitor(routes(Binder(read_module(module), profile)))


def grounds(visitor):
    hexes = visitor.read().find_class("hex")
    found = {one.get("data-name"): f"{one.get('data-terrain')} {one.get('data-level')}".strip() for one in hexes}
    return {name: ground for name, ground in found.items() if ground != "clear"}


def test_saving_keeps_comments_and_spellings(visitor, profile):
    assert grounds(visitor) == {"B02": "woods", "C03": "woods", "A01": "rough", "A02": "rough", "A06": "woods"}
    painted = {"B02": ["building", "level 1"], "A01": ["woods"], "C03": ["woods", "level 1"], "A06": ["clear"]}
    edits = {"names": {"pieces": {"Gizmo": "wire"}, "places": {"Sector Q": "ignore"}}, "terrain": {"North": painted}}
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

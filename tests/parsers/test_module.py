import pytest

from parsers import FileError, read_module
from parsers.commands import decode
from tests.parsers import build as b
from tests.parsers.build import xml

SVG = '<svg xmlns="http://www.w3.org/2000/svg" {}/>'


def layout(tmp_path, *boards, laid=None, **attributes):
    module = read_module(b.write_module(tmp_path / "m.vmod", b.game_map(boards=boards, **attributes)))
    return module.maps["Main"].layout(laid and decode(f"MainBoardPicker\t{laid}").boards)


def numbered(kind, **numbering):
    plain = {"hType": "A", "vType": "N", "hOff": 0, "vOff": 1, "hLeading": 0, "vLeading": 0, "stagger": False}
    return xml(kind, xml(f"{kind}Numbering", **plain | numbering), x0=0, y0=0, dx=20, dy=20)


def test_the_first_zone_names_a_point_then_the_grid(tmp_path):
    zones = [b.zone("Town", 0, 0, 50, 50), b.zone("Land", 0, 0, 99, 99, locationFormat="$name$ $gridLocation$")]
    found = layout(tmp_path, b.board(xml("ZonedGrid", *zones, numbered("SquareGrid"))), edgeWidth=100)
    points = [(100, 0), (150, 0), (200, 0), (99, 0)]
    assert [found.location(point) for point in points] == ["Town", "Land ", "F1", "offboard"]


@pytest.mark.parametrize("hard", ["{name.substring(1)}", "{name + Weather}", "$name$ $Weather$"])
def test_a_format_that_we_cannot_evaluate_gives_the_plain_name(tmp_path, hard):
    found = layout(tmp_path, b.board(xml("ZonedGrid", b.zone("Town", 0, 0, 50, 50, locationFormat=hard))))
    assert found.location((1, 1)) == "Town"


@pytest.mark.parametrize(("reversible", "location"), [(True, "Far"), (False, "Near")])
def test_a_reversed_board_turns_the_location_but_not_the_zone(tmp_path, reversible, location):
    zones = xml("ZonedGrid", b.zone("Near", 0, 0, 500, 500), b.zone("Far", 500, 500, 1000, 1000))
    boards = (b.board(name="A", width=300), b.board(zones, name="B", reversible=reversible))
    found = layout(tmp_path, *boards, laid="A\t0\t0\tB/rev\t1\t0")
    assert (found.zone((310, 10)).name, found.location((310, 10))) == ("Near", location)


@pytest.mark.parametrize(
    ("grid", "point", "name"),
    [
        (numbered("HexGrid"), (20, 30), "B2"),
        (numbered("HexGrid", stagger=True), (20, 30), "B3"),
        (numbered("HexGrid"), (27 * 20, 10), "BB1"),
        (numbered("SquareGrid", vDescend=True, vLeading=2, first="V", sep="-"), (0, 20), "050-A"),
        (
            xml("RegionGrid", xml("Region", name="Inn", originx=5), xml("Region", name="Mill", originx=90)),
            (60, 900),
            "Mill",
        ),
    ],
)
def test_grids(tmp_path, grid, point, name):
    assert layout(tmp_path, b.board(grid)).location(point) == name


@pytest.mark.parametrize(
    ("name", "content", "size"),
    [
        ("a.png", b.image(30, 20), (30, 20)),
        ("a.jpg", b.image(30, 20, "JPEG", progressive=True, comment="x" * 300), (30, 20)),
        ("a.gif", b.image(30, 20, "GIF"), (30, 20)),
        ("a.bmp", b.image(30, 20, "BMP"), (30, 20)),
        ("a.svg", SVG.format('width="1in" height="20"'), (96, 20)),
        ("a.svg", SVG.format('width="50%" viewBox="0 0 60 20"'), (30, 20)),
        ("a.svg", "<svg", (1000, 1000)),
        ("a.png", b"no image", (1000, 1000)),
    ],
    ids=range(8),
)
def test_a_board_has_the_size_of_its_image(tmp_path, name, content, size):
    path = b.write_module(tmp_path / "m.vmod", b.game_map(boards=[b.board(image=name)]), images={name: content})
    assert read_module(path).maps["Main"].boards["Board"].size == size


@pytest.mark.parametrize("name", ["more.vmdx", "more.ext"])
def test_an_extension_adds_boards_maps_and_pieces(tmp_path, name):
    path = b.write_module(tmp_path / "m.vmod", xml("MapSubFolder", b.game_map(), name="Maps"))
    slot = xml("PieceSlot", "+/null/piece;;;;Tank/null;0;0", gpid="ext:4")
    additions = [
        (f"{b.TAGS['Map']}:Main/{b.TAGS['BoardPicker']}", b.board(name="Desert", image="sand.png")),
        ("", b.game_map(name="Reserve")),
        ("", xml("PieceWindow", slot)),
        ("Gone:Gone", b.game_map(name="Lost")),
    ]
    b.write_extension(tmp_path / "m_ext" / name, additions, {"sand.png": b.image(7, 8)})
    b.write_extension(tmp_path / "m_ext" / "inactive" / "off.vmdx", [("", b.game_map(name="Off"))])
    b.write(tmp_path / "m_ext" / "._more.vmdx", b"left by macOS")
    module = read_module(path)
    assert list(module.maps) == ["Main", "Reserve"]
    assert module.maps["Main"].boards["Desert"].size == (7, 8)
    assert module.catalogue.by_id["ext:4"].piece.basic_name == "Tank"


def test_a_piece_from_a_slot_has_its_prototypes_expanded(tmp_path):
    def defined(*links):
        return b.piece("null", "Tank", *links)

    prototypes = [
        xml("PrototypeDefinition", defined(("mark;A", "a"), ("prototype;Inner", "")), name="Outer"),
        xml("PrototypeDefinition", defined(("cmt;note", ""), ("mark;B", "b"), ("prototype;Outer", "")), name="Inner"),
    ]
    path = b.write_module(tmp_path / "m.vmod", *prototypes, xml("PieceSlot", defined(("prototype;Outer", "")), gpid=1))
    piece = read_module(path).catalogue.by_id["1"].piece
    assert ([trait.spec for trait in piece.traits("mark")], piece.states, piece.slot_id) == (
        ["A", "B"],
        ["a", "b"],
        "1",
    )


@pytest.mark.parametrize(
    ("message", "content"),
    [
        ("not a VASSAL module", b"hello"),
        ("no build file", b.zipped({"savedGame": ""})),
        ("damaged or cut short", b.zipped({"buildFile": "<a/>"})[:-9]),
        ("broken or too deeply nested", b.zipped({"buildFile": "<a>"})),
        ("broken or too deeply nested", b.zipped({"buildFile": "<a>" * 300 + "</a>" * 300})),
        ("declares XML entities", b.zipped({"buildFile": '<!DOCTYPE a [<!ENTITY e "x">]><a>&e;</a>'})),
        ("over the limit", b.zipped({"buildFile": "<a>" + "<b/>" * 1_000_001 + "</a>"})),
        ("is an extension", b.zipped({"buildFile": xml("ModuleExtension")})),
    ],
    ids=range(8),
)
def test_a_broken_module(tmp_path, message, content):
    with pytest.raises(FileError, match=message):
        read_module(b.write(tmp_path / "m.vmod", content))


def test_the_size_of_a_drawing_of_over_10_mb(tmp_path):
    drawing = f'<svg xmlns="http://www.w3.org/2000/svg" width="30" height="20"><path d="{"M0 0" * 3_000_000}"/></svg>'
    module = read_module(b.write_module(tmp_path / "m.vmod", images={"map.svg": drawing}))
    assert module.images.size("map.svg") == (30, 20)

import pytest
from hypothesis import given
from hypothesis import strategies as st

from parsers import FileError, Position, read_log, read_module
from parsers.commands import decode
from tests.parsers import build as b
from tests.parsers.build import xml

HERE, THERE = (10, 10), (20, 20)


@pytest.fixture(scope="module")
def module(tmp_path_factory):
    properties = xml("GlobalProperties", xml("GlobalProperty", name="Turn", initialValue=1))
    local = xml("GlobalProperties", xml("GlobalProperty", name="Turn", initialValue=5))
    main = b.game_map(xml("LayeredPieceCollection", property="Layer", layerOrder="Low"), local)
    maps = (main, b.game_map(name="Reds", kind="PlayerHand"))
    return read_module(b.write_module(tmp_path_factory.mktemp("module") / "game.vmod", properties, *maps))


def after(*commands, module=None):
    position = Position(module)
    position.play(map(decode, commands))
    return position


def pile(position, point):
    return "".join(piece.id for piece in position.lying_at("Main", point))


THREE = [b.piece(1), b.piece(2), b.piece(3), b.stack(9, 1, 2, at=HERE)]


@pytest.mark.parametrize(("under", "order"), [(1, "132"), (2, "123"), ("null", "312"), ("gone", "123")])
def test_a_move_lands_just_above_the_piece_that_it_names(under, order):
    assert pile(after(*THREE, b.move(3, HERE, under=under)), HERE) == order


def test_members_stand_where_their_stack_stands():
    assert pile(after(*THREE, b.move(9, THERE)), THERE) == "12"


def test_a_change_to_a_stack_keeps_those_that_joined_meanwhile():
    pieces = [b.piece(number) for number in range(1, 7)]
    position = after(*pieces, b.stack(9, 1, 2, 3, 4, 5, 6), b.change(9, "Main;10;10;6;2", "Main;0;0;2;4;6"))
    assert pile(position, HERE) == "51623"


def test_the_stack_that_moved_last_is_the_last_to_take_a_piece():
    position = after(*THREE, b.piece(4), b.stack(8, 4, at=HERE), b.move(1, HERE, under=2), b.move(3, HERE))
    assert position.pieces["3"].stack.id == "8"


@pytest.mark.parametrize("trait", [("immob;;N;R;", ""), ("mat;Tray;", "0"), ("mark;Layer", "Low")])
def test_what_joins_no_stack(module, trait):
    position = after(*THREE, b.piece(4, "Other", trait), b.move(4, HERE), module=module)
    assert [piece.id for piece in position.stacks["9"].members] == ["1", "2"]
    assert position.pieces["4"].point == HERE


def test_a_change_sets_only_the_links_that_differ():
    start = b.piece(1, "Unit", ("mark;A", "a"), ("mark;B", "b"), at=HERE)
    piece = after(start, b.change(1, b.state("new", "x"), b.state("old", "x"))).pieces["1"]
    assert (piece.states, piece.point) == (["new", "b"], HERE)
    piece = after(start, b.change(1, b.state("new", "x"))).pieces["1"]
    assert (piece.states, piece.point) == (["new", "x"], (0, 0))


@pytest.mark.parametrize("states", [[], ["2", "null;", "extra"]])
def test_a_piece_from_another_version_has_too_few_or_too_many_states(states):
    position = after(
        b.piece(1, "Unit", b.layer("Face", "", "Weak +"), b.mask()), b.change(1, b.state(*states, at=HERE))
    )
    piece = position.pieces["1"]
    assert (piece.point, position.name(piece)) == (HERE, "Weak Unit" if states else "Unit")
    assert not position.is_hidden(piece)


def test_a_card_is_hidden_in_a_face_down_deck_only():
    position = after(b.piece(1), b.piece(2), b.deck(9, "Cards", 1, 2, at=HERE), b.move(2, THERE))
    assert [(piece.deck, position.is_hidden(piece)) for piece in position.pieces.values()] == [
        ("Cards", True),
        (None, False),
    ]
    position.play([decode(b.change(9, b.deck_state(1, at=HERE, face_down=False)))])
    assert not position.is_hidden(position.pieces["1"])


@pytest.mark.parametrize(
    ("traits", "on", "hidden"),
    [
        ([b.mask("owner")], "Main", True),
        ([("hideCmd;Locked;Hide;;", "")], "Main", False),
        ([("fogOfWar;1", "owner")], "Main", True),
        ([b.invisible("owner")], "Main", True),
        ([b.mask(), b.mask("owner"), b.invisible()], "Main", True),
        ([b.mask(), b.invisible()], "Main", False),
        ([], "Reds", True),
    ],
)
def test_what_is_hidden(module, traits, on, hidden):
    position = after(b.piece(1, "Spy", *traits, on=on), module=module)
    assert position.is_hidden(position.pieces["1"]) is hidden


@pytest.mark.parametrize(("name", "private"), [("Roman Hand", True), ("RedHand", True), ("Handicaps", False)])
def test_without_a_module_a_hand_is_known_by_its_name(name, private):
    assert Position().is_private(name) is private


def test_properties_belong_to_their_containers(module):
    position = after("MutableProperty\tTurn\t1\t2\tModule", "MutableProperty\tOther\t1\t2\tModule", module=module)
    assert position.values == {("Module", "Turn"): "2", ("Main", "Turn"): "5"}
    assert position.properties == {"Turn": "5"}


def test_load_continuation_leaves_duplicates_and_unknown_pieces():
    position = after(b.piece(1, "Old"), b.piece(1, "New"), b.move(1, HERE), b.move(7, HERE))
    assert [(piece.basic_name, piece.point) for piece in position.pieces.values()] == [("New", HERE)]
    assert len(position.oddities) == 2


def test_a_player_who_changes_sides_has_the_last():
    position = after(*(f"PLAYER\tsecret\tAnn\t{side}" for side in ("Reds", "Senate", "Reds")))
    assert [(player.name, player.side) for player in position.players] == [("Ann", "Reds")]


def test_empty_stacks_cost_nothing_until_one_is_used(tmp_path):
    empties = [b.stack(number, "@@1", at=HERE) for number in range(10, 70_010)]
    log = read_log(b.write(tmp_path / "a.vlog", b.game([b.piece(1), *empties], [b.move(1, HERE, under=500)])))
    position = log.position()
    assert list(position.stacks) == ["500"]
    assert position.pieces["1"].stack.id == "500"
    assert position.is_taken("70009")


FIELDS = st.sampled_from(
    [
        *("1", "2", "9", "null", "Main", "Reds", "10", "", "'", "\\", "stack", "deck;", "piece;", "obs;\tpiece;"),
        *("label;\temb2;\\\temb;", "{x\t1\\\t2", "Main;10;10;1;2", "Main;10;10;true;1,2", "null;0;0", "'a'\tb"),
    ]
)
COMMANDS = st.builds(
    lambda head, fields: "/".join([head, *fields]), st.sampled_from("+-D"), st.lists(FIELDS, max_size=3)
)
MOVES = st.builds(lambda a, under, on: b.move(a, HERE, under=under, on=on), FIELDS, FIELDS, FIELDS)


@given(st.lists(COMMANDS | MOVES, max_size=12), st.booleans())
def test_any_commands_give_a_position_or_our_error(module, commands, with_module):
    try:
        position = after(*THREE, *commands, module=module if with_module else None)
    except FileError:
        return
    for piece in position.pieces.values():
        assert isinstance(position.name(piece), str)
        assert position.is_hidden(piece) in (True, False)
        assert (position.location(piece) is None) == (piece.map is None or not with_module)

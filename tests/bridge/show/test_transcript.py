import pytest

from bridge.show.transcript import REFEREE, Line, tell
from parsers import read_log, read_module
from tests.parsers import build as b
from tests.parsers.build import xml

FIELD, DECK = (60, 5), (500, 500)
START = [
    "PLAYER\thunter2\tAnn\tReds",
    *(b.piece(1), b.piece(2), b.stack(8, 1, 2)),
    b.piece(3, "Tank", b.layer("Face", "", "Weak +"), b.layer("Fuel", "", ""), b.mask()),
    *(b.piece(4, "Ace"), b.piece(5, "King"), b.deck(9, "Cards", 4, 5, at=DECK)),
]


@pytest.fixture
def told(tmp_path):
    def lines(*steps):
        boards = [b.board(xml("ZonedGrid", b.zone("Town", 0, 0, 50, 50), b.zone("Field", 50, 0, 99, 50)))]
        module = read_module(b.write_module(tmp_path / "m.vmod", b.game_map(boards=boards)))
        log = read_log(b.write_log(tmp_path / "a.vlog", START, steps))
        return list(tell(log, log.saved_position(module)))[-1][1]

    return lines


@pytest.mark.parametrize(
    ("step", "line"),
    [
        ("CHAT&lt;Ann&gt; - hi\tthere", Line("talk", "Ann: hi there", "Ann")),
        ("CHAT* ** Die = 3,5 *** &lt;Ann&gt;", Line("roll", "Ann rolls 3, 5 (Die)", "Ann")),
        ("CHAT* <b>Turn</b> 2", Line("report", "Turn 2")),
        ("CHAT*| Referee: 1 &lt; 2", Line("report", "Referee: 1 < 2", REFEREE)),
        (b.move(1, FIELD, password="hunter2"), Line("move", "Ann moves Unit from Town to Field", "Ann")),
        (b.move(8, FIELD), Line("move", "Moved 2 × Unit from Town to Field")),
        (b.move(1, (9, 9)), Line("move", "Moved Unit within Town")),
        ([b.piece(6, "Mine", on="null"), b.stack(7, 6, at=FIELD)], Line("move", "Placed Mine at Field")),
        ("-/1", Line("move", "Removed Unit from Town")),
        (b.move(5, FIELD), Line("move", "Moved King from Cards to Field")),
        (b.move(3, DECK), Line("move", "Moved a hidden piece from Town to Cards")),
        (b.change(9, b.deck_state(5, 4, at=DECK)), Line("change", "Cards is shuffled")),
        (b.change(3, b.state("2", "1", "null;")), Line("change", "Tank at Town becomes Weak Tank")),
        (b.change(3, b.state("1", "2", "null;")), Line("change", "Tank at Town: Fuel level 2")),
        (b.change(3, b.state("2", "2", "hunter2;")), Line("change", "a hidden piece at Town: now hidden")),
        ("MutableProperty\tTurn\t1\t2\tModule", Line("change", "Turn is now 2")),
        (b.undo("CHAT* UNDO: * Turn 2"), Line("undo", "Undo of Turn 2")),
    ],
)
def test_one_step(told, step, line):
    assert told(step) == [line]


def test_an_undo_tells_what_goes_back(told):
    assert told(b.move(1, FIELD), b.undo(b.move(1, (0, 0), password="hunter2"))) == [
        Line("undo", "Undo of step 1"),
        Line("move", "Moved Unit from Field to Town"),
    ]


def test_the_position_keeps_pace(tmp_path):
    log = read_log(b.write_log(tmp_path / "a.vlog", START, [b.move(1, (1, 1)), "CUSTOM", b.move(1, (2, 2))]))
    position = log.saved_position()
    seen = [(step.number, len(lines), position.pieces["1"].point) for step, lines in tell(log, position)]
    assert seen == [(1, 1, (1, 1)), (2, 0, (1, 1)), (3, 1, (2, 2))]

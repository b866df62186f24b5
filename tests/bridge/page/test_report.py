import json
import random
import shutil

import pytest

from bridge.events.secrets import piece_name
from bridge.local.reviews import Setup, review_files
from bridge.page import pictures
from bridge.page.report import game_section
from parsers import images, read_log, read_module
from parsers.commands import Chat
from tests.bridge.mail.club import UNITS, Club
from tests.bridge.page.pages import lying, parsed, texts
from tests.cases import ABB, FIXTURES, TOI
from tests.parsers import build as b

PBEM = FIXTURES / "abb" / "pbem"


def marks(document):
    return [tuple(mark) for card in document.find_class("card") for mark in json.loads(card.get("data-marks"))]


@pytest.mark.parametrize(
    "log",
    [
        "abb/train.played",
        "toi/more/stacked.played",
        "modules/abb-decks/prisoner.played",
        "modules/toi-mats/pinned.played",
    ],
)
def test_the_changes_add_up_to_the_last_position(report, log):
    path = FIXTURES / f"{log}.vlog"
    module = next(found for folder in path.parents for found in folder.glob("*.vmod"))
    position = read_log(path).position(read_module(module))
    expected = {}
    for spot in {(piece.map, *piece.point) for piece in position.pieces.values() if piece.map}:
        pieces = position.lying_at(spot[0], spot[1:])
        shown = pieces[-1:] if pieces[-1].deck else pieces
        expected[spot] = [piece_name(piece, position) for piece in shown]
    document = parsed(report(path))
    assert lying(document) == expected != lying(document, 0)


def test_a_layer_follows_its_property_though_no_command_names_the_piece(report, tmp_path):
    switch = b.piece("switch", "Switch", b.layer("Switch", "Low", "High", follows="Score"), at=(300, 300))
    document = parsed(report(Club(tmp_path, pieces=[switch]).open("Ann").score(2).end("1.vlog")))
    assert [lying(document, frame)["Main", 300, 300] for frame in (0, 1)] == [["Low"], ["High"]]


def test_a_step_that_two_logs_hold_is_shown_once(report, tmp_path):
    club = Club(tmp_path)
    first = club.open("Ann").say("one").move("u1", (200, 200)).end("z.vlog")
    club.replay("Bob", first).say("two").end("a.vlog")
    document = parsed(report(club.folder))
    assert texts(document, "talk") == ["Ann: one", "Bob: two"]
    assert [row.get("data-step") for row in document.xpath("//li[@data-step]")][-1] == "log-2-step-3"


def test_a_card_has_the_reasons_the_roll_the_odds_and_the_verdict(report):
    document = parsed(report(FIXTURES / "abb" / "engage.misplayed.vlog"))
    (card,) = document.find_class("card")
    assert texts(card, "counts") == ["+1 three or more cells", "+4 resources spent"]
    assert (texts(card, "die"), texts(card, "marked"), texts(card, "badge")) == (["3"], ["17%3"], ["Differs"])
    assert texts(card, "missing") == ["Senate cell from Tampere to Available"]
    assert "Reds cell to Prisoners of War" in [mark[4] for mark in marks(document)]
    assert texts(document, "luck") == ["Luck Player Two, in 1 combat Hits3 Expected2.5"]


@pytest.mark.parametrize(("log", "kind"), [("normal", "sight"), ("behind-woods", "refused")])
def test_the_line_of_sight_runs_from_unit_to_unit(report, log, kind):
    document = parsed(report(FIXTURES / "toi" / f"{log}.vlog"))
    (_, name, start, end, *_), *_ = (mark for mark in marks(document) if mark[0] == kind)
    assert start != end
    assert {(name, *start), (name, *end)} <= lying(document).keys()


def test_findings_come_first_and_link_to_their_step(report):
    document = parsed(report(PBEM / "honest" / "turn-1.vlog", PBEM / "rerolled"))
    findings = document.xpath("//section")[0]
    assert "Roll undone" in findings.text_content()
    (row,) = document.xpath("//li[@data-step=$step]", step=findings.xpath(".//a/@href")[0][1:])
    assert (row.get("class"), texts(row, "flag")) == ("undone", ["Roll undone"])


def test_a_board_without_an_image_is_a_diagram(report, tmp_path):
    hexes = b.xml(
        "HexGrid", b.xml("HexGridNumbering", hType="A", hOff=0, hLeading=0, vLeading=0), dx=87, dy=100, x0=50, y0=50
    )
    board = b.board(b.xml("ZonedGrid", hexes, b.zone("Harbour", 0, 0, 400, 400)), image="blank.png")
    b.write_module(tmp_path / "m.vmod", b.game_map(boards=[board]), images={"blank.png": b.image(600, 600)})
    document = parsed(report(b.write_log(tmp_path / "a.vsav", [b.piece(1, "Frigate")])))
    assert {"Harbour", "A1", "C3"} <= {*texts(document, "caption")}
    assert (texts(document, "word"), document.xpath("//image")) == (["Frigate"], [])


def test_without_the_module_the_pieces_are_still_shown(report, tmp_path):
    document = parsed(report(shutil.copy(FIXTURES / "toi" / "normal.vlog", tmp_path)))
    assert {name for name, _, _ in lying(document)} == {"Battlefield"}
    assert "was not found, so there is no board" in texts(document, "problem")[0]


def test_a_long_game_stores_only_what_changes(report, tmp_path):
    extras = [b.piece(f"x{n}", f"Extra {n}", at=(n * 9, 700)) for n in range(100)]
    club, chance, path = Club(tmp_path, pieces=extras), random.Random(1), None
    for turn in range(25):
        session = club.open("Ann", path)
        for _ in range(20):
            session.move(chance.choice(UNITS), (chance.randrange(900), chance.randrange(600)))
        path = session.end(f"{turn}.vlog")
    page = report(club.folder)
    assert len(parsed(page).find_class("log")) == 25
    assert page.stat().st_size / 500 < 700  # Bytes for a step: 100 logs of 50 steps leave the images their 8 MB.


@pytest.mark.parametrize("name", ["turn.vlog", "game.vmod", "turn.html"])
def test_no_input_is_written_over(cli, tmp_path, name):
    logs = [shutil.copy(FIXTURES / "toi" / "normal.vlog", tmp_path / log) for log in ("turn.vlog", "turn.html")]
    module = shutil.copy(TOI, tmp_path / "game.vmod")
    before = (tmp_path / name).read_bytes()
    assert cli("report", *logs, "--module", module, "-o", tmp_path / name).status == 2
    assert (tmp_path / name).read_bytes() == before


def test_no_password_and_no_hidden_card_is_in_the_source(report):
    source = report(PBEM / "honest").read_text("utf-8")
    position = read_log(PBEM / "honest" / "turn-10.vlog").position(read_module(ABB))
    hidden = [piece for piece in position.pieces.values() if position.is_hidden(piece)]
    assert hidden
    secrets = ["hunter2", *(piece.basic_name for piece in hidden), *(piece.id for piece in hidden)]
    assert [secret for secret in secrets if secret in source] == []


@pytest.mark.parametrize(
    "logs",
    [
        ["honest/turn-1.vlog", "honest/turn-2.vlog", "forked"],
        ["honest/turn-1.vlog", "honest/turn-2.vlog", "interrupted"],
        ["honest/turn-1.vlog", "declared-late"],
        ["../engage.misplayed.vlog"],
    ],
)
def test_every_link_lands_on_the_step_that_it_names(report, logs):
    document = parsed(report(*(PBEM / log for log in logs)))
    entries = document.xpath("//section[@aria-label='Findings' or @aria-labelledby='notes']//li")
    assert entries
    for (link,) in (entry.xpath("a") for entry in entries):
        name, _, step = link.text.partition(", step ")
        log, _, landed = link.get("href")[1:].partition("-step-")
        assert document.xpath("//li[@data-step=$row]", row=f"{log}-step-{landed}")
        assert document.xpath("//li[@data-step=$row]/a/text()", row=f"{log}-step-0") == [name]
        assert landed == step or not step


def test_chat_is_shown_as_its_words_and_each_player_once(report, hame):
    hame.begin().say("<b>Your</b> turn &amp; good luck").step([Chat("&lt;player one (Reds)&gt; - 1 < 2")])
    document = parsed(report(hame.end(), "--module", ABB))
    assert texts(document, "talk") == ["Player One: Your turn & good luck", "player one: 1 < 2"]
    assert texts(document, "title")[0].lower().count("player one") == 1


def test_each_can_rotate_trait_turns_the_piece(report):
    document = parsed(report(FIXTURES / "field-files" / "report-rotation" / "start.vsav"))
    turns = document.xpath("//g[starts-with(@id, 'look-')]/use/@transform")
    assert sorted(float(turn[7:-1]) % 180 for turn in turns) == [45, 90]


def test_the_module_is_opened_once_for_its_art(monkeypatch):
    review, opened = review_files([PBEM / "honest" / "turn-1.vlog"], Setup(ABB)), []
    pictures._encoded.cache_clear()
    monkeypatch.setattr(images, "open_file", lambda path: opened.append(path) or path.open("rb"))
    assert (game_section(review).count("<image ") > 5, opened) == (True, [ABB])

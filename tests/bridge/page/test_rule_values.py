import shutil
import tomllib

import pytest

from bridge.games import folders, load_game, shipped_rules
from bridge.local.profiles import Binder
from bridge.local.settings import own_rules_path
from bridge.page.editor import routes
from parsers import read_module
from tests.bridge.page.pages import Visitor, texts
from tests.cases import FIXTURES, TOI

UNKNOWN_TANK = FIXTURES / "toi-palette" / "unknown-tank.played.vlog"
MINE = "# From my box\nformat = 1\n\n[toi.cover]  # page 20\nsmoke = 2  # checked\n"
T34 = {"step": "unit", "name": "T-34", "class": "tank", "side": "Soviet", "armor": "4", "thick_armor": "false"}
T34 |= {"at_infantry": ["5", "6"], "at_vehicles": ["6", "8"]}


@pytest.fixture
def visitor():
    own_rules_path().parent.mkdir(parents=True, exist_ok=True)
    own_rules_path().write_text(MINE)
    return Visitor(routes(Binder.of(read_module(TOI), None, None)))


def saved():
    return tomllib.loads(own_rules_path().read_text())["toi"]


@pytest.mark.parametrize("game", folders())
def test_every_doubtful_value_is_shown_and_can_be_confirmed_as_it_stands(game, visitor):
    shipped = shipped_rules(game)
    for form in visitor.read(f"rules?game={game}").find_class("value"):
        fields = {name: [value for key, value in form.form_values() if key == name] for name, _ in form.form_values()}
        assert visitor.post(form.action, data={**fields, "step": "confirm"}).status_code == 303, fields
    rules = load_game(game, own_rules_path()).rules
    doubtful = [name for name, entry in shipped.entries.items() if entry.evidence in ("second-hand", "unconfirmed")]
    assert doubtful and {rules.entries[name].evidence for name in doubtful} == {"house rule"}
    assert [name for name in doubtful if shipped.entries[name].has_value and rules[name] != shipped[name]] == []
    assert all(line in own_rules_path().read_text() for line in MINE.splitlines())


def test_yes_means_that_the_sentence_holds(visitor):
    assert visitor.read("rules").xpath("//form[@id='fire.halved_twice']//option[@selected]/text()") == ["yes"]


def test_a_correction_is_used_by_every_command_until_it_is_taken_back(visitor, cli, tmp_path):
    def resolved():
        log = FIXTURES / "toi-palette" / "tank-duel.vlog"
        return cli("resolve", log, "-o", tmp_path / "o.vlog").out

    assert "8 black, 4 red" in resolved()
    visitor.post("rules", data={"step": "confirm", "name": "units.Sherman.at_vehicles", "value": ["6", "9"]})
    assert "8 black dice rolled, where 9 are due" in resolved()
    visitor.post("rules", data={"step": "forget", "name": "units.Sherman.at_vehicles"})
    assert "8 black, 4 red" in resolved()


@pytest.mark.parametrize(
    ("form", "cause"),
    [
        ({"step": "confirm", "name": "cover.smoke", "value": "lots"}, "must look like"),
        ({"step": "confirm", "name": "cover.smoke", "value": "-1"}, "from 0"),
        ({"step": "confirm", "name": "cover.fog", "value": "1"}, "no such value"),
        (T34 | {"name": "sherman"}, "not among ours"),
        (T34 | {"class": "boat"}, "tank"),
    ],
)
def test_a_mistake_is_named_and_leaves_the_file_alone(form, cause, visitor):
    response = visitor.post("rules", data=form)
    assert (response.status_code, cause in response.text, own_rules_path().read_text()) == (400, True, MINE)


def test_a_verdict_that_waited_on_a_unit_is_given_once_it_is_added(visitor, cli):
    before = cli("verify", UNKNOWN_TANK, "--json").json
    assert before["findings"] == [] and "T-34" in before["unchecked"][0]["reason"]
    visitor.post("rules", data=T34)
    after = cli("verify", UNKNOWN_TANK, "--json").json
    assert (after["findings"], after["actions"][0]["verdict"]) == ([], "agrees") and "T-34" not in str(
        after["unchecked"]
    )
    visitor.post("rules", data=T34 | {"step": "remove"})
    assert not saved().get("units") and texts(visitor.read("rules"), "unit")[1:] == []


def test_from_an_unchecked_fire_to_its_verdict_in_the_browser(page, launch, tmp_path):
    page.goto(launch("watch", tmp_path, "--page", "--module", UNKNOWN_TANK.with_name("module.vmod"))[1])
    shutil.copy(UNKNOWN_TANK, tmp_path)
    page.get_by_text("Not recognised, and left out: T-34").first.wait_for()
    page.get_by_role("link", name="Rule values").click()
    unit = page.locator("#new-unit")
    assert unit.get_by_label("Name in the module").input_value() == "T-34"
    for number, field in zip("45668", unit.locator("[type=number]").all(), strict=True):
        assert field.input_value() == ""  # A number that we made up would be taken for the card's.
        field.fill(number)
    unit.get_by_label("side").select_option("Soviet")
    unit.get_by_role("button", name="Add the unit").click()
    page.get_by_role("heading", name="Your game rests on these").wait_for()
    page.locator(".value").first.get_by_role("button", name="Confirm").click()
    page.get_by_text("confirmed by you").wait_for()
    page.get_by_role("link", name="Back").click()
    page.get_by_text("T-34 armor").first.wait_for(state="attached")
    assert saved()["units"]["T-34"]["side"] == "Soviet"

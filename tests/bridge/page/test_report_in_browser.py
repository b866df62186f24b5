import re

import pytest

from tests.bridge.mail.club import Club
from tests.cases import FIXTURES
from tests.parsers import build as b

HONEST = FIXTURES / "abb" / "pbem" / "honest"


def step(page):
    return page.get_attribute("[aria-current]", "data-step")


def board(page):
    return page.eval_on_selector_all(".pile", "piles => piles.map(pile => pile.outerHTML)")


def test_stepping_by_keys_slider_and_links(page, report):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(address := report(HONEST).as_uri())
    start = board(page)
    page.keyboard.press("ArrowRight")
    assert step(page) == "log-1-step-1"
    page.keyboard.press("End")
    end, link = board(page), page.url
    assert end != start

    page.get_by_role("slider").fill("0")
    assert board(page) == start
    page.keyboard.press("n")
    assert page.locator("[aria-current] .card h3").inner_text() == "Senate attacks Karelia"
    assert (page.locator(".marks .target").count(), page.locator(".marks .move").count()) == (1, 2)

    page.goto("about:blank")
    page.goto(link)
    assert board(page) == end
    page.click("[data-step=log-2-step-1] a")
    assert (step(page), page.url) == ("log-2-step-1", f"{address}#log-2-step-1")
    assert {url.partition("#")[0] for url in requests if not url.startswith("data:")} == {address}


def test_on_a_phone(page, report):
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto(report(FIXTURES / "toi" / "normal.misplayed.vlog").as_uri())
    page.get_by_role("button", name="Next combat").click()
    assert page.locator(".marks .sight").count() == 1
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert page.eval_on_selector(".transcript", "list => list.scrollWidth <= list.clientWidth")

    unit = page.locator(".pile").first
    width = unit.bounding_box()["width"]
    page.get_by_role("button", name="Zoom in").click()
    assert unit.bounding_box()["width"] == pytest.approx(width * 1.5, rel=0.05)
    page.get_by_role("button", name="Fit").click()
    unit.click()
    assert "Regular" in page.inner_text(".pointed")


def test_what_players_write_stays_text(page, report, tmp_path):
    markup = """</script><img src=x onerror="document.title='taken'"><!-- '{{ 7*7 }} 騎士"""
    club = Club(tmp_path, pieces=[b.piece("odd", markup, at=(400, 400))])
    page.goto(report(club.open("Ann").say(markup).move("odd", (450, 450)).end("&amp;1.vlog")).as_uri())
    page.keyboard.press("End")
    page.locator(".pile[transform='translate(450 450)']").hover()
    assert page.inner_text(".talk") == f"Ann: {markup}"
    assert page.inner_text(".pointed") == f"West: {markup}"
    assert page.inner_text(".log") == "&amp;1.vlog"
    assert (page.title(), page.locator("img").count()) == ("Game", 0)


def test_a_piece_of_a_higher_layer_covers_a_smaller_one(page, report):
    page.goto(report(FIXTURES / "field-files" / "report-layer-order" / "start.vsav").as_uri())
    drawn = page.locator(".pile").evaluate_all("piles => piles.map((pile) => pile.dataset.says)")
    assert [name for says in drawn for name in reversed(re.findall("Shade|Roof", says))] == ["Shade", "Roof"]


def test_the_words_of_an_assault_lie_on_its_hexes(page, report):
    page.goto(report(FIXTURES / "toi" / "more" / "assault-and-advance.vlog").as_uri())
    page.get_by_role("button", name="Next combat").click()
    ring, words = (page.locator(f".marks {what}").first.bounding_box() for what in (".target", "text"))
    assert abs(words["y"] + words["height"] / 2 - ring["y"] - ring["height"] / 2) < ring["height"] * 1.5

"""Ways to look into a page without a browser."""

import json

from lxml import html

from bridge.page.server import application


def parsed(path):
    return html.fromstring(path.read_text("utf-8"))


def texts(document, name):
    return [" ".join(element.text_content().split()) for element in document.find_class(name)]


def lying(document, frame=-1):
    """The names at each point after a frame, by playing the page's own changes."""
    data = json.loads(document.find_class("data")[0].text)
    piles = {}
    for changes, _ in data["frames"][: frame % len(data["frames"]) + 1]:
        for sheet, x, y, pieces, *_ in changes:
            piles[data["sheets"][sheet]["name"], x, y] = [data["looks"][look][0] for look, _ in pieces]
    return {spot: names for spot, names in piles.items() if names}


class Visitor:
    """Asks the routes as their own page would."""

    def __init__(self, routes):
        self.client = application(routes, "token").test_client()

    def get(self, address):
        return self.client.get(f"/token/{address}")

    def post(self, address, **content):
        return self.client.post(f"/token/{address}", headers={"Origin": "http://localhost"}, **content)

    def read(self, address=""):
        response = self.get(address)
        assert response.status_code == 200, response.text
        return html.fromstring(response.text)

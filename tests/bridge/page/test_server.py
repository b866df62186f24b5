import pytest
from flask import Blueprint, request

from bridge.page import server


@pytest.fixture
def client(monkeypatch):
    monkeypatch.setattr(server, "MAX_UPLOAD_MEGABYTES", 1)
    routes = Blueprint("echo", __name__)
    routes.add_url_rule("/", "echo", lambda: b"heard " + request.get_data(), methods=["GET", "POST"])
    return server.application(routes, "token").test_client()


OWN = {"Host": "127.0.0.1:5000", "Origin": "http://127.0.0.1:5000", "Sec-Fetch-Site": "same-origin"}


def test_its_own_page_is_answered_and_cannot_be_framed(client):
    response = client.post("/token/", headers=OWN, data="you")
    assert (response.text, response.headers["X-Frame-Options"]) == ("heard you", "DENY")


@pytest.mark.parametrize("method", ["GET", "POST"])
@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://other.example"},
        {"Origin": "http://127.0.0.1:5001"},
        {"Origin": "null"},
        {"Host": "other.example:5000", "Origin": "http://other.example:5000"},
        {"Host": "127.0.0.1.other.example", "Origin": "http://127.0.0.1.other.example"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
    ],
)
def test_another_site_is_refused_even_with_the_token(client, method, headers):
    assert client.open("/token/", method=method, headers=OWN | headers).status_code == 403


def test_a_change_must_say_where_it_comes_from(client):
    assert (client.get("/token/").status_code, client.post("/token/").status_code) == (200, 403)


@pytest.mark.parametrize("path", ["/", "/other/"])
def test_without_the_token_nothing_is_told(client, path):
    response = client.get(path, headers=OWN)
    assert response.status_code == 404
    assert "token" not in response.text


def test_too_large_an_upload(client):
    response = client.post("/token/", headers=OWN, data=bytes(2 << 20))
    assert (response.status_code, "over 1 MB" in response.text) == (413, True)

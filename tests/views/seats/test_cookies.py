import time

import pytest

from tests.visitor import Visitor
from webapp.app import create_app


@pytest.mark.parametrize("step", [-2 * 365 * 86_400, -60, 2 * 365 * 86_400])
def test_no_clock_unseats_anyone_or_spoils_a_form(player, make_app, monkeypatch, step):
    wager, then = player.open("/craps").form("Place wager", wager="5"), time.time() + step
    player.move_to(make_app())
    monkeypatch.setattr("time.time", lambda: then)
    assert "Wager $5" in player.send(wager).text


def test_the_cookies_life_is_counted_by_the_browser(app):
    assert "Max-Age=31536000" in app.test_client().get("/").headers["Set-Cookie"]


def at_port(app, port, jar):
    """A visitor whose cookies are shared with the host's other ports, as a browser's are."""
    app.config["SERVER_NAME"] = f"localhost:{port}"
    visitor = Visitor(app)
    visitor.client._cookies = jar
    return visitor


@pytest.mark.parametrize("secret", [None, "the-same-secret-for-both"])
def test_two_sites_on_one_host_do_not_meet(tmp_path, secret):
    jar = {}
    one, other = (
        at_port(
            create_app({"DICEHALL_DATA_DIR": tmp_path / str(port), "DICEHALL_SECRET_KEY": secret}),
            port,
            jar,
        )
        for port in (8000, 8001)
    )
    one.open("/").press("Start", name="One")
    other.open("/").press("Start", name="Other").open("/seat").press("New player")
    assert "Hello, One" in one.open("/").text


def test_a_cookie_under_the_old_name_keeps_its_seat(player, make_app):
    moved = at_port(make_app(), 8000, player.client._cookies)
    assert "Hello, Zoë" in moved.open("/").text
    moved.cookie = "from-another-site"
    assert "Hello, Zoë" in moved.open("/").text


def test_a_lost_cookie_is_told_from_a_blocked_one(player):
    code = player.recovery_code()
    player.open("/craps").client.delete_cookie("dicehall")
    assert "lost its cookie" in player.press("Place wager", wager="5").text
    assert "Hello, Zoë" in player.follow("Recover your seat").press("Recover", code=code).text

    player.open("/craps").client = player.app.test_client(use_cookies=False)
    assert "Cookies are blocked" in player.press("Place wager", wager="5").text


def test_another_sites_form_cannot_replace_the_cookie(app):
    sent = {"csrf_token": "guess", "move": "new-player"}
    assert "Set-Cookie" not in app.test_client().post("/seat", data=sent).headers

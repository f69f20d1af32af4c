import logging

import pytest

from bench.servers import TEACHER_KEY
from tests.visitor import Teacher, Visitor

FORWARDED = {
    "X-Forwarded-Proto": "https",
    "X-Forwarded-Host": "school.example",
    "X-Forwarded-Prefix": "/dice",
}


def test_blocked_cookies_get_a_page_that_says_so(app):
    visitor = Visitor(app)
    visitor.client = app.test_client(use_cookies=False)
    assert "Cookies are blocked" in visitor.open("/").press("Start", name="Al").text


def test_a_form_needs_its_csrf_token(player):
    player.open("/craps").press("Place wager", wager="5", csrf_token="forged")
    assert player.status == 400
    assert "Place wager" in player.follow("Try again").buttons


def test_error_pages_help(player):
    assert "No such page" in player.open("/nowhere").text
    assert player.open("/history/" + "9" * 30).status == 404
    assert player.send(("post", "/rules", {})).status == 405
    assert player.open("/craps").press("Place wager", wager="1" * 70_000).status == 413
    assert "Back to the menu" in player.text


def test_a_crash_shows_no_traceback(make_app, monkeypatch):
    monkeypatch.setattr("webapp.views.playing.home.other_seats", None)
    response = make_app(TESTING=False).test_client().get("/")
    assert (response.status_code, "Something broke" in response.text) == (500, True)
    assert "TypeError" not in response.text


def test_static_files_are_versioned_and_cached_but_pages_are_not(player):
    assert player.response.headers["Cache-Control"] == "no-store"
    assert "default-src 'none'" in player.response.headers["Content-Security-Policy"]
    link = player.page.find("link", rel="stylesheet")["href"]
    with player.client.get(link) as sheet:
        assert ("?v=" in link, sheet.cache_control.max_age) == (True, 365 * 86_400)
        assert "Set-Cookie" not in sheet.headers


def test_pages_are_light(player, dice):
    dice("22 " + "33 " * 30 + "22")
    assert len(player.play_craps().response.data) < 15_000
    links = [each.get("href") or each["src"] for each in player.page.select("link, script")]
    assert (
        sum(len(player.client.get(link, buffered=True).data) for link in ["/craps", *links])
        < 80_000
    )


@pytest.mark.parametrize(("proxies", "path", "secure"), [(0, "/", False), (1, "/dice", True)])
def test_forwarded_headers_count_only_when_trusted(make_app, proxies, path, secure):
    response = make_app(DICEHALL_PROXIES=proxies).test_client().get("/", headers=FORWARDED)
    flags = set(response.headers["Set-Cookie"].split("; "))
    assert {"HttpOnly", "SameSite=Lax", f"Path={path}"} <= flags
    assert ("Secure" in flags) == ('href="/dice/join"' in response.text) == secure


def test_the_log_has_a_line_for_each_request_and_no_secret(app, caplog):
    caplog.set_level(logging.INFO)
    teacher = Teacher(app).sign_in().create_class()
    student = teacher.student()
    code = student.recovery_code()
    caplog.clear()
    student.open("/recover").press("Recover", code=code).open(f"/join/{code}").open(
        f"/{TEACHER_KEY}"
    )
    assert [line.rpartition(" ")[0] for line in caplog.messages] == [
        "GET /recover 200",
        "POST /recover 303",
        "GET / 200",
        "GET /join/<code> 404",
        "GET (no such page) 404",
    ]


def test_a_healthy_site_says_so(app):
    assert app.test_client().get("/healthz").json == {"status": "ok"}

import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from click.testing import CliRunner

from tests.visitor import Teacher, Visitor
from webapp.cli import main
from webapp.storage import schema
from webapp.views.teaching import sign_in_link


def new_link(app):
    with app.app_context():
        return sign_in_link.new_path()


@pytest.fixture
def link(app):
    return new_link(app)


def is_signed_in(visitor):
    return "Create class" in visitor.tab().open("/teach").buttons


def wait(monkeypatch, seconds):
    then = time.time() + seconds
    monkeypatch.setattr("time.time", lambda: then)


def test_it_works_once_and_then_says_what_to_do(app, link):
    first, second = Visitor(app).open(link), Visitor(app).open(link)
    assert not is_signed_in(first)
    assert "Create class" in first.press("Sign in").buttons
    for late in (second.press("Sign in"), Visitor(app).open(link)):
        assert (late.status, is_signed_in(late)) == (403, False)
        assert "works once" in late.alert
        assert "make teach" in late.text
    assert first.open(link).path == "/teach"


def test_it_signs_in_the_owner_in_place_of_a_colleague(teacher, link):
    key = CliRunner().invoke(main, ["teachers", "add", "Ada"]).stdout
    browser = Teacher(teacher.app).sign_in(key)
    assert browser.open("/sign-in/used").status == 403
    assert "Period 1" in browser.open(link).press("Sign in").text


def test_previews_do_not_use_it_up(app, link):
    for method in ("HEAD", "GET", "OPTIONS", "GET"):
        assert app.test_client().open(link, method=method).status_code == 200
    assert app.test_client().post(link).status_code == 400
    assert is_signed_in(Visitor(app).open(link).press("Sign in"))


def test_of_racing_browsers_one_wins(app, make_app, link):
    racers = [Visitor(worker).open(link) for worker in [app, make_app()] * 3]
    start = threading.Barrier(len(racers))

    def race(racer):
        start.wait()
        return is_signed_in(racer.press("Sign in"))

    with ThreadPoolExecutor(len(racers)) as pool:
        assert sum(pool.map(race, racers)) == 1


def test_a_double_press_or_a_lost_reply_still_signs_in(app, link, monkeypatch):
    visitor = Visitor(app).open(link)
    form, cookie = visitor.form("Sign in"), visitor.cookie
    for seconds, works in [(0, True), (1, True), (40, True), (40, False)]:
        wait(monkeypatch, seconds)
        visitor.cookie = cookie
        assert is_signed_in(visitor.send(form)) == works


def test_the_next_person_at_the_browser_cannot_use_it_again(app, link):
    visitor = Visitor(app).open(link)
    form = visitor.form("Sign in")
    visitor.send(form).press("Sign out")
    assert visitor.open(link).status == visitor.send(form).status == 403
    assert not is_signed_in(visitor)


def test_it_expires_after_ten_minutes(app, link, monkeypatch):
    wait(monkeypatch, 9 * 60)
    visitor = Visitor(app).open(link)
    wait(monkeypatch, 61)
    assert "within 10 minutes" in visitor.press("Sign in").alert
    assert not is_signed_in(visitor)


def test_a_new_link_ends_the_old(app, link):
    assert Visitor(app).open(new_link(app)).status == 200
    assert Visitor(app).open(link).status == 403


def test_a_new_key_ends_it(make_app):
    app = make_app(DICEHALL_TEACHER_KEY="")
    visitor = Visitor(app).open(new_link(app))
    assert CliRunner().invoke(main, ["teacher-key", "--new"]).exit_code == 0
    assert not is_signed_in(visitor.press("Sign in"))
    assert is_signed_in(visitor.open(new_link(app)).press("Sign in"))


@pytest.mark.parametrize("token", ["0" * 32, "é", "%00", "unused", "x" * 5_000])
def test_a_wrong_link_signs_nobody_in_and_spoils_nothing(app, link, token):
    visitor = Visitor(app).open(link)
    method, _, sent = visitor.form("Sign in")
    assert visitor.send((method, f"/sign-in/{token}", sent)).status == 403
    assert not is_signed_in(visitor)
    assert is_signed_in(visitor.open(link).press("Sign in"))


def test_it_is_neither_stored_nor_logged(app, database, link, caplog):
    caplog.set_level("INFO")
    Visitor(app).open(link).press("Sign in")
    with database.reading() as connection:
        stored = str(connection.execute(schema.keys.select()).all())
    assert "sign-in link" in stored
    assert "/sign-in/<token>" in caplog.text
    assert link.rpartition("/")[2] not in stored + caplog.text

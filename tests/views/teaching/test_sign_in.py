import time

import pytest
from click.testing import CliRunner

from bench.servers import TEACHER_KEY
from tests.visitor import Teacher, example_path
from webapp.cli import main


def test_every_teacher_page_needs_the_key(app, teacher):
    student = teacher.student()
    token = student.form("Quit")[2]["csrf_token"]
    rules = [rule for rule in app.url_map.iter_rules() if rule.endpoint.startswith("teach.")]
    assert len(rules) >= 9
    for rule in rules:
        path = example_path(rule, teacher.code)
        for method in rule.methods & {"GET", "POST"}:
            sent = {
                "csrf_token": token,
                "move": "end",
                "title": "Mine",
                "confirm": "y",
                "round": "1",
            }
            student.send((method.lower(), path, sent))
            if method == "POST" and rule.endpoint.startswith("teach.library."):
                assert (student.status, student.buttons) == (403, ["Sign in and save"])
            else:
                assert (student.path, student.buttons) == ("/teach", ["Sign in"])
            assert teacher.code not in student.response.text
    assert "Play is on" in teacher.at().text
    assert "round 1" in teacher.text
    assert "Mine" not in teacher.open("/teach").text


def test_wrong_keys_lock_nobody_out(app):
    teacher = Teacher(app)
    for guess in ["", "admin", "é\0"] * 10:
        assert "not the teacher's key" in teacher.sign_in(guess).alert
    assert "Create class" in teacher.sign_in().buttons


def test_a_new_key_signs_everyone_out(make_app):
    old = CliRunner().invoke(main, ["teacher-key"]).stdout
    assert len(old.splitlines()) == 1
    assert len(old) > 32
    teacher = Teacher(make_app(DICEHALL_TEACHER_KEY=None)).sign_in(old).create_class()
    new = CliRunner().invoke(main, ["teacher-key", "--new"]).stdout
    assert teacher.at().buttons == ["Sign in"]
    assert teacher.sign_in(old).alert
    assert "Period 1" in teacher.sign_in(new).text


def test_signing_out_ends_that_cookies_rights(teacher):
    copy = teacher.cookie
    teacher.open("/teach").press("Sign out").cookie = copy
    assert teacher.at().buttons == ["Sign in"]


def test_a_sign_in_lasts_twelve_hours(teacher, monkeypatch):
    later = time.time() + 12 * 3600 + 1
    monkeypatch.setattr("time.time", lambda: later)
    assert teacher.at().buttons == ["Sign in"]


def test_a_link_to_localhost_comes_with_a_warning(teacher, make_app):
    assert "points at localhost" in teacher.at().text
    teacher.move_to(make_app(DICEHALL_PUBLIC_URL="https://school.example/dice/")).at()
    assert f"https://school.example/dice/join/{teacher.code}" in teacher.text
    assert "localhost" not in teacher.text


def test_signing_in_again_returns_to_the_projector(teacher, monkeypatch):
    pause = teacher.at("/projector", only="dice").form("Pause play")
    later = time.time() + 13 * 3600
    monkeypatch.setattr("time.time", lambda: later)
    assert "Your sign-in has ended" in teacher.send(pause).text
    teacher.like_a_browser().press("Sign in", key="wrong").press("Sign in", key=TEACHER_KEY)
    assert teacher.response.request.full_path == f"/teach/{teacher.code}/projector?only=dice"
    assert "Paused" not in teacher.text


@pytest.mark.parametrize(
    "elsewhere",
    [
        "//example.org",
        "https://example.org/teach",
        "/\\example.org",
        "/\t/example.org",
        "/nowhere",
        "teach",
    ],
)
def test_signing_in_leads_only_to_a_page_of_this_site(app, elsewhere):
    teacher = Teacher(app).open("/teach", next=elsewhere).press("Sign in", key=TEACHER_KEY)
    assert teacher.response.request.url == "http://localhost/teach"


def test_a_wrong_key_is_never_kept(app):
    teacher = Teacher(app).like_a_browser().open("/teach")
    _, action, sent = teacher.form("Sign in", key="nearly-right")
    teacher.client.post(action, data=sent)
    kept = app.session_interface.get_signing_serializer(app).loads(teacher.cookie)
    assert "refused" in kept
    assert "nearly-right" not in str(kept)

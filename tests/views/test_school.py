"""What a school asks for: the About page, classes only, and files that run on any system."""

import mimetypes

import pytest

from bench.servers import ROOT
from tests.visitor import Visitor
from webapp import __version__
from webapp.config import StartupError
from webapp.views.shared.static_types import TYPES


def test_about_is_linked_from_the_foot_and_follows_the_settings(player, make_app):
    assert player.open("/craps").follow("About").path == "/about"
    for said in ("can also play without a class", "is not encrypted", f"Version {__version__}"):
        assert said in player.open("/about").text
    school = Visitor(make_app(DICEHALL_CLASSES_ONLY="1")).open("https://localhost/about")
    assert "nobody can play without joining" in school.text
    assert "site is encrypted" in school.text


def test_with_classes_only_nobody_plays_alone(player, teacher, make_app, app, dice):
    code, start = player.recovery_code(), Visitor(app).open("/")
    wager, name = player.open("/craps").form("Place wager"), start.form("Start", name="Al")
    school = make_app(DICEHALL_CLASSES_ONLY="1")
    assert "only for classes" in start.move_to(school).send(name).alert
    player.move_to(school).send(wager)
    for path in ("/", "/craps", "/vingt-et-un", "/table", "/practice"):
        assert player.open(path).buttons == ["Join"]
    assert "only for classes" in player.open("/recover").press("Recover", code=code).alert

    dice("34")
    player.open("/").press("Join", code=teacher.code).press("Join", name="Zoë")
    assert player.play_craps().balance == 1100
    assert "Play alone" not in player.open("/seat").buttons
    assert Visitor(app).open("/recover").press("Recover", code=code).open("/craps").balance == 1000


def test_a_mistyped_switch_stops_the_site_rather_than_opening_it(make_app):
    with pytest.raises(StartupError, match="DICEHALL_CLASSES_ONLY must be 1 or 0"):
        make_app(DICEHALL_CLASSES_ONLY="ture")


def test_our_files_have_our_own_types(app, monkeypatch):
    monkeypatch.setattr(mimetypes, "guess_type", lambda name: ("text/plain", None))
    assert {file.suffix for file in (ROOT / "static").iterdir()} == set(TYPES)
    response = app.test_client().get("/static/follow.js", buffered=True)
    assert response.content_type == "text/javascript; charset=utf-8"


def test_a_host_s_database_url_is_mentioned_and_never_used(make_app, monkeypatch, caplog, tmp_path):
    monkeypatch.setenv("DATABASE_URL", "postgres://me:secret@127.0.0.1:1/x")
    assert make_app(DICEHALL_DATABASE_URL="").extensions["dicehall"].database.is_sqlite
    (line,) = caplog.messages
    assert ("reads only DICEHALL_DATABASE_URL" in line, "secret" in line) == (True, False)
    make_app(DICEHALL_DATABASE_URL=f"sqlite:///{tmp_path}/other.db")
    assert caplog.messages == [line]

import io
import shlex
import threading

import pandas as pd
import pytest
from click.testing import CliRunner

from tests.visitor import Visitor
from webapp.cli import main
from webapp.views.studying import lab_limits
from webapp.views.studying.lab_questions import QUESTIONS


@pytest.fixture
def visitor(app):
    return Visitor(app)


def test_a_run_repeats_from_its_address_and_downloads(visitor):
    first = visitor.open("/lab").press("Run", seed="7", players="300").text
    assert "tends to the same 1.41%" in first
    assert visitor.open(visitor.response.request.url).text == first

    summary, players = (
        pd.read_csv(io.BytesIO(visitor.client.get(link["href"]).data))
        for link in visitor.page.select("a[href*='.csv']")
    )
    assert list(summary.system) == ["flat", "martingale", "bold"]
    broke = players[players.final_balance == 0].groupby("system", sort=False).size()
    assert list(broke) == list(summary.went_broke)
    assert f"{summary.went_broke[0] / 300:.1%}" in first


@pytest.mark.parametrize("question", QUESTIONS)
def test_ready_made_questions_are_one_click_away(visitor, question):
    visitor.open("/lab").follow(question)
    assert len(visitor.page("figure")) == 2 * len(QUESTIONS[question]["system"])


@pytest.mark.parametrize("game", ["craps", "vingt-et-un", "table"])
def test_the_smallest_run_can_be_drawn(visitor, game):
    visitor.open("/lab", game=game).press(
        "Run", bank="20", wager="1", goal="21", games="1", players="1"
    )
    assert "1 player with $20 each" in visitor.text


def test_bad_settings_name_their_field(visitor):
    fields = {"bank": "Bankroll", "wager": "Wager", "games": "Games", "players": "Players"}
    for field, label in fields.items():
        for value in ("0", "-1", "1" * 14, "1" * 400, "2.5", "", []):
            assert visitor.open("/lab").press("Run", **{field: value}).alert.startswith(label)
    for label, settings in [
        ("Goal", {"goal": "999"}),
        ("Goal", {"goal": "", "system": "bold"}),
        ("Table limit", {"limit": "5"}),
        ("Percent", {"percent": "101"}),
        ("Seed", {"seed": "-1"}),
        ("System", {"system": []}),
        ("System", {"system": "magic"}),
    ]:
        assert visitor.open("/lab").press("Run", **settings).alert.startswith(label)
        assert visitor.status == 422


def test_too_big_a_run_is_refused_with_a_command_that_works(visitor):
    visitor.open("/lab").press("Run", system="bold", games="1", players="200001")
    assert "at most 200,000" in visitor.alert
    ran = CliRunner().invoke(main, shlex.split(visitor.page.code.text)[1:])
    assert "Bold play: players 200,001" in ran.stdout
    assert "at most 4,000" in visitor.press("Run", players="5000", games="4001").alert


def test_a_full_queue_answers_busy(visitor, monkeypatch):
    monkeypatch.setattr(lab_limits.queue, "_places", threading.BoundedSemaphore(1))
    run = visitor.open("/lab").form("Run")
    with lab_limits.queue.turn():
        visitor.send(run)
    assert (visitor.status, visitor.response.headers["Retry-After"]) == (503, "5")
    assert "busy" in visitor.alert
    assert visitor.follow("Try again").status == 200

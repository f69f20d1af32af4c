import csv
import io
import json
import shlex
import threading

import pandas as pd
import pytest
from click.testing import CliRunner

from tests.visitor import Visitor, words
from webapp.analysis.lab.wagering import Wagering
from webapp.cli import main
from webapp.views.studying.lab import limits
from webapp.views.studying.lab.questions import QUESTIONS


@pytest.fixture
def visitor(app):
    return Visitor(app)


def test_a_run_repeats_from_its_address_and_downloads(visitor):
    first = visitor.open("/lab").press("Run", seed="7", players="300").text
    assert "tends to the same 1.41%" in first
    assert visitor.open(visitor.response.request.url).text == first

    summary, players = download(visitor, "summary"), download(visitor, "players")
    assert list(summary.system) == ["flat", "martingale", "bold"]
    broke = players[players.final_balance == 0].groupby("system", sort=False).size()
    assert list(broke) == list(summary.went_broke)
    assert f"{summary.went_broke[0] / 300:.1%}" in first


def download(visitor, part):
    link = visitor.page.select_one(f"a[href*='{part}.csv']")
    return pd.read_csv(io.BytesIO(visitor.client.get(link["href"]).data))


def headline(visitor):
    return words(visitor.page.select_one(".lab-answer p"))


@pytest.mark.parametrize(
    ("number", "answer"),
    [
        (1, "No: doubling loses $1.41 of every $100 wagered"),
        (2, "Bold play: its exact chance is 49.3%"),
        (3, "No: in the long run, every system loses $1.41 of every $100 wagered."),
        (4, "Skill is worth $23.71 for every $100 wagered."),  # 23.16 gained, against 0.55 lost
        (5, "No: in the long run the iron cross loses $3.87 of every $100 wagered"),
    ],
)
def test_a_question_is_one_click_from_its_answer_and_one_chart(visitor, number, answer):
    question = QUESTIONS[number]
    visitor.open("/lab").follow(question.text)
    assert words(visitor.page.h1) == question.text
    assert headline(visitor).startswith(answer)
    assert len(visitor.page.select("details figure")) == 2 * len(question.systems.split())
    assert len(visitor.page("figure")) - len(visitor.page.select("details figure")) == 1


def test_a_question_keeps_its_answer_for_new_dice_but_not_for_new_settings(visitor):
    visitor.open("/lab", question=1).follow("Run again with new dice")
    assert "seed 2" in visitor.text and headline(visitor).startswith("No: doubling")
    visitor.open("/lab", question=1, system="bold", goal=2000, players=10)
    assert words(visitor.page.h1) == "Your run"


def test_a_classs_page_link_csv_and_command_agree(teacher, visitor):
    student = teacher.set(odds_limit="10x", triple_twelve="y").student()
    student.open("/lab").follow("Is the iron cross")
    summary = download(student, "summary")
    assert summary.edge_exact[0] == "7/3795"  # 7/495 over 1 + 20/3, which is with 10x odds
    assert f"{summary.reached_goal[0] / 5000:.1%}" in student.text
    assert summary.triple_twelve.all()

    assert visitor.open(student.response.request.url).text == student.text
    assert visitor.follow("This link").text == student.text
    printed = CliRunner().invoke(main, [*shlex.split(student.page.code.text)[1:], "--json"])
    lines = [json.loads(line) for line in printed.stdout.splitlines()]
    assert [line["total_lost"] for line in lines] == list(summary.total_lost)


def test_an_older_link_means_the_same_in_a_class_and_outside(teacher, visitor):
    link = "/lab?question=5&game=table&system=pass-odds&system=place-6-8&system=iron-cross"
    link += "&bank=1000&wager=10&goal=2000&games=300&players=5000&seed=1"
    student = teacher.set(odds_limit="10x").student().open(link)
    assert words(student.page.h1) == QUESTIONS[5].text
    assert student.text == visitor.open(link).text
    assert download(student, "summary").reached_goal[0] == 164


def test_a_typed_address_takes_the_commands_defaults(visitor):
    visitor.open("/lab", players=40)
    printed = CliRunner().invoke(main, "simulate craps --players 40 --csv").stdout
    assert download(visitor, "summary").equals(pd.read_csv(io.StringIO(printed)))
    assert "goal of" not in visitor.text


def test_the_players_are_written_in_the_queue_without_a_forecast(visitor, monkeypatch):
    def forecast(self):
        raise AssertionError("nothing in this file needs a forecast")

    in_turn, write = [], csv.DictWriter.writerow

    def writerow(self, row):
        in_turn.append(limits.queue._running.locked())
        return write(self, row)

    monkeypatch.setattr(Wagering, "forecast", forecast)
    monkeypatch.setattr(csv.DictWriter, "writerow", writerow)
    unread = visitor.client.get("/lab/players.csv?system=flat&players=3")
    assert not limits.queue._running.locked()
    assert len(unread.text.splitlines()) == 4
    assert in_turn == [True] * 4


@pytest.mark.parametrize("game", ["craps", "vingt-et-un", "table"])
def test_the_smallest_run_can_be_drawn(visitor, game):
    visitor.open("/lab", game=game).press(
        "Run", bank="20", wager="1", goal="21", games="1", players="1"
    )
    assert "had 1 player with $20, 1 " in visitor.text


def test_bad_settings_name_their_field(visitor):
    fields = {"bank": "Bankroll", "wager": "Wager", "games": "Games", "players": "Players"}
    for field, label in fields.items():
        for value in ("0", "-1", "1" * 14, "1" * 400, "2.5", ""):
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
        assert not visitor.page.select("details:not([open]) [aria-invalid]")


def test_too_big_a_run_is_refused_with_a_command_that_works(visitor):
    visitor.open("/lab").press("Run", system="bold", games="1", players="200001")
    assert "at most 200,000" in visitor.alert
    ran = CliRunner().invoke(main, shlex.split(visitor.page.code.text)[1:])
    assert "Bold play: players 200,001" in ran.stdout
    assert "at most 4,000" in visitor.press("Run", players="5000", games="4001").alert


def test_a_full_queue_answers_busy(visitor, monkeypatch):
    monkeypatch.setattr(limits.queue, "_places", threading.BoundedSemaphore(1))
    run = visitor.open("/lab").form("Run")
    with limits.queue.turn():
        visitor.send(run)
    assert (visitor.status, visitor.response.headers["Retry-After"]) == (503, "5")
    assert "busy" in visitor.alert
    assert visitor.follow("Try again").status == 200

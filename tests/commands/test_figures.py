import json
from fractions import Fraction

import pytest
from click.testing import CliRunner

from webapp.cli import main


def run(command, typed=None):
    return CliRunner().invoke(main, command, input=typed, catch_exceptions=False)


def test_odds_of_craps():
    figures = json.loads(run("odds craps --json").stdout)
    assert (figures["win"], figures["mean_throws"]) == ("244/495", "557/165")
    assert "36.223%" in run("odds craps --wager $50").stdout
    assert len(json.loads(run("odds craps --wager 1 --json").stdout)["reach_goal"]) > 4300


def test_odds_of_vingt_et_un():
    figures = json.loads(run("odds vingt-et-un --json").stdout)
    assert sum(Fraction(figures[result]) for result in ("win", "tie", "loss")) == 1
    assert {"you": 12, "house": 8, "best": "stay"} in figures["strategy"]
    assert {"you": 18, "house": 18, "best": "either"} in figures["strategy"]
    assert "50.768%" in run("odds vingt-et-un --stay-is-final --both-bust loss").stdout


def test_odds_of_the_table():
    bets = json.loads(run("odds table --json").stdout)["bets"]
    assert {"name": "Place 6", "edge": "1/66", "edge_per_throw": "1/216"} in bets
    assert "2.778%     2.778%" in run("odds table --triple-twelve").stdout


def test_simulate():
    command = "simulate craps --system flat --wager 100 --bank 1,000 --goal 2000"
    command += " --games 1000 --players 10000"
    found = json.loads(run(f"{command} --seed 1 --json").stdout)
    assert found["reached_goal"] == pytest.approx(4298, abs=200)
    assert found["reached_goal"] + found["went_broke"] == pytest.approx(10_000, abs=2)
    assert found["mean_final_balance"] == pytest.approx(found["reached_goal"] / 5, abs=1)
    assert "42.98%" in run(command).stdout
    assert (
        len(run("simulate table --system field --system iron-cross --csv").stdout.splitlines()) == 3
    )


def test_simulate_says_what_the_tables_long_run_figure_assumes():
    printed = run("simulate table --system pass-odds --bank 10 --wager 10 --players 500").stdout
    assert "0.37%" in printed and "can always cover every bet" in printed
    assert "Exact" not in printed


def test_simulate_explains_its_gaps():
    assert "nothing was wagered" in run("simulate table --system iron-cross --games 1").stdout
    printed = run("simulate craps --system fraction --players 1 --goal 1000000").stdout
    assert "too many cases to follow" in printed
    assert "percent 10, goal 1,000,000" in printed


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ("--players 0", "Players"),
        ("--games 2.5", "--games"),
        ("--goal 5", "Goal"),
        ("--system x", "System"),
    ],
)
def test_a_bad_option_is_one_line(options, named):
    refused = run(f"simulate craps {options}")
    assert (refused.exit_code, refused.stderr.count("\n")) == (1, 1)
    assert named in refused.stderr


@pytest.mark.parametrize("game", ["craps", "vingt-et-un"])
def test_the_terminal_games_start_and_leave_politely(game):
    left = run(game, typed="")
    assert (left.exit_code, left.stdout.splitlines()[-1]) == (0, "Goodbye!")

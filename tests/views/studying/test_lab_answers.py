"""The lab's sentences, read against figures that are known beforehand."""

from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest

from webapp.analysis.lab import strategies
from webapp.analysis.lab.plan import Plan
from webapp.analysis.lab.simulate import Run
from webapp.engine.table.layout import ODDS_LIMITS, TableRules
from webapp.engine.vingt_et_un import HouseRules
from webapp.views.studying.lab import answers, charts, figures
from webapp.views.studying.lab.questions import QUESTIONS


@pytest.fixture(autouse=True)
def in_a_request(app):
    with app.test_request_context():
        yield


def ending_with(name, players_by_balance, goal=2000, wagered=5000):
    """A made-up run of craps, whose players began with 1000."""
    balances = np.repeat(list(players_by_balance), list(players_by_balance.values()))
    return Run(
        strategies.find("craps", [name])[0],
        Plan(goal=goal, players=len(balances)),
        final_balances=balances,
        wagered=np.full(len(balances), wagered),
        reached_goal=players_by_balance.get(goal, 0),
        went_broke=players_by_balance.get(0, 0),
        fan={},
        exact_edge=Fraction(7, 495),
        forecast=None,
    )


@pytest.mark.parametrize(
    ("flat", "bold", "headline"),
    [
        ({2000: 13, 0: 7}, {2000: 12, 0: 8}, "Too close to call: 65.0% reached the goal with Flat"),
        ({2000: 1}, {0: 1}, "Too close to call"),
        ({2000: 500, 0: 500}, {2000: 500, 0: 500}, "Too close to call"),
        (
            {2000: 1200, 0: 800},
            {2000: 1300, 0: 700},
            "Bold play reached the goal most often: 65.0%",
        ),
        ({900: 5}, {0: 5}, "Nobody reached the goal."),
        ({2000: 5}, {2000: 5}, "Everybody reached the goal."),
    ],
)
def test_a_winner_is_named_only_when_the_figures_separate_them(flat, bold, headline):
    runs = [ending_with("flat", flat), ending_with("bold", bold)]
    assert answers.own_run(runs)[0].startswith(headline)


@pytest.mark.parametrize(
    ("balances", "goal", "headline"),
    [
        ({0: 1}, 2000, "The player went broke, ending with $0."),
        ({2000: 1}, 2000, "The player reached the goal, ending with $2000."),
        ({1100: 1}, 2000, "The player ended with $1100."),
        ({0: 1, 900: 2}, 2000, "Of 3 players, nobody reached the goal and 1 went broke."),
        ({1000: 1, 1100: 2}, None, "Of 3 players, 2 ended ahead and nobody went broke."),
    ],
)
def test_one_system_is_told_in_counts(balances, goal, headline):
    said = answers.own_run([ending_with("flat", balances, goal)])
    assert said[0] == headline
    assert "luck has a big say" in said[1]


def test_systems_share_an_edge_but_not_a_cost():
    runs = [ending_with("flat", {900: 50}), ending_with("bold", {1100: 50}, wagered=1000)]
    cost, luck = answers.cost("craps", runs), answers.own_run(runs)[-1]
    assert "the same 1.41%" in cost and "$1000 with Bold play, and $5000 with Flat" in cost
    assert luck == "Bold play made a profit overall in this run, but only by luck."


def test_an_interval_that_misses_is_explained():
    near, far = ending_with("flat", {800: 50, 1100: 50}), ending_with("bold", {500: 50, 600: 50})
    assert not answers.misses([near])
    assert "misses the long-run mark for Bold play." in answers.misses([near, far])


def test_one_player_in_many_is_not_shown_as_none():
    goal, broke = figures.shares(ending_with("flat", {0: 1, 2000: 9999}))
    assert (goal.simulated, broke.simulated) == (">99.9%", "<0.1%")
    assert broke.interval == "0.0% to 0.1%"


def test_every_player_has_one_ending():
    parts = charts.endings(ending_with("flat", {0: 4, 500: 2, 1000: 1, 1500: 2, 2000: 1}))
    assert [(part.style, part.players, part.left, part.width) for part in parts] == [
        ("broke", 4, 0, 40),
        ("behind", 2, 40, 20),
        ("even", 1, 60, 10),
        ("ahead", 2, 70, 20),
        ("goal", 1, 90, 10),
    ]


def briefly(number, house_rules=HouseRules(), table_rules=TableRules()):
    """A question's runs, with too few games to take any time."""
    experiment = QUESTIONS[number].experiment(house_rules, table_rules)
    return replace(experiment, plan=replace(experiment.plan, games=2, players=2)).run()


@pytest.mark.parametrize("triple_twelve", [False, True])
@pytest.mark.parametrize("odds_limit", ODDS_LIMITS)
def test_the_iron_cross_costs_most_under_any_rules(odds_limit, triple_twelve):
    *others, cross = runs = briefly(5, table_rules=TableRules(odds_limit, triple_twelve))
    assert all(cross.exact_edge > run.exact_edge for run in others)
    assert "went broke" not in " ".join(answers.iron_cross(runs))


@pytest.mark.parametrize("both_bust", ["loss", "tie"])
@pytest.mark.parametrize("stay_is_final", [False, True])
def test_a_good_player_beats_the_house_under_any_rules(stay_is_final, both_bust):
    runs = briefly(4, house_rules=HouseRules(stay_is_final, both_bust))
    assert "best play gains" in answers.skill(runs)[1]

import math
from fractions import Fraction

import numpy as np
import pytest

from webapp.analysis import best_play
from webapp.analysis.lab import strategies, table_strategies
from webapp.analysis.lab.crowd import Crowd, seeded
from webapp.analysis.lab.plan import Plan
from webapp.analysis.lab.simulate import simulate
from webapp.analysis.lab.table_map import TableMap
from webapp.analysis.settings import BadSetting
from webapp.analysis.student import simulate_betting
from webapp.engine.craps import Craps
from webapp.engine.dice import every_throw
from webapp.engine.table.layout import TableRules
from webapp.engine.table.table import Table
from webapp.engine.vingt_et_un import HouseRules, VingtEtUn

THROWS = every_throw(2)
SYSTEMS = [each.name for each in strategies.STRATEGIES["craps"]]


def strategy(name, game="craps"):
    return strategies.find(game, [name])[0]


class Recorder:
    """Seeded dice that keep every draw, so that the plain engine can play the same ones."""

    def __init__(self):
        self.draw, self.draws = seeded(3), []

    def __call__(self, sides, count):
        numbers = self.draw(sides, count)
        length = round(math.log(sides, 36))
        digits = [
            [n // 36**place % 36 for place in reversed(range(length))] for n in numbers.tolist()
        ]
        self.draws.append([[THROWS[digit] for digit in each] for each in digits])
        return numbers


def plain_scores(start, draws, choose=None):
    def until_dice(game):
        while game.actions:
            game = game.after_action(best_play.action_taken(game, choose))
        return game

    games = [until_dice(start)] * len(draws[0])
    for draw in draws:
        going = [index for index, game in enumerate(games) if not game.outcome]
        for index, throws in zip(going, draw, strict=True):
            for throw in throws:
                if dice := games[index].dice_needed:
                    games[index] = until_dice(games[index].after_throw(throw[:dice]))
    return [game.outcome.result.score for game in games]


@pytest.mark.parametrize("stay_at", [None, 17])
@pytest.mark.parametrize("rules", [HouseRules(), HouseRules(True, "tie")])
def test_vingt_et_un_matches_the_engine_on_the_same_dice(rules, stay_at):
    dice = Recorder()
    scores = strategies.vingt_et_un_dealer(rules, stay_at).scores(1000, dice)
    choose = best_play.stay_at(stay_at) if stay_at else best_play.best_action
    assert scores.tolist() == plain_scores(VingtEtUn(rules), dice.draws, choose)


def plain_balance(system, scores, balance=300, base=10, limit=200, goal=700):
    """Each system as a gambler would state it, one game at a time."""
    step = 0
    fibonacci = [1, 1, 2, 3, 5, 8, 13, 21]
    for score in scores:
        if not 0 < balance < goal:
            break
        wanted = {
            "flat": base,
            "martingale": base * 2**step,
            "paroli": base * 2**step,
            "dalembert": base * (step + 1),
            "fibonacci": base * fibonacci[min(step, 7)],
            "fraction": max(balance // 10, 1),
            "bold": goal - balance,
        }[system]
        balance += score * min(wanted, limit, balance)
        if score > 0:
            step = {"paroli": (step + 1) % 3, "dalembert": step - 1, "fibonacci": step - 2}.get(
                system, 0
            )
            step = max(step, 0)
        else:
            step = 0 if system == "paroli" else step + (wanted < limit)
    return balance


@pytest.mark.parametrize("system", SYSTEMS)
def test_craps_systems_match_plain_play_on_the_same_dice(system):
    plan, dice = Plan(bank=300, wager=10, limit=200, goal=700, games=80, players=60), Recorder()
    crowd = Crowd.of(plan.players, plan.bank)
    strategy(system).method(plan).play(crowd, plan.games, dice)
    by_player = np.reshape(plain_scores(Craps(), dice.draws), (plan.games, plan.players)).T
    assert crowd.balance.tolist() == [plain_balance(system, each) for each in by_player.tolist()]


@pytest.mark.parametrize(
    ("name", "bets"),
    [
        ("pass-odds", table_strategies.pass_with_odds),
        ("dont-pass-odds", table_strategies.dont_pass_with_odds),
        ("pass-two-come", table_strategies.pass_and_two_come),
        ("place-6-8", table_strategies.place_6_and_8),
        ("iron-cross", table_strategies.iron_cross),
        ("field", table_strategies.field_only),
    ],
)
def test_table_strategies_match_the_engine_on_the_same_dice(name, bets):
    plan, dice = Plan(bank=150, wager=10, goal=300, games=80, players=30), Recorder()
    crowd = Crowd.of(plan.players, plan.bank)
    strategy(name, "table").method(plan).play(crowd, plan.games, dice)
    for player in range(plan.players):
        table, balance = Table(), plan.bank
        for draw in dice.draws:
            wanted, (throw,) = bets(table, plan.wager), draw[player]
            table = wanted if wanted.at_stake <= balance < plan.goal else table
            balance += sum(each.net for each in table.settlements(throw))
            table = table.after_throw(throw)
        assert 0 <= balance == crowd.balance[player]


def test_two_come_bets_at_most_and_all_with_full_odds():
    table = Table()
    for throw in [(2, 2), (2, 3), (3, 3), (4, 4)]:
        table = table_strategies.pass_and_two_come(table, 10).after_throw(throw)
    assert dict(table.stakes) == {
        "Pass on 4": 10, "Pass odds on 4": 30,
        "Come on 5": 10, "Come odds on 5": 40,
        "Come on 6": 10, "Come odds on 6": 50,
    }  # fmt: skip


def within_four_sigma(estimate, exact):
    return abs(estimate.value - exact) <= estimate.high - estimate.low


@pytest.mark.parametrize("system", SYSTEMS)
def test_seeded_runs_agree_with_the_exact_answers(system):
    run = simulate(
        strategy(system), Plan(wager=50, goal=2000, limit=800, games=150, players=40_000)
    )
    assert within_four_sigma(run.goal_share, run.forecast.reached_goal)
    assert within_four_sigma(run.broke_share, run.forecast.went_broke)
    assert run.mean_final_balance == pytest.approx(run.forecast.mean_final_balance, abs=20)
    assert run.exact_edge == Fraction(7, 495)
    assert within_four_sigma(run.edge, 7 / 495)


def test_the_forecast_is_for_the_same_number_of_games():
    def reaches(games):
        return strategy("flat").method(Plan(goal=2000, games=games)).forecast().reached_goal

    assert reaches(9) == 0
    assert reaches(10) == pytest.approx((244 / 495) ** 10)
    assert round(reaches(3000), 6) == 0.429756


def test_best_play_makes_a_profit_of_its_exact_value():
    run = simulate(strategy("best", "vingt-et-un"), Plan(goal=2000, games=30, players=20_000))
    assert float(run.exact_edge) == pytest.approx(0.294305674 - 0.525945635)
    assert within_four_sigma(run.edge, run.exact_edge)
    assert within_four_sigma(run.goal_share, run.forecast.reached_goal)


@pytest.mark.parametrize(
    ("name", "rules", "edge"),
    [
        # The line bet's loss, over the line bet and the odds that go behind it two times in three.
        ("pass-odds", TableRules(), Fraction(7, 495) / (1 + Fraction(100, 36))),
        ("pass-odds", TableRules("10x"), Fraction(7, 495) / (1 + Fraction(20, 3))),
        ("dont-pass-odds", TableRules(), Fraction(3, 220) / 5),
        ("place-6-8", TableRules(), Fraction(1, 66)),
        # In 36 throws: $10 on 5 settles 10 times, $12 on 6 and on 8 11 times each, the Field 36.
        ("iron-cross", TableRules(), Fraction(4 + 2 + 2 + 20, 100 + 264 + 360)),
        ("field", TableRules(triple_twelve=True), Fraction(1, 36)),
    ],
)
def test_exact_edges_of_table_strategies(name, rules, edge):
    assert strategy(name, "table").method(Plan(wager=10, table_rules=rules)).edge == edge


def test_a_strategy_may_bet_on_the_faces():
    def hard_six(table, wager):
        return table if table.stake("Hard 6") else table.after_bet("Hard 6", wager, free=wager)

    assert TableMap(hard_six, 10, TableRules()).edge == Fraction(1, 11)


@pytest.mark.parametrize("each", strategies.STRATEGIES["table"], ids=lambda each: each.name)
def test_table_runs_tend_to_their_exact_edge(each):
    run = simulate(each, Plan(bank=10**6, wager=10, games=400, players=20_000))
    assert within_four_sigma(run.edge, run.exact_edge)


def test_a_player_who_cannot_cover_the_opening_bets_is_broke():
    run = simulate(strategy("iron-cross", "table"), Plan(bank=44, wager=10, players=100))
    assert run.went_broke == (run.final_balances < 44).sum() > 50
    with pytest.raises(BadSetting, match="opening bets of 44"):
        simulate(strategy("iron-cross", "table"), Plan(bank=43, wager=10))


def test_a_seed_repeats_its_run():
    first, again, other = (
        simulate(strategy("flat"), Plan(seed=seed)).summary() for seed in (1, 1, 2)
    )
    assert first == again
    assert first["total_lost"] != other["total_lost"]


def test_a_students_martingale_is_our_martingale():
    settings = {"wager": 10, "goal": 1500, "games": 60, "players": 200}
    theirs = simulate_betting(lambda balance, last: -2 * last if last < 0 else 10, **settings)
    ours = simulate(strategy("martingale"), Plan(**settings))
    assert theirs.final_balances.tolist() == ours.final_balances.tolist()
    with pytest.raises(ValueError, match=r"returned 2\.5"):
        simulate_betting(lambda balance, last: 2.5)


def test_systems_are_found_however_they_are_spelled():
    assert [each.name for each in strategies.find("craps", ["d'Alembert", "DALEMBERT"])] == [
        "dalembert"
    ]
    with pytest.raises(BadSetting, match="flat, martingale"):
        strategies.find("craps", ["magic"])

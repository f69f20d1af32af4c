"""What every game must do. A new game joins by adding its start to STARTS."""

import dataclasses
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from webapp.engine.craps import Craps
from webapp.engine.dice import every_throw
from webapp.engine.game import Action, IllegalMove, Result
from webapp.engine.vingt_et_un import HouseRules, VingtEtUn

ALL_RULES = [HouseRules(final, bust) for final in (False, True) for bust in ("loss", "tie")]
STARTS = [Craps(), *map(VingtEtUn, ALL_RULES)]


def successors(game):
    throws = every_throw(game.dice_needed) if game.dice_needed else []
    return {*map(game.after_action, game.actions), *map(game.after_throw, throws)}


@pytest.fixture(scope="module", params=STARTS)
def graph(request):
    found, waiting = {}, [request.param]
    while waiting:
        if (game := waiting.pop()) not in found:
            found[game] = successors(game)
            waiting.extend(found[game])
    return found


def test_a_game_waits_for_an_action_or_for_dice_or_is_over(graph):
    for game in graph:
        assert bool(game.actions) + bool(game.dice_needed) + bool(game.outcome) == 1


def test_every_outcome_has_a_result_and_a_reason(graph):
    outcomes = [game.outcome for game in graph if game.outcome]
    assert {Result.WIN, Result.LOSS} <= {outcome.result for outcome in outcomes}
    assert all(isinstance(each.result, Result) and each.reason.endswith(".") for each in outcomes)


def test_every_position_can_reach_an_end(graph):
    ending = {game for game in graph if game.outcome}
    while more := {game for game in graph.keys() - ending if graph[game] & ending}:
        ending |= more
    assert ending == graph.keys()


def test_illegal_actions_and_throws_are_refused(graph):
    for game in graph:
        for action in set(Action) - set(game.actions):
            with pytest.raises(IllegalMove):
                game.after_action(action)
        wrong = [(1,) * count for count in range(4) if count != game.dice_needed or not count]
        for throw in [*wrong, (0,) * game.dice_needed, (7,) * game.dice_needed]:
            with pytest.raises(IllegalMove):
                game.after_throw(throw)


@pytest.mark.parametrize("start", STARTS)
def test_a_game_cannot_be_changed(start):
    for field in dataclasses.fields(start):
        with pytest.raises(dataclasses.FrozenInstanceError):
            setattr(start, field.name, None)


@given(st.sampled_from(STARTS), st.randoms(use_true_random=True))
def test_games_end(game, random):
    for _ in range(300):
        if game.actions:
            game = game.after_action(random.choice(game.actions))
        elif game.dice_needed:
            game = game.after_throw(random.choice(every_throw(game.dice_needed)))
    assert game.outcome


def test_the_engine_and_terminal_need_only_the_standard_library():
    modules = "webapp.engine.table.table, webapp.terminal.craps, webapp.terminal.vingt_et_un"
    without_packages = [sys.executable, "-S", "-c", f"import {modules}"]
    assert subprocess.run(without_packages).returncode == 0

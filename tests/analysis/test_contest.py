import random
import statistics
from fractions import Fraction

import pytest

from webapp.analysis import best_play
from webapp.analysis.contest import grid
from webapp.analysis.contest.entry import ALL_BITS, RULES, BadCode, ContestEntry
from webapp.analysis.contest.scoring import Tally, deals, exact_value, exact_values, play
from webapp.engine.game import Action, Result
from webapp.engine.vingt_et_un import HouseRules, VingtEtUn

USUAL = HouseRules()
LIKE_THE_HOUSE = ContestEntry.staying_at(17, USUAL)


def at_random(seed, rules=USUAL):
    return ContestEntry(rules, random.Random(seed).getrandbits(ALL_BITS.bit_length()) & ALL_BITS)


def as_strategy(entry):
    return lambda game: entry.action(game.player, game.house)


@pytest.mark.parametrize("rules", RULES)
def test_any_entry_is_worth_what_the_solver_says(rules):
    entry = at_random(1, rules)
    assert exact_value(entry) == best_play.solver(as_strategy(entry))(VingtEtUn(rules)).value


def test_entries_valued_together_do_not_disturb_each_other():
    extremes = [grid.best_entry(USUAL), ContestEntry(USUAL, ALL_BITS), ContestEntry(USUAL, 0)]
    entries = [*extremes, *map(at_random, range(10)), *extremes]
    assert exact_values(entries) == list(map(exact_value, entries))


def test_the_reference_values():
    assert float(exact_value(LIKE_THE_HOUSE)) == pytest.approx(0.413984876 - 0.419517383, abs=2e-9)
    best = exact_value(grid.best_entry(USUAL))
    assert isinstance(best, Fraction)
    assert float(best) == pytest.approx(0.525945635 - 0.294305674, abs=2e-9)


@pytest.mark.parametrize("rules", RULES)
def test_the_grid_can_hold_best_play_and_every_starting_point(rules):
    best = grid.best_entry(rules)
    assert exact_value(best) == best_play.chances(VingtEtUn(rules)).value
    assert grid.fits_the_grid(best) and not grid.mistakes(best)
    assert all(
        grid.fits_the_grid(ContestEntry.staying_at(n, rules)) for n in best_play.SENSIBLE_STAYS
    )
    assert not grid.fits_the_grid(at_random(1, rules))


def test_a_square_where_both_moves_are_equal_is_no_mistake():
    wrong = {square.name for square in grid.mistakes(LIKE_THE_HOUSE)}
    assert {"11-0", "16-16", "17-17", "18-19"} <= wrong
    assert not {"14-0", "18-18", "16-17", "21-21"} & wrong


@pytest.mark.parametrize("rules", RULES)
def test_deals_go_as_the_engine_would_play_them(rules):
    entry, dealt, results = at_random(2, rules), deals(b"seed"), []
    for deal in dealt:
        game = VingtEtUn(rules)
        while not game.over:
            if game.rolling:
                thrown = deal[game.turn, game.total_of(game.turn)]
                halves = (thrown // 2, thrown - thrown // 2)
                game = game.after_throw(halves if game.dice_needed == 2 else (thrown,))
            else:
                game = game.after_action(best_play.action_taken(game, as_strategy(entry)))
        results.append(game.outcome.result)
    assert len(results) == 100
    assert play(entry, dealt) == Tally(*map(results.count, (Result.WIN, Result.TIE, Result.LOSS)))


def test_deals_are_fair_and_differ_from_seed_to_seed():
    scores = [play(grid.best_entry(USUAL), deals(bytes([n]))).score for n in range(40)]
    # 100 games have a mean of 23.2 and a standard deviation of 8.8, so 40 means have one of 1.4.
    assert statistics.mean(scores) == pytest.approx(23.2, abs=4.2)
    assert statistics.stdev(scores) == pytest.approx(8.8, abs=3)


@pytest.mark.parametrize("rules", RULES)
def test_a_code_carries_the_moves_and_the_rules(rules):
    entry = at_random(3, rules)
    assert ContestEntry.from_code(f" {entry.code[:50]}\n{entry.code[50:].lower()} ", rules) == entry


def test_a_stored_code_keeps_its_meaning():
    stored = "VEU1ABRWAQAB63776EUPEDVAD5N3N4"
    assert ContestEntry.from_code(stored) == LIKE_THE_HOUSE
    assert ContestEntry.from_code(stored).action(16, 21) == Action.ROLL


def test_any_changed_character_is_noticed():
    code = at_random(4).code
    for at in range(4, len(code)):
        for other in set("A7=é1") - {code[at]}:
            with pytest.raises(BadCode, match="damaged"):
                ContestEntry.from_code(code[:at] + other + code[at + 1 :])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("stay at 17", "not a strategy's code"),
        (LIKE_THE_HOUSE.code[:-1], "damaged: part is missing"),
        (LIKE_THE_HOUSE.code * 9, "at most 130 characters"),
        (at_random(5, HouseRules(stay_is_final=True)).code, "other house rules: a stay is final"),
    ],
)
def test_a_refusal_names_its_cause(text, cause):
    with pytest.raises(BadCode, match=cause):
        ContestEntry.from_code(text, USUAL)

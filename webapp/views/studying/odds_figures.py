"""The figures on the odds pages. None of them depends on a request, so all can be kept."""

import threading
from collections import defaultdict
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache

from webapp.analysis import best_play, craps_odds, table_odds
from webapp.analysis.chance import Chances
from webapp.analysis.statistics import TOTAL_CHANCES, games_to_tell_from_even
from webapp.analysis.strategy_grid import EVERY_RULES, grid, in_sentences
from webapp.chart import Chart
from webapp.engine.dice import Throw, every_throw
from webapp.engine.game import Action
from webapp.engine.table.layout import TableRules
from webapp.engine.vingt_et_un import HouseRules, VingtEtUn, is_bust
from webapp.views.shared.charts import chances_chart

LONGEST_GAME_SHOWN = 9
EXAMPLE_STAKE = 100
CLASS_SIZE, GAMES_EACH = 30, 20
LONG_HAND, RECORD_HAND = 30, 154
SAMPLE_BETS = ("Pass", "Place 6", "Field", "Any Seven")
WAITING_EXAMPLE = VingtEtUn(player=12, house=8)

# When a class opens a page together, one request solves the game and the rest reuse it.
_solving = threading.Lock()


def warm_up() -> None:
    """Work out now what the odds pages, the coach and practice would make a visitor wait for."""
    craps()
    waiting()
    price_list(TableRules())
    for rules in EVERY_RULES:
        vingt_et_un(rules)
        grid(rules)
        in_sentences(rules)


@dataclass(frozen=True)
class CrapsFigures:
    win: Fraction
    edge: Fraction
    stake: int  # for an example of the edge
    throws: dict[int, list[Throw]]  # by their total
    total_chances: dict[int, Fraction]
    tree: list[craps_odds.Branch]
    class_size: int
    games_each: int
    class_wins_most: Fraction
    games_to_see_edge: int
    lengths: Chart
    mean_throws: Fraction
    mean_hand: Fraction
    long_hands: dict[int, Fraction]  # by length: one hand in how many lasts that long


@cache
def craps() -> CrapsFigures:
    throws: dict[int, list[Throw]] = defaultdict(list)
    for throw in every_throw(2):
        throws[sum(throw)].append(throw)
    exactly = craps_odds.game_lengths(LONGEST_GAME_SHOWN)
    lengths: dict[object, Fraction] = dict(enumerate(exactly, start=1))
    lengths[f"{LONGEST_GAME_SHOWN + 1}+"] = Fraction(1 - sum(exactly))
    win = craps_odds.chances().win
    return CrapsFigures(
        win=win,
        edge=craps_odds.house_edge(),
        stake=EXAMPLE_STAKE,
        throws=dict(throws),
        total_chances=TOTAL_CHANCES,
        tree=craps_odds.tree(),
        class_size=CLASS_SIZE,
        games_each=GAMES_EACH,
        class_wins_most=craps_odds.winning_most_of(CLASS_SIZE * GAMES_EACH),
        games_to_see_edge=round(games_to_tell_from_even(float(win)), -3),
        lengths=chances_chart("How long a game lasts", "Throws", lengths),
        mean_throws=craps_odds.mean_throws(),
        mean_hand=craps_odds.mean_hand(),
        long_hands={n: 1 / craps_odds.hand_of_at_least(n) for n in (LONG_HAND, RECORD_HAND)},
    )


def best_chances(rules: HouseRules) -> Chances:
    with _solving:
        return best_play.chances(VingtEtUn(rules))


@dataclass(frozen=True)
class VingtEtUnFigures:
    best: dict[HouseRules, Chances]
    staying_at: dict[int, Chances]
    finishes: Chart


def vingt_et_un(rules: HouseRules) -> VingtEtUnFigures:
    with _solving:
        # One who stays at a fixed total never rolls again, so a final stay changes nothing.
        return _vingt_et_un(replace(rules, stay_is_final=False))


@cache
def _vingt_et_un(rules: HouseRules) -> VingtEtUnFigures:
    finishes: dict[object, Fraction] = defaultdict(Fraction)
    for total, chance in best_play.house_finishes().items():
        finishes["Bust" if is_bust(total) else total] += chance
    return VingtEtUnFigures(
        best={each: best_play.chances(VingtEtUn(each)) for each in EVERY_RULES},
        staying_at={n: best_play.chances_staying_at(n, rules) for n in best_play.SENSIBLE_STAYS},
        finishes=chances_chart("Where the house ends up, from 0", "House's total", finishes),
    )


@dataclass(frozen=True)
class Waiting:
    """A position in which staying on a low total is better than rolling."""

    game: VingtEtUn
    roll_worth: Fraction
    stay_worth: Fraction
    house_busts: Fraction  # if it is left to finish from here


@cache
def waiting() -> Waiting:
    game = WAITING_EXAMPLE
    # The total is too low to beat a house that stops, so staying to the end wins only by a bust.
    to_the_end = best_play.solver(best_play.stay_at(0))(game)
    roll, stay = (best_play.worth(game, action) for action in (Action.ROLL, Action.STAY))
    return Waiting(game, roll, stay, house_busts=to_the_end.win)


def price_list(rules: TableRules) -> list[tuple[str, table_odds.Price]]:
    """Cheapest first. The odds are the only bets with no edge, so they share one line."""
    ranking = table_odds.grouped_ranking(rules)
    return [("Odds, taken or laid", ranking[0][1]), *(row for row in ranking if row[1].edge)]


def sample_prices(rules: TableRules) -> list[table_odds.Price]:
    return [table_odds.price(name, rules) for name in SAMPLE_BETS]

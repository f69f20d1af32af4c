"""The strategies on offer for each game, by name."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, partial

from webapp.analysis import best_play, craps_odds
from webapp.analysis.lab import systems, table_strategies
from webapp.analysis.lab.crowd import Method
from webapp.analysis.lab.dealer import Dealer
from webapp.analysis.lab.plan import Plan
from webapp.analysis.lab.table_map import table_map
from webapp.analysis.lab.table_play import TablePlay
from webapp.analysis.lab.wagering import Wagering
from webapp.analysis.settings import BadSetting
from webapp.engine.craps import Craps
from webapp.engine.vingt_et_un import TARGET, HouseRules, VingtEtUn


@dataclass(frozen=True)
class Strategy:
    name: str
    title: str
    summary: str
    method: Callable[[Plan], Method]


@cache
def craps_dealer() -> Dealer[Craps]:
    return Dealer(Craps(), lambda game: game.actions[0])


@cache
def vingt_et_un_dealer(rules: HouseRules, stay_at: int | None) -> Dealer[VingtEtUn]:
    strategy = best_play.best_action if stay_at is None else best_play.stay_at(stay_at)
    return Dealer(VingtEtUn(rules), lambda game: best_play.action_taken(game, strategy))


def at_craps(system: Callable[[Plan], systems.System], plan: Plan) -> Wagering:
    return Wagering(plan, system(plan), craps_dealer(), craps_odds.chances())


def _at_vingt_et_un(stay_at: int | None, plan: Plan) -> Wagering:
    rules = plan.house_rules
    if stay_at is None:
        chances = best_play.chances(VingtEtUn(rules))
    else:
        chances = best_play.chances_staying_at(stay_at, rules)
    return Wagering(plan, systems.flat(plan), vingt_et_un_dealer(rules, stay_at), chances)


def _at_table(strategy: table_strategies.TableStrategy, plan: Plan) -> TablePlay:
    return TablePlay(plan, table_map(strategy, plan.wager, plan.table_rules))


# fmt: off
_CRAPS = [
    ("flat", "Flat", "The same wager every time.", systems.flat),
    ("martingale", "Martingale", "Double after a loss. Start again after a win.",
     systems.martingale),
    ("paroli", "Paroli", "Double after a win. Start again after a loss, or three wins.",
     systems.paroli),
    ("dalembert", "D'Alembert", "One wager more after a loss, one less after a win.",
     systems.dalembert),
    ("fibonacci", "Fibonacci", "1, 1, 2, 3, 5…: a step on after a loss, two back after a win.",
     systems.fibonacci),
    ("fraction", "Fixed fraction", "The same share of the balance, rounded down.",
     systems.fraction),
    ("bold", "Bold play", "Everything, or just enough to reach the goal.", systems.bold),
]
_TABLE = [
    ("pass-odds", "Pass with odds", "Pass, with full odds behind it.",
     table_strategies.pass_with_odds),
    ("dont-pass-odds", "Don't Pass with odds", "Don't Pass, laying full odds.",
     table_strategies.dont_pass_with_odds),
    ("pass-two-come", "Pass and two Come", "Pass and up to two Come bets, all with full odds.",
     table_strategies.pass_and_two_come),
    ("place-6-8", "Place 6 and 8", "Both go up once a point is on.",
     table_strategies.place_6_and_8),
    ("iron-cross", "Iron cross", "Place 5, 6, 8 and the Field: with a point on, all but a 7 pays.",
     table_strategies.iron_cross),
    ("field", "Field only", "The Field, on every throw.", table_strategies.field_only),
]
# fmt: on

STRATEGIES = {
    "craps": [
        Strategy(name, title, summary, partial(at_craps, system))
        for name, title, summary, system in _CRAPS
    ],
    "vingt-et-un": [
        Strategy("best", "Best play", "The coach's move.", partial(_at_vingt_et_un, None)),
        *(
            Strategy(
                f"stay-at-{n}", f"Stay at {n}", f"Roll below {n}.", partial(_at_vingt_et_un, n)
            )
            for n in range(1, TARGET + 1)
        ),
    ],
    "table": [
        Strategy(name, title, summary, partial(_at_table, bets))
        for name, title, summary, bets in _TABLE
    ],
}


def find(game: str, names: Sequence[str]) -> list[Strategy]:
    """Look strategies up, whatever their case, spaces and apostrophes."""

    def plain(name: str) -> str:
        return "".join(filter(str.isalnum, name.lower()))

    known = {plain(key): each for each in STRATEGIES[game] for key in (each.name, each.title)}
    if not names:
        raise BadSetting("system", "System is missing. Choose at least one.")
    if not all(plain(name) in known for name in names):
        offered = ", ".join(each.name for each in STRATEGIES[game])
        raise BadSetting("system", f"System must be one of: {offered}.")
    return list(dict.fromkeys(known[plain(name)] for name in names))

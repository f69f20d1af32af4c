"""The figures that a lesson's text can quote, as [[craps-chance]] or [[length of my-task]]."""

from fractions import Fraction
from functools import partial

from webapp.analysis import craps_odds
from webapp.analysis.contest.scoring import DEALS
from webapp.analysis.lab.trials import EVENING, SYSTEMS
from webapp.analysis.loaded_die_odds import rates
from webapp.engine.craps import CRAPS, NATURALS, SEVEN, Craps
from webapp.engine.dice import FACES, TOTALS, every_throw
from webapp.engine.loaded_die import FAIR, HEAVY_FACE, LOADED, Die
from webapp.engine.vingt_et_un import HOUSE_STAYS_FROM
from webapp.lessons import numbers
from webapp.lessons.figures import craps, loaded_die, strategy, systems, two_dice, win_rate
from webapp.lessons.named import ANY_TASK, CRAPS_TASK, DIE_TASK, Named
from webapp.lessons.steps import Play
from webapp.lessons.widgets.fair_die import SETS
from webapp.lessons.widgets.point_piece import PIECES
from webapp.lessons.widgets.tally import CHANCES
from webapp.text import listed, number, percent

SUSPICIOUS_SIXES = 9

_CRAPS = craps_odds.chances()
_POINTS = [total for total in TOTALS if Craps().after_total(total).point]
_WAYS = {total: sum(sum(throw) == total for throw in every_throw(2)) for total in TOTALS}
# A game for students to work out unaided: a double wins at once, and only a 5 becomes the point.
_DOUBLES = Fraction(len(FACES), len(every_throw(2)))
_DOUBLES_OR_FIVE = _DOUBLES + PIECES[5]

_CONSTANTS: dict[str, object] = {
    "open-brackets": "[[",  # for a text that would otherwise be taken for a blank
    "throws-of-two-dice": len(every_throw(2)),
    **{f"ways-to-throw-{total}": ways for total, ways in _WAYS.items()},
    **{f"ways-to-end-point-{point}": _WAYS[point] + _WAYS[SEVEN] for point in _POINTS},
    **{
        f"chance-of-point-{point}": craps_odds.chances(Craps().after_total(point)).win
        for point in _POINTS
    },
    **{f"chance-of-total-{total}": chance for total, chance in CHANCES.items()},
    **{f"piece-for-point-{point}": piece for point, piece in PIECES.items()},
    "doubles": len(FACES),
    "doubles-or-five-chance": _DOUBLES_OR_FIVE,
    "doubles-or-five-percent": percent(_DOUBLES_OR_FIVE),
    "simulated-throws": number(two_dice.SIMULATED_THROWS),
    "fair-sets": SETS,
    "craps-winning-totals": listed(sorted(NATURALS), "or"),
    "craps-losing-totals": listed(sorted(CRAPS), "or"),
    "craps-chance": _CRAPS.win,
    "craps-percent": percent(_CRAPS.win, 2),
    "craps-percent-won": percent(_CRAPS.win),
    "craps-percent-lost": percent(_CRAPS.loss),
    "craps-edge": craps_odds.house_edge(),
    "craps-cost-of-100": number(100 * craps_odds.house_edge(), 2),
    "simulated-games": number(win_rate.MORE_GAMES),
    "chi-square-line": loaded_die.CUTOFF,
    "suspicious-sixes": SUSPICIOUS_SIXES,
    "house-stays-from": HOUSE_STAYS_FROM,
    "contest-deals": DEALS,
    "waiting-your-total": strategy.YOU,
    "waiting-house-total": strategy.HOUSE,
    "crowd-players": number(EVENING.players),
    "crowd-bankroll": number(EVENING.bank),
    "crowd-games": EVENING.games,
    "first-wager": EVENING.wager,
    "fifth-martingale-wager": systems.losing_streak()[4],
    **{f"about-{name}": system.summary for name, system in SYSTEMS.items()},
}


def _average_sixes(die: Die, task: Play) -> str:
    return numbers.shown(round(task.target * die.chance(HEAVY_FACE), 1))


def _suspected(die: Die, task: Play) -> str:
    return percent(loaded_die.chance_of_sixes(die, SUSPICIOUS_SIXES, task.target))


BLANKS: dict[str, Named[str]] = {
    **{name: Named(partial(str, value)) for name, value in _CONSTANTS.items()},
    "length": Named(lambda task: str(task.target), ANY_TASK),
    "usual-wins": Named(lambda task: "{} to {}".format(*craps.usual_wins(task)), CRAPS_TASK),
    "share-with-usual-wins": Named(lambda task: percent(craps.usual_share(task), 0), CRAPS_TASK),
    "fair-sixes": Named(partial(_average_sixes, FAIR), DIE_TASK),
    "loaded-sixes": Named(partial(_average_sixes, LOADED), DIE_TASK),
    "fair-suspected": Named(partial(_suspected, FAIR), DIE_TASK),
    "loaded-suspected": Named(partial(_suspected, LOADED), DIE_TASK),
    "false-alarms": Named(lambda task: percent(rates(task.target).false_alarm), DIE_TASK),
    "power": Named(lambda task: percent(rates(task.target).power), DIE_TASK),
    "rounded-power": Named(lambda task: percent(rates(task.target).power, 0), DIE_TASK),
    "loaded-among-passes": Named(
        lambda task: percent(loaded_die.loaded_among_passes(task.target), 0), DIE_TASK
    ),
}

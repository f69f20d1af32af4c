"""Judging a craps program: its dice, then single games, then whole sessions.

Each group of checks works round the faults that the one before it found.
"""

from webapp.engine.craps import CRAPS, NATURALS
from webapp.grading.checker.craps import dice, style
from webapp.grading.checker.craps.games import GameChecks
from webapp.grading.checker.craps.money import MoneyChecks
from webapp.grading.checker.craps.steering import Steering
from webapp.grading.checker.craps.table import STAKE, CrapsSessions
from webapp.grading.checker.findings import Advised, Unknown, held_up, report
from webapp.grading.checker.hand_out import REQUIREMENTS
from webapp.grading.checker.harness import Harness
from webapp.grading.checker.results import Report

LONGER_GAMES = 8  # enough to wager on each first throw, and on a point both made and missed


def judge(harness: Harness) -> Report:
    harness.find_entry()
    steering = Steering(harness)
    findings = {"structure": style.structure(harness)}
    start = steering.runs[0]
    if start.trouble and not steering.roll and not steering.throws:
        cannot_run = dict.fromkeys(REQUIREMENTS["craps"], Unknown(start.problem, start))
        return report(cannot_run | findings, problem=start.problem)

    findings["dice"] = dice.judge(steering)
    if not steering.works:
        cause = findings["dice"]
        if cause.is_ok:
            cause = Unknown("The checker cannot choose how this program's dice land.", start)
        rest = dict.fromkeys(REQUIREMENTS["craps"], held_up(cause, "No game of craps is played."))
        wording = Advised("No game could be played, to compare with the sample run.")
        return report(rest | findings | {"wording": wording})

    games = GameChecks(CrapsSessions(steering))
    findings |= games.judge()
    money = choose_games(games)
    findings |= money.judge(findings["first-throw"])
    start_balance, steering.stub_game = money.start, False
    findings["wording"] = style.wording(games.table, start_balance)
    return report(findings)


def choose_games(games: GameChecks) -> MoneyChecks:
    """Wager on games that the program gets right, or else on a stand-in for `play_one_game`."""
    steering = games.steering
    money = MoneyChecks(games.table, [each.totals for each in games.right][:LONGER_GAMES])
    if steering.game and len(money.dice) < 2:
        # A program that returns codes of its own may well expect them, and then it needs no stub.
        for steering.stub_game in (False, True):
            other = MoneyChecks(CrapsSessions(steering), [NATURALS[:1], CRAPS[:1]])
            if other.shows(STAKE) and other.shows(-STAKE):
                return other
        steering.stub_game = not games.right
        return MoneyChecks(CrapsSessions(steering), [])
    return money

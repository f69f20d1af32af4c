"""Judging a craps program: its dice, then single games, then whole sessions.

Each group of checks works round the faults that the one before it found.
"""

from webapp.engine.game import Result
from webapp.grading.checker.craps import dice, style
from webapp.grading.checker.craps.driver import Setup, Threw
from webapp.grading.checker.craps.explorer import SMALL, CrapsExplorer, ScriptedBet
from webapp.grading.checker.craps.games import GameChecks, find_game
from webapp.grading.checker.craps.money import IDS, MoneyChecks
from webapp.grading.checker.harness import Harness
from webapp.grading.checker.results import Report, Verdict
from webapp.grading.checker.runs import ProgramRun
from webapp.grading.checker.verdicts import Finding, report, unknown


def judge(harness: Harness) -> Report:
    harness.find_entry()
    setup = Setup(harness)
    roll, game = map(harness.program.function, ("roll_dice", "play_one_game"))
    setup.game = game.name if game else ""
    setup.roll = roll.name if roll and roll.name in harness.program.callable_alone else ""
    allow_for_warm_up(setup)
    setup.roll = setup.roll or dice.find_roll(CrapsExplorer(setup))
    thrown = None
    if setup.roll in harness.program.callable_alone:
        thrown = dice.judge_function(setup, setup.roll)
        setup.roll_is_right = bool(thrown and thrown.is_ok)

    games, findings = judge_games(setup, dice_are_right=not thrown or thrown.is_ok)
    right = any(each.is_ok for each in findings.values())
    findings["dice"] = thrown or dice.judge_draws(games.explorer, right)
    if findings["dice"].failed and not games.right:
        findings |= dict.fromkeys(
            ("first-throw", "point"), unknown("No game works with these dice. Mend them first.")
        )

    if choose_dice(setup, games):
        findings |= MoneyChecks(CrapsExplorer(setup)).judge()
    else:
        findings |= dict.fromkeys(IDS, unknown("No game was seen both won and lost, to wager on."))
    setup.stub_game = False
    findings |= {
        "wording": style.wording(CrapsExplorer(setup)),
        "structure": style.structure(harness),
    }

    first = CrapsExplorer(setup).play(ScriptedBet([SMALL], setup.win))
    stopped = not first.played or not findings["balance"].is_ok
    reported = any(each.failed and each.run and each.run.trouble for each in findings.values())
    problem = first.run.problem if stopped and not reported else ""
    if problem:
        for id, finding in findings.items():
            if finding.verdict == Verdict.UNKNOWN:
                findings[id] = unknown(problem, first.run)
    return report(findings, problem=problem)


def allow_for_warm_up(setup: Setup) -> None:
    """Detect trial throws before the first wager, and set them apart from the game's dice."""
    explorer, bet = CrapsExplorer(setup), ScriptedBet([SMALL], setup.win)

    def first_wager(run: ProgramRun) -> int:
        wagers = [each for each in run.questions if explorer.is_wager(each)]
        return run.place(wagers[0]) if wagers else 0

    run = explorer.play(bet, bet, bet, leave=False).run
    if any(isinstance(event, Threw) for event in run.events[: first_wager(run)]):
        setup.first_wager = next(each.key for each in run.questions if explorer.is_wager(each))
        rests = set()
        for dice_shown in ((1, 1), (3, 4)):
            setup.warm_up = dice_shown
            run = CrapsExplorer(setup).play(bet).run
            rests.add(run.text(first_wager(run)))
        if len(rests) > 1:
            setup.warm_up = ()


def judge_games(setup: Setup, dice_are_right: bool) -> tuple[GameChecks, dict[str, Finding]]:
    """Judge single games.

    If the dice are faulty, try with and without a stub, and keep the best.
    """
    roll, named = setup.roll, setup.game

    def attempt(way: tuple[str, bool]) -> tuple[GameChecks, dict[str, Finding]]:
        setup.roll, setup.stub_roll = way
        setup.idle.clear()
        explorer = CrapsExplorer(setup)
        setup.game = named or find_game(explorer)
        games = GameChecks(explorer)
        return games, games.judge()

    if dice_are_right:
        return attempt((roll, False))
    ways = [(roll, True), (roll, False), ("", False)]
    return attempt(max(ways, key=lambda way: len(attempt(way)[0].right)))


def choose_dice(setup: Setup, games: GameChecks) -> bool:
    """Choose a winning and a losing game to wager on, and return whether there are both.

    They are games that the program gets right. Failing that, its game is stubbed.
    """
    wins = [seen.totals for seen in games.right if seen.result == Result.WIN]
    losses = [seen.totals for seen in games.right if seen.result == Result.LOSS]
    if wins and losses and (games.usual_codes or not games.strict):
        setup.win, setup.loss = wins[0], losses[0]
        for right, score in ((wins, 1), (losses, -1)):
            firsts = [totals for totals in right if len(totals) == 1]
            points = [totals for totals in right if len(totals) > 1]
            setup.longer += [(totals, score) for totals in firsts[1:] + points[:1]]
        return True
    if games.strict:
        # A program with codes of its own may well expect them, and then it needs no stub.
        money = MoneyChecks(CrapsExplorer(setup))
        setup.stub_game = not (money.shows([SMALL]) and money.shows([-SMALL]))
        return (
            not setup.stub_game
            or MoneyChecks(CrapsExplorer(setup)).shows([SMALL])
            or not games.right
        )
    money = MoneyChecks(CrapsExplorer(setup))
    return money.shows([SMALL]) and money.shows([-SMALL])

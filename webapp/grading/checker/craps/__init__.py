"""Judging a craps program: its dice, then single games, then whole sessions.

Each stage works round the faults that the one before it found.
"""

from webapp.engine.game import Result
from webapp.grading.checker.craps import dice, style
from webapp.grading.checker.craps.games import Games, find_game
from webapp.grading.checker.craps.guide import SMALL, Bet, Guide
from webapp.grading.checker.craps.money import IDS, Money
from webapp.grading.checker.craps.shooter import Setup, Threw
from webapp.grading.checker.results import Report, Verdict
from webapp.grading.checker.runs import Run
from webapp.grading.checker.stage import Stage
from webapp.grading.checker.verdicts import Finding, report, unknown


def judge(stage: Stage) -> Report:
    stage.find_entry()
    setup = Setup(stage)
    roll, game = map(stage.program.function, ("roll_dice", "play_one_game"))
    setup.game = game.name if game else ""
    setup.roll = roll.name if roll and roll.name in stage.program.callable_alone else ""
    allow_for_warm_up(setup)
    setup.roll = setup.roll or dice.find_roll(Guide(setup))
    thrown = None
    if setup.roll in stage.program.callable_alone:
        thrown = dice.judge_function(setup, setup.roll)
        setup.roll_is_right = bool(thrown and thrown.sound)

    games, findings = judge_games(setup, dice_are_right=not thrown or thrown.sound)
    right = any(each.sound for each in findings.values())
    findings["dice"] = thrown or dice.judge_draws(games.guide, right)
    if findings["dice"].failed and not games.right:
        findings |= dict.fromkeys(
            ("first-throw", "point"), unknown("No game works with these dice. Mend them first.")
        )

    if choose_dice(setup, games):
        findings |= Money(Guide(setup)).judge()
    else:
        findings |= dict.fromkeys(IDS, unknown("No game was seen both won and lost, to wager on."))
    setup.mend_game = False
    findings |= {"wording": style.wording(Guide(setup)), "structure": style.structure(stage)}

    first = Guide(setup).play(Bet([SMALL], setup.win))
    stopped = not first.played or not findings["balance"].sound
    reported = any(each.failed and each.run and each.run.trouble for each in findings.values())
    problem = first.run.problem if stopped and not reported else ""
    if problem:
        for id, finding in findings.items():
            if finding.verdict == Verdict.UNKNOWN:
                findings[id] = unknown(problem, first.run)
    return report(findings, problem=problem)


def allow_for_warm_up(setup: Setup) -> None:
    """Some programs try their functions out before the first wager. Those dice do not count."""
    guide, bet = Guide(setup), Bet([SMALL], setup.win)

    def first_wager(run: Run) -> int:
        wagers = [each for each in run.questions if guide.is_wager(each)]
        return run.place(wagers[0]) if wagers else 0

    run = guide.play(bet, bet, bet, leave=False).run
    if any(isinstance(event, Threw) for event in run.events[: first_wager(run)]):
        setup.first_wager = next(each.key for each in run.questions if guide.is_wager(each))
        rests = set()
        for dice_shown in ((1, 1), (3, 4)):
            setup.warm_up = dice_shown
            run = Guide(setup).play(bet).run
            rests.add(run.text(first_wager(run)))
        if len(rests) > 1:
            setup.warm_up = ()


def judge_games(setup: Setup, dice_are_right: bool) -> tuple[Games, dict[str, Finding]]:
    """With faulty dice, try mending them and try feeding them, and keep whichever does better."""
    roll, named = setup.roll, setup.game

    def attempt(way: tuple[str, bool]) -> tuple[Games, dict[str, Finding]]:
        setup.roll, setup.mend_roll = way
        setup.idle.clear()
        guide = Guide(setup)
        setup.game = named or find_game(guide)
        games = Games(guide)
        return games, games.judge()

    if dice_are_right:
        return attempt((roll, False))
    ways = [(roll, True), (roll, False), ("", False)]
    return attempt(max(ways, key=lambda way: len(attempt(way)[0].right)))


def choose_dice(setup: Setup, games: Games) -> bool:
    """Wager only on games that the program gets right, or else stand in for its game."""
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
        # A program with codes of its own may well expect them, and then it needs no stand-in.
        money = Money(Guide(setup))
        setup.mend_game = not (money.shows([SMALL]) and money.shows([-SMALL]))
        return not setup.mend_game or Money(Guide(setup)).shows([SMALL]) or not games.right
    money = Money(Guide(setup))
    return money.shows([SMALL]) and money.shows([-SMALL])

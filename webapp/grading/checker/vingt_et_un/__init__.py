"""Judging a Vingt-et-un program: find its menu and its game, play many, and check the record."""

from webapp.grading.checker.findings import Finding, Unknown, agreed, held_up, report
from webapp.grading.checker.harness import Harness
from webapp.grading.checker.no_dice import LOST, why_no_dice
from webapp.grading.checker.questions import Prober
from webapp.grading.checker.results import Policy, Report
from webapp.grading.checker.vingt_et_un import result, structure
from webapp.grading.checker.vingt_et_un.controls import Menu, find_controls, find_menu
from webapp.grading.checker.vingt_et_un.games import LOW, Player, prober_on
from webapp.grading.checker.vingt_et_un.menu import MenuChecks
from webapp.grading.checker.vingt_et_un.rules import RuleChecks

GAME_IDS = ("dice", "house", "ending", "result")


def judge(harness: Harness, ends_at_21: Policy | None) -> Report:
    harness.find_entry()
    findings = {"structure": structure.judge(harness.program, harness.entry)}
    prober = prober_on(harness, LOW)
    menu = find_menu(prober)
    players = [Player(harness, menu, each) for each in find_controls(prober, menu)]
    start = prober.settled(prober.after())
    if start.trouble and not players:
        cannot_run = dict.fromkeys(("menu", "validation", *GAME_IDS), Unknown(start.problem, start))
        return report(findings | cannot_run, problem=start.problem)

    readings = [judge_game(each, ends_at_21) for each in players]
    findings |= agreed([each for each, _ in readings]) if players else no_game(harness, prober, menu)
    checks = MenuChecks(prober, menu, next(iter(players), None))
    findings["menu"] = checks.judge_menu()
    findings["validation"] = checks.judge_validation() or held_up(
        findings["menu"], "There is no menu and no turn at which to check an answer."
    )
    reading = "; ".join(readings[0][1]) if len(readings) == 1 else ""
    return report(findings, reading=reading and f"{reading.capitalize()}.")


def judge_game(player: Player, ends_at_21: Policy | None) -> tuple[dict[str, Finding], list[str]]:
    """Return the findings on the game, and the program's reading of the rules."""
    played = player.play_many()
    unclear = [game.run for game in played if not game.clear]
    rules = RuleChecks(player, [game for game in played if game.clear])
    findings: dict[str, Finding] = {}
    reading: list[str] = []
    if rules.games:
        findings = {"dice": rules.dice(), "house": rules.house(), "ending": rules.ending(ends_at_21)}
        if fit := rules.fit_for_result():
            findings["result"], reading = result.judge(fit)
        else:
            cause = findings["house"] if findings["ending"].is_ok else findings["ending"]
            findings["result"] = held_up(cause, "No game reaches a result.")
    if not unclear:
        return findings, rules.reading() + reading
    # The games that could not be followed might hide any fault, or a choice that was missed.
    lost = Unknown(unclear[0].problem or LOST, unclear[0])
    seen = {id: each for id, each in findings.items() if rules.has_choice and not each.is_ok}
    return dict.fromkeys(GAME_IDS, lost) | seen, []


def no_game(harness: Harness, prober: Prober, menu: Menu | None) -> dict[str, Finding]:
    """Judge a program in which no dice add up to a running total."""
    start = menu.play.run if menu else prober.after()
    runs = list(prober.explore(start, menu.is_reached if menu else lambda run: False))
    cause = why_no_dice(harness, prober, runs)
    return dict.fromkeys(GAME_IDS, held_up(cause, "No game of dice is played.")) | {"dice": cause}

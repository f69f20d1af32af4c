"""Judging a Vingt-et-un program: find the way into its game, play many, and check the record."""

from webapp.grading.checker.harness import Harness
from webapp.grading.checker.results import Report
from webapp.grading.checker.verdicts import report, unknown
from webapp.grading.checker.vingt_et_un import structure
from webapp.grading.checker.vingt_et_un.explorer import NoGame, VingtExplorer
from webapp.grading.checker.vingt_et_un.games import play_many
from webapp.grading.checker.vingt_et_un.menu import MenuChecks, crash_at_menu
from webapp.grading.checker.vingt_et_un.result import ResultCheck
from webapp.grading.checker.vingt_et_un.rules import RuleChecks, user_chooses

GAME_IDS = ("dice", "house", "ending", "result")
TWO_SIDES = "The two sides could not be told apart. Let the house play by itself first."


def judge(harness: Harness) -> Report:
    harness.find_entry()
    findings = {"structure": structure.judge(harness.program, harness.entry)}
    try:
        explorer = VingtExplorer(harness)
    except NoGame as lost:
        why = lost.run.problem or (
            "The checker found no game in which the player chooses to roll or stay, and the dice "
            "add up to a running total."
        )
        findings |= dict.fromkeys(("menu", "validation", *GAME_IDS), unknown(why, lost.run))
        findings["validation"] = crash_at_menu(harness) or findings["validation"]
        return report(findings, problem=lost.run.problem)

    played = play_many(explorer)
    if asking := explorer.misread_house_question([game.run for game in played[-10:]]):
        findings |= dict.fromkeys(("menu", "validation", *GAME_IDS), unknown(TWO_SIDES, asking))
        if explorer.obeys(asking):
            findings["house"] = user_chooses(asking)
        return report(findings)

    menu = MenuChecks(explorer)
    findings |= {"menu": menu.menu(), "validation": menu.validation()}
    games = [game for game in played if game.clear]
    rules = RuleChecks(explorer, games)
    if len(games) < len(played) * 0.9 or not rules.shows_totals():
        run = next((game for game in played if not game.clear), played[0]).run
        why = run.problem or "The checker could not follow the dice into the program's totals."
        return report(findings | dict.fromkeys(GAME_IDS, unknown(why, run)))

    findings |= {"dice": rules.dice(), "house": rules.house()}
    if not explorer.sides_are_clear:
        return report(findings | dict.fromkeys(("ending", "result"), unknown(TWO_SIDES)))
    results = ResultCheck(explorer, rules.fit_for_result())
    findings |= {"ending": rules.ending(), "result": results.judge()}
    reading = "; ".join(rules.reading() + results.reading())
    return report(findings, reading=f"{reading[0].upper()}{reading[1:]}.")

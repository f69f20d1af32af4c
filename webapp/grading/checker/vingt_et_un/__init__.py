"""Judging a Vingt-et-un program: find its menu and its game, play many, and check the record."""

from webapp.grading.checker.findings import Finding, Unknown, agreed, held_up, report
from webapp.grading.checker.hand_out import REQUIREMENTS
from webapp.grading.checker.harness import Harness
from webapp.grading.checker.results import Policy, Report
from webapp.grading.checker.runs import End
from webapp.grading.checker.vingt_et_un import lost, result, structure
from webapp.grading.checker.vingt_et_un.controls import find_controls, find_menu
from webapp.grading.checker.vingt_et_un.games import LOW, Player, prober_on
from webapp.grading.checker.vingt_et_un.menu import MenuChecks
from webapp.grading.checker.vingt_et_un.rules import RuleChecks


def judge(harness: Harness, ends_at_21: Policy | None) -> Report:
    harness.find_entry()
    findings = {"structure": structure.judge(harness.program, harness.entry)}
    prober = prober_on(harness, LOW)
    menu = find_menu(prober)
    players = [Player(harness, menu, each) for each in find_controls(prober, menu)]
    start = prober.settled(prober.after())
    if start.trouble and not players:
        cannot_run = dict.fromkeys(REQUIREMENTS["vingt-et-un"], Unknown(start.problem, start))
        return report(cannot_run | findings, problem=start.problem)

    checks = MenuChecks(prober, menu, next(iter(players), None))
    findings["menu"] = checks.judge_menu()
    findings["validation"] = checks.judge_validation() or held_up(
        findings["menu"], "There is no menu and no turn at which to check an answer."
    )
    readings = [judge_game(each, ends_at_21) for each in players]
    findings |= agreed([each for each, _ in readings])
    if missing := [id for id in lost.GAME_IDS if id not in findings]:
        why = lost.judge(harness, prober, menu)
        at_menu = findings["menu"].run
        if checks.dead_menu or (at_menu and at_menu.end == End.RUNAWAY):
            unmet = held_up(findings["menu"], "No single game can be played from the menu.")
            why |= {id: unmet for id in missing if isinstance(why[id], Unknown)}
        findings = why | findings
    reading = "; ".join(readings[0][1]) if len(readings) == 1 else ""
    return report(findings, reading=reading and f"{reading.capitalize()}.")


def judge_game(player: Player, ends_at_21: Policy | None) -> tuple[dict[str, Finding], list[str]]:
    """Return the findings that can be made on the game, and the program's reading of the rules."""
    played = player.play_many()
    rules = RuleChecks(player, [game for game in played if game.clear])
    if not rules.games:
        return {}, []
    findings = {"dice": rules.dice(), "house": rules.house(), "ending": rules.ending(ends_at_21)}
    if fit := rules.fit_for_result():
        findings["result"], reading = result.judge(fit)
    else:
        cause = findings["house"] if findings["ending"].is_ok else findings["ending"]
        findings["result"], reading = held_up(cause, "No game reaches a result."), []
    if len(rules.games) == len(played):
        return findings, rules.reading() + reading
    # The games that could not be followed might hide any fault, or a choice that was missed.
    return {id: each for id, each in findings.items() if rules.has_choice and not each.is_ok}, []

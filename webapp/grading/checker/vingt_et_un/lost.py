"""Judging a game that could not be followed: often a plain fault is the reason."""

from webapp.engine.vingt_et_un import TARGET
from webapp.grading.checker import hand_out
from webapp.grading.checker.findings import Finding, Unknown, failed, held_up
from webapp.grading.checker.harness import Harness
from webapp.grading.checker.no_dice import why_no_dice
from webapp.grading.checker.questions import JUNK, Prober
from webapp.grading.checker.runs import ProgramRun
from webapp.grading.checker.vingt_et_un.controls import Menu
from webapp.grading.checker.vingt_et_un.totals import first_two

GAME_IDS = ("dice", "house", "ending", "result")


def judge(harness: Harness, prober: Prober, menu: Menu | None) -> dict[str, Finding]:
    start = menu.play.run if menu else prober.after()
    runs = list(prober.explore(start, menu.is_reached if menu else lambda run: False))
    id, cause = "dice", why_no_dice(harness, prober, runs)
    if isinstance(cause, Unknown) and (endless := endless_rolls(prober, runs)):
        id, cause = "ending", endless
    return dict.fromkeys(GAME_IDS, held_up(cause, "No whole game of dice is played.")) | {id: cause}


def endless_rolls(prober: Prober, runs: list[ProgramRun]) -> Finding | None:
    """Find a question that takes r more often than any total could, as when none is added to."""
    rolls = TARGET + 1
    for run in runs:
        if not run.waiting_at:
            continue
        roll, stay, junk = (prober.effect(run, e) for e in (hand_out.ROLL, hand_out.STAY, JUNK))
        if roll.way not in (stay.way, junk.way):
            last = prober.after(*run.answers, *[hand_out.ROLL] * rolls)
            asked = last.questions[len(run.answers) :]
            is_same = last.waiting_at and all(each.key == run.waiting_at.key for each in asked)
            if is_same and max(first_two(last)) <= TARGET:
                bug = "The player never goes bust. Is each throw added to the total?"
                return failed(f"Roll {rolls} times", bug, last)
    return None

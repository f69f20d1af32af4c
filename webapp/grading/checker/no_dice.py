"""Explaining a program in which no dice could be followed: a plain fault, or one for a person."""

from collections.abc import Sequence

from webapp.engine.dice import FACES, TOTALS
from webapp.grading.checker.findings import Finding, Unknown, failed
from webapp.grading.checker.harness import Harness
from webapp.grading.checker.questions import Prober, scripted
from webapp.grading.checker.runs import Drew, ProgramRun
from webapp.grading.checker.tracing import FRACTIONS, TracingDriver, always

LOST = "The checker could not follow this program's questions, or its dice into its totals."


def could_be_dice(drew: Drew) -> bool:
    """Whether a draw might be a die, a total, one of the 36 throws, or a source of any of them."""
    size = len(drew.options)
    return size <= max(TOTALS) or size == len(FACES) ** 2 or size >= len(FRACTIONS)


def why_no_dice(harness: Harness, prober: Prober, runs: Sequence[ProgramRun]) -> Finding:
    """Judge the dice from `runs`, which has every way on from the start of a game."""
    crash = (
        runs[0] if runs[0].went_wrong else next(filter(None, map(prober.fair_crash, runs)), None)
    )
    if crash:
        return failed("", crash.problem, crash)
    longest = max(runs, key=lambda run: (not run.went_wrong, len(run.events)))
    draws = [each for run in runs for each in run.events if isinstance(each, Drew)]
    if draws and not any(map(could_be_dice, draws)):
        bug = f"The program picks from {len(draws[0].options)} things, as from a pack of cards."
        return failed("", f"{bug} It should throw dice.", longest, draws[0].line)
    if stuck := next(filter(prober.is_stuck, runs), None):
        return Unknown(stuck.problem or LOST, stuck)
    harness.seed += 1
    again = [harness.play(TracingDriver(always(5), scripted(run.answers))) for run in runs]
    harness.seed -= 1
    if all(map(ProgramRun.looks_like, runs, again)):
        return failed("", "No dice are shown or used: the program always does the same.", longest)
    return Unknown(LOST, longest)

"""Sentences that several reports share."""

from webapp.grading.batch import Batch, Failure, Graded
from webapp.grading.checker.results import Verdict
from webapp.text import plural

MEANINGS = {
    Verdict.PASS: "seen to be right",
    Verdict.FAIL: "seen to be wrong",
    Verdict.ADVICE: "allowed, but could be better",
    Verdict.UNKNOWN: "the checker could not tell, so a person should look",
}


def summary(batch: Batch) -> str:
    """Count the programs that are right, faulty and flagged. One may be both of the last two."""
    right = sum(each.score == each.out_of for each in batch.programs)
    faulty = sum(bool(each.found(Verdict.FAIL)) for each in batch.programs)
    flagged = [each for each in batch.programs if each.score is None]
    both = sum(bool(each.found(Verdict.FAIL)) for each in flagged)
    counts = (
        f"{plural(len(batch.programs), 'program')}: {right:,} with full marks, "
        f"{faulty:,} with faults, {len(flagged):,} for you to look at"
    )
    return f"{counts} (including {both:,} with faults)." if both else f"{counts}."


def score(program: Graded) -> str:
    return "look" if program.score is None else f"{program.score}/{program.out_of}"


def failure_name(failure: Failure) -> str:
    return failure.check_id or "could not be run"

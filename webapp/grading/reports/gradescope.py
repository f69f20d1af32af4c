"""Gradescope's results.json, for one student's submission.

The format is at https://gradescope-autograders.readthedocs.io/en/latest/specs/
"""

import json

from webapp.grading.batch import EARNS_A_POINT, Batch, Graded
from webapp.grading.checker.results import Check, Verdict
from webapp.grading.printable import printable
from webapp.text import plural

FLAG = "FOR THE TEACHER TO LOOK AT"


def render(batch: Batch) -> str:
    wanted = batch.assignment.file_name.lower()
    program = max(
        batch.programs,
        key=lambda each: (each.submission.file_name.lower() == wanted, each.points),
        default=None,
    )
    nothing = f"No program was found. Send {batch.assignment.file_name}."
    results = {
        # A test may go without a score only if the whole submission has one.
        "score": program.points if program else 0,
        "output": printable(_overview(program) if program else nothing),
        "output_format": "text",  # this one, unlike a test's, is taken as HTML by default
        "test_output_format": "text",
        "test_name_format": "text",
        "tests": [_test(check, program, batch) for check in program.report.checks]
        if program
        else [],
    }
    return json.dumps(results, indent=2) + "\n"


def _overview(program: Graded) -> str:
    lines = [f"Checked {program.submission.file_name}.", program.report.problem]
    if program.report.reading:
        lines.append(f"How it reads the rules: {program.report.reading}")
    if program.to_look_at:
        lines.append(f"{FLAG}: {' '.join(program.to_look_at)}")
    if unknown := program.found(Verdict.UNKNOWN):
        lines.append(f"This score is not final: it leaves out {plural(len(unknown), 'check')}.")
    return "\n".join(filter(None, lines))


def _test(check: Check, program: Graded, batch: Batch) -> dict[str, object]:
    name = f"{check.id}: {batch.checks[check.id]}"
    advice = "Advice: " * (check.verdict == Verdict.ADVICE)
    output = printable(f"{advice}{check.message}\n\n{check.transcript}").strip()
    test: dict[str, object] = {"name": name, "output": output, "tags": [check.verdict]}
    if check.verdict == Verdict.UNKNOWN:
        change = "" if program.report.problem else batch.how_to_be_understood([check.id])
        return test | {"name": f"{FLAG} - {name}", "output": f"{output}\n\n{change}".strip()}
    is_fine = check.verdict in EARNS_A_POINT
    status = "passed" if is_fine else "failed"
    return test | {"score": int(is_fine), "max_score": 1, "status": status}

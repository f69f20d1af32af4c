"""The report as JSON, for other programs to read."""

import json
from dataclasses import asdict

from webapp.grading.batch import Batch, Graded


def render(batch: Batch) -> str:
    found = {
        "assignment": batch.assignment.name,
        "programs": [_program(each) for each in batch.programs],
        "left_out": [{"file": path, "reason": reason} for path, reason in batch.left_out.items()],
    }
    return json.dumps(found, indent=2) + "\n"


def _program(program: Graded) -> dict[str, object]:
    submission = program.submission
    return {
        "file": submission.file.path,
        "student": submission.student and asdict(submission.student),
        "late": submission.file.origin.late,
        "score": program.score,
        "out_of": program.out_of,
        "look_at": program.to_look_at,
        **asdict(program.report),
    }

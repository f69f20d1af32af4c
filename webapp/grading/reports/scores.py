"""A CSV of scores. A program that needs a teacher's look has a reason in place of a score."""

import csv
import io

from webapp.grading.batch import Batch, Graded
from webapp.grading.printable import one_line
from webapp.spreadsheets import BOM, as_text

COLUMNS = ("student", "id", "late", "score", "at_least", "out_of", "look_at")
LAST_COLUMNS = ("problem", "reading", "file")


def render(batch: Batch) -> str:
    text = io.StringIO()
    # LibreOffice splits at semicolons as well as commas, unless they are in quotes.
    writer = csv.DictWriter(text, columns(batch), quoting=csv.QUOTE_NONNUMERIC)
    writer.writeheader()
    writer.writerows(map(row, batch.programs))
    return BOM + text.getvalue()


def columns(batch: Batch) -> tuple[str, ...]:
    return (*COLUMNS, *batch.checks, *LAST_COLUMNS)


def row(program: Graded) -> dict[str, object]:
    submission = program.submission
    words = {
        "student": submission.student.name if submission.student else submission.label,
        "look_at": " ".join(program.to_look_at),
        "problem": program.report.problem,
        "reading": program.report.reading,
        "file": submission.file.path,
    }
    return {
        **{column: as_text(one_line(cell).strip()) for column, cell in words.items()},
        "id": submission.student.id if submission.student else "",  # only letters and digits
        "late": "late" * submission.file.origin.late,
        "score": program.score,
        "at_least": program.points,
        "out_of": program.out_of,
        **{check.id: check.verdict.value for check in program.report.checks},
    }

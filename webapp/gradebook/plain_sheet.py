"""The gradebook for people to read: every student, matched or not, with each score and status."""

from collections.abc import Iterable, Iterator, Sequence

from webapp.gradebook import book
from webapp.gradebook.amounts import as_number, written
from webapp.gradebook.credit import RunColumn
from webapp.storage.roster_lines import Identifier

TYPED = ("name", "id", "email", "section")


def columns(runs: Sequence[RunColumn]) -> list[str]:
    headings = [heading for each in runs for heading in _headings(each)]
    return [*TYPED, "player_id", "seat", "total", "possible", *headings]


def _headings(column: RunColumn) -> tuple[str, str]:
    name = f"{column.number}. {column.run.title}"
    return f"{name} (out of {written(column.possible)})", f"{name} (status)"


def rows(
    runs: Sequence[RunColumn], marked: Iterable[book.StudentMarks]
) -> Iterator[dict[str, object]]:
    headings = list(map(_headings, runs))
    for row in marked:
        student = row.student
        cells: dict[str, object] = {
            "name": student.name,
            "id": student.school_id,
            "email": student.line and student.line.identifiers.get(Identifier.EMAIL),
            "section": student.section,
            "player_id": student.seat_id,
            "seat": student.seat and student.seat.number,
            "total": as_number(row.total) if row.possible else None,
            "possible": as_number(row.possible),
        }
        for (score, status), mark in zip(headings, row.marks, strict=True):
            cells[score], cells[status] = as_number(mark.score), mark.status.value
        yield cells

"""Links between the gradebook's pages. They keep the teacher's place in the table."""

from typing import Any

from flask import request, url_for

from webapp.storage.class_students import Student

KEPT = ("section", "search", "sort", "page", "earlier")


def address(page: str = "page", **values: Any) -> str:
    kept: dict[str, Any] = {name: request.args.get(name) or None for name in KEPT}
    code = (request.view_args or {})["code"]
    return url_for(f"teach.gradebook.{page}", code=code, **kept | values)


def student_address(student: Student, run: int | None = None) -> str:
    """Return a student's page, or with a `run`'s number the page of their score for it."""
    if student.line:
        return address("student.of_line", number=student.line.id, run=run)
    return address("student.of_seat", number=student.seat and student.seat.number, run=run)

"""Turning a layout's rows into students, and saying which rows were left out."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from webapp.rosters.reading import headings, looks
from webapp.rosters.reading.layout import ColumnRole, Layout
from webapp.rosters.reading.rows import FileRow, is_worded, rows_called
from webapp.rosters.reading.standing import Standing
from webapp.text import shortened

NAMES_REORDERED = "Names with a comma were read as “Last, First”."

_NO_NAME, _NOT_A_STUDENT = "no name", "not a student"
_NOT_A_NAME = re.compile(
    r"points possible|points|date|(class )?average|\d+ (students|rows|records)"
    r"|((grand )?totals?|count)( (students|rows|records))?[\W\d]*(students|rows|records)?"
    r"|(period|section|block|group|class|year|grade) \d+\w?:?",
    re.IGNORECASE,
)
_NO_VALUE = {"n/a", "#n/a", "null"}
_WITH_POINT = re.compile(r"(\d{3,})\.0")  # an ID that a program has taken for a quantity
_TEST_NAME = re.compile(r"test student|student test|.*_previewuser", re.IGNORECASE)
_TEST_LOGIN = re.compile(r"[0-9a-f]{40}")


@dataclass
class ListedStudent:
    row: int
    name: str
    id: str | None
    sections: list[str]
    identifiers: dict[str, str]  # by the names in storage's `Identifier`
    surname: str = ""


@dataclass
class ListEntry:
    """One row, read as a student whether or not it is one."""

    student: ListedStudent
    objection: str | None  # why it is left out, unless the teacher puts it back
    is_in: bool = field(init=False, default=False)


def entries(
    layout: Layout, keep_commas: bool, leave_out: Collection[int], put_back: Collection[int]
) -> list[ListEntry]:
    """Read every row, and add to the layout a note of those that are left out."""
    found = [
        ListEntry(_student(layout, row, keep_commas), objection)
        for row, objection in zip(layout.body, _objections(layout), strict=True)
    ]
    if test := _test_student(found):
        test.objection = "the course site's test student"
    left_out = defaultdict(list)
    for entry in found:
        row, name = entry.student.row, shortened(entry.student.name)
        is_wanted = row in put_back if entry.objection else row not in leave_out
        entry.is_in = bool(name) and is_wanted
        if not entry.is_in:
            left_out[entry.objection or "your choice"].append(f"{row} ({name})" if name else row)
    if layout.taken[ColumnRole.LAST_NAME] is None and any(each.student.surname for each in found):
        layout.notes.append(NAMES_REORDERED)
    layout.notes += [f"Left out {rows_called(rows)}: {why}." for why, rows in left_out.items()]
    return found


def _student(layout: Layout, row: FileRow, keep_commas: bool) -> ListedStudent:
    first, last = _names(layout, row)
    name, surname = " ".join(filter(None, [looks.without_bullet(first), last])), last
    if layout.taken[ColumnRole.LAST_NAME] is None and "," in name and not keep_commas:
        name, surname = looks.first_name_first(name)
    identifiers = {kind: _code(row, column) for kind, column in layout.identifiers.items()}
    if "canvas_id" in identifiers:
        identifiers["canvas_name"] = ", ".join(filter(None, [last, first]))
    section = _value(row, layout.taken[ColumnRole.SECTION])
    return ListedStudent(
        row.number,
        name,
        _code(row, layout.taken[ColumnRole.ID]) or None,
        [section] if section else [],
        {kind: value for kind, value in identifiers.items() if value},
        surname,
    )


def _names(layout: Layout, row: FileRow) -> tuple[str, str]:
    """Return the two name cells. A site may fill in `_` for a name that somebody does not have."""
    first, last = row[layout.taken[ColumnRole.NAME]], row[layout.taken[ColumnRole.LAST_NAME]]
    return first if is_worded(first) else "", last if is_worded(last) else ""


def _value(row: FileRow, column: int | None) -> str:
    text = row[column]
    if whole := _WITH_POINT.fullmatch(text):
        return whole[1]
    return text if is_worded(text) and text.casefold() not in _NO_VALUE else ""


def _code(row: FileRow, column: int | None) -> str:
    """Return an identifier, without the `#` with which some sites keep it from being a number."""
    return _value(row, column).removeprefix("#")


def _objections(layout: Layout) -> Iterator[str | None]:
    """Yield for each row the reason to leave it out, if there is one."""
    standing = Standing(layout)
    columns = [*layout.used, *standing.reasons]
    headers = {row.number for row in layout.body if _is_header(layout, row)}
    titles = {
        row.number
        for row, below in pairwise(layout.body)
        if below.number in headers and len(row.filled) == 1 < len(below.filled)
    }
    is_another_table = False
    for row in layout.body:
        name = " ".join(filter(None, _names(layout, row)))
        if row.number in headers:
            is_another_table = any(
                row[at].casefold() != layout.header[at].casefold() for at in columns
            )
        if not name:
            yield _NO_NAME
        elif is_another_table:
            yield "in another table, whose columns differ"
        elif row.number in headers:
            yield "the header again"
        elif row.number in titles or _is_label(layout, row):
            yield _NOT_A_STUDENT
        else:
            yield "hidden in the workbook" if row.is_hidden else standing.why_left_out(row, name)


def _is_header(layout: Layout, row: FileRow) -> bool:
    column = layout.taken[ColumnRole.NAME]
    if (name := row[column]) and name.casefold() == layout.header[column].casefold():
        return True
    return bool(headings.meaning(name)) and len(headings.meanings(row)) > 1


def _is_label(layout: Layout, row: FileRow) -> bool:
    """Whether a row has a label such as "Total" or "Points Possible" in place of a name."""
    first, last = _names(layout, row)
    if (first and last) or row[layout.taken[ColumnRole.EMAIL]]:
        return False
    if _NOT_A_NAME.fullmatch(first or last):
        return True
    # Google Classroom's rows of dates and points, in any language, have only a label.
    is_under_header = any(row is each for each in layout.body[:2])
    has_only_label = last and not (
        row[layout.taken[ColumnRole.ID]] or row[layout.taken[ColumnRole.SECTION]]
    )
    if is_under_header and has_only_label and layout.taken[ColumnRole.EMAIL] is not None:
        return True
    return looks.like_title(first or last) and len(row.filled) == 1 < len(layout.header.filled)


def _test_student(found: list[ListEntry]) -> ListEntry | None:
    """Find the student as whom a teacher previews their course site.

    It has no ID from the school. Canvas may translate its name, but its login is a long hash.
    """
    logins = ((each, each.student.identifiers.get("sis_login_id", "")) for each in found)
    hashed = [each for each, login in logins if _TEST_LOGIN.fullmatch(login)]
    named = [each for each in found if _TEST_NAME.fullmatch(each.student.name.replace(",", ""))]
    for entry in (hashed if len(hashed) == 1 else []) + named[::-1]:
        student = entry.student
        is_from_a_site = student.identifiers.keys() - {"email"}
        if is_from_a_site and student.id in (None, student.identifiers.get("canvas_id")):
            return entry
    return None

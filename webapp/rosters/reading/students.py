"""Turning a layout's rows into students, leaving out the rows that are not people."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from webapp import typed
from webapp.config import MAX_STUDENTS
from webapp.rosters.reading import looks
from webapp.rosters.reading.headings import Heading
from webapp.rosters.reading.layout import ColumnRole, Layout
from webapp.rosters.reading.rows import FileRow, Refused, rows_called
from webapp.text import listed, shortened

MAX_NAME_LENGTH = 200
MAX_SECTION_LENGTH = 500  # Canvas lists all of a student's sections in one cell
MAX_ID_LENGTH = 255
NAMES_REORDERED = "Names with a comma were read as “Last, First”."

_NOT_A_NAME = re.compile(
    r"points possible|points|date|(class )?average|\d+ (students|rows|records)"
    r"|((grand )?totals?|count)( (students|rows|records))?[\W\d]*(students|rows|records)?"
    r"|(period|section|block|group|class|year|grade) \d+\w?:?",
    re.IGNORECASE,
)
_NO_VALUE = {"-", "–", "—", "?", "n/a", "#n/a", "null"}
_ROUNDED = re.compile(r"\d([.,]\d+)?E\+\d+", re.IGNORECASE)
_WITH_POINT = re.compile(r"(\d{3,})\.0")  # an ID that a program has taken for a quantity
_TEST_STUDENTS_LOGIN = re.compile(r"[0-9a-f]{40}")


@dataclass(frozen=True)
class ListedStudent:
    row: int
    name: str
    id: str | None
    section: str
    identifiers: dict[str, str]  # by the names in storage's `Identifier`


def identifier_columns(layout: Layout) -> dict[str, int]:
    """Return the columns that a course site needs in order to match the grades sent back to it."""
    found = {"email": layout.taken.get(ColumnRole.EMAIL)}
    if (id_column := layout.taken.get(ColumnRole.ID)) is not None:
        found["sis_user_id"] = (
            id_column if id_column in layout.headed(Heading.SIS_USER_ID) else None
        )
        found["id_number"] = id_column if id_column in layout.headed(Heading.ID_NUMBER) else None
    others = {"username": Heading.USERNAME, "sis_login_id": Heading.SIS_LOGIN_ID}
    if layout.is_canvas:
        others["canvas_id"] = Heading.ID
    found |= {name: next(iter(layout.headed(kind)), None) for name, kind in others.items()}
    return {name: column for name, column in found.items() if column is not None}


def find(layout: Layout, keep_commas: bool) -> list[ListedStudent]:
    """Return the students in a layout's rows, and add any notes and questions to the layout."""
    columns, is_canvas = identifier_columns(layout), layout.is_canvas
    left_out: dict[str, list[object]] = defaultdict(list)
    students, reordered = [], 0
    for row in layout.body:
        first, last = row[layout.taken[ColumnRole.NAME]], row[layout.taken[ColumnRole.LAST_NAME]]
        if why := _why_no_student(layout, row, first, last):
            label = shortened(first or last)
            left_out[why].append(f"{row.number} ({label})" if label else row.number)
            continue
        name = written = " ".join(filter(None, [looks.without_bullet(first), last]))
        if layout.taken[ColumnRole.LAST_NAME] is None and "," in name and not keep_commas:
            name = looks.first_name_first(name)
            reordered += name != written
        identifiers = {key: _value(row, column) for key, column in columns.items()}
        if is_canvas:
            identifiers["canvas_name"] = ", ".join(filter(None, [last, first]))
        students.append(
            ListedStudent(
                row.number,
                name,
                _value(row, layout.taken[ColumnRole.ID]) or None,
                _value(row, layout.taken[ColumnRole.SECTION]),
                {key: value for key, value in identifiers.items() if value},
            )
        )
    if is_canvas and (test_student := _test_student(students)):
        students.remove(test_student)
        left_out["Canvas's test student"].append(test_student.row)

    if len(students) > MAX_STUDENTS:
        raise Refused(f"The file has {len(students):,} students, and the most is {MAX_STUDENTS:,}.")
    if reordered:
        layout.notes.append(NAMES_REORDERED)
    layout.notes += [f"Left out {rows_called(rows)}: {why}." for why, rows in left_out.items()]
    _check(layout, students)
    return students


def _value(row: FileRow, column: int | None) -> str:
    text = row[column]
    if whole := _WITH_POINT.fullmatch(text):
        return whole[1]
    return "" if text.casefold() in _NO_VALUE else text


def _why_no_student(layout: Layout, row: FileRow, first: str, last: str) -> str | None:
    if not any(map(str.isalnum, first + last)):
        return "no name"
    name_column = layout.taken[ColumnRole.NAME]
    if first and first.casefold() == layout.header[name_column].casefold():
        return "the header again"
    if (first and last) or row[layout.taken[ColumnRole.EMAIL]]:
        return None
    if _NOT_A_NAME.fullmatch(first or last):
        return "not a student"
    # Google Classroom's rows of dates and points, in any language, have only a label.
    is_under_header = any(row is each for each in layout.body[:2])
    has_only_label = last and not (
        row[layout.taken[ColumnRole.ID]] or row[layout.taken[ColumnRole.SECTION]]
    )
    if is_under_header and has_only_label and layout.taken[ColumnRole.EMAIL] is not None:
        return "not a student"
    if looks.like_title(first or last) and len(row.filled) == 1 < len(layout.header.filled):
        return "not a student"
    return None


def _test_student(students: list[ListedStudent]) -> ListedStudent | None:
    """Find Canvas's test student.

    It has no SIS ID. Its name may be translated, but its login is always a long hash.
    """
    hashed = [
        each
        for each in students
        if _TEST_STUDENTS_LOGIN.fullmatch(each.identifiers.get("sis_login_id", ""))
    ]
    named = [each for each in students if each.name.casefold() in ("test student", "student, test")]
    suspects = (hashed if len(hashed) == 1 else []) + named[::-1]
    return next((each for each in suspects if "sis_user_id" not in each.identifiers), None)


def _check(layout: Layout, students: list[ListedStudent]) -> None:
    if not students:
        layout.ask("No row has a student's name in it.", ColumnRole.NAME)
    for student in students:
        try:
            _check_text(student)
        except typed.Unreadable as error:
            layout.ask(f"Row {student.row}: {error}")
            break
    _check_width(layout)
    if rounded := [each for each in students if _ROUNDED.fullmatch(each.id or "")]:
        where = rows_called([each.row for each in rounded])
        layout.ask(
            f"A spreadsheet has rounded the ID in {where}, as in {rounded[0].id}. "
            "Use the original file, or format that column as text.",
            ColumnRole.ID,
        )
    elif repeats := _repeats(students, lambda each: each.id):
        layout.ask(
            f"An ID is repeated: {_described(repeats)}. Each student needs their own.",
            ColumnRole.ID,
        )
    elif repeats := _repeats(students, lambda each: each.identifiers.get("canvas_id")):
        layout.ask(f"A Canvas ID is repeated: {_described(repeats)}.")
    for key in ("email", "username", "sis_login_id"):
        _check_shared(layout, students, key)
    if namesakes := _repeats(students, lambda each: each.name):
        layout.notes.append(f"Kept as different students: {_described(namesakes)}.")


def _check_text(student: ListedStudent) -> None:
    typed.name(student.name, "The name", MAX_NAME_LENGTH)
    others = [("The section", student.section, MAX_SECTION_LENGTH)] + [
        ("An ID or address", text or "", MAX_ID_LENGTH)
        for text in (student.id, *student.identifiers.values())
    ]
    for what, text, longest in others:
        if len(text) > longest or not text.isprintable():  # the full check is much slower
            typed.name(text, what, longest)


def _check_width(layout: Layout) -> None:
    """Ask about rows that are wider than the header, as an unquoted comma in a name makes them."""
    width = len(layout.header.cells)
    if len(layout.header.filled) > 1 and (
        wide := [row.number for row in layout.body if row.is_from_commas and any(row.cells[width:])]
    ):
        layout.ask(
            f"There are more cells in {rows_called(wide)} than in the header. "
            "Put quotation marks around any name that has a comma, or give every column a heading."
        )


def _check_shared(layout: Layout, students: list[ListedStudent], key: str) -> None:
    """Drop an identifier that students share, or ask if one student is listed twice.

    Brothers and sisters may share a parent's address, but then it identifies neither.
    """
    repeats = _repeats(students, lambda each: each.identifiers.get(key, "").casefold())
    twice = {
        value: sharers
        for value, sharers in repeats.items()
        if len({(each.name, each.id) for each in sharers}) < len(sharers)
    }
    if twice and not layout.questions:
        layout.ask(f"A student is listed twice: {_described(twice)}. Delete the extra rows.")
    elif repeats:
        layout.notes.append(f"Not kept, since students share it: {_described(repeats)}.")
        for sharers in repeats.values():
            for student in sharers:
                del student.identifiers[key]


def _repeats(
    students: Iterable[ListedStudent], value_of: Callable[[ListedStudent], str | None]
) -> dict[str, list[ListedStudent]]:
    having = defaultdict(list)
    for student in students:
        if value := value_of(student):
            having[value].append(student)
    return {value: each for value, each in having.items() if len(each) > 1}


def _described(repeats: dict[str, list[ListedStudent]]) -> str:
    each_one = [
        f"{shortened(value)} ({rows_called([each.row for each in students])})"
        for value, students in repeats.items()
    ]
    return listed(each_one, most=5)

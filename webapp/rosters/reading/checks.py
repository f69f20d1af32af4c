"""What must hold of a file's students before they can be imported."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from dataclasses import replace

from webapp import typed
from webapp.config import MAX_STUDENTS
from webapp.rosters.reading.layout import ColumnRole, Layout
from webapp.rosters.reading.rows import Refused, rows_called
from webapp.rosters.reading.students import ListedStudent
from webapp.text import folded, listed, shortened

MAX_NAME_LENGTH = 200
MAX_SECTION_LENGTH = 500  # of a cell, in which Canvas lists all of a student's sections
MAX_ID_LENGTH = 255
MAX_SECTIONS = 20  # for one student

_LOGINS = ("email", "username", "sis_login_id")
_ROUNDED = re.compile(r"\d([.,]\d+)?E\+\d+", re.IGNORECASE)


def check_rows(layout: Layout, students: list[ListedStudent]) -> None:
    """Add a question to the layout for any row that cannot be stored as it is."""
    if not students:
        layout.ask("No row has a student's name in it, or they are all left out.", ColumnRole.NAME)
    for student in students:
        codes = filter(None, (student.id, *student.identifiers.values()))
        texts = [("The section", text, MAX_SECTION_LENGTH) for text in student.sections]
        texts += [("An ID or address", text, MAX_ID_LENGTH) for text in codes]
        try:
            typed.name(student.name, "The name", MAX_NAME_LENGTH)
            for what, text, longest in texts:
                if len(text) > longest or not text.isprintable():  # the full check is much slower
                    typed.name(text, what, longest)
        except typed.Unreadable as error:
            layout.ask(f"Row {student.row}: {error}")
            break
    _check_width(layout, {student.row for student in students})
    if rounded := [each for each in students if _ROUNDED.fullmatch(each.id or "")]:
        where = rows_called([each.row for each in rounded])
        layout.ask(
            f"A spreadsheet has rounded the ID in {where}, as in {rounded[0].id}. "
            "Use the original file, or format that column as text.",
            ColumnRole.ID,
        )


def check_letters(layout: Layout, students: list[ListedStudent], may_be_encoding: bool) -> None:
    """Look for U+FFFD, which our decoding or an earlier program has put in place of a letter."""
    rows = [
        each.row
        for each in students
        if "\N{REPLACEMENT CHARACTER}"
        in "".join([each.name, *each.sections, *each.identifiers.values()])
    ]
    if rows and may_be_encoding:
        layout.ask(f"This encoding lacks a letter that is in {rows_called(rows)}.", "encoding")
    elif rows:
        layout.notes.append(f"A letter in {rows_called(rows)} was lost before the file was saved.")


def _check_width(layout: Layout, rows: set[int]) -> None:
    """Ask about rows that are wider than the header, as an unquoted comma in a name makes them."""
    width, wanted = len(layout.header.cells), (row for row in layout.body if row.number in rows)
    wide = [row.number for row in wanted if row.is_from_commas and any(row.cells[width:])]
    if wide and len(layout.header.filled) > 1:
        layout.ask(
            f"There are more cells in {rows_called(wide)} than in the header. "
            "Put quotation marks around any name that has a comma, or give every column a heading."
        )


def once_each(layout: Layout, rows: list[ListedStudent]) -> list[ListedStudent]:
    """Make one student of the rows that have the same name and the same ID, address or login."""
    students, repeats = [], {}
    for same in _grouped(rows, _identity).values():
        first = same[0]
        sections = list(dict.fromkeys(name for each in same for name in each.sections))
        identifiers = {kind: text for each in same[::-1] for kind, text in each.identifiers.items()}
        students.append(replace(first, sections=sections, identifiers=identifiers))
        if same[1:]:
            repeats[first.name] = same
    if repeats:
        layout.notes.append(
            f"Listed more than once, and read as one student: {_described(repeats)}."
        )
    return students


def _identity(student: ListedStudent) -> Hashable:
    logins = (student.identifiers.get(kind, "").casefold() for kind in ("canvas_id", *_LOGINS))
    return folded(student.name), student.id or next(filter(None, logins), student.row)


def check_students(layout: Layout, students: list[ListedStudent]) -> None:
    """Ask about an ID that two students have, and drop any other identifier that they share."""
    if len(students) > MAX_STUDENTS:
        raise Refused(f"The file has {len(students):,} students, and the most is {MAX_STUDENTS:,}.")
    if crowded := [each.row for each in students if len(each.sections) > MAX_SECTIONS]:
        reason = f"The student in row {crowded[0]} has more than {MAX_SECTIONS} sections."
        layout.ask(reason, ColumnRole.SECTION)
    if repeats := _repeats(students, lambda each: each.id):
        layout.ask(
            f"An ID is repeated: {_described(repeats)}. Each student needs their own, "
            "so leave out a row or choose another column.",
            ColumnRole.ID,
        )
    elif repeats := _repeats(students, lambda each: each.identifiers.get("canvas_id")):
        layout.ask(f"A Canvas ID is repeated: {_described(repeats)}.", "leave-out")
    for kind in _LOGINS:
        _drop_shared(layout, students, kind)
    if namesakes := _repeats(students, lambda each: each.name):
        layout.notes.append(f"Kept as different students: {_described(namesakes)}.")


def _drop_shared(layout: Layout, students: list[ListedStudent], kind: str) -> None:
    """Brothers and sisters may share a parent's address, but then it identifies neither."""
    if repeats := _repeats(students, lambda each: each.identifiers.get(kind, "").casefold()):
        layout.notes.append(f"Not kept, since students share it: {_described(repeats)}.")
        for sharers in repeats.values():
            for student in sharers:
                del student.identifiers[kind]


def _grouped(
    students: Iterable[ListedStudent], key: Callable[[ListedStudent], Hashable]
) -> dict[Hashable, list[ListedStudent]]:
    groups = defaultdict(list)
    for student in students:
        groups[key(student)].append(student)
    return groups


def _repeats(
    students: Iterable[ListedStudent], value_of: Callable[[ListedStudent], str | None]
) -> dict[str, list[ListedStudent]]:
    groups = _grouped(students, value_of)
    return {str(value): same for value, same in groups.items() if value and same[1:]}


def _described(repeats: dict[str, list[ListedStudent]]) -> str:
    each_one = [
        f"{shortened(value)} ({rows_called([each.row for each in students])})"
        for value, students in repeats.items()
    ]
    return listed(each_one, most=5)

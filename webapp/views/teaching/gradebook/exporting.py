"""The gradebook's downloads, and the page that says who each one leaves out."""

import math
import threading
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from flask import Blueprint, Response, abort, render_template, request
from flask.typing import ResponseReturnValue

from webapp.gradebook import answers, book, course_sites, plain_sheet
from webapp.gradebook.course_sites import MoodleKey
from webapp.gradebook.credit import RunColumn
from webapp.play import exports
from webapp.spreadsheets import BOM
from webapp.storage import class_students, gradebook_edits
from webapp.storage.class_students import Student
from webapp.storage.classes import Classroom
from webapp.storage.sections import seats_in_section
from webapp.views.shared import workbooks
from webapp.views.shared.downloads import csv_download, download, with_text_marked
from webapp.views.shared.site import site
from webapp.views.shared.workbooks import SheetData
from webapp.views.teaching.lookup import class_with, read_class, reload_class
from webapp.views.teaching.sections import Sections, read_section, sections_of

pages = Blueprint("exporting", __name__)

PROXY_SECONDS = 9 * 60  # our nginx waits ten minutes for a reply, and gunicorn without limit
QUEUE_SECONDS = 60
_one_workbook = threading.Lock()  # at a time in each worker, so that play keeps its share

Rows = Iterable[Mapping[str, object]]


@dataclass(frozen=True)
class Source:
    """What every download starts from."""

    classroom: Classroom
    sections: Sections
    columns: list[RunColumn]
    everyone: list[Student]

    @property
    def students(self) -> list[Student]:
        return class_students.matching(self.everyone, self.sections.chosen)

    @property
    def scored(self) -> list[RunColumn]:
        return [each for each in self.columns if each.possible]

    def rows(self, runs: Sequence[RunColumn]) -> Iterator[book.StudentMarks]:
        return book.every_row(site().database, runs, self.students)

    def name(self, part: str) -> str:
        return f"{self.classroom.title} {self.sections.chosen or ''} {part}"

    def check(self) -> None:
        """Answer 404 if the class was deleted meanwhile, since its rows are then wrong."""
        reload_class(self.classroom.code)

    def csv(self, part: str, columns: Sequence[str], rows: Rows, bom: str = "") -> Response:
        return csv_download(self.name(part), columns, rows, self.check, bom)


def _read(code: str) -> Source:
    with site().database.snapshot() as connection:
        classroom = class_with(connection, code)
        sections, columns = sections_of(connection, classroom), book.columns(connection, classroom)
        return Source(classroom, sections, columns, class_students.every(connection, classroom))


def _chosen_key(keys: Sequence[MoodleKey]) -> MoodleKey | None:
    by = request.args.get("by")
    if by and by not in [key.kind for key in keys]:
        abort(404, "This class's roster has no such identifier.")
    return next((key for key in keys if not by or key.kind == by), None)


@pages.get("/gradebook/export")
def page(code: str) -> ResponseReturnValue:
    source = _read(code)
    keys = course_sites.moodle_keys(source.everyone)
    key, listed = _chosen_key(keys), [each for each in source.students if each.line]
    in_canvas = course_sites.canvas_students(source.everyone)
    canvas_rows = [(each, in_canvas.get(each.line.id)) for each in listed if each.line]
    with site().database.reading() as connection:
        overrides = gradebook_edits.overrides(connection, listed)
    return render_template(
        "teaching/gradebook/export.html",
        classroom=source.classroom,
        sections=source.sections,
        scored=source.scored,
        listed=listed,
        column_name=course_sites.column_name,
        # They are in no section, so any section's file may be missing one of them.
        unlisted=[each for each in source.everyone if not each.line],
        has_roster=any(each.line for each in source.everyone),
        not_in_canvas=[each for each, row in canvas_rows if not row],
        by_name=sum(course_sites.goes_by_name(row) for _, row in canvas_rows if row),
        above_maximum=course_sites.above_maximum(source.scored, overrides),
        not_in_moodle=[each for each in listed if not (key and key.of(each))],
        key=key,
        keys=keys,
    )


@pages.get("/gradebook/canvas.csv")
def canvas(code: str) -> ResponseReturnValue:
    source = _read(code)
    runs = source.scored
    rows = course_sites.canvas_rows(
        course_sites.canvas_students(source.everyone), runs, source.rows(runs)
    )
    return source.csv("Canvas", course_sites.canvas_columns(runs), rows)


@pages.get("/gradebook/moodle.csv")
def moodle(code: str) -> ResponseReturnValue:
    source = _read(code)
    key, runs = _chosen_key(course_sites.moodle_keys(source.everyone)), source.scored
    if not key:
        abort(404, "Moodle needs an ID number, a username or an email address from the roster.")
    rows = course_sites.moodle_rows(key, runs, source.rows(runs))
    return source.csv("Moodle", course_sites.moodle_columns(key, runs), rows)


@pages.get("/gradebook.csv")
def plain(code: str) -> ResponseReturnValue:
    source = _read(code)
    rows = plain_sheet.rows(source.columns, source.rows(source.columns))
    guarded = (with_text_marked(row, *plain_sheet.TYPED) for row in rows)
    return source.csv("gradebook", plain_sheet.columns(source.columns), guarded, BOM)


@pages.get("/answers.csv", endpoint="answers")
def download_answers(code: str) -> ResponseReturnValue:
    classroom = read_class(code)
    section = read_section(classroom)
    rows = _answer_rows(classroom, section)
    guarded = (with_text_marked(row, *answers.TYPED_COLUMNS) for row in rows)
    name = f"{classroom.title} {section or ''} answers"
    return csv_download(name, answers.COLUMNS, guarded, check=lambda: reload_class(code))


def _answer_rows(classroom: Classroom, section: str | None) -> Rows:
    with site().database.reading() as connection:
        seat_ids = seats_in_section(connection, classroom, section)
    return answers.rows(site().database, classroom, seat_ids)


@pages.get("/gradebook.xlsx")
def short_workbook(code: str) -> ResponseReturnValue:
    source = _read(code)
    return _workbook(source, "gradebook", _main_sheets(source))


@pages.get("/data.xlsx")
def workbook(code: str) -> ResponseReturnValue:
    source = _read(code)
    deadline = time.monotonic() + PROXY_SECONDS if site().settings.proxies else math.inf
    sheets = [*_main_sheets(source), _played(source, "games"), _played(source, "turns")]
    sheets = [replace(each, rows=_in_time(each.rows, deadline)) for each in sheets]
    if not _one_workbook.acquire(timeout=QUEUE_SECONDS):
        abort(503, "The server is still making another workbook. Try again in a few minutes.")
    try:
        return _workbook(source, "data", sheets)
    finally:
        _one_workbook.release()


def _workbook(source: Source, part: str, sheets: Sequence[SheetData]) -> Response:
    write = partial(workbooks.write, sheets)
    return download(source.name(part), "xlsx", workbooks.MIMETYPE, write, source.check)


def _main_sheets(source: Source) -> list[SheetData]:
    runs = source.columns
    return [
        SheetData(
            "Gradebook", plain_sheet.columns(runs), plain_sheet.rows(runs, source.rows(runs))
        ),
        _played(source, "students"),
        SheetData(
            "Answers", answers.COLUMNS, _answer_rows(source.classroom, source.sections.chosen)
        ),
    ]


def _played(source: Source, part: str) -> SheetData:
    export = exports.export(part)
    rows = export.rows(site().database, source.classroom, source.sections.chosen)
    return SheetData(part.title(), export.columns, rows)


def _in_time(rows: Rows, deadline: float) -> Rows:
    for row in rows:
        if time.monotonic() > deadline:
            abort(422, "That is too much for one workbook. Choose a section, or the CSV files.")
        yield row

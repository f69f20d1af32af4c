"""The gradebook: students against lessons."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from webapp.gradebook import amounts, book
from webapp.storage import class_students
from webapp.views.shared.site import page_number, site
from webapp.views.teaching.gradebook import exporting, points, student
from webapp.views.teaching.gradebook.addresses import address, student_address
from webapp.views.teaching.lookup import class_with
from webapp.views.teaching.sections import chosen_order, sections_of

pages = Blueprint("gradebook", __name__, url_prefix="/<code>")
for family in (student, points, exporting):
    pages.register_blueprint(family.pages)
pages.add_app_template_filter(amounts.written, "hundredths")
pages.add_app_template_global(address, "gradebook_address")
pages.add_app_template_global(student_address, "gradebook_student_address")

STUDENTS_SHOWN = 50
RUNS_SHOWN = 8


@pages.get("/gradebook")
def page(code: str) -> ResponseReturnValue:
    number, search = page_number(), request.args.get("search", "").strip()
    with site().database.snapshot() as connection:
        classroom = class_with(connection, code)
        sections, columns = sections_of(connection, classroom), book.columns(connection, classroom)
        everyone = class_students.every(connection, classroom)
        found = class_students.matching(everyone, sections.chosen, search)
        found = class_students.in_order(found, order := chosen_order())
        skip = (number - 1) * STUDENTS_SHOWN
        rows = book.rows(connection, columns, found[skip : skip + STUDENTS_SHOWN])
    # The latest lessons come first, so that a phone shows them without scrolling.
    earlier = max(0, min(request.args.get("earlier", 0, type=int), len(columns) - 1))
    return render_template(
        "teaching/gradebook/table.html",
        classroom=classroom,
        sections=sections,
        search=search,
        order=order,
        columns=columns,
        position={column.number: at for at, column in enumerate(columns)},
        shown=columns[::-1][earlier : earlier + RUNS_SHOWN],
        earlier=earlier,
        runs_shown=RUNS_SHOWN,
        rows=rows,
        found=len(found),
        has_students=bool(everyone),
        has_roster=any(each.line for each in everyone),
        unlisted=sum(not each.line for each in everyone),
        page=number,
        more=len(found) > skip + STUDENTS_SHOWN,
    )

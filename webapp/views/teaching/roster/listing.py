"""Who is on the roster, whether anyone else may join, and taking back a mistaken import."""

from flask import Blueprint, flash, render_template, request
from flask.typing import ResponseReturnValue

from webapp.rosters import editing
from webapp.storage import class_students, classes, roster_lines
from webapp.storage.classes import Classroom
from webapp.text import plural
from webapp.views.shared.buttons import chosen_button
from webapp.views.shared.site import go_to, page_number, site
from webapp.views.teaching.lookup import class_with, read_class
from webapp.views.teaching.sections import chosen_order, sections_of

pages = Blueprint("listing", __name__)

PAGE_SIZE = 100
SWITCHES = {
    "roster-only": (True, "Only students with a seat card can join now."),
    "anyone": (False, "Students can join by name too, while joining is open."),
}


@pages.app_template_global()
def roster_size(classroom: Classroom, have_left: bool = False) -> int:
    with site().database.reading() as connection:
        return roster_lines.count(connection, classroom, have_left)


@pages.get("")
def page(code: str) -> ResponseReturnValue:
    number, search = page_number(), request.args.get("search", "").strip()
    classroom = read_class(code)
    with site().database.snapshot() as connection:
        sections = sections_of(connection, classroom)
        everyone = class_students.every(connection, classroom, with_left=True)
    on_roster, order = [each for each in everyone if each.line], chosen_order()
    listed = class_students.in_order(class_students.matching(on_roster, sections.chosen), order)
    in_section = [each for each in listed if not each.has_left]
    found = class_students.matching(in_section, None, search)
    return render_template(
        "teaching/roster/list.html",
        classroom=classroom,
        sections=sections,
        search=search,
        order=order,
        have_left=class_students.matching((it for it in listed if it.has_left), None, search),
        size=len(in_section),
        seated=sum(bool(each.seat) for each in in_section),
        unmatched=len(everyone) - len(on_roster),
        students=found[(number - 1) * PAGE_SIZE : number * PAGE_SIZE],
        page=number,
        more=len(found) > number * PAGE_SIZE,
    )


@pages.post("")
def control(code: str) -> ResponseReturnValue:
    roster_only, message = chosen_button(SWITCHES)
    with site().database.writing() as connection:
        classroom = class_with(connection, code, lock=True)
        classes.save(connection, classroom.with_settings(roster_only=roster_only))
    flash(message)
    return go_to(".page", code=classroom.code)


@pages.route("/clear", methods=["GET", "POST"])
def clear(code: str) -> ResponseReturnValue:
    # Not `sections_of`, which would answer 404 once a first press has emptied the section.
    section = request.args.get("section") or None
    if request.method != "POST":
        classroom = read_class(code)
        with site().database.reading() as connection:
            lines = editing.seatless_lines(connection, classroom, section)
        return render_template("teaching/roster/clear.html", classroom=classroom, lines=lines)

    up_to = request.form.get("up_to", 0, type=int)
    with site().database.writing(bulk=True) as connection:
        classroom = class_with(connection, code, lock=True)
        count = editing.clear_seatless_lines(connection, classroom, section, up_to)
    site().database.erase_deleted()
    flash(f"Took {plural(count, 'student')} off the roster." if count else "Nobody was left.")
    return go_to(".page", code=classroom.code)

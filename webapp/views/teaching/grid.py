"""The grid of students against steps, during a lesson and afterwards."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from webapp.gradebook import grid
from webapp.storage import class_students
from webapp.views.shared.site import page_number, site
from webapp.views.teaching.lesson_forms import find_column, group_in_address
from webapp.views.teaching.lookup import read_class
from webapp.views.teaching.sections import chosen_order

pages = Blueprint("grid", __name__)

STUDENTS_SHOWN = 300


@pages.get("/<code>/runs/<int(max=2147483647):run_id>/grid")
def page(code: str, run_id: int) -> ResponseReturnValue:
    classroom, number = read_class(code), page_number()
    order = chosen_order()
    hides_names = request.args.get("names") == "hidden"
    with site().database.snapshot() as connection:
        column = find_column(connection, classroom, run_id)
        chosen = group_in_address(column)
        groups = [chosen] if chosen else list(column.groups.values())
        everyone = class_students.in_order(class_students.every(connection, classroom), order)
        work = grid.read(connection, column, groups, everyone, hides_names)
    skip = (number - 1) * STUDENTS_SHOWN
    return render_template(
        "lessons/grid.html",
        classroom=classroom,
        column=column,
        chosen=chosen,
        grid=work,
        students=work.students[skip : skip + STUDENTS_SHOWN],
        skip=skip,
        order=order,
        hides_names=hides_names,
        is_open=any(group.is_open for group in groups),
        page=number,
        more=len(work.students) > skip + STUDENTS_SHOWN,
    )

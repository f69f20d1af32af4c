"""The page on which a teacher types in the tallies of students who have no phone."""

import secrets

from flask import Blueprint, abort, flash, redirect, render_template, request
from flask.typing import ResponseReturnValue

from webapp import typed
from webapp.engine.game import IllegalMove
from webapp.lessons import paper_tallies
from webapp.lessons.paper_tallies import PaperTally
from webapp.lessons.widgets.tally import from_boxes
from webapp.views.lessons import drawing
from webapp.views.shared.site import site, this_address
from webapp.views.teaching.lesson_forms import find_column, group_in_address, sent_number
from webapp.views.teaching.lookup import read_class

pages = Blueprint("tallies", __name__, url_prefix="/<code>")

FORM_NAME_BYTES = 8


@pages.route("/tallies", methods=["GET", "POST"])
def page(code: str) -> ResponseReturnValue:
    classroom, key = read_class(code), request.args.get("question", "")
    with site().database.snapshot() as connection:
        column = find_column(connection, classroom, sent_number("run"))
        group = group_in_address(column) or abort(404)
        stored = paper_tallies.of_step(connection, column.run.id, key, group.id)
    step = paper_tallies.tally_step(column.run, key) or abort(404, paper_tallies.NO_SUCH_TALLY)
    text, refusals = from_boxes(request.form), []
    if request.method == "POST":
        name = request.form.get("form", "")[: 2 * FORM_NAME_BYTES]
        try:
            if "remove" in request.form:
                removed = PaperTally(name, group.id, key, request.form["remove"])
                paper_tallies.remove(site().database, classroom.code, removed)
                flash("That tally is removed.")
            else:
                paper_tallies.add(
                    site().database, classroom.code, PaperTally(name, group.id, key, text)
                )
                flash("That tally is added to the class's.")
            return redirect(this_address(), 303)
        except (typed.Unreadable, IllegalMove) as refusal:
            refusals = [str(refusal)]
    drawn = render_template(
        "lessons/tallies.html",
        classroom=classroom,
        step=step,
        stored=stored,
        form_name=secrets.token_hex(FORM_NAME_BYTES),
        boxes=drawing.fields(step.question, text, is_refused=bool(refusals)),
        refusals=refusals,
    )
    return drawn, 422 if refusals else 200

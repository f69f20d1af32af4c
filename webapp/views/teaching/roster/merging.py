"""The page on which a teacher merges two lines that are the same student's."""

from flask import Blueprint, flash, render_template, request
from flask.typing import ResponseReturnValue

from webapp.engine.game import IllegalMove
from webapp.rosters import importing, merging
from webapp.storage import roster_lines
from webapp.views.shared.site import go_to, site
from webapp.views.teaching.lookup import class_with, read_class
from webapp.views.teaching.roster import preview
from webapp.views.teaching.roster.line import ADDRESS, line_in

pages = Blueprint("merging", __name__)


@pages.get(f"{ADDRESS}/merge")
def page(code: str, line_id: int) -> ResponseReturnValue:
    classroom = read_class(code)
    with site().database.snapshot() as connection:
        line = line_in(connection, classroom, line_id)
        alike, rest = merging.likely_first(line, roster_lines.every(connection, classroom))
    wanted = request.args.get("other", type=int)
    other = next((each for each in alike + rest if each.id == wanted), None)
    merger = other and merging.plan(line, other)
    return render_template(
        "teaching/roster/merge.html",
        classroom=classroom,
        line=line,
        choices={"A similar name": alike, "The others": rest},
        other=other,
        merger=merger,
        shown=merger and _fingerprint(merger),
        labelled=preview.labelled,
    )


@pages.post(f"{ADDRESS}/merge")
def merge(code: str, line_id: int) -> ResponseReturnValue:
    with site().database.writing() as connection:
        classroom = class_with(connection, code, lock=True)
        ids = (line_id, request.form.get("other", type=int))
        lines = [each for each in roster_lines.every(connection, classroom) if each.id in ids]
        if len(lines) < 2:  # as after a second press
            flash(
                "One of those lines is no longer on the roster, so nothing more was done.", "calm"
            )
            return go_to("teach.roster.listing.page", code=classroom.code)
        merger = merging.plan(*lines)
        if request.form.get("shown") != _fingerprint(merger):
            raise IllegalMove("One of those lines has changed, so nothing was merged. Check again.")
        merging.carry_out(connection, classroom, merger)
    site().database.erase_deleted()
    flash("The two lines are now one, with all their seats and scores.")
    return go_to("teach.roster.line.page", code=classroom.code, line_id=merger.kept.id)


def _fingerprint(merger: merging.Merger) -> str:
    return importing.fingerprint([merger.kept, merger.dropped], [])

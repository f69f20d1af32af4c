"""The teacher's pages. They are all under one blueprint, so none of them can skip its guards."""

from flask import Blueprint

from webapp.views.teaching import (
    access,
    class_list,
    classroom,
    colleagues,
    gradebook,
    grid,
    lessons,
    library,
    network,
    projector,
    rehearsal,
    roster,
    runs,
    sign_in,
    slides,
    students,
    tallies,
    worksheets,
)

pages = Blueprint("teach", __name__, url_prefix="/teach")
pages.before_request(sign_in.guard)
pages.before_request(access.guard)
pages.before_request(rehearsal.guard)
_WHOLE_CLASS = (class_list, classroom, colleagues, network, projector, rehearsal)
_LESSONS = (lessons, library, slides, runs, grid, tallies, worksheets)
for family in (*_WHOLE_CLASS, *_LESSONS, students, roster, gradebook):
    pages.register_blueprint(family.pages)

"""The teacher's pages. They all hang from one blueprint, whose guard none of them can skip."""

from flask import Blueprint

from webapp.views.teaching import (
    class_list,
    classroom,
    gradebook,
    lessons,
    network,
    projector,
    rehearsal,
    roster,
    sign_in,
    students,
)

pages = Blueprint("teach", __name__, url_prefix="/teach")
pages.before_request(sign_in.guard)
pages.before_request(rehearsal.guard)
for family in (
    class_list,
    classroom,
    students,
    projector,
    lessons,
    rehearsal,
    roster,
    gradebook,
    network,
):
    pages.register_blueprint(family.pages)

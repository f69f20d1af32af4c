"""The teacher's pages. They all hang from one blueprint, whose guard none of them can skip."""

from flask import Blueprint

from webapp.views.teaching import classroom, entrance, projector, students

pages = Blueprint("teach", __name__, url_prefix="/teach")
pages.before_request(entrance.guard)
for family in (entrance, classroom, students, projector):
    pages.register_blueprint(family.pages)

"""A class's roster: the list, importing it, one student's line, matching seats, and the cards."""

from flask import Blueprint

from webapp.views.teaching.roster import cards, importing, line, listing, matching, merging

pages = Blueprint("roster", __name__, url_prefix="/<code>/roster")
for family in (listing, importing, line, merging, matching, cards):
    pages.register_blueprint(family.pages)

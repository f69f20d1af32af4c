"""The page and the menu on which a teacher matches seats to the roster."""

import re

from flask import Blueprint, flash, render_template, request
from flask.typing import ResponseReturnValue

from webapp.engine.game import IllegalMove
from webapp.rosters import matching
from webapp.storage import class_students, roster_lines
from webapp.storage.classes import Classroom
from webapp.storage.database import Connection
from webapp.storage.roster_lines import RosterLine
from webapp.text import plural
from webapp.views.shared.site import go_to, page_number, site
from webapp.views.teaching.lookup import class_with, read_class

pages = Blueprint("matching", __name__)

PAGE_SIZE = 100
# The three numbers of a ChosenMatch.
_PAIR = re.compile(r"([0-9]{1,9})-([0-9]{1,9})-([0-9]{1,9})")


def menu_for(
    connection: Connection, classroom: Classroom, name: str
) -> dict[str, list[RosterLine]]:
    """Return every line under its heading, for the menu on the page of a seat with this name."""
    found = matching.candidates(roster_lines.present(connection, classroom), name)
    groups = {
        "A similar name": found.similar,
        "No seat yet": found.seatless,
        "As well as the seat that they have": found.seated,
    }
    return {label: group for label, group in groups.items() if group}


@pages.get("/match")
def page(code: str) -> ResponseReturnValue:
    number = page_number()
    classroom = read_class(code)
    with site().database.snapshot() as connection:
        everyone = class_students.every(connection, classroom)
    unmatched = matching.unmatched_seats(everyone)
    shown = unmatched[(number - 1) * PAGE_SIZE : number * PAGE_SIZE]
    return render_template(
        "teaching/roster/match.html",
        classroom=classroom,
        suggestions=matching.suggest(everyone, shown),
        page=number,
        more=len(unmatched) > number * PAGE_SIZE,
    )


@pages.post("/match")
def match(code: str) -> ResponseReturnValue:
    sent = filter(None, map(_PAIR.fullmatch, request.form.getlist("pair")))
    wanted = [matching.ChosenMatch(*map(int, pair.groups())) for pair in sent]
    if not wanted:
        raise IllegalMove("No student was chosen, so nothing was matched.")
    with site().database.writing() as connection:
        classroom = class_with(connection, code, lock=True)
        stale = matching.match_chosen(connection, classroom, wanted)
    site().database.erase_deleted()  # any names that aliases have replaced
    if len(wanted) > stale:
        flash(f"Matched {plural(len(wanted) - stale, 'seat')} to the roster.")
    if stale:
        flash(f"Left {plural(stale, 'seat')} alone, since the seat or student had changed.", "calm")
    return go_to("teach.roster.listing.page", code=classroom.code)

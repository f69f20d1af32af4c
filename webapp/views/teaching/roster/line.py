"""One student on the roster: their card, their details and their seat."""

from collections.abc import Callable
from typing import Any

from flask import Blueprint, abort, flash, request
from flask.typing import ResponseReturnValue
from wtforms import Field

from webapp import typed
from webapp.engine.game import IllegalMove
from webapp.rosters import editing
from webapp.rosters.reading.checks import (
    MAX_ID_LENGTH,
    MAX_NAME_LENGTH,
    MAX_SECTION_LENGTH,
    MAX_SECTIONS,
)
from webapp.storage import roster_lines
from webapp.storage.classes import Classroom
from webapp.storage.database import Connection
from webapp.storage.roster_lines import SCHOOL_IDS, Identifier, RosterLine, StudentDetails
from webapp.text import natural_order
from webapp.views.shared.buttons import chosen_button
from webapp.views.shared.forms import EditForm, NameField
from webapp.views.shared.site import go_to, site
from webapp.views.teaching.lookup import class_with, read_class
from webapp.views.teaching.roster import cards, preview

pages = Blueprint("line", __name__)

ADDRESS = "/<int(max=2147483647):line_id>"
# The others are copies of the ID, and follow it.
EDITED_IDENTIFIERS = [kind.value for kind in Identifier if kind not in SCHOOL_IDS]
STALE = "That had already changed, so nothing more was done."


class SectionsField(Field):
    """One box for each section. A box that is emptied takes its section away."""

    def process_formdata(self, valuelist: list[Any]) -> None:
        self.data = names = [text for text in valuelist if text.strip()]
        if len(names) > MAX_SECTIONS:
            raise typed.Unreadable(f"A student can be in at most {MAX_SECTIONS} sections.")
        self.data = [typed.name(text, "Section", MAX_SECTION_LENGTH) for text in names]


def _identifier_field(kind: Identifier) -> NameField:
    return NameField(preview.IDENTIFIERS[kind], MAX_ID_LENGTH, optional=True)


class DetailsForm(EditForm):
    name = NameField("Name", MAX_NAME_LENGTH)
    surname = NameField("Surname, to sort by", MAX_NAME_LENGTH, optional=True)
    school_id = NameField("ID", MAX_ID_LENGTH, optional=True)
    section = SectionsField("Section")
    email = _identifier_field(Identifier.EMAIL)
    username = _identifier_field(Identifier.USERNAME)
    canvas_id = _identifier_field(Identifier.CANVAS_ID)
    canvas_name = _identifier_field(Identifier.CANVAS_NAME)
    sis_login_id = _identifier_field(Identifier.SIS_LOGIN_ID)

    def details_for(self, line: RosterLine) -> StudentDetails:
        """Return the line's details with this form's edits. A field that was not sent stays."""
        now = _editable(line)
        values = now | {
            name: it for name, it in self.applied_to(now).items() if name in request.form
        }
        identifiers = line.identifiers | {kind: values[kind] or "" for kind in EDITED_IDENTIFIERS}
        return StudentDetails(
            values["name"],
            values["school_id"],
            frozenset(values["section"]),
            identifiers,
            values["surname"] or "",
            line.has_left,
        )


def _editable(line: RosterLine) -> dict[str, Any]:
    return {
        "name": line.name,
        "surname": line.surname or None,
        "school_id": line.school_id,
        "section": sorted(line.sections, key=natural_order),
        **{kind: line.identifiers.get(kind) for kind in EDITED_IDENTIFIERS},
    }


def line_in(connection: Connection, classroom: Classroom, line_id: int) -> RosterLine:
    line = roster_lines.by_id(connection, classroom, line_id)
    return line or abort(
        404, "That student is not on this roster. They may have been erased or merged."
    )


@pages.route(ADDRESS, methods=["GET", "POST"])
def page(code: str, line_id: int) -> ResponseReturnValue:
    button = request.form.get("move", "save")
    if button == "erase":
        return _erase(code, line_id)
    if button != "save":
        buttons = {"replace": _replace, "unmatch": _unmatch, "leave": _leave, "return": _return}
        return _press(code, line_id, chosen_button(buttons))

    classroom = read_class(code)
    with site().database.snapshot() as connection:
        line = line_in(connection, classroom, line_id)
        own_seats = editing.seats_of(connection, line)
    form = DetailsForm(**_editable(line))
    if form.is_acceptable() and _save(code, line_id, form):
        flash("The details are saved.")
        return go_to(".page", code=classroom.code, line_id=line_id)
    return form.page(
        "teaching/roster/line.html",
        classroom=classroom,
        line=line,
        seats=own_seats,
        card=cards.card_for(line),
        id_copies=[preview.IDENTIFIERS[kind] for kind in SCHOOL_IDS if kind in line.identifiers],
    )


def _save(code: str, line_id: int, form: DetailsForm) -> bool:
    with site().database.writing() as connection:
        classroom = class_with(connection, code, lock=True)
        line = line_in(connection, classroom, line_id)
        try:
            editing.correct_details(connection, classroom, line, form.details_for(line))
        except editing.IdTaken as refusal:
            form.refuse(refusal.kind, str(refusal))
            return False
    site().database.erase_deleted()
    return True


def _press(
    code: str, line_id: int, act: Callable[[Connection, Classroom, RosterLine], str | None]
) -> ResponseReturnValue:
    with site().database.writing() as connection:
        classroom = class_with(connection, code, lock=True)
        done = act(connection, classroom, line_in(connection, classroom, line_id))
    site().database.erase_deleted()
    flash(done or STALE, "message" if done else "calm")
    return go_to(".page", code=classroom.code, line_id=line_id)


def _replace(connection: Connection, classroom: Classroom, line: RosterLine) -> str | None:
    """Replace the card that the form names, so that a second press cannot end the new one."""
    if request.form.get("card") != line.card_code:
        return None
    editing.replace_card(connection, line)
    return "Here is the new card. The old one no longer works, and no browser has the seat."


def _unmatch(connection: Connection, classroom: Classroom, line: RosterLine) -> str | None:
    own = {str(seat.id): seat for seat in editing.seats_of(connection, line)}
    if not (seat := own.get(request.form.get("seat", ""))):
        return None
    sentences = [f"Seat #{seat.number} is off the roster, and keeps its games."]
    if seat.id == line.seat_id:
        sentences.append("The card will open a new one.")
    if editing.unmatch(connection, classroom, line, seat):
        sentences.append(
            "Whoever came in with the card is signed out, and the seat has a new recovery code. "
            "Anything that they did stays in the seat, so check its answers."
        )
    return " ".join(sentences)


def _leave(connection: Connection, classroom: Classroom, line: RosterLine) -> str | None:
    editing.set_left(connection, classroom, line, True)
    return "This student is marked as having left. Their work is kept."


def _return(connection: Connection, classroom: Classroom, line: RosterLine) -> str | None:
    editing.set_left(connection, classroom, line, False)
    return "This student is back in the class, with all their work."


def _erase(code: str, line_id: int) -> ResponseReturnValue:
    if not request.form.get("confirm"):
        raise IllegalMove("Nothing was erased. Tick the box to confirm.")
    with site().database.writing() as connection:
        classroom = class_with(connection, code, lock=True)
        if line := roster_lines.by_id(connection, classroom, line_id):  # not on a second press
            editing.erase_line(connection, line)
    site().database.erase_deleted()
    flash("The student's details are erased.")
    return go_to("teach.roster.listing.page", code=classroom.code)

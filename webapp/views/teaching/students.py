"""A class's Students page: its seats, what a teacher does to one, and clearing unused ones."""

from collections.abc import Iterator
from contextlib import contextmanager

from flask import Blueprint, abort, flash, render_template, request
from flask.typing import ResponseReturnValue

from webapp.engine.game import IllegalMove
from webapp.play.bankroll import NewRound, SitDown
from webapp.rosters import editing
from webapp.storage import class_totals, roster_lines, seat_admin, seat_lists, seats
from webapp.storage.classes import Classroom
from webapp.storage.database import Connection
from webapp.storage.seats import Seat
from webapp.text import plural
from webapp.views.seats.tickets import LINK_MINUTES
from webapp.views.shared.forms import EditForm, NameField
from webapp.views.shared.games import site_games
from webapp.views.shared.site import go_to, page_number, site
from webapp.views.teaching import links
from webapp.views.teaching.lookup import class_with, read_class
from webapp.views.teaching.roster import matching
from webapp.views.teaching.sections import sections_of

pages = Blueprint("students", __name__, url_prefix="/<code>")

SEATS_SHOWN = 100
NOT_PLAY = (SitDown.name, NewRound.name)  # the moves that are made for a player
REMOVED = "{name} (#{number}) is removed."
RESTORED = "{name} (#{number}) is restored."
RESET = "The seat is reset, and no browser has it. Give it back with the new link below."
RESET_WITH_CARD = (
    "The seat is reset, and no browser has it. "
    "Give it back with the new link below, or its new card."
)


class RenameForm(EditForm):
    name = NameField("Name")


@pages.get("/students")
def listing(code: str) -> ResponseReturnValue:
    number, search = page_number(), request.args.get("search", "").strip()
    classroom, skip = read_class(code), (number - 1) * SEATS_SHOWN
    with site().database.snapshot() as connection:
        sections = sections_of(connection, classroom)
        found = seat_lists.page(
            connection, classroom, search, skip, SEATS_SHOWN + 1, sections.chosen
        )
        totals = class_totals.read(connection, classroom.id)
    return render_template(
        "teaching/students.html",
        classroom=classroom,
        students=found[:SEATS_SHOWN],
        page=number,
        more=len(found) > SEATS_SHOWN,
        search=search,
        sections=sections,
        totals=totals,
        games=site_games(),
    )


@pages.route("/seats/<int(max=2147483647):number>", methods=["GET", "POST"])
def page(code: str, number: int) -> ResponseReturnValue:
    classroom = read_class(code)
    button = request.form.get("move")
    if button == "reset":
        _reset(code, number)
        return go_to(".page", code=classroom.code, number=number)
    if button == "erase":
        _erase(code, number)
        return go_to(".listing", code=classroom.code)

    with site().database.reading() as connection:
        seat = _seat_in(connection, classroom, number)
    form = RenameForm(name=seat.name)
    if button in ("remove", "restore"):
        _set_removed(code, number, button == "remove")
    elif form.is_acceptable():
        _rename(code, number, form)
    else:
        link = links.seat_link(seat)
        recovery_link = {"link": link, "qr": links.qr_code(link), "minutes": LINK_MINUTES}
        with site().database.snapshot() as connection:
            line = roster_lines.by_seat(connection, seat.id)
            is_unmatched = not (line or seat.removed)
            choices = matching.menu_for(connection, classroom, seat.name) if is_unmatched else None
        return form.page(
            "teaching/student.html",
            None,
            classroom=classroom,
            student=seat,
            line=line,
            choices=choices,
            **recovery_link,
        )
    return go_to(".listing", code=classroom.code)


def _seat_in(connection: Connection, classroom: Classroom, number: int) -> Seat:
    return seats.by_number(connection, classroom, number) or abort(404, "There is no such seat.")


@contextmanager
def _changing(code: str, number: int) -> Iterator[tuple[Connection, Classroom, Seat]]:
    """Lock the class, and only then read the seat, so that nothing stale is written back."""
    with site().database.writing() as connection:
        classroom = class_with(connection, code, lock=True)
        yield connection, classroom, _seat_in(connection, classroom, number)


def _rename(code: str, number: int, form: RenameForm) -> None:
    with _changing(code, number) as (connection, classroom, seat):
        name = form.applied_to({"name": seat.name})["name"]
        editing.rename_seat(connection, classroom, seat, name)
    site().database.erase_deleted()
    flash(f"{seat.name} (#{number}) is now {name}.")


def _reset(code: str, number: int) -> None:
    with _changing(code, number) as (connection, _, seat):
        has_new_card = editing.reset_seat(connection, seat)
    flash(RESET_WITH_CARD if has_new_card else RESET)


def _erase(code: str, number: int) -> None:
    if not request.form.get("confirm"):
        raise IllegalMove("Nothing was erased. Tick the box to confirm.")
    with _changing(code, number) as (connection, _, seat):
        editing.erase_student(connection, seat)
    site().database.erase_deleted()
    flash(f"The student's details are erased. Seat #{number} keeps its games.")


def _set_removed(code: str, number: int, removed: bool) -> None:
    with _changing(code, number) as (connection, classroom, seat):
        editing.set_removed(connection, classroom, seat, removed)
    flash((REMOVED if removed else RESTORED).format(name=seat.name, number=number))


@pages.route("/unused-seats", methods=["GET", "POST"])
def clear_unused(code: str) -> ResponseReturnValue:
    if request.method != "POST":
        classroom = read_class(code)
        with site().database.reading() as connection:
            count = seat_admin.count_unused(connection, classroom, NOT_PLAY)
        return render_template("teaching/unused_seats.html", classroom=classroom, count=count)

    # Anyone who has joined since the page was drawn was not in its count, so they stay.
    up_to = request.form.get("up_to", 0, type=int)
    with site().database.writing(bulk=True) as connection:
        classroom = class_with(connection, code, lock=True)
        seats.lock_all(connection, classroom)
        up_to = max(0, min(up_to, classroom.seats))
        count = seat_admin.clear_unused(connection, classroom, up_to, NOT_PLAY)
    site().database.erase_deleted()
    flash(f"Cleared {plural(count, 'seat')}." if count else "No unused seat was left to clear.")
    return go_to(".listing", code=classroom.code)

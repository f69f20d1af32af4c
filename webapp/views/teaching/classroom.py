"""One class: its Lesson page, its switches, its settings, its downloads and deleting it."""

from typing import Any

from flask import Blueprint, flash, render_template, request
from flask.typing import ResponseReturnValue

from webapp.engine.game import IllegalMove
from webapp.gradebook import agenda
from webapp.lessons import library, pacing
from webapp.lessons.locking import LockedClass
from webapp.play import exports, seating
from webapp.rosters import editing
from webapp.storage import classes, seat_lists, seats
from webapp.storage.classes import HIDEABLE, Feature
from webapp.storage.sections import section_names
from webapp.views.shared import teacher
from webapp.views.shared.buttons import chosen_button
from webapp.views.shared.downloads import csv_download, with_text_marked
from webapp.views.shared.games import site_games
from webapp.views.shared.site import go_to, site
from webapp.views.teaching import links, remote
from webapp.views.teaching.lookup import (
    class_with,
    find_class,
    read_class,
    reload_class,
)
from webapp.views.teaching.sections import read_section
from webapp.views.teaching.settings_form import ClassForm, form_values

pages = Blueprint("classroom", __name__, url_prefix="/<code>")

ARRIVALS_SHOWN = 8
SAVED_DURING_LESSON = (
    "The settings are saved. Until the lesson ends, it decides what is open and hidden."
)
# Each button says what the setting becomes, so pressing one twice does no harm.
SWITCHES: dict[str, tuple[dict[str, Any], str]] = {
    "pause": ({"paused": True}, "Play is paused."),
    "resume": ({"paused": False}, "Play has resumed."),
    "close-joining": ({"joining": False}, "Joining is closed."),
    "open-joining": ({"joining": True}, "Joining is open."),
    "hide": ({"hidden": HIDEABLE}, "The odds, coach, review and lab are hidden."),
    "reveal": ({"hidden": ()}, "The odds, coach, review and lab are revealed."),
    "end": ({"ended": True}, "The class has ended. Its data is kept."),
    "reopen": ({"ended": False}, "The class is open again."),
}


@pages.get("")
def page(code: str) -> ResponseReturnValue:
    """Show the class's Lesson page, which during a live lesson is the remote."""
    classroom = read_class(code)
    if "search" in request.args or "page" in request.args:  # the students were once listed here
        kept = {name: request.args.get(name) for name in ("search", "page", "section")}
        return go_to("teach.students.listing", code=classroom.code, **kept)
    steering = remote.read(classroom)
    with site().database.snapshot() as connection:
        sections = section_names(connection, classroom)
        lessons = library.on_offer(connection, teacher.me(), classroom)
        shared = {"classroom": classroom, "lessons": lessons, "sections": sections}
        if steering:
            return render_template("teaching/remote.html", remote=steering, **shared)
        offered = agenda.read(connection, classroom)
        arrivals = seat_lists.latest_arrivals(connection, classroom, ARRIVALS_SHOWN)
    invitation = links.invitation(classroom.code)
    return render_template(
        "teaching/class.html", agenda=offered, arrivals=arrivals, **shared, **invitation
    )


@pages.post("")
def control(code: str) -> ResponseReturnValue:
    changes, message = chosen_button(SWITCHES)
    with site().database.writing() as connection:
        classroom = class_with(connection, code, lock=True)
        classes.save(connection, classroom.with_settings(**changes))
        if changes.get("ended") and not classroom.settings.ended:
            pacing.note_class_ending(LockedClass(connection, classroom))
    if "projector" in request.args:
        return go_to("teach.projector.page", code=code, only=request.args["projector"] or None)
    if "hidden" in changes and classroom.lesson:
        message = "That will apply when the lesson ends. Until then, each step decides."
    flash(message)
    return go_to(".page", code=classroom.code)


@pages.route("/settings", methods=["GET", "POST"])
def settings(code: str) -> ResponseReturnValue:
    classroom = read_class(code)
    form = ClassForm(**form_values(classroom))
    if form.is_acceptable():
        with site().database.writing() as connection:
            before = class_with(connection, code, lock=True)
            after = form.saved_in(before)
            classes.save(connection, after)
            editing.follow_aliases(connection, before, after)
        flash(SAVED_DURING_LESSON if classroom.lesson else "The settings are saved.")
        return go_to(".page", code=classroom.code)
    return form.page(
        "teaching/settings.html", classroom=classroom, games=site_games(), features=list(Feature)
    )


@pages.route("/new-round", methods=["GET", "POST"])
def new_round(code: str) -> ResponseReturnValue:
    classroom = read_class(code)
    if request.method != "POST":
        return render_template("teaching/new_round.html", classroom=classroom)
    if classroom.settings.ended:
        raise IllegalMove("This class has ended. Reopen it before you start a round.")
    if seating.start_round(site().database, classroom.code, request.form.get("round", 0, type=int)):
        flash(f"Round {classroom.round + 1} has begun, with fresh bankrolls.")
    else:
        flash("That round had already begun, so nothing changed.", "calm")
    return go_to(".page", code=classroom.code)


@pages.route("/delete", methods=["GET", "POST"])
def delete(code: str) -> ResponseReturnValue:
    if request.method == "POST" and not find_class(code):  # a second press, or a second screen
        flash("That class is deleted.")
        return go_to("teach.class_list.page")
    classroom = read_class(code)
    if request.method != "POST":
        return render_template("teaching/delete.html", classroom=classroom)
    if not request.form.get("confirm"):
        raise IllegalMove("Nothing was deleted. Tick the box to confirm.")
    with site().database.writing(bulk=True) as connection:
        # In the order that a new round takes them, so that no move can deadlock with this.
        seats.lock_all(connection, class_with(connection, code, lock=True))
        classes.delete(connection, classroom)
    site().database.erase_deleted()
    flash(f"{classroom.title} is deleted, with all its data.")
    return go_to("teach.class_list.page")


@pages.get(f"/<any({', '.join(exports.EXPORTS)}):part>.csv")
def download(code: str, part: str) -> ResponseReturnValue:
    classroom, export = read_class(code), exports.export(part)
    section = read_section(classroom)
    rows = export.rows(site().database, classroom, section)
    guarded = (with_text_marked(row, "player", "section") for row in rows)
    # If the class is deleted meanwhile, the rows stop early, so look for it again at the end.
    name = f"{classroom.title} {section or ''} {part}"
    return csv_download(name, export.columns, guarded, check=lambda: reload_class(code))

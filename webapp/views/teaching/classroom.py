"""One class: its switches, its seats, its settings, its downloads and deleting it."""

from typing import Any

from flask import Blueprint, flash, render_template, request
from flask.typing import ResponseReturnValue

from webapp.engine.game import IllegalMove
from webapp.gradebook import progress
from webapp.lessons.catalog import LESSONS
from webapp.play import exports, seating
from webapp.rosters import editing
from webapp.storage import class_totals, classes, seat_lists, seats
from webapp.storage.classes import HIDEABLE, Feature
from webapp.views.shared.buttons import chosen_button
from webapp.views.shared.downloads import csv_download, with_text_marked
from webapp.views.shared.games import site_games
from webapp.views.shared.site import go_to, page_number, site
from webapp.views.teaching import links
from webapp.views.teaching.lookup import (
    class_with,
    find_class,
    read_class,
    reload_class,
)
from webapp.views.teaching.sections import read_section, sections_of
from webapp.views.teaching.settings_form import ClassForm, form_values

pages = Blueprint("classroom", __name__, url_prefix="/<code>")

ROSTER_PAGE = 100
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
    number, search = page_number(), request.args.get("search", "").strip()
    classroom = read_class(code)
    with site().database.snapshot() as connection:
        sections = sections_of(connection, classroom)
        skip = (number - 1) * ROSTER_PAGE
        listed = seat_lists.page(
            connection, classroom, search, skip, ROSTER_PAGE + 1, sections.chosen
        )
        totals = class_totals.read(connection, classroom.id)
        teaching = progress.remote(connection, classroom)
    return render_template(
        "teaching/class.html",
        classroom=classroom,
        students=listed[:ROSTER_PAGE],
        page=number,
        more=len(listed) > ROSTER_PAGE,
        search=search,
        sections=sections,
        totals=totals,
        teaching=teaching,
        lessons=LESSONS,
        games=site_games(),
        **links.invitation(classroom.code),
    )


@pages.post("")
def control(code: str) -> ResponseReturnValue:
    changes, message = chosen_button(SWITCHES)
    with site().database.writing() as connection:
        classroom = class_with(connection, code, lock=True)
        classes.save(connection, classroom.with_settings(**changes))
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
        waiting = " Until the lesson ends, it decides what is open and hidden."
        flash("The settings are saved." + (waiting if classroom.lesson else ""))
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
    guarded = (with_text_marked(row, "player") for row in rows)
    # If the class is deleted meanwhile, the rows stop early, so look for it again at the end.
    name = f"{classroom.title} {section or ''} {part}"
    return csv_download(name, export.columns, guarded, check=lambda: reload_class(code))

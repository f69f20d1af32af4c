"""A student's pages: the present step, and a look back over their own work."""

import re
import time
from contextlib import suppress
from dataclasses import replace

from flask import Blueprint, abort, flash, render_template, request
from flask.typing import ResponseReturnValue

from webapp import typed
from webapp.analysis.contest import grid
from webapp.engine.game import IllegalMove
from webapp.gradebook import book
from webapp.gradebook.answers import answer_sheet
from webapp.lessons import class_data, figures, taking_part
from webapp.lessons.results import ClassResults, Participant
from webapp.lessons.steps import Ask, Lesson, LessonStep, Play, Show
from webapp.lessons.widgets.throw_grid import THROWS
from webapp.spreadsheets import as_text
from webapp.storage import class_students, lesson_members, lesson_work
from webapp.storage.lesson_groups import is_late
from webapp.storage.seats import Seat
from webapp.storage.session import session
from webapp.views.lessons import drawing, following
from webapp.views.playing.loaded_die import columns
from webapp.views.playing.moves import OTHER_SEAT
from webapp.views.playing.notices import seat_notices
from webapp.views.shared.downloads import csv_download, with_text_marked
from webapp.views.shared.forms import Form, TypedField
from webapp.views.shared.games import playable
from webapp.views.shared.messages import has_refused_form
from webapp.views.shared.request_lock import RequestLock
from webapp.views.shared.site import go_to, my_seat, site

pages = Blueprint("lesson", __name__, url_prefix="/lesson")
pages.add_app_template_global(following.signpost, "lesson_signpost")
pages.add_app_template_global(following.stamp, "lesson_stamp")
pages.add_app_template_global(following.homework_of)
pages.add_app_template_filter(drawing.drawn, "drawn")
pages.add_app_template_global(columns, "face_columns")
pages.record(lambda setup: setup.app.jinja_env.globals.update(GRID=grid, THROWS=THROWS))

lesson_lock = RequestLock()  # not the games' own, so that a slow slide never holds up play

TOO_LATE = "That answer came too late: the question had closed."
NO_DATA = "You have not taken part in a lesson yet, so there is no class data."
DIRECTIONS = {"next": 1, "back": -1}
MAX_QUOTED = 400  # characters of an answer that was not stored; the message travels in the cookie


class _AnswerField(TypedField):
    def read(self, text: str) -> str:
        return text  # the step's question reads it


class AnswerForm(Form):
    answer = _AnswerField("Your answer")


@pages.get("")
@lesson_lock
def page() -> ResponseReturnValue:
    seat = taking_part.on_page(my_seat(), request.args.get("run", type=int))
    if not has_refused_form():  # as for nearly all of a class at once, so no form is built
        return _draw(seat, [], None)
    form = AnswerForm()
    return _draw(seat, form.refusals, form.answer.text if form.refusals else None)


@pages.post("")
@lesson_lock
def send() -> ResponseReturnValue:
    seat, run, number = _drawn_for()
    button = request.form.get("move", "")
    if button == "open":
        taking_part.open_homework(site().database, seat.id, run)
        return _back_to(seat, run)
    if by := DIRECTIONS.get(button):
        taking_part.move(site().database, seat.id, run, number, by)
        return _back_to(seat, run)

    seat = replace(seat, looking_at=run)
    with site().database.reading() as connection:
        step = taking_part.step_at(connection, seat, run, number)
        earlier = lesson_work.find(connection, run, step.key, seat.id).answer if step else None
    if not isinstance(step, Ask):
        raise IllegalMove("No question is being asked, so nothing was sent.")
    text = drawing.sent_text(step.question, seat, earlier)
    try:
        taking_part.answer(site().database, seat.id, run, number, text)
    except typed.Unreadable as refusal:
        form = AnswerForm()
        form.refuse("answer", str(refusal))
        if text != form.answer.text:  # a widget's own fields would not survive a redirect
            return _draw(seat, form.refusals, text), form.status
        return form.reply(lambda: _draw(seat, form.refusals, text))
    except taking_part.TooLate:
        _quote_rejected_answer(seat, run, step, text, TOO_LATE)
        return go_to(".reload")
    except IllegalMove as refusal:
        _quote_rejected_answer(seat, run, step, text, str(refusal))
        return go_to(".reload")
    return _back_to(seat, run)


def _back_to(seat: Seat, run: int) -> ResponseReturnValue:
    """Return to the lesson page, and to this homework even if finishing it has left another."""
    has_several = len(seat.groups) > 1 and any(each.self_paced for each in seat.groups)
    return go_to(".page", run=run if has_several else None)


@pages.get("/afresh")
def reload() -> ResponseReturnValue:
    """Make the script load the page.

    If it swapped the new step in, the page would then follow the teacher to that step all over
    again, and lose the message that quotes the answer.
    """
    return go_to(".page")


def _drawn_for() -> tuple[Seat, int, int]:
    """Return the seat, run and step that the form was drawn for."""
    seat = session.seat
    stamp = request.form.get("at", following.stamp(seat) if seat else "")
    drawn = re.fullmatch(r"([0-9]{1,9})\.([0-9]{1,9})\.([0-9]{1,9})", stamp)
    if not seat or not drawn or int(drawn[1]) != seat.id:
        flash(OTHER_SEAT, "calm")
        abort(go_to(".page" if seat else "home.page"))
    return seat, int(drawn[2]), int(drawn[3])


def _quote_rejected_answer(seat: Seat, run: int, step: Ask, text: str, reason: str) -> None:
    """Say why an answer was not stored, and quote it. A repeat of one that was needs no word."""
    with site().database.reading() as connection:
        stored = lesson_work.find(connection, run, step.key, seat.id).answer
    with suppress(typed.Unreadable):
        given = step.question.read(text)
        if given == stored:
            return
        text = step.question.in_words(given)
    quoted = f" It was not counted. You wrote: “{text[:MAX_QUOTED]}”" if text.strip() else ""
    flash(reason + quoted, "refusal")


def _draw(seat: Seat, refusals: list[str], refused_text: str | None) -> str:
    group, present = seat.lesson, taking_part.lesson_on_show(site().database, seat)
    with site().database.reading() as connection:
        who = taking_part.participant(connection, seat)
        due_at = None
        if group and group.self_paced:
            due_at = lesson_members.own_due(connection, group.group, seat.id) or group.due_at
    if not (present and group and seat.classroom):
        return render_template("lessons/none.html", seat=seat, seat_notices=seat_notices(seat))
    only = None if group.pooled else group.group
    return draw_step(
        *present,
        who,
        ClassResults(site().database, seat.classroom, group.run, who, only),
        refused_text,
        refusals=refusals,
        may_go_on=group.self_paced and taking_part.may_go_on(*present, who),
        due_at=due_at,
        is_overdue=is_late(time.time(), due_at) and not seat.has_finished(group),
    )


def draw_step(
    lesson: Lesson,
    step: LessonStep,
    who: Participant,
    results: ClassResults,
    refused_text: str | None = None,
    **context: object,
) -> str:
    """Draw a step as this student's phone has it."""
    if isinstance(step, Ask):
        parts = _question(lesson, step, who, results, refused_text)
    elif isinstance(step, Play):
        parts = {"game": playable(step.game), "task": following.task_signpost(lesson, step, who)}
    elif isinstance(step, Show):
        parts = {"slide": figures.slide(lesson, step, results)}
    return render_template(
        f"lessons/{step.kind}.html",
        seat=who.seat,
        lesson=lesson,
        step=step,
        stamp=following.stamp(who.seat),
        seat_notices=seat_notices(who.seat),
        **parts,
        **context,
    )


def _question(
    lesson: Lesson, step: Ask, who: Participant, results: ClassResults, refused_text: str | None
) -> dict[str, object]:
    elsewhere = who.effort(who.seat.place.rules) if who.seat.place else None
    question, given = step.question, who.answer(step) or (elsewhere.answer if elsewhere else None)
    filled = given or (who.answer(lesson.step(step.start_from)) if step.start_from else None)
    text = refused_text if refused_text is not None else question.as_typed(filled) if filled else ""
    # In class, a poll is on the projector.
    sees_poll = bool(given and who.seat.lesson and who.seat.lesson.self_paced)
    return {
        "slide": figures.slide(lesson, step, results) if step.slide or sees_poll else None,
        "answering": taking_part.answering(lesson, step, who).name,
        "widget": drawing.widget(question, who.seat, text, refused_text is not None),
        "given": question.in_words(given) if given else None,
        "picture": figures.picture(question, given) if given else None,
        "figure": figures.figure_beside(lesson, step, who),
    }


@pages.get("/data.csv")
@lesson_lock
def data() -> ResponseReturnValue:
    seat = taking_part.on_page(my_seat(), request.args.get("run", type=int))
    table = class_data.for_seat(site().database, seat) or abort(404, NO_DATA)
    headers = list(map(as_text, table.columns))
    rows = (
        {as_text(name): cell for name, cell in with_text_marked(row, *row).items()}
        for row in table.rows
    )
    return csv_download(f"{table.title} data", headers, rows)


@pages.get("/answers")
def answers() -> ResponseReturnValue:
    seat, sheets = my_seat(), []
    if seat.classroom:
        with site().database.snapshot() as connection:
            runs = book.every_run(connection, seat.classroom)[::-1]
            (row,) = book.rows(connection, runs, [class_students.with_seat(connection, seat)])
        sheets = list(map(answer_sheet, runs, row.records))
    return render_template("lessons/answers.html", records=[each for each in sheets if each.lines])

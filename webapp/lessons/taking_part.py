"""What a student does in a lesson: answer, and move on in homework. No request is needed."""

import time
from dataclasses import replace
from enum import Enum, auto

from webapp.engine.game import IllegalMove
from webapp.lessons.results import Participant
from webapp.lessons.steps import Ask, Lesson, LessonStep, Show, lesson_from, lesson_of
from webapp.play import making
from webapp.storage import lesson_runs, lesson_work, seats
from webapp.storage.database import Connection, Database
from webapp.storage.lesson_state import Bookmark
from webapp.storage.seats import Seat


class TooLate(Exception):
    """The question has closed, so the answer was not stored."""


class Answering(Enum):
    """What a student may still do about the present question."""

    OPEN = auto()
    ONCE = auto()  # the class has gone back to it, so a first answer is also the last
    CLOSED = auto()


def present_lesson(connection: Connection, seat: Seat) -> tuple[Lesson, LessonStep] | None:
    """Return the lesson that a seat is in, and the step that it is on."""
    if not (seat.place and seat.lesson):
        return None
    if not (content := lesson_runs.content(connection, seat.place.run)):
        return None
    lesson = lesson_from(seat.lesson.lesson, content)
    return lesson, lesson.step(seat.place.rules.key)


def present_step(connection: Connection, seat: Seat) -> LessonStep | None:
    present = present_lesson(connection, seat)
    return present[1] if present else None


def participant(connection: Connection, seat: Seat) -> Participant:
    work = lesson_work.own(connection, seat.place.run, seat.id) if seat.place else {}
    return Participant(seat, work)


def has_moved_on(seat: Seat) -> bool:
    """In homework, whoever has seen what follows a question cannot change their answer to it."""
    return seat.bookmark.step < seat.bookmark.furthest


def answering(connection: Connection, seat: Seat) -> Answering:
    """Back must not let an answer be changed in the light of what came after it."""
    step, place = present_step(connection, seat), seat.place
    if not (isinstance(step, Ask) and place and seat.classroom) or has_moved_on(seat):
        return Answering.CLOSED
    if lesson_runs.furthest(connection, place.run) <= place.step:
        return Answering.OPEN
    run = lesson_runs.find(connection, seat.classroom.id, place.run)
    assert run, "the seat is on one of its steps"
    keys = [rules.key for rules in run.steps]
    using = keys.index(step.fixed_at) if step.fixed_at in keys else place.step
    if run.furthest <= using:  # `using` counts from 0
        return Answering.OPEN
    # Whoever has played on without an answer cannot supply one afterwards either.
    work = lesson_work.own(connection, run.id, seat.id)
    return Answering.CLOSED if step.key in work or keys[using] in work else Answering.ONCE


def step_at(connection: Connection, seat: Seat, run_id: int, number: int) -> LessonStep | None:
    """Any step of any of this seat's lessons."""
    if seat.place and (seat.place.run, seat.place.step) == (run_id, number):
        return present_step(connection, seat)
    run = lesson_runs.find(connection, seat.classroom.id, run_id) if seat.classroom else None
    if not run or not 1 <= number <= len(run.steps):
        return None
    return lesson_of(run).step(run.steps[number - 1].key)


def locked_seat(connection: Connection, seat_id: int) -> Seat:
    """Read the seat afresh. A pause stops play, but not the lesson."""
    seat = seats.lock(connection, seat_id)
    if not seat:
        raise IllegalMove("This seat no longer exists.")
    if seat.removed or seat.settings.ended:
        raise IllegalMove(str(making.why_stopped(seat)))
    return seat


def answer(database: Database, seat_id: int, run_id: int, number: int, text: str) -> None:
    """Store the answer to this step, or raise typed.Unreadable, TooLate or IllegalMove."""
    with database.writing() as connection:
        seat = locked_seat(connection, seat_id)
        step, place = present_step(connection, seat), seat.place
        is_there = place and (place.run, place.step) == (run_id, number)
        if not is_there or not isinstance(step, Ask) or has_moved_on(seat):
            raise TooLate
        if answering(connection, seat) is Answering.CLOSED:
            raise IllegalMove("The class has seen what follows, so this answer cannot change now.")
        given = step.question.read(text)
        work = lesson_work.find(connection, run_id, step.key, seat.id)
        if work.answer != given:  # a repeat changes nothing, not even the time
            now, is_right = time.time(), step.question.is_right(given)
            work = replace(work, answer=given, is_right=is_right, picked=False)
            lesson_work.save(connection, replace(work, at=work.at or now, done_at=now))


def move(database: Database, seat_id: int, run_id: int, from_step: int, by: int) -> bool:
    """Go one step on or back in homework. False if the seat is not where its page had it."""
    with database.writing() as connection:
        seat = locked_seat(connection, seat_id)
        lesson, place, to = seat.lesson, seat.place, from_step + by
        if not (lesson and place and lesson.self_paced and 1 <= to <= lesson.length):
            return False
        if (place.run, place.step) != (run_id, from_step):
            return False
        is_due = by > 0 and place.rules.kind != Show.kind
        if is_due and not lesson_work.find(connection, run_id, place.rules.key, seat.id).is_done:
            first = "Send your answer" if place.rules.kind == Ask.kind else "Finish the task"
            raise IllegalMove(f"{first} first. Then you can go on.")
        bookmark = Bookmark(to, max(to, seat.bookmark.furthest))
        seats.change(connection, seat, bookmarks={**seat.bookmarks, str(run_id): bookmark})
        return True

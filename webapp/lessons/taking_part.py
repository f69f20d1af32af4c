"""What a student does in a lesson: answer, choose their homework, and move through it."""

import time
from dataclasses import replace
from enum import Enum, auto
from functools import lru_cache

from webapp.engine.game import IllegalMove
from webapp.lessons import refilling
from webapp.lessons.results import Participant
from webapp.lessons.steps import Ask, Lesson, LessonStep, Play, lesson_from, lesson_of
from webapp.play import making
from webapp.play.loaded_die import LOADED_DIE
from webapp.storage import lesson_runs, lesson_work, seats
from webapp.storage.database import Connection, Database
from webapp.storage.lesson_state import Bookmark, CurrentLesson
from webapp.storage.lesson_work import Work
from webapp.storage.seats import Seat

JUST_FINISHED_SECONDS = 600  # for so long, the lesson page stays on homework that is finished


class TooLate(Exception):
    """The question has closed, so the answer was not stored."""


class Answering(Enum):
    """What a student may still do about the present question."""

    OPEN = auto()
    LAST = auto()  # answering finishes the homework, and may open the odds, so it is final
    UNMARKED = auto()  # the class has seen what follows, so one answer counts, for taking part only
    CLOSED = auto()
    NO_DIE = auto()  # it is about the student's own die, and they have none


REFUSALS = {
    Answering.CLOSED: "The class has seen what follows, so this answer cannot change now.",
    Answering.NO_DIE: "You have no die of your own, so this question is not for you.",
}


def on_page(seat: Seat, run_id: int | None) -> Seat:
    """Return the seat as the lesson page shows it.

    That is on its present step, unless it is looking back at homework that it has finished.
    """
    finished = [each for each in seat.groups if seat.has_finished(each)]
    if run_id in [each.run for each in finished]:
        return replace(seat, looking_at=run_id)
    if finished and not seat.lesson:
        latest = max(finished, key=lambda each: seat.bookmark_in(each).opened_at)
        if time.time() - seat.bookmark_in(latest).opened_at < JUST_FINISHED_SECONDS:
            return replace(seat, looking_at=latest.run)
    return seat


def present_lesson(connection: Connection, seat: Seat) -> tuple[Lesson, LessonStep] | None:
    """Return the lesson that a seat is in, and the step that it is on."""
    if not (seat.place and seat.lesson):
        return None
    if not (content := lesson_runs.content(connection, seat.place.run)):
        return None
    lesson = lesson_from(seat.lesson.lesson, content)
    return lesson, lesson.step(seat.place.rules.key)


def lesson_on_show(database: Database, seat: Seat) -> tuple[Lesson, LessonStep] | None:
    """Return what `present_lesson` does, for a page. It usually needs no query."""
    if not (seat.place and seat.lesson):
        return None
    key = seat.place.rules.key
    lesson = _lesson_with_step(database, seat.lesson.lesson, seat.place.run, key)
    return (lesson, lesson.step(key)) if lesson else None


@lru_cache(maxsize=256)
def _lesson_with_step(database: Database, lesson_id: str, run_id: int, _key: str) -> Lesson | None:
    """Read a run's lesson once for each step. A run can gain steps, but none of them changes."""
    with database.reading() as connection:
        content = lesson_runs.content(connection, run_id)
    return lesson_from(lesson_id, content) if content else None


def participant(connection: Connection, seat: Seat) -> Participant:
    work = lesson_work.of_student(connection, seat.place.run, seat.id) if seat.place else []
    return Participant(seat, {each.step: each for each in work if each.seat_id == seat.id}, work)


def has_moved_on(seat: Seat) -> bool:
    """Whether a student has seen what follows their present step of homework."""
    return seat.bookmark.step < seat.bookmark.furthest


def answering(lesson: Lesson, step: Ask, who: Participant) -> Answering:
    """Say whether a student may answer. No answer may change in the light of what came after it."""
    group, place = who.seat.lesson, who.seat.place
    assert group and place, "the seat is on this step"
    earlier = who.effort(place.rules)
    if has_moved_on(who.seat) or (earlier and earlier.group_id != group.group):
        return Answering.CLOSED
    dice = [
        each for each in lesson.sources(step) if isinstance(each, Play) and each.game == LOADED_DIE
    ]
    if not all(who.counts(task) for task in dice):
        return Answering.NO_DIE
    if group.self_paced:
        return Answering.LAST if place.step == group.given[-1] else Answering.OPEN
    if not _is_given_away(lesson, step, group):
        return Answering.OPEN
    # Whoever has played on without an answer cannot supply one afterwards either.
    has_played_on = _first_to_use(lesson, step).key in who.work
    return Answering.CLOSED if earlier or has_played_on else Answering.UNMARKED


def _first_to_use(lesson: Lesson, step: Ask) -> LessonStep:
    return lesson.step(step.fixed_at) if step.fixed_at else lesson.steps[lesson.number_of(step.key)]


def _is_given_away(lesson: Lesson, step: Ask, group: CurrentLesson) -> bool:
    """Whether a live group has seen a step that uses this answer, or has gone on past one."""
    if group.step == group.length:
        return False
    first = lesson.number_of(_first_to_use(lesson, step).key)
    since = group.given[group.given.index(group.step) :]
    return any(
        number == first
        or (number in since and first < number <= group.length)
        or (first < number and step.key in lesson.steps[number - 1].results_of)
        for number in group.given
    )


def may_go_on(lesson: Lesson, step: LessonStep, who: Participant) -> bool:
    """Whether a student has nothing left to do on their present step."""
    assert who.seat.place, "the seat is on this step"
    effort = who.effort(who.seat.place.rules)
    if isinstance(step, Ask) and answering(lesson, step, who) in REFUSALS:
        return True
    return not who.seat.place.rules.takes_work or bool(effort and effort.is_done)


def step_at(connection: Connection, seat: Seat, run_id: int, number: int) -> LessonStep | None:
    """Return any step of any of this seat's lessons."""
    if seat.place and (seat.place.run, seat.place.step) == (run_id, number):
        present = present_lesson(connection, seat)
        return present[1] if present else None
    run = lesson_runs.find(connection, seat.classroom.id, run_id) if seat.classroom else None
    return lesson_of(run).steps[number - 1] if run and 1 <= number <= len(run.steps) else None


def locked_seat(connection: Connection, seat_id: int, run_id: int | None = None) -> Seat:
    """Lock a seat and read it again, as it stands in this run. A pause does not stop a lesson."""
    seat = seats.lock(connection, seat_id)
    if not seat:
        raise IllegalMove("This seat no longer exists.")
    if seat.removed or seat.settings.ended:
        raise IllegalMove(str(making.why_stopped(seat)))
    return replace(seat, looking_at=run_id)


def answer(database: Database, seat_id: int, run_id: int, number: int, text: str) -> None:
    """Store the answer to this step, or raise typed.Unreadable, TooLate or IllegalMove."""
    with database.writing() as connection:
        seat = locked_seat(connection, seat_id, run_id)
        present, place = present_lesson(connection, seat), seat.place
        if not (present and place and place.step == number) or has_moved_on(seat):
            raise TooLate
        lesson, step = present
        if not isinstance(step, Ask):
            raise TooLate
        who = participant(connection, seat)
        state = answering(lesson, step, who)
        if state in REFUSALS:
            raise IllegalMove(REFUSALS[state])
        given, now = step.question.read(text), time.time()
        if who.answer(step) == given:
            return  # a repeat changes nothing, not even the time
        first = who.work.get(step.key) or Work(run_id, step.key, seat.id, now, group_id=place.group)
        is_right = None if state is Answering.UNMARKED else step.question.is_right(given)
        work = replace(first, answer=given, is_right=is_right, picked=False, done_at=now)
        lesson_work.save(connection, work)
        seats.note_step_done(connection, seat)


def open_homework(database: Database, seat_id: int, run_id: int) -> None:
    """Make this the homework that a seat is on, if it is still open."""
    with database.writing() as connection:
        seat = locked_seat(connection, seat_id, run_id)
        if seat.lesson and seat.lesson.self_paced:
            opened = seat.bookmark._replace(opened_at=time.time())
            seats.set_bookmark(connection, seat, seat.lesson.group, opened)


def move(database: Database, seat_id: int, run_id: int, from_step: int, by: int) -> bool:
    """Go a step on or back in homework. Return False if the seat is not where its page had it."""
    with database.writing() as connection:
        seat = locked_seat(connection, seat_id, run_id)
        group, present = seat.lesson, present_lesson(connection, seat)
        if not (group and present and group.self_paced and seat.bookmark.step == from_step):
            return False
        position = group.given.index(from_step) + by
        if position < 0:
            return False
        if by > 0 and not may_go_on(*present, participant(connection, seat)):
            if isinstance(present[1], Ask):
                raise IllegalMove("Send your answer first. Then you can go on.")
            raise IllegalMove("Finish the task first. Then you can go on.")
        if position >= len(group.given):  # the last step was done earlier, or on another seat
            seats.note_step_done(connection, seat)
            return False
        to = group.given[position]
        bookmark = Bookmark(to, max(to, seat.bookmark.furthest), time.time())
        seats.set_bookmark(connection, seat, group.group, bookmark)
        if to > seat.bookmark.furthest:
            refilling.refill(connection, seat, run_id, group.rules[position])
        return True

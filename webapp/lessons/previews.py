"""One step of a lesson, with a class that exists only in memory and has done what it draws on."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from random import Random

from webapp.engine.dice import FACES, Throw
from webapp.lessons import simulated
from webapp.lessons.rehearsals import STUDENTS
from webapp.lessons.results import ClassResults, Participant
from webapp.lessons.simulating import MAX_MOVES
from webapp.lessons.steps import Ask, Lesson, LessonStep, Play
from webapp.play.aliases import alias
from webapp.play.bankroll import SitDown
from webapp.play.tasks import counts_toward
from webapp.storage.classes import Classroom, ClassSettings
from webapp.storage.lesson_groups import Group
from webapp.storage.lesson_runs import LessonRun
from webapp.storage.lesson_work import Work
from webapp.storage.seats import Seat
from webapp.storage.state import State

CLASSROOM = Classroom(0, "SAMPLE", "Preview", 0, 1, STUDENTS, ClassSettings())


@dataclass(frozen=True)
class Preview:
    run: LessonRun
    group: Group
    students: tuple[Participant, ...]  # the first holds the phone, and has yet to do this step


@dataclass
class PreviewResults(ClassResults):
    students: Sequence[Participant] = field(default=())

    def name_of(self, seat_id: int) -> str | None:
        return self.students[seat_id - 1].seat.name

    def work(self, step: LessonStep) -> Mapping[int, Work]:
        return {who.seat.id: who.work[step.key] for who in self.students if step.key in who.work}


class _SeededDice:
    """Dice that throw the same on every request, so that the projector and the phone agree."""

    def __init__(self, random: Random) -> None:
        self.random = random

    def __call__(self, count: int) -> Throw:
        return self.draw(FACES, count)

    def draw(self, tickets: Sequence[int], count: int) -> Throw:
        return tuple(self.random.choices(tickets, k=count))


def preview(lesson: Lesson, key: str) -> Preview:
    *earlier, step = _leading_to(lesson, key)
    (holder,) = _on_step(lesson, step, _having_done(lesson, *earlier)[:1])
    others = _having_done(lesson, *earlier, step)[1:]
    return Preview(_run_of(lesson), _group_on(lesson, step), (holder, *others))


def _run_of(lesson: Lesson) -> LessonRun:
    rules = tuple(step.rules() for step in lesson.steps)
    return LessonRun(0, 0, lesson.id, 0, rules, lesson.content, 1, lesson.title)


def _group_on(lesson: Lesson, step: LessonStep) -> Group:
    number = lesson.number_of(step.key)
    return Group(run_id=0, class_id=0, started_at=0, opened_at=0, step=number, given=(number,))


def _on_step(
    lesson: Lesson, step: LessonStep, students: Sequence[Participant]
) -> list[Participant]:
    groups = (_group_on(lesson, step).current(_run_of(lesson)),)
    return [replace(who, seat=replace(who.seat, groups=groups)) for who in students]


@lru_cache(maxsize=32)  # both screens, and the next slide, need the same games
def _having_done(lesson: Lesson, *steps: LessonStep) -> tuple[Participant, ...]:
    if not steps:
        return tuple(_newcomer(number) for number in range(1, STUDENTS + 1))
    students = _on_step(lesson, steps[-1], _having_done(lesson, *steps[:-1]))
    return tuple(_after_doing(lesson, steps[-1], who) for who in students)


def _newcomer(number: int) -> Participant:
    state = SitDown(CLASSROOM.settings.bankroll).take(State(), _SeededDice(Random())).state
    return Participant(
        Seat(number, number, alias(0, number), "", False, 0, 0, state, CLASSROOM), {}
    )


def _leading_to(lesson: Lesson, key: str) -> list[LessonStep]:
    """List a step after all that it draws on, however indirectly."""
    needed = {key}
    for step in reversed(lesson.steps):
        if step.key in needed:
            needed.update(step.results_of)
            if isinstance(step, Ask) and step.start_from:
                needed.add(step.start_from)
    return [step for step in lesson.steps if step.key in needed]


def _after_doing(lesson: Lesson, step: LessonStep, who: Participant) -> Participant:
    random, work = Random(f"{step.key} {who.seat.id}"), Work(0, step.key, who.seat.id)
    if isinstance(step, Ask):
        answer = step.question.read(simulated.answer(lesson, step, who, random))
        work = replace(work, answer=answer, is_right=step.question.is_right(answer), done_at=0)
        return _with_work(who, who.seat, replace(work, picked=who.seat.id <= 2))
    if isinstance(step, Play):
        rules, dice = step.rules(), _SeededDice(random)
        for version in range(1, MAX_MOVES):
            move = simulated.move(lesson, step, who, random).for_seat(who.seat)
            made = move.take(who.seat.state, dice)
            work = work.after_move(rules, version, 0, counts_toward(rules, move.name, made))
            who = _with_work(who, replace(who.seat, state=made.state), work)
            if work.is_done:
                break
    return who


def _with_work(who: Participant, seat: Seat, work: Work) -> Participant:
    all_work = {**who.work, work.step: work}
    return Participant(seat, all_work, list(all_work.values()))

"""What a group has been shown of a lesson's results, as one nameless row for each student."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from typing import NamedTuple

from webapp.engine.dice import FACES
from webapp.engine.game import Result
from webapp.engine.loaded_die import chi_square
from webapp.lessons.figures.standings import standings
from webapp.lessons.questions import StrategyQuestion
from webapp.lessons.results import ClassResults, Participant, same_for_everyone
from webapp.lessons.steps import Ask, Lesson, LessonStep, Play, Show, lesson_of
from webapp.play.loaded_die import LOADED_DIE, die_dealt, face_counts
from webapp.storage import class_students, lesson_groups, lesson_runs, lesson_work
from webapp.storage.database import Database
from webapp.storage.lesson_groups import Group
from webapp.storage.lesson_state import Bookmark
from webapp.storage.seats import Seat
from webapp.storage.totals import CRAPS, CRAPS_GAINED, CRAPS_WAGERED, Totals

Cells = dict[str, object]

# These columns would give a later slide away, so each waits for a slide that shows it.
SHOWING_THE_DIE = {"die-truth-by-eye", "die-truth-by-test", "die-power-curve"}
SHOWING_THE_SCORE = {"strategy-deals", "strategy-luck-and-skill"}
SHOWING_THE_EXPECTED = {"strategy-luck-and-skill", "strategy-before-and-after"}


class ShownStep(NamedTuple):
    step: LessonStep
    slides: frozenset[str]  # the named slides that have shown its results


class ClassData(NamedTuple):
    title: str
    columns: list[str]
    rows: list[Cells]


def for_seat(database: Database, seat: Seat) -> ClassData | None:
    """Return the data of the lesson that a seat is in, or else of the last that it worked on."""
    if not (classroom := seat.classroom):
        return None
    with database.snapshot() as connection:
        work = sorted(lesson_work.of_seat(connection, seat.id), key=lambda each: each.at)
        group_id = seat.lesson.group if seat.lesson else work[-1].group_id if work else 0
        group = lesson_groups.find(connection, classroom.id, group_id)
        run = lesson_runs.find(connection, classroom.id, group.run_id) if group else None
    if not (group and run):
        return None
    lesson = lesson_of(run)
    viewer = Participant(seat, {each.step: each for each in work if each.run_id == run.id})
    results = ClassResults(database, classroom, run.id, viewer, None if group.pooled else group.id)
    return _table(results, lesson.title, _shown(lesson, group, seat))


def _shown(lesson: Lesson, group: Group, seat: Seat) -> tuple[ShownStep, ...]:
    """List the steps whose results a student has seen, without any that is being asked."""
    if group.self_paced:
        here, furthest, _ = Bookmark(*seat.bookmarks.get(str(group.id), group.given[:1] * 2))
        reached = [number for number in group.given if number <= furthest]
        being_asked = {here} if here == furthest else set()
    else:
        reached = list(group.given)
        being_asked = {group.step, group.return_to or 0} if group.is_open else set()
    if seat.classroom and (live := seat.classroom.lesson) and live.run == group.run_id:
        being_asked.add(live.step)

    slides: defaultdict[LessonStep, set[str]] = defaultdict(set)
    for step in (lesson.steps[number - 1] for number in reached):
        for source in _plotted_by(lesson, step, group.self_paced):
            slides[source].add(step.slide or "")
    return tuple(
        ShownStep(step, frozenset(slides[step]))
        for number, step in enumerate(lesson.steps, start=1)
        if step in slides and not (isinstance(step, Ask) and number in being_asked)
    )


def _plotted_by(lesson: Lesson, step: LessonStep, is_self_paced: bool) -> list[LessonStep]:
    if isinstance(step, Ask):
        return [step] if step.is_poll else lesson.sources(step) if step.slide else []
    if isinstance(step, Play) and is_self_paced:  # only a projector shows a task's slide
        return []
    return lesson.sources(step) if isinstance(step, Show) or step.slide else [step]


@same_for_everyone
def _table(results: ClassResults, title: str, shown: tuple[ShownStep, ...]) -> ClassData:
    with results.database.snapshot() as connection:
        students = class_students.every(connection, results.classroom)
    student_of = {seat.id: at for at, each in enumerate(students) for seat in each.seats}
    by_student: defaultdict[int, Cells] = defaultdict(dict)
    on_paper: list[Cells] = []
    columns: dict[str, None] = {"lesson": None}
    for step, slides in shown:
        work, cells_by_seat = results.work(step), _cells(results, step, slides)
        # Of a student's seats, one that finished comes last, and so is the one that stays.
        for seat in sorted(cells_by_seat, key=lambda seat: work[seat].is_done):
            cells = _named(step, cells_by_seat[seat])
            by_student[student_of.get(seat, -seat)].update(cells)
            columns |= dict.fromkeys(cells)
        for answer in results.on_paper(step):
            assert isinstance(step, Ask), "only a tally is taken on paper"
            on_paper.append(_named(step, step.question.columns(answer)))
            columns |= dict.fromkeys(on_paper[-1])
    rows = [{"lesson": title, **row} for row in (*by_student.values(), *on_paper) if row]
    # An order that follows from the values alone says nothing about seats, or who was first.
    rows.sort(key=lambda row: [str(row.get(name, "")) for name in columns])
    return ClassData(title, list(columns), rows)


def _named(step: LessonStep, cells: Cells) -> Cells:
    key = "lesson_step" if step.key == "lesson" else step.key.replace(" ", "-")
    return {f"{key}_{name}" if name else key: value for name, value in cells.items()}


def _cells(results: ClassResults, step: LessonStep, slides: Collection[str]) -> Mapping[int, Cells]:
    """Return the cells of each seat that has something to show for a step."""
    if isinstance(step, Play):
        counts = {seat: work.counts for seat, work in results.work(step).items()}
        begun = {seat: each for seat, each in counts.items() if step.rules().progress(each)}
        return {seat: _task_cells(step, each, slides) for seat, each in begun.items()}
    if not isinstance(step, Ask):
        return {}
    if not isinstance(step.question, StrategyQuestion):
        return {seat: step.question.columns(it) for seat, it in results.answers(step).items()}
    contest = standings(results, step)
    cells: dict[int, Cells] = {seat: {} for seat in contest.entries}
    for seat, own in cells.items():
        if not SHOWING_THE_SCORE.isdisjoint(slides):
            own["score"] = contest.on_the_deals.scores[seat]
        if not SHOWING_THE_EXPECTED.isdisjoint(slides):
            own["expected"] = round(contest.by_value.rounded[seat], 2)
    return cells


def _task_cells(task: Play, counts: Totals, slides: Collection[str]) -> Cells:
    if task.game == LOADED_DIE:
        faces, die = face_counts(counts), die_dealt(counts)
        cells: Cells = {"throws": sum(faces)}
        cells |= {f"face_{face}": count for face, count in zip(FACES, faces, strict=True)}
        if die and not SHOWING_THE_DIE.isdisjoint(slides):
            cells |= {"chi_square": round(float(chi_square(faces)), 2), "die": die.name}
        return cells
    wins, ties, losses = (counts.results(task.game, result) for result in Result)
    cells = {"games": wins + ties + losses, "wins": wins, "losses": losses}
    if task.game == CRAPS:
        return cells | {"wagered": counts[CRAPS_WAGERED], "gained": counts[CRAPS_GAINED]}
    return cells | {"ties": ties}

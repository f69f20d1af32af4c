"""A class that takes a lesson with no request."""

from random import Random

from webapp.gradebook import answers, book, make_ups
from webapp.lessons import assigning, figures, files, pacing, picking, simulating, taking_part
from webapp.lessons.audiences import Audience
from webapp.lessons.results import ClassResults
from webapp.lessons.steps import lesson_of
from webapp.play import making
from webapp.play.craps import PlaceWager, Roll
from webapp.play.seating import sit_by_card, sit_down
from webapp.rosters import editing
from webapp.storage import class_students, classes, lesson_groups, lesson_runs, roster_lines, seats
from webapp.storage.classes import ClassSettings
from webapp.storage.roster_lines import StudentDetails


def read(text, lesson_id="own"):
    return files.read(text.encode(), lesson_id)


def with_steps(*steps):
    """Write a lesson's file around these steps. Semicolons stand for line breaks."""
    return 'title = "Doubles"\n' + "".join(
        "[[steps]]\n" + step.replace("; ", "\n") + "\n" for step in steps
    )


# Four steps carry credit, so each is worth 2.5 of the 10 points.
FOUR_STEPS = read(
    with_steps(
        'key = "hello"; show = "Hello"',
        'key = "guess"; ask = "How many?"; range = [0, 36]; right = 6',
        'key = "guesses"; show = "What we thought"; results_of = "guess"',
        'key = "try"; play = "craps"; games = 4',
        'key = "tries"; show = "How we did"; results_of = "try"',
        'key = "vote"; ask = "Fair?"; choices = ["Yes", "No"]; right = "No"',
        'key = "why"; ask = "Why?"',
        'key = "bye"; show = "Goodbye"',
    )
)


class Room:
    """It is a new class, unless `code` names one that exists."""

    def __init__(self, database, code=None):
        self.database, self.code, self.seat_ids = database, code, {}
        if not code:
            with database.writing() as connection:
                self.code = classes.create(connection, "Period 1", ClassSettings()).code

    @property
    def classroom(self):
        with self.database.reading() as connection:
            return classes.find(connection, self.code)

    @property
    def runs(self):
        class_id = self.classroom.id
        with self.database.reading() as connection:
            return lesson_runs.of_class(connection, class_id)

    @property
    def lesson(self):
        """The lesson that the latest run stored."""
        return lesson_of(self.runs[-1])

    @property
    def groups(self):
        class_id = self.classroom.id
        with self.database.reading() as connection:
            return lesson_groups.of_class(connection, class_id)

    def students(self):
        classroom = self.classroom
        with self.database.reading() as connection:
            return {each.name: each for each in class_students.every(connection, classroom)}

    def named(self, *names):
        return frozenset(self.students()[name].reference for name in names)

    def enrol(self, **names_by_section):
        """Put students on the roster: enrol(A="Ann Al", B="Bo")."""
        cards = {
            roster_lines.new_card_code(): StudentDetails(name, None, frozenset([section]), {})
            for section, names in names_by_section.items()
            for name in names.split()
        }
        classroom = self.classroom
        with self.database.writing() as connection:
            roster_lines.add(connection, classroom, cards)
        return self

    def move_to_section(self, name, *sections):
        line, classroom = self.students()[name].line, self.classroom
        with self.database.writing() as connection:
            editing.correct_details(
                connection, classroom, line, StudentDetails(name, None, frozenset(sections), {})
            )
        return self

    def seat(self, name):
        """Return the id of a student's seat. Those on the roster use their card."""
        if name not in self.seat_ids:
            student, browser = self.students().get(name), f"browser-{name}"
            if student and student.line:
                seat = sit_by_card(self.database, browser, student.line.card_code, ())
            else:
                seat = sit_down(self.database, browser, name, self.code)
            self.seat_ids[name] = seat.id
        return self.seat_ids[name]

    def read_seat(self, name):
        seat_id = self.seat(name)
        with self.database.reading() as connection:
            return seats.by_id(connection, seat_id)

    def match(self, name, seat_name):
        line, seat, classroom = (
            self.students()[name].line,
            self.read_seat(seat_name),
            self.classroom,
        )
        with self.database.writing() as connection:
            editing.match(connection, classroom, [(line, seat)])
        return self

    def start(self, lesson, *sections, **options):
        assigning.start(self.database, self.code, lesson, Audience(sections), **options)
        return self

    def set_homework(self, lesson, *sections, **options):
        assigning.set_homework(self.database, self.code, lesson, Audience(sections), **options)
        return self

    def make_up(self, *names, due_at=None):
        chosen = self.named(*names)
        students = make_ups.set_for(self.database, self.code, self.runs[-1].id, chosen, due_at)
        return [each.name for each in students]

    def next(self, by=1):
        now = self.classroom.lesson
        assert pacing.move(self.database, self.code, now.group, now.step, by)
        return self

    def go_to(self, key):
        now = self.classroom.lesson
        lesson = lesson_of(next(run for run in self.runs if run.id == now.run))
        assert pacing.go_to(self.database, self.code, now.group, lesson.number_of(key))
        return self

    def end(self, group=None):
        group_id = group.id if group else self.classroom.lesson.group
        assert pacing.end(self.database, self.code, group_id)
        return self

    def step_of(self, name):
        place = self.read_seat(name).place
        return place and place.rules.key

    def answer(self, **by_name):
        for name, text in by_name.items():
            place = self.read_seat(name).place
            taking_part.answer(self.database, self.seat(name), place.run, place.step, text)
        return self

    def go_on(self, *names):
        """Press Next in homework."""
        for name in names:
            place = self.read_seat(name).place
            taking_part.move(self.database, self.seat(name), place.run, place.step, 1)
        return self

    def make(self, name, move):
        seat = self.read_seat(name)
        with self.database.writing() as connection:
            making.make_as_player(connection, seat, move)
        return self

    def play(self, **games_by_name):
        for name, games in games_by_name.items():
            for _ in range(games):
                self.make(name, PlaceWager(1)).make(name, Roll(to_the_end=True))
        return self

    def pick(self, key, name, text):
        seen = picking.fingerprint(text)
        picking.pick(self.database, self.code, self.runs[-1].id, key, self.seat(name), seen, True)
        return self

    def simulate(self, *names):
        for name in names:
            simulating.simulate(self.database, self.seat(name), Random(name))
        return self

    def slide(self, key, seen_by=None):
        """Work out a slide of the latest run, for the projector or for one student's phone."""
        viewer, lesson = None, self.lesson
        if seen_by:
            seat_id = self.seat(seen_by)
            with self.database.reading() as connection:
                viewer = taking_part.participant(connection, seats.by_id(connection, seat_id))
        group = self.groups[-1]
        only = None if group.pooled else group.id
        results = ClassResults(self.database, self.classroom, self.runs[-1].id, viewer, only)
        return figures.slide(lesson, lesson.step(key), results)

    def answer_rows(self):
        return list(answers.rows(self.database, self.classroom))

    def marks(self):
        classroom = self.classroom
        with self.database.reading() as connection:
            students = class_students.every(connection, classroom)
            rows = book.rows(connection, book.columns(connection, classroom), students)
        return {row.student.name: row.marks for row in rows}

    def scores(self):
        """Return each student's score in each run, in hundredths of a point."""
        return {name: [mark.score for mark in marks] for name, marks in self.marks().items()}

    def statuses(self):
        """Return each student's status in the latest run."""
        return {name: marks[-1].status for name, marks in self.marks().items()}

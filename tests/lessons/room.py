"""A class that takes a lesson with no request."""

from random import Random

from webapp.gradebook import book
from webapp.lessons import answers, figures, files, pacing, simulating, taking_part
from webapp.lessons.results import ClassResults
from webapp.lessons.steps import lesson_of
from webapp.play.seating import sit_down
from webapp.storage import class_students, classes, lesson_runs, seats
from webapp.storage.classes import ClassSettings


def read(text, lesson_id="own"):
    return files.read(text.encode(), lesson_id)


def with_steps(*steps):
    """Write a lesson's file around these steps. Semicolons stand for line breaks."""
    return 'title = "Doubles"\n' + "".join(
        "[[steps]]\n" + step.replace("; ", "\n") + "\n" for step in steps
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

    def seat(self, name):
        if name not in self.seat_ids:
            self.seat_ids[name] = sit_down(self.database, f"browser-{name}", name, self.code).id
        return self.seat_ids[name]

    def start(self, lesson):
        assert pacing.start(self.database, self.code, lesson)
        return self

    def next(self):
        now = self.classroom.lesson
        assert pacing.move(self.database, self.code, now.run, now.step, 1)
        return self

    def end(self):
        assert pacing.end(self.database, self.code, self.classroom.lesson.run)
        return self

    def answer(self, **by_name):
        now = self.classroom.lesson
        for name, text in by_name.items():
            taking_part.answer(self.database, self.seat(name), now.run, now.step, text)
        return self

    def pick(self, key, name, text):
        seen = pacing.fingerprint(text)
        pacing.pick(self.database, self.code, self.runs[-1].id, key, self.seat(name), seen, True)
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
        results = ClassResults(self.database, self.classroom, self.runs[-1].id, viewer)
        return figures.slide(lesson, lesson.step(key), results)

    def answer_rows(self):
        return list(answers.rows(self.database, self.classroom))

    def scores(self):
        """Return each student's score in each run, in hundredths of a point."""
        classroom = self.classroom
        with self.database.reading() as connection:
            students = class_students.every(connection, classroom)
            rows = book.rows(connection, book.columns(connection, classroom), students)
        return {row.student.name: [mark.score for mark in row.marks] for row in rows}

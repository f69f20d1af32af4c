"""What holds of every score, through seeded histories of a class's week."""

import csv
import io
from contextlib import suppress
from random import Random

import pytest

from tests.lessons.room import FOUR_STEPS, Room
from webapp.engine.game import IllegalMove
from webapp.gradebook import book, grid, make_ups
from webapp.lessons import pacing
from webapp.lessons.taking_part import TooLate
from webapp.play.audit import audit
from webapp.storage import class_students

EVENTS = 70
ANSWERS = {"guess": ("6", "7"), "vote": ("Yes", "No"), "why": ("Luck",)}


class History:
    def __init__(self, room, seed):
        self.room, self.random, self.count = room, Random(seed), 0
        self.on_roster, self.by_name, self.matched = [], [], []
        for _ in range(3):
            self.import_one(), self.join()

    def anyone(self):
        return self.random.choice(self.on_roster + self.by_name + self.matched)

    def new_name(self):
        self.count += 1
        return f"S{self.count}"

    def import_one(self):
        before, name = self.room.scores(), self.new_name()
        self.room.enrol(**{self.random.choice("AB"): name})
        self.on_roster.append(name)
        after = self.room.scores()
        assert set(after.pop(name)) <= {None}
        assert after == before

    def join(self):
        self.by_name.append(self.new_name())
        self.room.seat(self.by_name[-1])

    def change_section(self):
        before, name = self.room.scores(), self.random.choice(self.on_roster)
        self.room.move_to_section(name, self.random.choice("AB"))
        self.assert_none_lower(self.room.scores()[name], before[name])

    def match(self):
        if self.by_name:
            line, seat = self.random.choice(self.on_roster), self.by_name.pop()
            before = self.room.scores()
            after = self.room.match(line, seat).scores()
            self.matched.append(seat)
            self.assert_none_lower(after.pop(line), before.pop(line), before.pop(seat))
            assert after == before

    def assert_none_lower(self, now, *earlier):
        for scores in earlier:
            for new, old in zip(now, scores, strict=True):
                assert old is None or new >= old

    def teach(self):
        room, sections = self.room, self.random.choice([(), (), ("A",), ("B",)])
        if not room.classroom.lesson:
            begin = room.start if self.random.random() < 0.75 else room.set_homework
            begin(FOUR_STEPS, *sections)
        if room.classroom.lesson:
            room.go_to(self.random.choice(["guess", "try", "try", "vote", "why", "bye"]))

    def end_or_resume(self):
        if groups := self.room.groups:
            group = self.random.choice(groups[-2:])
            change = pacing.end if group.is_open else pacing.resume
            change(self.room.database, self.room.code, group.id)

    def make_up(self):
        if self.room.runs:
            before = self.room.scores()
            self.room.make_up(*self.random.sample(self.on_roster, self.random.randint(0, 1)))
            for name, scores in self.room.scores().items():
                self.assert_none_lower(scores, before[name])

    def work(self):
        for name in {self.anyone(): None for _ in range(4)}:
            key = self.room.step_of(name)
            with suppress(IllegalMove, TooLate):
                if key == "try":
                    self.room.play(**{name: self.random.randint(1, 4)})
                elif key in ANSWERS:
                    self.room.answer(**{name: self.random.choice(ANSWERS[key])})
                if self.room.step_of(name):
                    self.room.go_on(name)

    def run(self):
        events = [self.work] * 6 + [self.teach] * 4 + [self.end_or_resume] * 2 + [self.match] * 2
        events += [self.join, self.import_one, self.change_section, self.make_up]
        for _ in range(EVENTS):
            with suppress(IllegalMove):
                self.random.choice(events)()


@pytest.mark.parametrize("seed", range(8))
def test_no_match_import_or_make_up_lowers_a_score_and_every_reader_agrees(teacher, database, seed):
    room = Room(database, teacher.code)
    History(room, seed).run()
    marks, classroom = room.marks(), room.classroom
    assert any(mark.score for own in marks.values() for mark in own)
    assert all(0 <= (mark.score or 0) <= 1000 for own in marks.values() for mark in own)

    with database.snapshot() as connection:
        everyone = class_students.every(connection, classroom)
        for at, column in enumerate(book.columns(connection, classroom)):
            records = book.records_in(connection, column.run, everyone)
            assert list(map(column.mark, records)) == [own[at] for own in marks.values()]
            absent = [name for name, own in marks.items() if own[at].status == "absent"]
            assert [each.name for each in make_ups.absent(connection, column, everyone)] == absent
            shown = grid.read(connection, column, list(column.groups.values()), everyone, False)
            scored = {name for name, own in marks.items() if own[at].score is not None}
            assert scored <= {student.name for student, _ in shown.students}

    data = teacher.client.get(f"/teach/{teacher.code}/gradebook.csv", buffered=True).data
    for row in list(csv.reader(io.StringIO(data.decode("utf-8-sig"))))[1:]:
        scores = [mark.score for mark in marks[row[0]]]
        assert [round(100 * float(cell)) if cell else None for cell in row[8::2]] == scores
        assert round(100 * float(row[6] or 0)) == sum(filter(None, scores))
    assert audit(database).problems == []

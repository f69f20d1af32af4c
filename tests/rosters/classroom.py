"""What teachers and students do with a roster, for the tests of its rules."""

from dataclasses import replace
from itertools import count

from webapp.play import seating
from webapp.rosters import editing, importing
from webapp.rosters.reading import read
from webapp.storage import class_students, classes, roster_lines, seats
from webapp.storage.roster_lines import RosterLine


def line(number, name, school_id=None, section="", seat_id=None, **identifiers):
    """A roster line that is in no database."""
    sections = frozenset(filter(None, [section]))
    place = {"id": number, "class_id": 1, "seat_id": seat_id, "card_code": ""}
    return RosterLine(name, school_id, sections, identifiers, **place)


class RosteredClass:
    def __init__(self, database):
        self.database, self.browsers = database, map(str, count())
        with database.writing() as connection:
            self.code = classes.create(connection, "Period 1", classes.ClassSettings()).code

    def do(self, rule, *arguments):
        """Call a function that takes a connection and the class, which is locked for it."""
        with self.database.writing() as connection:
            return rule(connection, classes.find(connection, self.code, lock=True), *arguments)

    def call(self, rule, *arguments):
        """Call a function that takes a connection, but no class."""
        return self.do(lambda connection, _: rule(connection, *arguments))

    def add(self, text, **answers):
        students = read(text.encode()).students
        shown = importing.fingerprint(self.do(roster_lines.every), students)
        answers = importing.Answers(**answers)
        assert importing.carry_out(self.database, self.code, students, answers, shown)

    def line(self, name):
        (found,) = [each for each in self.do(roster_lines.every) if each.name == name]
        return found

    def correct(self, called, **changes):
        line = self.line(called)
        self.do(editing.correct_details, line, replace(line.details, **changes))

    def seat(self, number):
        return self.do(seats.by_number, number)

    def join(self, name):
        return seating.sit_down(self.database, next(self.browsers), name, self.code)

    def scan_card(self, name):
        card = self.line(name).card_code
        return seating.sit_by_card(self.database, next(self.browsers), card, ())

    def seat_numbers(self):
        """Those of each student on the roster, by name."""
        students = [each for each in self.do(class_students.every) if each.line]
        return {each.name: [seat.number for seat in each.seats] for each in students}

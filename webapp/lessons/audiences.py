"""Who takes a lesson: everyone, some sections, or named students."""

from collections.abc import Sequence
from dataclasses import dataclass

from webapp.engine.game import IllegalMove
from webapp.storage import class_students, lesson_members
from webapp.storage.class_students import Student
from webapp.storage.classes import Classroom
from webapp.storage.database import Connection
from webapp.storage.lesson_groups import Group
from webapp.text import listed, natural_order


@dataclass(frozen=True)
class Audience:
    """What a teacher chose. With nothing chosen it is everyone."""

    sections: tuple[str, ...] = ()
    students: frozenset[str] = frozenset()  # each one's Student.reference

    @property
    def is_everyone(self) -> bool:
        return not (self.sections or self.students)

    def among(self, everyone: Sequence[Student]) -> list[Student]:
        """Return the students whom this means, or raise IllegalMove."""
        if self.sections and self.students:
            raise IllegalMove("Choose either sections or students, and not both.")
        if not {name for each in everyone for name in each.sections}.issuperset(self.sections):
            raise IllegalMove("This class has no section of that name. Choose again.")
        if self.students:
            return named(everyone, self.students)
        return [each for each in everyone if self.is_everyone or each.sections & {*self.sections}]


EVERYONE = Audience()


def named(everyone: Sequence[Student], references: frozenset[str]) -> list[Student]:
    """Return the students whom a form named, or raise IllegalMove if there are none."""
    if not (found := [each for each in everyone if each.is_called(references)]):
        raise IllegalMove("Tick at least one student first.")
    return found


def students_of(connection: Connection, classroom: Classroom, group: Group) -> list[Student]:
    """List a group's members, and whoever it takes in while it is open."""
    everyone = class_students.every(connection, classroom)
    if group.is_open and group.for_everyone:
        return everyone
    members = lesson_members.in_group(connection, group.id, everyone)
    return [
        student
        for student, own in zip(everyone, members, strict=True)
        if any(member.was_set for member in own)
        or (group.is_open and group.takes_in(student.sections))
    ]


def record_latecomers(connection: Connection, classroom: Classroom, group: Group) -> None:
    """Make members of those who came into a live group after it began.

    Homework has no such record, so whoever arrives after it is set has a score only if they begin.
    """
    if group.is_live:
        lesson_members.add(connection, group.id, students_of(connection, classroom, group))


def label(group: Group) -> str:
    """Say whom a group is for, as a heading."""
    if group.makes_up:
        return "Make-up"
    if group.for_everyone:
        return "Everyone"
    return listed(sorted(group.sections, key=natural_order)) or "Chosen students"

"""Keeping a roster's lines and their seats in step. The caller has locked the class."""

from collections import defaultdict
from collections.abc import Sequence

from webapp.play.aliases import alias
from webapp.play.seating import seat_name
from webapp.storage import class_students, gradebook_edits, roster_lines, seat_admin, seats
from webapp.storage.classes import Classroom
from webapp.storage.database import Connection
from webapp.storage.roster_lines import RosterLine, StudentDetails
from webapp.storage.seats import Seat

ERASED_NAME = "Anonymous"


def seats_of(connection: Connection, line: RosterLine) -> list[Seat]:
    """Return the student's seats, the card's seat first."""
    ids = roster_lines.seat_ids_of(connection, line)
    return [seat for each in ids if (seat := seats.by_id(connection, each))]


def update(
    connection: Connection,
    classroom: Classroom,
    changes: Sequence[tuple[RosterLine, StudentDetails]],
) -> None:
    """A seat that went by its line's name follows it. An alias or a nickname stays."""
    _keep_excuses(connection, classroom, changes)
    roster_lines.update(connection, changes)
    names, new_names = seat_admin.names(connection, classroom), {}
    seat_ids = roster_lines.seat_ids(connection, classroom)
    for line, details in changes:
        for seat_id in seat_ids.get(line.id, ()):
            if details.name != line.name and names[seat_id][1] == seat_name(line.name):
                new_names[seat_id] = seat_name(details.name)
    seat_admin.rename(connection, new_names)


def _keep_excuses(
    connection: Connection,
    classroom: Classroom,
    changes: Sequence[tuple[RosterLine, StudentDetails]],
) -> None:
    """Whoever was excused with their section stays excused when they move, or it is renamed."""
    excusing, losing = gradebook_edits.points(connection, classroom), defaultdict(list)
    for line, details in changes:
        for run_id, points in excusing.items():
            excused = points.excused_sections
            if line.section in excused and details.section not in excused:
                losing[line.id].append(run_id)
    if not losing:
        return
    everyone = class_students.every(connection, classroom)
    movers = {each.line.id: each for each in everyone if each.line and each.line.id in losing}
    students = list(movers.values())
    efforts = class_students.efforts(connection, students)
    scores = gradebook_edits.overrides(connection, students)
    for line_id, took_part, overridden in zip(movers, efforts, scores, strict=True):
        for run_id in set(losing[line_id]) - set(took_part) - set(overridden):
            gradebook_edits.set_override(
                connection, run_id, movers[line_id], gradebook_edits.EXCUSED
            )


def match(
    connection: Connection, classroom: Classroom, pairs: Sequence[tuple[RosterLine, Seat]]
) -> None:
    """A seat keeps its typed name, so that a wrong match can be undone, unless aliases are on."""
    for line, seat in pairs:
        roster_lines.add_seat(connection, line, seat.id)
    if classroom.settings.aliases:
        aliases = {seat.id: alias(classroom.id, seat.number or 0) for _, seat in pairs}
        seat_admin.rename(connection, aliases)


def unmatch(connection: Connection, classroom: Classroom, line: RosterLine, seat: Seat) -> None:
    """The seat gives up the student's name, which erasing them could no longer reach."""
    roster_lines.drop_seat(connection, line, seat.id)
    if seat.name == seat_name(line.name):
        seat_admin.rename(connection, {seat.id: alias(classroom.id, seat.number or 0)})


def follow_aliases(connection: Connection, before: Classroom, after: Classroom) -> None:
    """When aliases go on, the roster's seats take theirs. When they go off, the names return."""
    if before.settings.aliases == after.settings.aliases:
        return
    names, new_names = seat_admin.names(connection, after), {}
    seat_ids = roster_lines.seat_ids(connection, after)
    for line in roster_lines.every(connection, after):
        for seat_id in seat_ids.get(line.id, ()):
            number, name = names[seat_id]
            if after.settings.aliases:
                new_names[seat_id] = alias(after.id, number)
            elif name == alias(after.id, number):
                new_names[seat_id] = seat_name(line.name)
    seat_admin.rename(connection, new_names)


def _in_lock_order(connection: Connection, line: RosterLine) -> list[Seat]:
    return sorted(seats_of(connection, line), key=lambda seat: seat.id)


def replace_card(connection: Connection, line: RosterLine) -> None:
    """Whoever found the old card could have read a seat's recovery code, so those change too."""
    roster_lines.replace_card(connection, line)
    for seat in _in_lock_order(connection, line):
        seat_admin.reset(connection, seat)


def erase_line(connection: Connection, line: RosterLine) -> None:
    for seat in _in_lock_order(connection, line):
        erase_seat(connection, seat)
    roster_lines.delete(connection, [line])


def erase_seat(connection: Connection, seat: Seat) -> None:
    """Leave the games, and nothing that says whose they are: no name, code or browser."""
    seat_admin.reset(connection, seat)  # first, as it takes the stronger lock
    seats.change(connection, seat, name=ERASED_NAME, removed=True)

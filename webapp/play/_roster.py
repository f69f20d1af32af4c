"""Keeping a roster's lines and their seats in step. The caller has locked the class."""

from collections.abc import Sequence

from webapp.play.aliases import alias
from webapp.play.seating import _short_name
from webapp.storage import _roster_lines, _seat_admin, seats
from webapp.storage._roster_lines import Details, Line
from webapp.storage.classes import Classroom
from webapp.storage.database import Connection
from webapp.storage.seats import Seat

ERASED_NAME = "Anonymous"


def update(
    connection: Connection, classroom: Classroom, changes: Sequence[tuple[Line, Details]]
) -> None:
    """A seat that went by its line's name follows it. An alias or a nickname stays."""
    _roster_lines.update(connection, changes)
    names, new_names = _seat_admin.names(connection, classroom), {}
    for line, details in changes:
        is_renamed = details.name != line.name
        if line.seat_id and is_renamed and names[line.seat_id][1] == _short_name(line.name):
            new_names[line.seat_id] = _short_name(details.name)
    _seat_admin.rename(connection, new_names)


def match(connection: Connection, classroom: Classroom, pairs: Sequence[tuple[Line, Seat]]) -> None:
    """A seat keeps its typed name, so that a wrong match can be undone, unless aliases are on."""
    for line, seat in pairs:
        _roster_lines.set_seat(connection, line, seat.id)
    if classroom.settings.aliases:
        aliases = {seat.id: alias(classroom.id, seat.number or 0) for _, seat in pairs}
        _seat_admin.rename(connection, aliases)


def follow_aliases(connection: Connection, before: Classroom, after: Classroom) -> None:
    """When aliases go on, the roster's seats take theirs. When they go off, the names return."""
    if before.settings.aliases == after.settings.aliases:
        return
    names, new_names = _seat_admin.names(connection, after), {}
    for line in _roster_lines.every(connection, after):
        if line.seat_id:
            number, name = names[line.seat_id]
            if after.settings.aliases:
                new_names[line.seat_id] = alias(after.id, number)
            elif name == alias(after.id, number):
                new_names[line.seat_id] = _short_name(line.name)
    _seat_admin.rename(connection, new_names)


def replace_card(connection: Connection, line: Line) -> None:
    """Whoever found the old card could have read the seat's recovery code, so that changes too."""
    _roster_lines.replace_card(connection, line)
    if line.seat_id and (seat := seats.by_id(connection, line.seat_id)):
        _seat_admin.reset(connection, seat)


def erase(connection: Connection, line: Line | None, seat_id: int | None) -> None:
    """Leave the games, and nothing that says whose they are: no name, card, code or browser."""
    if line:
        _roster_lines.delete(connection, [line])
    if seat_id and (seat := seats.by_id(connection, seat_id)):
        seats.change(connection, seat, name=ERASED_NAME, removed=True)
        _seat_admin.reset(connection, seat)

"""Keeping a roster's lines and their seats in step. The caller has locked the class."""

from collections.abc import Sequence
from dataclasses import replace

from webapp.engine.game import IllegalMove
from webapp.play.aliases import alias
from webapp.play.seating import MAX_SEATS, seat_name
from webapp.rosters import comparing
from webapp.storage import card_uses, classes, roster_lines, seat_admin, seats
from webapp.storage.classes import Classroom
from webapp.storage.database import Connection
from webapp.storage.roster_lines import Identifier, RosterLine, StudentDetails
from webapp.storage.seats import Seat

ERASED_NAME = "Anonymous"


class IdTaken(ValueError):
    """Another student on the roster has this ID, address or login. The message says who."""

    def __init__(self, kind: str, owner: RosterLine) -> None:
        what = (
            "address" if kind == Identifier.EMAIL else "login" if kind in comparing.LOGINS else "ID"
        )
        super().__init__(f"{owner.name} already has that {what}.")
        self.kind = kind


def seats_of(connection: Connection, line: RosterLine) -> list[Seat]:
    """Return the student's seats, the card's seat first."""
    ids = roster_lines.seat_ids_of(connection, line)
    return [seat for each in ids if (seat := seats.by_id(connection, each))]


def update(
    connection: Connection,
    classroom: Classroom,
    changes: Sequence[tuple[RosterLine, StudentDetails]],
) -> None:
    """Store new details, and have the lines' seats follow them.

    A seat that had its line's name is renamed, but an alias or a nickname stays. Whoever leaves the
    class has their seats removed, and whoever comes back has them restored.
    """
    roster_lines.update(connection, changes)
    names, new_names = seat_admin.names(connection, classroom), {}
    seat_ids = roster_lines.seat_ids(connection, classroom)
    leaving, returning = list[int](), list[int]()
    for line, details in changes:
        for seat_id in seat_ids.get(line.id, ()):
            if details.name != line.name and names[seat_id][1] == seat_name(line.name):
                new_names[seat_id] = seat_name(details.name)
            if details.has_left != line.has_left:
                (leaving if details.has_left else returning).append(seat_id)
    seat_admin.rename(connection, new_names)
    roster_lines.set_seats_removed(connection, leaving, True)
    _restore(connection, classroom, returning)
    classes.announce(connection, classroom.id)


def _restore(connection: Connection, classroom: Classroom, seat_ids: Sequence[int]) -> None:
    roster_lines.set_seats_removed(connection, seat_ids, False)
    if seat_ids and seat_admin.places_taken(connection, classroom) > MAX_SEATS:
        raise IllegalMove(f"The class is full, with {MAX_SEATS:,} seats. Remove another first.")


def set_left(connection: Connection, classroom: Classroom, line: RosterLine, left: bool) -> None:
    update(connection, classroom, [(line, replace(line.details, has_left=left))])


def correct_details(
    connection: Connection, classroom: Classroom, line: RosterLine, details: StudentDetails
) -> None:
    """Change one student's details, or raise IdTaken."""
    others = [each for each in roster_lines.every(connection, classroom) if each.id != line.id]
    for kind, value in _own_codes(details).items() - _own_codes(line).items():
        if owner := next((each for each in others if _own_codes(each).get(kind) == value), None):
            raise IdTaken(kind, owner)
    if comparing.own_id(line) is None and details.school_id == line.school_id:
        # Canvas's number stood in for the ID, and an old one must not pass for the school's.
        stand_in = line.school_id and details.identifiers.get(Identifier.CANVAS_ID)
        details = replace(details, school_id=stand_in or None)
    if details.surname == line.surname and details.name != line.name:
        details = replace(details, surname=line.surname if line.surname in details.name else "")
    details = replace(details, sections=comparing.Spellings(others).of(details.sections))
    update(connection, classroom, [(line, comparing.with_id_copied(details))])


def _own_codes(details: StudentDetails) -> dict[str, str]:
    """Return what no other student may have."""
    kinds = (Identifier.CANVAS_ID, *comparing.LOGINS)
    codes = {kind.value: comparing.identifier(kind, details) for kind in kinds}
    return {kind: text for kind, text in (codes | {"school_id": details.school_id}).items() if text}


def seatless_lines(
    connection: Connection, classroom: Classroom, section: str | None
) -> list[RosterLine]:
    """Return the lines that have no seat, in one section or in all."""
    seated = roster_lines.seat_ids(connection, classroom)
    lines = (line for line in roster_lines.present(connection, classroom) if line.id not in seated)
    return [line for line in lines if section is None or section in line.sections]


def clear_seatless_lines(
    connection: Connection, classroom: Classroom, section: str | None, up_to_id: int
) -> int:
    """Delete the lines that have no seat, and return how many there were.

    `up_to_id` is the last line that the teacher was shown, so anyone imported since then stays.
    """
    lines = [line for line in seatless_lines(connection, classroom, section) if line.id <= up_to_id]
    roster_lines.delete(connection, lines)
    return len(lines)


def match(
    connection: Connection, classroom: Classroom, pairs: Sequence[tuple[RosterLine, Seat]]
) -> None:
    """Give each line its seat.

    A seat keeps its typed name, so that a wrong match can be undone, unless aliases are on.
    """
    for line, seat in pairs:
        roster_lines.add_seat(connection, line, seat.id)
    if classroom.settings.aliases:
        aliases = {seat.id: alias(classroom.id, seat.number or 0) for _, seat in pairs}
        seat_admin.rename(connection, aliases)
    classes.announce(connection, classroom.id)


def unmatch(connection: Connection, classroom: Classroom, line: RosterLine, seat: Seat) -> bool:
    """Take a seat off a line, and return whether its card had let anyone into the seat.

    The seat gives up the student's name, which erasing them could no longer reach.
    """
    was_used = card_uses.undo(connection, seat)  # first, as it takes the stronger lock
    roster_lines.drop_seat(connection, line, seat.id)
    if seat.name == seat_name(line.name):
        seat_admin.rename(connection, {seat.id: alias(classroom.id, seat.number or 0)})
    classes.announce(connection, classroom.id)
    return was_used


def rename_seat(connection: Connection, classroom: Classroom, seat: Seat, name: str) -> None:
    """Rename a seat that was read in this transaction. An erased student gets no name back."""
    if seat.removed and seat.name == ERASED_NAME:
        raise IllegalMove("This student's details are erased, so the name was not saved.")
    seats.change(connection, seat, name=name)
    classes.announce(connection, classroom.id)


def follow_aliases(connection: Connection, before: Classroom, after: Classroom) -> None:
    """Rename the roster's seats when aliases are switched on or off."""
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
    """Give a student a new card, and reset their seats.

    Whoever found the old card could have read a seat's recovery code.
    """
    roster_lines.replace_card(connection, line)
    for seat in _in_lock_order(connection, line):
        _reset(connection, seat)


def _reset(connection: Connection, seat: Seat) -> None:
    assert seat.classroom, "a teacher reaches only the seats of a class"
    seat_admin.reset(connection, seat)
    classes.announce(connection, seat.classroom.id)


def reset_seat(connection: Connection, seat: Seat) -> bool:
    """Sign every browser out of a seat, and return whether its student's card was replaced too.

    Whoever got into the seat may have its card.
    """
    if line := roster_lines.by_seat(connection, seat.id):
        replace_card(connection, line)
    else:
        _reset(connection, seat)
    return line is not None


def set_removed(connection: Connection, classroom: Classroom, seat: Seat, removed: bool) -> None:
    """Remove a seat from its class or restore it. Raise IllegalMove if it has no room to return."""
    line = roster_lines.by_seat(connection, seat.id)
    if removed:
        seats.change(connection, seat, removed=True)
    elif line and line.has_left:
        raise IllegalMove(f"{line.name} has left the class. Bring them back on the roster.")
    else:
        _restore(connection, classroom, [seat.id])
    classes.announce(connection, classroom.id)


def erase_student(connection: Connection, seat: Seat) -> None:
    """Erase whoever has this seat, with their roster line and their other seats."""
    if line := roster_lines.by_seat(connection, seat.id):
        erase_line(connection, line)
    else:
        _erase_seat(connection, seat)


def erase_line(connection: Connection, line: RosterLine) -> None:
    for seat in _in_lock_order(connection, line):
        _erase_seat(connection, seat)
    roster_lines.delete(connection, [line])


def _erase_seat(connection: Connection, seat: Seat) -> None:
    """Erase a seat's name, recovery code and browsers, and keep its games."""
    _reset(connection, seat)  # first, as it takes the stronger lock
    seats.change(connection, seat, name=ERASED_NAME, removed=True)

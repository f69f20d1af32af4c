"""Making one line of two that are the same student's. The caller has locked the class."""

from dataclasses import replace
from typing import NamedTuple

from webapp.rosters import comparing, editing
from webapp.storage import gradebook_edits, lesson_members, roster_lines
from webapp.storage.classes import Classroom
from webapp.storage.database import Connection
from webapp.storage.roster_lines import RosterLine, StudentDetails


class Merger(NamedTuple):
    kept: RosterLine  # whose card goes on working
    dropped: RosterLine
    details: StudentDetails


def plan(one: RosterLine, other: RosterLine) -> Merger:
    """Take the details of the newer line, and the card of the older unless only the other is used.

    A line that is marked as having left counts as the older.
    """
    old, new = sorted((one, other), key=lambda line: (not line.has_left, line.id))
    kept, dropped = (new, old) if new.seat_id and not old.seat_id else (old, new)
    return Merger(kept, dropped, comparing.merged(old, new))


def carry_out(connection: Connection, classroom: Classroom, merger: Merger) -> None:
    """Give the kept line the other's seats, scores and places in lessons, and delete the other."""
    kept, dropped, details = merger
    editing.update(connection, classroom, [(kept, details), (dropped, details)])
    seat_ids = roster_lines.seat_ids_of(connection, dropped)
    gradebook_edits.move_overrides(connection, dropped.id, kept.id)
    lesson_members.move(connection, dropped.id, kept.id)
    roster_lines.delete(connection, [dropped])
    for seat_id in seat_ids:
        roster_lines.add_seat(connection, kept, seat_id)
        kept = replace(kept, seat_id=kept.seat_id or seat_id)


def likely_first(
    line: RosterLine, lines: list[RosterLine]
) -> tuple[list[RosterLine], list[RosterLine]]:
    """Return the other lines whose names are like this one's, and then the rest."""
    words, alike, rest = comparing.name_words(line.name), list[RosterLine](), list[RosterLine]()
    for each in lines:
        if each.id != line.id:
            is_alike = comparing.are_alike(words, comparing.name_words(each.name))
            (alike if is_alike else rest).append(each)
    return alike, rest

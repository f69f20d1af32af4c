"""Matching seats that joined by name to the roster. Names only suggest: the teacher decides."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from flask import Blueprint, flash, render_template, request
from flask.typing import ResponseReturnValue

from webapp.engine.game import IllegalMove
from webapp.rosters import editing
from webapp.storage import class_students, roster_lines, seats
from webapp.storage.class_students import SeatLabel
from webapp.storage.classes import Classroom
from webapp.storage.database import Connection
from webapp.storage.roster_lines import RosterLine
from webapp.storage.seats import Seat
from webapp.text import folded, plural
from webapp.views.shared.site import go_to, page_number, site
from webapp.views.teaching.lookup import class_with, read_class

pages = Blueprint("matching", __name__)

PAGE_SIZE = 100
MAX_SUGGESTIONS = 6
# A seat's number, a line's id, and the id of the seat that the line had when the form was drawn.
_PAIR = re.compile(r"([0-9]{1,9})-([0-9]{1,9})-([0-9]{1,9})")


@dataclass(frozen=True)
class Suggestion:
    seat: SeatLabel
    lines: list[RosterLine]
    is_sure: bool  # the whole name is the same, and no other seat or line has it


def _words(name: str) -> tuple[str, ...]:
    return tuple(sorted(re.findall(r"\w+", folded(name))))


class _Index:
    """Finds "Sam Vale" from "vale, sam", "Sam V." or "Sam"."""

    def __init__(self, lines: Sequence[RosterLine]) -> None:
        self.by_word: dict[str, list[tuple[RosterLine, tuple[str, ...]]]] = defaultdict(list)
        for line in lines:
            words = _words(line.name)
            for word in set(words):
                self.by_word[word].append((line, words))

    def like(self, name: str) -> list[RosterLine]:
        typed = _words(name)
        sharing = [self.by_word[word] for word in typed if word in self.by_word]
        candidates = min(sharing, key=len, default=[])
        same = [line for line, words in candidates if words == typed]
        return same or [
            line
            for line, words in candidates
            if all(any(word.startswith(part) for word in words) for part in typed)
        ]


def choices_for(
    connection: Connection, classroom: Classroom, name: str
) -> dict[str, list[RosterLine]]:
    """Every line, in groups, for the menu on a seat's page."""
    lines = roster_lines.every(connection, classroom)
    free = [line for line in lines if not line.seat_id]
    alike = _Index(free).like(name)
    alike_ids = {line.id for line in alike}
    groups = {
        "A similar name": alike,
        "No seat yet": [line for line in free if line.id not in alike_ids],
        "As well as the seat that they have": [line for line in lines if line.seat_id],
    }
    return {label: group for label, group in groups.items() if group}


@pages.get("/match")
def page(code: str) -> ResponseReturnValue:
    number = page_number()
    classroom = read_class(code)
    with site().database.snapshot() as connection:
        everyone = class_students.every(connection, classroom)
    loose = [each.seat for each in everyone if each.seat and not each.line]
    index = _Index([each.line for each in everyone if each.line])
    uses = Counter(_words(each.name) for each in everyone)
    suggestions = []
    for seat in loose[(number - 1) * PAGE_SIZE : number * PAGE_SIZE]:
        lines, words = index.like(seat.name), _words(seat.name)
        is_only_one = len(lines) == 1 and not lines[0].seat_id
        is_sure = is_only_one and _words(lines[0].name) == words and uses[words] == 2
        suggestions.append(
            Suggestion(seat, lines if len(lines) <= MAX_SUGGESTIONS else [], is_sure)
        )
    return render_template(
        "teaching/roster/match.html",
        classroom=classroom,
        suggestions=suggestions,
        page=number,
        more=len(loose) > number * PAGE_SIZE,
    )


@pages.post("/match")
def match(code: str) -> ResponseReturnValue:
    sent = filter(None, map(_PAIR.fullmatch, request.form.getlist("pair")))
    wanted = [tuple(map(int, pair.groups())) for pair in sent]
    if not wanted:
        raise IllegalMove("No student was chosen, so nothing was matched.")
    with site().database.writing() as connection:
        classroom = class_with(connection, code, lock=True)
        pairs, stale = _still_possible(connection, classroom, wanted)
        editing.match(connection, classroom, pairs)
    site().database.erase_deleted()  # any names that aliases have replaced
    if len(wanted) > stale:
        flash(f"Matched {plural(len(wanted) - stale, 'seat')} to the roster.")
    if stale:
        flash(f"Left {plural(stale, 'seat')} alone, since the seat or student had changed.", "calm")
    return go_to("teach.roster.listing.page", code=classroom.code)


def _still_possible(
    connection: Connection, classroom: Classroom, wanted: Sequence[tuple[int, ...]]
) -> tuple[list[tuple[RosterLine, Seat]], int]:
    """Also counts those that another screen or a card has overtaken. A repeat is neither."""
    pairs: list[tuple[RosterLine, Seat]] = []
    stale = 0
    for number, line_id, seat_then in wanted:
        seat = seats.by_number(connection, classroom, number)
        line = roster_lines.by_id(connection, classroom, line_id)
        owner = roster_lines.by_seat(connection, seat.id) if seat else None
        if line and owner and owner.id == line.id:
            continue
        is_as_drawn = line and (line.seat_id or 0) == seat_then
        if not (seat and line and is_as_drawn) or owner:
            stale += 1
        elif any(line.id == other.id or seat.id == taken.id for other, taken in pairs):
            raise IllegalMove(
                f"Nothing was matched: choose only one seat at a time for {line.name}."
            )
        else:
            pairs.append((line, seat))
    return pairs, stale

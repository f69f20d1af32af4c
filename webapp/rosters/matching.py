"""Matching seats that joined by name to the roster. Names only suggest: the teacher decides."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from webapp.engine.game import IllegalMove
from webapp.rosters import editing
from webapp.storage import roster_lines, seats
from webapp.storage.class_students import SeatLabel, Student
from webapp.storage.classes import Classroom
from webapp.storage.database import Connection
from webapp.storage.roster_lines import RosterLine
from webapp.storage.seats import Seat
from webapp.text import folded

MAX_SUGGESTIONS = 6


@dataclass(frozen=True)
class Suggestion:
    """The roster lines that one seat may belong to."""

    seat: SeatLabel
    lines: list[RosterLine]  # empty if there are too many to be of help
    is_sure: bool  # the whole name is the same, and no other seat or line has it


class Candidates(NamedTuple):
    """Every line of a roster, grouped by how likely it is to own one seat."""

    similar: list[RosterLine]  # in name, and with no seat yet
    seatless: list[RosterLine]
    seated: list[RosterLine]


class ChosenMatch(NamedTuple):
    """A seat and the line that a teacher chose for it."""

    seat_number: int
    line_id: int
    card_seat_id: int  # the seat that the line had when the teacher chose, or 0


class NameIndex:
    """Finds the line for "Sam Vale" from "vale, sam", "Sam V." or "Sam"."""

    def __init__(self, lines: Sequence[RosterLine]) -> None:
        self._by_word: dict[str, list[tuple[RosterLine, tuple[str, ...]]]] = defaultdict(list)
        for line in lines:
            words = _words(line.name)
            for word in set(words):
                self._by_word[word].append((line, words))

    def similar_to(self, name: str) -> list[RosterLine]:
        """Return the lines with the same words, or else those that the name abbreviates."""
        typed = _words(name)
        sharing = [self._by_word[word] for word in typed if word in self._by_word]
        candidates = min(sharing, key=len, default=[])
        same = [line for line, words in candidates if words == typed]
        return same or [
            line
            for line, words in candidates
            if all(any(word.startswith(part) for word in words) for part in typed)
        ]


def _words(name: str) -> tuple[str, ...]:
    return tuple(sorted(re.findall(r"\w+", folded(name))))


def unmatched_seats(students: Sequence[Student]) -> list[SeatLabel]:
    return [each.seat for each in students if each.seat and not each.line]


def suggest(students: Sequence[Student], unmatched: Sequence[SeatLabel]) -> list[Suggestion]:
    """Suggest lines for some of a class's unmatched seats. `students` is the whole class."""
    index = NameIndex([each.line for each in students if each.line])
    uses = Counter(_words(each.name) for each in students)
    suggestions = []
    for seat in unmatched:
        lines, words = index.similar_to(seat.name), _words(seat.name)
        is_only_one = len(lines) == 1 and not lines[0].seat_id
        is_sure = is_only_one and _words(lines[0].name) == words and uses[words] == 2
        suggestions.append(
            Suggestion(seat, lines if len(lines) <= MAX_SUGGESTIONS else [], is_sure)
        )
    return suggestions


def candidates(lines: Sequence[RosterLine], seat_name: str) -> Candidates:
    """Group a roster's lines for a teacher who is choosing the owner of a seat with this name."""
    seatless = [line for line in lines if not line.seat_id]
    similar = NameIndex(seatless).similar_to(seat_name)
    similar_ids = {line.id for line in similar}
    return Candidates(
        similar,
        [line for line in seatless if line.id not in similar_ids],
        [line for line in lines if line.seat_id],
    )


def match_chosen(
    connection: Connection, classroom: Classroom, chosen: Sequence[ChosenMatch]
) -> int:
    """Make the matches that are still possible, and return how many no longer are.

    Another screen or a card may have changed the seat or the line since the teacher chose. A match
    that is already made counts as made. The caller has locked the class.
    """
    pairs: list[tuple[RosterLine, Seat]] = []
    stale = 0
    for number, line_id, card_seat_id in chosen:
        seat = seats.by_number(connection, classroom, number)
        line = roster_lines.by_id(connection, classroom, line_id)
        owner = roster_lines.by_seat(connection, seat.id) if seat else None
        if line and owner and owner.id == line.id:
            continue
        is_unchanged = line and not line.has_left and (line.seat_id or 0) == card_seat_id
        if not (seat and line and is_unchanged) or owner:
            stale += 1
        elif any(line.id == other.id or seat.id == taken.id for other, taken in pairs):
            raise IllegalMove(
                f"Nothing was matched: choose only one seat at a time for {line.name}."
            )
        else:
            pairs.append((line, seat))
    editing.match(connection, classroom, pairs)
    return stale

"""What importing a file would do to a roster, and doing it. An import never deletes anyone."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from webapp.engine.game import IllegalMove
from webapp.play.seating import MAX_SEATS
from webapp.rosters import comparing, editing
from webapp.rosters.pairing import Pair, Pairing
from webapp.rosters.reading.students import ListedStudent
from webapp.storage import classes, roster_lines
from webapp.storage.database import Database
from webapp.storage.roster_lines import RosterLine, StudentDetails


@dataclass(frozen=True)
class Answers:
    """What the teacher has said about the roster's students. Lines go by their ids."""

    moved: bool | None = (
        None  # a name in another section is the same student. None for the likelier
    )
    same: frozenset[int] = frozenset()  # the lines whose likely pair is the same student
    leaving: frozenset[int] = frozenset()  # of those who are not in the file
    all_leaving: bool = False
    keep_sections: bool = False  # as well as the file's


NO_ANSWERS = Answers()


class LikelyPair(NamedTuple):
    line: RosterLine
    new: StudentDetails


@dataclass
class ImportPlan:
    """What an import would add, change and leave, and what the teacher should check."""

    size: int = 0  # of the roster afterwards
    added: list[StudentDetails] = field(default_factory=list)
    changed: list[tuple[RosterLine, StudentDetails]] = field(default_factory=list)
    unchanged: list[RosterLine] = field(default_factory=list)
    not_in_file: list[RosterLine] = field(default_factory=list)  # and not known to have left
    leaving: list[RosterLine] = field(default_factory=list)  # of those
    likely_pairs: list[LikelyPair] = field(default_factory=list)
    # The names that the teacher should look at.
    in_other_section: list[str] = field(default_factory=list)  # with no ID to go by
    have_moved: bool = False  # how those were taken
    losing_sections: list[str] = field(default_factory=list)  # unless those are kept
    paired_in_order: list[str] = field(default_factory=list)  # for several have the name
    renamed: list[str] = field(default_factory=list)  # to a name with no word in common

    @property
    def is_empty(self) -> bool:
        return not (self.added or self.changed or self.leaving)

    @property
    def refusal(self) -> str | None:
        """Why this plan cannot be carried out, or None if it can."""
        if self.size > MAX_SEATS:
            return f"That would make {self.size:,} students, and the most is {MAX_SEATS:,}."
        return None


def fingerprint(lines: Sequence[RosterLine], students: Sequence[ListedStudent]) -> str:
    """Hash what a preview was drawn from. Its form carries this, so nothing unseen is stored."""
    digest = hashlib.sha256()
    for line in lines:
        known = (line.id, line.name, line.school_id, line.section, line.identifiers, line.has_left)
        digest.update(repr(known).encode())
    for student in students:
        digest.update(repr(student).encode())
    return digest.hexdigest()


def plan(
    lines: Sequence[RosterLine], students: Sequence[ListedStudent], answers: Answers = NO_ANSWERS
) -> ImportPlan:
    """Work out what importing these students would do to these lines."""
    spelt = comparing.Spellings(lines)
    by_row = {
        it.row: StudentDetails(it.name, it.id, spelt.of(it.sections), it.identifiers, it.surname)
        for it in students
    }
    pairing, result = Pairing(lines, by_row), ImportPlan()
    pairing.pair_the_sure()

    if elsewhere := pairing.in_other_sections():
        result.in_other_section = [pair.line.name for pair in elsewhere]
        is_likely = _have_likely_moved(elsewhere, by_row)
        result.have_moved = is_likely if answers.moved is None else answers.moved
        pairing.accept(elsewhere if result.have_moved else [])

    asked = {pair.line.id for pair in elsewhere}
    likely = [pair for pair in pairing.likely() if pair.line.id not in asked]
    result.likely_pairs = [LikelyPair(pair.line, by_row[pair.row]) for pair in likely]
    pairing.accept([pair for pair in likely if pair.line.id in answers.same])

    for row, pair in sorted(pairing.pairs.items()):
        _add_change(result, pair, by_row[row], answers.keep_sections)
    result.added = list(pairing.free_rows.values())
    result.size = len(lines) + len(result.added)
    result.not_in_file = [line for line in pairing.free_lines.values() if not line.has_left]
    result.leaving = [
        line for line in result.not_in_file if answers.all_leaving or line.id in answers.leaving
    ]
    return result


def _have_likely_moved(pairs: Sequence[Pair], by_row: Mapping[int, StudentDetails]) -> bool:
    """A file that covers their old sections would list them there. Or those have been renamed."""
    covered = {name for new in by_row.values() for name in new.sections}
    return all(pair.line.sections <= covered for pair in pairs) or 2 * len(pairs) > len(by_row)


def _add_change(result: ImportPlan, pair: Pair, new: StudentDetails, keep_sections: bool) -> None:
    line, details = pair.line, comparing.merged(pair.line, new)
    if line.sections - details.sections:
        result.losing_sections.append(line.name)
    if keep_sections:
        details = replace(details, sections=line.sections | details.sections)
    if details == line.details:
        result.unchanged.append(line)
        return
    result.changed.append((line, details))
    if pair.is_one_of_several and line.name not in result.paired_in_order:
        result.paired_in_order.append(line.name)
    if not comparing.share_a_name(line, details):
        result.renamed.append(line.name)


def carry_out(
    database: Database, code: str, students: Sequence[ListedStudent], answers: Answers, shown: str
) -> ImportPlan | None:
    """Import all of the students or none, and return the plan that was carried out.

    Return None, and store nothing, if the fingerprint is no longer `shown`, or the plan is refused.
    """
    card_codes = [roster_lines.new_card_code() for _ in students]
    while True:
        # Planned outside the transaction, which on SQLite holds up every move while it lasts.
        with database.snapshot() as connection:
            classroom = classes.find(connection, code)
            lines = roster_lines.every(connection, classroom) if classroom else []
        planned = plan(lines, students, answers)
        if planned.is_empty:
            return planned
        if fingerprint(lines, students) != shown or planned.refusal:
            return None
        changes = planned.changed + [
            (line, replace(line.details, has_left=True)) for line in planned.leaving
        ]
        with database.writing() as connection:
            if not (classroom := classes.find(connection, code, lock=True)):
                raise IllegalMove("This class no longer exists.")
            if _by_id(roster_lines.every(connection, classroom)) != _by_id(lines):
                continue  # another screen got there first
            cards = dict(zip(card_codes, planned.added, strict=False))
            roster_lines.add(connection, classroom, cards)
            editing.update(connection, classroom, changes)
        if changes:
            database.erase_deleted()
        return planned


def _by_id(lines: Sequence[RosterLine]) -> dict[int, StudentDetails]:
    return {line.id: line.details for line in lines}

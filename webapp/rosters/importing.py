"""What importing a file would do to a roster, and doing it. An import never removes anyone."""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from functools import partial

from webapp.engine.game import IllegalMove
from webapp.play.seating import MAX_SEATS
from webapp.rosters import editing
from webapp.rosters.reading.students import ListedStudent
from webapp.storage import classes, roster_lines
from webapp.storage.database import Database
from webapp.storage.roster_lines import SCHOOL_IDS, Identifier, RosterLine, StudentDetails
from webapp.text import folded

Key = Callable[[StudentDetails], Hashable]
Test = Callable[[StudentDetails, StudentDetails], bool]

_MAX_NAMESAKES = 20  # tried for each student, so that a column of one value cannot take minutes
_LOGINS = (Identifier.EMAIL, Identifier.SIS_LOGIN_ID, Identifier.USERNAME)


@dataclass
class ImportPlan:
    """What an import would add, change and leave, and what the teacher should check."""

    added: list[StudentDetails] = field(default_factory=list)
    changed: list[tuple[RosterLine, StudentDetails]] = field(default_factory=list)
    unchanged: list[RosterLine] = field(default_factory=list)
    not_in_file: list[RosterLine] = field(default_factory=list)
    # The names that the teacher should look at.
    in_other_section: list[str] = field(default_factory=list)  # with no ID to go by
    have_moved: bool = False  # how those were taken
    paired_in_order: list[str] = field(default_factory=list)  # for several have the name
    namesakes: list[str] = field(default_factory=list)  # new, but with an old student's name
    renamed: list[str] = field(default_factory=list)  # to a name with no word in common

    @property
    def is_empty(self) -> bool:
        return not (self.added or self.changed)

    @property
    def size(self) -> int:
        """The number of students on the roster afterwards."""
        return len(self.added) + len(self.changed) + len(self.unchanged) + len(self.not_in_file)

    @property
    def refusal(self) -> str | None:
        """Why this plan cannot be carried out, or None if it can."""
        if self.size > MAX_SEATS:
            return f"That would make {self.size:,} students, and the most is {MAX_SEATS:,}."
        return None

    @property
    def fingerprint(self) -> str:
        """A hash of the changes. A preview's form carries it, so only what was shown is stored."""
        changes = [(line.id, line.details, details) for line, details in self.changed]
        return hashlib.sha256(repr((self.added, changes)).encode()).hexdigest()


class _Pairing:
    """Pairs a file's students with lines, in passes from the surest evidence to the weakest."""

    def __init__(self, lines: Sequence[RosterLine], incoming: Sequence[StudentDetails]) -> None:
        self.incoming = incoming
        self.free = {line.id: line for line in lines}
        self.line_of: dict[int, RosterLine] = {}  # by the student's place in the file
        self.in_order: list[str] = []

    def find(self, key: Key, fits: Test) -> dict[int, tuple[RosterLine, bool]]:
        """Return the lines that this pass would pair, and whether each was one of several."""
        waiting = defaultdict(list)
        for line in self.free.values():
            waiting[key(line.details)].append(line)
        found = {}
        for at, new in enumerate(self.incoming):
            if at not in self.line_of and (value := key(new)) and (lines := waiting.get(value)):
                fitting = (line for line in lines[:_MAX_NAMESAKES] if fits(line.details, new))
                if first := next(fitting, None):
                    found[at] = first, next(fitting, None) is not None
                    lines.remove(first)
        return found

    def accept(self, found: dict[int, tuple[RosterLine, bool]]) -> None:
        for at, (line, was_one_of_several) in found.items():
            self.line_of[at] = self.free.pop(line.id)
            if was_one_of_several and _merged(line.details, self.incoming[at]) != line.details:
                self.in_order.append(line.name)

    def pair(self, key: Key, fits: Test = lambda old, new: True) -> None:
        self.accept(self.find(key, fits))


def plan(
    lines: Sequence[RosterLine], students: Sequence[ListedStudent], moved: bool | None = None
) -> ImportPlan:
    """Work out what importing these students would do to these lines.

    `moved` says whether a name found in another section is the same student. With None, the
    likelier answer is taken.
    """
    incoming = [
        StudentDetails(s.name, s.id, " and ".join(s.sections), s.identifiers) for s in students
    ]
    pairing, result = _Pairing(lines, incoming), ImportPlan()
    pairing.pair(_own_id)
    pairing.pair(partial(_identifier, Identifier.CANVAS_ID))
    pairing.pair(_without_zeros, _share_a_name)
    for kind in _LOGINS:
        pairing.pair(partial(_identifier, kind), _has_same_name_or_no_other_id)
    pairing.pair(lambda each: (each.name, each.section), _nothing_disagrees)
    pairing.pair(lambda each: (folded(each.name), each.section), _nothing_disagrees)
    pairing.pair(lambda each: each.name, _could_share_a_section)
    pairing.pair(lambda each: folded(each.name), _could_share_a_section)

    if elsewhere := pairing.find(lambda each: folded(each.name), _nothing_disagrees):
        result.in_other_section = [line.name for line, _ in elsewhere.values()]
        # A file that covers their old section would list them there. Or it has been renamed.
        covered = {line.section for line, _ in elsewhere.values()} <= {s.section for s in incoming}
        is_likely = covered or 2 * len(elsewhere) > len(incoming)
        result.have_moved = is_likely if moved is None else moved
        if result.have_moved:
            pairing.accept(elsewhere)

    for at, new in enumerate(incoming):
        if not (line := pairing.line_of.get(at)):
            result.added.append(new)
        elif (merged := _merged(line.details, new)) != line.details:
            result.changed.append((line, merged))
        else:
            result.unchanged.append(line)
    result.not_in_file = list(pairing.free.values())
    result.paired_in_order = list(dict.fromkeys(pairing.in_order))
    left = {line.name for line in result.not_in_file} - set(result.in_other_section)
    result.namesakes = [new.name for new in result.added if new.name in left]
    result.renamed = [
        line.name for line, new in result.changed if not _share_a_name(line.details, new)
    ]
    return result


def _identifier(kind: Identifier, details: StudentDetails) -> str:
    return details.identifiers.get(kind, "").casefold()


def _own_id(details: StudentDetails) -> str | None:
    """Return the school's ID, or None where Canvas's own ID only stands in for it."""
    is_canvas_id = details.school_id == details.identifiers.get(Identifier.CANVAS_ID)
    is_stand_in = is_canvas_id and Identifier.SIS_USER_ID not in details.identifiers
    return None if is_stand_in else details.school_id


def _without_zeros(details: StudentDetails) -> str:
    return (_own_id(details) or "").lstrip("0")


def _share_a_name(old: StudentDetails, new: StudentDetails) -> bool:
    """Whether any word is in both, as it still is when one part of a name has changed."""
    return not set(folded(old.name).split()).isdisjoint(folded(new.name).split())


def _differ(old: str | None, new: str | None) -> bool:
    """Whether both are given and differ. Leading zeros, which a spreadsheet drops, are ignored."""
    return bool(old and new and old.lstrip("0") != new.lstrip("0"))


def _ids_differ(old: StudentDetails, new: StudentDetails) -> bool:
    canvas_ids = (_identifier(Identifier.CANVAS_ID, each) for each in (old, new))
    return _differ(_own_id(old), _own_id(new)) or _differ(*canvas_ids)


def _has_same_name_or_no_other_id(old: StudentDetails, new: StudentDetails) -> bool:
    return not _ids_differ(old, new) or folded(old.name) == folded(new.name)


def _nothing_disagrees(old: StudentDetails, new: StudentDetails) -> bool:
    logins_differ = (_differ(_identifier(kind, old), _identifier(kind, new)) for kind in _LOGINS)
    return not _ids_differ(old, new) and not any(logins_differ)


def _could_share_a_section(old: StudentDetails, new: StudentDetails) -> bool:
    return not (old.section and new.section) and _nothing_disagrees(old, new)


def _merged(old: StudentDetails, new: StudentDetails) -> StudentDetails:
    """Return the new details, with the old ones wherever the file gives none.

    So Canvas's and Moodle's files add up.
    """
    school_id = _own_id(new) or old.school_id or new.school_id
    if old.school_id and school_id == old.school_id.lstrip("0"):
        school_id = old.school_id
    identifiers = old.identifiers | new.identifiers
    identifiers |= {kind: school_id for kind in SCHOOL_IDS if kind in identifiers and school_id}
    return StudentDetails(new.name, school_id, new.section or old.section, identifiers)


def carry_out(
    database: Database, code: str, students: Sequence[ListedStudent], moved: bool | None, shown: str
) -> ImportPlan | None:
    """Import all of the students or none, and return the plan that was carried out.

    Return None, and store nothing, if the plan's fingerprint is no longer `shown`, or it is
    refused.
    """
    card_codes = [roster_lines.new_card_code() for _ in students]
    while True:
        # Planned outside the transaction, which on SQLite holds up every move while it lasts.
        with database.snapshot() as connection:
            classroom = classes.find(connection, code)
            lines = roster_lines.every(connection, classroom) if classroom else []
        planned = plan(lines, students, moved)
        if planned.is_empty:
            return planned
        if planned.fingerprint != shown or planned.refusal:
            return None
        with database.writing() as connection:
            if not (classroom := classes.find(connection, code, lock=True)):
                raise IllegalMove("This class no longer exists.")
            now = {line.id: line for line in roster_lines.every(connection, classroom)}
            if [(it.id, it.details) for it in now.values()] != [
                (it.id, it.details) for it in lines
            ]:
                continue  # another screen got there first
            cards = dict(zip(card_codes, planned.added, strict=False))
            roster_lines.add(connection, classroom, cards)
            changes = [(now[line.id], details) for line, details in planned.changed]
            editing.update(connection, classroom, changes)
        if changes:
            database.erase_deleted()
        return planned

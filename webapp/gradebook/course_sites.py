"""The files that Canvas and Moodle import. docs/gradebook.md has what each of them demands."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from webapp.gradebook import book
from webapp.gradebook.amounts import as_number
from webapp.gradebook.credit import RunColumn
from webapp.spreadsheets import as_text
from webapp.storage.class_students import Student
from webapp.storage.roster_lines import SCHOOL_IDS, Identifier, RosterLine

Row = dict[str, object]

# In this order, which Canvas insists on.
CANVAS_IDS: dict[Identifier, str] = {
    Identifier.CANVAS_ID: "ID",
    Identifier.SIS_USER_ID: "SIS User ID",
    Identifier.SIS_LOGIN_ID: "SIS Login ID",
}
# Moodle matches by just one, and these are its own names for them.
MOODLE_IDS: dict[Identifier, str] = {
    Identifier.ID_NUMBER: "ID number",
    Identifier.USERNAME: "Username",
    Identifier.EMAIL: "Email address",
}
# An identifier cannot take the apostrophe that would keep a spreadsheet from running it.
_FORMULA = re.compile(r"(?![-+]\d+$)[-+=@\uff0b\uff0d\uff1d\uff20]")
# Canvas drops a column whose name holds one of these, and takes a last "(12)" for its own id.
_RESERVED = re.compile(r"(Current|Final) (Score|Points|Grade)|Override (Score|Grade|Status)")
_LIKE_AN_ID = re.compile(r"\((\d+)\)$")


def column_name(column: RunColumn) -> str:
    """Return a run's name in a course site, by which a second import updates the first."""
    title = _RESERVED.sub(lambda found: found[0].capitalize(), column.run.title)
    title = _LIKE_AN_ID.sub(r"[\1]", title)
    return f"Dice Hall {column.number}: {title}"


def _identifier(line: RosterLine, kind: Identifier) -> str:
    """Return an identifier exactly as it came in, or an empty string.

    A sheet of the teacher's own has only the school's ID, which is what Canvas's SIS User ID and
    Moodle's ID number are for.
    """
    value = line.identifiers.get(kind, "")
    from_sites = map(line.identifiers.get, (Identifier.CANVAS_ID, *SCHOOL_IDS))
    if not value and kind in SCHOOL_IDS and line.school_id not in from_sites:
        value = line.school_id or ""
    return "" if _FORMULA.match(value) else value


def above_maximum(
    runs: Sequence[RunColumn], overrides: Sequence[Mapping[int, int]]
) -> Counter[int]:
    """Count the overrides that are more than full marks, by the run's id. Moodle refuses those."""
    possible = {each.run.id: each.possible for each in runs}
    pairs = (pair for own in overrides for pair in own.items())
    return Counter(run_id for run_id, score in pairs if score > possible.get(run_id, score))


def _scores(runs: Sequence[RunColumn], row: book.StudentMarks, blank: str, excused: str) -> Row:
    cells: Row = {}
    for column, mark in zip(runs, row.marks, strict=True):
        no_score = excused if mark.is_excused else blank
        cells[column_name(column)] = no_score if mark.score is None else as_number(mark.score)
    return cells


def canvas_students(everyone: Sequence[Student]) -> dict[int, Row]:
    """Return the first cells of each row that Canvas could match, by the id of its line.

    Without an ID Canvas goes by the name, and would give two of one name the same scores.
    """
    lines = [each.line for each in everyone if each.line]
    uses = Counter(line.name for line in lines)
    found: dict[int, Row] = {}
    for line in lines:
        ids = {heading: _identifier(line, kind) for kind, heading in CANVAS_IDS.items()}
        if any(ids.values()) or uses[line.name] == 1:
            name = line.identifiers.get(Identifier.CANVAS_NAME, line.name)
            found[line.id] = {"Student": as_text(name), **ids, "Section": as_text(line.section)}
    return found


def goes_by_name(cells: Row) -> bool:
    return not any(cells[heading] for heading in CANVAS_IDS.values())


def canvas_columns(runs: Sequence[RunColumn]) -> list[str]:
    return ["Student", *CANVAS_IDS.values(), "Section", *map(column_name, runs)]


def canvas_rows(
    students: Mapping[int, Row], runs: Sequence[RunColumn], rows: Iterable[book.StudentMarks]
) -> Iterator[Row]:
    possible = {column_name(each): as_number(each.possible) for each in runs}
    yield {"Student": "Points Possible", **possible}
    for row in rows:
        if who := row.student.line and students.get(row.student.line.id):
            yield {**who, **_scores(runs, row, blank="", excused="EX")}


@dataclass(frozen=True)
class MoodleKey:
    """One way in which Moodle could match a class."""

    kind: Identifier
    by_line: Mapping[int, str]

    @property
    def heading(self) -> str:
        return MOODLE_IDS[self.kind]

    def of(self, student: Student) -> str | None:
        return self.by_line.get(student.line.id) if student.line else None


def moodle_keys(everyone: Sequence[Student]) -> list[MoodleKey]:
    """List the keys that match anybody, with the one that matches most first."""
    keys = []
    for kind in MOODLE_IDS:
        values = {each.line.id: _identifier(each.line, kind) for each in everyone if each.line}
        uses = Counter(value.casefold() for value in values.values())
        # A shared value cannot tell two students apart, and PHP takes "0" for nothing at all.
        usable = {
            line_id: value
            for line_id, value in values.items()
            if value not in ("", "0") and uses[value.casefold()] == 1
        }
        if usable:
            keys.append(MoodleKey(kind, usable))
    return sorted(keys, key=lambda key: -len(key.by_line))


def moodle_columns(key: MoodleKey, runs: Sequence[RunColumn]) -> list[str]:
    return [key.heading, "Full name", *map(column_name, runs)]


def moodle_rows(
    key: MoodleKey, runs: Sequence[RunColumn], rows: Iterable[book.StudentMarks]
) -> Iterator[Row]:
    """Yield a row for each student whom the key matches. Any other would fail the whole import."""
    for row in rows:
        if value := key.of(row.student):
            who = {key.heading: value, "Full name": as_text(row.student.name)}
            yield {**who, **_scores(runs, row, blank="-", excused="-")}

"""Reading a list of students from a teacher's file. It stores nothing.

`files` turns bytes into rows, `columns` works out what each column is, `students` reads each row,
and `checks` looks at the list as a whole. The site and `dicehall roster` both call `read`.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import islice

from webapp.rosters.reading import checks, columns, encodings, header, sections, students
from webapp.rosters.reading.files import RosterFile, open_file
from webapp.rosters.reading.layout import ColumnRole, ImportQuestion, Layout
from webapp.rosters.reading.rows import MAX_LISTED, TOP_ROWS, FileRow, Refused
from webapp.rosters.reading.students import ListedStudent, ListEntry
from webapp.text import listed, shortened


@dataclass(frozen=True)
class Choices:
    """What the teacher has chosen about a file. Anything left out is worked out from the file."""

    sheet: str | None = None
    header_row: int | None = None  # 0 for none
    columns: Mapping[ColumnRole, str] = field(default_factory=dict)
    keep_commas: bool = False  # rather than reading "Last, First"
    encoding: str | None = None
    several_sections: bool | None = None  # whether "A and B" is two
    leave_out: frozenset[int] = frozenset()  # rows, by their numbers
    put_back: frozenset[int] = frozenset()


@dataclass
class Reading:
    """What was found in a file. `students` is empty until the `questions` are answered."""

    sheets: list[str]
    sheet: str | None
    encoding: str | None  # if it was chosen, or could only be a guess
    layout: Layout | None = None
    possible_headers: list[FileRow] = field(default_factory=list)
    entries: list[ListEntry] = field(default_factory=list)
    students: list[ListedStudent] = field(default_factory=list)
    has_joined_sections: bool = False
    notes: list[str] = field(default_factory=list)
    questions: list[ImportQuestion] = field(default_factory=list)

    @property
    def has_reordered_names(self) -> bool:
        return students.NAMES_REORDERED in self.notes


def read(data: bytes, choices: Choices | None = None) -> Reading:
    """Read a file's students, or raise Refused if it is past a limit or cannot be a roster."""
    choices = choices or Choices()
    file = open_file(data, choices.encoding)
    sheets, likely = _sheets(file)
    sheet = _chosen_sheet(sheets, choices.sheet) if choices.sheet else likely
    reading = Reading(sheets, sheet, file.encoding)
    if sheet is None:
        reason = f"Which sheet has the roster? There are {_named(sheets)}."
        reading.questions = [ImportQuestion(reason, ("sheet",))]
        return reading

    rows = list(file.sheets[sheet]())
    layout = reading.layout = columns.work_out(rows, choices.header_row, choices.columns)
    reading.possible_headers = rows[:-1][:TOP_ROWS]
    if not layout.questions:
        _find_students(reading, layout, choices)
    if len(sheets) > 1:
        reading.notes.append(f"Only the sheet {sheet} was read, of {_named(sheets)}.")
    if file.encoding and not file.encoding.startswith("utf"):
        reading.notes.append(_on_encoding(file.encoding, reading.entries))
    reading.notes += layout.notes
    reading.questions = layout.questions
    return reading


def _find_students(reading: Reading, layout: Layout, choices: Choices) -> None:
    reading.entries = students.entries(
        layout, choices.keep_commas, choices.leave_out, choices.put_back
    )
    found = [entry.student for entry in reading.entries if entry.is_in]
    checks.check_rows(layout, found)
    checks.check_letters(layout, found, may_be_encoding=reading.encoding is not None)
    if layout.questions:
        return
    reading.has_joined_sections = sections.sort_out(layout, found, choices.several_sections)
    found = checks.once_each(layout, found)
    checks.check_students(layout, found)
    reading.students = [] if layout.questions else found


def _on_encoding(encoding: str, entries: list[ListEntry]) -> str:
    """Say how a file that is not Unicode was read, and which names depend on that."""
    read_as = (
        f"The file is not Unicode, and was read as {encodings.OFFERED.get(encoding, encoding)}."
    )
    texts = (text for each in entries for text in (each.student.name, *each.student.sections))
    if doubtful := list(dict.fromkeys(shortened(text) for text in texts if not text.isascii())):
        return f"{read_as} Choose another encoding if these look wrong: {_named(doubtful)}."
    return read_as


def _sheets(file: RosterFile) -> tuple[list[str], str | None]:
    """Return the sheets that are not empty, and the roster's sheet if only one could be it."""
    tops = {name: list(islice(rows(), TOP_ROWS)) for name, rows in file.sheets.items()}
    filled = [name for name, top in tops.items() if top]
    if not filled:
        raise Refused("There are no students: it is empty.")
    likely = [name for name in filled if header.find_known(tops[name])] or filled
    return filled, likely[0] if len(likely) == 1 else None


def _chosen_sheet(sheets: list[str], wanted: str) -> str:
    """Find a sheet by its name, or else its number."""
    by_number = {str(number): name for number, name in enumerate(sheets, start=1)}
    by_name = {name.casefold().strip(): name for name in sheets}
    found = (by_number | by_name).get(wanted.casefold().strip())
    if found is None:
        there = f"There are {_named(sheets)}." if any(sheets) else "Only a workbook has sheets."
        raise Refused(f"There is no sheet called {shortened(wanted)}. {there}")
    return found


def _named(names: list[str]) -> str:
    return listed(names, most=MAX_LISTED)

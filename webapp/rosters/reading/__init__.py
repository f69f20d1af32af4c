"""Reading a list of students from a teacher's file. It stores nothing.

`files` turns bytes into rows, `layout` works out what the columns are, and `students` turns rows
into students. The site and `dicehall roster` both call `read`, which runs all three.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import islice

from webapp.rosters.reading import delimited, headings, students
from webapp.rosters.reading.files import RosterFile, open_file
from webapp.rosters.reading.layout import ColumnRole, ImportQuestion, Layout, work_out
from webapp.rosters.reading.rows import MAX_BYTES, MAX_LISTED, TOP_ROWS, FileRow, Refused
from webapp.rosters.reading.students import ListedStudent
from webapp.text import listed, shortened


@dataclass(frozen=True)
class Choices:
    """What the teacher has chosen about a file. Anything left out is worked out from the file."""

    sheet: str | None = None
    header_row: int | None = None  # 0 for none
    columns: Mapping[ColumnRole, str] = field(default_factory=dict)
    keep_commas: bool = False  # rather than reading "Last, First"


@dataclass(frozen=True)
class Reading:
    """What was found in a file. `students` is empty until the `questions` are answered."""

    sheets: list[str]
    sheet: str | None
    layout: Layout | None
    students: list[ListedStudent]
    notes: list[str]
    questions: list[ImportQuestion]
    rows: list[FileRow]

    @property
    def possible_headers(self) -> list[FileRow]:
        return self.rows[:-1][:TOP_ROWS]

    def as_text(self) -> bytes | None:
        """Return a workbook's only sheet as CSV, which is several times quicker to read again."""
        if not self.sheet or len(self.sheets) > 1:
            return None
        text = delimited.written(self.rows)
        return text if len(text) <= MAX_BYTES else None

    @property
    def has_reordered_names(self) -> bool:
        return students.NAMES_REORDERED in self.notes


def read(data: bytes, choices: Choices | None = None) -> Reading:
    """Read a file's students, or raise Refused if it is past a limit or cannot be a roster."""
    choices, file = choices or Choices(), open_file(data)
    sheets, likely = _sheets(file)
    sheet = _chosen_sheet(sheets, choices.sheet) if choices.sheet else likely
    if sheet is None:
        question = ImportQuestion(
            f"Which sheet has the roster? There are {_named(sheets)}.", ("sheet",)
        )
        return Reading(sheets, None, None, [], [], [question], [])

    rows = list(file.sheets[sheet]())
    layout = work_out(rows, choices.header_row, choices.columns)
    found = [] if layout.questions else students.find(layout, choices.keep_commas)
    notes = [*file.notes, *layout.notes]
    if len(sheets) > 1:
        notes.insert(0, f"Only the sheet {sheet} was read, of {_named(sheets)}.")
    found = [] if layout.questions else found
    return Reading(sheets, sheet, layout, found, notes, layout.questions, rows)


def _sheets(file: RosterFile) -> tuple[list[str], str | None]:
    """Return the sheets that are not empty, and the roster's sheet if only one could be it."""
    tops = {name: list(islice(rows(), TOP_ROWS)) for name, rows in file.sheets.items()}
    filled = [name for name, top in tops.items() if top]
    if not filled:
        raise Refused("There are no students: it is empty.")
    likely = [name for name in filled if headings.find_header(tops[name])] or filled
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


def _named(sheets: list[str]) -> str:
    return listed(sheets, most=MAX_LISTED)

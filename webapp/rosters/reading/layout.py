"""Which row is the header, and which columns have the names, the IDs and the sections."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from webapp.rosters.reading import headings, looks
from webapp.rosters.reading.headings import Heading
from webapp.rosters.reading.rows import MAX_LISTED, TOP_ROWS, FileRow, Refused, letter, rows_called
from webapp.text import listed, shortened

NONE = "none"  # chosen in place of a column
ONLY_FIRST_NAMES = "There seem to be only first names."
ONLY_LAST_NAMES = "There seem to be only last names."
_SAMPLE_ROWS = 200


class ColumnRole(StrEnum):
    NAME = "name"  # or the first name, if there is a last
    LAST_NAME = "last-name"
    ID = "id"
    SECTION = "section"
    EMAIL = "email"


# For each role, its headings from the likeliest down. Those in one group are equally likely.
_RANKED = {
    ColumnRole.ID: (
        (Heading.SIS_USER_ID,),
        (Heading.ID_NUMBER, Heading.STUDENT_ID),
        (Heading.ID,),
        (Heading.NUMBER,),
    ),
    ColumnRole.SECTION: ((Heading.SECTION,), (Heading.GROUP,)),
    ColumnRole.EMAIL: ((Heading.EMAIL,),),
}


@dataclass(frozen=True)
class ImportQuestion:
    """Why the file cannot be read yet, and the choices that could settle it."""

    reason: str
    about: tuple[str, ...]


@dataclass
class Layout:
    """A file's header and rows, and the column that has each role."""

    header: FileRow  # row 0, with no cells, if there is none
    body: Sequence[FileRow]
    taken: dict[ColumnRole, int | None] = field(default_factory=dict)  # a role in doubt is missing
    questions: list[ImportQuestion] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.columns = range(max(len(row.cells) for row in (self.header, *self.body)))
        self.meanings = [headings.meaning(self.header[column]) for column in self.columns]

    def headed(self, *kinds: Heading) -> list[int]:
        """The columns that have one of these headings, and something under it."""
        found = [column for column in self.columns if self.meanings[column] in kinds]
        return [column for column in found if any(row[column] for row in self.body)]

    def sample(self, column: int) -> list[str]:
        return [row[column] for row in self.body[:_SAMPLE_ROWS]]

    def label(self, column: int) -> str:
        """Name a column by its letter, with its heading or else its first cell."""
        text = self.header[column] or next(filter(None, self.sample(column)), "empty")
        return f"{letter(column)} ({shortened(text)})"

    @property
    def is_canvas(self) -> bool:
        """Whether this is Canvas's gradebook, whose headings are the same in every language."""
        has_sis = Heading.SIS_USER_ID in self.meanings or Heading.SIS_LOGIN_ID in self.meanings
        has_points = any("Points Possible" in row.filled for row in self.body[:2])
        return Heading.ID in self.meanings and (has_sis or has_points)

    def ask(self, reason: str, *about: str) -> None:
        self.questions.append(ImportQuestion(reason, about))

    def take_one(self, role: ColumnRole, columns: Sequence[int]) -> None:
        """Take the role's column, unless it is already chosen or several could be it."""
        if role in self.taken:
            return
        columns = [column for column in columns if column not in self.taken.values()]
        if len({tuple(self.sample(column)) for column in columns}) <= 1:
            self.taken[role] = next(iter(columns), None)
        else:
            what = "ID" if role is ColumnRole.ID else role.replace("-", " ")
            self.ask(f"Columns {self.labels(columns)} could each be the {what}.", role)

    def labels(self, columns: Sequence[int]) -> str:
        return listed([self.label(column) for column in columns], most=MAX_LISTED)


def work_out(
    rows: Sequence[FileRow], header_row: int | None, chosen: Mapping[ColumnRole, str]
) -> Layout:
    """Find the header and each role's column. The teacher's choices stand, and doubts are asked."""
    header = _header(rows, header_row)
    layout = Layout(header, [row for row in rows if row.number > header.number])
    if not layout.body:
        raise Refused(f"There are no students: nothing comes after row {header.number}.")
    layout.taken = {role: _column_called(layout, text) for role, text in chosen.items()}
    if ColumnRole.NAME in chosen:
        layout.taken.setdefault(ColumnRole.LAST_NAME, None)

    if len(header.filled) > 1 or layout.headed(*headings.NAMES):
        _names_by_heading(layout)
        _others_by_heading(layout)
    else:
        _guess_from_cells(layout)
    is_title = not any(layout.meanings) and len(header.filled) < 2
    if above := [row.number for row in rows if row.number < header.number + is_title]:
        layout.notes.append(f"Left out {rows_called(above)}: a title, above the list.")
    _check_choices(layout)
    return layout


def _header(rows: Sequence[FileRow], number: int | None) -> FileRow:
    """Return the header row. In a list that has none, return its title, or else an empty row 0."""
    if number is not None:
        return next((row for row in rows if row.number == number), FileRow(number, ()))
    top = rows[:TOP_ROWS]
    if known := headings.find_header(top):
        return known
    header, sample = FileRow(0, ()), rows[:_SAMPLE_ROWS]
    for at, row in enumerate(top[: len(rows) // 2]):
        if len(row.filled) > 1 and _is_header_over_data(row, sample[at + 1 :]):
            return row
        if not _is_title(row, sample[at + 1 :]):
            break
        header = row
    return header


def _is_header_over_data(row: FileRow, below: Sequence[FileRow]) -> bool:
    """Whether it has only words, one of them above a column of numbers or addresses."""

    def is_data(text: str) -> bool:
        return looks.like_id(text) or looks.like_email(text)

    above = [column for column in range(len(row.cells)) if row[column]]
    return not any(map(is_data, row.filled)) and any(
        looks.mostly(is_data, [each[column] for each in below]) for column in above
    )


def _is_title(row: FileRow, below: Sequence[FileRow]) -> bool:
    ((usual_width, _),) = Counter(len(each.filled) for each in below).most_common(1)
    if usual_width > 1 and len(row.filled) >= usual_width:
        return False
    text = looks.without_bullet(" ".join(row.filled))
    # Only what sets it apart counts, for the students may be "Student 1" and "Student 2".
    texts = [" ".join(each.filled) for each in below]
    firsts = [looks.without_bullet(each.filled[0]) for each in below]
    stands_apart = len(row.filled) == 1 and below[0].number > row.number + 1
    return (
        (looks.like_title(text) and not looks.mostly(looks.like_title, texts))
        or (looks.has_digit(text) and not looks.mostly(looks.has_digit, firsts))
        or (stands_apart and usual_width > 1)
        or (
            stands_apart
            and _ends_in_lower_case(text)
            and not looks.mostly(_ends_in_lower_case, texts)
        )
    )


def _ends_in_lower_case(text: str) -> bool:
    return text.rpartition(" ")[2].islower()


def _column_called(layout: Layout, text: str) -> int | None:
    """Find a column by its letter in capitals, its heading, or its number."""
    if text.casefold() == NONE:
        return None
    by_letter = {letter(column): column for column in layout.columns}
    if text in by_letter:
        return by_letter[text]
    wanted = headings.plain(text)
    for column in layout.columns:
        if wanted and wanted == headings.plain(layout.header[column]):
            return column
    for column in layout.columns:
        if wanted in (letter(column).lower(), str(column + 1)):
            return column
    raise Refused(
        f"There is no column {shortened(text)}. The file has {layout.labels(layout.columns)}."
    )


def _names_by_heading(layout: Layout) -> None:
    if ColumnRole.NAME in layout.taken:
        return
    full, name, first, last = (layout.headed(kind) for kind in headings.NAMES)
    whole = [column for column in full + name if looks.mostly(_has_letter, layout.sample(column))]
    if name and bool(first) != bool(last) and not _includes(layout, name[0], (first or last)[0]):
        first, last = first or name, last or name  # "Name, Surname", or "Nom, Prénom"
    if whole and not (first and last):
        first, last = whole, []
    if not first and not last:
        reason = "No heading says which column has the names, so this may not be a roster."
        layout.ask(f"{reason} Its columns are {layout.labels(layout.columns)}.", ColumnRole.NAME)
        return
    if not whole and not (first and last):
        layout.notes.append(ONLY_FIRST_NAMES if first else ONLY_LAST_NAMES)
    layout.take_one(ColumnRole.NAME, first or last)
    layout.take_one(ColumnRole.LAST_NAME, last if first else [])


def _has_letter(text: str) -> bool:
    return any(map(str.isalpha, text)) and not re.fullmatch(r"\w\d+", text)


def _includes(layout: Layout, whole: int, part: int) -> bool:
    pairs = list(zip(layout.sample(whole), layout.sample(part), strict=True))
    return all(piece in name for name, piece in pairs) and any(" " in name for name, _ in pairs)


def _others_by_heading(layout: Layout) -> None:
    for role, ranks in _RANKED.items():
        candidates = (
            [column for column in layout.headed(*kinds) if not _only_counts(layout, column)]
            for kinds in ranks
        )
        layout.take_one(role, next(filter(None, candidates), []))
    unknown = [column for column in layout.columns if not layout.meanings[column]]
    perhaps = [column for column in unknown if re.search(r"\b(ID|id|Id)$", layout.header[column])]
    if perhaps and layout.taken.get(ColumnRole.ID) is None and not layout.questions:
        layout.notes.append(
            f"No column was taken as the ID, though it may be {layout.labels(perhaps)}."
        )


def _only_counts(layout: Layout, column: int) -> bool:
    """Whether a column only numbers the rows. As IDs, those would shift when a student leaves."""
    if layout.meanings[column] is not Heading.NUMBER:
        return False
    return looks.mostly(lambda text: len(text.rstrip(".)")) <= 3, layout.sample(column))


def _guess_from_cells(layout: Layout) -> None:
    samples = {column: layout.sample(column) for column in layout.columns}
    names = [at for at, cells in samples.items() if looks.mostly(looks.like_name, cells)]
    emails = [at for at, cells in samples.items() if looks.mostly(looks.like_email, cells)]
    numbers = [at for at, cells in samples.items() if looks.mostly(looks.like_id, cells)]
    ids = [at for at in numbers if not looks.is_counting(samples[at])]

    if ColumnRole.NAME not in layout.taken:
        if len(names) == 1:
            layout.taken.setdefault(ColumnRole.LAST_NAME, None)
            layout.take_one(ColumnRole.NAME, names)
        elif len(names) > 2 and len(layout.body) == 1:
            layout.ask("These names are all on one line. Give each student a line of their own.")
        elif names:
            reason = f"There is no header, and columns {layout.labels(names)} all look like names."
            advice = "Which is the name or first name, and which, if any, the last name?"
            layout.ask(f"{reason} {advice}", ColumnRole.NAME, ColumnRole.LAST_NAME)
        else:
            reason = "This does not look like a roster: it has no header, and no column of names."
            layout.ask(reason, ColumnRole.NAME)
            return
    if (
        ColumnRole.ID not in layout.taken
        and len(ids) == 1
        and looks.mostly(_is_short, samples[ids[0]])
    ):
        layout.ask(
            f"Column {layout.label(ids[0])} could be an ID, a section or a mark.", ColumnRole.ID
        )
    else:
        layout.take_one(ColumnRole.ID, ids)
    layout.take_one(ColumnRole.EMAIL, emails)
    layout.take_one(ColumnRole.SECTION, [])
    if sum(map(any, samples.values())) > 1 and not layout.questions:
        layout.notes.append("There is no header, so check how the columns were taken.")
    first, *rest = layout.body
    if rest and not layout.header.number and rest[0].number > first.number + 1:
        layout.notes.append(f"If row {first.number} is a title, choose it as the header.")


def _is_short(text: str) -> bool:
    return not re.search(r"\d{3}|\d\w\d", text)


def _check_choices(layout: Layout) -> None:
    name = layout.taken.get(ColumnRole.NAME, -1)
    if name is None:
        layout.ask("A roster needs a column of names.", ColumnRole.NAME)
    elif name == layout.taken.get(ColumnRole.LAST_NAME):
        layout.ask(
            "The first and last names need different columns.",
            ColumnRole.NAME,
            ColumnRole.LAST_NAME,
        )
